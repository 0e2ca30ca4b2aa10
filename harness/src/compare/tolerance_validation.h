// Rejects tolerances under which no image of the right size could fail.
#ifndef QH_COMPARE_TOLERANCE_VALIDATION_H
#define QH_COMPARE_TOLERANCE_VALIDATION_H

#include "compare/compare.h"

/// Fails if `tolerance` allows every delta, ignores every pixel of a `width` x `height` image, or
/// allows as many outliers as there are compared pixels.
bool qh_validate_tolerance(const qh_tolerance *tolerance, int width, int height, qh_error *error);

#endif
