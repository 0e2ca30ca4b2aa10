#include "reference/path_measure.h"

#include "support/memory.h"

#include <math.h>

static constexpr int SEGMENTS_PER_TURN = 2048;
/// The radius of a spiral with more turns changes so slowly that longer segments are as accurate.
static constexpr int MAX_SPIRAL_SEGMENTS = 1 << 20;

static double compute_segment_length(const qh_path_measure *measure, size_t segment)
{
    const qp_path *path = measure->path;
    if (path->kind != QP_PATH_POLYLINE) {
        const double radius = path->radius_px + measure->radius_step_px * ((double)segment + 0.5);
        return hypot(radius * measure->angle_step_rad, measure->radius_step_px);
    }
    const qp_path_point *ends = &path->points[segment];
    return hypot((double)ends[1].x - ends[0].x, (double)ends[1].y - ends[0].y);
}

qh_path_measure qh_path_measure_create(const qp_path *path)
{
    qh_path_measure measure = {path, .segment_count = 1, .angle_step_rad = 2 * M_PI};
    if (path->kind == QP_PATH_POLYLINE)
        measure.segment_count = path->point_count - 1;
    if (path->kind == QP_PATH_SPIRAL) {
        measure.segment_count = (size_t)ceil(qh_clamp((double)path->turns * SEGMENTS_PER_TURN,
                                                      SEGMENTS_PER_TURN, MAX_SPIRAL_SEGMENTS));
        measure.angle_step_rad *= path->turns / (double)measure.segment_count;
        measure.radius_step_px =
            ((double)path->end_radius_px - path->radius_px) / (double)measure.segment_count;
    }
    measure.arc_lengths = qh_alloc(measure.segment_count + 1, sizeof *measure.arc_lengths);
    for (size_t i = 0; i < measure.segment_count; i++)
        measure.arc_lengths[i + 1] = measure.arc_lengths[i] + compute_segment_length(&measure, i);
    return measure;
}

void qh_path_measure_free(qh_path_measure *measure)
{
    free(measure->arc_lengths);
    *measure = (qh_path_measure){};
}

double qh_path_measure_clamp_distance(const qh_path_measure *measure, double distance)
{
    if (measure->path->kind == QP_PATH_CIRCLE)
        return distance;
    return fmin(fmax(distance, 0), measure->arc_lengths[measure->segment_count]);
}

static size_t find_segment(const qh_path_measure *measure, double distance)
{
    size_t low = 0, high = measure->segment_count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        if (measure->arc_lengths[middle] < distance)
            low = middle;
        else
            high = middle;
    }
    return low;
}

qh_point qh_path_measure_get_point(const qh_path_measure *measure, double distance)
{
    distance = qh_path_measure_clamp_distance(
        measure, measure->is_reversed ? measure->mirror_distance - distance : distance);
    const size_t segment = find_segment(measure, distance);
    const double start = measure->arc_lengths[segment];
    const double length = measure->arc_lengths[segment + 1] - start;
    const double fraction = length > 0 ? (distance - start) / length : 0;
    const qp_path *path = measure->path;
    if (path->kind == QP_PATH_POLYLINE) {
        const qp_path_point *ends = &path->points[segment];
        return (qh_point){ends[0].x * (1 - fraction) + ends[1].x * fraction,
                          ends[0].y * (1 - fraction) + ends[1].y * fraction};
    }
    const double steps = (double)segment + fraction;
    const double radius = path->radius_px + measure->radius_step_px * steps;
    const double angle = (path->start_deg - 90.0) * M_PI / 180 +
                         (path->counterclockwise ? -steps : steps) * measure->angle_step_rad;
    return (qh_point){path->center.x + radius * cos(angle), path->center.y + radius * sin(angle)};
}

double qh_path_measure_get_angle(const qh_path_measure *measure, double distance,
                                 double half_advance)
{
    const double half_chord = fmax(fabs(half_advance), 0.5);
    const qh_point start = qh_path_measure_get_point(measure, distance - half_chord);
    const qh_point end = qh_path_measure_get_point(measure, distance + half_chord);
    return atan2(end.y - start.y, end.x - start.x);
}
