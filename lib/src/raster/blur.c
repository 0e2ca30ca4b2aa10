#include "raster/blur.h"

#include "base/geometry.h"

#include <stdlib.h>

/// A texel below this fraction of the bitmap's peak coverage does not count as ink.
static constexpr float MIN_INK_FRACTION = 0.125F;
static constexpr int BLOCK_TEXELS = 8; ///< Rows of distances are updated in multiples of this.

/// The planes have one element for each texel of the blurred bitmap, and a `stride` that leaves
/// BLOCK_TEXELS after each row.
typedef struct blur_job {
    int width, height, stride, margin;
    float peak;
    float *coverages; ///< The source, as a fraction of `peak`.
    /// For each texel at the edge, this is how much farther the edge is than its center. It is
    /// infinite for all other texels.
    float *offsets;
    float *outer, *inner; ///< The distances to the nearest ink, and to the nearest background.
    /// Row y holds the distances from the origin of (-`margin`, y) to (`margin`, y), and then
    /// BLOCK_TEXELS infinities.
    float *kernel;
} blur_job;

static int find_peak_coverage(const qp_bitmap *bitmap)
{
    int peak = 1;
    for (int y = 0; y < bitmap->height; y++)
        for (int x = 0; x < bitmap->width; x++)
            peak = qp_max(peak, qp_bitmap_get_row(bitmap, y)[x]);
    return peak;
}

static QP_INLINE ptrdiff_t get_kernel_stride(int margin)
{
    return 2 * margin + 1 + BLOCK_TEXELS;
}

static QP_INLINE void fill_floats(float *values, ptrdiff_t count, float value)
{
    for (ptrdiff_t i = 0; i < count; i++)
        values[i] = value;
}

static QP_INLINE void initialize_planes(blur_job job, const qp_bitmap *source)
{
    const ptrdiff_t texel_count = (ptrdiff_t)job.stride * job.height;
    fill_floats(job.coverages, texel_count, 0);
    fill_floats(job.offsets, texel_count, INFINITY);
    fill_floats(job.outer, texel_count, INFINITY);
    fill_floats(job.inner, texel_count, INFINITY);
    for (int y = 0; y < source->height; y++) {
        float *row = job.coverages + (ptrdiff_t)(y + job.margin + 1) * job.stride + job.margin + 1;
        const uint8_t *source_row = qp_bitmap_get_row(source, y);
        for (int x = 0, width = source->width; x < width; x++)
            row[x] = (float)source_row[x] / job.peak;
    }
    for (int y = 0; y <= job.margin; y++) {
        float *center = job.kernel + y * get_kernel_stride(job.margin) + job.margin;
        for (int x = -job.margin; x <= job.margin; x++)
            center[x] = sqrtf((float)(x * x + y * y));
        fill_floats(center + job.margin + 1, BLOCK_TEXELS, INFINITY);
    }
}

/// A texel of coverage c is taken to have the edge at c - 1/2 texels from its center.
static QP_INLINE void find_edge_offsets(const float *restrict coverages, ptrdiff_t stride,
                                        int count, bool is_inner, float *restrict offsets)
{
    for (int x = 0; x < count; x++) {
        int inside_count = 0;
        for (int i = 0; i < 9; i++)
            inside_count += coverages[(i / 3 - 1) * stride + x + i % 3 - 1] >= 0.5F;
        const float coverage = coverages[x];
        const bool is_edge = is_inner ? (coverage <= 1 - MIN_INK_FRACTION) & (inside_count > 0)
                                      : coverage >= MIN_INK_FRACTION;
        const float offset = is_inner ? coverage - 0.5F : 0.5F - coverage;
        offsets[x] = (is_edge & (inside_count < 9)) ? offset : INFINITY;
    }
}

/// Returns how far in the direction `step` the edge texel at `offset` can be the nearest one. That
/// ends halfway to an edge texel with no larger offset, if the next `search_count` have one.
static QP_INLINE int find_extent(const float *offset, ptrdiff_t step, int search_count,
                                 int max_extent)
{
    for (int i = 1; i <= qp_min(search_count, 2 * max_extent); i++)
        if (offset[i * step] <= *offset)
            return i / 2;
    return max_extent;
}

static QP_INLINE void lower_block(float *restrict distances, const float *restrict kernel,
                                  float offset)
{
#pragma GCC unroll 1
    for (int i = 0; i < BLOCK_TEXELS; i++)
        distances[i] = qp_min_float(kernel[i] + offset, distances[i]);
}

/// Lowers the distances in `plane` around each edge texel to their distance from the edge there.
static QP_INLINE void compute_distances(blur_job job, bool is_inner, float *plane)
{
    // The edge lies within one texel of the source, and so do all texels that are inside.
    const qp_ibox ink = {job.margin, job.margin, job.width - job.margin, job.height - job.margin};
    const qp_ibox bounds = is_inner ? ink : (qp_ibox){0, 0, job.width, job.height};
    const ptrdiff_t stride = job.stride;
    for (int y = ink.top; y < ink.bottom; y++)
        find_edge_offsets(job.coverages + y * stride + ink.left, stride, ink.right - ink.left,
                          is_inner, job.offsets + y * stride + ink.left);
    for (int y = ink.top; y < ink.bottom; y++) {
        for (int x = ink.left; x < ink.right; x++) {
            const float *offset = job.offsets + y * stride + x;
            if (*offset == INFINITY)
                continue;
            const qp_ibox extent = qp_ibox_intersect(
                qp_ibox_translate(bounds, -x, -y),
                (qp_ibox){-find_extent(offset, -1, x - ink.left, job.margin),
                          -find_extent(offset, -stride, y - ink.top, job.margin),
                          find_extent(offset, 1, ink.right - 1 - x, job.margin) + 1,
                          find_extent(offset, stride, ink.bottom - 1 - y, job.margin) + 1});
            for (int dy = extent.top; dy < extent.bottom; dy++) {
                const float *kernel =
                    job.kernel + abs(dy) * get_kernel_stride(job.margin) + job.margin;
                for (int dx = extent.left; dx < extent.right; dx += BLOCK_TEXELS)
                    lower_block(plane + (y + dy) * stride + x + dx, kernel + dx, *offset);
            }
        }
    }
}

static QP_INLINE void apply_fade(blur_job job, float radius_px, uint8_t *restrict texels)
{
    for (ptrdiff_t i = 0; i < (ptrdiff_t)job.stride * job.height; i++) {
        const float inner = job.inner[i], outer = job.outer[i];
        const float distance = job.coverages[i] >= 0.5F ? inner : -outer;
        const float t = qp_min_float(qp_max_float(0.5F + distance / (1 + 2 * radius_px), 0), 1);
        texels[i] = (uint8_t)(int)(job.peak * t * t * (3 - 2 * t) + 0.5F);
    }
}

QP_VECTORIZED static void qp_run_blur_job(const blur_job *job, const qp_bitmap *source,
                                          float radius_px, uint8_t *texels)
{
    initialize_planes(*job, source);
    compute_distances(*job, false, job->outer);
    compute_distances(*job, true, job->inner);
    apply_fade(*job, radius_px, texels);
}

qp_status qp_bitmap_blur(qp_font_library *library, qp_bitmap *bitmap, float radius_px)
{
    if (!bitmap->width)
        return QP_OK;
    const qp_bitmap source = *bitmap;
    const int margin = (int)ceilf(radius_px), padding = margin + 1;
    blur_job job = {.width = source.width + 2 * padding,
                    .height = source.height + 2 * padding,
                    .stride = source.width + 2 * padding + BLOCK_TEXELS,
                    .margin = margin,
                    .peak = (float)find_peak_coverage(&source)};
    bitmap->left -= padding;
    bitmap->top -= padding;
    bitmap->width = job.stride;
    bitmap->height = job.height;
    uint8_t *texels = nullptr;
    QP_TRY(qp_bitmap_allocate_texels(library, bitmap, &texels));
    bitmap->width = job.width;

    const size_t texel_count = (size_t)job.stride * (size_t)job.height;
    const size_t kernel_count = (size_t)(get_kernel_stride(margin) * (margin + 1));
    job.coverages =
        qp_bitmap_reserve_workspace(library, (4 * texel_count + kernel_count) * sizeof(float));
    if (!job.coverages)
        return QP_ERR_NO_MEMORY;
    job.offsets = job.coverages + texel_count;
    job.outer = job.offsets + texel_count;
    job.inner = job.outer + texel_count;
    job.kernel = job.inner + texel_count;
    qp_run_blur_job(&job, &source, radius_px, texels);
    return QP_OK;
}
