#include "report/history.h"

#include "report/json_values.h"
#include "support/memory.h"

static json_t *copy_strings(const json_t *object, const char *const *keys, size_t key_count)
{
    json_t *copy = json_object();
    for (size_t i = 0; i < key_count; i++)
        json_object_set_new(copy, keys[i], json_string(bench_json_get_string(object, keys[i])));
    return copy;
}

// The entry holds only what the page shows, so that the page stays small with hundreds of runs.
static json_t *summarize_run(const char *path, const json_t *root)
{
    static const char *const run_keys[] = {"commit", "date", "processor", "gl_renderer"};
    static const char *const row_keys[] = {"workload", "target", "renderer", "strategy", "mode"};
    json_t *run = copy_strings(json_object_get(root, "environment"), run_keys, QH_COUNT(run_keys));
    json_t *rows = json_array();
    size_t index;
    const json_t *row;
    json_array_foreach (json_object_get(root, "results"), index, row) {
        if (!json_is_true(json_object_get(row, "verified")))
            continue;
        json_t *point = copy_strings(row, row_keys, QH_COUNT(row_keys));
        json_object_update_new(
            point,
            json_pack("{sf sf}", "frame_ms",
                      bench_json_get_number(json_object_get(row, "frame_ms"), "p50"), "net_ms",
                      bench_json_get_number(json_object_get(row, "net_ms"), "p50")));
        json_array_append_new(rows, point);
    }
    json_object_update_new(
        run, json_pack("{so so}", "file", bench_json_encode_string(path), "results", rows));
    return run;
}

static bool append_run(json_t *runs, const char *path, qh_error *error)
{
    json_t *root = bench_json_load_file(path, "history", error);
    if (!root)
        return false;
    const bool has_results = json_is_array(json_object_get(root, "results"));
    if (has_results)
        json_array_append_new(runs, summarize_run(path, root));
    json_decref(root);
    return has_results ||
           qh_fail(error,
                   "%s: has no \"results\" array; --history reads the --json files of "
                   "runs without --compare",
                   path);
}

json_t *bench_history_load(char *const *paths, size_t path_count, qh_error *error)
{
    json_t *runs = json_array();
    for (size_t i = 0; i < path_count; i++) {
        if (!append_run(runs, paths[i], error)) {
            json_decref(runs);
            return nullptr;
        }
    }
    return json_pack("{so}", "history", runs);
}
