// Records solid (extruded) glyphs: lit side faces from the flattened outline, and a cap face that
// the curve shader draws. The origin of `state` is the glyph's origin, and `depth` is in texels.
#ifndef QP_DRAW_SOLID_H
#define QP_DRAW_SOLID_H

#include "draw/frame.h"

/// Record all side faces of a text before its cap faces, whose antialiased edges blend over them.
qp_status qp_record_side_faces(qp_frame *frame, const qp_draw_state *state,
                               const qp_glyph_paint *paint, uint32_t glyph_id, double depth);

/// Records the front cap or the back cap, whichever faces the eye. If `state.writes_depth` is set,
/// the cap is invisible, and only writes the depth of the pixels that it covers entirely.
qp_status qp_record_cap_face(qp_frame *frame, qp_draw_state state, qp_glyph_paint paint,
                             uint32_t glyph_id, double depth);

#endif
