#include "results/merge.h"

#include "results/coverage.h"
#include "support/directory_walk.h"
#include "support/files.h"

#include <string.h>

typedef struct part_result {
    qh_result *result;
    const char *part_directory; ///< The directory that holds the artifacts of `result`.
} part_result;

typedef struct part_search {
    qh_string_list *directories;
    char *excluded_results_path;
    bool found;
} part_search;

static void visit_file(void *context, const char *path, const char *relative_path)
{
    part_search *search = context;
    if (strcmp(qh_path_get_basename(relative_path), QH_RESULTS_FILE) != 0)
        return;
    char *directory = qh_path_get_directory(path);
    char *absolute_directory = realpath(directory, nullptr);
    if (absolute_directory && !qh_is_same_file(path, search->excluded_results_path)) {
        search->found = true;
        *qh_array_push(search->directories) = qh_format_string("%s", absolute_directory);
    }
    free(directory);
    free(absolute_directory);
}

// Adds the absolute path of every output directory in or under `root`, except `excluded_directory`.
static bool find_part_directories(qh_string_list *directories, const char *root,
                                  const char *excluded_directory, qh_error *error)
{
    part_search search = {
        .directories = directories,
        .excluded_results_path = qh_path_join(excluded_directory, QH_RESULTS_FILE),
    };
    const bool ok = qh_walk_directory(root, nullptr, visit_file, &search, error);
    free(search.excluded_results_path);
    return ok &&
           (search.found || qh_fail(error, "%s: found no " QH_RESULTS_FILE " to merge", root));
}

bool qh_find_parts(char *const *paths, size_t path_count, const char *destination,
                   qh_string_list *directories, qh_error *error)
{
    *directories = (qh_string_list){};
    for (size_t i = 0; i < path_count; i++)
        if (!find_part_directories(directories, paths[i], destination, error))
            return false;
    qh_string_list_sort(directories);
    size_t unique_count = 0;
    for (size_t i = 0; i < directories->count; i++) {
        if (unique_count &&
            strcmp(directories->items[unique_count - 1], directories->items[i]) == 0)
            free(directories->items[i]);
        else
            directories->items[unique_count++] = directories->items[i];
    }
    directories->count = unique_count;
    return true;
}

static void add_unique_strings(qh_string_list *destination, const qh_string_list *source)
{
    for (size_t i = 0; i < source->count; i++)
        qh_string_list_add_unique(destination, source->items[i]);
}

static void copy_suite_and_environment(qh_run *run, const qh_run *part)
{
    free(run->suite_directory);
    free(run->relative_suite_directory);
    json_decref(run->environment);
    run->suite_directory = qh_format_string("%s", part->suite_directory);
    run->relative_suite_directory = part->relative_suite_directory
                                        ? qh_format_string("%s", part->relative_suite_directory)
                                        : nullptr;
    run->environment = json_incref(part->environment);
}

// Shards run on different machines, where the same suite may have different paths, so only the
// last path component is compared.
static bool have_same_suite(const qh_run *run, const qh_run *other_run)
{
    return strcmp(qh_path_get_basename(run->suite_directory),
                  qh_path_get_basename(other_run->suite_directory)) == 0;
}

// Copies what describes the suite from `parts` to `run`.
static bool merge_descriptions(const qh_run *parts, const qh_string_list *directories, qh_run *run,
                               qh_error *error)
{
    bool has_results = false;
    for (size_t i = 0; i < directories->count; i++) {
        const qh_run *part = &parts[i];
        if (part->title && !run->title)
            run->title = qh_format_string("%s", part->title);
        if (!run->environment)
            run->environment = json_incref(part->environment);
        // A conformance run has no suite, nor has a part that stopped before it found its suite.
        if (!part->suite_directory)
            continue;
        // A part without results has opened no GL context, so the first part with results describes
        // the merged run.
        if (!has_results)
            copy_suite_and_environment(run, part);
        else if (part->results.count && !have_same_suite(run, part))
            return qh_fail(error, "%s is a run of the suite %s, but the other runs are of %s",
                           directories->items[i], part->suite_directory, run->suite_directory);
        has_results |= part->results.count > 0;
        add_unique_strings(&run->faults, &part->faults);
        add_unique_strings(&run->orphans, &part->orphans);
    }
    return true;
}

static int compare_names_and_options(const void *left, const void *right)
{
    const qh_result *a = ((const part_result *)left)->result;
    const qh_result *b = ((const part_result *)right)->result;
    const int order = strcmp(a->name, b->name);
    return order ? order : strcmp(a->options ? a->options : "", b->options ? b->options : "");
}

// Moves a result into `run` and copies its artifacts, whose file names change with `repeat_index`.
static bool move_result(qh_run *run, const part_result *source, const char *destination,
                        qh_error *error)
{
    const qh_result *previous =
        run->results.count ? &run->results.items[run->results.count - 1] : nullptr;
    qh_result merged = *source->result;
    merged.repeat_index =
        previous && strcmp(previous->name, merged.name) == 0 ? previous->repeat_index + 1 : 0;
    *qh_array_push(&run->results) = merged;

    bool ok = true;
    for (qh_artifact artifact = 0; ok && artifact < QH_ARTIFACT_COUNT; artifact++) {
        if (!merged.has_artifact[artifact])
            continue;
        char *source_path =
            qh_format_artifact_path(source->part_directory, source->result, artifact);
        char *destination_path = qh_format_artifact_path(destination, &merged, artifact);
        ok = qh_copy_image_file(source_path, destination_path, error);
        free(source_path);
        free(destination_path);
    }
    *source->result = (qh_result){};
    return ok;
}

static bool move_results(qh_run *parts, const qh_string_list *directories, const char *destination,
                         qh_run *run, qh_error *error)
{
    QH_ARRAY(part_result) sources = {};
    for (size_t i = 0; i < directories->count; i++)
        for (size_t j = 0; j < parts[i].results.count; j++)
            *qh_array_push(&sources) =
                (part_result){&parts[i].results.items[j], directories->items[i]};
    if (sources.count)
        qsort(sources.items, sources.count, sizeof *sources.items, compare_names_and_options);
    bool ok = true;
    for (size_t i = 0; ok && i < sources.count; i++)
        ok = move_result(run, &sources.items[i], destination, error);
    free(sources.items);
    return ok;
}

bool qh_merge_parts(const qh_string_list *directories, const char *destination, qh_run *run,
                    qh_error *error)
{
    qh_run *parts = qh_alloc(directories->count, sizeof *parts);
    bool ok = true;
    // A part needs no lock, because it holds a run error while it is being written.
    for (size_t i = 0; ok && i < directories->count; i++) {
        const qh_output_directory unlocked = {directories->items[i], .lock_fd = -1};
        ok = qh_output_directory_read_run(&unlocked, &parts[i], error);
    }
    ok = ok && merge_descriptions(parts, directories, run, error);
    if (ok)
        qh_check_coverage(parts, directories->count, run);
    ok = ok && move_results(parts, directories, destination, run, error);
    for (size_t i = 0; i < directories->count; i++)
        qh_run_free(&parts[i]);
    free(parts);
    return ok;
}

bool qh_clear_parts(const char *output_directory, qh_error *error)
{
    qh_string_list part_directories = {};
    char *parts_root = qh_path_join(output_directory, QH_PARTS_DIRECTORY);
    find_part_directories(&part_directories, parts_root, output_directory, &(qh_error){""});
    bool ok = true;
    for (size_t i = 0; ok && i < part_directories.count; i++) {
        const qh_output_directory unlocked = {part_directories.items[i], .lock_fd = -1};
        ok = qh_output_directory_reset(&unlocked, nullptr, error);
    }
    qh_string_list_free(&part_directories);
    free(parts_root);
    return ok;
}
