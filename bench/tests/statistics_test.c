// Tests the percentiles, the glyph capacity estimate and the speedup, on synthetic samples.
#include "report/metrics.h"
#include "test_fixture.h"

#include <math.h>

#define WRAP_SAMPLES(array) (&(bench_samples){.items = (array), .count = QH_COUNT(array)})

static double compute_primary_speedup(const bench_workload_result *result)
{
    return bench_compute_speedup(bench_get_primary_row(result),
                                 bench_find_fastest_row(&result->rows, BENCH_GROUP_GL_PEERS));
}

static void percentiles_use_the_nearest_rank(void **)
{
    bench_sample frames[200];
    for (size_t i = 0; i < QH_COUNT(frames); i++)
        frames[i] = (bench_sample){.ms = (double)(i * 77 % 200 + 1)};
    assert_true(bench_compute_percentile_ms(WRAP_SAMPLES(frames), 50) == 100);
    assert_true(bench_compute_percentile_ms(WRAP_SAMPLES(frames), 95) == 190);
    assert_true(bench_compute_percentile_ms(WRAP_SAMPLES(frames), 99) == 198);
}

static void a_high_percentile_of_few_frames_is_the_maximum(void **)
{
    bench_sample three[] = {{.ms = 9}, {.ms = 1}, {.ms = 2}}, one[] = {{.ms = 4}};
    assert_true(bench_compute_percentile_ms(WRAP_SAMPLES(three), 50) == 2);
    assert_true(bench_compute_percentile_ms(WRAP_SAMPLES(three), 95) == 9);
    assert_true(bench_compute_percentile_ms(WRAP_SAMPLES(one), 50) == 4);
}

static void capacity_is_the_largest_load_within_the_budget(void **)
{
    bench_sample probes[] = {{30, 400, 0}, {5, 100, 0}, {17, 300, 0}, {10, 200, 0}};
    assert_int_equal(bench_estimate_glyph_capacity(WRAP_SAMPLES(probes), 16), 200);
    assert_int_equal(bench_estimate_glyph_capacity(WRAP_SAMPLES(probes), 100), 400);
    assert_int_equal(bench_estimate_glyph_capacity(WRAP_SAMPLES(probes), 1), 0);
}

static void capacity_ignores_slow_and_fast_outliers(void **)
{
    bench_sample probes[] = {{90, 100, 0}, {14, 140, 0}, {15, 150, 0}, {16, 160, 0},
                             {17, 170, 0}, {18, 180, 0}, {15, 190, 0}};
    assert_int_equal(bench_estimate_glyph_capacity(WRAP_SAMPLES(probes), 16), 160);
}

static void speedup_compares_the_default_strategy_with_the_fastest_verified_peer(void **)
{
    bench_sample samples[] = {{.ms = 4}, {.ms = 1}, {.ms = 20}, {.ms = 10}, {.ms = 2}};
    bench_row rows[] = {
        {.renderer = &bench_quadproof_renderer, .requested.atlas.strategy = QP_STRATEGY_AUTO},
        {.renderer = &bench_quadproof_renderer, .requested.atlas.strategy = QP_STRATEGY_SHELF},
        {.renderer = &bench_peer_renderers[0]},
        {.renderer = &bench_peer_renderers[1]},
        {.renderer = &bench_peer_renderers[0], .status = BENCH_ROW_UNVERIFIED},
    };
    for (size_t i = 0; i < QH_COUNT(rows); i++)
        rows[i].frames = (bench_samples){.items = &samples[i], .count = 1};
    const bench_workload_result result = {.rows = {.items = rows, .count = QH_COUNT(rows)}};
    assert_ptr_equal(bench_find_fastest_row(&result.rows, BENCH_GROUP_GL_PEERS), &rows[3]);
    assert_true(compute_primary_speedup(&result) == 2.5);

    rows[0].status = BENCH_ROW_UNVERIFIED;
    assert_true(isnan(compute_primary_speedup(&result)));
}

static void the_search_reaches_the_budget_despite_a_large_fixed_cost(void **)
{
    bench_samples probes = {};
    for (size_t load = 1000; probes.count < 6;) {
        *qh_array_push(&probes) =
            (bench_sample){.ms = 15 + 0.004 * (double)load, .glyph_count = load};
        load = (size_t)bench_compute_next_load(&probes, 16, load);
    }
    assert_in_range(bench_estimate_glyph_capacity(&probes, 16), 125, 250);
    free(probes.items);
}

static void capacity_agrees_with_the_median_frame(void **)
{
    // The timed frames ran on a machine so busy that 16.7 ms of wall time held 8.3 ms of net time.
    bench_sample frames[] = {{13.4, 9000, 6.7}},
                 probes[] = {{7, 10000, 0}, {8, 11000, 0}, {9, 12000, 0}};
    bench_row row = {.frames = *WRAP_SAMPLES(frames), .probes = *WRAP_SAMPLES(probes)};
    assert_int_equal(bench_row_get_glyph_capacity(&row, 9000), 11000);

    bench_sample slow_probes[] = {{8, 3604, 0}, {30, 9000, 0}};
    row.probes = *WRAP_SAMPLES(slow_probes);
    assert_int_equal(bench_row_get_glyph_capacity(&row, 9000), 11194);

    frames[0] = (bench_sample){30, 9000, 30};
    row.probes = *WRAP_SAMPLES(probes);
    assert_int_equal(bench_row_get_glyph_capacity(&row, 9000), 5000);
}

static void phases_sum_to_the_median_frame(void **)
{
    bench_sample frames[] = {{.ms = 35}}, submit[] = {{.ms = 17}}, driver[] = {{.ms = 34}};
    const bench_row row = {.frames = *WRAP_SAMPLES(frames),
                           .phases = {[BENCH_PHASE_SUBMIT] = *WRAP_SAMPLES(submit),
                                      [BENCH_PHASE_DRIVER] = *WRAP_SAMPLES(driver)}};
    assert_float_equal(bench_row_get_phase_ms(&row, BENCH_PHASE_SUBMIT), 35.0 / 3, 1e-4);
    assert_float_equal(bench_row_get_phase_ms(&row, BENCH_PHASE_DRIVER), 70.0 / 3, 1e-4);
    assert_true(isnan(bench_row_get_phase_ms(&row, BENCH_PHASE_LAYOUT)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(percentiles_use_the_nearest_rank),
        cmocka_unit_test(a_high_percentile_of_few_frames_is_the_maximum),
        cmocka_unit_test(capacity_is_the_largest_load_within_the_budget),
        cmocka_unit_test(capacity_ignores_slow_and_fast_outliers),
        cmocka_unit_test(the_search_reaches_the_budget_despite_a_large_fixed_cost),
        cmocka_unit_test(capacity_agrees_with_the_median_frame),
        cmocka_unit_test(phases_sum_to_the_median_frame),
        cmocka_unit_test(speedup_compares_the_default_strategy_with_the_fastest_verified_peer),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
