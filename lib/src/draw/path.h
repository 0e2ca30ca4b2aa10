// Validates and measures paths, and maps a distance along a path to a point.
#ifndef QP_DRAW_PATH_H
#define QP_DRAW_PATH_H

#include "base/geometry.h"

#include <quadproof/sequence.h>

/// A cursor on a valid path. A lookup near the previous distance takes constant time. Initialize
/// `path` and `length`, and zero the other members.
typedef struct qp_path_measure {
    const qp_path *path;
    double length;
    size_t segment_index;          ///< The polyline segment of the previous lookup.
    double segment_start_distance; ///< The distance at which that segment starts.
} qp_path_measure;

/// Returns why `path` is invalid, or NULL if it is valid.
const char *qp_path_get_error(const qp_path *path);

bool qp_path_contains_distance(const qp_path_measure *measure, double distance);
double qp_path_clamp_distance(const qp_path_measure *measure, double distance);

/// Returns the point at `distance`, which is clamped to the ends of an open path.
qp_dvec2 qp_path_get_point(qp_path_measure *measure, double distance);

#endif
