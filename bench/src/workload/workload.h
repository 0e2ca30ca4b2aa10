// The definition of a workload, which generates the contents of each frame. To add a workload,
// define it in a file of this directory and list it in the registry.
#ifndef BENCH_WORKLOAD_WORKLOAD_H
#define BENCH_WORKLOAD_WORKLOAD_H

#include "workload/frame.h"

typedef struct bench_workload_data bench_workload_data;

typedef struct bench_workload {
    const char *name;
    const char *summary;
    const char *font;       ///< The default font, which --font overrides.
    const char *emoji_font; ///< The color font of a workload that has emoji, or NULL.
    bench_workload_traits traits;
    float line_width_px;
    size_t unit_count; ///< The number of units in a frame at the nominal load.
    /// The number of frames until the atlas reaches its steady state. The last of them is verified.
    size_t warmup_frame_count;
    /// The additional measurements that a run of all workloads takes for this one.
    struct {
        bool scaling, atlas, submission, collision;
    } measurements;
    /// Generates the default text, which --text overrides.
    void (*generate_text)(bench_buffer *out, size_t min_length);
    /// Fills the empty `frame` as a deterministic function of `frame->params.spec`.
    void (*build_frame)(const bench_workload_data *data, bench_frame *frame);
} bench_workload;

extern const bench_workload bench_page_workload, bench_retained_page_workload, bench_hud_workload,
    bench_labels_workload, bench_spiral_workload, bench_cjk_workload, bench_zoom_workload,
    bench_cold_workload, bench_editor_workload, bench_terminal_workload, bench_map_workload,
    bench_chat_workload;

/// All channels of each color differ, so that verification detects swapped channels.
static constexpr qp_color BENCH_BACKGROUND_COLOR = {250, 244, 228, 255};
static constexpr qp_color BENCH_TEXT_COLOR = {16, 40, 88, 255};

#endif
