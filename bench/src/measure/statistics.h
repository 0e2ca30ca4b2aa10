// Statistics over frame times.
#ifndef BENCH_MEASURE_STATISTICS_H
#define BENCH_MEASURE_STATISTICS_H

#include "support/memory.h"

/// One timed frame.
typedef struct bench_sample {
    double ms;
    size_t glyph_count;
    double net_ms; ///< The time without the waits for a core, as net_clock.h defines it.
} bench_sample;

typedef QH_ARRAY(bench_sample) bench_samples;

/// Returns the nearest-rank percentile of the times. `samples` must not be empty.
double bench_compute_percentile_ms(const bench_samples *samples, unsigned percent);

/// Returns the same percentile of the net times.
double bench_compute_net_percentile_ms(const bench_samples *samples, unsigned percent);

/// Returns the interquartile range divided by the median. `samples` must not be empty.
double bench_compute_spread(const bench_samples *samples);

/// Returns the glyph count of the largest frame within `budget_ms`, or 0 if there is none. If noise
/// makes samples inconsistent, the result is the threshold that misclassifies the fewest of them,
/// so that no single outlier determines it.
size_t bench_estimate_glyph_capacity(const bench_samples *samples, double budget_ms);

/// Returns the load to try after the last of `probes`, which had `load` units. This is a staircase
/// search: the load rises after a frame within the budget and falls after a late frame, so that the
/// probes cluster on both sides of the budget.
double bench_compute_next_load(const bench_samples *probes, double budget_ms, size_t load);

/// Sorts `values` in ascending order.
void bench_sort_values(double *values, size_t count);

#endif
