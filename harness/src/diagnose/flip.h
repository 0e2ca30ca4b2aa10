// Detects a mismatch that is a mirror image of the expected image.
#ifndef QH_DIAGNOSE_FLIP_H
#define QH_DIAGNOSE_FLIP_H

#include "diagnose/pixel_samples.h"

/// Returns whether mirroring `area` about its center explains the changes, and if so sets `detail`.
/// `area` must contain `samples->bounds`.
bool qh_find_flip(const qh_pixel_samples *samples, qh_rect area, qh_finding *finding);

#endif
