#include "raster/baked_raster.h"

#include "base/math.h"
#include "font/baked/baked_face.h"
#include "raster/bitmap_ops.h"
#include "raster/dilate.h"
#include "raster/field_raster.h"
#include "raster/resample.h"

#include <math.h>
#include <string.h>

static qp_status scale_bitmap(const qp_raster_params *params, int phase, qp_bitmap *bitmap)
{
    const qp_baked_font_info *info = &params->font->baked_info;
    const double scale = (double)params->size_px / info->native_size_px;
    // A subpixel shift would blur the texels, so they snap to the nearest pixel instead.
    const bool snap_to_pixel = info->use_nearest_filter || scale == 1;
    QP_TRY(qp_bitmap_resample(params->font->library, bitmap, scale,
                              snap_to_pixel ? 0 : (double)phase / QP_SUBPIXEL_PHASES,
                              info->use_nearest_filter ? QP_RESAMPLE_NEAREST : QP_RESAMPLE_SMOOTH));
    bitmap->left += snap_to_pixel && 2 * phase >= QP_SUBPIXEL_PHASES;
    if (bitmap->width <= 0 || bitmap->height <= 0) // The minified glyph covers no pixel center.
        *bitmap = QP_EMPTY_BITMAP;
    return QP_OK;
}

/// Draws the notdef box with `scale` pixels per texel.
static qp_status draw_notdef_box(const qp_baked_face *face, double scale, qp_bitmap *out)
{
    *out = qp_baked_get_native_bitmap(face, QP_NOTDEF_GLYPH);
    out->left = (int)lround(out->left * scale);
    out->width = qp_max((int)lround(out->width * scale), 1);
    out->height = qp_max((int)lround(out->height * scale), 1);
    out->top = -out->height;
    return qp_bitmap_draw_box(face->font.library, out,
                              (int)fmax(round(face->bitmap_font.size_px * scale / 16), 1));
}

/// Expands coverage, as qp_font_page.has_encoded_outline describes it, to a white glyph with a
/// black outline.
static qp_status decode_outline(qp_font_library *library, qp_bitmap *bitmap)
{
    constexpr int HALF = 127;
    const qp_bitmap source = *bitmap;
    bitmap->format = QP_TEXEL_RGBA;
    uint8_t *texel = nullptr;
    QP_TRY(qp_bitmap_allocate_texels(library, bitmap, &texel));
    for (int y = 0; y < source.height; y++) {
        for (int x = 0; x < source.width; x++, texel += 4) {
            const int value = qp_bitmap_get_row(&source, y)[x];
            memset(texel, qp_max(value - HALF - 1, 0) * UINT8_MAX / HALF, 3);
            texel[3] = (uint8_t)(qp_min(value, HALF) * UINT8_MAX / HALF);
        }
    }
    return QP_OK;
}

static qp_status rasterize_distances(const qp_raster_params *params, uint32_t glyph_id, int phase,
                                     qp_bitmap *out)
{
    const qp_baked_face *face = (qp_baked_face *)params->font;
    const double scale = (double)params->size_px / params->font->baked_info.native_size_px;
    const qp_bitmap_glyph *glyph = qp_baked_get_glyph(face, glyph_id);
    if (glyph)
        return qp_rasterize_field_glyph(params->font->library, &face->bitmap_font, glyph, scale,
                                        (double)phase / QP_SUBPIXEL_PHASES, out);
    *out = QP_EMPTY_BITMAP;
    return qp_baked_is_notdef_box(face, glyph_id) ? draw_notdef_box(face, scale, out) : QP_OK;
}

static qp_status rasterize_coverage(const qp_raster_params *params, uint32_t glyph_id, int phase,
                                    qp_bitmap *out)
{
    const qp_baked_face *face = (qp_baked_face *)params->font;
    qp_font_library *library = params->font->library;
    const qp_bitmap_glyph *glyph = qp_baked_get_glyph(face, glyph_id);
    *out = qp_baked_get_native_bitmap(face, glyph_id);
    if (qp_baked_is_notdef_box(face, glyph_id))
        QP_TRY(draw_notdef_box(face, 1, out));
    else if (out->width && out->format == QP_TEXEL_COVERAGE &&
             face->bitmap_font.pages.items[glyph->page_index].has_encoded_outline)
        QP_TRY(decode_outline(library, out));
    // A white glyph takes the text color even if it shares a page with colored icons.
    if (out->format == QP_TEXEL_RGBA &&
        (params->alpha_only || params->outline_px > 0 || qp_bitmap_is_white(out)))
        QP_TRY(qp_bitmap_extract_alpha(library, out));
    return scale_bitmap(params, phase, out);
}

qp_status qp_baked_rasterize_glyph(const qp_raster_params *params, uint32_t glyph_id, int phase,
                                   qp_bitmap *out)
{
    qp_font_library *library = params->font->library;
    QP_TRY(params->font->baked_info.is_distance_field
               ? rasterize_distances(params, glyph_id, phase, out)
               : rasterize_coverage(params, glyph_id, phase, out));
    if (params->outline_px > 0)
        QP_TRY(qp_bitmap_dilate(library, out, params->outline_px, nullptr));
    return QP_OK;
}
