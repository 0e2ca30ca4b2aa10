// Compares two builds on one workload, by alternating single frames between fresh processes.
#ifndef BENCH_MEASURE_PAIRED_RUN_H
#define BENCH_MEASURE_PAIRED_RUN_H

#include "measure/session.h"

/// Verifies the session's two rows, and then times process pairs until the result is clear or
/// qh_get_time_s() would pass `deadline_s`. It fills the rows and the result's `comparison`.
bool bench_run_pairs(bench_session *session, double deadline_s, qh_error *error);

#endif
