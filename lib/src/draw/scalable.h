// Records glyphs in the `lod`, `sdf` and `curves` modes. Each glyph gets its own command, and the
// kind and size of image that suit its projected size.
#ifndef QP_DRAW_SCALABLE_H
#define QP_DRAW_SCALABLE_H

#include "draw/frame.h"

/// The local scale between texel space and the framebuffer at one glyph.
typedef struct qp_projected_scale {
    double pixels_per_texel; ///< The geometric mean over all directions.
    double texels_per_pixel; ///< The maximum over all directions.
} qp_projected_scale;

/// Computes the scale at a glyph of `size_px` whose origin is that of `state`.
qp_projected_scale qp_compute_projected_scale(const qp_draw_state *state, double size_px);

/// Records a glyph at the origin of `state`. Falls back from `mode` to another scalable mode if the
/// font or `paint` requires that. `paint.edge.blur` is in the texel space of `state`.
qp_status qp_record_scalable_glyph(qp_frame *frame, qp_draw_state state, qp_mode mode,
                                   qp_glyph_paint paint, uint32_t glyph_id);

#endif
