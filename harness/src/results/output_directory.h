// The output directory of a run, which holds results.json, the reports and the artifacts. This
// module locks and clears the directory, and reads and writes results.json.
#ifndef QH_RESULTS_OUTPUT_DIRECTORY_H
#define QH_RESULTS_OUTPUT_DIRECTORY_H

#include "results/result.h"

#define QH_DEFAULT_OUTPUT_DIRECTORY "quadproof-out"
#define QH_RESULTS_FILE "results.json"
#define QH_JUNIT_FILE "junit.xml"
#define QH_REPORT_FILE "report.html"
#define QH_SUMMARY_FILE "summary.md"

/// An open directory is locked against other quadproof processes until it is closed or this process
/// exits.
typedef struct qh_output_directory {
    const char *path; ///< The caller owns `path`.
    int lock_fd;      ///< `lock_fd` is -1 if the directory is not locked.
} qh_output_directory;

/// Blocks until the lock is acquired. The caller closes `directory` even if opening it fails.
bool qh_output_directory_open(qh_output_directory *directory, const char *path, qh_error *error);

/// Creates `path` if it is missing, opens it, and checks that it is writable.
bool qh_output_directory_create(qh_output_directory *directory, const char *path, qh_error *error);

void qh_output_directory_close(qh_output_directory *directory);

/// Returns whether the directory `path` contains a results.json.
bool qh_directory_has_results(const char *path);

/// Reads results.json and the journal, and updates the suite path with qh_run_relocate_suite(). The
/// caller frees `*run` even if reading fails.
bool qh_output_directory_read_run(const qh_output_directory *directory, qh_run *run,
                                  qh_error *error);

/// Writes results.json atomically, and removes the journal, whose results must be in `run`.
bool qh_output_directory_write_run(const qh_output_directory *directory, const qh_run *run,
                                   qh_error *error);

/// Removes the reports, which would be stale once results.json changes.
bool qh_output_directory_remove_reports(const qh_output_directory *directory, qh_error *error);

/// Removes results.json and the journal.
bool qh_output_directory_remove_results(const qh_output_directory *directory, qh_error *error);

/// Removes the files that the previous run wrote, and no others. Unless `new_run` is NULL, it
/// replaces results.json atomically, so that a merge always finds the directory.
bool qh_output_directory_reset(const qh_output_directory *directory, const qh_run *new_run,
                               qh_error *error);

/// Removes the temporary files that killed processes left beside the goldens of `run` in
/// `directory`, which is a suite or an output directory.
void qh_run_remove_abandoned_files(const qh_run *run, const char *directory);

/// Removes every artifact that `result` could have in `output_directory`.
void qh_remove_artifacts(const char *output_directory, const qh_result *result);

/// Copies an image file without decoding it, and replaces `destination_path` atomically.
bool qh_copy_image_file(const char *source_path, const char *destination_path, qh_error *error);

#endif
