#include "font/face.h"

#include "font/library.h"

void qp_font_retain(qp_font *font)
{
    font->reference_count++;
}

void qp_font_release(qp_font *font)
{
    while (font && --font->reference_count == 0) {
        qp_font *fallback = font->fallback;
        if (font->ops)
            font->ops->close_face(font);
        qp_font_library_release(font->library);
        qp_free(font->ctx, font->name);
        qp_free(font->ctx, font);
        font = fallback;
    }
}

bool qp_font_get_glyph_extents(qp_font *font, float size_px, uint32_t glyph_id,
                               qp_glyph_extents *out)
{
    qp_strike_glyph glyph;
    if (!font->strike_ops || !font->strike_ops->get_glyph(font, size_px, glyph_id, &glyph))
        return font->ops->get_glyph_extents(font, glyph_id, out);
    *out = glyph.extents;
    return out->left < out->right &&
           (glyph_id != font->blank_space_glyph || glyph_id == QP_NOTDEF_GLYPH);
}

qp_status qp_font_apply_strike_advance(qp_font *font, float size_px, uint32_t glyph_id,
                                       int32_t *advance)
{
    qp_strike_glyph glyph;
    if (!font->strike_ops || !font->strike_ops->get_glyph(font, size_px, glyph_id, &glyph))
        return QP_OK;
    int32_t nominal_advance = 0;
    QP_TRY(font->ops->get_glyph_advance(font, glyph_id, &nominal_advance));
    // Shaping zeroes the advance of a mark or an invisible character, which stays zero.
    if (*advance != 0 || nominal_advance == 0)
        *advance = (int32_t)((int64_t)*advance + glyph.advance - nominal_advance);
    return QP_OK;
}
