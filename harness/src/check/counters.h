// The counter check: compares a renderer's statistics with the assertions of a scene.
#ifndef QH_CHECK_COUNTERS_H
#define QH_CHECK_COUNTERS_H

#include "render/scene_renderer.h"
#include "results/result.h"

/// These check the assertions on `counters` in one frame, and those on the totals of all frames.
/// Each violated assertion adds a failure to `result`.
void qh_check_frame_counters(const qh_scene *scene, size_t frame_index, qh_counter_set counters,
                             const qp_stats *before, const qp_stats *after, qh_result *result);
void qh_check_total_counters(const qh_scene *scene, qh_counter_set counters, const qp_stats *totals,
                             qh_result *result);

/// Renders every frame and reads the final image. Each violated assertion adds a failure to
/// `result`.
bool qh_render_and_check_counters(qh_scene_renderer *renderer, qh_result *result, qh_image *image,
                                  qh_error *error);

#endif
