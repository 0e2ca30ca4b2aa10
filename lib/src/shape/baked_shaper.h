// The shaping backend for baked faces: one glyph per character, except that accents are composed or
// decomposed to suit the font. `params->font` must be of QP_FONT_KIND_BAKED.
#ifndef QP_SHAPE_BAKED_SHAPER_H
#define QP_SHAPE_BAKED_SHAPER_H

#include "shape/types.h"

/// Appends the glyphs of `input` to `out`.
qp_status qp_baked_shape_input(const qp_shape_params *params, const qp_shape_input *input,
                               qp_shaped_glyphs *out);

/// Implements qp_compute_glyph_closure().
qp_status qp_baked_compute_closure(const qp_shape_params *params, const qp_shape_input *input,
                                   qp_shaped_glyphs *out);

#endif
