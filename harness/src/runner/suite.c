#include "runner/suite.h"

#include "results/content_hash.h"
#include "results/scene_hash.h"
#include "support/directory_walk.h"
#include "support/files.h"

#include <dirent.h>
#include <string.h>

typedef struct scene_search {
    qh_suite *suite;
    const char *root; ///< The absolute directory that is searched, with a trailing slash.
} scene_search;

static void free_entry(qh_suite_entry *entry)
{
    free(entry->path);
    free(entry->name);
    free(entry->hash);
}

// The name of the new entry is an absolute path until make_names_relative() runs.
static void add_scene(const scene_search *search, const char *path, const char *relative_path)
{
    char *stem = qh_path_strip_extension(relative_path);
    *qh_array_push(&search->suite->entries) = (qh_suite_entry){
        .path = qh_format_string("%s", path),
        .name = qh_format_string("%s%s", search->root, stem),
    };
    free(stem);
}

static void visit_file(void *context, const char *path, const char *relative_path)
{
    if (qh_path_has_extension(path, ".yaml") || qh_path_has_extension(path, ".yml"))
        add_scene(context, path, relative_path);
}

static void truncate_to_common_ancestor(char *directory, const char *other_directory)
{
    size_t length = 0;
    for (size_t i = 0; directory[i] && directory[i] == other_directory[i]; i++)
        if (directory[i] == '/')
            length = i + 1;
    directory[length] = '\0';
}

static bool add_path(qh_suite *suite, const char *path, qh_error *error)
{
    const bool is_directory = qh_is_directory(path);
    if (!is_directory && !qh_is_file(path))
        return qh_fail(error, "%s: no such scene or directory", path);
    char *directory = is_directory ? qh_format_string("%s", path) : qh_path_get_directory(path);
    char *root = qh_resolve_directory(directory, error);
    free(directory);
    if (!root)
        return false;

    scene_search search = {suite, root};
    bool ok = true;
    if (is_directory)
        ok = qh_walk_directory(path, nullptr, visit_file, &search, error);
    else
        add_scene(&search, path, qh_path_get_basename(path));
    if (suite->directory) {
        truncate_to_common_ancestor(suite->directory, root);
        free(root);
    } else {
        suite->directory = root;
    }
    return ok;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const qh_suite_entry *)left)->name, ((const qh_suite_entry *)right)->name);
}

// A scene that is specified twice runs once. Two different scenes with the same name are an error,
// because they would share a golden. The suite must not be empty.
static bool sort_and_deduplicate_entries(qh_suite *suite, qh_error *error)
{
    qh_suite_entry *entries = suite->entries.items;
    qsort(entries, suite->entries.count, sizeof *entries, compare_names);
    size_t unique_count = 1;
    bool ok = true;
    for (size_t i = 1; i < suite->entries.count; i++) {
        const qh_suite_entry *previous = &entries[unique_count - 1];
        if (compare_names(previous, &entries[i]) != 0) {
            entries[unique_count++] = entries[i];
            continue;
        }
        const char *extension = qh_path_get_extension(entries[i].path);
        if (strcmp(qh_path_get_extension(previous->path), extension) != 0)
            ok = qh_fail(error, "%s and %s would have the same golden", previous->path,
                         entries[i].path);
        free_entry(&entries[i]);
    }
    suite->entries.count = unique_count;
    return ok;
}

// This function also removes the trailing slash of `suite->directory`.
static bool make_names_relative(qh_suite *suite, qh_error *error)
{
    const size_t prefix_length = strlen(suite->directory);
    for (size_t i = 0; i < suite->entries.count; i++) {
        const qh_suite_entry *entry = &suite->entries.items[i];
        if (strncmp(entry->name, suite->directory, prefix_length) != 0)
            return qh_fail(error, "%s is outside the suite %s", entry->path, suite->directory);
        const char *relative_name = entry->name + prefix_length;
        memmove(entry->name, relative_name, strlen(relative_name) + 1);
    }
    if (prefix_length > 1)
        suite->directory[prefix_length - 1] = '\0';
    return true;
}

static void hash_scenes(qh_suite *suite)
{
    qh_string_map input_hashes = {};
    for (size_t i = 0; i < suite->entries.count; i++)
        suite->entries.items[i].hash = qh_hash_scene(suite->entries.items[i].path, &input_hashes);
    qh_string_map_free(&input_hashes);
}

bool qh_suite_discover(qh_suite *suite, char *const *paths, size_t path_count,
                       const char *suite_directory, qh_error *error)
{
    *suite = (qh_suite){};
    for (size_t i = 0; i < path_count; i++) {
        const size_t previous_count = suite->entries.count;
        if (!add_path(suite, paths[i], error))
            return false;
        if (suite->entries.count == previous_count)
            return qh_fail(error, "%s: no scenes (.yaml or .yml files) are in this directory",
                           paths[i]);
    }
    if (!suite->directory)
        return qh_fail(error, "no scenes were specified");
    hash_scenes(suite);
    if (suite_directory) {
        free(suite->directory);
        suite->directory = qh_resolve_directory(suite_directory, error);
    }
    return suite->directory && sort_and_deduplicate_entries(suite, error) &&
           make_names_relative(suite, error);
}

// Adds the hash of each NAME.png and NAME@TAG.png in `directory` to the value in `sums` of the key
// `directory`/NAME, if there is one.
static void add_golden_hashes(qh_string_map *sums, const char *directory)
{
    DIR *stream = opendir(directory);
    for (const struct dirent *entry = nullptr; stream && (entry = readdir(stream));) {
        char *path = qh_path_join(directory, entry->d_name), *stem = qh_path_strip_extension(path);
        char *tag = strrchr(qh_path_get_basename(stem), '@');
        size_t sum = 0;
        if (tag && !qh_string_map_find(sums, stem, &sum))
            *tag = '\0';
        if (strcmp(qh_path_get_extension(path), ".png") == 0 &&
            qh_string_map_find(sums, stem, &sum))
            qh_string_map_put(sums, stem, sum + qh_hash_to_integer(qh_hash_binary_file(path)));
        free(stem);
        free(path);
    }
    if (stream)
        closedir(stream);
}

// Returns a map from the absolute path of each scene, without its extension, to the sum of the
// hashes of its goldens.
static qh_string_map hash_goldens(const qh_suite *suite)
{
    qh_string_map sums = {};
    qh_string_list directories = {};
    for (size_t i = 0; i < suite->entries.count; i++) {
        char *stem = qh_path_join(suite->directory, suite->entries.items[i].name);
        qh_string_map_put(&sums, stem, 0);
        *qh_array_push(&directories) = qh_path_get_directory(stem);
        free(stem);
    }
    qh_string_list_sort(&directories);
    for (size_t i = 0; i < directories.count; i++)
        if (i == 0 || strcmp(directories.items[i - 1], directories.items[i]) != 0)
            add_golden_hashes(&sums, directories.items[i]);
    qh_string_list_free(&directories);
    return sums;
}

void qh_suite_record_scenes(const qh_suite *suite, qh_run *run)
{
    const bool is_sharded = run->shard.count > 1;
    qh_string_map sums = is_sharded ? hash_goldens(suite) : (qh_string_map){};
    for (size_t i = 0; i < suite->entries.count; i++) {
        const qh_suite_entry *entry = &suite->entries.items[i];
        char *stem = qh_path_join(suite->directory, entry->name);
        size_t sum = 0;
        char *golden_hash =
            qh_string_map_find(&sums, stem, &sum) ? qh_format_string("%016zx", sum) : nullptr;
        qh_run_add_suite_scene(run, entry->name, entry->hash, golden_hash);
        free(golden_hash);
        free(stem);
    }
    qh_string_map_free(&sums);
}

void qh_suite_select_shard(qh_suite *suite, qh_shard shard)
{
    qh_suite_entry *entries = suite->entries.items;
    size_t selected_count = 0;
    for (size_t i = 0; i < suite->entries.count; i++) {
        if (qh_shard_contains_test(shard, i))
            entries[selected_count++] = entries[i];
        else
            free_entry(&entries[i]);
    }
    suite->entries.count = selected_count;
}

void qh_suite_free(qh_suite *suite)
{
    for (size_t i = 0; i < suite->entries.count; i++)
        free_entry(&suite->entries.items[i]);
    free(suite->entries.items);
    free(suite->directory);
    *suite = (qh_suite){};
}
