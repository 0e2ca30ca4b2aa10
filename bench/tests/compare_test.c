// Tests the findings of --compare that do not depend on elapsed time.
#include "program.h"

#define run_comparison(base_variant, new_variant, ...)                                             \
    run_bench("--compare", (BENCH_REGRESSED_ADAPTER ":" base_variant),                             \
              (BENCH_REGRESSED_ADAPTER ":" new_variant), "--workload", "page", "--time-limit",     \
              "1", "--json", "results.json" __VA_OPT__(, ) __VA_ARGS__)

static json_t *get_only_comparison(const json_t *root)
{
    const json_t *comparisons = get_json_array(root, "comparisons");
    assert_int_equal(json_array_size(comparisons), 1);
    return json_array_get(comparisons, 0);
}

static void assert_status(const char *expected_status)
{
    json_t *root = load_results();
    assert_string_equal(get_json_string(get_only_comparison(root), "status"), expected_status);
    json_decref(root);
}

static void a_counter_that_grew_is_slower(void **)
{
    if (!BENCH_HAS_EGL)
        skip();
    const program_result result =
        run_comparison("none", "extra-draws", "--markdown", "-", "--commit", "v1|`2`");
    assert_int_equal(result.exit_status, 1);
    assert_contains(result.stdout_text, "Commit `v1");
    assert_contains(result.stdout_text, "| `page` | rgba-depth | **slower** |");
    assert_contains(result.stdout_text, "- `page: draws grew from ");

    json_t *root = load_results();
    const json_t *comparison = get_only_comparison(root),
                 *interval = get_json_array(comparison, "interval");
    assert_string_equal(get_json_string(comparison, "workload"), "page");
    assert_string_equal(get_json_string(comparison, "status"), "slower");
    assert_true(json_number_value(json_array_get(interval, 0)) <=
                get_json_number(comparison, "ratio"));
    assert_true(get_json_number(comparison, "ratio") > 0);
    assert_string_equal(get_json_string(json_object_get(root, "environment"), "commit"), "v1|`2`");
    json_decref(root);
}

static void wrong_pixels_are_never_faster(void **)
{
    if (!BENCH_HAS_EGL)
        skip();
    const program_result blank = run_comparison("none", "blank");
    assert_contains(blank.stdout_text, "NEW is unverified");
    assert_status("inconclusive");
    assert_int_equal(blank.exit_status, 1);

    const program_result blank_later = run_comparison("none", "blank-later");
    assert_contains(blank_later.stdout_text, "but a later one differently");
    assert_status("inconclusive");
}

static void a_failing_build_is_reported(void **)
{
    if (!BENCH_HAS_EGL)
        skip();
    const program_result result = run_comparison("none", "failing");
    assert_contains(result.stdout_text, "draw_frame failed");
    assert_status("inconclusive");
    assert_int_equal(result.exit_status, 1);
}

static void invalid_arguments_are_reported(void **)
{
    assert_bad_input(run_bench("--compare", "a.so"), "takes 2 adapters");
    assert_bad_input(run_bench("--compare", "./a.so", "./b.so"), "a.so");
    assert_bad_input(run_bench("--compare", "a.so", "b.so", "--peers"),
                     "--peers cannot be used with --compare");
    assert_bad_input(run_bench("--time-limit", "5"), "--time-limit needs --compare");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        temp_directory_test(a_counter_that_grew_is_slower),
        temp_directory_test(wrong_pixels_are_never_faster),
        temp_directory_test(a_failing_build_is_reported),
        temp_directory_test(invalid_arguments_are_reported),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
