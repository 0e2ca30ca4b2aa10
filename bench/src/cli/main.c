// The entry point of quadproof-bench: runs the benchmark, writes the reports and sets the exit
// status.
#include "cli/schedule.h"
#include "report/comparison.h"
#include "report/csv.h"
#include "report/history.h"
#include "report/html.h"
#include "report/json.h"
#include "report/markdown.h"
#include "report/summary.h"
#include "report/table.h"
#include "support/files.h"

#include <string.h>
#include <unistd.h>

typedef enum exit_status { EXIT_PASSED, EXIT_CHECK_FAILED, EXIT_CANNOT_RUN } exit_status;

static bool is_stdout(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

// Detects an unwritable `path` before the run. A pipe is not opened, because closing it would send
// end-of-file to its reader.
static bool check_writable(const char *path, qh_error *error)
{
    if (!path || is_stdout(path) ||
        (access(path, W_OK) == 0 && !qh_is_file(path) && !qh_is_directory(path)))
        return true;
    qh_atomic_file output;
    if (!qh_atomic_file_open(&output, path, error))
        return false;
    qh_atomic_file_discard(&output);
    return true;
}

static bool check_outputs(const bench_options *options, qh_error *error)
{
    size_t stdout_count = 0;
    for (bench_format format = 0; format < BENCH_FORMAT_COUNT; format++) {
        stdout_count += is_stdout(options->output_paths[format]);
        if (!check_writable(options->output_paths[format], error))
            return false;
    }
    return stdout_count < 2 ||
           qh_fail(error, "only one of --json, --csv, --html and --markdown can be \"-\"");
}

static bool should_print_table(const bench_options *options)
{
    for (bench_format format = 0; format < BENCH_FORMAT_COUNT; format++)
        if (is_stdout(options->output_paths[format]))
            return false;
    return true;
}

static bool write_outputs(const bench_options *options, const json_t *document, qh_error *error)
{
    static void (*const writers[BENCH_FORMAT_COUNT])(const json_t *, FILE *) = {
        bench_write_json, bench_write_csv, bench_write_html, bench_write_markdown};
    for (bench_format format = 0; format < BENCH_FORMAT_COUNT; format++) {
        const char *path = options->output_paths[format];
        qh_atomic_file output = {.stream = stdout};
        if (!path)
            continue;
        if (!is_stdout(path) && !qh_atomic_file_open(&output, path, error))
            return false;
        writers[format](document, output.stream);
        if (!is_stdout(path) && !qh_atomic_file_commit(&output, error))
            return false;
    }
    return true;
}

static void print_row_error(const bench_workload_result *result, const bench_row *row)
{
    fprintf(stderr, "quadproof-bench: %s: %s %s %s: %s\n", result->data.workload.name,
            row->renderer->name, bench_row_get_strategy_name(row),
            row->status == BENCH_ROW_UNVERIFIED ? "is unverified" : "was skipped",
            row->reason.message);
}

static bool has_failed_row(const bench_rows *rows)
{
    for (size_t i = 0; i < rows->count; i++)
        if (!bench_row_is_peer(&rows->items[i]) && rows->items[i].status == BENCH_ROW_UNVERIFIED)
            return true;
    return false;
}

// The table does not list these rows, so their errors are always printed.
static void print_extra_row_errors(const bench_workload_result *result, const bench_rows *rows)
{
    for (size_t i = 0; i < rows->count; i++)
        if (rows->items[i].status == BENCH_ROW_UNVERIFIED)
            print_row_error(result, &rows->items[i]);
}

// Prints the errors of the rows and returns the exit status. Neither a failing peer nor a skipped
// strategy fails the run.
static exit_status check_rows(const bench_results *results)
{
    bool any_verified = results->sdf_rows.count, any_unverified = false;
    for (size_t workload_index = 0; workload_index < results->workloads.count; workload_index++) {
        const bench_workload_result *result = &results->workloads.items[workload_index];
        any_unverified |= has_failed_row(&result->rows) ||
                          has_failed_row(&result->atlas_size_rows) ||
                          has_failed_row(&result->submission_rows);
        print_extra_row_errors(result, &result->atlas_size_rows);
        print_extra_row_errors(result, &result->submission_rows);
        for (size_t i = 0; i < result->rows.count; i++) {
            const bench_row *row = &result->rows.items[i];
            any_verified |= !bench_row_is_peer(row) && row->status == BENCH_ROW_VERIFIED;
            // On a terminal, the table shows the same message.
            if (row->status != BENCH_ROW_VERIFIED && !isatty(STDOUT_FILENO))
                print_row_error(result, row);
        }
    }
    return any_unverified ? EXIT_CHECK_FAILED : any_verified ? EXIT_PASSED : EXIT_CANNOT_RUN;
}

// `findings` is NULL without --baseline.
static exit_status print_results(const bench_options *options, const bench_results *results,
                                 const json_t *findings)
{
    const exit_status status = check_rows(results);
    const bool show_table = should_print_table(options);
    if (show_table)
        bench_write_table(results, stdout);
    if (findings)
        bench_baseline_write_findings(findings, show_table ? stdout : stderr);
    if (show_table)
        bench_write_summary(results, stdout);
    return json_array_size(json_object_get(findings, "regressions")) ? EXIT_CHECK_FAILED : status;
}

static exit_status print_comparisons(const bench_options *options, const bench_results *results,
                                     const json_t *document)
{
    bench_comparisons_write_table(document, should_print_table(options) ? stdout : stderr);
    if (bench_comparisons_have_failure(document))
        return EXIT_CHECK_FAILED;
    for (size_t i = 0; i < results->workloads.count; i++)
        if (results->workloads.items[i].comparison.pairs.count)
            return EXIT_PASSED;
    fputs("quadproof-bench: BASE could not draw any workload\n", stderr);
    return EXIT_CANNOT_RUN;
}

// Returns the document of the reports, or NULL on failure.
static json_t *run_benchmark(const bench_options *options, exit_status *status, qh_error *error)
{
    bench_results results = {};
    bench_baseline loaded = {};
    const bench_baseline *baseline = options->baseline_path ? &loaded : nullptr;
    const bool ok =
        bench_plan_workloads(options, &results, error) && check_outputs(options, error) &&
        (!baseline || bench_baseline_load(&loaded, options->baseline_path, &results, error)) &&
        bench_run_workloads(options, baseline, &results, error);
    json_t *document = nullptr;
    if (ok && options->action == BENCH_ACTION_COMPARE) {
        document = bench_comparisons_build_json(&results);
        *status = print_comparisons(options, &results, document);
    } else if (ok) {
        document = bench_results_build_json(&results);
        if (baseline)
            json_object_set_new(document, "baseline", bench_baseline_compare(baseline, &results));
        *status = print_results(options, &results, json_object_get(document, "baseline"));
    }
    fflush(stdout);
    bench_baseline_release(&loaded);
    bench_results_release(&results);
    return document;
}

static bool run_action(const bench_options *options, exit_status *status, qh_error *error)
{
    json_t *document =
        options->action == BENCH_ACTION_HISTORY
            ? bench_history_load(options->history_paths, options->history_path_count, error)
            : run_benchmark(options, status, error);
    const bool ok = document && write_outputs(options, document, error);
    json_decref(document);
    return ok;
}

int main(int argc, char **argv)
{
    bench_options options;
    qh_error error;
    exit_status status = EXIT_PASSED;
    const bool parsed = bench_options_parse(argc, argv, &options, &error);
    if (parsed && options.help_requested)
        bench_options_write_help(stdout);
    if (!parsed || (!options.help_requested && !run_action(&options, &status, &error)) ||
        !qh_flush_stdout(&error)) {
        fprintf(stderr, "quadproof-bench: %s\n", error.message);
        status = EXIT_CANNOT_RUN;
    }
    return (int)status;
}
