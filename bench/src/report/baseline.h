// Compares a run with the JSON of an earlier run, and reports regressions.
#ifndef BENCH_REPORT_BASELINE_H
#define BENCH_REPORT_BASELINE_H

#include "measure/results.h"

#include <jansson.h>
#include <stdio.h>

typedef struct bench_baseline {
    const char *path;
    json_t *root;
} bench_baseline;

/// Fails unless the file and `planned` have a row in common. Release `baseline` even after a
/// failure.
bool bench_baseline_load(bench_baseline *baseline, const char *path, const bench_results *planned,
                         qh_error *error);
void bench_baseline_release(bench_baseline *baseline);

/// Returns whether any row is slower than its baseline beyond the noise. `baseline` may be NULL.
bool bench_baseline_has_slower_row(const bench_baseline *baseline,
                                   const bench_environment *environment,
                                   const bench_workload_result *result);

/// Returns the findings, which the caller releases. The run fails if their "regressions" array is
/// not empty.
json_t *bench_baseline_compare(const bench_baseline *baseline, const bench_results *results);
void bench_baseline_write_findings(const json_t *found, FILE *stream);

#endif
