#include "results/accept.h"

#include "results/content_hash.h"
#include "results/output_directory.h"
#include "results/prune.h"
#include "results/staleness.h"
#include "results/suite_location.h"
#include "support/files.h"
#include "support/image/png_file.h"
#include "support/names.h"
#include "support/string_map.h"

#include <string.h>

typedef struct accept_state {
    const qh_accept_desc *desc;
    qh_run run;
    char *suite_directory; ///< An absolute path with a trailing slash.
    qh_string_map selected_names;
    // A merged run may hold several results for one golden, so these two sets are keyed by path.
    qh_string_map passing_goldens; ///< The goldens that at least one result matched.
    qh_string_map queued_goldens;  ///< The goldens of `queued_results`.
    QH_ARRAY(const qh_result *) queued_results;
    size_t rejected_count;
    qh_error *error;
} accept_state;

static bool contains_key(const qh_string_map *set, const char *key)
{
    return qh_string_map_find(set, key, &(size_t){});
}

static bool has_unexpected_failure(const qh_result *result, qh_check check)
{
    for (size_t i = 0; result->status != QH_STATUS_EXPECTED_FAILURE && i < result->failures.count;
         i++)
        if (result->failures.items[i].check == check && !result->failures.items[i].is_expected)
            return true;
    return false;
}

static bool has_unexpected_golden_failure(const qh_result *result)
{
    return has_unexpected_failure(result, QH_CHECK_GOLDEN);
}

// Returns why the image of `result` must not become a golden, or NULL.
static const char *find_rejection_reason(const qh_result *result)
{
    if (qh_result_has_failure(result, QH_CHECK_FLAKY))
        return "it is flaky: a repetition differed from its first run";
    if (has_unexpected_failure(result, QH_CHECK_REFERENCE))
        return "its image also failed this check: reference";
    if (has_unexpected_failure(result, QH_CHECK_INVARIANCE))
        return "its image also failed this check: law";
    if (qh_result_has_failure(result, QH_CHECK_RENDER))
        return "its image also failed this check: render";
    const bool has_stored_image =
        result->has_artifact[QH_ARTIFACT_ACTUAL] && !result->external_paths[QH_ARTIFACT_ACTUAL];
    return has_stored_image ? nullptr : "the run produced no image";
}

bool qh_result_is_acceptable(const qh_result *result)
{
    return has_unexpected_golden_failure(result) && !find_rejection_reason(result);
}

// Returns whether `name` ends with a slash followed by `suffix`.
static bool has_path_suffix(const char *name, const char *suffix)
{
    const size_t name_length = strlen(name), suffix_length = strlen(suffix);
    return name_length > suffix_length && name[name_length - suffix_length - 1] == '/' &&
           strcmp(name + name_length - suffix_length, suffix) == 0;
}

static bool is_scene_or_golden(const accept_state *state, const qh_result *result, const char *path)
{
    const char *suite = state->suite_directory;
    char *scene_path = result->scene_path ? qh_format_scene_path(suite, result) : nullptr;
    char *golden_path = qh_format_golden_path(suite, result, result->has_renderer_golden);
    const bool matches =
        (scene_path && qh_is_same_file(path, scene_path)) || qh_is_same_file(path, golden_path);
    free(scene_path);
    free(golden_path);
    return matches;
}

// Adds the test that `selector` identifies to `selected_names`. An exact match takes precedence
// over suffix matches.
static bool select_test(accept_state *state, const char *selector)
{
    const char *match = nullptr, *other_match = nullptr;
    const bool is_path = qh_is_file(selector);
    qh_name_suggestion suggestion = {.input = selector};
    for (size_t i = 0; i < state->run.results.count; i++) {
        const qh_result *result = &state->run.results.items[i];
        if (strcmp(result->name, selector) == 0 ||
            (is_path && is_scene_or_golden(state, result, selector))) {
            match = result->name;
            other_match = nullptr;
            break;
        }
        if (has_path_suffix(result->name, selector)) {
            if (match && strcmp(match, result->name) != 0)
                other_match = result->name;
            else
                match = result->name;
        }
        qh_name_suggestion_add_candidate(&suggestion, result->name);
    }
    if (other_match)
        return qh_fail(state->error, "\"%s\" is ambiguous: it could be %s or %s", selector, match,
                       other_match);
    if (!match)
        return qh_fail(state->error, "%s has no test \"%s\"%s", state->desc->output_directory,
                       selector, qh_format_suggestion(suggestion.best_match).message);
    qh_string_map_put(&state->selected_names, match, 0);
    return true;
}

static char *format_source_path(const accept_state *state, const qh_result *result)
{
    return qh_format_artifact_path(state->desc->output_directory, result, QH_ARTIFACT_ACTUAL);
}

static char *format_destination_path(const accept_state *state, const qh_result *result)
{
    return qh_format_golden_path(state->suite_directory, result,
                                 result->has_renderer_golden || state->desc->for_renderer);
}

// Resolves the symbolic links in the longest prefix of `path` that exists, and appends a slash. A
// write to `path` stays under that prefix, because the missing directories are created in it.
static char *resolve_existing_prefix(const char *path)
{
    char *prefix = qh_format_string("%s", path);
    char *resolved = realpath(prefix, nullptr);
    for (char *slash = nullptr; !resolved && (slash = strrchr(prefix, '/'));) {
        *slash = '\0';
        resolved = realpath(prefix, nullptr);
    }
    char *with_slash = qh_format_string("%s/", resolved ? resolved : "");
    free(prefix);
    free(resolved);
    return with_slash;
}

static bool validate_destination(accept_state *state, const qh_result *result)
{
    const char *suite = state->suite_directory;
    char *golden_path = format_destination_path(state, result);
    char *resolved_prefix = resolve_existing_prefix(golden_path);
    bool ok = true;
    if (strncmp(resolved_prefix, suite, strlen(suite)) != 0)
        ok = qh_fail(state->error, "%s is outside the suite %s", golden_path, suite);
    else if (state->desc->for_renderer && !result->renderer)
        ok = qh_fail(state->error, "--for-renderer: the renderer of %s is unknown", result->name);
    free(golden_path);
    free(resolved_prefix);
    return ok;
}

static bool validate_source(accept_state *state, const qh_result *result)
{
    char *path = format_source_path(state, result);
    qh_image image;
    const bool ok = qh_png_read(path, &image, state->error);
    qh_image_free(&image);
    free(path);
    return ok;
}

static void collect_passing_goldens(accept_state *state)
{
    for (size_t i = 0; i < state->run.results.count; i++) {
        const qh_result *result = &state->run.results.items[i];
        if (result->status != QH_STATUS_PASS || !result->has_golden)
            continue;
        char *golden_path = format_destination_path(state, result);
        qh_string_map_put(&state->passing_goldens, golden_path, i);
        free(golden_path);
    }
}

static void reject_result(accept_state *state, const char *title, const char *reason)
{
    state->rejected_count++;
    printf("rejected %s: %s\n", title, reason);
}

// Queues an acceptable image, unless it is stale or its golden already has one.
static bool queue_result(accept_state *state, const qh_result *result, const char *title,
                         const char *golden_path)
{
    if (!validate_destination(state, result))
        return false;
    const char *staleness_reason =
        qh_find_staleness_reason(result, state->desc->output_directory, state->suite_directory,
                                 result->has_renderer_golden || state->desc->for_renderer);
    if (staleness_reason) {
        reject_result(state, title, staleness_reason);
    } else if (!contains_key(&state->queued_goldens, golden_path)) {
        qh_string_map_put(&state->queued_goldens, golden_path, 0);
        *qh_array_push(&state->queued_results) = result;
        return validate_source(state, result);
    }
    return true;
}

// Queues the image of a selected result, or prints why its golden stays unchanged.
static bool classify_result(accept_state *state, const qh_result *result)
{
    char *golden_path = format_destination_path(state, result);
    char *title = qh_result_format_title(result);
    const char *rejection_reason = contains_key(&state->passing_goldens, golden_path)
                                       ? "the same golden passed with other options"
                                       : find_rejection_reason(result);
    const bool aborted = result->status == QH_STATUS_ERROR ||
                         qh_result_has_failure(result, QH_CHECK_FLAKY) ||
                         qh_result_has_failure(result, QH_CHECK_CRASH) ||
                         qh_result_has_failure(result, QH_CHECK_TIMEOUT);
    bool ok = true;
    if (qh_result_is_removed_file(result)) {
        if (!state->desc->prune)
            printf("kept     %s: it has no new image; --prune removes it\n", title);
    } else if (!has_unexpected_golden_failure(result) && !(aborted && rejection_reason))
        printf("kept     %s: %s\n", title,
               qh_result_has_failure(result, QH_CHECK_GOLDEN) ||
                       result->status == QH_STATUS_EXPECTED_FAILURE
                   ? "it is expected to fail"
                   : "its golden did not fail");
    else if (rejection_reason)
        reject_result(state, title, rejection_reason);
    else
        ok = queue_result(state, result, title, golden_path);
    free(golden_path);
    free(title);
    return ok;
}

static bool replace_golden(accept_state *state, const qh_result *result)
{
    char *source_path = format_source_path(state, result);
    char *golden_path = format_destination_path(state, result);
    const bool ok = qh_copy_image_file(source_path, golden_path, state->error);
    if (ok)
        printf("accepted %s\n", golden_path);
    free(source_path);
    free(golden_path);
    return ok;
}

static const char *get_reason(const qh_result *run_error)
{
    return run_error->reason ? run_error->reason : QH_UNFINISHED_RUN_REASON;
}

// Always returns false.
static bool report_run_error(accept_state *state, const qh_result *run_error)
{
    return qh_fail(state->error, "%s has no image to accept: %s", state->desc->output_directory,
                   run_error ? get_reason(run_error) : "its run has no suite");
}

static bool has_variant(const qh_result *result, const char *variant)
{
    return result->variant && strcmp(result->variant, variant) == 0;
}

// Makes the golden of `variant` the destination of each result that ran with it or, if there is no
// such result, of each that ran with no variant.
static bool redirect_to_variant(accept_state *state, const char *variant)
{
    bool is_tested = false, is_used = false;
    for (size_t i = 0; i < state->run.results.count; i++)
        is_tested |= has_variant(&state->run.results.items[i], variant);
    for (size_t i = 0; i < state->run.results.count; i++) {
        qh_result *result = &state->run.results.items[i];
        if (result->is_file_pair)
            return qh_fail(state->error,
                           "--variant does not apply to the output of `quadproof diff`");
        if (!is_tested && !result->variant && !result->is_run_error)
            result->variant = qh_format_string("%s", variant);
        if (!has_variant(result, variant))
            continue;
        is_used = true;
        if (result->has_variant_golden)
            continue;
        // The run would have used the variant's golden if there had been one.
        result->has_variant_golden = true;
        result->has_renderer_golden = false;
        free(result->golden_hash);
        result->golden_hash = qh_format_string(QH_MISSING_FILE_HASH);
    }
    return is_used || qh_fail(state->error, "--variant: %s has no results of the variant \"%s\"",
                              state->desc->output_directory, variant);
}

static bool is_selected(const accept_state *state, const qh_result *result)
{
    if (state->desc->variant && !has_variant(result, state->desc->variant))
        return false;
    if (state->desc->name_count)
        return contains_key(&state->selected_names, result->name);
    return has_unexpected_golden_failure(result) || qh_result_has_failure(result, QH_CHECK_FLAKY);
}

static bool accept_selected_images(accept_state *state)
{
    const qh_accept_desc *desc = state->desc;
    for (size_t i = 0; i < desc->name_count; i++)
        if (!select_test(state, desc->names[i]))
            return false;
    if (desc->variant && !redirect_to_variant(state, desc->variant))
        return false;
    collect_passing_goldens(state);
    for (size_t i = 0; i < state->run.results.count; i++) {
        const qh_result *result = &state->run.results.items[i];
        if (is_selected(state, result) && !classify_result(state, result))
            return false;
    }

    const size_t queued_count = state->queued_results.count;
    qh_run_remove_abandoned_files(&state->run, state->suite_directory);
    for (size_t i = 0; i < queued_count; i++)
        if (!replace_golden(state, state->queued_results.items[i]))
            return false;
    size_t removed_count = 0;
    if (desc->prune && !qh_prune_orphans(&state->run, desc->output_directory,
                                         state->suite_directory, &removed_count, state->error))
        return false;
    const qh_result *run_error = qh_run_find_run_error(&state->run);
    const bool is_empty =
        desc->name_count + queued_count + state->rejected_count + removed_count == 0;
    if (run_error && is_empty)
        return report_run_error(state, run_error);
    if (run_error)
        printf("other images may be missing: %s\n", get_reason(run_error));
    else if (is_empty)
        puts("nothing to accept: no golden has a new image");
    return true;
}

static bool resolve_suite_directory(accept_state *state)
{
    if (!state->run.suite_directory)
        return report_run_error(state, qh_run_find_run_error(&state->run));
    const char *requested = state->desc->suite_directory;
    const char *directory = requested ? requested : state->run.suite_directory;
    // The run may have covered only a subdirectory of the requested suite.
    char *subdirectory = requested ? qh_find_suite_directory(&state->run, requested) : nullptr;
    if (qh_is_directory(directory))
        state->suite_directory =
            qh_resolve_directory(subdirectory ? subdirectory : directory, state->error);
    free(subdirectory);
    return state->suite_directory ||
           qh_fail(state->error, "%s: no such suite directory; specify it with --suite", directory);
}

bool qh_accept_images(const qh_accept_desc *desc, size_t *rejected_count, qh_error *error)
{
    accept_state state = {.desc = desc, .error = error};
    qh_output_directory directory;
    const bool ok = (qh_output_directory_open(&directory, desc->output_directory, error) ||
                     qh_fail(error, "%s; run the tests first", error->message)) &&
                    qh_output_directory_read_run(&directory, &state.run, error) &&
                    resolve_suite_directory(&state) && accept_selected_images(&state);
    *rejected_count = state.rejected_count;
    qh_output_directory_close(&directory);
    qh_run_free(&state.run);
    qh_string_map_free(&state.selected_names);
    qh_string_map_free(&state.passing_goldens);
    qh_string_map_free(&state.queued_goldens);
    free(state.queued_results.items);
    free(state.suite_directory);
    return ok;
}
