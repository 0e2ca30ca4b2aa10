#include "report/markdown.h"

#include "results/output_directory.h"
#include "support/files.h"
#include "support/markdown.h"
#include "support/string_map.h"

#include <string.h>
#include <sys/param.h>

// These limits bound the size of the file, whatever the size of the run.
static constexpr size_t MAX_GROUPS = 10;
static constexpr size_t MAX_NAMES_PER_GROUP = 5;
static constexpr size_t MAX_NAME_BYTES = 100;
static constexpr size_t MAX_LABEL_BYTES = 300;

/// The tests that share a cause or a reason.
typedef struct test_group {
    char *label;
    size_t test_count;
    qh_string_list names; ///< The names of the first MAX_NAMES_PER_GROUP tests.
} test_group;

typedef struct summary_section {
    QH_ARRAY(test_group) groups;
    qh_string_map group_indices; ///< Maps a label to its index in `groups`.
} summary_section;

static void add_test(summary_section *section, const char *label, const qh_result *result)
{
    size_t index = 0;
    if (!section->groups.count || !qh_string_map_find(&section->group_indices, label, &index)) {
        index = section->groups.count;
        qh_string_map_put(&section->group_indices, label, index);
        *qh_array_push(&section->groups) = (test_group){.label = qh_format_string("%s", label)};
    }
    test_group *group = &section->groups.items[index];
    if (group->test_count++ < MAX_NAMES_PER_GROUP)
        *qh_array_push(&group->names) = qh_result_format_title(result);
}

// Larger groups come first.
static int compare_groups(const void *left, const void *right)
{
    const test_group *a = left, *b = right;
    if (a->test_count != b->test_count)
        return a->test_count > b->test_count ? -1 : 1;
    return strcmp(a->label, b->label);
}

static void write_group(FILE *stream, const test_group *group)
{
    fputs("- ", stream);
    qh_markdown_write_code_span(stream, group->label, MAX_LABEL_BYTES);
    fprintf(stream, " (%zu): ", group->test_count);
    for (size_t i = 0; i < group->names.count; i++) {
        fputs(i ? ", " : "", stream);
        qh_markdown_write_code_span(stream, group->names.items[i], MAX_NAME_BYTES);
    }
    if (group->test_count > group->names.count)
        fprintf(stream, " and %zu more", group->test_count - group->names.count);
    fputc('\n', stream);
}

// Writes `section` unless it is empty, and frees it.
static void write_section(FILE *stream, const char *heading, summary_section *section)
{
    const size_t group_count = section->groups.count;
    if (group_count) {
        fprintf(stream, "\n### %s\n\n", heading);
        qsort(section->groups.items, group_count, sizeof(test_group), compare_groups);
    }
    for (size_t i = 0; i < group_count; i++) {
        if (i < MAX_GROUPS)
            write_group(stream, &section->groups.items[i]);
        free(section->groups.items[i].label);
        qh_string_list_free(&section->groups.items[i].names);
    }
    if (group_count > MAX_GROUPS)
        fprintf(stream, "- and %zu more in " QH_REPORT_FILE "\n", group_count - MAX_GROUPS);
    free(section->groups.items);
    qh_string_map_free(&section->group_indices);
}

// Returns the diagnosed cause of the first unexpected failure, or else the name of its check.
static const char *get_failure_cause(const qh_result *result)
{
    for (size_t i = 0; i < result->failures.count; i++) {
        const qh_failure *failure = &result->failures.items[i];
        const char *cause = json_string_value(json_object_get(failure->details, "cause"));
        if (failure->is_expected)
            continue;
        if (cause)
            return cause;
        return failure->check == QH_CHECK_GOLDEN ? "no golden" : qh_check_get_name(failure->check);
    }
    return "other";
}

static void write_status_section(FILE *stream, const char *heading, const qh_run *run,
                                 qh_status status)
{
    summary_section section = {};
    for (size_t i = 0; i < run->results.count; i++) {
        const qh_result *result = &run->results.items[i];
        if (result->status == status)
            add_test(&section, result->reason ? result->reason : get_failure_cause(result), result);
    }
    for (size_t i = 0; status == QH_STATUS_FAIL && i < run->faults.count; i++)
        if (qh_run_missed_fault(run, run->faults.items[i]))
            add_test(&section, "fault not caught", &(qh_result){.name = run->faults.items[i]});
    write_section(stream, heading, &section);
}

static void write_skipped_checks(FILE *stream, const qh_run *run)
{
    summary_section section = {};
    for (size_t i = 0; i < run->results.count; i++) {
        const qh_result *result = &run->results.items[i];
        for (size_t j = 0; j < result->skipped_checks.count; j++) {
            const qh_skipped_check *skipped = &result->skipped_checks.items[j];
            char *label =
                qh_format_string("%s: %s", qh_check_get_name(skipped->check), skipped->reason);
            add_test(&section, label, result);
            free(label);
        }
    }
    write_section(stream, "Skipped checks", &section);
}

static void write_summary(FILE *stream, const qh_run *run)
{
    static const char *const OUTCOMES[] = {
        [QH_EXIT_PASS] = "passed", [QH_EXIT_FAIL] = "failed", [QH_EXIT_ERROR] = "error"};
    fputs("## quadproof: ", stream);
    qh_markdown_write_code_span(stream, qh_run_get_title(run), MAX_NAME_BYTES);
    fprintf(stream, " %s\n\n", OUTCOMES[qh_run_get_exit_status(run, &(qh_error){""})]);
    fputs("| passed | failed | could not run | skipped | failed as expected | skipped checks | "
          "orphaned goldens |\n|--:|--:|--:|--:|--:|--:|--:|\n",
          stream);
    for (qh_status status = 0; status < QH_STATUS_COUNT; status++)
        fprintf(stream, "| %zu ", qh_run_count_results(run, status));
    fprintf(stream, "| %zu | %zu |\n", qh_run_count_skipped_checks(run), run->orphans.count);
    write_status_section(stream, "Errors", run, QH_STATUS_ERROR);
    write_status_section(stream, "Failures by cause", run, QH_STATUS_FAIL);
    write_status_section(stream, "Skipped tests", run, QH_STATUS_SKIP);
    write_skipped_checks(stream, run);
    write_status_section(stream, "Expected failures", run, QH_STATUS_EXPECTED_FAILURE);
}

bool qh_write_markdown_summary(const qh_run *run, const char *output_directory, qh_error *error)
{
    char *path = qh_path_join(output_directory, QH_SUMMARY_FILE);
    qh_atomic_file file;
    const bool opened = qh_atomic_file_open(&file, path, error);
    free(path);
    if (!opened)
        return false;
    write_summary(file.stream, run);
    return qh_atomic_file_commit(&file, error);
}
