// Records a session in an output directory that other programs may write too, even concurrently.
// The directory is locked only during each call. From the start of the session until it finishes
// without an error, the directory holds a run error for it, so a crash cannot leave a pass.
#ifndef QH_TEST_API_SHARED_OUTPUT_H
#define QH_TEST_API_SHARED_OUTPUT_H

#include "report/snapshot_schedule.h"
#include "support/string_map.h"

typedef struct qh_shared_output {
    const char *path; ///< The caller sets `path` and the next three fields.
    qh_run *run;
    bool discards_other_results;
    bool is_partial; ///< The session runs only some tests, so it outdates no earlier check.
    json_t *producer;
    char *run_error_name;
    qh_string_map result_indices; ///< Maps the name of a check to its index in `run->results`.
    /// The run errors of this program that had finished checks when the session started. Each is
    /// resolved once all of those checks have run again.
    qh_string_map resolvable_run_errors;
    qh_snapshot_schedule schedule;
} qh_shared_output;

/// The caller frees `output` even if this function fails.
bool qh_shared_output_start(qh_shared_output *output, qh_error *error);

/// Moves `result` into the run, and records it.
bool qh_shared_output_add_result(qh_shared_output *output, qh_result result, qh_error *error);

/// Writes the final reports. `error_reason` is NULL unless the session had an error of its own.
bool qh_shared_output_finish(qh_shared_output *output, const char *error_reason, qh_error *error);

/// Rewrites the reports with every finished result, and with the error of an unfinished run.
bool qh_shared_output_write_snapshot(qh_shared_output *output, qh_error *error);

void qh_shared_output_free(qh_shared_output *output);

#endif
