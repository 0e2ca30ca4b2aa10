// Tests the atlas recommendation and the baseline's slowdown criteria, on synthetic samples.

#include "report/baseline.h"
#include "report/json.h"
#include "test_fixture.h"

#define WRAP_ARRAY(array) {.items = (array), .count = QH_COUNT(array)}

static constexpr size_t FRAME_COUNT = 24;

static void the_smallest_atlas_within_5_percent_is_recommended(void **)
{
    bench_sample samples[] = {{.net_ms = 1}, {.net_ms = 10.6}, {.net_ms = 10.4}, {.net_ms = 10}};
    bench_row rows[QH_COUNT(samples)];
    for (size_t i = 0; i < QH_COUNT(rows); i++)
        rows[i] = (bench_row){.renderer = &bench_quadproof_renderer,
                              .frames = {.items = &samples[i], .count = 1}};
    rows[0].status = BENCH_ROW_UNVERIFIED;
    assert_ptr_equal(
        bench_find_recommended_row(&(bench_workload_result){.atlas_size_rows = WRAP_ARRAY(rows)}),
        &rows[2]);
}

/// A synthetic run of a user's renderer. Zero selects 10 ms for each frame on an idle machine.
typedef struct run_desc {
    double frame_factor;   ///< The factor on the net time of every frame.
    size_t stutter_period; ///< Every Nth frame takes 11 times as long.
    double machine_factor; ///< The factor on the net time of frames and of the calibration job.
    double load_factor;    ///< The mean factor on wall times, which vary around it.
    size_t frame_count;
    bool has_other_processor;
} run_desc;

typedef struct synthetic_run {
    bench_sample frames[FRAME_COUNT], calibration[1];
    bench_row rows[1];
    bench_workload_result workloads[1];
    bench_results results;
} synthetic_run;

static double default_to_one(double factor)
{
    return factor > 0 ? factor : 1;
}

static void generate_run(run_desc desc, synthetic_run *run)
{
    static const bench_renderer_info renderer = {"mine", "default", .is_user = true};
    static bench_corpus corpus;
    const double machine = default_to_one(desc.machine_factor),
                 load = default_to_one(desc.load_factor);
    for (size_t i = 0; i < FRAME_COUNT; i++) {
        const bool stutters = desc.stutter_period && (i + 1) % desc.stutter_period == 0;
        const double net_ms = (stutters ? 110 : 10) * machine * default_to_one(desc.frame_factor);
        run->frames[i] =
            (bench_sample){.ms = net_ms * (1 + (load - 1) * (double)(i % 3)), .net_ms = net_ms};
    }
    run->calibration[0] = (bench_sample){.ms = machine * load, .net_ms = machine};
    run->rows[0] =
        (bench_row){.renderer = &renderer,
                    .frames = {.items = run->frames,
                               .count = desc.frame_count ? desc.frame_count : FRAME_COUNT}};
    run->workloads[0] = (bench_workload_result){.data = {.workload.name = "w", .corpus = &corpus},
                                                .rows = WRAP_ARRAY(run->rows),
                                                .calibration = WRAP_ARRAY(run->calibration)};
    run->results =
        (bench_results){{.gl_renderer = "gl", .processor = desc.has_other_processor ? "b" : "a"},
                        .workloads = WRAP_ARRAY(run->workloads)};
}

typedef enum baseline_format { CURRENT_FORMAT, WITHOUT_NET_TIMES } baseline_format;

// Asserts that the printed findings contain `expected_text`.
static void assert_findings(run_desc recorded, baseline_format format, run_desc current,
                            const char *expected_text)
{
    synthetic_run run;
    generate_run(recorded, &run);
    bench_baseline baseline = {"old.json", bench_results_build_json(&run.results)};
    if (format == WITHOUT_NET_TIMES) {
        json_object_del(json_array_get(json_object_get(baseline.root, "results"), 0), "net_ms");
        json_object_del(json_array_get(json_object_get(baseline.root, "workloads"), 0),
                        "calibration_net_ms");
    }
    generate_run(current, &run);
    json_t *findings = bench_baseline_compare(&baseline, &run.results);
    char text[1024] = "";
    FILE *stream = fmemopen(text, sizeof text, "w");
    assert_non_null(stream);
    bench_baseline_write_findings(findings, stream);
    fclose(stream);
    assert_contains(text, expected_text);
    assert_int_equal(
        bench_baseline_has_slower_row(&baseline, &run.results.environment, run.workloads),
        strstr(text, "REGRESSION") != nullptr);
    assert_false(strstr(text, "NOT EVALUATED") && strstr(text, "regressions 0"));
    json_decref(findings);
    bench_baseline_release(&baseline);
}

static const run_desc IDLE = {}, BUSY = {.load_factor = 5};

static void a_doubled_frame_time_fails_under_any_load(void **)
{
    const char *message = "REGRESSION w mine default on bgra: slower, p50 from 10.00 to 20.00 ms";
    assert_findings(IDLE, CURRENT_FORMAT, (run_desc){.frame_factor = 2}, message);
    assert_findings(BUSY, CURRENT_FORMAT, (run_desc){.frame_factor = 2}, message);
    assert_findings(BUSY, CURRENT_FORMAT, (run_desc){2, .load_factor = 9}, message);
    assert_findings(IDLE, WITHOUT_NET_TIMES, (run_desc){2, .load_factor = 9}, message);
    assert_findings(IDLE, CURRENT_FORMAT, (run_desc){2, .machine_factor = 1.4}, "REGRESSION");
}

static void slow_frames_fail_though_the_median_is_unchanged(void **)
{
    const char *message = "slow frames, p95 from 10.00 to 110.00 ms";
    assert_findings(BUSY, CURRENT_FORMAT, (run_desc){.stutter_period = 2, .load_factor = 5},
                    message);
    assert_findings(IDLE, CURRENT_FORMAT, (run_desc){.stutter_period = 10}, message);
    assert_findings(IDLE, WITHOUT_NET_TIMES, (run_desc){.stutter_period = 2}, message);
}

static void noise_is_no_regression(void **)
{
    assert_findings(IDLE, CURRENT_FORMAT, BUSY, "regressions 0");
    assert_findings(IDLE, WITHOUT_NET_TIMES, BUSY, "regressions 0");
    assert_findings(IDLE, CURRENT_FORMAT, (run_desc){.machine_factor = 1.4}, "regressions 0");
    assert_findings(IDLE, CURRENT_FORMAT, (run_desc){.stutter_period = 8, .frame_count = 12},
                    "regressions 0");
}

static void the_printed_sensitivity_is_the_threshold(void **)
{
    assert_findings(IDLE, CURRENT_FORMAT, (run_desc){.frame_factor = 1.35},
                    "could detect a slowdown of 36%, or of 81% in the slow frames");
    assert_findings(IDLE, CURRENT_FORMAT, (run_desc){.frame_factor = 1.35}, "regressions 0");
    assert_findings(IDLE, CURRENT_FORMAT, (run_desc){.frame_factor = 1.37}, "regressions 1");
}

static void timings_that_cannot_be_evaluated_are_reported(void **)
{
    const char *message = "rows compared 1, no counter grew, timings not evaluated 1.";
    assert_findings(IDLE, CURRENT_FORMAT, (run_desc){3, .has_other_processor = true}, message);
    assert_findings(IDLE, CURRENT_FORMAT, (run_desc){.machine_factor = 3}, message);
    assert_findings(IDLE, CURRENT_FORMAT, (run_desc){.frame_count = 2}, message);
    assert_findings(BUSY, WITHOUT_NET_TIMES, (run_desc){.frame_factor = 2}, message);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_smallest_atlas_within_5_percent_is_recommended),
        cmocka_unit_test(a_doubled_frame_time_fails_under_any_load),
        cmocka_unit_test(slow_frames_fail_though_the_median_is_unchanged),
        cmocka_unit_test(noise_is_no_regression),
        cmocka_unit_test(the_printed_sensitivity_is_the_threshold),
        cmocka_unit_test(timings_that_cannot_be_evaluated_are_reported),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
