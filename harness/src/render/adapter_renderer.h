// Draws the frames of a scene with the adapter of a render context. docs/adapter-scenes.md
// describes the calls that the adapter receives.
#ifndef QH_RENDER_ADAPTER_RENDERER_H
#define QH_RENDER_ADAPTER_RENDERER_H

#include "render/reduced_frame.h"
#include "render/solid_geometry.h"
#include "support/adapter/instance.h"

/// The counters that GL calls reveal.
static constexpr qh_counter_set QH_TRACED_COUNTERS =
    1U << QH_COUNTER_draws | 1U << QH_COUNTER_upload_bytes | 1U << QH_COUNTER_texture_bytes;

/// `quadproof render` prints this text if an adapter terminates its process.
#define QH_RENDERER_CRASH_MESSAGE "the process that runs the renderer"

typedef enum qh_adapter_failure {
    QH_ADAPTER_FAILURE_SETUP,       ///< The scene is invalid, or the renderer cannot be created.
    QH_ADAPTER_FAILURE_UNSUPPORTED, ///< The adapter cannot express the scene.
    QH_ADAPTER_FAILURE_DRAW,        ///< The renderer failed while it drew.
} qh_adapter_failure;

typedef struct qh_adapter_renderer {
    qh_render_context *context;
    const qh_scene *scene;
    qh_gl_trace *trace; ///< The trace records the GL calls of all instances.
    qh_reduced_frame reduced;
    const qh_frame *reduced_source; ///< The frame whose primitives `reduced` holds.
    /// There is one instance for each font file, or one in all with QP_ADAPTER_MULTIPLE_FONTS.
    QH_ARRAY(qh_adapter_instance *) instances;
    QH_ARRAY(qp_adapter_item) items; ///< The items of the current call of `draw_frame`.
    qh_solid_geometry geometry;
    qh_occluder_bounds cube_bounds; ///< The bounds of the cubes of the current frame.
    /// The framebuffer that the renderer left bound in the latest frame, if `changed_framebuffer`.
    GLint foreign_framebuffer;
    bool changed_framebuffer;
    qh_adapter_failure failure; ///< The kind of failure, after a function has returned false.
} qh_adapter_renderer;

/// Verifies that the adapter can draw every frame, binds a framebuffer and creates the instances.
/// `hooks` may be NULL. The caller must call qh_adapter_renderer_free() even after a failure.
bool qh_adapter_renderer_init(qh_adapter_renderer *renderer, qh_render_context *context,
                              const qh_scene *scene, qh_gl_hooks *hooks, qh_error *error);
void qh_adapter_renderer_free(qh_adapter_renderer *renderer);

/// Draws the frames in [`first_frame`, `end_frame`). Successive calls may draw frames in any order.
bool qh_adapter_renderer_draw_frames(qh_adapter_renderer *renderer, size_t first_frame,
                                     size_t end_frame, qh_error *error);

/// Draws from `first_frame` through the last frame, and reads the framebuffer into `image`.
bool qh_adapter_renderer_render_image(qh_adapter_renderer *renderer, size_t first_frame,
                                      qh_image *image, qh_error *error);

/// Returns the values of QH_TRACED_COUNTERS. The other members are 0.
qp_stats qh_adapter_renderer_get_stats(const qh_adapter_renderer *renderer);

/// Writes each layer of each live texture, over black, as DIRECTORY/texture-NAME-page-LAYER.png.
bool qh_adapter_renderer_write_textures(const qh_adapter_renderer *renderer, const char *directory,
                                        qh_error *error);

#endif
