// Tests that quadproof draws the expected pixels in every built-in workload.
#include "program.h"
#include "row_fixture.h"
#include "workload/registry.h"

static void every_workload_is_verified(void **)
{
    size_t workload_count = 0;
    for (; bench_workloads[workload_count]; workload_count++) {
        row_fixture fixture;
        open_workload(&fixture, bench_workloads[workload_count], nullptr);
        assert_row_status(run_row(&fixture, &bench_quadproof_renderer), BENCH_ROW_VERIFIED, "");
        assert_true(fixture.result.glyph_count > 50);
        close_workload(&fixture);
    }
    assert_int_equal(workload_count, 12);
}

static void zoom_has_a_verified_row_for_each_mode(void **)
{
    static const char *const modes[] = {"bitmap", "lod", "sdf", "curves"};
    const program_result result =
        run_bench("--workload", "zoom", "--strategy", "auto", "--quick", "--frames", "1",
                  "--target", "bgra", "--json", "results.json");
    assert_string_equal(result.stderr_text, "");
    assert_int_equal(result.exit_status, 0);

    json_t *root = load_results(), *rows = get_json_array(root, "results");
    assert_int_equal(json_array_size(rows), QH_COUNT(modes));
    for (size_t i = 0; i < QH_COUNT(modes); i++) {
        json_t *row = json_array_get(rows, i);
        assert_verified_row(row, "zoom", "quadproof", "bgra");
        assert_string_equal(get_json_string(row, "mode"), modes[i]);
    }
    json_decref(root);
}

static void cjk_overflows_the_atlas(void **)
{
    assert_int_equal(run_bench("--workload", "cjk", "--strategy", "shelf", "--quick", "--frames",
                               "1", "--target", "bgra", "--json", "results.json")
                         .exit_status,
                     0);
    json_t *root = load_results(), *row = json_array_get(get_json_array(root, "results"), 0);
    assert_verified_row(row, "cjk", "quadproof", "bgra");
    assert_true(get_json_number(row, "evictions") > 0);
    assert_true(get_json_number(row, "belady_multiple") >= 1);
    json_decref(root);
}

static void sdf_generation_reports_three_rows_with_small_errors(void **)
{
    assert_int_equal(
        run_bench("--fields", "--target", "bgra", "--json", "results.json").exit_status, 0);
    json_t *root = load_results(), *rows = get_json_array(root, "fields");
    assert_int_equal(json_array_size(rows), 3);
    for (size_t i = 0; i < 3; i++) {
        const json_t *row = json_array_get(rows, i);
        assert_string_equal(get_json_string(row, "maker"), i ? "freetype" : "quadproof");
        assert_true(get_json_number(row, "error") > 0);
        assert_true(get_json_number(row, "error") < (i ? 0.1 : 0.02));
    }
    json_decref(root);
}

static void map_reports_label_collision(void **)
{
    assert_int_equal(run_bench("--workload", "map", "--strategy", "auto", "--quick", "--frames",
                               "1", "--target", "bgra", "--json", "results.json")
                         .exit_status,
                     0);
    json_t *root = load_results(), *rows = get_json_array(root, "collision");
    assert_int_equal(json_array_size(rows), 2);
    const json_t *row = json_array_get(rows, 1);
    assert_true(get_json_number(row, "labels") == 10000);
    const double shown_count = 10000 - get_json_number(row, "collided");
    assert_true(shown_count > 500 && shown_count < 2000);
    json_decref(root);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        temp_directory_test(every_workload_is_verified),
        temp_directory_test(zoom_has_a_verified_row_for_each_mode),
        temp_directory_test(cjk_overflows_the_atlas),
        temp_directory_test(map_reports_label_collision),
        temp_directory_test(sdf_generation_reports_three_rows_with_small_errors),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
