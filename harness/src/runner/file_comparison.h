// Compares one file pair: decodes both PNG files, diagnoses a mismatch and writes the diff image.
#ifndef QH_RUNNER_FILE_COMPARISON_H
#define QH_RUNNER_FILE_COMPARISON_H

#include "compare/compare.h"
#include "results/result.h"

typedef struct qh_file_comparison_desc {
    qh_tolerance tolerance;
    const char *tolerance_source; ///< A phrase for the failure message that says what set it.
    bool ignores_alpha;           ///< Both images are made opaque before they are compared.
    /// Write the diff image even for a match. Otherwise a pair that produces no diff image removes
    /// the one of an earlier run.
    bool always_write_diff;
    bool use_two_threads; ///< Set this if no other comparison runs concurrently.
} qh_file_comparison_desc;

/// Returns a result that describes two files to compare. It copies all strings. If `diff_path` is
/// NULL, no diff image is written. To mark an input as missing, clear its `has_artifact` entry.
qh_result qh_create_file_pair(const char *name, const char *expected_path, const char *actual_path,
                              const char *diff_path);

/// Sets the status, the metrics and the failure or reason of `pair`, and leaves `has_artifact` set
/// for the images that a report should show. A missing input is a failure, and an unreadable one is
/// an error.
void qh_compare_file_pair(qh_result *pair, const qh_file_comparison_desc *desc);

#endif
