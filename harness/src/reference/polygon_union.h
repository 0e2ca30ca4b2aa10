// Merges the overlapping contours of a polygon, so that its signed area counts each point once.
#ifndef QH_REFERENCE_POLYGON_UNION_H
#define QH_REFERENCE_POLYGON_UNION_H

#include "reference/glyph_bitmap.h"

/// If contours overlap, replaces `polygon` by segments whose signed area is its ink under the
/// nonzero rule, and returns true. The result serves for coverage, but not for distances.
bool qh_polygon_merge_overlaps(qh_polygon *polygon);

/// Corrects `bitmap`, in which the coverages of the contours of `polygon` are summed, where they
/// overlap. This merges `polygon`.
void qh_glyph_bitmap_correct_overlaps(qh_glyph_bitmap *bitmap, qh_polygon *polygon);

#endif
