#include "test_api/shared_output.h"

#include "report/report_files.h"
#include "results/journal.h"
#include "support/clock.h"
#include "test_api/producer.h"

#include <errno.h>
#include <string.h>

typedef enum session_phase { PHASE_START, PHASE_PROGRESS, PHASE_FINISH } session_phase;

static bool contains_key(const qh_string_map *map, const char *key)
{
    return qh_string_map_find(map, key, &(size_t){});
}

// Returns an empty run if the directory has no results that the session must keep.
static qh_run read_other_results(const qh_shared_output *output,
                                 const qh_output_directory *directory)
{
    const char *suite_directory = output->run->suite_directory;
    qh_run run = {};
    if (output->discards_other_results ||
        !qh_output_directory_read_run(directory, &run, &(qh_error){""}) ||
        (suite_directory && run.suite_directory &&
         strcmp(suite_directory, run.suite_directory) != 0))
        qh_run_free(&run);
    return run;
}

// Returns whether `run` still has a check of the process that left `run_error`.
static bool has_check_of_process(const qh_run *run, const qh_result *run_error)
{
    for (size_t i = 0; i < run->results.count; i++)
        if (!run->results.items[i].is_run_error &&
            qh_is_same_process(run->results.items[i].producer, run_error->producer))
            return true;
    return false;
}

// Marks the results that this session supersedes. Those of checks that it runs are replaced later.
static void mark_earlier_results(qh_shared_output *output, qh_run *others)
{
    for (size_t i = 0; i < others->results.count; i++) {
        qh_result *result = &others->results.items[i];
        if (!qh_is_other_process_of_program(output->producer, result->producer))
            continue;
        const bool is_repeated = qh_is_repeated_command(output->producer, result->producer);
        if (result->is_run_error)
            result->is_outdated |= is_repeated;
        else if (!output->is_partial)
            result->is_outdated |=
                is_repeated || qh_is_rebuilt_program(output->producer, result->producer);
        if (result->is_run_error && has_check_of_process(others, result))
            qh_string_map_put(&output->resolvable_run_errors, result->name, 0);
    }
}

static bool is_replaced(const qh_shared_output *output, const qh_run *others,
                        const qh_result *result, session_phase phase)
{
    if (!result->is_run_error)
        return contains_key(&output->result_indices, result->name);
    return result->is_outdated || strcmp(result->name, output->run_error_name) == 0 ||
           (phase == PHASE_FINISH && contains_key(&output->resolvable_run_errors, result->name) &&
            !has_check_of_process(others, result));
}

static int compare_result_names(const void *a, const void *b)
{
    return strcmp(((const qh_result *)a)->name, ((const qh_result *)b)->name);
}

// Returns a shallow copy of the session's run with the results of `others` that it keeps, and with
// a run error unless `reason` is NULL. The caller frees only `results.items`.
static qh_run combine_runs(const qh_shared_output *output, const qh_run *others,
                           session_phase phase, const char *reason)
{
    qh_run run = output->run->suite_directory ? *output->run : *others;
    memset(&run.results, 0, sizeof run.results);
    if (reason)
        *qh_array_push(&run.results) = (qh_result){.name = output->run_error_name,
                                                   .status = QH_STATUS_ERROR,
                                                   .reason = (char *)reason,
                                                   .is_run_error = true,
                                                   .producer = output->producer};
    for (size_t i = 0; i < output->run->results.count; i++)
        *qh_array_push(&run.results) = output->run->results.items[i];
    for (size_t i = 0; i < others->results.count; i++)
        if (!is_replaced(output, others, &others->results.items[i], phase))
            *qh_array_push(&run.results) = others->results.items[i];
    if (run.results.items)
        qsort(run.results.items, run.results.count, sizeof *run.results.items,
              compare_result_names);
    return run;
}

// results.json changes first, so that no stale pass remains while the reports are being written.
static bool replace_previous_run(const qh_shared_output *output,
                                 const qh_output_directory *directory, const qh_run *run,
                                 qh_error *error)
{
    return output->discards_other_results
               ? qh_output_directory_reset(directory, run, error)
               : qh_output_directory_remove_reports(directory, error) &&
                     qh_output_directory_write_run(directory, run, error);
}

static bool write_reports(qh_shared_output *output, session_phase phase, const char *reason,
                          qh_error *error)
{
    qh_output_directory directory;
    bool ok = qh_output_directory_create(&directory, output->path, error);
    if (ok) {
        qh_run others = read_other_results(output, &directory);
        if (phase == PHASE_START)
            mark_earlier_results(output, &others);
        const qh_run run = combine_runs(output, &others, phase, reason);
        ok = (phase != PHASE_START || replace_previous_run(output, &directory, &run, error)) &&
             qh_write_reports(&directory, &run, error);
        if (phase == PHASE_FINISH)
            qh_run_remove_abandoned_files(output->run, output->path);
        free(run.results.items);
        qh_run_free(&others);
    }
    qh_output_directory_close(&directory);
    return ok;
}

bool qh_shared_output_start(qh_shared_output *output, qh_error *error)
{
    output->producer = qh_producer_create();
    output->run_error_name = qh_format_string(
        "(run %llx of %s)", (unsigned long long)qh_get_time_ns(), program_invocation_short_name);
    return write_reports(output, PHASE_START, QH_UNFINISHED_RUN_REASON, error);
}

bool qh_shared_output_write_snapshot(qh_shared_output *output, qh_error *error)
{
    return write_reports(output, PHASE_PROGRESS, QH_UNFINISHED_RUN_REASON, error);
}

bool qh_shared_output_add_result(qh_shared_output *output, qh_result result, qh_error *error)
{
    result.producer = json_incref(output->producer);
    qh_string_map_put(&output->result_indices, result.name, output->run->results.count);
    *qh_array_push(&output->run->results) = result;

    qh_output_directory directory;
    bool ok = qh_output_directory_create(&directory, output->path, error) &&
              qh_journal_append_result(output->path, &result, error);
    qh_output_directory_close(&directory);
    if (ok && qh_snapshot_schedule_add_result(&output->schedule, &result)) {
        ok = qh_shared_output_write_snapshot(output, error);
        qh_snapshot_schedule_end_snapshot(&output->schedule);
    }
    return ok;
}

bool qh_shared_output_finish(qh_shared_output *output, const char *error_reason, qh_error *error)
{
    return write_reports(output, PHASE_FINISH, error_reason, error);
}

void qh_shared_output_free(qh_shared_output *output)
{
    json_decref(output->producer);
    free(output->run_error_name);
    qh_string_map_free(&output->result_indices);
    qh_string_map_free(&output->resolvable_run_errors);
}
