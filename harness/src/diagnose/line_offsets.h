// Measures how far each line of text has moved.
#ifndef QH_DIAGNOSE_LINE_OFFSETS_H
#define QH_DIAGNOSE_LINE_OFFSETS_H

#include "diagnose/pixel_samples.h"

/// Fills `lines` and `line_count` of `diagnosis`. A line that is clipped, or whose ink has changed
/// in amount or in shape, has no offset and is omitted.
void qh_find_line_offsets(const qh_pixel_samples *samples, qh_diagnosis *diagnosis);

#endif
