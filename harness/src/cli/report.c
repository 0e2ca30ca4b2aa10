// `quadproof report` merges the output directories of several runs into one.
#include "cli/command.h"
#include "report/recorder.h"
#include "report/terminal.h"
#include "results/merge.h"
#include "results/orphans.h"

#include <errno.h>
#include <string.h>

// `suite_directory` is the value of --suite, or NULL.
static bool override_suite_directory(qh_run *run, const char *suite_directory, qh_error *error)
{
    if (!suite_directory)
        return true;
    char *absolute_path = realpath(suite_directory, nullptr);
    if (!absolute_path)
        return qh_fail(error, "%s: %s", suite_directory, strerror(errno));
    qh_run_set_suite(run, absolute_path);
    free(absolute_path);
    return true;
}

static bool merge_parts(const qh_command_line *arguments, const qh_string_list *parts,
                        qh_recorder *recorder, qh_error *error)
{
    qh_run *run = recorder->run;
    if (!qh_recorder_write_snapshot(recorder, error) ||
        !qh_merge_parts(parts, recorder->directory.path, run, error) ||
        !override_suite_directory(run, arguments->texts[QH_OPTION_SUITE], error))
        return false;
    // Each CTest test runs a single scene, so none of them has searched for orphans. The goldens
    // of captures have no scenes, and are not orphans.
    if (arguments->texts[QH_OPTION_CTEST] && run->suite_directory && run->suite_scenes.count)
        qh_find_orphans(run, run->suite_directory, nullptr);
    return true;
}

static bool write_merged_run(const qh_command_line *arguments, const char *output_directory,
                             qh_run *run, qh_error *error)
{
    qh_string_list parts = {};
    bool ok = arguments->operand_count
                  ? qh_find_parts(arguments->operands, arguments->operand_count, output_directory,
                                  &parts, error)
                  : qh_fail(error, "report needs the output directories to merge");
    // An error replaces the previous results, unless those were named as an input.
    if (ok || (arguments->operand_count && !qh_arguments_has_output_operand(arguments))) {
        qh_recorder recorder;
        ok = qh_recorder_open(&recorder, output_directory, nullptr, run, error) && ok &&
             merge_parts(arguments, &parts, &recorder, error);
        ok = qh_recorder_close(&recorder, ok, error);
    }
    qh_string_list_free(&parts);
    return ok;
}

static qh_exit_status print_merged_run(const qh_run *run, const char *output_directory,
                                       bool for_ctest, qh_error *error)
{
    for (size_t i = 0; !for_ctest && i < run->results.count; i++) {
        const qh_result *result = &run->results.items[i];
        if (result->status != QH_STATUS_PASS || result->skipped_checks.count)
            qh_print_result(result, output_directory);
    }
    qh_print_summary(run, output_directory);
    // CTest has already printed and counted each failure.
    return for_ctest && !qh_run_find_run_error(run) ? QH_EXIT_PASS
                                                    : qh_run_get_exit_status(run, error);
}

// This is the setup test that CTest runs before the scenes. It leaves the run unfinished.
static qh_exit_status clear_previous_output(const char *output_directory, qh_error *error)
{
    qh_recorder recorder;
    qh_run run = {};
    const bool ok = qh_recorder_open(&recorder, output_directory, nullptr, &run, error) &&
                    qh_clear_parts(output_directory, error);
    qh_recorder_close(&recorder, false, ok ? &(qh_error){QH_UNFINISHED_RUN_REASON} : error);
    return ok ? QH_EXIT_PASS : QH_EXIT_ERROR;
}

static qh_exit_status run_report_command(const qh_command_line *arguments, qh_error *error)
{
    const char *output_directory = qh_arguments_get_output_directory(arguments);
    const bool for_ctest = arguments->texts[QH_OPTION_CTEST] != nullptr;
    if (for_ctest && arguments->operand_count == 0)
        return clear_previous_output(output_directory, error);
    qh_run run = {};
    const qh_exit_status status = write_merged_run(arguments, output_directory, &run, error)
                                      ? print_merged_run(&run, output_directory, for_ctest, error)
                                      : QH_EXIT_ERROR;
    qh_run_free(&run);
    return status;
}

const qh_command qh_report_command = {
    .name = "report",
    .summary = "merge the output of several runs into one report",
    .help = "usage: quadproof report DIR ...\n\n"
            "Merges the output directories in or under each DIR, such as those of a suite's\n"
            "shards. The exit status is that of the merged run; a missing shard, an unfinished\n"
            "run and a scene that did not run are errors.\n",
    .options = QH_OPTION_BIT(OUT) | QH_OPTION_BIT(SUITE) | QH_OPTION_BIT(CTEST),
    .writes_results = true,
    .run = run_report_command,
};
