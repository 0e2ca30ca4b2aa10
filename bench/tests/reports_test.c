// Tests the report formats and --baseline, on a scene that is small enough to run quickly.
#include "program.h"

#include "support/files.h"
#include <stdlib.h>

#define SCENE_PATH "=<!--,\"a\".yaml"
#define run_small_scene(...)                                                                       \
    run_bench("--workload", SCENE_PATH, "--strategy", "shelf", "--target", "bgra", "--frames",     \
              "2", __VA_ARGS__)

static void write_scene(void)
{
    write_text(SCENE_PATH, "size: [400, 60]\n"
                           "fonts: {sans: DejaVuSans.ttf}\n"
                           "frames:\n"
                           "  - [{text: abcdefghijklm, font: sans, size: 32, at: [4, 40]}]\n"
                           "  - [{text: NOPQRSTUVWXYZ, font: sans, size: 32, at: [4, 40]}]\n"
                           "  - [{text: abcdefghijklm, font: sans, size: 32, at: [4, 40]}]\n");
}

static char *read_report(const char *path)
{
    qh_bytes bytes;
    assert_succeeds(qh_read_file(path, 1 << 20, &bytes, &error));
    return bytes.data;
}

// Parses the JSON that the HTML page embeds for its script.
static json_t *parse_embedded_json(const char *html)
{
    static const char start_tag[] = "<script type=\"application/json\" id=\"data\">";
    const char *start = strstr(html, start_tag);
    const char *end = start ? strstr(start, "</script>") : nullptr;
    if (!end)
        fail_test("the page has no data element");
    start += strlen(start_tag);
    json_error_t error;
    json_t *root = json_loadb(start, (size_t)(end - start), JSON_REJECT_DUPLICATES, &error);
    if (!root)
        fail_test("the data element is invalid: %s", error.text);
    return root;
}

static json_t *get_first_row(const json_t *root)
{
    return json_array_get(json_object_get(root, "results"), 0);
}

static void reports_recommend_an_atlas_and_escape_the_scene_name(void **)
{
    write_scene();
    const program_result result = run_small_scene("--json", "results.json", "--csv", "a.csv",
                                                  "--html", "a.html", "--markdown", "a.md");
    assert_int_equal(result.exit_status, 0);
    assert_contains(result.stdout_text,
                    "qp_atlas_desc atlas = {.strategy = QP_STRATEGY_SHELF, .page_px");
    char *csv = read_report("a.csv"), *html = read_report("a.html");
    assert_contains(csv, "\n\"'=<!--,\"\"a\"\".yaml\",quadproof,shelf,bitmap,bgra,true,13,2,");
    assert_null(strstr(html, "<!--"));
    char *markdown = read_report("a.md");
    assert_contains(markdown, "\n| `" SCENE_PATH "` | bgra | `quadproof` `shelf` | ");
    free(markdown);

    json_t *root = load_results(), *embedded = parse_embedded_json(html),
           *row = get_first_row(root);
    assert_true(json_equal(root, embedded));
    assert_verified_row(row, SCENE_PATH, "quadproof", "bgra");
    assert_true(get_json_number(row, "misses") == 26);
    assert_true(get_json_number(row, "belady_multiple") == 1);
    const json_t *sweep = get_json_array(row, "sweep");
    assert_int_equal(json_array_size(sweep), 5);
    assert_true(get_json_number(json_array_get(sweep, 4), "fewest_misses") == 26);
    assert_int_equal(json_array_size(get_json_array(row, "atlas_times")), 7);
    assert_int_equal(strlen(get_json_string(json_object_get(root, "environment"), "date")), 20);
    json_decref(embedded);
    json_decref(root);
    free(html);
    free(csv);
}

static void a_counter_that_grew_fails_the_baseline(void **)
{
    write_scene();
    assert_int_equal(run_small_scene("--quick", "--json", "results.json").exit_status, 0);
    // No run is slower than this baseline time, so only the counters can regress.
    json_t *root = load_results();
    assert_int_equal(json_object_set_new(json_object_get(get_first_row(root), "frame_ms"), "p50",
                                         json_real(1e9)),
                     0);
    assert_int_equal(json_object_del(get_first_row(root), "net_ms"), 0);
    assert_int_equal(json_object_del(json_object_get(get_first_row(root), "frame_ms"), "p95"), 0);
    assert_int_equal(json_dump_file(root, "old.json", 0), 0);
    json_decref(root);

    const program_result unchanged = run_small_scene("--quick", "--baseline", "old.json");
    assert_contains(unchanged.stdout_text,
                    "rows compared 1, no counter grew, timings not evaluated 1");
    assert_int_equal(unchanged.exit_status, 0);
    const program_result regressed = run_small_scene("--quick", "--baseline", "old.json",
                                                     "--atlas-size", "48", "--atlas-pages", "1");
    assert_contains(regressed.stdout_text, "misses grew from 26 to");
    assert_int_equal(regressed.exit_status, 1);

    write_text(
        "trimmed.json",
        "{\"results\": [{\"workload\": \"=<!--,\\\"a\\\".yaml\", \"renderer\": \"quadproof\", "
        "\"strategy\": \"shelf\", \"target\": \"bgra\", \"misses\": 25, \"verified\": true}]}");
    const program_result trimmed = run_small_scene("--quick", "--baseline", "trimmed.json");
    assert_contains(trimmed.stdout_text, "from 25 to 26");
    assert_int_equal(trimmed.exit_status, 1);

    write_text("cut.json", "{\n\"results\": [");
    assert_bad_input(run_small_scene("--baseline", "cut.json"),
                     "cut.json:2: invalid baseline JSON");
    assert_bad_input(run_bench("--workload", "hud", "--baseline", "old.json"),
                     "has no verified row");
}

static void a_baseline_of_release_0_1_loads(void **)
{
    write_scene();
    const program_result result = run_small_scene("--quick", "--baseline", BENCH_RELEASE_RESULTS,
                                                  "--atlas-size", "48", "--atlas-pages", "1");
    assert_contains(result.stdout_text, "shelf on bgra: misses grew from 26 to");
    assert_contains(result.stdout_text, "rows compared 1, ");
    assert_int_equal(result.exit_status, 1);
}

static void history_combines_runs_with_their_commits(void **)
{
    write_scene();
    assert_int_equal(
        run_small_scene("--quick", "--commit", "</script>", "--json", "a.json").exit_status, 0);
    assert_int_equal(
        run_bench("--history", BENCH_RELEASE_RESULTS, "a.json", "--html", "a.html").exit_status, 0);
    char *html = read_report("a.html");
    json_t *root = parse_embedded_json(html), *runs = get_json_array(root, "history");
    assert_int_equal(json_array_size(runs), 2);
    assert_string_equal(get_json_string(json_array_get(runs, 0), "commit"), "");
    assert_string_equal(get_json_string(json_array_get(runs, 1), "commit"), "</script>");
    assert_true(get_json_number(get_first_row(json_array_get(runs, 0)), "frame_ms") > 0);
    assert_true(get_json_number(get_first_row(json_array_get(runs, 1)), "net_ms") > 0);
    json_decref(root);
    free(html);

    write_text("other.json", "[]");
    assert_bad_input(run_bench("--history", "other.json", "--html", "a.html"),
                     "other.json: has no \"results\" array");
    assert_bad_input(run_bench("--history", "a.json"), "--html FILE");
    assert_bad_input(run_bench("--history", "a.json", "--html", "a.json"), "is also an input");
}

static void a_scene_with_solid_text_uses_a_depth_target(void **)
{
    // Only the last frame is verified, and the reference renderer supports that frame.
    write_text(SCENE_PATH, "size: [80, 60]\n"
                           "fonts: {sans: DejaVuSans.ttf}\n"
                           "camera: {eye: [0, 0, 10]}\n"
                           "frames:\n"
                           "  - [{text: A, mode: solid, depth: 4, scale: 0.2, plane: {}}]\n"
                           "  - [{text: B, at: [4, 40]}]\n");
    const program_result result = run_small_scene("--quick");
    assert_int_equal(result.exit_status, 0);
    assert_contains(result.stdout_text, "on rgba-depth");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        temp_directory_test(reports_recommend_an_atlas_and_escape_the_scene_name),
        temp_directory_test(a_counter_that_grew_fails_the_baseline),
        temp_directory_test(a_baseline_of_release_0_1_loads),
        temp_directory_test(history_combines_runs_with_their_commits),
        temp_directory_test(a_scene_with_solid_text_uses_a_depth_target),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
