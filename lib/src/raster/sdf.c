// The glyph's edge is extracted from a supersampled bitmap, so overlapping contours leave no seam.
// Texels next to the edge compute their nearest edge point exactly, and four sweeps then propagate
// those points to all other texels. A sweep vectorizes only from row to row, so the two horizontal
// sweeps run on the transposed grid.
#include "raster/sdf.h"

#include <string.h>

static constexpr float HALF_RANGE = 127.5F; ///< This 8-bit value marks the edge.
static constexpr float UNSET_OFFSET = 1e4F; ///< The offset of a texel with no known edge point.
static constexpr int BLOCK_TEXELS = 8;      ///< A plane's width and height are multiples of this.
/// The samples cover the ink and one more texel on each side, so they start at this texel.
static constexpr int FIRST_SAMPLED_TEXEL = QP_FIELD_SPREAD - 1;

/// The offset from each texel to the nearest known edge point, along a row and across rows. Each
/// row is followed by BLOCK_TEXELS unset texels, and the first row is also preceded by them.
typedef struct offset_grid {
    int width, height;
    float *along, *across;
} offset_grid;

void qp_sdf_scratch_release(qp_context *ctx, qp_sdf_scratch *scratch)
{
    qp_free(ctx, scratch->samples.items);
    qp_free(ctx, scratch->texels.items);
    qp_free(ctx, scratch->seeds.items);
    qp_free(ctx, scratch->offsets.items);
}

static QP_INLINE ptrdiff_t get_row_start(const offset_grid *grid, int y)
{
    return BLOCK_TEXELS + (ptrdiff_t)y * (grid->width + BLOCK_TEXELS);
}

/// Creates a grid at `*storage`, and advances that pointer. Only the padding is initialized.
static QP_INLINE offset_grid create_grid(int width, int height, float **storage)
{
    offset_grid grid = {width, height, .along = *storage};
    grid.across = grid.along + get_row_start(&grid, height);
    *storage = grid.across + get_row_start(&grid, height);
    for (int y = 0; y <= height; y++) {
        const ptrdiff_t start = get_row_start(&grid, y) - BLOCK_TEXELS;
        for (int i = 0; i < BLOCK_TEXELS; i++)
            grid.along[start + i] = grid.across[start + i] = UNSET_OFFSET;
    }
    return grid;
}

static QP_INLINE void unpack_seeds(const qp_sdf_seed *restrict seeds, int count,
                                   float *restrict offsets_x, float *restrict offsets_y)
{
    for (int i = 0; i < count; i++) {
        const qp_vec2 offset = qp_sdf_seed_get_offset(seeds[i]);
        const bool is_set = (int32_t)(seeds[i] >> 32) >= 0;
        offsets_x[i] = is_set ? offset.x : UNSET_OFFSET;
        offsets_y[i] = is_set ? offset.y : UNSET_OFFSET;
    }
}

/// Updates each texel of a row with the points of its three neighbors in the row at `source_dy`.
/// Without the diagonal neighbors, a point at a shallow angle would not reach a distant texel.
static QP_INLINE void propagate_row(float *restrict along, float *restrict across,
                                    const float *restrict source_along,
                                    const float *restrict source_across, int width, float source_dy)
{
    for (int x = 0; x < width; x++) {
        float best_x = along[x], best_y = across[x], best = best_x * best_x + best_y * best_y;
        for (int dx = -1; dx <= 1; dx++) {
            const float new_x = source_along[x + dx] + (float)dx;
            const float new_y = source_across[x + dx] + source_dy;
            const float squared_distance = new_x * new_x + new_y * new_y;
            best_x = squared_distance < best ? new_x : best_x;
            best_y = squared_distance < best ? new_y : best_y;
            best = squared_distance < best ? squared_distance : best;
        }
        along[x] = best_x;
        across[x] = best_y;
    }
}

/// Propagates from row `first_y` in the direction `step`, up to the edge of `grid`.
QP_VECTORIZED static void qp_sdf_sweep_rows(const offset_grid *grid, int first_y, int step)
{
    for (int y = first_y + step; y >= 0 && y < grid->height; y += step) {
        const ptrdiff_t row = get_row_start(grid, y), source = get_row_start(grid, y - step);
        propagate_row(grid->along + row, grid->across + row, grid->along + source,
                      grid->across + source, grid->width & -BLOCK_TEXELS, (float)-step);
    }
}

static QP_INLINE void transpose_plane(const offset_grid *source_grid, const float *source,
                                      const offset_grid *target_grid, float *target)
{
    const offset_grid from = *source_grid, to = *target_grid;
    for (int y = 0; y < from.height; y += 4) {
        for (int x = 0; x < from.width; x += 4) {
            qp_float4 rows[4];
            for (int i = 0; i < 4; i++)
                rows[i] = *(const qp_float4 *)(source + get_row_start(&from, y + i) + x);
            // Interleaving the first two rows with the last two, twice, transposes the block.
            for (int pass = 0; pass < 2; pass++) {
                const qp_float4 a = rows[0], b = rows[1], c = rows[2], d = rows[3];
                rows[0] = __builtin_shufflevector(a, c, 0, 4, 1, 5);
                rows[1] = __builtin_shufflevector(a, c, 2, 6, 3, 7);
                rows[2] = __builtin_shufflevector(b, d, 0, 4, 1, 5);
                rows[3] = __builtin_shufflevector(b, d, 2, 6, 3, 7);
            }
            for (int i = 0; i < 4; i++)
                *(qp_float4 *)(target + get_row_start(&to, x + i) + y) = rows[i];
        }
    }
}

/// Encodes each distance as if its texel were outside the glyph.
static QP_INLINE void encode_distances(const float *restrict along, const float *restrict across,
                                       ptrdiff_t count, uint8_t *restrict texels)
{
    for (ptrdiff_t i = 0; i < count; i++) {
        const float normalized = (along[i] * along[i] + across[i] * across[i]) *
                                 (1.0F / (QP_FIELD_SPREAD * QP_FIELD_SPREAD));
        texels[i] = (uint8_t)(127 - (int)(HALF_RANGE * sqrtf(sqrtf(qp_min_float(normalized, 1)))));
    }
}

/// Inverts each texel whose center sample is inside the glyph.
static QP_INLINE void apply_signs(const uint8_t *restrict center_samples, int count,
                                  uint8_t *restrict texels)
{
    for (ptrdiff_t x = 0; x < count; x++)
        texels[x] ^= center_samples[x * QP_SDF_SUPERSAMPLING] >> 7 ? UINT8_MAX : 0;
}

/// Computes `field` from the seeds in `scratch`, and sets its texels and its stride.
QP_VECTORIZED static void qp_sdf_compute_texels(const qp_sdf_scratch *scratch,
                                                const qp_sdf_samples *samples, qp_bitmap *field)
{
    const int width = qp_round_up(field->width, BLOCK_TEXELS);
    const int height = qp_round_up(field->height, BLOCK_TEXELS);
    float *storage = scratch->offsets.items;
    const offset_grid columns = create_grid(height, width, &storage);
    for (int x = 0; x < width; x++)
        unpack_seeds(scratch->seeds.items + (ptrdiff_t)x * height, height,
                     columns.across + get_row_start(&columns, x),
                     columns.along + get_row_start(&columns, x));
    qp_sdf_sweep_rows(&columns, FIRST_SAMPLED_TEXEL, 1);
    qp_sdf_sweep_rows(&columns, field->width - 1 - FIRST_SAMPLED_TEXEL, -1);

    const offset_grid rows = create_grid(width, height, &storage);
    transpose_plane(&columns, columns.across, &rows, rows.along);
    transpose_plane(&columns, columns.along, &rows, rows.across);
    qp_sdf_sweep_rows(&rows, FIRST_SAMPLED_TEXEL, 1);
    qp_sdf_sweep_rows(&rows, field->height - 1 - FIRST_SAMPLED_TEXEL, -1);

    encode_distances(rows.along, rows.across, get_row_start(&rows, field->height),
                     scratch->texels.items);
    field->texels = scratch->texels.items + get_row_start(&rows, 0);
    field->stride = get_row_start(&rows, 1) - get_row_start(&rows, 0);
    constexpr int CENTER = QP_SDF_SUPERSAMPLING / 2;
    for (int y = 0; y < samples->height / QP_SDF_SUPERSAMPLING; y++)
        apply_signs(samples->values +
                        (ptrdiff_t)(y * QP_SDF_SUPERSAMPLING + CENTER) * samples->stride + CENTER,
                    field->width - 2 * FIRST_SAMPLED_TEXEL,
                    scratch->texels.items + get_row_start(&rows, FIRST_SAMPLED_TEXEL + y) +
                        FIRST_SAMPLED_TEXEL);
}

static int convert_sample_to_texel(int sample)
{
    return (int)floor((double)sample / QP_SDF_SUPERSAMPLING);
}

/// Copies `coverage` into a zeroed buffer that is aligned to the texels of `field`.
static qp_status pad_coverage(qp_context *ctx, qp_sdf_scratch *scratch, const qp_bitmap *coverage,
                              const qp_bitmap *field, qp_sdf_samples *out)
{
    const int stride = qp_round_up((field->width - 2 * FIRST_SAMPLED_TEXEL) * QP_SDF_SUPERSAMPLING,
                                   QP_SDF_WORD_SAMPLES);
    const int height = (field->height - 2 * FIRST_SAMPLED_TEXEL) * QP_SDF_SUPERSAMPLING;
    const size_t sample_count = (size_t)stride * (size_t)height;
    QP_TRY(qp_array_reserve(ctx, &scratch->samples, sample_count));
    uint8_t *values = memset(scratch->samples.items, 0, sample_count);
    const ptrdiff_t x = coverage->left - (field->left + FIRST_SAMPLED_TEXEL) * QP_SDF_SUPERSAMPLING;
    const ptrdiff_t top = coverage->top - (field->top + FIRST_SAMPLED_TEXEL) * QP_SDF_SUPERSAMPLING;
    for (int y = 0; y < coverage->height; y++)
        memcpy(values + (top + y) * stride + x, qp_bitmap_get_row(coverage, y),
               (size_t)coverage->width);
    *out = (qp_sdf_samples){values, stride, height};
    return QP_OK;
}

qp_status qp_rasterize_sdf(qp_context *ctx, qp_sdf_scratch *scratch, qp_font *font,
                           uint32_t glyph_id, qp_bitmap *out)
{
    const qp_raster_params params = {.font = font,
                                     .size_px = QP_SDF_SIZE_PX * QP_SDF_SUPERSAMPLING};
    qp_bitmap coverage;
    QP_TRY(qp_rasterize_bitmap(&params, glyph_id, 0, &coverage));
    *out = coverage;
    if (coverage.width == 0)
        return QP_OK;
    const int right = convert_sample_to_texel(coverage.left + coverage.width - 1) + 1;
    const int bottom = convert_sample_to_texel(coverage.top + coverage.height - 1) + 1;
    out->left = convert_sample_to_texel(coverage.left) - QP_FIELD_SPREAD;
    out->top = convert_sample_to_texel(coverage.top) - QP_FIELD_SPREAD;
    out->width = right + QP_FIELD_SPREAD - out->left;
    out->height = bottom + QP_FIELD_SPREAD - out->top;

    qp_sdf_samples samples;
    QP_TRY(pad_coverage(ctx, scratch, &coverage, out, &samples));
    const int width = qp_round_up(out->width, BLOCK_TEXELS);
    const int height = qp_round_up(out->height, BLOCK_TEXELS);
    const size_t seed_count = (size_t)width * (size_t)height;
    // This is enough for a padded plane in either orientation.
    const size_t plane_texels = (size_t)(width + BLOCK_TEXELS) * (size_t)(height + BLOCK_TEXELS);
    QP_TRY(qp_array_reserve(ctx, &scratch->seeds, seed_count));
    QP_TRY(qp_array_reserve(ctx, &scratch->texels, plane_texels));
    QP_TRY(qp_array_reserve(ctx, &scratch->offsets, 4 * plane_texels));
    qp_sdf_seed *seeds =
        memset(scratch->seeds.items, (uint8_t)QP_SDF_NO_SEED, seed_count * sizeof *seeds);
    qp_sdf_find_seeds(&samples, seeds + (ptrdiff_t)FIRST_SAMPLED_TEXEL * (height + 1), height);
    qp_sdf_compute_texels(scratch, &samples, out);
    return QP_OK;
}
