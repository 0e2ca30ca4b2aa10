#include "raster/curve_table.h"

#include "base/math.h"
#include "raster/outline_union.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static constexpr int HEADER_TEXELS = 2;
static constexpr int MAX_BANDS = 32;
static constexpr int MAX_STEPS_PER_UNIT = 16;

/// A table stores coordinates as integer steps from the top left corner of the ink.
typedef struct table_header {
    int steps_per_unit, band_count, band_height;
} table_header;

void qp_curve_table_scratch_release(qp_context *ctx, qp_curve_table_scratch *scratch)
{
    qp_free(ctx, scratch->outline.items);
    qp_free(ctx, scratch->texels.items);
}

static void compute_ink_bounds(const qp_outline *outline, qp_curve_table *table)
{
    // Contours are closed and curves are monotonic, so the start points determine the bounds.
    qp_vec2 min = outline->items->from, max = min;
    for (size_t i = 1; i < outline->count; i++) {
        const qp_vec2 point = outline->items[i].from;
        min = (qp_vec2){fminf(min.x, point.x), fminf(min.y, point.y)};
        max = (qp_vec2){fmaxf(max.x, point.x), fmaxf(max.y, point.y)};
    }
    table->bitmap.left = (int)floorf(min.x * QP_CURVE_SIZE_PX);
    table->bitmap.top = (int)floorf(min.y * QP_CURVE_SIZE_PX);
    table->ink_width = (int)floorf(max.x * QP_CURVE_SIZE_PX) + 1 - table->bitmap.left;
    table->ink_height = (int)floorf(max.y * QP_CURVE_SIZE_PX) + 1 - table->bitmap.top;
}

static qp_vec2 quantize_point(qp_vec2 point, const qp_bitmap *bitmap, int steps_per_unit)
{
    return (qp_vec2){
        roundf((point.x * QP_CURVE_SIZE_PX - (float)bitmap->left) * (float)steps_per_unit),
        roundf((point.y * QP_CURVE_SIZE_PX - (float)bitmap->top) * (float)steps_per_unit)};
}

/// Orders quantized curves by descending maximum x.
static int compare_curves(const void *first, const void *second)
{
    const qp_curve *a = first, *b = second;
    const float difference = fmaxf(b->from.x, b->to.x) - fmaxf(a->from.x, a->to.x);
    return (int)(difference != 0 ? difference : a->from.y - b->from.y);
}

/// A horizontal curve contributes no coverage, so it belongs to no band.
static bool is_in_band(const qp_curve *curve, const table_header *header, int band)
{
    return curve->from.y != curve->to.y &&
           fmaxf(curve->from.y, curve->to.y) > (float)(band * header->band_height) &&
           fminf(curve->from.y, curve->to.y) < (float)((band + 1) * header->band_height);
}

/// Stores two big-endian 16-bit values, unless `texels` is NULL.
static void write_texel(uint8_t *texels, int index, int first, int second)
{
    const uint8_t texel[4] = {(uint8_t)(first >> 8), (uint8_t)first, (uint8_t)(second >> 8),
                              (uint8_t)second};
    if (texels)
        memcpy(texels + 4 * index, texel, sizeof texel);
}

/// Returns the table's length in texels. If `texels` is NULL, only the length is computed.
static int write_table(const qp_outline *outline, const table_header *header, uint8_t *texels)
{
    write_texel(texels, 0, header->band_count, header->band_height);
    write_texel(texels, 1, header->steps_per_unit, 0);
    int end = HEADER_TEXELS + header->band_count;
    for (int band = 0; band < header->band_count; band++) {
        const int start = end;
        for (size_t i = 0; i < outline->count; i++) {
            const qp_curve *curve = &outline->items[i];
            if (!is_in_band(curve, header, band))
                continue;
            write_texel(texels, end++, (int)curve->from.x, (int)curve->from.y);
            write_texel(texels, end++, (int)curve->to.x, (int)curve->to.y);
            write_texel(texels, end++, (int)curve->control.x, (int)curve->control.y);
        }
        write_texel(texels, HEADER_TEXELS + band, start, end);
    }
    return end;
}

qp_status qp_build_curve_table(qp_context *ctx, qp_curve_table_scratch *scratch, qp_font *font,
                               uint32_t glyph_id, qp_curve_table *out)
{
    qp_outline *outline = &scratch->outline;
    qp_bitmap *bitmap = &out->bitmap;
    *out = (qp_curve_table){.bitmap.format = QP_TEXEL_RGBA};
    QP_TRY(qp_font_load_outline(font, glyph_id, outline));
    if (outline->count == 0)
        return QP_OK;
    compute_ink_bounds(outline, out);
    QP_TRY(qp_outline_remove_overlaps(ctx, outline));
    const int steps_per_unit =
        qp_min(UINT16_MAX / qp_max(out->ink_width, out->ink_height), MAX_STEPS_PER_UNIT);
    for (qp_curve *curve = outline->items; curve < outline->items + outline->count; curve++)
        *curve = (qp_curve){quantize_point(curve->from, bitmap, steps_per_unit),
                            quantize_point(curve->control, bitmap, steps_per_unit),
                            quantize_point(curve->to, bitmap, steps_per_unit)};
    qsort(outline->items, outline->count, sizeof(qp_curve), compare_curves);

    // More bands leave fewer curves for each pixel to test, but lengthen the table. The count is
    // halved until every offset fits in 16 bits.
    table_header header = {.steps_per_unit = steps_per_unit,
                           .band_count = 2 * qp_min((int)outline->count / 4 + 1, MAX_BANDS)};
    int texel_count = 0;
    do {
        header.band_count /= 2;
        if (header.band_count == 0 || steps_per_unit == 0)
            return qp_fail(ctx, QP_ERR_LIMIT,
                           "glyph %u is too large or too complex for a curve table", glyph_id);
        header.band_height =
            qp_round_up(out->ink_height * steps_per_unit, header.band_count) / header.band_count;
        texel_count = write_table(outline, &header, nullptr);
    } while (texel_count > UINT16_MAX);

    bitmap->width = QP_CURVE_TABLE_WIDTH;
    bitmap->height = qp_round_up(texel_count, bitmap->width) / bitmap->width;
    bitmap->stride = 4 * (ptrdiff_t)bitmap->width;
    const size_t size = (size_t)bitmap->stride * (size_t)bitmap->height;
    QP_TRY(qp_array_reserve(ctx, &scratch->texels, size));
    bitmap->texels = memset(scratch->texels.items, 0, size);
    write_table(outline, &header, scratch->texels.items);
    return QP_OK;
}
