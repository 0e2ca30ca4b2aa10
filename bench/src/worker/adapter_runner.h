// Draws the frames of a workload through an adapter.
#ifndef BENCH_WORKER_ADAPTER_RUNNER_H
#define BENCH_WORKER_ADAPTER_RUNNER_H

#include "worker/box_painter.h"
#include "worker/frame_converter.h"
#include "worker/protocol.h"

typedef struct bench_adapter_runner {
    const bench_worker_config *config;
    bench_reply *reply; ///< A function that fails records the cause here.
    qh_adapter adapter;
    bench_buffer characters; ///< The argument of qp_adapter.preload.
    qh_offscreen *offscreen; ///< The GL context, or NULL with QP_ADAPTER_NO_GL.
    uint32_t *pixels;        ///< The render target with QP_ADAPTER_NO_GL.
    qh_adapter_instance *instance;
    bench_frame_converter converter;
    bench_box_painter box_painter;
    uint64_t content_id;
    size_t retained_item_count;
    qh_gl_trace *trace;
    bool is_tracing;
    qh_gl_counters counters_at_reset, counters;
} bench_adapter_runner;

/// Loads the adapter of `runner->config`, and fails if it is missing a required feature. The caller
/// has set `config` and `reply`, and releases the runner even after a failure.
bool bench_adapter_runner_load(bench_adapter_runner *runner);

/// Calibrates the renderer and starts tracing, unless it is built in. `offscreen` may be NULL.
bool bench_adapter_runner_attach(bench_adapter_runner *runner, qh_offscreen *offscreen);

/// Replaces the renderer with a new one that has `settings`.
bool bench_adapter_runner_reload(bench_adapter_runner *runner, bench_settings settings);

/// These three draw one frame, in this order. Only the first is not timed.
bool bench_adapter_runner_prepare_frame(bench_adapter_runner *runner, const bench_frame *frame);
void bench_adapter_runner_clear_target(const bench_adapter_runner *runner,
                                       const bench_frame *frame);
bool bench_adapter_runner_draw_frame(bench_adapter_runner *runner, const bench_frame *frame);

/// The traced counters keep their values from then on.
void bench_adapter_runner_stop_tracing(bench_adapter_runner *runner);
bench_renderer_stats bench_adapter_runner_get_stats(bench_adapter_runner *runner);

void bench_adapter_runner_release(bench_adapter_runner *runner);

#endif
