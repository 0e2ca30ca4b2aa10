// Applies `expect_failure` to the result of a test.
#ifndef QH_RESULTS_KNOWN_FAILURE_H
#define QH_RESULTS_KNOWN_FAILURE_H

#include "results/result.h"

/// Gives `result` the status QH_STATUS_EXPECTED_FAILURE if exactly the expected checks failed, and
/// adds a failure for an expected check that passed. If `checks` is empty, either the image's
/// checks or the counter assertions are expected to fail, but not both. A missing golden is never
/// expected.
void qh_result_apply_known_failure(qh_result *result, const char *reason, qh_check_set checks);

#endif
