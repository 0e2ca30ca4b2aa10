// Measures the consecutive parts of a sequence that share a path, to which `upright` and
// `max_angle` apply together.
#ifndef QH_REFERENCE_PATH_RANGE_H
#define QH_REFERENCE_PATH_RANGE_H

#include "reference/path_measure.h"
#include "scene/scene.h"

typedef struct qh_path_cluster {
    double distance, half_advance; ///< The distance is that of the cluster's center.
    double top, bottom;            ///< The edges of its line, relative to the path.
    double outline_px;
    size_t ink_count; ///< The number of its glyphs other than spaces.
} qh_path_cluster;

typedef struct qh_path_range {
    qh_path_measure measure;
    QH_ARRAY(qh_path_cluster) clusters;
    double start_distance, end_distance;
} qh_path_range;

/// Measures the parts of `item` from `first_part`, which starts a path. The caller must call
/// qh_path_range_free() even after a failure.
bool qh_path_range_init(qh_path_range *range, const qh_scene *scene, const qh_item *item,
                        const qh_sequence_part *first_part, qh_error *error);
void qh_path_range_free(qh_path_range *range);

/// Returns whether the clusters satisfy `max_angle`. Call it before qh_path_range_orient().
bool qh_path_range_is_placed(const qh_path_range *range);

/// Reverses the measure of an upright path if its text would run from right to left in `view`.
void qh_path_range_orient(qh_path_range *range, const qp_view *view, const qh_item *item);

/// Returns the oriented measure of the path that `first_part` starts. The caller frees it. A layout
/// error is left for the caller's own layout to report.
qh_path_measure qh_measure_oriented_path(const qh_scene *scene, const qp_view *view,
                                         const qh_item *item, const qh_sequence_part *first_part);

#endif
