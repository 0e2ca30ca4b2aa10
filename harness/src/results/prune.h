// Removes the goldens that belong to no test, for `quadproof accept --prune`.
#ifndef QH_RESULTS_PRUNE_H
#define QH_RESULTS_PRUNE_H

#include "results/result.h"

/// Returns whether `result` is a file pair whose file exists only in the expected directory.
bool qh_result_is_removed_file(const qh_result *result);

/// Removes and prints each golden that `run` reported as an orphan or as a removed file, provided
/// that it still is one. `suite_directory` is absolute and ends with a slash.
bool qh_prune_orphans(const qh_run *run, const char *output_directory, const char *suite_directory,
                      size_t *removed_count, qh_error *error);

#endif
