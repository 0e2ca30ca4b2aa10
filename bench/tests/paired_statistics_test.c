// Tests the decisions of --compare, on synthetic samples from a seeded generator.
#include "corpus/rng.h"
#include "measure/paired_statistics.h"
#include "test_fixture.h"

#include <math.h>

static constexpr size_t MAX_FRAMES = 20;
static constexpr size_t MAX_PAIRS = 12;
static constexpr int TRIAL_COUNT = 500;

typedef struct simulation {
    double ratio;          ///< The true ratio of the typical frames.
    double process_noise;  ///< The standard deviation of a process's persistent bias.
    size_t stutter_period; ///< If it is not 0, every Nth new frame takes three times as long.
    size_t frame_count;    ///< 0 selects MAX_FRAMES.
} simulation;

static double generate_normal(bench_rng *rng)
{
    const double radius = sqrt(-2 * log(1 - bench_rng_get_fraction(rng)));
    return radius * cos(2 * M_PI * bench_rng_get_fraction(rng));
}

// Both builds share a machine speed that varies by 40%. Each frame also has 2% of noise, and one in
// 50 is an outlier.
static bench_pair simulate_pair(simulation desc, bench_rng *rng)
{
    const size_t count = desc.frame_count ? desc.frame_count : MAX_FRAMES;
    const double machine_ms = 10 + 4 * bench_rng_get_fraction(rng);
    bench_sample frames[2][MAX_FRAMES];
    for (size_t build = 0; build < 2; build++) {
        const double ms = machine_ms * exp(desc.process_noise * generate_normal(rng));
        for (size_t i = 0; i < count; i++) {
            const bool stutters = desc.stutter_period && (i + 1) % desc.stutter_period == 0;
            frames[build][i].net_ms = ms * exp(0.02 * generate_normal(rng)) *
                                      (bench_rng_get_fraction(rng) < 0.02 ? 1.3 : 1) *
                                      (build ? desc.ratio * (stutters ? 3 : 1) : 1);
        }
    }
    return bench_summarize_pair(&(bench_samples){.items = frames[0], .count = count},
                                &(bench_samples){.items = frames[1], .count = count});
}

static bench_timing_decision simulate_comparison(simulation desc, bench_rng *rng)
{
    bench_pair items[MAX_PAIRS];
    bench_pairs pairs = {.items = items};
    bench_timing_decision decision = {};
    while (decision.change == BENCH_CHANGE_INCONCLUSIVE && pairs.count < MAX_PAIRS) {
        items[pairs.count++] = simulate_pair(desc, rng);
        decision = bench_decide_timing(&pairs, pairs.count == MAX_PAIRS);
    }
    return decision;
}

static int count_changes(simulation desc, bench_change change)
{
    bench_rng rng = {1};
    int count = 0;
    for (int i = 0; i < TRIAL_COUNT; i++)
        count += simulate_comparison(desc, &rng).change == change;
    return count;
}

static void t_quantiles_match_the_published_table(void **)
{
    assert_float_equal(bench_compute_t_quantile(0.99, 1), 63.657, 0.001);
    assert_float_equal(bench_compute_t_quantile(0.99, 2), 9.925, 0.001);
    assert_float_equal(bench_compute_t_quantile(0.999, 3), 12.924, 0.001);
    assert_float_equal(bench_compute_t_quantile(0.95, 10), 2.228, 0.001);
    assert_float_equal(bench_compute_t_quantile(0.99, 15), 2.947, 0.001);
}

static void a_change_of_3_percent_is_detected_in_9_of_10_runs(void **)
{
    assert_in_range(count_changes((simulation){1.03, .process_noise = 0.01}, BENCH_CHANGE_SLOWER),
                    TRIAL_COUNT * 9 / 10, TRIAL_COUNT);
    assert_in_range(count_changes((simulation){0.97, .process_noise = 0.01}, BENCH_CHANGE_FASTER),
                    TRIAL_COUNT * 9 / 10, TRIAL_COUNT);
}

static void the_same_build_is_flagged_in_at_most_1_of_50_runs_at_any_noise(void **)
{
    const double noise_levels[] = {0, 0.01, 0.03, 0.2};
    for (size_t i = 0; i < QH_COUNT(noise_levels); i++)
        assert_in_range(
            count_changes((simulation){1, .process_noise = noise_levels[i]}, BENCH_CHANGE_SLOWER),
            0, TRIAL_COUNT / 50);
    assert_in_range(count_changes((simulation){1, .process_noise = 0.005}, BENCH_CHANGE_UNCHANGED),
                    TRIAL_COUNT * 9 / 10, TRIAL_COUNT);
}

static void a_precisely_measured_difference_of_1_percent_is_unchanged(void **)
{
    bench_pair items[] = {{1.011, 1, 20}, {1.012, 1, 20}, {1.010, 1, 20}, {1.011, 1, 20}};
    const bench_timing_decision decision =
        bench_decide_timing(&(bench_pairs){.items = items, .count = QH_COUNT(items)}, false);
    assert_true(decision.ratio.low > 1);
    assert_int_equal(decision.change, BENCH_CHANGE_UNCHANGED);
}

static void the_same_build_is_unchanged_after_4_pairs_even_if_one_is_short(void **)
{
    bench_pair items[] = {{0.997, 1.05, 10}, {0.999, 0.97, 10}, {1.006, 1.02, 10}, {1.004, 1, 3}};
    assert_int_equal(
        bench_decide_timing(&(bench_pairs){.items = items, .count = QH_COUNT(items)}, false).change,
        BENCH_CHANGE_UNCHANGED);
}

static void too_much_noise_or_too_few_frames_is_inconclusive(void **)
{
    assert_in_range(
        count_changes((simulation){1.03, .process_noise = 0.2}, BENCH_CHANGE_INCONCLUSIVE),
        TRIAL_COUNT * 9 / 10, TRIAL_COUNT);
    assert_int_equal(count_changes((simulation){1, .frame_count = 5}, BENCH_CHANGE_UNCHANGED), 0);

    const bench_timing_decision decision =
        bench_decide_timing(&(bench_pairs){.items = &(bench_pair){2, 2, 20}, .count = 1}, true);
    assert_int_equal(decision.change, BENCH_CHANGE_INCONCLUSIVE);
    assert_float_equal(decision.ratio.estimate, 2, 1e-6);
    assert_true(isnan(decision.ratio.low));
}

static void stutter_is_slower_even_if_the_other_frames_are_faster(void **)
{
    assert_int_equal(count_changes((simulation){1, .stutter_period = 2}, BENCH_CHANGE_SLOWER),
                     TRIAL_COUNT);
    assert_int_equal(count_changes((simulation){0.9, .stutter_period = 10}, BENCH_CHANGE_SLOWER),
                     TRIAL_COUNT);
    assert_true(
        simulate_comparison((simulation){1, .stutter_period = 10}, &(bench_rng){1}).stutters);
}

static void the_interval_covers_the_true_ratio(void **)
{
    bench_rng rng = {2};
    int covered_count = 0;
    for (int i = 0; i < TRIAL_COUNT; i++) {
        const bench_interval ratio =
            simulate_comparison((simulation){1.03, .process_noise = 0.02}, &rng).ratio;
        covered_count += ratio.low < 1.03 && 1.03 < ratio.high;
    }
    assert_in_range(covered_count, TRIAL_COUNT * 97 / 100, TRIAL_COUNT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(t_quantiles_match_the_published_table),
        cmocka_unit_test(a_change_of_3_percent_is_detected_in_9_of_10_runs),
        cmocka_unit_test(the_same_build_is_flagged_in_at_most_1_of_50_runs_at_any_noise),
        cmocka_unit_test(a_precisely_measured_difference_of_1_percent_is_unchanged),
        cmocka_unit_test(the_same_build_is_unchanged_after_4_pairs_even_if_one_is_short),
        cmocka_unit_test(too_much_noise_or_too_few_frames_is_inconclusive),
        cmocka_unit_test(stutter_is_slower_even_if_the_other_frames_are_faster),
        cmocka_unit_test(the_interval_covers_the_true_ratio),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
