// Tests the options, the error messages and the exit status of quadproof-bench.
#include "program.h"
#include "support/files.h"

#include <unistd.h>

static void invalid_options_are_reported_by_name(void **)
{
    assert_bad_input(run_bench("--strategy", "shelv"), "did you mean \"shelf\"");
    assert_bad_input(run_bench("--workload", "pages"), "unknown workload \"pages\"");
    assert_bad_input(run_bench("--target", "rgb"), "rgba-depth");
    assert_bad_input(run_bench("--atlas-size", "12px"), "--atlas-size takes an integer");
    assert_bad_input(run_bench("--frames", "0"), "from 1 to");
    assert_bad_input(run_bench("--peers", "--fast"), "unknown option \"--fast\"");
    assert_bad_input(run_bench("--text"), "--text needs a value");
    assert_bad_input(run_bench("page"), "unexpected argument");
    assert_bad_input(run_bench("--peers", "--backend", "osmesa"), "needs --backend egl");
    assert_bad_input(run_bench("--gpu", "--backend", "osmesa"),
                     "cannot be used with --backend osmesa");
    assert_bad_input(run_bench("--workload", "none.yaml"), "none.yaml");
    assert_bad_input(run_bench("--workload", "a.yaml", "--font", "Inter"),
                     "its own text and fonts");
    assert_bad_input(run_bench("--workload", "hud", "--json", "-", "--csv", "-"), "only one");

    const program_result help = run_bench("--help");
    assert_int_equal(help.exit_status, 0);
    assert_contains(help.stdout_text, "skyline");
}

static void invalid_files_are_reported_with_the_cause(void **)
{
    write_text("empty.txt", "");
    write_text("blank.txt", "\xEF\xBB\xBF \r\n\t");
    write_text("latin1.txt", "one\ncaf\xE9 noir");
    write_bytes("utf16.txt", "h\0i\0", 4);
    write_text("han.txt", "\n天地玄黄");
    assert_bad_input(run_bench("--text", "none.txt"), "none.txt: No such file");
    assert_bad_input(run_bench("--text", "."), ".: Is a directory");
    assert_bad_input(run_bench("--text", "empty.txt"), "empty.txt: contains no drawable text");
    assert_bad_input(run_bench("--text", "blank.txt"), "blank.txt: contains no drawable text");
    assert_bad_input(run_bench("--text", "latin1.txt"), "latin1.txt:2: not UTF-8");
    assert_bad_input(run_bench("--text", "utf16.txt"), "utf16.txt:1: not UTF-8");
    assert_bad_input(run_bench("--text", "han.txt"), "han.txt:2: the font has no glyph for U+5929");
    assert_bad_input(run_bench("--font", "NoSuchFont.ttf"), "NoSuchFont.ttf");
    assert_bad_input(run_bench("--font", "han.txt"), "han.txt: not a readable");
    assert_bad_input(run_bench("--workload", "hud", "--json", "han.txt/results.json"), "han.txt");
}

static void assert_verified_page_row(json_t *row, const char *target)
{
    assert_verified_row(row, "page", "quadproof", target);
    assert_in_range((size_t)get_json_number(row, "glyphs"), 10000, 16000);
    assert_in_range((size_t)get_json_number(row, "frames"), 1, 2);
}

static void a_short_run_verifies_each_requested_strategy(void **)
{
    const program_result result =
        run_bench("--workload", "page", "--quick", "--strategy", "auto", "--strategy", "static",
                  "--target", "bgra", "--frames", "2", "--json", "results.json");
    assert_int_equal(result.exit_status, 0);
    assert_contains(result.stdout_text, "auto (default: string)");
    assert_null(strchr(result.stderr_text, '\r'));

    json_t *root = load_results(), *rows = get_json_array(root, "results");
    assert_int_equal(json_array_size(rows), 2);
    assert_verified_page_row(json_array_get(rows, 0), "bgra");
    assert_verified_page_row(json_array_get(rows, 1), "bgra");
    assert_true(json_is_true(json_object_get(json_array_get(rows, 0), "default")));
    assert_true(json_is_false(json_object_get(json_array_get(rows, 1), "default")));
    json_decref(root);
}

static void a_static_atlas_that_is_too_small_is_skipped(void **)
{
    write_text("\"é\".txt", "\xEF\xBB\xBFСъешь же ещё этих мягких\r\nφράσεις, Tê Yô.\r\n");
    const program_result result = run_bench(
        "--workload", "page", "--quick", "--text", "\"é\".txt", "--font", "DejaVu Serif",
        "--target", "rgba-depth", "--strategy", "static", "--strategy", "shelf", "--atlas-size",
        "64", "--atlas-pages", "1", "--frames", "1", "--json", "results.json");
    assert_int_equal(result.exit_status, 0);
    assert_contains(result.stderr_text, "quadproof static was skipped");

    json_t *root = load_results(), *rows = json_object_get(root, "results");
    assert_int_equal(json_array_size(json_object_get(root, "skipped")), 1);
    assert_int_equal(json_array_size(rows), 1);
    assert_verified_page_row(json_array_get(rows, 0), "rgba-depth");
    json_decref(root);
}

// A copy of a program finds only the files that are installed relative to it.
static void install_program_with_worker(char *worker_path)
{
    assert_succeeds(qh_create_directory("bin", &error) &&
                    qh_create_directory("libexec/quadproof/adapters", &error));
    assert_int_equal(run_program("cp", BENCH_PROGRAM, "bin/bench").exit_status, 0);
    assert_int_equal(run_program("cp", worker_path, "libexec/quadproof/bench-worker").exit_status,
                     0);
    assert_int_equal(symlink(BENCH_ADAPTER, "libexec/quadproof/adapters/quadproof.so"), 0);
}

static void a_missing_peer_names_its_package(void **)
{
    if (!BENCH_HAS_EGL)
        skip(); // Peers draw only through EGL.
    install_program_with_worker(BENCH_WORKER);
    const program_result result =
        run_program("bin/bench", "--workload", "page", "--quick", "--peers", "--target", "bgra",
                    "--strategy", "auto", "--frames", "1");
    assert_int_equal(result.exit_status, 0);
    assert_contains(result.stderr_text, "install libftgl-dev");
    assert_contains(result.stderr_text, "install libimgui-dev");
    assert_contains(result.stdout_text, "No speedup ratio");
}

static void an_unverified_quadproof_row_fails_the_run(void **)
{
    install_program_with_worker("/bin/false");
    const program_result result = run_program("bin/bench", "--workload", "page", "--quick",
                                              "--strategy", "auto", "--json", "results.json");
    assert_int_equal(result.exit_status, 1);
    assert_contains(result.stdout_text, "UNVERIFIED");

    json_t *root = load_results(), *row = json_array_get(json_object_get(root, "results"), 0);
    assert_true(json_is_false(json_object_get(row, "verified")));
    assert_string_equal(get_json_string(row, "reason"), "the worker process exited with status 1");
    json_decref(root);
}

static void a_write_error_on_stdout_exits_with_status_2(void **)
{
    char *const redirection = "exec \"$@\" >/dev/full";
    assert_bad_input(run_program("sh", "-c", redirection, "sh", BENCH_PROGRAM, "--help"),
                     "cannot write to standard output");
    assert_bad_input(run_program("sh", "-c", redirection, "sh", BENCH_PROGRAM, "--workload", "hud",
                                 "--strategy", "shelf", "--frames", "1", "--json", "-"),
                     "cannot write to standard output");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        temp_directory_test(invalid_options_are_reported_by_name),
        temp_directory_test(invalid_files_are_reported_with_the_cause),
        temp_directory_test(a_short_run_verifies_each_requested_strategy),
        temp_directory_test(a_static_atlas_that_is_too_small_is_skipped),
        temp_directory_test(a_missing_peer_names_its_package),
        temp_directory_test(an_unverified_quadproof_row_fails_the_run),
        temp_directory_test(a_write_error_on_stdout_exits_with_status_2),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
