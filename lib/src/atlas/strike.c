#include "atlas/strike.h"
#include "font/font.h"

#include <string.h>

static uint64_t get_float_bits(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

qp_strike qp_make_strike(qp_raster_params params, qp_sampling sampling)
{
    qp_glyph_image_kind image_kind = sampling == QP_SAMPLING_DISTANCE ? QP_GLYPH_IMAGE_SDF
                                     : sampling == QP_SAMPLING_CURVES ? QP_GLYPH_IMAGE_CURVES
                                                                      : QP_GLYPH_IMAGE_BITMAP;
    // `alpha_only` changes only color glyphs, so a font without them shares one set of images.
    const bool alpha_only = params.alpha_only && !qp_font_has_plain_outlines(params.font);
    // Only a fill has a foreground color, and a fill has no outline, so the two share their bits.
    const qp_color color = params.foreground;
    uint64_t effect_bits =
        get_float_bits(params.outline_px) | (uint64_t)(color.r << 16 | color.g << 8 | color.b);
    if (params.blur_quarter_px) {
        image_kind = QP_GLYPH_IMAGE_BLURRED_BITMAP;
        effect_bits = (uint64_t)(4 * params.outline_px) << 16 | params.blur_quarter_px;
    }
    // Bits 0 to 28 of `high` are left for the glyph id and the phase.
    const qp_key key = {.low = qp_font_get_id(params.font) | get_float_bits(params.size_px) << 32,
                        .high = (uint64_t)image_kind << 29 | (uint64_t)alpha_only << 31 |
                                effect_bits << 32};
    // Changing one byte of `params` before it is copied would stall store forwarding.
    qp_strike strike = {params, image_kind, key};
    strike.params.alpha_only = alpha_only;
    return strike;
}
