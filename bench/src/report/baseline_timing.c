#include "report/baseline_timing.h"

#include <math.h>

// The net times of one build vary between runs by less than these ratios.
static constexpr double MEDIAN_MARGIN = 1.35;
static constexpr double SLOW_FRAME_MARGIN = 1.8;
// A baseline with few frames may have missed a workload's regular slow frames.
static constexpr double SHORT_RUN_FRAME_COUNT = 10;
static constexpr double SHORT_RUN_SLOW_FRAME_MARGIN = 3;
// Net time exceeds the wall time of an idle machine where the driver's threads overlap the
// renderer.
static constexpr double NET_OVER_WALL_MARGIN = 1.2;
static constexpr double ABSOLUTE_MARGIN_MS = 0.1;
static constexpr double MIN_FRAME_COUNT = 4;
// A row counts as evaluated only if a doubled frame time would have failed.
static constexpr double MAX_EVALUATED_RATIO = 2;

/// One statistic of one run, by both clocks.
typedef struct time_pair {
    double wall_ms, net_ms;
} time_pair;

// Returns the ratio of the calibration job's times, which exceeds 1 if the machine became slower.
static double compute_machine_ratio(double recorded_ms, double current_ms)
{
    return recorded_ms > 0 ? current_ms / recorded_ms : 1;
}

// The calibration job predicts only roughly how the machine's speed affects a frame. A slower
// machine therefore raises the threshold, and a faster one only reduces the claimed sensitivity.
static bench_percentile_check check_threshold(double recorded_ms, double current_ms, double margin,
                                              double machine_ratio)
{
    if (recorded_ms <= 0)
        return (bench_percentile_check){.min_detectable_ratio = INFINITY};
    const double threshold_ms = recorded_ms * margin * fmax(machine_ratio, 1) + ABSOLUTE_MARGIN_MS;
    return (bench_percentile_check){current_ms > threshold_ms, recorded_ms, current_ms,
                                    threshold_ms / (recorded_ms * fmin(machine_ratio, 1))};
}

// Competing processes only add wall time. A recorded wall time is thus an upper bound on the old
// cost, however busy the machine was, and the smaller of the current times estimates the new cost.
static bench_percentile_check check_percentile(time_pair recorded, time_pair current, double margin,
                                               double machine_ratio)
{
    const bench_percentile_check net =
        check_threshold(recorded.net_ms, current.net_ms, margin, machine_ratio);
    bench_percentile_check wall =
        check_threshold(recorded.wall_ms, fmin(current.wall_ms, current.net_ms),
                        margin * NET_OVER_WALL_MARGIN, fmax(machine_ratio, 1));
    if (recorded.net_ms > 0 && (net.is_slower || !wall.is_slower))
        return net;
    if (wall.recorded_ms > wall.current_ms)
        wall.min_detectable_ratio *= wall.recorded_ms / wall.current_ms;
    return wall;
}

static time_pair compute_percentile(const bench_samples *frames, unsigned percent)
{
    return (time_pair){bench_compute_percentile_ms(frames, percent),
                       bench_compute_net_percentile_ms(frames, percent)};
}

bench_timing_check bench_check_timing(const bench_recorded_times *recorded,
                                      const bench_samples *frames, const bench_samples *calibration)
{
    const bool is_counted = recorded->frame_count > 0;
    const double machine_ratio = compute_machine_ratio(
        recorded->net_calibration > 0 ? recorded->net_calibration : recorded->wall_calibration,
        bench_compute_net_percentile_ms(calibration, 50));
    // Below 20 frames, the 95th percentile would be a single frame, which may be an outlier.
    const unsigned slow_percent =
        (unsigned)fmin(95, fmax(50, floor(100 - 100 / (double)frames->count)));
    bench_timing_check check = {
        .median = check_percentile((time_pair){recorded->wall_p50, recorded->net_p50},
                                   compute_percentile(frames, 50), MEDIAN_MARGIN, machine_ratio),
        .slow_frames = check_percentile((time_pair){recorded->wall_p95, recorded->net_p95},
                                        compute_percentile(frames, slow_percent),
                                        is_counted && recorded->frame_count < SHORT_RUN_FRAME_COUNT
                                            ? SHORT_RUN_SLOW_FRAME_MARGIN
                                            : SLOW_FRAME_MARGIN,
                                        machine_ratio)};
    if (isinf(check.median.min_detectable_ratio))
        check.unevaluated_reason = "the baseline has no frame time";
    else if ((double)frames->count < MIN_FRAME_COUNT ||
             (is_counted && recorded->frame_count < MIN_FRAME_COUNT))
        check.unevaluated_reason = "a run has fewer than 4 frames";
    else if (check.median.min_detectable_ratio >= MAX_EVALUATED_RATIO)
        check.unevaluated_reason = "even a doubled frame time might have passed; record a new "
                                   "baseline, or use --compare";
    return check;
}
