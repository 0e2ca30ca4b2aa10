// Conservative tests of which part of a text's texel space is visible.
#ifndef QP_DRAW_CULL_VOLUME_H
#define QP_DRAW_CULL_VOLUME_H

#include "draw/transform.h"

/// One edge of the view in texel space. A point (x, y) is outside if a x + b y + c < 0.
typedef struct qp_cull_edge {
    double a, b, c;
} qp_cull_edge;

/// The region of texel space in which a glyph's origin must lie for the glyph to be visible.
typedef struct qp_cull_volume {
    qp_dbox box;
    int edge_count; ///< 0 for pixel-aligned text, whose `box` is already limited to the view.
    qp_cull_edge edges[4];
} qp_cull_volume;

/// Sets the edges of `volume` to those of the view, moved outward by `max_extent` texels.
void qp_cull_volume_set_edges(qp_cull_volume *volume, const qp_view *view,
                              const qp_draw_state *state, double max_extent);

/// Makes `*out` the volume for glyphs that reach up to `max_extent` texels from their origins.
static QP_INLINE void qp_cull_volume_init(qp_cull_volume *out, const qp_view *view,
                                          const qp_draw_state *state, qp_dbox clip,
                                          double max_extent)
{
    out->box = qp_dbox_expand(clip, max_extent);
    out->edge_count = 0;
    if (state->sampling != QP_SAMPLING_ALIGNED)
        qp_cull_volume_set_edges(out, view, state, max_extent);
}

static inline bool qp_cull_volume_contains(const qp_cull_volume *volume, double x, double y)
{
    for (int i = 0; i < volume->edge_count; i++)
        if (!(volume->edges[i].a * x + volume->edges[i].b * y + volume->edges[i].c >= 0))
            return false;
    return qp_dbox_contains(volume->box, x, y);
}

/// Returns false if everything within `max_extent` texels of the origin of `state` stays outside
/// the view while that origin moves along `sweep`.
bool qp_sweep_may_be_visible(const qp_view *view, const qp_draw_state *state, double max_extent,
                             qp_dvec4 sweep);

/// Returns a box in the texel space of `state` that contains all that the view and the clip
/// rectangle show. Its edges are infinite where the horizon is in view.
qp_dbox qp_compute_visible_box(const qp_view *view, const qp_draw_state *state);

#endif
