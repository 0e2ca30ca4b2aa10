// The state of one workload while it is measured. A session starts a worker process for each row,
// sends it frames and verifies its pixels.
#ifndef BENCH_MEASURE_SESSION_H
#define BENCH_MEASURE_SESSION_H

#include "measure/results.h"
#include "verify/verifier.h"
#include "worker/process.h"

typedef struct bench_session {
    bench_workload_result *result;
    const bench_workload *workload;
    bench_verifier verifier;
    bench_frame frame; ///< The most recently built frame.
    bench_frame reduced_frame;
    qh_image image;
    size_t next_unit; ///< The first unit that no case has drawn yet.
} bench_session;

/// A benchmark case: a row and the worker process that produces its results.
typedef struct bench_case {
    bench_row *row;
    bench_worker worker;
    size_t glyph_count;      ///< The glyph count of the last frame.
    size_t probe_unit_count; ///< The load of the next capacity probe.
    double spent_ms;         ///< The frame time that counts against the case's time budget.
} bench_case;

typedef QH_ARRAY(bench_case) bench_cases;

/// Fails if the expected image cannot be rendered. Close `session` even after a failure.
bool bench_session_open(bench_session *session, bench_workload_result *result, qh_error *error);
void bench_session_close(bench_session *session);

/// Updates the progress line if stderr is a terminal. A NULL `activity` erases the line.
void bench_session_show_progress(const bench_session *session, const char *activity, size_t step,
                                 size_t step_count);

/// On failure, the following four functions record the cause in the row and stop the worker.
bool bench_case_start(const bench_session *session, bench_case *active_case);
bool bench_case_send_request(bench_case *active_case, bench_request request);
bool bench_case_draw_frame(bench_session *session, bench_case *active_case, bench_command command,
                           bench_frame_spec spec);
/// Draws the warmup frames, the last of them with `last_command`.
bool bench_case_warm_up(bench_session *session, bench_case *active_case,
                        bench_command last_command);

static inline bench_sample bench_case_get_last_sample(const bench_case *active_case)
{
    return (bench_sample){active_case->worker.reply.elapsed_ms, active_case->glyph_count,
                          active_case->worker.reply.net_ms};
}

/// Starts and warms up a case for each row, records its counters and verifies its pixels.
bench_cases bench_cases_start(bench_session *session, bench_rows *rows);
void bench_cases_stop(bench_cases *cases);

#endif
