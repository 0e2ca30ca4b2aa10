// Draws the frames of a scene through the library and GL, on a canvas that the renderer owns.
#ifndef QH_RENDER_SCENE_RENDERER_H
#define QH_RENDER_SCENE_RENDERER_H

#include "render/draw_list_filter.h"
#include "render/render_context.h"

typedef struct qh_render_options {
    qp_atlas_desc atlas;
    qp_pipeline pipeline;
    qh_target target; ///< A scene with cubes or solid text overrides this to get a depth buffer.
    qh_draw_list_filter *filter; ///< `filter` may be NULL.
    /// The earliest frame that will be drawn. The `static` strategy preloads no earlier frame.
    size_t first_frame;
    bool no_preload; ///< If set, the scene's `atlas.preload` key is ignored.
} qh_render_options;

/// Returns `requested_target`, unless `scene` needs a depth buffer.
static inline qh_target qh_resolve_target(const qh_scene *scene, qh_target requested_target)
{
    return scene->has_cubes || scene->has_solid_text ? QH_TARGET_RGBA_DEPTH : requested_target;
}

/// The library object for one label id. At most one of `label` and `sequence` is set.
typedef struct qh_retained_text {
    qp_label *label;
    qp_sequence *sequence;
    uint32_t revision, layout_revision; ///< The revisions of the item that last updated it.
} qh_retained_text;

typedef struct qh_scene_renderer {
    qh_render_context *context;
    const qh_scene *scene;
    qh_render_options options;
    qp_canvas *canvas;
    qh_retained_text *retained_texts; ///< The index is the label id minus 1.
    qp_status last_status;            ///< The status of the most recent library call.
    bool skips_clear; ///< The caller sets this if it needs no clear before each frame.
} qh_scene_renderer;

/// Binds a framebuffer, creates the canvas and preloads the atlas. Only one renderer at a time may
/// use `context`. The caller must call qh_scene_renderer_free() even after a failure.
bool qh_scene_renderer_init(qh_scene_renderer *renderer, qh_render_context *context,
                            const qh_scene *scene, const qh_render_options *options,
                            qh_error *error);
void qh_scene_renderer_free(qh_scene_renderer *renderer);

/// Draws the frames in [`first_frame`, `end_frame`). Successive calls may draw frames in any order.
bool qh_scene_renderer_draw_frames(qh_scene_renderer *renderer, size_t first_frame,
                                   size_t end_frame, qh_error *error);

/// Draws from `first_frame` through the last frame, and reads the framebuffer into `image`.
bool qh_scene_renderer_render_image(qh_scene_renderer *renderer, size_t first_frame,
                                    qh_image *image, qh_error *error);

#endif
