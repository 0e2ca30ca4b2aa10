#include "measure/statistics.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

static int compare_values(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void bench_sort_values(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_values);
}

static double compute_percentile(const bench_samples *samples, unsigned percent, bool is_net)
{
    assert(samples->count > 0 && percent > 0 && percent <= 100);
    double *times = qh_alloc(samples->count, sizeof *times);
    for (size_t i = 0; i < samples->count; i++)
        times[i] = is_net ? samples->items[i].net_ms : samples->items[i].ms;
    bench_sort_values(times, samples->count);
    const double ms = times[(samples->count * percent + 99) / 100 - 1];
    free(times);
    return ms;
}

double bench_compute_percentile_ms(const bench_samples *samples, unsigned percent)
{
    return compute_percentile(samples, percent, false);
}

double bench_compute_net_percentile_ms(const bench_samples *samples, unsigned percent)
{
    return compute_percentile(samples, percent, true);
}

double bench_compute_spread(const bench_samples *samples)
{
    return (bench_compute_percentile_ms(samples, 75) - bench_compute_percentile_ms(samples, 25)) /
           bench_compute_percentile_ms(samples, 50);
}

// Counts the late frames at or below `glyph_threshold`, and the timely frames above it.
static size_t count_misclassified(const bench_samples *samples, double budget_ms,
                                  size_t glyph_threshold)
{
    size_t count = 0;
    for (size_t i = 0; i < samples->count; i++)
        count += (samples->items[i].glyph_count <= glyph_threshold) !=
                 (samples->items[i].ms <= budget_ms);
    return count;
}

size_t bench_estimate_glyph_capacity(const bench_samples *samples, double budget_ms)
{
    size_t best_glyph_count = 0, min_misclassified = samples->count + 1;
    for (size_t i = 0; i < samples->count; i++) {
        const bench_sample frame = samples->items[i];
        if (frame.ms > budget_ms)
            continue;
        const size_t count = count_misclassified(samples, budget_ms, frame.glyph_count);
        if (count < min_misclassified ||
            (count == min_misclassified && frame.glyph_count < best_glyph_count)) {
            best_glyph_count = frame.glyph_count;
            min_misclassified = count;
        }
    }
    return best_glyph_count;
}

double bench_compute_next_load(const bench_samples *probes, double budget_ms, size_t load)
{
    const double ms = probes->items[probes->count - 1].ms;
    const double estimate = floor((double)load * pow(budget_ms / ms, 0.8));
    if (ms <= budget_ms)
        return estimate + 1;
    // If fixed costs dominate a frame, small steps would never reach the budget.
    const bool never_within_budget =
        probes->count > 2 && !bench_estimate_glyph_capacity(probes, budget_ms);
    return never_within_budget ? fmin(estimate, floor((double)load / 2)) : estimate;
}
