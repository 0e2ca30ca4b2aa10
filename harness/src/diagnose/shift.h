// Detects a mismatch that is a translation of the expected image.
#ifndef QH_DIAGNOSE_SHIFT_H
#define QH_DIAGNOSE_SHIFT_H

#include "diagnose/pixel_samples.h"

static inline double qh_round_to_multiple(double value, double step)
{
    return round(value / step) * step + 0.0; // Adding zero turns -0 into 0.
}

/// Returns whether a translation explains the changes, and if so sets `shift_x` and `shift_y`.
bool qh_find_shift(const qh_pixel_samples *samples, qh_finding *finding);

#endif
