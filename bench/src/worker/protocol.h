// The messages between quadproof-bench and a worker, over the socket that is the worker's standard
// input. Both ends come from one build, so structs are sent in their in-memory layout.
//
// The worker first receives a bench_worker_config and the workload's characters, and then any
// number of bench_request, each followed by a frame if its command draws. It answers the config and
// each request with a bench_reply, followed by the pixels for BENCH_COMMAND_READ_BACK.
#ifndef BENCH_WORKER_PROTOCOL_H
#define BENCH_WORKER_PROTOCOL_H

#include "support/fonts/finder.h"
#include "support/offscreen/offscreen.h"
#include "workload/frame.h"

#include <limits.h>

typedef enum bench_status {
    BENCH_STATUS_OK,
    BENCH_STATUS_UNSUPPORTED, ///< The renderer does not claim to support the workload.
    BENCH_STATUS_FAILED,
} bench_status;

/// The settings of the quadproof renderer. Its adapter reads them as options.
typedef struct bench_settings {
    qp_atlas_desc atlas;
    qp_pipeline pipeline;
    qp_mode mode;
    bool traced; ///< The adapter records the order of atlas accesses instead of drawing.
} bench_settings;

typedef enum bench_phase {
    BENCH_PHASE_LAYOUT,
    BENCH_PHASE_RASTERIZE,
    BENCH_PHASE_PACK,
    BENCH_PHASE_UPLOAD,
    BENCH_PHASE_SUBMIT,
    /// The adapter's remaining time, mostly glyph positioning and quad generation.
    BENCH_PHASE_OTHER,
    BENCH_PHASE_DRIVER, ///< The clear and the wait in glFinish().
    BENCH_PHASE_COUNT,
} bench_phase;

/// A renderer's statistics since it was created or reset. Except for quadproof's own rows, `draws`,
/// `upload_bytes` and `texture_bytes` come from the GL trace.
typedef struct bench_renderer_stats {
    bench_settings settings; ///< The effective settings, with `auto` and the defaults resolved.
    qp_stats counters;
    uint64_t upload_ns, submit_ns;
    uint64_t texture_bytes; ///< The size of the textures in their GL format.
    uint64_t heap_bytes;    ///< The memory allocated through the library's allocator.
} bench_renderer_stats;

/// The render target that all workers of one workload use.
typedef struct bench_target_desc {
    qh_gl_backend backend;
    qh_target target;
    int width, height;
    int timeout_s; ///< A worker that takes longer over one request is killed. 0 selects no limit.
} bench_target_desc;

typedef struct bench_worker_config {
    bench_target_desc target_desc;
    qh_font_file file;       ///< The font file, or the scene file.
    qh_font_file emoji_font; ///< The path is empty if the frames have no emoji.
    bench_workload_traits traits;
    uint32_t required_features; ///< The workload is unsupported without one of these flags.
    bench_settings settings;
    char specifier[2 * PATH_MAX]; ///< The argument of qh_adapter_load().
    /// The adapter is quadproof's own, which reports its counters. Any other adapter is calibrated,
    /// and its GL calls are traced until the first frame that is timed or read back.
    bool is_built_in;
    bool is_peer; ///< The row is skipped if the adapter cannot be loaded.
} bench_worker_config;

typedef enum bench_command {
    BENCH_COMMAND_DRAW,             ///< Draws and times the frame.
    BENCH_COMMAND_READ_BACK,        ///< Draws, then sends the pixels and measures the heap.
    BENCH_COMMAND_PROFILE,          ///< Draws and times each phase, which adds overhead.
    BENCH_COMMAND_SUBMIT_ONLY,      ///< Times only the renderer, while GL discards its draw calls.
    BENCH_COMMAND_RELOAD,           ///< Reloads the renderer with `settings`.
    BENCH_COMMAND_COUNT_MIN_MISSES, ///< Computes `min_misses` for `capacity_texels`.
} bench_command;

typedef struct bench_request {
    bench_command command;
    bench_settings settings;
    uint64_t capacity_texels;
} bench_request;

typedef struct bench_reply {
    bench_status status;
    qh_error reason;
    char version[32];
    uint32_t features; ///< The QP_ADAPTER_* flags of the renderer.
    double elapsed_ms; ///< The time from the clear to the end of glFinish().
    double net_ms;     ///< The net time of the same interval, as net_clock.h defines it.
    double phase_ms[BENCH_PHASE_COUNT];
    bench_renderer_stats stats;
    /// The heap growth since before `create_renderer`, including the GL driver's allocations.
    uint64_t process_heap_bytes;
    uint64_t min_misses;
} bench_reply;

static inline bool bench_command_has_frame(bench_command command)
{
    return command < BENCH_COMMAND_RELOAD;
}

/// The following functions return false once the other end has closed the socket.
bool bench_send_text(int socket, const bench_buffer *text);
bool bench_receive_text(int socket, bench_buffer *text);

bool bench_send_frame(int socket, const bench_frame *frame);
bool bench_receive_frame(int socket, bench_frame *frame);

#endif
