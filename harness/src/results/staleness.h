// Compares what a test saw with the present content of its suite.
#ifndef QH_RESULTS_STALENESS_H
#define QH_RESULTS_STALENESS_H

#include "results/result.h"

/// Returns why the image of `result` may no longer belong to its test, or NULL. The golden that the
/// image would replace is NAME@RENDERER.png if `for_renderer` is set.
const char *qh_find_staleness_reason(const qh_result *result, const char *output_directory,
                                     const char *suite_directory, bool for_renderer);

#endif
