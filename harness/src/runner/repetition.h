// Combines the runs of one scene under `quadproof test --repeat`.
#ifndef QH_RUNNER_REPETITION_H
#define QH_RUNNER_REPETITION_H

#include "results/result.h"

/// Returns whether `result` has an image to compare a repetition with, and is not yet flaky.
bool qh_result_is_repeatable(const qh_result *result);

/// Adds a failure of QH_CHECK_FLAKY to `result` if `repetition` fails in a way that the first run
/// did not. `run_number` counts from 1. This function frees `repetition`.
void qh_result_merge_repetition(qh_result *result, qh_result *repetition, int run_number);

/// Removes the image of a passing test, which only its repetitions needed.
void qh_result_end_repetitions(qh_result *result, const char *output_directory);

#endif
