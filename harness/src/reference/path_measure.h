// Maps arc length to points on a path. The library solves for arc length; to be independent of it,
// this module sums short segments.
#ifndef QH_REFERENCE_PATH_MEASURE_H
#define QH_REFERENCE_PATH_MEASURE_H

#include "reference/transform.h"

/// A path divided into segments: the edges of a polyline, or equal angular steps of an arc.
typedef struct qh_path_measure {
    const qp_path *path;
    double *arc_lengths; ///< The distance from the start to each of `segment_count + 1` vertices.
    size_t segment_count;
    double angle_step_rad, radius_step_px; ///< The change per segment of a circle or spiral.
    /// If this flag is set, a distance d selects the point at `mirror_distance` - d.
    bool is_reversed;
    double mirror_distance;
} qh_path_measure;

/// `path` must outlive the result.
qh_path_measure qh_path_measure_create(const qp_path *path);
void qh_path_measure_free(qh_path_measure *measure);

/// Clamps `distance` to the length of the path, unless the path is a circle, which wraps around.
double qh_path_measure_clamp_distance(const qh_path_measure *measure, double distance);

/// Returns the point at the arc length `distance`, after clamping it.
qh_point qh_path_measure_get_point(const qh_path_measure *measure, double distance);

/// Returns the direction in radians of the chord between the ends of a cluster that is centered at
/// `distance`. The chord spans at least one pixel of the path.
double qh_path_measure_get_angle(const qh_path_measure *measure, double distance,
                                 double half_advance);

#endif
