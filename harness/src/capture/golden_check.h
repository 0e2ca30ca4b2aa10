// Turns a capture into a test result, by comparing it with its golden.
#ifndef QH_CAPTURE_GOLDEN_CHECK_H
#define QH_CAPTURE_GOLDEN_CHECK_H

#include "capture/capture.h"
#include "compare/tolerance.h"
#include "results/result.h"

typedef struct qh_golden_check_desc {
    const char *name; ///< The golden is NAME.png in `suite_directory`.
    const char *suite_directory, *output_directory;
    const char *variant; ///< The value of --variant, or NULL.
    qh_tolerance tolerance;
    const char *tolerance_source; ///< A phrase for the failure message that says what set it.
} qh_golden_check_desc;

/// Writes the artifacts of a failure. If `capture` has an error message, so has the result.
qh_result qh_check_capture(const qh_capture *capture, const qh_golden_check_desc *desc);

#endif
