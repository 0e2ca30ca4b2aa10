// Answers the per-glyph queries on a font that FreeType has opened.
#ifndef QP_FONT_OPENTYPE_QUERIES_H
#define QP_FONT_OPENTYPE_QUERIES_H

#include "font/opentype_face.h"

/// Returns the box that represents a missing character when the font's own .notdef glyph is blank.
qp_glyph_extents qp_opentype_get_notdef_box(const qp_opentype_face *face);

// The next three functions implement qp_face_ops.
bool qp_opentype_has_code_point(qp_font *font, uint32_t code_point);
bool qp_opentype_get_glyph_extents(qp_font *font, uint32_t glyph_id, qp_glyph_extents *out);
qp_status qp_opentype_get_glyph_advance(qp_font *font, uint32_t glyph_id, int32_t *out);

#endif
