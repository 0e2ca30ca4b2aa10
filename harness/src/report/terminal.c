#include "report/terminal.h"

#include "report/accept_command.h"
#include "results/output_directory.h"
#include "support/files.h"

#include <string.h>

static constexpr size_t MAX_TESTS_LISTED_PER_FAULT = 8;

// This indentation aligns a line with the test name that follows the status label.
static const char INDENT[] = "      ";

static void print_status_line(const qh_result *result)
{
    static const char *const LABELS[QH_STATUS_COUNT] = {
        [QH_STATUS_PASS] = "pass",
        [QH_STATUS_FAIL] = "FAIL",
        [QH_STATUS_ERROR] = "ERROR",
        [QH_STATUS_SKIP] = "skip",
        [QH_STATUS_EXPECTED_FAILURE] = "xfail",
    };
    printf("%-5s %s\n", LABELS[result->status], result->name);
}

static void print_indented_lines(const char *text)
{
    for (size_t length = 0; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        printf("%s%.*s\n", INDENT, (int)length, text);
    }
}

static void print_error_reason(const qh_result *result)
{
    if (result->status == QH_STATUS_ERROR && result->reason)
        fprintf(stderr, "quadproof: %s\n", result->reason);
}

void qh_print_result(const qh_result *result, const char *output_directory)
{
    print_status_line(result);
    qh_result for_stdout = *result;
    if (result->status == QH_STATUS_ERROR)
        for_stdout.reason = nullptr;
    char *failure_text = qh_result_format_failures(&for_stdout);
    print_indented_lines(failure_text);
    free(failure_text);
    char *skipped_text = qh_result_format_skipped_checks(result);
    print_indented_lines(skipped_text);
    free(skipped_text);
    for (qh_artifact artifact = QH_ARTIFACT_ACTUAL; artifact < QH_ARTIFACT_SCENE; artifact++) {
        char *path = qh_format_readable_artifact_path(output_directory, result, artifact);
        if (path)
            printf("%ssee %s\n", INDENT, path);
        free(path);
    }
    fflush(stdout);
    print_error_reason(result);
}

// Returns whether any test detected `fault`.
static bool print_fault(const qh_run *run, const char *fault)
{
    const size_t detection_count = qh_run_count_fault_detections(run, fault);
    const char *undetected_label = qh_run_missed_fault(run, fault) ? "SURVIVED" : "not here";
    printf("%-8s %s", detection_count ? "caught" : undetected_label, fault);
    size_t listed_count = 0;
    for (size_t i = 0; i < run->results.count && listed_count < MAX_TESTS_LISTED_PER_FAULT; i++) {
        const qh_result *result = &run->results.items[i];
        if (qh_string_list_contains(&result->detected_faults, fault))
            printf("%s%s", listed_count++ ? ", " : " by ", result->name);
    }
    if (listed_count < detection_count)
        printf(" and %zu more", detection_count - listed_count);
    putchar('\n');
    return detection_count > 0;
}

// The passed and failed counts are always printed, and the others only if they are not 0.
// `error_phrase` follows the count of errors.
static void print_counts(const qh_run *run, const char *error_phrase)
{
    const char *const phrases[QH_STATUS_COUNT] = {
        [QH_STATUS_PASS] = "passed",
        [QH_STATUS_FAIL] = "failed",
        [QH_STATUS_ERROR] = error_phrase,
        [QH_STATUS_SKIP] = "skipped",
        [QH_STATUS_EXPECTED_FAILURE] = "failed as expected",
    };
    for (qh_status status = 0; status < QH_STATUS_COUNT; status++) {
        const size_t count = qh_run_count_results(run, status);
        if (count || status == QH_STATUS_PASS || status == QH_STATUS_FAIL)
            printf("%s%zu %s", status ? ", " : "", count, phrases[status]);
    }
    const size_t skipped_count = qh_run_count_skipped_checks(run);
    if (skipped_count)
        printf("; %zu check%s skipped", skipped_count, skipped_count == 1 ? "" : "s");
    putchar('\n');
}

void qh_print_accept_command(const qh_run *run, const char *output_directory)
{
    char *accept_command = qh_format_accept_command(run, output_directory);
    if (accept_command)
        printf("If the new images are right: %s\n", accept_command);
    free(accept_command);
}

static void print_review_instructions(const qh_run *run, const char *output_directory)
{
    char *report_path = qh_path_join(output_directory, QH_REPORT_FILE);
    printf("Report: %s\n", report_path);
    free(report_path);
    qh_print_accept_command(run, output_directory);
}

void qh_print_summary(const qh_run *run, const char *output_directory)
{
    putchar('\n');
    size_t detected_count = 0;
    size_t applicable_count = 0;
    for (size_t i = 0; i < run->faults.count; i++) {
        const char *fault = run->faults.items[i];
        if (qh_run_is_fault_inapplicable(run, fault)) {
            printf("%-8s %s: not applicable to this renderer\n", "skipped", fault);
        } else {
            applicable_count++;
            detected_count += print_fault(run, fault);
        }
    }
    if (run->faults.count)
        printf("\n%zu of %zu faults caught\n", detected_count, applicable_count);
    for (size_t i = 0; i < run->orphans.count; i++)
        printf("orphaned golden: %s belongs to no test\n", run->orphans.items[i]);
    print_counts(run, "could not run");
    print_review_instructions(run, output_directory);
    fflush(stdout);
}

static void print_failure(const qh_failure *failure, const char *message_prefix,
                          const char *note_prefix)
{
    printf("%s%s\n", message_prefix, failure->message);
    for (size_t i = 0; i < failure->notes.count; i++)
        printf("%s%s\n", note_prefix, failure->notes.items[i]);
}

void qh_print_file_diff(const qh_result *result)
{
    if (result->status == QH_STATUS_PASS)
        printf("match: the largest difference is %d\n",
               (int)json_integer_value(json_object_get(result->metrics, "max_delta")));
    else
        print_failure(&result->failures.items[0], "mismatch: ", "");
}

void qh_print_directory_diff(const qh_run *run)
{
    for (size_t i = 0; i < run->results.count; i++) {
        const qh_result *result = &run->results.items[i];
        if (result->status != QH_STATUS_FAIL)
            continue;
        print_status_line(result);
        print_failure(&result->failures.items[0], INDENT, INDENT);
    }
    print_counts(run, "could not be compared");
}

void qh_print_errors(const qh_run *run)
{
    for (size_t i = 0; i < run->results.count; i++)
        print_error_reason(&run->results.items[i]);
}
