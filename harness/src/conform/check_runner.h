// Runs one conformance check, and turns its outcome into a result with artifacts.
#ifndef QH_CONFORM_CHECK_RUNNER_H
#define QH_CONFORM_CHECK_RUNNER_H

#include "conform/check.h"
#include "results/result.h"

/// The keys of a failed check's `metrics`. They cover all of its cases, before any is shrunk.
#define QH_MAX_ERROR_KEY "max_error"
#define QH_TOTAL_ERROR_KEY "total_error"

/// The scene artifact of each case is written before the case is drawn, so that it remains if the
/// renderer crashes. Shrinking stops in time for the check to finish within `timeout_s`.
qh_result qh_run_conformance_check(qh_session *session, const qh_conformance_check *check,
                                   const char *output_directory, double timeout_s);

#endif
