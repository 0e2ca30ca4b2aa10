#include "report/snapshot_schedule.h"

#include "support/clock.h"

// Each of the first results gets a snapshot, whatever it costs.
static constexpr size_t UNCONDITIONAL_SNAPSHOT_COUNT = 16;

// The interval after a snapshot is this multiple of its duration.
static constexpr double INTERVAL_FACTOR = 20;

bool qh_snapshot_schedule_add_result(qh_snapshot_schedule *schedule, const qh_result *result)
{
    // A test program may abort at its first failure, whose images the report must show.
    const bool is_first_failure = !schedule->has_failure && (result->status == QH_STATUS_FAIL ||
                                                             result->status == QH_STATUS_ERROR);
    schedule->has_failure |= is_first_failure;
    schedule->start_time_s = qh_get_time_s();
    return ++schedule->result_count <= UNCONDITIONAL_SNAPSHOT_COUNT || is_first_failure ||
           schedule->start_time_s >= schedule->next_time_s;
}

void qh_snapshot_schedule_end_snapshot(qh_snapshot_schedule *schedule)
{
    const double now_s = qh_get_time_s();
    schedule->next_time_s = now_s + INTERVAL_FACTOR * (now_s - schedule->start_time_s);
}
