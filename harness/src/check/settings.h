// The rendering settings that the command line selects, which override those of a scene.
#ifndef QH_CHECK_SETTINGS_H
#define QH_CHECK_SETTINGS_H

#include "render/scene_renderer.h"

/// A qh_gl_backend, or the reference renderer.
typedef enum qh_backend {
    QH_BACKEND_AUTO = QH_GL_BACKEND_AUTO,
    QH_BACKEND_REFERENCE = QH_GL_BACKEND_COUNT,
} qh_backend;

/// Returns the command-line spelling, or NULL if `backend` is out of range.
const char *qh_backend_get_name(qh_backend backend);

/// A zero-initialized value selects every default and the scene's own atlas.
typedef struct qh_settings {
    const char *renderer; ///< The value of --renderer, or NULL for the library.
    qh_backend backend;
    qp_pipeline pipeline;
    qh_target target;
    qp_atlas_desc atlas;               ///< Each nonzero size or count overrides the scene's.
    bool sets_strategy, sets_eviction; ///< These enable `atlas.strategy` and `atlas.eviction`.
} qh_settings;

/// Returns the command-line options that select `settings`, or NULL for the defaults. The caller
/// frees the string.
char *qh_settings_format_options(const qh_settings *settings);

/// Fails if `settings` combines an adapter with an option that only the library has.
bool qh_settings_validate(const qh_settings *settings, qh_error *error);

/// Opens `context` with the backend and the adapter of `settings`, which must not select the
/// reference renderer. The caller must close `context` even after a failure.
bool qh_settings_open_context(const qh_settings *settings, qp_context *ctx,
                              qh_render_context *context, qh_error *error);

/// Returns the scene's atlas configuration with `settings` applied.
qh_render_options qh_settings_apply(const qh_settings *settings, const qh_scene *scene);

/// Returns whether `options` has the scene's own atlas, for which its counter assertions were
/// written.
bool qh_uses_scene_atlas(const qh_render_options *options, const qh_scene *scene);

#endif
