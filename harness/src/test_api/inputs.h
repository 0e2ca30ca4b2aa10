// Validates the arguments of a check, and converts them to the types of the harness.
#ifndef QH_TEST_API_INPUTS_H
#define QH_TEST_API_INPUTS_H

#include "compare/compare.h"

#include <quadproof/test.h>

/// Copies `pixels` into a new image. The caller frees `image`.
bool qh_read_test_pixels(const qp_test_pixels *pixels, qh_image *image, qh_error *error);

/// Returns whether `expectation` differs from the default comparison.
bool qh_has_custom_tolerance(const qp_test_expectation *expectation);

/// Converts `expectation`. The caller frees `tolerance->ignored`.
bool qh_read_test_tolerance(const qp_test_expectation *expectation, qh_tolerance *tolerance,
                            qh_error *error);

#endif
