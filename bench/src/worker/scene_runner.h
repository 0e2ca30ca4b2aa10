// Draws the frames of a scene file with the harness's scene renderer.
#ifndef BENCH_WORKER_SCENE_RUNNER_H
#define BENCH_WORKER_SCENE_RUNNER_H

#include "worker/protocol.h"

typedef struct bench_scene_runner bench_scene_runner;

/// The functions that take `reply` record a failure in it. This one always sets `*out`, which the
/// caller destroys. `config` and `offscreen` must outlive the runner.
bool bench_scene_runner_create(const bench_worker_config *config, qh_offscreen *offscreen,
                               bench_settings settings, bench_scene_runner **out,
                               bench_reply *reply);
/// `runner` may be NULL.
void bench_scene_runner_destroy(bench_scene_runner *runner);

/// Clears and draws `spec.unit_count` consecutive frames of the scene.
bool bench_scene_runner_draw_frames(bench_scene_runner *runner, bench_frame_spec spec,
                                    bench_reply *reply);
bench_renderer_stats bench_scene_runner_get_stats(const bench_scene_runner *runner);

#endif
