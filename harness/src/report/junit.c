#include "report/junit.h"

#include "report/xml.h"
#include "results/output_directory.h"
#include "support/files.h"

static void write_attribute(FILE *stream, const char *name, const char *value)
{
    fprintf(stream, " %s=\"", name);
    qh_write_xml_text(stream, value);
    fputc('"', stream);
}

// `result` must not be a pass.
static void write_status_element(FILE *stream, const qh_result *result)
{
    static const char *const ELEMENT_NAMES[QH_STATUS_COUNT] = {
        [QH_STATUS_FAIL] = "failure",
        [QH_STATUS_ERROR] = "error",
        [QH_STATUS_SKIP] = "skipped",
        [QH_STATUS_EXPECTED_FAILURE] = "skipped",
    };
    const qh_failure *first_failure = result->failures.count ? result->failures.items : nullptr;
    const char *failure_message = first_failure ? first_failure->message : "";
    fprintf(stream, "      <%s", ELEMENT_NAMES[result->status]);
    write_attribute(stream, "message", result->reason ? result->reason : failure_message);
    if (first_failure && result->status == QH_STATUS_FAIL)
        write_attribute(stream, "type", qh_check_get_name(first_failure->check));
    fputc('>', stream);
    char *failure_text = qh_result_format_failures(result);
    qh_write_xml_text(stream, failure_text);
    free(failure_text);
    fprintf(stream, "</%s>\n", ELEMENT_NAMES[result->status]);
}

// A skipped check is output of its test case, since a skipped element would hide the checks that
// ran.
static void write_skipped_checks(FILE *stream, const qh_result *result)
{
    char *text = qh_result_format_skipped_checks(result);
    fputs("      <system-out>", stream);
    qh_write_xml_text(stream, text);
    fputs("</system-out>\n", stream);
    free(text);
}

// The time is formatted from integers, because the host program's locale may use a decimal comma.
static void write_time_attribute(FILE *stream, double duration_s)
{
    const long duration_ms = (long)(duration_s * 1000 + 0.5);
    fprintf(stream, " time=\"%ld.%03ld\"", duration_ms / 1000, duration_ms % 1000);
}

static void write_test_case(FILE *stream, const qh_result *result, const char *class_name)
{
    char *title = qh_result_format_title(result);
    fputs("    <testcase", stream);
    write_attribute(stream, "name", title);
    write_attribute(stream, "classname", class_name);
    if (result->scene_path)
        write_attribute(stream, "file", result->scene_path);
    write_time_attribute(stream, result->duration_s);
    fputs(">\n", stream);
    if (result->status != QH_STATUS_PASS)
        write_status_element(stream, result);
    if (result->skipped_checks.count)
        write_skipped_checks(stream, result);
    fputs("    </testcase>\n", stream);
    free(title);
}

static size_t count_missed_faults(const qh_run *run)
{
    size_t count = 0;
    for (size_t i = 0; i < run->faults.count; i++)
        count += qh_run_missed_fault(run, run->faults.items[i]);
    return count;
}

// An undetected fault fails the run, so the CI server must see a failed test case for it.
static void write_missed_faults(FILE *stream, const qh_run *run)
{
    for (size_t i = 0; i < run->faults.count; i++) {
        const qh_result result = {.name = run->faults.items[i],
                                  .status = QH_STATUS_FAIL,
                                  .reason = "no scene detects this injected fault"};
        if (qh_run_missed_fault(run, result.name))
            write_test_case(stream, &result, "faults");
    }
}

static void write_document(FILE *stream, const qh_run *run)
{
    const char *suite_name = qh_run_get_title(run);
    const size_t missed_fault_count = count_missed_faults(run);
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite", stream);
    write_attribute(stream, "name", suite_name);
    fprintf(stream, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\"",
            run->results.count + missed_fault_count,
            qh_run_count_results(run, QH_STATUS_FAIL) + missed_fault_count,
            qh_run_count_results(run, QH_STATUS_ERROR),
            qh_run_count_results(run, QH_STATUS_SKIP) +
                qh_run_count_results(run, QH_STATUS_EXPECTED_FAILURE));
    double duration_s = 0;
    for (size_t i = 0; i < run->results.count; i++)
        duration_s += run->results.items[i].duration_s;
    write_time_attribute(stream, duration_s);
    fprintf(stream,
            ">\n    <properties>\n      <property name=\"skipped_checks\" value=\"%zu\"/>\n"
            "    </properties>\n",
            qh_run_count_skipped_checks(run));
    for (size_t i = 0; i < run->results.count; i++)
        write_test_case(stream, &run->results.items[i], suite_name);
    write_missed_faults(stream, run);
    fputs("  </testsuite>\n</testsuites>\n", stream);
}

bool qh_write_junit_report(const qh_run *run, const char *output_directory, qh_error *error)
{
    char *path = qh_path_join(output_directory, QH_JUNIT_FILE);
    qh_atomic_file file;
    const bool opened = qh_atomic_file_open(&file, path, error);
    free(path);
    if (!opened)
        return false;
    write_document(file.stream, run);
    return qh_atomic_file_commit(&file, error);
}
