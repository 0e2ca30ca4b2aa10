// Turns the options into workloads and rows, and decides which measurements each workload gets.
#ifndef BENCH_CLI_SCHEDULE_H
#define BENCH_CLI_SCHEDULE_H

#include "cli/options.h"
#include "report/baseline.h"

/// Adds the planned rows to `results`. It loads every font and text, so that invalid input is
/// reported before anything is timed.
bool bench_plan_workloads(const bench_options *options, bench_results *results, qh_error *error);

/// Measures the planned rows. `baseline` may be NULL. Rows that appear slower than `baseline` are
/// timed for additional frames.
bool bench_run_workloads(const bench_options *options, const bench_baseline *baseline,
                         bench_results *results, qh_error *error);

#endif
