// Measures the length and the width of the strokes of text, independently of their positions.
#ifndef QH_DIAGNOSE_STROKES_H
#define QH_DIAGNOSE_STROKES_H

#include "diagnose/pixel_samples.h"

/// Ink below this level is a haze or noise, and not a stroke or a solid fill.
static constexpr int QH_MIN_STROKE_INK = 24;

/// Scan lines run along the rows, the columns and both diagonals.
static constexpr int QH_SCAN_DIRECTION_COUNT = 4;

typedef struct qh_stroke_sums {
    int64_t ink;
    /// The number of strokes that the scan lines cross is proportional to the length of the
    /// strokes.
    int64_t crossing_counts[QH_SCAN_DIRECTION_COUNT];
} qh_stroke_sums;

typedef struct qh_stroke_change {
    qh_stroke_sums before, after;
} qh_stroke_change;

/// Visits every pixel of both images within the bounds of `samples`.
qh_stroke_change qh_measure_strokes(const qh_pixel_samples *samples);

/// Returns the largest relative change in the length of the strokes of any direction.
double qh_compute_stroke_length_change(const qh_stroke_change *change);

/// Returns whether the strokes have another width but about the same length, even if the glyphs
/// have moved, and if so sets `weight_ratio`.
bool qh_find_stroke_width_change(const qh_stroke_change *change, qh_finding *finding);

#endif
