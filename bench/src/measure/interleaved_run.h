// Times the cases of a workload in interleaved rounds, so that drift in the machine's speed affects
// them equally. In each round, every case runs one repetition of a few frames.
#ifndef BENCH_MEASURE_INTERLEAVED_RUN_H
#define BENCH_MEASURE_INTERLEAVED_RUN_H

#include "measure/session.h"

/// The maximum load, as a multiple of the workload's nominal load.
static constexpr int BENCH_MAX_LOAD_FACTOR = 128;

typedef struct bench_run_plan {
    int frame_count;       ///< The number of frames to time per row. A slow row gets fewer.
    bench_command command; ///< Either BENCH_COMMAND_DRAW or BENCH_COMMAND_SUBMIT_ONLY.
    bool detailed; ///< The run also profiles the phases and searches for the glyph capacity.
} bench_run_plan;

/// Appends the measured samples to the rows of `cases`.
void bench_run_interleaved(bench_session *session, const bench_cases *cases, bench_run_plan plan);

#endif
