#include "results/staleness.h"

#include "results/content_hash.h"
#include "results/scene_hash.h"
#include "support/files.h"

#include <string.h>

static const char *find_scene_change(const qh_result *result, const char *suite_directory)
{
    char *path = qh_format_scene_path(suite_directory, result);
    qh_string_map input_hashes = {};
    char *hash = qh_hash_scene(path, &input_hashes);
    qh_string_map_free(&input_hashes);
    const char *reason = nullptr;
    if (!qh_is_file(path))
        reason = "its scene no longer exists (--suite selects another suite directory)";
    else if (result->scene_hash && strcmp(hash, result->scene_hash) != 0)
        reason = "its scene has changed since the run, or a text file or font that it reads has; "
                 "run the test again";
    free(hash);
    free(path);
    return reason;
}

// Returns the hash that the golden had at the time of the run, or NULL if it is not known.
static char *get_recorded_golden_hash(const qh_result *result, const char *output_directory,
                                      bool for_renderer)
{
    // The run would have used a renderer-specific golden if there had been one.
    if (for_renderer && !result->has_renderer_golden)
        return qh_format_string(QH_MISSING_FILE_HASH);
    if (result->golden_hash)
        return qh_format_string("%s", result->golden_hash);
    // Release 0.1 recorded no hash, but it kept a copy of each golden that did not match.
    char *copy_path =
        qh_format_readable_artifact_path(output_directory, result, QH_ARTIFACT_EXPECTED);
    char *hash = copy_path && qh_is_file(copy_path) ? qh_hash_binary_file(copy_path) : nullptr;
    free(copy_path);
    return hash;
}

static const char *find_golden_change(const qh_result *result, const char *output_directory,
                                      const char *suite_directory, bool for_renderer)
{
    char *golden_path = qh_format_golden_path(suite_directory, result, for_renderer);
    char *actual_path = qh_format_artifact_path(output_directory, result, QH_ARTIFACT_ACTUAL);
    char *hash = qh_hash_binary_file(golden_path), *actual_hash = qh_hash_binary_file(actual_path);
    char *recorded_hash = get_recorded_golden_hash(result, output_directory, for_renderer);
    const char *reason = nullptr;
    // A golden that equals the image has already been accepted, and accepting it again is harmless.
    if (recorded_hash && strcmp(hash, recorded_hash) != 0 && strcmp(hash, actual_hash) != 0)
        reason = qh_is_file(golden_path)
                     ? "its golden has changed since the run; run the test again"
                     : "its golden has been removed since the run; run the test again";
    free(recorded_hash);
    free(actual_hash);
    free(hash);
    free(actual_path);
    free(golden_path);
    return reason;
}

const char *qh_find_staleness_reason(const qh_result *result, const char *output_directory,
                                     const char *suite_directory, bool for_renderer)
{
    if (result->is_outdated)
        return "its program has run again without this check, which may have been removed";
    const char *reason = result->scene_path ? find_scene_change(result, suite_directory) : nullptr;
    return reason ? reason
                  : find_golden_change(result, output_directory, suite_directory, for_renderer);
}
