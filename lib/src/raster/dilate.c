#include "raster/dilate.h"

#include "base/math.h"

#include <math.h>
#include <string.h>

/// Texels with less coverage than this are not dilated.
static constexpr int MIN_COVERAGE = UINT8_MAX / 16;
static constexpr int BLOCK_TEXELS = 8; ///< Rows of heights are updated in multiples of this.

/// A writable bitmap, addressed relative to the glyph's origin.
typedef struct surface {
    qp_bitmap bitmap;
    uint8_t *texels;
} surface;

/// Returns 0 outside `bitmap`.
static QP_INLINE int get_coverage(const qp_bitmap *bitmap, int x, int y)
{
    return x < 0 || y < 0 || x >= bitmap->width || y >= bitmap->height
               ? 0
               : qp_bitmap_get_row(bitmap, y)[x];
}

/// Only edge texels need a full disc, because their discs contain those of interior texels.
static QP_INLINE bool is_edge_texel(const qp_bitmap *bitmap, int x, int y)
{
    return qp_min(qp_min(get_coverage(bitmap, x - 1, y), get_coverage(bitmap, x + 1, y)),
                  qp_min(get_coverage(bitmap, x, y - 1), get_coverage(bitmap, x, y + 1))) <
           get_coverage(bitmap, x, y);
}

/// Returns the radius of the disc around a texel. The ink of a partially covered texel may lie at
/// its far side or in its far corner, so its disc shrinks by up to `max_inset_px`.
static QP_INLINE float get_disc_radius(const qp_bitmap *source, int x, int y, float radius_px,
                                       float max_inset_px)
{
    const int coverage = qp_bitmap_get_row(source, y)[x];
    const float disc_px = radius_px - max_inset_px * (float)(UINT8_MAX - coverage) / UINT8_MAX;
    // A texel inside a region, which may be translucent, draws no more than itself.
    return is_edge_texel(source, x, y) ? disc_px : qp_min_float(disc_px, 0);
}

static uint8_t *get_texel(const surface *target, int x, int y)
{
    return target->texels + (y - target->bitmap.top) * target->bitmap.stride +
           (x - target->bitmap.left);
}

static QP_INLINE void blend_max(uint8_t *texel, int coverage)
{
    *texel = (uint8_t)qp_max(*texel, coverage);
}

static void blend_bitmap(const surface *target, const qp_bitmap *source)
{
    for (int y = 0; y < source->height; y++) {
        uint8_t *restrict row = get_texel(target, source->left, source->top + y);
        const uint8_t *restrict source_row = qp_bitmap_get_row(source, y);
        for (int x = 0, width = source->width; x < width; x++)
            blend_max(row + x, source_row[x]);
    }
}

/// Draws the ring outside `radius` of (x, y), in which coverage falls to 0 over one texel. A
/// `radius` between -1 and 0 draws a single translucent texel.
static void draw_ring(const surface *target, int x, int y, float radius)
{
    const float outer_radius = radius + 1;
    for (int dy = 0; (float)dy < outer_radius; dy++) {
        const float dy_squared = (float)(dy * dy);
        const float half_width_squared = radius * fabsf(radius) - dy_squared;
        uint8_t *above = get_texel(target, x, y - dy), *below = get_texel(target, x, y + dy);
        for (int dx = half_width_squared < 0 ? 0 : (int)sqrtf(half_width_squared);
             (float)(dx * dx) + dy_squared < outer_radius * outer_radius; dx++) {
            const float alpha =
                qp_min_float(outer_radius - sqrtf((float)(dx * dx) + dy_squared), 1);
            blend_max(above - dx, (int)(alpha * UINT8_MAX));
            blend_max(above + dx, (int)(alpha * UINT8_MAX));
            blend_max(below - dx, (int)(alpha * UINT8_MAX));
            blend_max(below + dx, (int)(alpha * UINT8_MAX));
        }
    }
}

/// Raises `squared_heights` around index 0 to the squared half heights of a disc of `radius`.
static QP_INLINE void add_disc(float *squared_heights, float radius)
{
    for (int start = -(int)radius; start <= (int)radius; start += BLOCK_TEXELS) {
#pragma GCC unroll 1
        for (int i = 0; i < BLOCK_TEXELS; i++) {
            const float dx = (float)(start + i);
            squared_heights[start + i] =
                qp_max_float(radius * radius - dx * dx, squared_heights[start + i]);
        }
    }
}

/// Fills the texels of a row that a vertical span covers. `lengths` holds the number of rows that
/// remain of the longest span in each column, and `new_lengths` those that start in this row.
static QP_INLINE void fill_spans(const int16_t *restrict new_lengths, int width,
                                 int16_t *restrict lengths, uint8_t *restrict texels)
{
    for (int x = 0; x < width; x++) {
        const int length = qp_max(lengths[x], new_lengths[x]);
        texels[x] |= length > 0 ? UINT8_MAX : 0;
        lengths[x] = (int16_t)(length - 1);
    }
}

/// Fills the union of the discs around the texels of `source`. The discs of each row are reduced to
/// one vertical span in each column, which a pass in each direction then fills. The time for a disc
/// is therefore linear in its radius.
QP_VECTORIZED static qp_status qp_fill_discs(qp_font_library *library, const surface *target,
                                             const qp_bitmap *source, float radius_px,
                                             float max_inset_px)
{
    const int width = target->bitmap.width, height = target->bitmap.height;
    const int left = source->left - target->bitmap.left, top = source->top - target->bitmap.top;
    const size_t float_count = (size_t)width + BLOCK_TEXELS;
    const size_t length_bytes = (size_t)width * ((size_t)height + 2) * sizeof(int16_t);
    float *squared_heights =
        qp_bitmap_reserve_workspace(library, float_count * sizeof(float) + length_bytes);
    if (!squared_heights)
        return QP_ERR_NO_MEMORY;
    int16_t *downward = memset(squared_heights + float_count, 0, length_bytes);
    int16_t *upward = downward + width, *lengths = upward + width;
    for (int y = 0; y < source->height; y++) {
        for (size_t x = 0; x < float_count; x++)
            squared_heights[x] = -1;
        for (int x = 0; x < source->width; x++) {
            if (qp_bitmap_get_row(source, y)[x] < MIN_COVERAGE)
                continue;
            const float disc_px = get_disc_radius(source, x, y, radius_px, max_inset_px);
            if (disc_px > 0)
                add_disc(squared_heights + left + x, disc_px);
        }
        int16_t *row = lengths + (ptrdiff_t)(top + y) * width;
        for (int x = 0; x < width; x++)
            row[x] = (int16_t)((int)sqrtf(qp_max_float(squared_heights[x], 0)) +
                               (squared_heights[x] >= 0));
    }
    for (ptrdiff_t y = 0, mirrored_y = height - 1; y < height; y++, mirrored_y--) {
        fill_spans(lengths + y * width, width, downward, target->texels + y * width);
        fill_spans(lengths + mirrored_y * width, width, upward,
                   target->texels + mirrored_y * width);
    }
    return QP_OK;
}

/// Extends the position and size of `bitmap` to contain `other`.
static void extend_bounds(qp_bitmap *bitmap, const qp_bitmap *other)
{
    const int right = qp_max(bitmap->left + bitmap->width, other->left + other->width);
    const int bottom = qp_max(bitmap->top + bitmap->height, other->top + other->height);
    bitmap->left = qp_min(bitmap->left, other->left);
    bitmap->top = qp_min(bitmap->top, other->top);
    bitmap->width = right - bitmap->left;
    bitmap->height = bottom - bitmap->top;
}

qp_status qp_bitmap_dilate(qp_font_library *library, qp_bitmap *bitmap, float radius_px,
                           const qp_bitmap *border)
{
    if (!bitmap->width)
        return QP_OK;
    const qp_bitmap source = *bitmap;
    const int margin = border ? (int)radius_px : (int)radius_px + 1;
    bitmap->left -= margin;
    bitmap->top -= margin;
    bitmap->width += 2 * margin;
    bitmap->height += 2 * margin;
    if (border)
        extend_bounds(bitmap, border);
    uint8_t *texels = nullptr;
    QP_TRY(qp_bitmap_allocate_texels(library, bitmap, &texels));
    const surface target = {*bitmap, texels};
    blend_bitmap(&target, &source);
    if (border) {
        blend_bitmap(&target, border);
        return qp_fill_discs(library, &target, &source, radius_px, sqrtf(2));
    }
    for (int y = 0; y < source.height; y++)
        for (int x = 0; x < source.width; x++)
            if (qp_bitmap_get_row(&source, y)[x] >= MIN_COVERAGE)
                draw_ring(&target, source.left + x, source.top + y,
                          get_disc_radius(&source, x, y, radius_px, 1));
    return qp_fill_discs(library, &target, &source, radius_px, 1);
}
