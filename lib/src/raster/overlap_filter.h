// A quick, conservative test for overlapping contours, which spares most glyphs the exact one.
#ifndef QP_RASTER_OVERLAP_FILTER_H
#define QP_RASTER_OVERLAP_FILTER_H

#include "font/library.h"

/// Returns false only if no two segments of `outline` meet, other than neighbors, and no contour
/// lies inside the ink of the others.
bool qp_outline_may_overlap(const FT_Outline *outline);

#endif
