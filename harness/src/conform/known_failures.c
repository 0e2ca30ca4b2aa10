#include "conform/known_failures.h"

#include "conform/check_runner.h"
#include "conform/registry.h"
#include "scene/fields.h"
#include "support/files.h"
#include "support/json.h"

#include <float.h>

// Written bounds exceed the measured errors by this factor, which allows for another driver.
static constexpr double BOUND_HEADROOM = 1.03;

static const qh_check KINDS[] = {QH_CHECK_CONFORMANCE, QH_CHECK_RENDER, QH_CHECK_CRASH,
                                 QH_CHECK_TIMEOUT};

typedef struct entry_fields {
    const char *reason;
    int kind_index;
    double max_error, total_error;
} entry_fields;

static const char *get_kind_name(int index)
{
    return (size_t)index < QH_COUNT(KINDS) ? qh_check_get_name(KINDS[index]) : nullptr;
}

static const qh_field ENTRY_FIELDS[] = {
    {"reason", qh_read_string, offsetof(entry_fields, reason), .required = true},
    {"kind", qh_read_enum, offsetof(entry_fields, kind_index), .get_name = get_kind_name},
    {QH_MAX_ERROR_KEY, qh_read_double, offsetof(entry_fields, max_error), .max = FLT_MAX},
    {QH_TOTAL_ERROR_KEY, qh_read_double, offsetof(entry_fields, total_error), .max = FLT_MAX},
    {},
};

static qh_known_failure *find_entry(const qh_known_failures *failures, const char *name)
{
    for (size_t i = 0; i < failures->count; i++)
        if (strcmp(failures->items[i].check->name, name) == 0)
            return &failures->items[i];
    return nullptr;
}

static bool read_entry(qh_reader *reader, const qh_node *key, const qh_node *value,
                       qh_known_failures *failures)
{
    if (key->kind != QH_NODE_SCALAR)
        return qh_reject_type(reader, key, "known failures", "the name of a check");
    const qh_conformance_check *check = qh_find_conformance_check(key->text);
    if (!check) {
        qh_set_unknown_check_error(key->text, reader->error);
        qh_reader_prefix_location(reader, key);
        return false;
    }
    if (find_entry(failures, check->name))
        return qh_reject_node(reader, key, "%s is listed twice", check->name);
    entry_fields fields = {};
    if (!qh_read_fields(reader, value, check->name, ENTRY_FIELDS, &fields))
        return false;
    const qh_check kind = KINDS[fields.kind_index];
    if (!fields.reason[0])
        return qh_reject_node(reader, key, "%s: the reason is empty", check->name);
    if (kind == QH_CHECK_CONFORMANCE && (fields.max_error == 0 || fields.total_error == 0))
        return qh_reject_node(reader, key,
                              "%s needs a positive " QH_MAX_ERROR_KEY " and " QH_TOTAL_ERROR_KEY
                              "; --update-known-failures writes a new entry with both",
                              check->name);
    *qh_array_push(failures) = (qh_known_failure){check, qh_format_string("%s", fields.reason),
                                                  kind, fields.max_error, fields.total_error};
    return true;
}

bool qh_known_failures_read(qh_known_failures *failures, const char *path, qh_error *error)
{
    qh_reader reader = {path, error};
    qh_document document;
    bool ok = qh_document_read(&document, path, error);
    const qh_node *root = &document.root;
    if (ok && root->kind != QH_NODE_EMPTY && root->kind != QH_NODE_MAP)
        ok = qh_reject_type(&reader, root, "known failures", "a mapping from check names");
    for (size_t i = 0; ok && root->kind == QH_NODE_MAP && i < root->count; i += 2)
        ok = read_entry(&reader, &root->children[i], &root->children[i + 1], failures);
    qh_document_free(&document);
    return ok;
}

static void write_entry(FILE *stream, const qh_known_failure *entry)
{
    fprintf(stream, "%s:\n  reason: ", entry->check->name);
    json_t *reason = qh_json_create_string(entry->reason);
    json_dumpf(reason, stream, JSON_ENCODE_ANY);
    json_decref(reason);
    if (entry->kind == QH_CHECK_CONFORMANCE)
        fprintf(stream, "\n  " QH_MAX_ERROR_KEY ": %.12g # %s\n  " QH_TOTAL_ERROR_KEY ": %.12g\n",
                entry->max_error, entry->check->unit, entry->total_error);
    else
        fprintf(stream, "\n  kind: %s\n", qh_check_get_name(entry->kind));
}

bool qh_known_failures_write(const qh_known_failures *failures, const char *path, qh_error *error)
{
    qh_atomic_file file;
    if (!qh_atomic_file_open(&file, path, error))
        return false;
    fputs("# The known failures for `quadproof conform --known-failures`.\n", file.stream);
    for (size_t i = 0; qh_get_conformance_check(i); i++) {
        const qh_known_failure *entry = find_entry(failures, qh_get_conformance_check(i)->name);
        if (entry)
            write_entry(file.stream, entry);
    }
    return qh_atomic_file_commit(&file, error);
}

void qh_known_failures_free(qh_known_failures *failures)
{
    for (size_t i = 0; i < failures->count; i++)
        free(failures->items[i].reason);
    free(failures->items);
    *failures = (qh_known_failures){};
}

static double get_metric(const qh_result *result, const char *key)
{
    return json_number_value(json_object_get(result->metrics, key));
}

static double compute_bound(const qh_result *result, const char *key)
{
    return ceil(get_metric(result, key) * BOUND_HEADROOM * 100) / 100;
}

void qh_known_failures_update(qh_known_failures *failures, const qh_result *result)
{
    qh_known_failure *entry = find_entry(failures, result->name);
    if (result->status == QH_STATUS_PASS && entry) {
        free(entry->reason);
        *entry = failures->items[--failures->count];
    }
    if (result->status != QH_STATUS_FAIL)
        return;
    if (!entry) {
        entry = qh_array_push(failures);
        entry->check = qh_find_conformance_check(result->name);
        entry->reason = qh_format_string("%s", entry->check->problem);
    }
    entry->kind = result->failures.items[0].check;
    entry->max_error = compute_bound(result, QH_MAX_ERROR_KEY);
    entry->total_error = compute_bound(result, QH_TOTAL_ERROR_KEY);
}

// Returns why `entry` does not cover the failure of `result`, or NULL. The caller frees the string.
static char *format_violation(const qh_known_failure *entry, const qh_result *result)
{
    if (result->failures.items[0].check != entry->kind)
        return qh_format_string("the known failure is of the kind \"%s\"",
                                qh_check_get_name(entry->kind));
    const double max_error = get_metric(result, QH_MAX_ERROR_KEY);
    const double total_error = get_metric(result, QH_TOTAL_ERROR_KEY);
    if (max_error <= entry->max_error && total_error <= entry->total_error)
        return nullptr;
    return qh_format_string("worse than the known failure: " QH_MAX_ERROR_KEY
                            " %.10g (bound %.10g), " QH_TOTAL_ERROR_KEY " %.10g (bound %.10g)",
                            max_error, entry->max_error, total_error, entry->total_error);
}

void qh_known_failures_apply(const qh_known_failures *failures, qh_result *result)
{
    const qh_known_failure *entry = find_entry(failures, result->name);
    if (entry && result->status == QH_STATUS_PASS) {
        qh_result_add_failure(
            result, QH_CHECK_UNEXPECTED_PASS,
            qh_format_string("unexpected pass: remove this known failure (%s)", entry->reason));
    } else if (entry && result->status == QH_STATUS_FAIL) {
        char *violation = format_violation(entry, result);
        result->failures.items[0].is_expected = !violation;
        if (violation)
            *qh_array_push(&result->failures.items[0].notes) = violation;
        else
            qh_result_set_status(result, QH_STATUS_EXPECTED_FAILURE, entry->reason);
    }
}
