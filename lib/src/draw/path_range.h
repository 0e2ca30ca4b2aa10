// Tracks the part of a path that consecutive texts cover, for qp_path.upright and
// qp_path.max_angle_deg, which apply to those texts together.
#ifndef QP_DRAW_PATH_RANGE_H
#define QP_DRAW_PATH_RANGE_H

#include "base/array.h"
#include "draw/path.h"

/// The position of a glyph on a path, from which its matrix follows in either direction.
typedef struct qp_path_anchor {
    double distance, half_chord; ///< The center and half the width of the glyph's cluster.
    qp_dvec2 position;           ///< The glyph's origin relative to that center, before rotation.
    qp_vec2 offset;              ///< The offset of a shadow, which does not rotate.
} qp_path_anchor;

typedef struct qp_path_range {
    qp_path path; ///< A copy, which owns its `points`.
    double path_length;
    double start_distance, end_distance;
    qp_dvec2 start_point, end_point;
    size_t first_glyph, first_anchor, glyph_count;
    double last_angle; ///< The direction of the last cluster in radians, or NAN.
    bool is_reversed;  ///< The matrices of the glyphs currently run against the path.
} qp_path_range;

/// The center and the direction of a cluster on a path.
typedef struct qp_path_frame {
    qp_dvec2 center;
    double angle, cosine, sine;
} qp_path_frame;

/// A negative `half_chord` gives the direction against the path.
qp_path_frame qp_path_compute_frame(qp_path_measure *measure, double distance, double half_chord);

void qp_path_frame_compute_matrix(const qp_path_frame *frame, const qp_path_anchor *anchor,
                                  float matrix[16]);

/// Initializes an empty range at `distance`. The caller releases it with qp_path_range_release().
qp_status qp_path_range_init(qp_context *ctx, const qp_path *path, double distance,
                             qp_path_range *out);
void qp_path_range_release(qp_context *ctx, qp_path_range *range);

/// Returns whether a text at `distance` on `path` continues `range`.
bool qp_path_range_ends_at(const qp_path_range *range, const qp_path *path, double distance);

#endif
