// A filter is a qp_renderer between a canvas and the GL renderer that observes or modifies each
// draw list.
#ifndef QH_RENDER_DRAW_LIST_FILTER_H
#define QH_RENDER_DRAW_LIST_FILTER_H

#include <quadproof/canvas.h>
#include <quadproof/draw_list.h>

struct qh_cube_item;

/// To implement a filter, embed this struct as the first member of another, and set
/// `renderer.draw`. qh_scene_renderer_init() sets `next` and `renderer.capabilities`.
typedef struct qh_draw_list_filter {
    qp_renderer renderer;
    /// Unless it is NULL, `end_frame` is called after the last draw list of each frame.
    qp_status (*end_frame)(struct qh_draw_list_filter *self);
    /// Unless it is NULL, `adjust_cube_view` may change the view with which a face is drawn.
    void (*adjust_cube_view)(struct qh_draw_list_filter *self, const struct qh_cube_item *cube,
                             int face, qp_view *view);
    qp_renderer *next;
} qh_draw_list_filter;

static inline qp_status qh_filter_forward_list(qh_draw_list_filter *filter,
                                               const qp_draw_list *list)
{
    return filter->next->draw(filter->next, list);
}

/// While `enabled` is set, this filter forwards textures and uploads but discards all quads, which
/// fills the atlas without the cost of rasterizing.
typedef struct qh_upload_only_filter {
    qh_draw_list_filter filter;
    bool enabled;
} qh_upload_only_filter;

/// The `filter.renderer.draw` callback of a qh_upload_only_filter.
static inline qp_status qh_upload_only_filter_draw(qp_renderer *self, const qp_draw_list *list)
{
    qh_upload_only_filter *upload_filter = (qh_upload_only_filter *)self;
    qp_draw_list filtered_list = *list;
    if (upload_filter->enabled)
        filtered_list.batch_count = filtered_list.quad_count = 0;
    return qh_filter_forward_list(&upload_filter->filter, &filtered_list);
}

#endif
