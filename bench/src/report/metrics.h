// The derived metrics that several reports show, and the names that they have in all of them.
#ifndef BENCH_REPORT_METRICS_H
#define BENCH_REPORT_METRICS_H

#include "measure/results.h"

/// A statistic that is identical in every run of one build.
typedef struct bench_counter {
    const char *name;
    size_t offset; ///< The offset of the value in bench_renderer_stats.
    bool is_cost;  ///< A larger value is worse.
} bench_counter;

/// The array ends with an entry whose `name` is NULL.
extern const bench_counter bench_counters[];
uint64_t bench_counter_get_value(const bench_counter *counter, const bench_row *row);

extern const char *const bench_phase_names[BENCH_PHASE_COUNT];

/// The following functions return NAN if the row has no such metric. The phases of a row sum to
/// its median frame time.
double bench_row_get_phase_ms(const bench_row *row, bench_phase phase);
double bench_row_get_belady_multiple(const bench_row *row);
/// Returns the median frame time of `peer` divided by that of `row`. Either may be NULL.
double bench_compute_speedup(const bench_row *row, const bench_row *peer);

/// Returns the recommended atlas as a C declaration, or NULL. The caller frees the string.
char *bench_format_recommendation(const bench_workload_result *result);

#endif
