// Records a run in an output directory that it has to itself. From qh_recorder_open() until
// qh_recorder_close() succeeds, the directory holds a run error, so a crash cannot leave a pass.
#ifndef QH_REPORT_RECORDER_H
#define QH_REPORT_RECORDER_H

#include "report/snapshot_schedule.h"
#include "results/output_directory.h"

typedef struct qh_recorder {
    qh_run *run; ///< The caller owns `run`. A result without a name is pending, and is not written.
    qh_output_directory directory; ///< `directory.path` is where the artifacts belong.
    const char *merged_path;       ///< The directory that a CTest part belongs to, or NULL.
    char *part_path;
    bool is_open;
    qh_snapshot_schedule schedule;
} qh_recorder;

/// Locks `output_directory` and replaces its previous run. If `ctest_key` is not NULL, it
/// identifies one of several CTest tests, and the run is recorded in that test's own part of the
/// directory. The caller closes `recorder` even if opening it fails.
bool qh_recorder_open(qh_recorder *recorder, const char *output_directory, const char *ctest_key,
                      qh_run *run, qh_error *error);

/// Writes every report of the unfinished run. The caller calls this function before its first
/// check, once `run` describes the suite.
bool qh_recorder_write_snapshot(qh_recorder *recorder, qh_error *error);

/// Records `result`, which must already be in the run.
bool qh_recorder_add_result(qh_recorder *recorder, const qh_result *result, qh_error *error);

/// Writes the final reports and unlocks the directory. If `ok` is false, `error` says why the run
/// could not finish, and the reports say so too. Returns the updated value of `ok`.
bool qh_recorder_close(qh_recorder *recorder, bool ok, qh_error *error);

/// Returns the part of `output_directory` that belongs to the CTest test `ctest_key`. The caller
/// frees the path.
char *qh_format_part_path(const char *output_directory, const char *ctest_key);

/// With --stop-on-failure, CTest never runs the test that merges the parts of `merged_path`. A
/// failing test therefore calls this function, which merges them unless another test has.
bool qh_ensure_merged_results(const char *merged_path, qh_error *error);

#endif
