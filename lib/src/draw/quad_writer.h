// Converts the glyphs and boxes of draw commands to the quads of a draw list.
#ifndef QP_DRAW_QUAD_WRITER_H
#define QP_DRAW_QUAD_WRITER_H

#include "draw/frame.h"

/// Writes the quad of `command`, which is a box.
void qp_write_box_quad(qp_quad *out, const qp_draw_command *command);

/// Writes a quad for each of `entries`, which have one format, at the position of its element of
/// `glyphs`. Returns the number of quads, which omits those that are entirely clipped. A glyph's
/// color multiplies coverage texels. Only its alpha multiplies RGBA texels, unless `tint_rgba`.
size_t qp_write_glyph_quads(qp_quad *out, const qp_draw_command *command,
                            const qp_atlas_entry *const *entries, const qp_glyph_instance *glyphs,
                            size_t glyph_count, bool tint_rgba);

#endif
