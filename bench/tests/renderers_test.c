// Tests the rows of `--renderer`: a correct renderer verifies, and a faulty one fails only its row.
#include "program.h"
#include "row_fixture.h"

static bench_row run_adapter(row_fixture *fixture, const char *specifier)
{
    static bench_renderer_info renderer = {.is_user = true};
    renderer.specifier = specifier;
    return run_row(fixture, &renderer);
}

static void every_correct_design_is_verified(void **)
{
    bench_renderer_list variants = {};
    assert_succeeds(bench_renderer_list_add(&variants, TEST_RENDERER, true, &error));
    row_fixture fixture;
    open_workload(&fixture, &bench_page_workload, nullptr);
    size_t correct_count = 0;
    for (size_t i = 0; i < variants.count; i++) {
        if (strncmp(variants.items[i].method, "correct-", strlen("correct-")) != 0)
            continue;
        correct_count++;
        const bench_row row = run_row(&fixture, &variants.items[i]);
        assert_row_status(row, BENCH_ROW_VERIFIED, "");
        assert_true(row.stats.counters.draws >= 2);
        assert_true(row.stats.counters.upload_bytes > 0);
    }
    assert_true(correct_count >= 9);
    close_workload(&fixture);
    bench_renderer_list_release(&variants);
}

static void reduced_frames_are_verified(void **)
{
    const struct {
        const bench_workload *workload;
        const char *specifier;
    } cases[] = {
        {&bench_labels_workload, TEST_RENDERER ":correct-hinted"},
        {&bench_terminal_workload, TEST_RENDERER ":correct-rounded-advances"},
        {&bench_map_workload, TEST_RENDERER ":correct-line-box"},
        {&bench_cold_workload, TEST_RENDERER ":correct-snapped"},
    };
    for (size_t i = 0; i < QH_COUNT(cases); i++) {
        row_fixture fixture;
        open_workload(&fixture, cases[i].workload, nullptr);
        assert_row_status(run_adapter(&fixture, cases[i].specifier), BENCH_ROW_VERIFIED, "");
        close_workload(&fixture);
    }
}

static void dropped_or_garbled_text_is_unverified(void **)
{
    static const char *const specifiers[] = {
        TEST_RENDERER ":glyph-unpack-alignment", TEST_RENDERER ":color-red-and-blue-swapped",
        TEST_RENDERER ":text-bytes-as-latin1", TEST_RENDERER ":alpha-additive-blending"};
    write_text("text.txt", "Съешь же ещё этих мягких булок, while the quick brown fox jumps.");
    row_fixture fixture;
    open_workload(&fixture, &bench_page_workload, "text.txt");
    for (size_t i = 0; i < QH_COUNT(specifiers); i++)
        assert_row_status(run_adapter(&fixture, specifiers[i]), BENCH_ROW_UNVERIFIED, "ink");
    assert_row_status(run_adapter(&fixture, MINIMAL_ADAPTER ":blank"), BENCH_ROW_SKIPPED,
                      "needs QP_ADAPTER_UNICODE");
    close_workload(&fixture);
}

static void a_missing_feature_is_named_and_a_hang_times_out(void **)
{
    row_fixture fixture;
    open_workload(&fixture, &bench_spiral_workload, nullptr);
    assert_row_status(run_adapter(&fixture, MINIMAL_ADAPTER ":blank"), BENCH_ROW_SKIPPED,
                      "needs QP_ADAPTER_ROTATION");
    close_workload(&fixture);

    open_workload(&fixture, &bench_hud_workload, nullptr);
    fixture.result.target_desc.timeout_s = 1;
    assert_row_status(run_adapter(&fixture, MINIMAL_ADAPTER ":hang"), BENCH_ROW_UNVERIFIED,
                      "did not reply within 1 s");
    close_workload(&fixture);
}

static void a_crash_fails_only_its_row_on_both_targets(void **)
{
    assert_bad_input(run_bench("--renderer", "none.so"), "none.so: No such file");
    char *const crashing = MINIMAL_ADAPTER ":crash";
    char *const correct = TEST_RENDERER ":correct-snapped";
    const program_result result =
        run_bench("--workload", "chat", "--strategy", "auto", "--quick", "--frames", "1",
                  "--renderer", crashing, "--renderer", correct, "--json", "results.json");
    assert_int_equal(result.exit_status, 1);
    json_t *root = load_results(), *rows = get_json_array(root, "results");
    assert_int_equal(json_array_size(rows), 6);
    for (size_t i = 0; i < 6; i += 3) {
        const char *target = i ? "rgba-depth" : "bgra";
        assert_verified_row(json_array_get(rows, i), "chat", "quadproof", target);
        assert_contains(get_json_string(json_array_get(rows, i + 1), "reason"), "signal 9");
        json_t *row = json_array_get(rows, i + 2);
        assert_verified_row(row, "chat", "test-renderer", target);
        assert_string_equal(get_json_string(row, "strategy"), "correct-snapped");
        assert_true(get_json_number(row, "draws") >= 4);
    }
    json_decref(root);
}

int main(void)
{
    if (!BENCH_HAS_EGL)
        return BENCH_SKIP_STATUS;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_correct_design_is_verified),
        cmocka_unit_test(reduced_frames_are_verified),
        temp_directory_test(dropped_or_garbled_text_is_unverified),
        cmocka_unit_test(a_missing_feature_is_named_and_a_hang_times_out),
        temp_directory_test(a_crash_fails_only_its_row_on_both_targets),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
