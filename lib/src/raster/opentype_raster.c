#include "raster/opentype_raster.h"

#include "font/color_glyph.h"
#include "font/opentype_queries.h"
#include "raster/bitmap_ops.h"
#include "raster/color_raster.h"
#include "raster/dilate.h"
#include "raster/resample.h"
#include "raster/scaled_outline.h"

#include <math.h>
#include FT_COLOR_H
#include FT_OUTLINE_H

static qp_status check_error(qp_opentype_face *face, FT_Error error)
{
    return qp_opentype_check_error(face, error, "draw a glyph");
}

static qp_status render_loaded_glyph(qp_opentype_face *face, qp_bitmap *out)
{
    FT_GlyphSlot slot = face->ft_face->glyph;
    QP_TRY(check_error(face, FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL)));
    return qp_bitmap_import_freetype(face->font.library, &slot->bitmap, slot->bitmap_left,
                                     slot->bitmap_top, out);
}

/// Applies `alpha_only` and `outline_px` to a glyph that has no single outline to stroke.
static qp_status apply_effects(const qp_raster_params *params, qp_bitmap *bitmap)
{
    if (params->alpha_only || params->outline_px > 0)
        QP_TRY(qp_bitmap_extract_alpha(params->font->library, bitmap));
    if (params->outline_px > 0)
        QP_TRY(qp_bitmap_dilate(params->font->library, bitmap, params->outline_px, nullptr));
    return QP_OK;
}

static qp_status rasterize_color_layers(const qp_raster_params *params, uint32_t glyph_id,
                                        int phase, qp_bitmap *out)
{
    qp_opentype_face *face = (qp_opentype_face *)params->font;
    const qp_color color = params->foreground;
    FT_Palette_Set_Foreground_Color(face->ft_face,
                                    (FT_Color){color.b, color.g, color.r, UINT8_MAX});
    QP_TRY(qp_opentype_set_size(face, params->size_px, phase * QP_ONE_26_6 / QP_SUBPIXEL_PHASES));
    QP_TRY(check_error(face, FT_Load_Glyph(face->ft_face, glyph_id,
                                           qp_opentype_get_load_flags(face) | FT_LOAD_COLOR)));
    FT_BBox box;
    FT_Outline_Get_CBox(&face->ft_face->glyph->outline, &box);
    QP_TRY(qp_bitmap_validate_size(
        face->font.ctx, (double)(box.xMax - box.xMin) / QP_ONE_26_6 + 2 * params->outline_px,
        (double)(box.yMax - box.yMin) / QP_ONE_26_6 + 2 * params->outline_px));
    QP_TRY(render_loaded_glyph(face, out));
    return apply_effects(params, out);
}

/// An entry of qp_font_library.strike_cache.
typedef struct decoded_bitmap {
    qp_bitmap bitmap;
    uint8_t texels[];
} decoded_bitmap;

/// Leaves `out` empty if the strike omits `glyph_id`.
static qp_status decode_strike_glyph(qp_opentype_face *face, int strike_index, uint32_t glyph_id,
                                     qp_bitmap *out)
{
    QP_TRY(check_error(face, qp_opentype_select_strike(face, strike_index)));
    const FT_Error error =
        FT_Load_Glyph(face->ft_face, glyph_id, FT_LOAD_COLOR | FT_LOAD_SBITS_ONLY);
    // FreeType returns one of these errors for a glyph that the strike omits, such as a space.
    if (error == FT_Err_Invalid_Argument || error == FT_Err_Missing_Bitmap)
        return QP_OK;
    QP_TRY(check_error(face, error));
    return render_loaded_glyph(face, out);
}

/// Works like decode_strike_glyph(), but through the cache.
static qp_status get_strike_glyph(qp_opentype_face *face, int strike_index, uint32_t glyph_id,
                                  qp_bitmap *out)
{
    qp_context *ctx = face->font.ctx;
    qp_glyph_cache *cache = &face->font.library->strike_cache;
    const qp_key key = qp_glyph_cache_make_key(face->font.id, glyph_id, (uint64_t)strike_index);
    decoded_bitmap *entry = qp_glyph_cache_find(cache, key);
    if (entry) {
        *out = entry->bitmap;
        return QP_OK;
    }
    const uint64_t previous_error_count = ctx->error_count;
    QP_TRY(decode_strike_glyph(face, strike_index, glyph_id, out));
    QP_TRY(qp_opentype_check_allocations(face, previous_error_count, QP_OK));
    const size_t row_bytes = (size_t)out->width * out->format;
    entry = qp_glyph_cache_insert(ctx, cache, key, sizeof *entry + row_bytes * (size_t)out->height);
    if (!entry)
        return QP_ERR_NO_MEMORY;
    entry->bitmap = qp_bitmap_copy_texels(out, entry->texels);
    return QP_OK;
}

/// Leaves `out` empty if the font has no suitable embedded bitmap for `glyph_id`.
static qp_status rasterize_strike(const qp_raster_params *params, uint32_t glyph_id, int phase,
                                  qp_bitmap *out)
{
    qp_opentype_face *face = (qp_opentype_face *)params->font;
    FT_Face ft_face = face->ft_face;
    const int strike_index = qp_opentype_find_strike(face, params->size_px);
    const double scale = (double)params->size_px * QP_ONE_26_6 /
                         (double)qp_get_strike_size_26_6(&ft_face->available_sizes[strike_index]);
    if (qp_font_has_plain_outlines(params->font) &&
        (face->hinting == QP_HINTING_NONE || scale != 1 || face->stretch != 1 || face->shear != 0 ||
         face->embolden_em != 0))
        return QP_OK;
    QP_TRY(get_strike_glyph(face, strike_index, glyph_id, out));

    // Coverage strikes are designed per pixel, so they are neither interpolated nor, at an integer
    // scale, shifted by a subpixel phase.
    const bool is_coverage = out->format == QP_TEXEL_COVERAGE;
    const bool snap_to_pixel = is_coverage && scale == floor(scale);
    QP_TRY(qp_bitmap_resample(face->font.library, out, scale,
                              snap_to_pixel ? 0 : (double)phase / QP_SUBPIXEL_PHASES,
                              is_coverage ? QP_RESAMPLE_AREA : QP_RESAMPLE_SMOOTH));
    return apply_effects(params, out);
}

static qp_status rasterize_notdef_box(const qp_raster_params *params, qp_bitmap *out)
{
    const double scale = qp_font_get_scale(params->font, params->size_px);
    const qp_glyph_extents box = qp_opentype_get_notdef_box((qp_opentype_face *)params->font);
    const int height = (int)fmax(round(box.top * scale), 1);
    const int thickness_px = (int)fmaxf(roundf(params->size_px / 16), 1);
    *out = (qp_bitmap){.format = QP_TEXEL_COVERAGE,
                       .width = (int)fmax(round((box.right - box.left) * scale), 1),
                       .height = height,
                       .left = (int)round(box.left * scale),
                       .top = -height};
    QP_TRY(qp_bitmap_draw_box(params->font->library, out, thickness_px));
    return apply_effects(params, out);
}

static qp_status rasterize_glyph(const qp_raster_params *params, uint32_t glyph_id, int phase,
                                 qp_bitmap *out)
{
    qp_opentype_face *face = (qp_opentype_face *)params->font;
    const qp_color_glyph color = qp_opentype_get_color_glyph(face, glyph_id);
    if (color.has_paint_graph) {
        QP_TRY(qp_rasterize_paint_graph(params, glyph_id, phase, out));
        return out->width ? apply_effects(params, out) : QP_OK;
    }
    FT_Face ft_face = face->ft_face;
    if (FT_HAS_FIXED_SIZES(ft_face))
        QP_TRY(rasterize_strike(params, glyph_id, phase, out));
    if (!out->width && FT_IS_SCALABLE(ft_face))
        QP_TRY(color.has_layers ? rasterize_color_layers(params, glyph_id, phase, out)
                                : qp_rasterize_plain_outline(params, glyph_id, phase, out));
    if (!out->width && glyph_id == QP_NOTDEF_GLYPH)
        QP_TRY(rasterize_notdef_box(params, out));
    return QP_OK;
}

qp_status qp_opentype_rasterize_glyph(const qp_raster_params *params, uint32_t glyph_id, int phase,
                                      qp_bitmap *out)
{
    qp_opentype_face *face = (qp_opentype_face *)params->font;
    const uint64_t previous_error_count = face->font.ctx->error_count;
    const qp_status status = rasterize_glyph(params, glyph_id, phase, out);
    return qp_opentype_check_allocations(face, previous_error_count, status);
}
