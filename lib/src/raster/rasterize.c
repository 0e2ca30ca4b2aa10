#include "raster/rasterize.h"

#include "raster/baked_raster.h"
#include "raster/blur.h"
#include "raster/opentype_raster.h"

#include <assert.h>
#include <math.h>
#include <quadproof/layout.h>

float qp_raster_get_level_size_px(const qp_raster_params *params, float level_px)
{
    const qp_baked_font_info *info = &params->font->baked_info;
    const float native_px = info->native_size_px;
    if (native_px == 0 || info->is_distance_field ||
        (level_px < native_px && !info->use_nearest_filter))
        return level_px;
    // An outline benefits from more texels, and an integer multiple keeps it aligned to the glyph.
    return params->outline_px > 0 ? native_px * fmaxf(floorf(level_px / native_px), 1) : native_px;
}

float qp_raster_get_max_extent_px(const qp_raster_params *params)
{
    constexpr float MARGIN_PX = 3; // This covers the phase, hinting, and rounding to pixels.
    const double scale = qp_font_get_scale(params->font, params->size_px);
    return (float)(params->font->metrics.max_extent * scale) + params->outline_px +
           qp_raster_get_blur_px(params) + MARGIN_PX;
}

qp_status qp_rasterize_bitmap(const qp_raster_params *params, uint32_t glyph_id, int phase,
                              qp_bitmap *out)
{
    assert(phase >= 0 && phase < QP_SUBPIXEL_PHASES);
    *out = QP_EMPTY_BITMAP;
    qp_context *ctx = params->font->ctx;
    if (!(params->size_px > 0 && params->outline_px >= 0))
        return qp_fail(ctx, QP_ERR_ARGUMENT,
                       "a glyph's size_px (%g) must be positive and its outline_px (%g) at least 0",
                       params->size_px, params->outline_px);
    if (params->outline_px > (float)QP_MAX_SIZE_PX || params->size_px > 4 * QP_MAX_SIZE_PX)
        return qp_fail(ctx, QP_ERR_LIMIT, "a glyph of %.0f px with a %.0f px outline is too large",
                       params->size_px, params->outline_px);
    QP_TRY(params->font->kind == QP_FONT_KIND_BAKED
               ? qp_baked_rasterize_glyph(params, glyph_id, phase, out)
               : qp_opentype_rasterize_glyph(params, glyph_id, phase, out));
    return params->blur_quarter_px
               ? qp_bitmap_blur(params->font->library, out, qp_raster_get_blur_px(params))
               : QP_OK;
}
