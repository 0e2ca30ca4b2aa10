// Merges several partial runs into one. The parts are the shards of a suite, or the tests that
// CTest ran individually.
#ifndef QH_RESULTS_MERGE_H
#define QH_RESULTS_MERGE_H

#include "results/output_directory.h"

/// The subdirectory of the merged output directory in which each CTest test writes its own output.
#define QH_PARTS_DIRECTORY ".parts"

/// Lists the absolute path of every output directory in or under `paths`, except `destination`. It
/// is an error if one of `paths` has none. The caller frees `*directories` even on failure.
bool qh_find_parts(char *const *paths, size_t path_count, const char *destination,
                   qh_string_list *directories, qh_error *error);

/// Reads `directories` into `run`, which must be empty, and copies their artifacts into
/// `destination`. Whatever the parts leave untested becomes a result with QH_STATUS_ERROR.
bool qh_merge_parts(const qh_string_list *directories, const char *destination, qh_run *run,
                    qh_error *error);

/// Clears every output directory in the QH_PARTS_DIRECTORY of `output_directory`.
bool qh_clear_parts(const char *output_directory, qh_error *error);

#endif
