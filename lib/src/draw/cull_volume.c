#include "draw/cull_volume.h"

/// Returns the edge a x + b y + c = 0, moved outward by `max_extent` along both axes.
static qp_cull_edge make_edge(double a, double b, double c, double max_extent)
{
    return (qp_cull_edge){a, b, c + max_extent * (fabs(a) + fabs(b))};
}

/// Writes the edges of the view, enlarged by `margin_px`, in the order left, top, right, bottom.
static void compute_edges(const qp_view *view, const qp_draw_state *state, double margin_px,
                          double max_extent, qp_cull_edge edges[4])
{
    const qp_dvec4 u = state->x_axis, v = state->y_axis, origin = state->origin;
    const double right = view->width_px + margin_px, bottom = view->height_px + margin_px;
    edges[0] = make_edge(u.x + margin_px * u.w, v.x + margin_px * v.w,
                         origin.x + margin_px * origin.w, max_extent);
    edges[1] = make_edge(u.y + margin_px * u.w, v.y + margin_px * v.w,
                         origin.y + margin_px * origin.w, max_extent);
    edges[2] =
        make_edge(right * u.w - u.x, right * v.w - v.x, right * origin.w - origin.x, max_extent);
    edges[3] =
        make_edge(bottom * u.w - u.y, bottom * v.w - v.y, bottom * origin.w - origin.y, max_extent);
}

void qp_cull_volume_set_edges(qp_cull_volume *volume, const qp_view *view,
                              const qp_draw_state *state, double max_extent)
{
    compute_edges(view, state, 0, max_extent, volume->edges);
    volume->edge_count = 4;
}

bool qp_sweep_may_be_visible(const qp_view *view, const qp_draw_state *state, double max_extent,
                             qp_dvec4 sweep)
{
    qp_draw_state end_state = *state;
    end_state.origin = qp_dvec4_add_scaled(state->origin, sweep, 1);
    qp_cull_edge start_edges[4], end_edges[4];
    compute_edges(view, state, 0, max_extent, start_edges);
    compute_edges(view, &end_state, 0, max_extent, end_edges);
    for (int i = 0; i < 4; i++)
        if (start_edges[i].c < 0 && end_edges[i].c < 0)
            return false;
    return true;
}

qp_dbox qp_compute_visible_box(const qp_view *view, const qp_draw_state *state)
{
    constexpr double FILTER_MARGIN_PX = 2;
    qp_cull_edge edges[4];
    compute_edges(view, state, FILTER_MARGIN_PX, 0, edges);
    // Adjacent edges meet at a corner of the view. Unless the plane's horizon is in view, they turn
    // the same way at every corner.
    qp_dbox corners = QP_EMPTY_DBOX;
    int turn_sum = 0;
    for (int i = 0; i < 4; i++) {
        const qp_cull_edge p = edges[i], q = edges[(i + 1) % 4];
        const double determinant = p.a * q.b - p.b * q.a;
        const qp_dvec2 corner = {(p.b * q.c - p.c * q.b) / determinant,
                                 (p.c * q.a - p.a * q.c) / determinant};
        if (isfinite(corner.x) && isfinite(corner.y))
            turn_sum += determinant > 0 ? 1 : -1;
        corners = qp_dbox_add_point(corners, corner);
    }
    return turn_sum == 4 || turn_sum == -4 ? qp_dbox_intersect(corners, state->clip) : state->clip;
}
