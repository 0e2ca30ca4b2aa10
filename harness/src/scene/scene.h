// Creates and frees scenes. This is the header that code outside scene/ includes.
#ifndef QH_SCENE_SCENE_H
#define QH_SCENE_SCENE_H

#include "scene/scene_data.h"

/// Reads and validates the scene file at `path`, and loads its fonts. `fonts` must outlive the
/// scene. The caller must call qh_scene_free() even after a failure.
bool qh_scene_load(qh_scene *scene, const char *path, qh_font_cache *fonts, qh_error *error);

/// Creates a scene of black `text` on a white image that is sized to fit it. The characters of
/// `text` must outlive the scene. The caller must call qh_scene_free() even after a failure.
bool qh_scene_init_from_text(qh_scene *scene, const qp_text *text, qh_font_cache *fonts,
                             qh_error *error);

void qh_scene_free(qh_scene *scene);

/// Sets `error` to the library's last error, prefixed by the scene's path and, unless 0, `line`.
void qh_scene_set_library_error(const qh_scene *scene, uint32_t line, qh_error *error);

/// Lays out `text` in the scene's context. On failure the function sets `error` for `line` and
/// returns NULL. The caller releases the result with qp_layout_destroy().
qp_layout *qh_scene_create_layout(const qh_scene *scene, const qp_text *text, uint32_t line,
                                  qh_error *error);

#endif
