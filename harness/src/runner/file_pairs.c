#include "runner/file_pairs.h"

#include "results/content_hash.h"
#include "results/output_directory.h"
#include "support/directory_walk.h"
#include "support/files.h"
#include "support/parallel.h"

#include <string.h>
#include <unistd.h>

typedef struct comparison_batch {
    qh_result *pairs;
    const qh_file_comparison_desc *desc;
} comparison_batch;

static void visit_file(void *context, const char *path, const char *relative_path)
{
    qh_string_list *names = context;
    if (qh_path_has_extension(path, ".png"))
        *qh_array_push(names) = qh_format_string("%s", relative_path);
}

static bool list_png_files(qh_string_list *names, const char *directory,
                           const char *excluded_directory, qh_error *error)
{
    const bool ok = qh_walk_directory(directory, excluded_directory, visit_file, names, error);
    qh_string_list_sort(names);
    return ok;
}

char *qh_format_diff_path(const char *output_directory, const char *file_name)
{
    // The extension keeps its case, so that a.png and a.PNG do not share a diff image.
    const bool is_png = qh_path_has_extension(file_name, ".png");
    const size_t stem_length = strlen(file_name) - (is_png ? strlen(".png") : 0);
    char *diff_name = qh_format_string("%.*s.diff%s", (int)stem_length, file_name,
                                       is_png ? file_name + stem_length : ".png");
    char *path = qh_path_join(output_directory, diff_name);
    free(diff_name);
    return path;
}

static qh_result create_pair(const char *name, const char *expected_directory,
                             const char *actual_directory, const char *output_directory)
{
    char *expected_path = qh_path_join(expected_directory, name);
    char *actual_path = qh_path_join(actual_directory, name);
    char *diff_path = qh_format_diff_path(output_directory, name);
    const qh_result pair = qh_create_file_pair(name, expected_path, actual_path, diff_path);
    free(expected_path);
    free(actual_path);
    free(diff_path);
    return pair;
}

bool qh_discover_file_pairs(qh_run *run, const char *expected_directory,
                            const char *actual_directory, const char *output_directory,
                            qh_error *error)
{
    qh_string_list expected = {}, actual = {};
    const bool ok = list_png_files(&expected, expected_directory, output_directory, error) &&
                    list_png_files(&actual, actual_directory, output_directory, error) &&
                    (expected.count || actual.count ||
                     qh_fail(error, "there is no PNG file in %s or in %s", expected_directory,
                             actual_directory));

    // This loop merges the two sorted lists.
    size_t expected_index = 0, actual_index = 0;
    while (ok && (expected_index < expected.count || actual_index < actual.count)) {
        const int order = expected_index == expected.count ? 1
                          : actual_index == actual.count
                              ? -1
                              : strcmp(expected.items[expected_index], actual.items[actual_index]);
        const bool has_expected = order <= 0, has_actual = order >= 0;
        const char *name =
            has_expected ? expected.items[expected_index] : actual.items[actual_index];
        qh_result pair = create_pair(name, expected_directory, actual_directory, output_directory);
        pair.has_artifact[QH_ARTIFACT_EXPECTED] = has_expected;
        pair.has_artifact[QH_ARTIFACT_ACTUAL] = has_actual;
        *qh_array_push(&run->results) = pair;
        expected_index += has_expected;
        actual_index += has_actual;
    }
    qh_string_list_free(&expected);
    qh_string_list_free(&actual);
    return ok;
}

static void compare_pair_task(void *context, size_t index)
{
    const comparison_batch *batch = context;
    qh_compare_file_pair(&batch->pairs[index], batch->desc);
}

void qh_compare_file_pairs(qh_run *run, const qh_file_comparison_desc *desc)
{
    comparison_batch batch = {run->results.items, desc};
    qh_run_tasks(compare_pair_task, &batch, run->results.count, 0);
}

static bool store_file_pair(qh_result *pair, const char *output_directory, qh_error *error)
{
    const char *expected_path = pair->external_paths[QH_ARTIFACT_EXPECTED];
    char **actual_path = &pair->external_paths[QH_ARTIFACT_ACTUAL];
    char *copy_path = qh_format_artifact_path(output_directory, pair, QH_ARTIFACT_ACTUAL);
    const bool copy_is_input =
        qh_is_same_file(copy_path, expected_path) || qh_is_same_file(copy_path, *actual_path);
    pair->has_golden = pair->status == QH_STATUS_FAIL && !copy_is_input &&
                       (!pair->has_artifact[QH_ARTIFACT_EXPECTED] || qh_is_file(expected_path));
    if (pair->has_golden)
        pair->golden_hash = qh_hash_binary_file(expected_path);

    if (!copy_is_input)
        unlink(copy_path);
    bool ok = true;
    if (pair->has_golden && qh_is_file(*actual_path)) {
        ok = qh_copy_image_file(*actual_path, copy_path, error);
        free(*actual_path);
        *actual_path = nullptr;
    }
    free(copy_path);
    return ok;
}

typedef struct storage_batch {
    qh_result *pairs;
    const char *output_directory;
    char **error_messages; ///< Each pair has an owned message, or NULL.
} storage_batch;

static void store_pair_task(void *context, size_t index)
{
    const storage_batch *batch = context;
    qh_error error;
    if (!store_file_pair(&batch->pairs[index], batch->output_directory, &error))
        batch->error_messages[index] = qh_format_string("%s", error.message);
}

bool qh_store_failed_file_pairs(qh_run *run, const char *expected_directory,
                                const char *output_directory, qh_error *error)
{
    char *suite_directory = realpath(expected_directory, nullptr);
    if (suite_directory)
        qh_run_set_suite(run, suite_directory);
    free(suite_directory);
    storage_batch batch = {run->results.items, output_directory,
                           (char **)qh_alloc(run->results.count, sizeof(char *))};
    qh_run_tasks(store_pair_task, &batch, run->results.count, 0);
    bool ok = true;
    for (size_t i = 0; i < run->results.count; i++) {
        if (ok && batch.error_messages[i])
            ok = qh_fail(error, "%s", batch.error_messages[i]);
        free(batch.error_messages[i]);
    }
    free((void *)batch.error_messages);
    return ok;
}
