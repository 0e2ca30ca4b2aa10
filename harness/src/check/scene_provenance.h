// Collects the provenance of the image of a scene.
#ifndef QH_CHECK_SCENE_PROVENANCE_H
#define QH_CHECK_SCENE_PROVENANCE_H

#include "check/provenance.h"
#include "render/scene_renderer.h"

/// Adds the driver, library version, pipeline, target and atlas that `options` select on `context`,
/// the text libraries, and each font that the last frame uses. A NULL `context` stands for the
/// reference renderer. `font_hashes` is the cache of qh_provenance_add_font().
bool qh_provenance_add_scene(qh_metadata *provenance, const qh_scene *scene,
                             qh_render_context *context, const qh_render_options *options,
                             qh_string_map *font_hashes, qh_error *error);

/// Sets `*differs` if the provenance `golden` shows another driver, library version, pipeline,
/// target or atlas than `options` select on `context`. A setting that `golden` omits is taken to be
/// the default. If it names no driver, nothing is known to differ.
bool qh_provenance_compare_rendering(const qh_metadata *golden, const qh_scene *scene,
                                     qh_render_context *context, const qh_render_options *options,
                                     bool *differs, qh_error *error);

#endif
