#include "draw/path_range.h"

#include <string.h>

qp_path_frame qp_path_compute_frame(qp_path_measure *measure, double distance, double half_chord)
{
    // The cluster follows the chord under it, not the tangent, so it rotates smoothly at a corner.
    const qp_dvec2 start = qp_path_get_point(measure, distance - half_chord);
    const qp_dvec2 center = qp_path_get_point(measure, distance);
    const qp_dvec2 end = qp_path_get_point(measure, distance + half_chord);
    const double angle = atan2(end.y - start.y, end.x - start.x);
    return (qp_path_frame){center, angle, cos(angle), sin(angle)};
}

void qp_path_frame_compute_matrix(const qp_path_frame *frame, const qp_path_anchor *anchor,
                                  float matrix[16])
{
    const double cosine = frame->cosine, sine = frame->sine;
    const double x = anchor->position.x, y = anchor->position.y;
    const float result[16] = {
        [0] = (float)cosine,
        [1] = (float)sine,
        [4] = (float)-sine,
        [5] = (float)cosine,
        [10] = 1,
        [12] = (float)(frame->center.x + x * cosine - y * sine + anchor->offset.x),
        [13] = (float)(frame->center.y + x * sine + y * cosine + anchor->offset.y),
        [15] = 1};
    memcpy(matrix, result, sizeof result);
}

qp_status qp_path_range_init(qp_context *ctx, const qp_path *path, double distance,
                             qp_path_range *out)
{
    qp_path_measure measure = {path, .length = qp_path_length(path)};
    *out = (qp_path_range){*path,
                           measure.length,
                           distance,
                           distance,
                           qp_path_get_point(&measure, distance),
                           .last_angle = NAN};
    out->path.points = nullptr;
    if (path->kind != QP_PATH_POLYLINE)
        return QP_OK;
    qp_path_point *points = qp_alloc(ctx, path->point_count * sizeof *points);
    if (!points)
        return QP_ERR_NO_MEMORY;
    out->path.points = memcpy(points, path->points, path->point_count * sizeof *points);
    return QP_OK;
}

void qp_path_range_release(qp_context *ctx, qp_path_range *range)
{
    qp_free(ctx, (qp_path_point *)range->path.points);
}

static bool are_points_equal(qp_path_point a, qp_path_point b)
{
    return a.x == b.x && a.y == b.y;
}

bool qp_path_range_ends_at(const qp_path_range *range, const qp_path *path, double distance)
{
    const qp_path *other = &range->path;
    if (distance != range->end_distance || path->kind != other->kind ||
        path->upright != other->upright || path->max_angle_deg != other->max_angle_deg)
        return false;
    if (path->kind != QP_PATH_POLYLINE)
        return are_points_equal(path->center, other->center) &&
               path->radius_px == other->radius_px && path->start_deg == other->start_deg &&
               path->counterclockwise == other->counterclockwise &&
               qp_path_length(path) == range->path_length;
    bool is_equal = path->point_count == other->point_count;
    for (size_t i = 0; is_equal && i < path->point_count; i++)
        is_equal = are_points_equal(path->points[i], other->points[i]);
    return is_equal;
}
