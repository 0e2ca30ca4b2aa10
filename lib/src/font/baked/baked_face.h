// The face for baked fonts, whose glyphs are rectangles in images.
#ifndef QP_FONT_BAKED_BAKED_FACE_H
#define QP_FONT_BAKED_BAKED_FACE_H

#include "font/baked/bitmap_font.h"
#include "font/face.h"

/// The glyph IDs after QP_NOTDEF_GLYPH: one synthetic glyph with no ink, then `bitmap_font.glyphs`.
enum { QP_BLANK_GLYPH = 1, QP_FIRST_BITMAP_GLYPH };

typedef struct qp_baked_face {
    qp_font font;
    qp_bitmap_font bitmap_font;
    /// A direct lookup table. An entry is NULL if its code point is missing or ignorable.
    const qp_bitmap_glyph *latin1_glyphs[QP_LATIN1_COUNT];
    const qp_bitmap_glyph
        *notdef_glyph; ///< If this is NULL, missing characters are drawn as boxes.
    int32_t notdef_advance;
} qp_baked_face;

/// Returns whether `code_point` is a format character or a variation selector. These are never
/// drawn, even if the font has a glyph for them.
bool qp_is_ignorable_code_point(uint32_t code_point);

/// Returns the glyph that draws `code_point`, or NULL.
const qp_bitmap_glyph *qp_baked_find_glyph(const qp_baked_face *face, uint32_t code_point);

/// Returns whether `glyph_id` is drawn as a synthetic box.
static inline bool qp_baked_is_notdef_box(const qp_baked_face *face, uint32_t glyph_id)
{
    return glyph_id == QP_NOTDEF_GLYPH && !face->notdef_glyph;
}

/// Returns NULL for the synthetic box and for QP_BLANK_GLYPH.
const qp_bitmap_glyph *qp_baked_get_glyph(const qp_baked_face *face, uint32_t glyph_id);

/// Returns the bitmap of `glyph_id` at the font's native size. For the synthetic box, the result
/// has a size and a position but no texels. Other glyphs of a distance field have no bitmap.
qp_bitmap qp_baked_get_native_bitmap(const qp_baked_face *face, uint32_t glyph_id);

// The next three functions implement qp_face_ops.
bool qp_baked_has_code_point(qp_font *font, uint32_t code_point);
bool qp_baked_get_glyph_extents(qp_font *font, uint32_t glyph_id, qp_glyph_extents *out);
qp_status qp_baked_get_glyph_advance(qp_font *font, uint32_t glyph_id, int32_t *out);

#endif
