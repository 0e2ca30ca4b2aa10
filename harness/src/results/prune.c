#include "results/prune.h"

#include "results/orphans.h"
#include "results/staleness.h"
#include "support/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool qh_result_is_removed_file(const qh_result *result)
{
    const char *missing = json_string_value(json_object_get(result->metrics, "missing"));
    return result->is_file_pair && missing &&
           strcmp(missing, qh_artifact_get_name(QH_ARTIFACT_ACTUAL)) == 0;
}

// Searches the suite as it is now. A scene that has changed since the run may need its golden
// again, so only unchanged results take part.
static qh_string_list find_current_orphans(const qh_run *run, const char *output_directory,
                                           const char *suite_directory)
{
    qh_run current = {.suite_directory = (char *)suite_directory};
    qh_string_map test_names = {};
    bool has_scenes = run->suite_scenes.count > 0;
    for (size_t i = 0; i < run->results.count; i++) {
        const qh_result *result = &run->results.items[i];
        has_scenes |= result->scene_path != nullptr;
        qh_string_map_put(&test_names, result->name, i);
        if (!result->has_golden &&
            !qh_find_staleness_reason(result, output_directory, suite_directory, false))
            *qh_array_push(&current.results) = *result;
    }
    qh_find_orphans(&current, suite_directory, has_scenes ? nullptr : &test_names);
    qh_string_map_free(&test_names);
    free(current.results.items);
    return current.orphans;
}

// `name` is relative to the suite. A path that a symbolic link leads out of the suite is kept.
static bool remove_golden(const char *suite_directory, const char *name, size_t *removed_count,
                          qh_error *error)
{
    char *path = qh_path_join(suite_directory, name), *directory = qh_path_get_directory(path);
    char *resolved = qh_is_file(path) ? qh_resolve_directory(directory, error) : nullptr;
    bool ok = true;
    if (resolved && strncmp(resolved, suite_directory, strlen(suite_directory)) == 0) {
        ok = unlink(path) == 0 || qh_fail(error, "%s: cannot remove: %s", path, strerror(errno));
        if (ok)
            printf("removed  %s\n", path);
        *removed_count += ok;
    }
    free(resolved);
    free(directory);
    free(path);
    return ok;
}

static bool remove_orphans(const qh_run *run, const char *output_directory,
                           const char *suite_directory, size_t *removed_count, qh_error *error)
{
    qh_string_list current_orphans = find_current_orphans(run, output_directory, suite_directory);
    bool ok = true;
    for (size_t i = 0; ok && i < run->orphans.count; i++) {
        const char *name = run->orphans.items[i];
        if (qh_string_list_contains(&current_orphans, name))
            ok = remove_golden(suite_directory, name, removed_count, error);
        else
            printf("kept     %s: it is no longer an orphan\n", name);
    }
    qh_string_list_free(&current_orphans);
    return ok;
}

bool qh_prune_orphans(const qh_run *run, const char *output_directory, const char *suite_directory,
                      size_t *removed_count, qh_error *error)
{
    for (size_t i = 0; i < run->results.count; i++) {
        const qh_result *result = &run->results.items[i];
        if (!qh_result_is_removed_file(result))
            continue;
        const char *reason =
            qh_find_staleness_reason(result, output_directory, suite_directory, false);
        if (reason)
            printf("kept     %s: %s\n", result->name, reason);
        else if (!remove_golden(suite_directory, result->name, removed_count, error))
            return false;
    }
    return !run->orphans.count ||
           remove_orphans(run, output_directory, suite_directory, removed_count, error);
}
