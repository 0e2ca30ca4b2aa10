// The results of a run, from which every report is generated. A row holds the results of one
// renderer configuration on one workload.
#ifndef BENCH_MEASURE_RESULTS_H
#define BENCH_MEASURE_RESULTS_H

#include "measure/environment.h"
#include "measure/paired_statistics.h"
#include "measure/renderers.h"
#include "worker/protocol.h"
#include "workload/workload_data.h"

static constexpr double BENCH_FRAME_BUDGET_MS = 1000.0 / 60;

typedef enum bench_row_status {
    BENCH_ROW_VERIFIED,
    BENCH_ROW_UNVERIFIED, ///< The renderer failed or drew wrong pixels. Its times do not count.
    BENCH_ROW_SKIPPED,    ///< The renderer does not support the workload, or was not built.
} bench_row_status;

/// The counters of the warmup frames with a single atlas page of `page_px`.
typedef struct bench_sweep_point {
    int page_px;
    uint64_t glyph_count, misses, min_misses;
} bench_sweep_point;

/// The median net frame time with one atlas size.
typedef struct bench_atlas_time {
    int page_px, pages;
    double net_ms;
} bench_atlas_time;

/// The results of one renderer configuration on one workload.
typedef struct bench_row {
    const bench_renderer_info *renderer;
    bench_settings requested; ///< The requested settings, which are zero for a peer.
    bench_row_status status;
    qh_error reason; ///< The explanation of any `status` other than BENCH_ROW_VERIFIED.
    char version[sizeof((bench_reply *)0)->version];

    /// The statistics after the warmup, which draws the same frames from an empty atlas in every
    /// run.
    bench_renderer_stats stats;
    uint64_t process_heap_bytes;
    uint64_t min_misses; ///< Belady's bound on the warmup's misses, or 0 if it does not apply.

    bench_samples frames; ///< The frames at the workload's nominal load.
    /// The frames of the search for the load that fits the frame budget. Their `ms` is net time.
    bench_samples probes;
    bench_samples phases[BENCH_PHASE_COUNT];
    bench_samples submit_only; ///< The frames in which GL discarded the draw calls.
    bench_samples scaling;     ///< One median for each load.
    QH_ARRAY(bench_sweep_point) sweep;
    QH_ARRAY(bench_atlas_time) atlas_times;
} bench_row;

typedef QH_ARRAY(bench_row) bench_rows;

/// With --compare, these are the indices of a workload's rows.
typedef enum bench_build { BENCH_BUILD_BASE, BENCH_BUILD_NEW, BENCH_BUILD_COUNT } bench_build;

typedef struct bench_comparison {
    bench_pairs pairs;
    bench_timing_decision timing;
    bool worker_failed;
    /// Whether both builds drew the same pixels in the verified frame, and after the timed frames.
    bool first_images_match, last_images_match;
} bench_comparison;

/// All results of one workload.
typedef struct bench_workload_result {
    bench_workload_data data;
    bench_target_desc target_desc;
    /// The workload already has a result on the fast target. This one has no rows of explicit
    /// strategies by default, and no additional measurements.
    bool is_secondary_target;
    char *skip_reason;  ///< The reason why the workload has no rows, or NULL.
    size_t glyph_count; ///< The glyph count of the verified frame.
    bench_rows rows;
    /// The times of a fixed job between repetitions, which track the machine's speed.
    bench_samples calibration;
    bench_rows submission_rows; ///< The `gpu` pipeline and Dear ImGui, timed up to submission.
    bench_rows atlas_size_rows; ///< The fastest strategy at each atlas size, in ascending order.
    bench_comparison comparison;
} bench_workload_result;

/// The results of one signed distance field (SDF) generator.
typedef struct bench_sdf_row {
    const char *generator;
    int size_px;     ///< The size at which FreeType rasterizes, or 0 for quadproof.
    double glyph_ms; ///< The generation time per glyph.
    double error;    ///< The total absolute coverage error, divided by the total expected coverage.
} bench_sdf_row;

/// The median CPU times of a frame of colliding labels.
typedef struct bench_collision_row {
    size_t label_count, collided_count;
    double frame_ms;
    double collision_ms; ///< `frame_ms` minus the time of the drawing calls without `collide`.
} bench_collision_row;

typedef struct bench_results {
    bench_environment environment;
    bench_renderer_list user_renderers;
    QH_ARRAY(bench_workload_result) workloads;
    QH_ARRAY(bench_sdf_row) sdf_rows;
    QH_ARRAY(bench_collision_row) collision_rows;
} bench_results;

static inline bool bench_row_is_quadproof(const bench_row *row)
{
    return row->renderer == &bench_quadproof_renderer;
}

static inline bool bench_row_is_peer(const bench_row *row)
{
    return !bench_row_is_quadproof(row) && !row->renderer->is_user;
}

bool bench_row_is_default(const bench_row *row);
const char *bench_row_get_strategy_name(const bench_row *row);
const char *bench_row_get_mode_name(const bench_row *row);
double bench_row_get_median_ms(const bench_row *row);
uint64_t bench_row_get_atlas_texels(const bench_row *row);

/// Returns the net time that corresponds to BENCH_FRAME_BUDGET_MS, on a machine as busy as it was
/// during the row's timed frames. There must be such frames.
double bench_row_get_net_budget_ms(const bench_row *row);

/// Returns the number of glyphs that fit in BENCH_FRAME_BUDGET_MS, or 0. The result is at least
/// `nominal_glyph_count` exactly if the row's median frame is within the budget.
size_t bench_row_get_glyph_capacity(const bench_row *row, size_t nominal_glyph_count);

/// Returns the number of frames that the counters cover.
size_t bench_get_counted_frames(const bench_workload_result *result);

/// Returns the first row, which is quadproof with the default strategy if that was run. Returns
/// NULL if there are no rows.
const bench_row *bench_get_primary_row(const bench_workload_result *result);

typedef enum bench_row_group {
    BENCH_GROUP_QUADPROOF_BITMAP,
    BENCH_GROUP_GL_PEERS,
    BENCH_GROUP_CPU_PEERS
} bench_row_group;

/// Returns the verified row in `group` with the lowest median frame time, or NULL.
const bench_row *bench_find_fastest_row(const bench_rows *rows, bench_row_group group);

/// Returns the row of the smallest atlas whose median net time is within 5% of the best, or NULL.
const bench_row *bench_find_recommended_row(const bench_workload_result *result);

void bench_results_release(bench_results *results);

#endif
