// Decides whether one build is slower than another, from frames that both drew alternately.
//
// The frames of one process are correlated, for example through its memory layout. The independent
// unit is therefore a pair of processes, and each pair contributes one value to an interval.
#ifndef BENCH_MEASURE_PAIRED_STATISTICS_H
#define BENCH_MEASURE_PAIRED_STATISTICS_H

#include "measure/statistics.h"

/// A pair with fewer frames cannot rule out stutter.
static constexpr size_t BENCH_MIN_FRAMES_PER_PAIR = 10;

/// The summary of one process pair. Each ratio is the new build's net time over the base build's.
typedef struct bench_pair {
    double ratio;            ///< The interquartile mean of the ratios of corresponding frames.
    double slow_frame_ratio; ///< The ratio of the means of each build's slowest tenth of frames.
    size_t frame_count;
} bench_pair;

typedef QH_ARRAY(bench_pair) bench_pairs;

/// A ratio and its confidence interval. A value that too few pairs determine is NAN.
typedef struct bench_interval {
    double estimate, low, high;
} bench_interval;

typedef enum bench_change {
    BENCH_CHANGE_INCONCLUSIVE,
    BENCH_CHANGE_UNCHANGED,
    BENCH_CHANGE_FASTER,
    BENCH_CHANGE_SLOWER,
} bench_change;

typedef struct bench_timing_decision {
    bench_change change;
    bool stutters; ///< `change` is BENCH_CHANGE_SLOWER because of the slowest frames alone.
    bench_interval ratio, slow_frame_ratio;
    double confidence; ///< The two-sided confidence level of both intervals.
} bench_timing_decision;

/// Sample N of both arguments must be the same frame, and there must be at least one.
bench_pair bench_summarize_pair(const bench_samples *base_frames, const bench_samples *new_frames);

/// Call this function after each pair, and stop at the first change that is not inconclusive. If
/// time runs out first, call it once more with `is_final`. The earlier calls need a higher
/// confidence level to report a change, so that repeating them adds few false alarms.
bench_timing_decision bench_decide_timing(const bench_pairs *pairs, bool is_final);

/// Returns t such that Student's distribution has the probability `confidence` between -t and t.
double bench_compute_t_quantile(double confidence, size_t degrees_of_freedom);

#endif
