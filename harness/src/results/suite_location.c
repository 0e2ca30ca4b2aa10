#include "results/suite_location.h"

#include "support/files.h"

#include <string.h>

static bool contains_any_test(const char *directory, const qh_run *run)
{
    if (!qh_is_directory(directory))
        return false;
    bool found = false;
    for (size_t i = 0; !found && i < run->results.count; i++) {
        const qh_result *result = &run->results.items[i];
        char *path = result->scene_path ? qh_format_scene_path(directory, result)
                                        : qh_format_golden_path(directory, result, false);
        found = qh_is_file(path);
        free(path);
    }
    return found;
}

char *qh_find_suite_directory(const qh_run *run, const char *root)
{
    for (const char *suffix = run->suite_directory;; suffix += strcspn(suffix, "/")) {
        suffix += strspn(suffix, "/");
        char *candidate = qh_format_string("%s/%s", root, suffix);
        if ((!*suffix || qh_is_valid_test_name(suffix)) && contains_any_test(candidate, run))
            return candidate;
        free(candidate);
        if (!*suffix)
            return nullptr;
    }
}

// Returns whether the working directory has a suite at the run's relative suite path.
static bool has_local_suite(const qh_run *run)
{
    const char *path = run->relative_suite_directory;
    if (!path)
        return false;
    return strcmp(path, ".") == 0 ? contains_any_test(path, run)
                                  : qh_is_valid_test_name(path) && qh_is_directory(path);
}

void qh_run_relocate_suite(qh_run *run, bool output_moved)
{
    if (!run->suite_directory)
        return;
    const bool suite_missing = !qh_is_directory(run->suite_directory);
    char *local_path = nullptr;
    if ((output_moved || suite_missing) && has_local_suite(run))
        local_path = qh_format_string("%s", run->relative_suite_directory);
    else if (suite_missing)
        local_path = qh_find_suite_directory(run, ".");
    char *absolute_path = local_path ? realpath(local_path, nullptr) : nullptr;
    free(local_path);
    if (absolute_path) {
        free(run->suite_directory);
        run->suite_directory = absolute_path;
    }
}
