// The file of known failures, which lets a renderer adopt the suite before it passes every check.
#ifndef QH_CONFORM_KNOWN_FAILURES_H
#define QH_CONFORM_KNOWN_FAILURES_H

#include "conform/check.h"
#include "results/result.h"

typedef struct qh_known_failure {
    const qh_conformance_check *check;
    char *reason;
    qh_check kind; ///< QH_CHECK_CONFORMANCE, or how the renderer fails without an image.
    double max_error, total_error; ///< The bounds on the metrics of a QH_CHECK_CONFORMANCE.
} qh_known_failure;

typedef QH_ARRAY(qh_known_failure) qh_known_failures;

/// The caller frees `*failures` even if reading fails.
bool qh_known_failures_read(qh_known_failures *failures, const char *path, qh_error *error);

/// Replaces the file atomically.
bool qh_known_failures_write(const qh_known_failures *failures, const char *path, qh_error *error);
void qh_known_failures_free(qh_known_failures *failures);

/// Adds, updates or removes the entry of `result`, so that `result` is the expected outcome. An
/// existing entry keeps its reason.
void qh_known_failures_update(qh_known_failures *failures, const qh_result *result);

/// Turns a failure within its entry's bounds into an expected failure, and a pass that has an entry
/// into a failure.
void qh_known_failures_apply(const qh_known_failures *failures, qh_result *result);

#endif
