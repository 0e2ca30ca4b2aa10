// Internal queries on fonts, for the layers that cache and draw their glyphs.
#ifndef QP_FONT_FONT_H
#define QP_FONT_FONT_H

#include "font/face.h"

/// Returns a nonzero ID that the context never reuses, even after `font` is destroyed.
uint32_t qp_font_get_id(const qp_font *font);

/// Returns the ID of the space glyph, which drawing skips, or UINT32_MAX if it is absent or inked.
static inline uint32_t qp_font_get_blank_glyph(const qp_font *font)
{
    return font->blank_space_glyph == QP_NOTDEF_GLYPH ? UINT32_MAX : font->blank_space_glyph;
}

static inline qp_baked_font_info qp_font_get_baked_info(const qp_font *font)
{
    return font->baked_info;
}

/// Rejects a `size_px` that is not above 0 and at most QP_MAX_SIZE_PX.
qp_status qp_font_validate_size(const qp_font *font, float size_px);

#endif
