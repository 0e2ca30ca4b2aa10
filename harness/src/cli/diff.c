// `quadproof diff` compares two PNG files, or two directories of them.
#include "cli/command.h"
#include "cli/comparison_options.h"
#include "report/diff_json.h"
#include "report/report_files.h"
#include "report/terminal.h"
#include "runner/file_pairs.h"
#include "support/files.h"
#include "support/json.h"

#include <string.h>

static bool write_report(const qh_command_line *arguments, qh_run *run,
                         const char *expected_directory, const char *output_directory,
                         qh_error *error)
{
    qh_output_directory directory;
    const bool ok = qh_output_directory_create(&directory, output_directory, error) &&
                    qh_store_failed_file_pairs(run, expected_directory, output_directory, error) &&
                    qh_write_reports(&directory, run, error);
    qh_output_directory_close(&directory);
    if (!ok)
        return false;
    if (!arguments->texts[QH_OPTION_JSON]) {
        char *report_path = qh_path_join(output_directory, QH_REPORT_FILE);
        printf("see %s\n", report_path);
        free(report_path);
        qh_print_accept_command(run, output_directory);
    }
    return true;
}

static bool compare_files(const qh_command_line *arguments, qh_file_comparison_desc desc,
                          qh_run *run, qh_error *error)
{
    const char *expected_path = arguments->operands[0], *actual_path = arguments->operands[1];
    const char *output_path = arguments->texts[QH_OPTION_OUTPUT];
    const char *output_directory = arguments->texts[QH_OPTION_OUT];
    const char *name = qh_path_get_basename(expected_path);
    char *default_diff_path =
        output_directory ? qh_format_diff_path(output_directory, name) : nullptr;
    qh_result *pair = qh_array_push(&run->results);
    *pair = qh_create_file_pair(name, expected_path, actual_path,
                                output_path ? output_path : default_diff_path);
    free(default_diff_path);
    const char *diff_path = pair->external_paths[QH_ARTIFACT_DIFF];
    if (diff_path &&
        (qh_is_same_file(expected_path, diff_path) || qh_is_same_file(actual_path, diff_path)))
        return qh_fail(error, "%s: the diff image would replace this input", diff_path);

    desc.always_write_diff = output_path != nullptr;
    desc.use_two_threads = true;
    qh_compare_file_pair(pair, &desc);
    if (pair->status == QH_STATUS_ERROR)
        return qh_fail(error, "%s", pair->reason);
    if (arguments->texts[QH_OPTION_JSON])
        qh_json_print(qh_result_to_diff_json(pair));
    else
        qh_print_file_diff(pair);
    char *expected_directory = qh_path_get_directory(expected_path);
    const bool ok = !output_directory ||
                    write_report(arguments, run, expected_directory, output_directory, error);
    free(expected_directory);
    return ok;
}

// Diff images are overwritten and removed, so none may have a path inside `input_directory`.
static bool validate_output_directory(const char *output_directory, const char *input_directory,
                                      const qh_run *run, qh_error *error)
{
    char *output = qh_resolve_directory(output_directory, error);
    char *input = output ? qh_resolve_directory(input_directory, error) : nullptr;
    bool ok = input != nullptr;
    if (ok && strncmp(input, output, strlen(output)) == 0) {
        const char *relative_input = input + strlen(output);
        for (size_t i = 0; ok && i < run->results.count; i++)
            if (strncmp(run->results.items[i].name, relative_input, strlen(relative_input)) == 0)
                ok = qh_fail(error, "%s: diff images would be written into the input directory %s",
                             output_directory, input_directory);
    }
    free(output);
    free(input);
    return ok;
}

static bool compare_directories(const qh_command_line *arguments, qh_file_comparison_desc desc,
                                qh_run *run, qh_error *error)
{
    const char *output_option = arguments->texts[QH_OPTION_OUTPUT];
    if (output_option && arguments->texts[QH_OPTION_OUT])
        return qh_fail(error, "for two directories, -o and --out both set the output directory; "
                              "specify only one");
    const char *output_directory =
        output_option ? output_option : qh_arguments_get_output_directory(arguments);
    const char *expected = arguments->operands[0], *actual = arguments->operands[1];
    if (!qh_discover_file_pairs(run, expected, actual, output_directory, error) ||
        !qh_create_directory(output_directory, error) ||
        !validate_output_directory(output_directory, expected, run, error) ||
        !validate_output_directory(output_directory, actual, run, error))
        return false;

    qh_disable_heap_trimming();
    qh_compare_file_pairs(run, &desc);
    qh_print_errors(run);
    if (arguments->texts[QH_OPTION_JSON])
        qh_json_print(qh_run_to_diff_json(run));
    else
        qh_print_directory_diff(run);
    return write_report(arguments, run, expected, output_directory, error);
}

static bool compare_operands(const qh_command_line *arguments, qh_run *run, qh_error *error)
{
    if (arguments->operand_count != 2)
        return qh_fail(error, "diff takes two PNG files or two directories: expected, then actual");
    const char *expected = arguments->operands[0], *actual = arguments->operands[1];
    const bool is_directory = qh_is_directory(expected);
    if (is_directory != qh_is_directory(actual))
        return qh_fail(error, "%s is a directory, but %s is not", is_directory ? expected : actual,
                       is_directory ? actual : expected);
    qh_rect rects[QH_MAX_REPEATED_VALUES];
    qh_file_comparison_desc desc = {
        .tolerance_source = qh_arguments_get_tolerance_source(arguments),
        .ignores_alpha = arguments->texts[QH_OPTION_IGNORE_ALPHA] != nullptr,
    };
    if (!qh_arguments_get_tolerance(arguments, rects, &desc.tolerance, error))
        return false;
    run->title = qh_format_string("%s against %s", actual, expected);
    return is_directory ? compare_directories(arguments, desc, run, error)
                        : compare_files(arguments, desc, run, error);
}

// The reports of an earlier run must not remain if this one cannot finish. Its images stay, because
// they may be the inputs.
static bool remove_previous_reports(const qh_command_line *arguments, qh_error *error)
{
    const bool has_directory_operand =
        arguments->operand_count == 2 &&
        (qh_is_directory(arguments->operands[0]) || qh_is_directory(arguments->operands[1]));
    const char *path = has_directory_operand && arguments->texts[QH_OPTION_OUTPUT]
                           ? arguments->texts[QH_OPTION_OUTPUT]
                           : qh_arguments_get_output_directory(arguments);
    if ((!has_directory_operand && !arguments->texts[QH_OPTION_OUT]) ||
        !qh_directory_has_results(path) || qh_arguments_has_output_operand(arguments))
        return true;
    qh_output_directory directory;
    const bool ok = qh_output_directory_open(&directory, path, error) &&
                    qh_output_directory_remove_reports(&directory, error) &&
                    qh_output_directory_remove_results(&directory, error);
    qh_output_directory_close(&directory);
    return ok;
}

static qh_exit_status run_diff_command(const qh_command_line *arguments, qh_error *error)
{
    qh_run run = {};
    const qh_exit_status status =
        remove_previous_reports(arguments, error) && compare_operands(arguments, &run, error)
            ? qh_run_get_exit_status(&run, error)
            : QH_EXIT_ERROR;
    qh_run_free(&run);
    return status;
}

const qh_command qh_diff_command = {
    .name = "diff",
    .summary = "compare two PNG files, or two directories of them",
    .help = "usage: quadproof diff EXPECTED.png ACTUAL.png\n"
            "       quadproof diff EXPECTED_DIR ACTUAL_DIR\n\n"
            "Images match if they have the same size, no premultiplied channel differs by more\n"
            "than 2 (4 for rounding noise on sharp edges), and the background away from any ink\n"
            "is identical. A mismatch is reported with its likely causes.\n\n"
            "For two files, -o writes a diff image with the failing pixels in red, and --out\n"
            "writes a report.html. For two directories, the report and the diff images are always\n"
            "written, and either option sets their directory.\n",
    .options = QH_OPTION_BIT(OUTPUT) | QH_OPTION_BIT(OUT) | QH_COMPARISON_OPTIONS |
               QH_OPTION_BIT(IGNORE_ALPHA) | QH_OPTION_BIT(JSON),
    .run = run_diff_command,
};
