// Serializes the result model to JSON and back. The same format serves results.json and the
// messages from a worker process to its parent.
#ifndef QH_RESULTS_RESULT_JSON_H
#define QH_RESULTS_RESULT_JSON_H

#include "results/result.h"

/// These functions return a new reference.
json_t *qh_result_to_json(const qh_result *result);
json_t *qh_run_to_json(const qh_run *run);

/// The caller frees `*result` or `*run` even if parsing fails. `object` may come from another
/// machine, so a test name that would escape the suite or the output directory is an error.
bool qh_result_from_json(qh_result *result, json_t *object, qh_error *error);
bool qh_run_from_json(qh_run *run, json_t *object, qh_error *error);

#endif
