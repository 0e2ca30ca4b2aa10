// The command-line options of quadproof-bench.
#ifndef BENCH_CLI_OPTIONS_H
#define BENCH_CLI_OPTIONS_H

#include "measure/results.h"
#include "support/options.h"

#include <stdio.h>

typedef enum bench_format {
    BENCH_FORMAT_JSON,
    BENCH_FORMAT_CSV,
    BENCH_FORMAT_HTML,
    BENCH_FORMAT_MARKDOWN,
    BENCH_FORMAT_COUNT
} bench_format;

typedef enum bench_action {
    BENCH_ACTION_MEASURE,
    BENCH_ACTION_COMPARE,
    BENCH_ACTION_HISTORY
} bench_action;

typedef struct bench_options {
    bool help_requested;
    bench_action action;
    char *const *history_paths;
    size_t history_path_count;
    const char *commit;
    int time_limit_s; ///< The time that --compare may spend on one workload.
    /// If both `workload` and `scene_path` are NULL, all workloads run.
    const bench_workload *workload;
    const char *scene_path;
    uint64_t strategy_mask; ///< Bit N selects qp_strategy N. The value 0 selects the default rows.
    bool peers, quick, sdf_only;
    const char *text_path, *font_name, *baseline_path;
    const char *output_paths[BENCH_FORMAT_COUNT];
    qh_gl_backend backend;
    uint64_t target_mask; ///< Bit N selects qh_target N.
    /// The values of --renderer, or the two adapters of --compare.
    const char *renderer_specifiers[QH_MAX_REPEATED_VALUES];
    size_t renderer_count;
    int timeout_s;
    bench_settings settings; ///< Each row overrides the strategy and the mode.
    int frame_count;
} bench_options;

bool bench_options_parse(int argc, char **argv, bench_options *out, qh_error *error);
void bench_options_write_help(FILE *stream);

/// Returns whether --workload was given.
static inline bool bench_options_has_workload(const bench_options *options)
{
    return options->workload || options->scene_path;
}

#endif
