// Converts the results of file pairs to the format of `quadproof diff --json`.
#ifndef QH_REPORT_DIFF_JSON_H
#define QH_REPORT_DIFF_JSON_H

#include "results/result.h"

/// Returns a new object with the metrics and the message of one file pair.
json_t *qh_result_to_diff_json(const qh_result *result);

/// Returns a new object with the totals of `run`, and one element of "files" per file pair.
json_t *qh_run_to_diff_json(const qh_run *run);

#endif
