// Evaluates a row's frame times against those that an earlier run recorded. The runs are not
// paired, so only a large slowdown is detectable.
#ifndef BENCH_REPORT_BASELINE_TIMING_H
#define BENCH_REPORT_BASELINE_TIMING_H

#include "measure/results.h"

/// The times of one row of a baseline, in milliseconds. A value that is missing from the file is 0.
typedef struct bench_recorded_times {
    double frame_count;
    double wall_p50, wall_p95, wall_calibration;
    double net_p50, net_p95, net_calibration; ///< Release 0.1 did not record these.
} bench_recorded_times;

/// One percentile, in both runs.
typedef struct bench_percentile_check {
    bool is_slower;
    double recorded_ms, current_ms;
    double min_detectable_ratio; ///< The smallest slowdown that sets `is_slower`, or INFINITY.
} bench_percentile_check;

typedef struct bench_timing_check {
    bench_percentile_check median, slow_frames;
    /// Why the absence of a slowdown means nothing, or NULL.
    const char *unevaluated_reason;
} bench_timing_check;

/// `calibration` holds the times of the calibration job during `frames`. Neither may be empty.
bench_timing_check bench_check_timing(const bench_recorded_times *recorded,
                                      const bench_samples *frames,
                                      const bench_samples *calibration);

#endif
