#include "font/baked/distance_field.h"

#include "base/math.h"

/// Every point of the edge lies in a texel whose center is less than one texel outside the glyph.
static bool is_near_ink(const qp_distance_encoding *encoding, const uint8_t *texel,
                        qp_texel_format format)
{
    const float value =
        format == QP_TEXEL_RGBA ? qp_compute_median(texel[0], texel[1], texel[2]) : (float)texel[0];
    return value > 0 && qp_decode_distance(encoding, value) > -1;
}

qp_field_glyph qp_get_field_glyph(const qp_bitmap_font *font, const qp_bitmap_glyph *glyph)
{
    if (!glyph->width || !glyph->height)
        return (qp_field_glyph){};
    const qp_bitmap texels =
        qp_font_page_get_bitmap(&font->pages.items[glyph->page_index], glyph->channel,
                                (qp_irect){glyph->x, glyph->y, glyph->width, glyph->height});
    qp_ibox ink = {.left = texels.width, .top = texels.height};
    for (int y = 0; y < texels.height; y++) {
        const uint8_t *texel = qp_bitmap_get_row(&texels, y);
        for (int x = 0; x < texels.width; x++, texel += texels.format)
            if (is_near_ink(&font->distance_encoding, texel, texels.format))
                ink = (qp_ibox){qp_min(ink.left, x), qp_min(ink.top, y), qp_max(ink.right, x + 1),
                                y + 1};
    }
    if (!ink.bottom)
        return (qp_field_glyph){};
    const double left = glyph->left, top = glyph->top - font->baseline_px;
    return (qp_field_glyph){
        texels, left, top, {left + ink.left, top + ink.top, left + ink.right, top + ink.bottom}};
}
