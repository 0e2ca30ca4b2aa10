// HarfBuzz passes a font with Graphite tables to the Graphite engine, which, unlike the OpenType
// shaper, draws default-ignorable characters. These functions make them invisible.
#ifndef QP_SHAPE_GRAPHITE_H
#define QP_SHAPE_GRAPHITE_H

#include "shape/types.h"

#include <hb.h>

/// Returns whether `code_point` must be left out of Graphite's input. Joiners and variation
/// selectors are kept if `font` has them, because its rules may need them.
bool qp_graphite_should_omit(hb_font_t *font, uint32_t code_point);

/// `out` from `first_glyph` on holds the glyphs of `input` without its omitted characters. Gives
/// every default-ignorable character a space glyph of no width, as the OpenType shaper does.
qp_status qp_graphite_hide_ignorables(qp_context *ctx, hb_font_t *font, const qp_shape_input *input,
                                      size_t first_glyph, qp_shaped_glyphs *out);

#endif
