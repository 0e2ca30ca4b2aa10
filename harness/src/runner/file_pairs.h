// Pairs the PNG files of two directories by relative path, and compares the pairs in parallel.
#ifndef QH_RUNNER_FILE_PAIRS_H
#define QH_RUNNER_FILE_PAIRS_H

#include "runner/file_comparison.h"

/// Adds a file pair to `run` for each PNG file that exists in either directory, sorted by name. The
/// diff images will be written to `output_directory`, which is excluded from the search. Finding no
/// file is an error.
bool qh_discover_file_pairs(qh_run *run, const char *expected_directory,
                            const char *actual_directory, const char *output_directory,
                            qh_error *error);

/// Compares every file pair of `run`, using all cores.
void qh_compare_file_pairs(qh_run *run, const qh_file_comparison_desc *desc);

/// Prepares `output_directory` for `quadproof accept`: makes `expected_directory` the suite of
/// `run`, and copies the actual file of each failed pair into the output, which can then be moved
/// to another machine. A pair that was read from a pipe cannot be accepted.
bool qh_store_failed_file_pairs(qh_run *run, const char *expected_directory,
                                const char *output_directory, qh_error *error);

/// Returns OUTPUT_DIRECTORY/NAME.diff.png for the file NAME.png. The caller frees the string.
char *qh_format_diff_path(const char *output_directory, const char *file_name);

#endif
