// Classifies the cause of a mismatch between two images, and of each region that differs.
//
// The "ink" of a pixel is its delta from the background color, and a "level" is one step of an
// 8-bit channel.
#ifndef QH_DIAGNOSE_DIAGNOSE_H
#define QH_DIAGNOSE_DIAGNOSE_H

#include "compare/compare.h"
#include "diagnose/diagnosis.h"

/// Diagnoses two images that do not match. `mask` comes from qh_compare_images_with_mask().
qh_diagnosis qh_diagnose_mismatch(const qh_image *expected, const qh_image *actual,
                                  const qh_diff_mask *mask);

#endif
