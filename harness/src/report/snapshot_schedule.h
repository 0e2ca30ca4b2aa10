// Decides when a run in progress rewrites its reports. A rewrite takes time in proportion to the
// number of results, so rewriting after each one would make the run quadratic. The journal holds
// the results in between.
#ifndef QH_REPORT_SNAPSHOT_SCHEDULE_H
#define QH_REPORT_SNAPSHOT_SCHEDULE_H

#include "results/result.h"

/// A zero-initialized schedule is that of a run without results.
typedef struct qh_snapshot_schedule {
    size_t result_count;
    bool has_failure;
    double start_time_s, next_time_s;
} qh_snapshot_schedule;

/// Counts `result`, and returns whether a snapshot is due. If it is, the caller writes it and then
/// calls qh_snapshot_schedule_end_snapshot().
bool qh_snapshot_schedule_add_result(qh_snapshot_schedule *schedule, const qh_result *result);
void qh_snapshot_schedule_end_snapshot(qh_snapshot_schedule *schedule);

#endif
