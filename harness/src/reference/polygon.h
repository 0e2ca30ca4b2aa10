// Glyph outlines as line segments: their exact area coverage, and distances to them.
#ifndef QH_REFERENCE_POLYGON_H
#define QH_REFERENCE_POLYGON_H

#include "reference/transform.h"
#include "support/memory.h"

typedef struct qh_segment {
    qh_point from, to;
    double radius; ///< qh_compute_distances() subtracts `radius` from the distance to the segment.
} qh_segment;

/// The directed edges of closed contours, in any order. The owner frees `items`.
typedef QH_ARRAY(qh_segment) qh_polygon;

qh_box qh_polygon_get_bounds(const qh_polygon *polygon);

/// Returns the signed area of the unit square that lies left of the segment and within its range
/// of y. The sum over a polygon's segments is the area of the square that the polygon covers.
double qh_compute_swept_area(qh_point from, qh_point to);

/// Writes the fraction of each pixel of `rect` that the transformed polygon covers, row by row.
void qh_polygon_rasterize(const qh_polygon *polygon, const qh_transform *transform, qh_rect rect,
                          float *coverage);

double qh_compute_segment_distance(const qh_segment *segment, qh_point point);

/// Returns, for the center of each pixel of `rect`, the distance to the nearest segment, clamped to
/// [`min_distance`, `max_distance`]. The caller frees the array.
float *qh_compute_distances(const qh_polygon *polygon, qh_rect rect, double min_distance,
                            double max_distance);

#endif
