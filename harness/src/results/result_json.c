#include "results/result_json.h"

#include "support/json.h"
#include "support/names.h"

#include <stdio.h>
#include <string.h>

QH_DEFINE_ENUM_NAME_FN(get_status_name, qh_status_get_name)
QH_DEFINE_ENUM_NAME_FN(get_check_name, qh_check_get_name)

// Omits the member if `text` is NULL.
static void set_string(json_t *object, const char *key, const char *text)
{
    if (text)
        json_object_set_new(object, key, qh_json_create_string(text));
}

// Sets the member, and frees `text`.
static void set_owned_string(json_t *object, const char *key, char *text)
{
    set_string(object, key, text);
    free(text);
}

// A path need not be UTF-8, which JSON requires. Such a path is also stored in hexadecimal, in the
// member KEY_hex.
static void set_path(json_t *object, const char *key, const char *path)
{
    set_string(object, key, path);
    if (!path || strcmp(json_string_value(json_object_get(object, key)), path) == 0)
        return;
    char *hex_key = qh_format_string("%s_hex", key), *hex = qh_alloc(strlen(path) + 1, 2);
    for (size_t i = 0; path[i]; i++)
        snprintf(hex + 2 * i, 3, "%02x", (unsigned char)path[i]);
    set_owned_string(object, hex_key, hex);
    free(hex_key);
}

// Omits the member if `value` is false.
static void set_flag(json_t *object, const char *key, bool value)
{
    if (value)
        json_object_set_new(object, key, json_true());
}

static json_t *serialize_strings(const qh_string_list *strings)
{
    json_t *array = json_array();
    for (size_t i = 0; i < strings->count; i++)
        json_array_append_new(array, qh_json_create_string(strings->items[i]));
    return array;
}

static json_t *serialize_failures(const qh_result *result)
{
    json_t *array = json_array();
    for (size_t i = 0; i < result->failures.count; i++) {
        const qh_failure *failure = &result->failures.items[i];
        json_t *object = json_object();
        set_string(object, "check", qh_check_get_name(failure->check));
        set_string(object, "message", failure->message);
        json_object_set_new(object, "notes", serialize_strings(&failure->notes));
        set_flag(object, "is_expected", failure->is_expected);
        if (failure->details)
            json_object_update_missing(object, failure->details);
        json_array_append_new(array, object);
    }
    return array;
}

static json_t *serialize_skipped_checks(const qh_result *result)
{
    json_t *array = json_array();
    for (size_t i = 0; i < result->skipped_checks.count; i++) {
        const qh_skipped_check *skipped = &result->skipped_checks.items[i];
        json_array_append_new(array,
                              json_pack("{ss so}", "check", qh_check_get_name(skipped->check),
                                        "reason", qh_json_create_string(skipped->reason)));
    }
    return array;
}

json_t *qh_result_to_json(const qh_result *result)
{
    json_t *object = json_object();
    set_path(object, "name", result->name);
    set_string(object, "scene", result->scene_path);
    set_string(object, "options", result->options);
    set_string(object, "renderer", result->renderer);
    set_string(object, "adapter", result->adapter);
    set_string(object, "variant", result->variant);
    set_flag(object, "has_variant_golden", result->has_variant_golden);
    set_string(object, "scene_hash", result->scene_hash);
    set_string(object, "golden_hash", result->golden_hash);
    set_string(object, "status", qh_status_get_name(result->status));
    set_string(object, "reason", result->reason);
    json_object_set_new(object, "failures", serialize_failures(result));
    json_object_set_new(object, "skipped_checks", serialize_skipped_checks(result));
    json_object_set_new(object, "reference_checked", json_boolean(result->reference_checked));
    json_object_set_new(object, "law_images", json_integer(result->invariance_image_count));
    json_object_set_new(object, "seconds", json_real(result->duration_s));
    if (result->repeat_index)
        json_object_set_new(object, "repeat", json_integer(result->repeat_index));
    if (result->detected_faults.count)
        json_object_set_new(object, "catches", serialize_strings(&result->detected_faults));
    if (result->inapplicable_faults.count)
        json_object_set_new(object, "inapplicable_faults",
                            serialize_strings(&result->inapplicable_faults));
    set_flag(object, "is_file_pair", result->is_file_pair);
    set_flag(object, "is_run_error", result->is_run_error);
    set_flag(object, "is_outdated", result->is_outdated);
    if (result->producer)
        json_object_set(object, "producer", result->producer);
    if (result->metrics)
        json_object_set(object, "metrics", result->metrics);
    if (result->has_golden)
        set_owned_string(object, "golden",
                         qh_format_golden_path(nullptr, result, result->has_renderer_golden));
    for (qh_artifact artifact = 0; artifact < QH_ARTIFACT_COUNT; artifact++)
        if (result->has_artifact[artifact] && !result->external_paths[artifact])
            set_owned_string(object, qh_artifact_get_name(artifact),
                             qh_format_artifact_path(nullptr, result, artifact));
    return object;
}

static json_t *serialize_faults(const qh_run *run)
{
    json_t *array = json_array();
    for (size_t i = 0; i < run->faults.count; i++) {
        const char *fault = run->faults.items[i];
        json_t *test_names = json_array();
        for (size_t j = 0; j < run->results.count; j++) {
            const qh_result *result = &run->results.items[j];
            if (qh_string_list_contains(&result->detected_faults, fault))
                json_array_append_new(test_names, qh_json_create_string(result->name));
        }
        json_array_append_new(array,
                              json_pack("{ss so sb}", "name", fault, "caught_by", test_names,
                                        "applies", !qh_run_is_fault_inapplicable(run, fault)));
    }
    return array;
}

static json_t *serialize_suite_scenes(const qh_run *run)
{
    json_t *array = json_array();
    for (size_t i = 0; i < run->suite_scenes.count; i++) {
        json_t *object = json_object();
        set_path(object, "name", run->suite_scenes.items[i].name);
        set_string(object, "hash", run->suite_scenes.items[i].hash);
        set_string(object, "golden_hash", run->suite_scenes.items[i].golden_hash);
        json_array_append_new(array, object);
    }
    return array;
}

json_t *qh_run_to_json(const qh_run *run)
{
    json_t *results = json_array(), *counts = json_object();
    for (size_t i = 0; i < run->results.count; i++)
        json_array_append_new(results, qh_result_to_json(&run->results.items[i]));
    for (qh_status status = 0; status < QH_STATUS_COUNT; status++)
        json_object_set_new(counts, qh_status_get_name(status),
                            json_integer((json_int_t)qh_run_count_results(run, status)));

    json_t *object = json_object();
    set_string(object, "title", run->title);
    set_path(object, "suite", run->suite_directory);
    set_path(object, "suite_below", run->relative_suite_directory);
    if (run->environment)
        json_object_set(object, "environment", run->environment);
    if (run->shard.count)
        json_object_set_new(object, "shard", json_pack("[ii]", run->shard.index, run->shard.count));
    set_string(object, "options", run->options);
    json_object_set_new(object, "counts", counts);
    json_object_set_new(object, "skipped_check_count",
                        json_integer((json_int_t)qh_run_count_skipped_checks(run)));
    json_object_set_new(object, "orphans", serialize_strings(&run->orphans));
    json_object_set_new(object, "scenes", results);
    if (run->faults.count)
        json_object_set_new(object, "faults", serialize_faults(run));
    if (run->suite_scenes.count)
        json_object_set_new(object, "suite_scenes", serialize_suite_scenes(run));
    return object;
}

// Returns NULL if `value` is not a string.
static char *copy_string(const json_t *value)
{
    return json_is_string(value) ? qh_format_string("%s", json_string_value(value)) : nullptr;
}

// Returns a copy of the path that set_path() stored, or NULL.
static char *copy_path(const json_t *object, const char *key)
{
    char *hex_key = qh_format_string("%s_hex", key);
    const char *hex = json_string_value(json_object_get(object, hex_key));
    free(hex_key);
    if (!hex)
        return copy_string(json_object_get(object, key));
    const size_t length = strlen(hex) / 2;
    char *path = qh_alloc(length + 1, 1);
    for (size_t i = 0; i < length; i++)
        path[i] = (char)strtol((char[]){hex[2 * i], hex[2 * i + 1], '\0'}, nullptr, 16);
    return path;
}

// Appends the strings of `array`. If `key` is not NULL, `array` holds objects, and the strings are
// their `key` members.
static void parse_strings(qh_string_list *strings, const json_t *array, const char *key)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *element = json_array_get(array, i);
        char *text = copy_string(key ? json_object_get(element, key) : element);
        if (text)
            *qh_array_push(strings) = text;
    }
}

static bool set_format_error(const json_error_t *json_error, qh_error *error)
{
    return qh_fail(error, "invalid test results: %s", json_error->text);
}

// Reads the "check" member of `object`, and its string member `text_key`.
static bool parse_check(json_t *object, const char *text_key, qh_check *check, const char **text,
                        qh_error *error)
{
    const char *check_name = nullptr;
    json_error_t json_error;
    if (json_unpack_ex(object, &json_error, 0, "{ss ss}", "check", &check_name, text_key, text) !=
        0)
        return set_format_error(&json_error, error);
    int index = 0;
    const bool ok = qh_parse_enum_name(get_check_name, "check", check_name, &index, error);
    *check = (qh_check)index;
    return ok;
}

static bool parse_skipped_checks(qh_result *result, const json_t *array, qh_error *error)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        qh_check check;
        const char *reason = nullptr;
        if (!parse_check(json_array_get(array, i), "reason", &check, &reason, error))
            return false;
        qh_result_skip_check(result, check, reason);
    }
    return true;
}

static bool parse_failure(qh_result *result, json_t *object, qh_error *error)
{
    qh_check check;
    const char *message = nullptr;
    if (!parse_check(object, "message", &check, &message, error))
        return false;
    qh_failure *failure = qh_result_add_failure(result, check, qh_format_string("%s", message));
    parse_strings(&failure->notes, json_object_get(object, "notes"), nullptr);
    failure->is_expected = json_is_true(json_object_get(object, "is_expected"));
    failure->details = json_copy(object);
    json_object_del(failure->details, "message");
    json_object_del(failure->details, "notes");
    return true;
}

// Only the presence of each path is read. Paths are always derived from the validated test name.
static void parse_file_references(qh_result *result, const json_t *object)
{
    const char *golden_path = json_string_value(json_object_get(object, "golden"));
    // A name that is not UTF-8 is altered in the path, but keeps its length.
    char *default_golden_path = qh_format_golden_path(nullptr, result, false);
    result->has_golden = golden_path != nullptr;
    result->has_renderer_golden = golden_path && strlen(golden_path) != strlen(default_golden_path);
    free(default_golden_path);
    for (qh_artifact artifact = 0; artifact < QH_ARTIFACT_COUNT; artifact++)
        result->has_artifact[artifact] = json_object_get(object, qh_artifact_get_name(artifact));
}

bool qh_result_from_json(qh_result *result, json_t *object, qh_error *error)
{
    *result = (qh_result){};
    const char *name = nullptr, *status_name = nullptr;
    json_t *failures = nullptr;
    int reference_checked = 0;
    json_error_t json_error;
    if (json_unpack_ex(object, &json_error, 0, "{ss ss so s?b s?i s?F s?i}", "name", &name,
                       "status", &status_name, "failures", &failures, "reference_checked",
                       &reference_checked, "law_images", &result->invariance_image_count, "seconds",
                       &result->duration_s, "repeat", &result->repeat_index) != 0)
        return set_format_error(&json_error, error);
    result->name = copy_path(object, "name");
    result->scene_path = copy_string(json_object_get(object, "scene"));
    result->options = copy_string(json_object_get(object, "options"));
    result->renderer = copy_string(json_object_get(object, "renderer"));
    result->adapter = copy_string(json_object_get(object, "adapter"));
    result->variant = copy_string(json_object_get(object, "variant"));
    result->has_variant_golden = json_is_true(json_object_get(object, "has_variant_golden"));
    result->scene_hash = copy_string(json_object_get(object, "scene_hash"));
    result->golden_hash = copy_string(json_object_get(object, "golden_hash"));
    result->reason = copy_string(json_object_get(object, "reason"));
    result->metrics = json_incref(json_object_get(object, "metrics"));
    result->producer = json_incref(json_object_get(object, "producer"));
    result->is_file_pair = json_is_true(json_object_get(object, "is_file_pair"));
    result->is_run_error = json_is_true(json_object_get(object, "is_run_error"));
    result->is_outdated = json_is_true(json_object_get(object, "is_outdated"));
    result->reference_checked = reference_checked;
    if (!qh_is_valid_test_name(result->name) ||
        (result->renderer && strchr(result->renderer, '/')) ||
        (result->adapter && strchr(result->adapter, '/')))
        return qh_fail(error, "the golden of \"%s\" is outside the suite", name);
    if (!qh_validate_variant(result->variant, error))
        return false;
    parse_strings(&result->detected_faults, json_object_get(object, "catches"), nullptr);
    parse_strings(&result->inapplicable_faults, json_object_get(object, "inapplicable_faults"),
                  nullptr);
    parse_file_references(result, object);
    for (size_t i = 0; i < json_array_size(failures); i++)
        if (!parse_failure(result, json_array_get(failures, i), error))
            return false;
    if (!parse_skipped_checks(result, json_object_get(object, "skipped_checks"), error))
        return false;

    // The status is set last, because adding a failure changes it.
    int status = 0;
    if (!qh_parse_enum_name(get_status_name, "status", status_name, &status, error))
        return false;
    result->status = (qh_status)status;
    return true;
}

static bool parse_suite_scenes(qh_run *run, const json_t *array, qh_error *error)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *object = json_array_get(array, i);
        qh_scene_version *scene = qh_array_push(&run->suite_scenes);
        *scene = (qh_scene_version){copy_path(object, "name"),
                                    copy_string(json_object_get(object, "hash")),
                                    copy_string(json_object_get(object, "golden_hash"))};
        if (!scene->name || !scene->hash || !qh_is_valid_test_name(scene->name))
            return qh_fail(error, "invalid test results: item %zu of suite_scenes", i + 1);
    }
    return true;
}

bool qh_run_from_json(qh_run *run, json_t *object, qh_error *error)
{
    *run = (qh_run){};
    json_t *results = nullptr;
    qh_shard *shard = &run->shard;
    json_error_t json_error;
    if (json_unpack_ex(object, &json_error, 0, "{so s?[ii]}", "scenes", &results, "shard",
                       &shard->index, &shard->count) != 0)
        return set_format_error(&json_error, error);
    const int min_index = shard->count != 0 ? 1 : 0;
    if (shard->index < min_index || shard->index > shard->count || shard->count > QH_MAX_SHARDS)
        return qh_fail(error, "invalid shard %d/%d", shard->index, shard->count);
    run->title = copy_string(json_object_get(object, "title"));
    run->suite_directory = copy_path(object, "suite");
    run->relative_suite_directory = copy_path(object, "suite_below");
    run->options = copy_string(json_object_get(object, "options"));
    run->environment = json_incref(json_object_get(object, "environment"));
    parse_strings(&run->orphans, json_object_get(object, "orphans"), nullptr);
    parse_strings(&run->faults, json_object_get(object, "faults"), "name");
    for (size_t i = 0; i < json_array_size(results); i++) {
        qh_result *result = qh_array_push(&run->results);
        if (!qh_result_from_json(result, json_array_get(results, i), error))
            return false;
    }
    return parse_suite_scenes(run, json_object_get(object, "suite_scenes"), error);
}
