#include "measure/paired_statistics.h"

#include <assert.h>
#include <math.h>

static constexpr double INTERIM_CONFIDENCE = 0.999;
static constexpr double FINAL_CONFIDENCE = 0.98;
static constexpr size_t MIN_INTERIM_PAIRS = 4;
// Two copies of one build can differ by a fraction of a percent in every process. This threshold is
// halfway to the slowdown of 3% that must be detected.
static constexpr double MIN_CHANGE_RATIO = 1.015;
static constexpr double MAX_UNCHANGED_RATIO = 1.02;
static constexpr double MIN_STUTTER_RATIO = 1.15;
static constexpr double MAX_SMOOTH_RATIO = 1.25;

// Sorts `values`, and returns their mean without the `low_count` lowest and `high_count` highest.
static double compute_trimmed_mean(double *values, size_t count, size_t low_count,
                                   size_t high_count)
{
    bench_sort_values(values, count);
    double sum = 0;
    for (size_t i = low_count; i < count - high_count; i++)
        sum += values[i];
    return sum / (double)(count - low_count - high_count);
}

static double compute_slow_frame_ms(const bench_samples *frames)
{
    const size_t count = frames->count, slow_count = (count + 9) / 10;
    double *times = qh_alloc(count, sizeof *times);
    for (size_t i = 0; i < count; i++)
        times[i] = frames->items[i].net_ms;
    const double ms = compute_trimmed_mean(times, count, count - slow_count, 0);
    free(times);
    return ms;
}

bench_pair bench_summarize_pair(const bench_samples *base_frames, const bench_samples *new_frames)
{
    const size_t count = base_frames->count;
    assert(count > 0 && count == new_frames->count);
    double *log_ratios = qh_alloc(count, sizeof *log_ratios);
    for (size_t i = 0; i < count; i++)
        log_ratios[i] = log(new_frames->items[i].net_ms / base_frames->items[i].net_ms);
    const double ratio = exp(compute_trimmed_mean(log_ratios, count, count / 4, count / 4));
    free(log_ratios);
    return (bench_pair){
        ratio, compute_slow_frame_ms(new_frames) / compute_slow_frame_ms(base_frames), count};
}

// Returns P(|T| < t) for t = sqrt(degrees_of_freedom) * tan(angle), which is a finite series.
static double compute_t_probability(double angle, size_t degrees_of_freedom)
{
    const size_t parity = degrees_of_freedom % 2;
    double sum = 0, term = parity ? cos(angle) : 1;
    for (size_t power = parity; power + 2 <= degrees_of_freedom; power += 2) {
        sum += term;
        term *= cos(angle) * cos(angle) * (double)(power + 1) / (double)(power + 2);
    }
    return parity ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

double bench_compute_t_quantile(double confidence, size_t degrees_of_freedom)
{
    double low = 0, high = M_PI_2;
    for (int i = 0; i < 40; i++) {
        const double angle = (low + high) / 2;
        if (compute_t_probability(angle, degrees_of_freedom) < confidence)
            low = angle;
        else
            high = angle;
    }
    return sqrt((double)degrees_of_freedom) * tan(low);
}

// This is Tukey and McLaughlin's interval for a trimmed mean. Trimming keeps one process with an
// unfavorable memory layout from hiding a change that all the others show.
static bench_interval estimate_ratio(double *log_ratios, size_t count, double confidence)
{
    if (count < 2)
        return (bench_interval){count ? exp(log_ratios[0]) : NAN, NAN, NAN};
    const size_t trim_count = count / 8, kept_count = count - 2 * trim_count;
    const double mean = compute_trimmed_mean(log_ratios, count, trim_count, trim_count);
    for (size_t i = 0; i < trim_count; i++) {
        log_ratios[i] = log_ratios[trim_count];
        log_ratios[count - 1 - i] = log_ratios[count - 1 - trim_count];
    }
    const double winsorized_mean = compute_trimmed_mean(log_ratios, count, 0, 0);
    double sum_of_squares = 0;
    for (size_t i = 0; i < count; i++)
        sum_of_squares += pow(log_ratios[i] - winsorized_mean, 2);
    const double radius = bench_compute_t_quantile(confidence, kept_count - 1) *
                          sqrt(sum_of_squares / (double)(kept_count * (kept_count - 1)));
    return (bench_interval){exp(mean), exp(mean - radius), exp(mean + radius)};
}

// Every comparison with NAN is false, so a missing interval decides nothing.
static bench_change classify_ratio(bench_interval ratio)
{
    if (ratio.low > 1 && ratio.estimate > MIN_CHANGE_RATIO)
        return BENCH_CHANGE_SLOWER;
    if (ratio.high < 1 && ratio.estimate < 1 / MIN_CHANGE_RATIO)
        return BENCH_CHANGE_FASTER;
    return ratio.low > 1 / MAX_UNCHANGED_RATIO && ratio.high < MAX_UNCHANGED_RATIO
               ? BENCH_CHANGE_UNCHANGED
               : BENCH_CHANGE_INCONCLUSIVE;
}

static bench_timing_decision decide_at_confidence(const bench_pairs *pairs, double confidence)
{
    bench_timing_decision decision = {.confidence = confidence};
    const size_t count = pairs->count;
    double *log_ratios = qh_alloc(2 * count + 1, sizeof *log_ratios);
    size_t complete_pair_count = 0;
    for (size_t i = 0; i < count; i++) {
        log_ratios[i] = log(pairs->items[i].ratio);
        log_ratios[count + i] = log(pairs->items[i].slow_frame_ratio);
        complete_pair_count += pairs->items[i].frame_count >= BENCH_MIN_FRAMES_PER_PAIR;
    }
    decision.ratio = estimate_ratio(log_ratios, count, confidence);
    decision.slow_frame_ratio = estimate_ratio(log_ratios + count, count, confidence);
    free(log_ratios);

    const bench_interval slow = decision.slow_frame_ratio;
    const bench_change change = classify_ratio(decision.ratio);
    const bool is_smooth = slow.high < MAX_SMOOTH_RATIO && 2 * complete_pair_count > count;
    decision.stutters =
        change != BENCH_CHANGE_SLOWER && slow.low > 1 && slow.estimate > MIN_STUTTER_RATIO;
    if (decision.stutters)
        decision.change = BENCH_CHANGE_SLOWER;
    else if (change == BENCH_CHANGE_SLOWER || is_smooth)
        decision.change = change;
    return decision;
}

bench_timing_decision bench_decide_timing(const bench_pairs *pairs, bool is_final)
{
    if (!is_final && pairs->count < MIN_INTERIM_PAIRS)
        return (bench_timing_decision){};
    // Stopping early with `unchanged` cannot cause a false alarm, so it needs no higher confidence.
    const bench_timing_decision decision = decide_at_confidence(pairs, FINAL_CONFIDENCE);
    return is_final || decision.change == BENCH_CHANGE_UNCHANGED
               ? decision
               : decide_at_confidence(pairs, INTERIM_CONFIDENCE);
}
