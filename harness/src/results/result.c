#include "results/result.h"

#include "support/files.h"

#include <string.h>

qh_failure *qh_result_add_failure(qh_result *result, qh_check check, char *message)
{
    qh_failure *failure = qh_array_push(&result->failures);
    *failure = (qh_failure){.check = check};
    failure->message = message;
    if (result->status != QH_STATUS_ERROR)
        result->status = QH_STATUS_FAIL;
    return failure;
}

void qh_result_skip_check(qh_result *result, qh_check check, const char *reason)
{
    *qh_array_push(&result->skipped_checks) =
        (qh_skipped_check){check, qh_format_string("%s", reason)};
}

void qh_result_set_status(qh_result *result, qh_status status, const char *reason)
{
    free(result->reason);
    result->reason = qh_format_string("%s", reason);
    result->status = status;
}

bool qh_result_has_failure(const qh_result *result, qh_check check)
{
    for (size_t i = 0; i < result->failures.count; i++)
        if (result->failures.items[i].check == check)
            return true;
    return false;
}

void qh_result_free(qh_result *result)
{
    for (size_t i = 0; i < result->failures.count; i++) {
        qh_failure *failure = &result->failures.items[i];
        free(failure->message);
        qh_string_list_free(&failure->notes);
        json_decref(failure->details);
    }
    free(result->failures.items);
    for (size_t i = 0; i < result->skipped_checks.count; i++)
        free(result->skipped_checks.items[i].reason);
    free(result->skipped_checks.items);
    for (qh_artifact artifact = 0; artifact < QH_ARTIFACT_COUNT; artifact++)
        free(result->external_paths[artifact]);
    json_decref(result->metrics);
    json_decref(result->producer);
    qh_string_list_free(&result->detected_faults);
    free(result->name);
    free(result->scene_path);
    free(result->options);
    free(result->renderer);
    free(result->adapter);
    free(result->variant);
    qh_string_list_free(&result->inapplicable_faults);
    free(result->scene_hash);
    free(result->golden_hash);
    free(result->reason);
    *result = (qh_result){};
}

char *qh_result_format_title(const qh_result *result)
{
    return result->options ? qh_format_string("%s (%s)", result->name, result->options)
                           : qh_format_string("%s", result->name);
}

static void write_failures(FILE *stream, const qh_result *result)
{
    if (result->reason)
        fprintf(stream, "%s\n", result->reason);
    for (size_t i = 0; i < result->failures.count; i++) {
        const qh_failure *failure = &result->failures.items[i];
        fprintf(stream, "%s%s: %s\n", qh_check_get_name(failure->check),
                failure->is_expected ? " (expected)" : "", failure->message);
        for (size_t j = 0; j < failure->notes.count; j++)
            fprintf(stream, "  %s\n", failure->notes.items[j]);
    }
}

static void write_skipped_checks(FILE *stream, const qh_result *result)
{
    for (size_t i = 0; i < result->skipped_checks.count; i++) {
        const qh_skipped_check *skipped = &result->skipped_checks.items[i];
        fprintf(stream, "skipped %s: %s\n", qh_check_get_name(skipped->check), skipped->reason);
    }
}

static char *write_to_string(void (*write_text)(FILE *stream, const qh_result *result),
                             const qh_result *result)
{
    char *text = nullptr;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    if (!stream)
        qh_exit_out_of_memory();
    write_text(stream, result);
    if (fclose(stream) != 0)
        qh_exit_out_of_memory();
    return text;
}

char *qh_result_format_failures(const qh_result *result)
{
    return write_to_string(write_failures, result);
}

char *qh_result_format_skipped_checks(const qh_result *result)
{
    return write_to_string(write_skipped_checks, result);
}

// Joins the two paths, and frees `relative_path`.
static char *join_owned_path(const char *directory, char *relative_path)
{
    char *path = qh_path_join(directory, relative_path);
    free(relative_path);
    return path;
}

char *qh_format_artifact_path(const char *output_directory, const qh_result *result,
                              qh_artifact artifact)
{
    const char *suffix = qh_artifact_get_name(artifact);
    const char *extension = artifact == QH_ARTIFACT_SCENE ? "yaml" : "png";
    return join_owned_path(
        output_directory,
        result->repeat_index
            ? qh_format_string("%s~%d.%s.%s", result->name, result->repeat_index, suffix, extension)
            : qh_format_string("%s.%s.%s", result->name, suffix, extension));
}

char *qh_format_readable_artifact_path(const char *output_directory, const qh_result *result,
                                       qh_artifact artifact)
{
    if (!result->has_artifact[artifact])
        return nullptr;
    const char *external_path = result->external_paths[artifact];
    return external_path ? qh_format_string("%s", external_path)
                         : qh_format_artifact_path(output_directory, result, artifact);
}

char *qh_format_golden_path(const char *suite_directory, const qh_result *result, bool for_renderer)
{
    if (result->is_file_pair)
        return qh_path_join(suite_directory, result->name);
    const char *adapter = result->adapter, *renderer = for_renderer ? result->renderer : nullptr;
    const char *variant = result->has_variant_golden ? result->variant : nullptr;
    char *tags = qh_format_string(
        "%s%s%s%s%s%s", adapter ? "+adapter-" : "", adapter ? adapter : "", variant ? "+" : "",
        variant ? variant : "", renderer ? "+" : "", renderer ? renderer : "");
    if (tags[0])
        tags[0] = '@';
    char *relative_path = qh_format_string("%s%s.png", result->name, tags);
    free(tags);
    return join_owned_path(suite_directory, relative_path);
}

char *qh_format_scene_path(const char *suite_directory, const qh_result *result)
{
    const char *extension = qh_path_get_extension(result->scene_path);
    return join_owned_path(suite_directory, qh_format_string("%s%s", result->name, extension));
}

bool qh_is_valid_test_name(const char *name)
{
    for (const char *component = name;; component++) {
        const size_t length = strcspn(component, "/");
        if (length <= 2 && strspn(component, ".") == length)
            return false;
        component += length;
        if (!*component)
            return true;
    }
}

bool qh_validate_variant(const char *variant, qh_error *error)
{
    if (!variant)
        return true;
    const size_t length =
        strspn(variant, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-");
    if (length == 0 || length > QH_MAX_VARIANT_LENGTH || variant[length])
        return qh_fail(
            error,
            "the variant \"%.80s\" must be 1 to %zu ASCII letters, digits, \".\", \"_\" or \"-\"",
            variant, QH_MAX_VARIANT_LENGTH);
    return strstr(variant, "adapter-") != variant ||
           qh_fail(error,
                   "the variant \"%s\" starts with \"adapter-\", which is reserved for the goldens "
                   "of adapters",
                   variant);
}

void qh_append_variant_option(char **options, const char *variant)
{
    char *previous = *options;
    if (!variant)
        return;
    *options = qh_format_string("%s%s--variant %s", previous ? previous : "", previous ? " " : "",
                                variant);
    free(previous);
}

void qh_result_set_variant(qh_result *result, const char *variant)
{
    result->variant = variant ? qh_format_string("%s", variant) : nullptr;
    qh_append_variant_option(&result->options, variant);
}

bool qh_parse_shard(const char *text, qh_shard *shard, qh_error *error)
{
    if (!text)
        return true;
    char *end = nullptr;
    const long index = strtol(text, &end, 10);
    const long count = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (*end || index < 1 || index > count || count > QH_MAX_SHARDS)
        return qh_fail(error, "--shard takes K/N, with K from 1 to N and N up to %d, not \"%s\"",
                       QH_MAX_SHARDS, text);
    *shard = (qh_shard){(int)index, (int)count};
    return true;
}

bool qh_shard_contains_test(qh_shard shard, size_t test_index)
{
    return shard.count == 0 || test_index % (size_t)shard.count == (size_t)shard.index - 1;
}

// Returns the absolute `directory` relative to the working directory, or NULL if it is outside.
static char *format_relative_directory(const char *directory)
{
    char *working_directory = qh_resolve_directory(".", &(qh_error){""});
    char *with_slash = qh_path_join(directory, "");
    const size_t prefix_length = working_directory ? strlen(working_directory) : 0;
    char *relative = nullptr;
    if (working_directory && strncmp(with_slash, working_directory, prefix_length) == 0)
        relative =
            qh_format_string("%s", with_slash[prefix_length] ? directory + prefix_length : ".");
    free(with_slash);
    free(working_directory);
    return relative;
}

void qh_run_set_suite(qh_run *run, const char *directory)
{
    free(run->suite_directory);
    free(run->relative_suite_directory);
    run->suite_directory = qh_format_string("%s", directory);
    run->relative_suite_directory = format_relative_directory(directory);
}

void qh_run_add_suite_scene(qh_run *run, const char *name, const char *hash,
                            const char *golden_hash)
{
    *qh_array_push(&run->suite_scenes) =
        (qh_scene_version){qh_format_string("%s", name), qh_format_string("%s", hash),
                           golden_hash ? qh_format_string("%s", golden_hash) : nullptr};
}

const qh_result *qh_run_find_run_error(const qh_run *run)
{
    for (size_t i = 0; i < run->results.count; i++)
        if (run->results.items[i].is_run_error)
            return &run->results.items[i];
    return nullptr;
}

const char *qh_run_get_title(const qh_run *run)
{
    if (run->title)
        return run->title;
    return run->suite_directory ? qh_path_get_basename(run->suite_directory) : "quadproof";
}

size_t qh_run_count_results(const qh_run *run, qh_status status)
{
    size_t count = 0;
    for (size_t i = 0; i < run->results.count; i++)
        count += run->results.items[i].status == status;
    return count;
}

size_t qh_run_count_skipped_checks(const qh_run *run)
{
    size_t count = 0;
    for (size_t i = 0; i < run->results.count; i++)
        count += run->results.items[i].skipped_checks.count;
    return count;
}

size_t qh_run_count_fault_detections(const qh_run *run, const char *fault)
{
    size_t count = 0;
    for (size_t i = 0; i < run->results.count; i++)
        count += qh_string_list_contains(&run->results.items[i].detected_faults, fault);
    return count;
}

static bool is_partial_run(const qh_run *run)
{
    return run->shard.count > 1;
}

bool qh_run_is_fault_inapplicable(const qh_run *run, const char *fault)
{
    bool is_listed = false;
    for (size_t i = 0; i < run->results.count; i++) {
        const qh_result *result = &run->results.items[i];
        if (qh_string_list_contains(&result->inapplicable_faults, fault))
            is_listed = true;
        else if (result->status == QH_STATUS_PASS && result->has_golden)
            return false;
    }
    return is_listed;
}

bool qh_run_missed_fault(const qh_run *run, const char *fault)
{
    return !is_partial_run(run) && !qh_run_find_run_error(run) &&
           qh_run_count_fault_detections(run, fault) == 0 &&
           !qh_run_is_fault_inapplicable(run, fault);
}

qh_exit_status qh_run_get_exit_status(const qh_run *run, qh_error *error)
{
    if (qh_run_count_results(run, QH_STATUS_ERROR))
        return QH_EXIT_ERROR;
    if (!is_partial_run(run) && qh_run_count_results(run, QH_STATUS_SKIP) == run->results.count) {
        qh_error_set(error, "%s",
                     run->results.count ? "no scene can be drawn with these options"
                                        : "nothing was tested");
        return QH_EXIT_ERROR;
    }
    for (size_t i = 0; i < run->faults.count; i++)
        if (qh_run_missed_fault(run, run->faults.items[i]))
            return QH_EXIT_FAIL;
    return qh_run_count_results(run, QH_STATUS_FAIL) ? QH_EXIT_FAIL : QH_EXIT_PASS;
}

void qh_run_free(qh_run *run)
{
    for (size_t i = 0; i < run->results.count; i++)
        qh_result_free(&run->results.items[i]);
    free(run->results.items);
    for (size_t i = 0; i < run->suite_scenes.count; i++) {
        free(run->suite_scenes.items[i].name);
        free(run->suite_scenes.items[i].hash);
        free(run->suite_scenes.items[i].golden_hash);
    }
    free(run->suite_scenes.items);
    free(run->options);
    qh_string_list_free(&run->faults);
    qh_string_list_free(&run->orphans);
    json_decref(run->environment);
    free(run->title);
    free(run->suite_directory);
    free(run->relative_suite_directory);
    *run = (qh_run){};
}

const char *qh_status_get_name(qh_status status)
{
    static const char *const NAMES[QH_STATUS_COUNT] = {
        [QH_STATUS_PASS] = "pass",
        [QH_STATUS_FAIL] = "fail",
        [QH_STATUS_ERROR] = "error",
        [QH_STATUS_SKIP] = "skip",
        [QH_STATUS_EXPECTED_FAILURE] = "expected-failure",
    };
    return (size_t)status < QH_COUNT(NAMES) ? NAMES[status] : nullptr;
}

const char *qh_artifact_get_name(qh_artifact artifact)
{
    static const char *const NAMES[QH_ARTIFACT_COUNT] = {
        [QH_ARTIFACT_EXPECTED] = "expected", [QH_ARTIFACT_ACTUAL] = "actual",
        [QH_ARTIFACT_DIFF] = "diff",         [QH_ARTIFACT_REFERENCE] = "reference",
        [QH_ARTIFACT_INVARIANCE] = "law",    [QH_ARTIFACT_SCENE] = "reproducer",
        [QH_ARTIFACT_FLAKY] = "flaky",
    };
    return (size_t)artifact < QH_COUNT(NAMES) ? NAMES[artifact] : nullptr;
}
