// The journal of an output directory, which holds the results that are newer than its results.json.
// Each result is appended as one line of JSON, so recording it takes constant time.
#ifndef QH_RESULTS_JOURNAL_H
#define QH_RESULTS_JOURNAL_H

#include "results/result.h"

#define QH_JOURNAL_FILE "results.journal"

bool qh_journal_append_result(const char *output_directory, const qh_result *result,
                              qh_error *error);

/// Adds each result in the journal to `run`, where it replaces a result of the same name. A missing
/// journal is empty, and a line that a killed process left incomplete is ignored.
bool qh_journal_replay(const char *output_directory, qh_run *run, qh_error *error);

#endif
