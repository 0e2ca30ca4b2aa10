// Marching squares yields one segment for each cell of 2 x 2 samples that the edge crosses. Cells
// are processed in batches and without branches, so that the loops over a batch vectorize.
#include "raster/sdf_seeds.h"

#include <string.h>

static constexpr int BATCH_CELLS = 128;
/// One word can add two segments for each of its cells to a batch that is nearly full.
static constexpr int BATCH_CAPACITY = BATCH_CELLS + 2 * QP_SDF_WORD_SAMPLES;
static constexpr float EDGE_LEVEL = 127.5F;

/// A saddle cell has two segments, so it is in the batch once as each of its two kinds.
typedef enum cell_kind : uint8_t { PLAIN_CELL, UPPER_RIGHT_SADDLE, LOWER_LEFT_SADDLE } cell_kind;

typedef struct cell_batch {
    int count;
    int x[BATCH_CAPACITY], y[BATCH_CAPACITY]; ///< The position of the top left sample.
    uint8_t upper[BATCH_CAPACITY][2], lower[BATCH_CAPACITY][2];
    cell_kind kinds[BATCH_CAPACITY];
} cell_batch;

/// A segment runs from (`x`, `y`) by (`dx`, `dy`), relative to the texel that holds its midpoint.
typedef struct segment_batch {
    int seed_index[BATCH_CAPACITY];
    float x[BATCH_CAPACITY], y[BATCH_CAPACITY], dx[BATCH_CAPACITY], dy[BATCH_CAPACITY];
} segment_batch;

/// Returns where the edge lies between two samples, which is in 0..1 only if it separates them.
static QP_INLINE float find_crossing(float first, float second)
{
    return (EDGE_LEVEL - first) / (second - first + 1e-6F);
}

static QP_INLINE bool is_crossed(float crossing)
{
    return fabsf(crossing - 0.5F) < 0.5F;
}

static QP_INLINE void trace_cells(const cell_batch *restrict cells, int column_stride,
                                  segment_batch *restrict segments)
{
    constexpr float TEXELS_PER_SAMPLE = 1.0F / QP_SDF_SUPERSAMPLING;
    for (int i = 0; i < cells->count; i++) {
        const uint8_t *upper = cells->upper[i], *lower = cells->lower[i];
        const float top = find_crossing(upper[0], upper[1]);
        const float right = find_crossing(upper[1], lower[1]);
        const float bottom = find_crossing(lower[0], lower[1]);
        const float left = find_crossing(upper[0], lower[0]);
        // The segment joins the first and the last crossed side, in clockwise order from the top.
        const bool allows_start = cells->kinds[i] != LOWER_LEFT_SADDLE;
        const bool allows_end = cells->kinds[i] != UPPER_RIGHT_SADDLE;
        const bool starts_top = allows_start & is_crossed(top);
        const bool starts_right = allows_start & is_crossed(right);
        const bool ends_left = allows_end & is_crossed(left);
        const bool ends_bottom = allows_end & is_crossed(bottom);
        const float start_x = starts_top ? top : starts_right ? 1 : bottom;
        const float start_y = starts_top ? 0 : starts_right ? right : 1;
        const float end_x = ends_left ? 0 : ends_bottom ? bottom : 1;
        const float end_y = ends_left ? left : ends_bottom ? 1 : right;

        const float x = ((float)cells->x[i] + start_x + 0.5F) * TEXELS_PER_SAMPLE - 0.5F;
        const float y = ((float)cells->y[i] + start_y + 0.5F) * TEXELS_PER_SAMPLE - 0.5F;
        const float dx = segments->dx[i] = (end_x - start_x) * TEXELS_PER_SAMPLE;
        const float dy = segments->dy[i] = (end_y - start_y) * TEXELS_PER_SAMPLE;
        const int texel_x = (int)(x + dx / 2 + 0.5F), texel_y = (int)(y + dy / 2 + 0.5F);
        segments->x[i] = x - (float)texel_x;
        segments->y[i] = y - (float)texel_y;
        segments->seed_index[i] = texel_x * column_stride + texel_y;
    }
}

/// Returns the point of the segment from (`x`, `y`) by (`dx`, `dy`) that is nearest to the origin.
static QP_INLINE qp_sdf_seed find_nearest_point(float x, float y, float dx, float dy)
{
    const float projection = (x * dx + y * dy) * (-1 / (dx * dx + dy * dy + 1e-12F));
    const float t = qp_min_float(qp_max_float(projection, 0), 1);
    return qp_sdf_make_seed((qp_vec2){x + t * dx, y + t * dy});
}

/// Applies and removes the cells of `cells`.
QP_VECTORIZED static void qp_sdf_flush_cells(cell_batch *cells, qp_sdf_seed *seeds,
                                             int column_stride)
{
    segment_batch segments;
    trace_cells(cells, column_stride, &segments);
    qp_sdf_seed candidates[9][BATCH_CAPACITY];
    const int count = cells->count;
    for (int i = 0; i < count; i++) {
#pragma GCC unroll 9
        for (int neighbor = 0; neighbor < 9; neighbor++) {
            const int x = neighbor / 3 - 1, y = neighbor % 3 - 1;
            candidates[neighbor][i] = find_nearest_point(
                segments.x[i] - (float)x, segments.y[i] - (float)y, segments.dx[i], segments.dy[i]);
        }
    }
    for (int i = 0; i < count; i++) {
        qp_sdf_seed *center = seeds + segments.seed_index[i];
#pragma GCC unroll 9
        for (int neighbor = 0; neighbor < 9; neighbor++) {
            qp_sdf_seed *seed = center + (ptrdiff_t)(neighbor / 3 - 1) * column_stride;
            seed += neighbor % 3 - 1;
            *seed = candidates[neighbor][i] < *seed ? candidates[neighbor][i] : *seed;
        }
    }
    cells->count = 0;
}

/// Returns the top bits of QP_SDF_WORD_SAMPLES samples, with the first sample in bit 0.
static QP_INLINE uint64_t gather_inside_bits(const uint8_t *samples)
{
    uint64_t bits = 0;
    for (int i = 0; i < QP_SDF_WORD_SAMPLES; i += 8) {
        uint64_t group;
        memcpy(&group, samples + i, sizeof group);
        if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
            group = __builtin_bswap64(group);
        // The multiplication moves the top bit of byte n to bit 56 + n.
        bits |= (group & 0x8080808080808080) * 0x0002040810204081 >> 56 << i;
    }
    return bits;
}

/// Adds a cell for each bit of `mask`. Bit 0 is the cell whose top left sample is (`x`, `y`).
static QP_INLINE void add_cells(cell_batch *cells, const qp_sdf_samples *samples, int x, int y,
                                uint64_t mask, cell_kind kind)
{
    const ptrdiff_t stride = samples->stride;
    const uint8_t *row = samples->values + y * stride;
    int count = cells->count;
    for (; mask; mask &= mask - 1, count++) {
        const int cell_x = cells->x[count] = x + __builtin_ctzll(mask);
        cells->y[count] = y;
        cells->kinds[count] = kind;
        memcpy(cells->upper[count], row + cell_x, 2);
        memcpy(cells->lower[count], row + stride + cell_x, 2);
    }
    cells->count = count;
}

void qp_sdf_find_seeds(const qp_sdf_samples *samples, qp_sdf_seed *seeds, int column_stride)
{
    cell_batch cells;
    cells.count = 0;
    // A word holds the right samples of its cells, and the same bits shifted are the left samples.
    for (int x = 0; x < samples->stride; x += QP_SDF_WORD_SAMPLES) {
        uint64_t upper_left = 0, upper_right = 0;
        for (int y = 1; y < samples->height; y++) {
            const uint8_t *word = samples->values + (ptrdiff_t)y * samples->stride + x;
            const uint64_t lower_right = gather_inside_bits(word);
            const uint64_t lower_left = lower_right << 1 | (uint64_t)(word[-1] >> 7);
            const uint64_t top = upper_left ^ upper_right, bottom = lower_left ^ lower_right;
            const uint64_t left = upper_left ^ lower_left, saddles = top & bottom & left;
            add_cells(&cells, samples, x - 1, y - 1, (top | bottom | left) & ~saddles, PLAIN_CELL);
            add_cells(&cells, samples, x - 1, y - 1, saddles, UPPER_RIGHT_SADDLE);
            add_cells(&cells, samples, x - 1, y - 1, saddles, LOWER_LEFT_SADDLE);
            if (cells.count >= BATCH_CELLS)
                qp_sdf_flush_cells(&cells, seeds, column_stride);
            upper_left = lower_left;
            upper_right = lower_right;
        }
    }
    qp_sdf_flush_cells(&cells, seeds, column_stride);
}
