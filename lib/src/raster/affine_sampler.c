// Texel coordinates are fixed-point functions of the pixel's position, and every lane performs the
// same operations on them. Thus a sample depends neither on the box nor on the CPU.
//
// The kernels process 16 pixels at a time. A value of 32 bits needs two vectors: one for the even
// pixels and one for the odd pixels, which convert to 16-bit lanes with no shuffle.
#include "raster/affine_sampler.h"
#include "raster/fixed_sampler.h"
#include "raster/lanes.h"

enum { LANE_COUNT = 16, WEIGHT_SHIFT = QP_TEXEL_FRACTION_BITS - 16 };
/// A pixel's row is its index times a reciprocal with ROW_SHIFT fractional bits, which is exact in
/// a box of up to MAX_FLATTENED_PX pixels on each side.
enum { ROW_SHIFT = 24, MAX_FLATTENED_PX = 240 };
enum { BAND_ROWS = 64 };

static const qp_u32x8 EVEN_PIXELS = {0, 2, 4, 6, 8, 10, 12, 14};

static QP_INLINE size_t get_pixel_bytes(qp_source_kind kind)
{
    return kind == QP_SOURCE_RGBA ? QP_TEXEL_RGBA : QP_TEXEL_COVERAGE;
}

/// Returns the fractions of 16 coordinates.
static QP_INLINE qp_u16x16 extract_weights(const qp_u32x8 coordinates[2])
{
    return qp_lanes_interleave(coordinates[0] >> WEIGHT_SHIFT, coordinates[1] >> WEIGHT_SHIFT);
}

static QP_INLINE qp_u16x16 interpolate_integers(qp_u16x16 a, qp_u16x16 b, qp_u16x16 weights)
{
    return qp_lanes_multiply_high(a, ~weights) + qp_lanes_multiply_high(b, weights);
}

/// Rounds `levels`, which have 8 fractional bits. The bias exceeds one half by the mean truncation
/// error of two interpolations.
static QP_INLINE qp_u16x16 round_levels(qp_u16x16 levels)
{
    return (levels + 130) >> 8;
}

/// Converts `coverage`, whose maximum is UINT16_MAX, to levels.
static QP_INLINE qp_u16x16 convert_to_levels(const qp_fixed_sampler *sampler, qp_u16x16 coverage)
{
    if (sampler->edge.has_blur) {
        // This is smoothstep: 3t^2 - 2t^3 = t^2 + 2t^2 (1 - t).
        const qp_u16x16 square = qp_lanes_multiply_high(coverage, coverage);
        coverage = square + 2 * qp_lanes_multiply_high(square, ~coverage);
    }
    return round_levels(coverage - (coverage >> 8));
}

/// Returns the distances of `texels` in the unit of qp_fixed_edge. With c = texel - 128, the
/// quotient (e * |e| - 1) / 2 equals 2c(c + 1), or its complement if c is negative.
static QP_INLINE qp_u16x16 decode_distances(qp_u16x16 texels)
{
    const qp_u16x16 centered = texels - 128, sign_mask = (qp_u16x16)((qp_i16x16)centered >> 15);
    return (centered * (2 * centered + 2)) ^ sign_mask ^ 0x8000;
}

/// The values or the weights of 16 pixels. A magnified distance field needs more than 16 bits, so
/// it uses only `floats`, by parity. The other sources use only `integers`.
typedef union lane_values {
    qp_u16x16 integers;
    qp_f32x8 floats[2];
} lane_values;

static QP_INLINE lane_values widen_values(qp_source_kind kind, qp_u16x16 values, float scale)
{
    if (kind != QP_SOURCE_MAGNIFIED_FIELD)
        return (lane_values){values};
    return (lane_values){
        .floats = {qp_lanes_convert_to_float(qp_lanes_deinterleave(values, 0)) * scale,
                   qp_lanes_convert_to_float(qp_lanes_deinterleave(values, 1)) * scale}};
}

static QP_INLINE lane_values widen_weights(qp_source_kind kind, qp_u16x16 weights)
{
    return widen_values(kind, weights, 1.0F / UINT16_MAX);
}

static QP_INLINE lane_values interpolate_values(qp_source_kind kind, lane_values a, lane_values b,
                                                lane_values weights)
{
    if (kind != QP_SOURCE_MAGNIFIED_FIELD)
        return (lane_values){interpolate_integers(a.integers, b.integers, weights.integers)};
    for (int i = 0; i < 2; i++)
        a.floats[i] += (b.floats[i] - a.floats[i]) * weights.floats[i];
    return a;
}

/// Decodes the two texels in each of `pairs`, and interpolates between them.
static QP_INLINE lane_values filter_pairs(qp_source_kind kind, qp_u16x16 pairs, lane_values weights)
{
    const bool is_field = kind != QP_SOURCE_COVERAGE;
    const qp_u16x16 left = is_field ? decode_distances(pairs & 0xFF) : pairs << 8;
    const qp_u16x16 right = is_field ? decode_distances(pairs >> 8) : pairs & 0xFF00;
    return interpolate_values(kind, widen_values(kind, left, 1), widen_values(kind, right, 1),
                              weights);
}

/// Interpolates between two results of filter_pairs(), and returns the samples.
static QP_INLINE qp_u16x16 filter_vertically(const qp_fixed_sampler *sampler, qp_source_kind kind,
                                             lane_values top, lane_values bottom,
                                             lane_values weights)
{
    const lane_values values = interpolate_values(kind, top, bottom, weights);
    if (kind == QP_SOURCE_COVERAGE)
        return round_levels(values.integers);
    const qp_fixed_edge *edge = &sampler->edge;
    if (kind == QP_SOURCE_MINIFIED_FIELD) {
        const qp_u16x16 rise =
            qp_lanes_clamp_u16(values.integers, edge->min, edge->max) - edge->min;
        return convert_to_levels(
            sampler, rise * edge->integer_scale +
                         qp_lanes_multiply_high(rise, (qp_u16x16){} + edge->fraction_scale));
    }
    qp_u32x8 coverage[2];
    for (int i = 0; i < 2; i++)
        coverage[i] = (qp_u32x8)qp_lanes_clamp_i32(
            __builtin_convertvector((values.floats[i] - edge->start) * edge->scale, qp_i32x8), 0,
            UINT16_MAX);
    return convert_to_levels(sampler, qp_lanes_interleave(coverage[0], coverage[1]));
}

/// The 2x2 blocks of texels of 16 pixels.
typedef struct footprints {
    uint32_t offsets[2][LANE_COUNT / 2]; ///< The byte offsets of the top left texels, by parity.
    qp_u16x16 x_weights, y_weights;
} footprints;

static QP_INLINE uint32_t get_offset(const footprints *pixels, int index)
{
    return pixels->offsets[index % 2][index / 2];
}

/// Returns all ones in the lanes whose `coordinates` are outside the quad, and 0 in the others.
static QP_INLINE qp_u32x8 compute_outside_mask(const qp_fixed_axis *axis, qp_u32x8 coordinates)
{
    return (qp_u32x8)((qp_i32x8)((coordinates - axis->min) | (axis->max - coordinates)) >> 31);
}

/// Returns the coverage of a solid box along one axis, as the fraction of a coordinate.
static QP_INLINE qp_u32x8 compute_edge_coverage(const qp_fixed_axis *axis, qp_u32x8 coordinates)
{
    // Mirroring the second half yields the distance from the nearer edge.
    const qp_u32x8 inset =
        2 * qp_lanes_limit(coordinates, axis->limit / 2) + axis->limit % 2 - coordinates;
    return qp_lanes_limit(inset, QP_FIXED_TEXEL - 1);
}

/// `u` and `v` hold coordinates by parity, and are overwritten. Unless `is_clipped` is set, the
/// quad covers all nonzero samples.
static QP_INLINE void compute_footprints(const qp_fixed_sampler *sampler, qp_source_kind kind,
                                         bool is_clipped, qp_u32x8 u[2], qp_u32x8 v[2],
                                         footprints *out)
{
    for (int i = 0; i < 2; i++) {
        if (is_clipped)
            u[i] |=
                compute_outside_mask(&sampler->u, u[i]) | compute_outside_mask(&sampler->v, v[i]);
        u[i] = qp_lanes_limit(u[i], sampler->u.limit);
        v[i] = qp_lanes_limit(v[i], sampler->v.limit);
        if (kind == QP_SOURCE_SOLID) {
            u[i] = compute_edge_coverage(&sampler->u, u[i]);
            v[i] = compute_edge_coverage(&sampler->v, v[i]);
            continue;
        }
        const qp_u32x8 offsets = (v[i] >> QP_TEXEL_FRACTION_BITS) * sampler->texel_stride +
                                 (u[i] >> QP_TEXEL_FRACTION_BITS) * (uint32_t)get_pixel_bytes(kind);
        memcpy(out->offsets[i], &offsets, sizeof offsets);
    }
    out->x_weights = extract_weights(u);
    out->y_weights = extract_weights(v);
}

/// Loads two bytes for each of eight pixels from `first` on.
static QP_INLINE qp_u16x8 gather_eight_pairs(const uint8_t *row, const footprints *pixels,
                                             int first)
{
    // Starting with a whole vector makes GCC insert each of the other lanes straight from memory.
    qp_u16x8 pairs;
    memcpy(&pairs, row + get_offset(pixels, first), sizeof pairs);
    for (int i = 1; i < LANE_COUNT / 2; i++) {
        uint16_t pair = 0;
        memcpy(&pair, row + get_offset(pixels, first + i), sizeof pair);
        pairs[i] = pair;
    }
    return pairs;
}

static QP_INLINE qp_u16x16 gather_pairs(const uint8_t *row, const footprints *pixels)
{
    return qp_lanes_concatenate(gather_eight_pairs(row, pixels, 0),
                                gather_eight_pairs(row, pixels, LANE_COUNT / 2));
}

/// Filters the RGBA pixels of one `parity`. The even and the odd channels each fill a vector.
static QP_INLINE qp_u32x8 filter_rgba(const qp_fixed_sampler *sampler, const footprints *pixels,
                                      int parity)
{
    qp_u16x16 taps[4];
    for (size_t tap = 0; tap < 4; tap++) {
        const uint8_t *base =
            sampler->texels + tap / 2 * sampler->texel_stride + tap % 2 * QP_TEXEL_RGBA;
        uint32_t words[LANE_COUNT / 2];
        for (int i = 0; i < LANE_COUNT / 2; i++)
            memcpy(&words[i], base + pixels->offsets[parity][i], sizeof *words);
        taps[tap] = (qp_u16x16)(qp_u32x8){words[0], words[1], words[2], words[3],
                                          words[4], words[5], words[6], words[7]};
    }
    const qp_u32x8 x = qp_lanes_deinterleave(pixels->x_weights, parity);
    const qp_u32x8 y = qp_lanes_deinterleave(pixels->y_weights, parity);
    const qp_u16x16 x_weights = qp_lanes_interleave(x, x), y_weights = qp_lanes_interleave(y, y);
    qp_u16x16 result = {};
    for (int shift = 0; shift <= 8; shift += 8) {
        const qp_u16x16 top =
            interpolate_integers(taps[0] >> shift << 8, taps[1] >> shift << 8, x_weights);
        const qp_u16x16 bottom =
            interpolate_integers(taps[2] >> shift << 8, taps[3] >> shift << 8, x_weights);
        result |= round_levels(interpolate_integers(top, bottom, y_weights)) << shift;
    }
    return (qp_u32x8)result;
}

static QP_INLINE void filter_footprints(const qp_fixed_sampler *sampler, qp_source_kind kind,
                                        const footprints *pixels, uint8_t *out)
{
    const qp_u16x16 x_weights = pixels->x_weights, y_weights = pixels->y_weights;
    if (kind == QP_SOURCE_SOLID) {
        qp_lanes_store_bytes(
            out, convert_to_levels(sampler, qp_lanes_multiply_high(x_weights, y_weights)));
        return;
    }
    if (kind == QP_SOURCE_RGBA) {
        const qp_u32x8 even = filter_rgba(sampler, pixels, 0),
                       odd = filter_rgba(sampler, pixels, 1);
        const qp_u32x8 samples[] = {__builtin_shufflevector(even, odd, 0, 8, 1, 9, 2, 10, 3, 11),
                                    __builtin_shufflevector(even, odd, 4, 12, 5, 13, 6, 14, 7, 15)};
        memcpy(out, samples, sizeof samples);
        return;
    }
    const qp_u16x16 top = gather_pairs(sampler->texels, pixels);
    const qp_u16x16 bottom = gather_pairs(sampler->texels + sampler->texel_stride, pixels);
    const lane_values weights = widen_weights(kind, x_weights);
    qp_lanes_store_bytes(out, filter_vertically(sampler, kind, filter_pairs(kind, top, weights),
                                                filter_pairs(kind, bottom, weights),
                                                widen_weights(kind, y_weights)));
}

/// Samples `row_count` rows from `first_row` on as one sequence of pixels, so that no lanes idle at
/// the end of a row. The footprints pass through memory, from where the gathers read their offsets
/// faster than from a vector register.
static QP_INLINE void sample_rows(const qp_fixed_sampler *sampler, qp_source_kind kind,
                                  uint32_t first_row, uint32_t row_count, uint8_t *restrict out)
{
    enum { BATCH_SIZE = 32 };
    const qp_fixed_axis u = sampler->u, v = sampler->v;
    const bool is_clipped = (u.min | v.min | (u.max ^ u.limit) | (v.max ^ v.limit)) != 0;
    const uint32_t width = (uint32_t)(sampler->box.right - sampler->box.left);
    const uint32_t rows_per_pixel = row_count > 1 ? (1U << ROW_SHIFT) / width + 1 : 0;
    const uint32_t u_per_row = u.y_slope - width * u.x_slope;
    const uint32_t v_per_row = v.y_slope - width * v.x_slope;
    // These are the coordinates of the even pixels, as if the first row were endless.
    qp_u32x8 fixed_row = EVEN_PIXELS * rows_per_pixel;
    qp_u32x8 linear_u = EVEN_PIXELS * u.x_slope + (u.origin + first_row * u.y_slope);
    qp_u32x8 linear_v = EVEN_PIXELS * v.x_slope + (v.origin + first_row * v.y_slope);
    for (int remaining = (int)((width * row_count + LANE_COUNT - 1) / LANE_COUNT); remaining > 0;
         remaining -= BATCH_SIZE) {
        footprints batch[BATCH_SIZE];
        const int count = qp_min(remaining, BATCH_SIZE);
        for (int i = 0; i < count; i++) {
            const qp_u32x8 even_row = fixed_row >> ROW_SHIFT;
            const qp_u32x8 odd_row = (fixed_row + rows_per_pixel) >> ROW_SHIFT;
            compute_footprints(sampler, kind, is_clipped,
                               (qp_u32x8[]){linear_u + even_row * u_per_row,
                                            linear_u + odd_row * u_per_row + u.x_slope},
                               (qp_u32x8[]){linear_v + even_row * v_per_row,
                                            linear_v + odd_row * v_per_row + v.x_slope},
                               &batch[i]);
            fixed_row += LANE_COUNT * rows_per_pixel;
            linear_u += LANE_COUNT * u.x_slope;
            linear_v += LANE_COUNT * v.x_slope;
        }
        for (int i = 0; i < count; i++, out += LANE_COUNT * get_pixel_bytes(kind))
            filter_footprints(sampler, kind, &batch[i], out);
    }
}

static QP_INLINE void sample_affine(const qp_fixed_sampler *sampler, qp_source_kind kind,
                                    uint8_t *out, size_t stride)
{
    const uint32_t width = (uint32_t)(sampler->box.right - sampler->box.left);
    const uint32_t height = (uint32_t)(sampler->box.bottom - sampler->box.top);
    const bool is_flat = stride == width * get_pixel_bytes(kind) && width <= MAX_FLATTENED_PX &&
                         height <= MAX_FLATTENED_PX;
    const uint32_t row_count = is_flat ? height : 1;
    for (uint32_t row = 0; row < height; row += row_count)
        sample_rows(sampler, kind, row, row_count, out + row * stride);
}

/// Samples 16 columns of at most BAND_ROWS rows, from the coordinates (`u`, `v`) on. Each row of
/// texels is filtered once, for all the pixels that use it.
static QP_INLINE void sample_strip(const qp_fixed_sampler *sampler, qp_source_kind kind, uint32_t u,
                                   uint32_t v, uint32_t row_count, uint8_t *restrict out,
                                   size_t stride)
{
    const uint32_t u_slope = sampler->u.x_slope, v_slope = sampler->v.y_slope;
    const qp_u32x8 even = EVEN_PIXELS * u_slope + u, coordinates[] = {even, even + u_slope};
    const lane_values x_weights = widen_weights(kind, extract_weights(coordinates));
    // Each half of the vector looks up its taps in the 16 bytes from its first tap on.
    const uint32_t left_column = u >> QP_TEXEL_FRACTION_BITS;
    const uint32_t right_column = (u + LANE_COUNT / 2 * u_slope) >> QP_TEXEL_FRACTION_BITS;
    const qp_u16x16 columns = qp_lanes_interleave(coordinates[0] >> QP_TEXEL_FRACTION_BITS,
                                                  coordinates[1] >> QP_TEXEL_FRACTION_BITS);
    const qp_u16x16 indices = (columns - __builtin_shufflevector(columns, columns, 0, 0, 0, 0, 0, 0,
                                                                 0, 0, 8, 8, 8, 8, 8, 8, 8, 8)) *
                                  0x101 +
                              0x100;
    qp_u8x16 half_indices[2];
    memcpy(half_indices, &indices, sizeof indices);

    const size_t texel_stride = sampler->texel_stride;
    const uint8_t *row = sampler->texels + (v >> QP_TEXEL_FRACTION_BITS) * texel_stride;
    v %= QP_FIXED_TEXEL;
    const uint32_t source_row_count =
        ((v + (row_count - 1) * v_slope) >> QP_TEXEL_FRACTION_BITS) + 2;
    lane_values filtered[QP_MAX_SEPARABLE_SLOPE * BAND_ROWS + 1];
    for (uint32_t i = 0; i < source_row_count; i++, row += texel_stride) {
        const qp_u16x16 pairs = qp_lanes_concatenate(
            (qp_u16x8)qp_lanes_look_up_bytes(row + left_column, half_indices[0]),
            (qp_u16x8)qp_lanes_look_up_bytes(row + right_column, half_indices[1]));
        filtered[i] = filter_pairs(kind, pairs, x_weights);
    }
    for (uint32_t i = 0; i < row_count; i++, v += v_slope, out += stride) {
        const lane_values *taps = &filtered[v >> QP_TEXEL_FRACTION_BITS];
        const qp_u16x16 y_weights = (qp_u16x16){} + (uint16_t)(v >> WEIGHT_SHIFT);
        qp_lanes_store_bytes(out, filter_vertically(sampler, kind, taps[0], taps[1],
                                                    widen_weights(kind, y_weights)));
    }
}

static QP_INLINE void sample_separable(const qp_fixed_sampler *sampler, qp_source_kind kind,
                                       uint8_t *out, size_t stride)
{
    const qp_ibox box = sampler->box;
    for (int row = 0; row < box.bottom - box.top; row += BAND_ROWS)
        // The last strip may overwrite the start of the next row, so it precedes the first strip.
        for (int column = (box.right - box.left - 1) & -LANE_COUNT; column >= 0;
             column -= LANE_COUNT)
            sample_strip(sampler, kind, sampler->u.origin + (uint32_t)column * sampler->u.x_slope,
                         sampler->v.origin + (uint32_t)row * sampler->v.y_slope,
                         (uint32_t)qp_min(box.bottom - box.top - row, BAND_ROWS),
                         out + (size_t)row * stride + column, stride);
}

/// Writes 0 for the pixels of `box` that are not in `filled`.
static void clear_margins(qp_ibox box, qp_ibox filled, size_t pixel_bytes, uint8_t *out,
                          size_t stride)
{
    for (int y = box.top; y < box.bottom; y++, out += stride) {
        const bool is_filled = y >= filled.top && y < filled.bottom && filled.left < filled.right;
        const int left = is_filled ? filled.left : box.right;
        const int right = is_filled ? filled.right : box.right;
        if (left > box.left)
            memset(out, 0, (size_t)(left - box.left) * pixel_bytes);
        if (right < box.right)
            memset(out + (size_t)(right - box.left) * pixel_bytes, 0,
                   (size_t)(box.right - right) * pixel_bytes);
    }
}

/// `sampler` is a copy, so that the compiler knows that no store to `out` changes it.
static QP_INLINE void sample_box(qp_fixed_sampler sampler, qp_source_kind kind, qp_ibox box,
                                 uint8_t *out, size_t stride)
{
    if (!qp_ibox_is_empty(sampler.box)) {
        uint8_t *first_pixel = out + (size_t)(sampler.box.top - box.top) * stride +
                               (size_t)(sampler.box.left - box.left) * get_pixel_bytes(kind);
        if (kind != QP_SOURCE_RGBA && kind != QP_SOURCE_SOLID && sampler.is_separable)
            sample_separable(&sampler, kind, first_pixel, stride);
        else
            sample_affine(&sampler, kind, first_pixel, stride);
    }
    if (sampler.box.left != box.left || sampler.box.top != box.top ||
        sampler.box.right != box.right || sampler.box.bottom != box.bottom)
        clear_margins(box, sampler.box, get_pixel_bytes(kind), out, stride);
}

QP_VECTORIZED static void qp_sample_box_vectorized(const qp_fixed_sampler *sampler, qp_ibox box,
                                                   uint8_t *out, size_t stride)
{
    switch (sampler->kind) {
    case QP_SOURCE_MINIFIED_FIELD:
        sample_box(*sampler, QP_SOURCE_MINIFIED_FIELD, box, out, stride);
        break;
    case QP_SOURCE_COVERAGE:
        sample_box(*sampler, QP_SOURCE_COVERAGE, box, out, stride);
        break;
    case QP_SOURCE_MAGNIFIED_FIELD:
        sample_box(*sampler, QP_SOURCE_MAGNIFIED_FIELD, box, out, stride);
        break;
    case QP_SOURCE_RGBA:
        sample_box(*sampler, QP_SOURCE_RGBA, box, out, stride);
        break;
    case QP_SOURCE_SOLID:
        sample_box(*sampler, QP_SOURCE_SOLID, box, out, stride);
        break;
    }
}

bool qp_sample_affine_box(const qp_sampler *sampler, const qp_texel_map *map, qp_ibox box,
                          uint8_t *out, size_t stride)
{
    qp_fixed_sampler fixed;
    if (__BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__ ||
        !qp_fixed_sampler_init(&fixed, sampler, map, box))
        return false;
    qp_sample_box_vectorized(&fixed, box, out, stride);
    return true;
}
