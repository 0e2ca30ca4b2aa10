#include "report/recorder.h"

#include "report/report_files.h"
#include "results/journal.h"
#include "results/merge.h"
#include "support/files.h"

#include <string.h>
#include <xxhash.h>

// Returns a shallow copy of `run` with its finished results and a run error. The caller frees only
// `results.items`.
static qh_run create_snapshot(const qh_run *run, const char *reason)
{
    qh_run snapshot = *run;
    memset(&snapshot.results, 0, sizeof snapshot.results);
    *qh_array_push(&snapshot.results) = (qh_result){
        .name = "(run)", .status = QH_STATUS_ERROR, .reason = (char *)reason, .is_run_error = true};
    for (size_t i = 0; i < run->results.count; i++)
        if (run->results.items[i].name)
            *qh_array_push(&snapshot.results) = run->results.items[i];
    return snapshot;
}

static bool write_snapshot(const qh_recorder *recorder, const char *reason, qh_error *error)
{
    const qh_run snapshot = create_snapshot(recorder->run, reason);
    const bool ok = qh_write_reports(&recorder->directory, &snapshot, error);
    free(snapshot.results.items);
    return ok;
}

char *qh_format_part_path(const char *output_directory, const char *ctest_key)
{
    const unsigned long long hash = XXH64(ctest_key, strlen(ctest_key), 0);
    return qh_format_string("%s/" QH_PARTS_DIRECTORY "/%016llx", output_directory, hash);
}

bool qh_recorder_open(qh_recorder *recorder, const char *output_directory, const char *ctest_key,
                      qh_run *run, qh_error *error)
{
    *recorder = (qh_recorder){.run = run};
    if (ctest_key) {
        recorder->merged_path = output_directory;
        recorder->part_path = qh_format_part_path(output_directory, ctest_key);
    }
    const qh_run snapshot = create_snapshot(run, QH_UNFINISHED_RUN_REASON);
    recorder->is_open =
        qh_output_directory_create(&recorder->directory,
                                   ctest_key ? recorder->part_path : output_directory, error) &&
        qh_output_directory_reset(&recorder->directory, &snapshot, error);
    free(snapshot.results.items);
    return recorder->is_open;
}

bool qh_recorder_write_snapshot(qh_recorder *recorder, qh_error *error)
{
    return write_snapshot(recorder, QH_UNFINISHED_RUN_REASON, error);
}

bool qh_recorder_add_result(qh_recorder *recorder, const qh_result *result, qh_error *error)
{
    if (!qh_journal_append_result(recorder->directory.path, result, error))
        return false;
    if (!qh_snapshot_schedule_add_result(&recorder->schedule, result))
        return true;
    const bool ok = qh_recorder_write_snapshot(recorder, error);
    qh_snapshot_schedule_end_snapshot(&recorder->schedule);
    return ok;
}

// Returns whether `directory` holds more than the run error that CTest's setup test recorded.
static bool has_merged_results(const qh_output_directory *directory)
{
    qh_run run;
    const bool has_results = qh_output_directory_read_run(directory, &run, &(qh_error){""}) &&
                             (run.suite_directory || run.results.count > 1);
    qh_run_free(&run);
    return has_results;
}

bool qh_ensure_merged_results(const char *merged_path, qh_error *error)
{
    char *parts_path = qh_path_join(merged_path, QH_PARTS_DIRECTORY);
    qh_output_directory directory;
    qh_string_list parts = {};
    qh_run merged = {};
    const bool ok = qh_output_directory_open(&directory, merged_path, error) &&
                    (has_merged_results(&directory) ||
                     (qh_find_parts(&parts_path, 1, merged_path, &parts, error) &&
                      qh_merge_parts(&parts, merged_path, &merged, error) &&
                      qh_write_reports(&directory, &merged, error)));
    qh_output_directory_close(&directory);
    qh_run_free(&merged);
    qh_string_list_free(&parts);
    free(parts_path);
    return ok;
}

bool qh_recorder_close(qh_recorder *recorder, bool ok, qh_error *error)
{
    qh_error later_error;
    ok = ok && qh_write_reports(&recorder->directory, recorder->run, error);
    if (!ok && recorder->is_open)
        write_snapshot(recorder, error->message, &later_error);
    qh_output_directory_close(&recorder->directory);
    if (recorder->merged_path && recorder->is_open &&
        (!ok || qh_run_get_exit_status(recorder->run, &later_error) != QH_EXIT_PASS))
        ok = qh_ensure_merged_results(recorder->merged_path, ok ? error : &later_error) && ok;
    free(recorder->part_path);
    return ok;
}
