#include "draw/path.h"
#include "draw/transform.h"

static constexpr double RADIANS_PER_TURN = 360 * QP_RADIANS_PER_DEGREE;

static bool is_point_finite(qp_path_point point)
{
    return isfinite(point.x) && isfinite(point.y);
}

static bool is_valid_length(float value)
{
    return isfinite(value) && value >= 0;
}

static const char *get_polyline_error(const qp_path *path)
{
    if (!path->points || path->point_count < 2)
        return "a polyline needs at least two points";
    bool has_length = false;
    for (size_t i = 0; i < path->point_count; i++) {
        if (!is_point_finite(path->points[i]))
            return "a point of the polyline is not finite";
        has_length |= path->points[i].x != path->points->x || path->points[i].y != path->points->y;
    }
    return has_length ? nullptr : "all the points of the polyline are equal";
}

const char *qp_path_get_error(const qp_path *path)
{
    if (!path || (unsigned)path->kind >= QP_PATH_COUNT)
        return "path is NULL or has an unknown kind";
    if (!(path->max_angle_deg >= 0 && path->max_angle_deg <= 180))
        return "the path's max_angle_deg is not in 0..180";
    if (path->kind == QP_PATH_POLYLINE)
        return get_polyline_error(path);
    if (!is_point_finite(path->center) || !isfinite(path->start_deg))
        return "the path's center or start_deg is not finite";
    if (path->kind == QP_PATH_CIRCLE)
        return is_valid_length(path->radius_px) && path->radius_px > 0
                   ? nullptr
                   : "a circle needs a finite radius above 0";
    if (!is_valid_length(path->radius_px) || !is_valid_length(path->end_radius_px) ||
        (path->radius_px == 0 && path->end_radius_px == 0))
        return "a spiral needs finite, non-negative radii, at least one of them above 0";
    return is_valid_length(path->turns) && path->turns > 0
               ? nullptr
               : "a spiral needs a finite number of turns above 0";
}

static double compute_segment_length(const qp_path *path, size_t segment_index)
{
    const qp_path_point *points = path->points + segment_index;
    return hypot((double)points[1].x - points[0].x, (double)points[1].y - points[0].y);
}

/// Returns the change of the radius per radian.
static double compute_radius_growth(const qp_path *path)
{
    return path->kind == QP_PATH_SPIRAL
               ? ((double)path->end_radius_px - path->radius_px) / (path->turns * RADIANS_PER_TURN)
               : 0;
}

/// Returns an antiderivative of sqrt(radius^2 + growth^2) with respect to the angle.
static double compute_arc_integral(double radius, double growth)
{
    return (radius * hypot(radius, growth) + growth * growth * asinh(radius / fabs(growth))) /
           (2 * growth);
}

static double compute_arc_length(const qp_path *path, double angle)
{
    const double growth = compute_radius_growth(path), start_radius = path->radius_px;
    if (growth == 0)
        return start_radius * angle;
    return compute_arc_integral(start_radius + growth * angle, growth) -
           compute_arc_integral(start_radius, growth);
}

double qp_path_length(const qp_path *path)
{
    if (qp_path_get_error(path))
        return 0;
    if (path->kind != QP_PATH_POLYLINE)
        return compute_arc_length(
            path, path->kind == QP_PATH_SPIRAL ? path->turns * RADIANS_PER_TURN : RADIANS_PER_TURN);
    double length = 0;
    for (size_t i = 0; i + 1 < path->point_count; i++)
        length += compute_segment_length(path, i);
    return length;
}

bool qp_path_contains_distance(const qp_path_measure *measure, double distance)
{
    return measure->path->kind == QP_PATH_CIRCLE || (distance >= 0 && distance <= measure->length);
}

static qp_dvec2 get_polyline_point(qp_path_measure *measure, double distance)
{
    const qp_path *path = measure->path;
    while (measure->segment_index > 0 && distance < measure->segment_start_distance)
        measure->segment_start_distance -= compute_segment_length(path, --measure->segment_index);
    while (measure->segment_index + 2 < path->point_count &&
           distance > measure->segment_start_distance +
                          compute_segment_length(path, measure->segment_index))
        measure->segment_start_distance += compute_segment_length(path, measure->segment_index++);

    const qp_path_point *points = path->points + measure->segment_index;
    const double length = compute_segment_length(path, measure->segment_index);
    const double t = length > 0 ? (distance - measure->segment_start_distance) / length : 0;
    return (qp_dvec2){points[0].x + t * ((double)points[1].x - points[0].x),
                      points[0].y + t * ((double)points[1].y - points[0].y)};
}

static qp_dvec2 get_arc_point(const qp_path_measure *measure, double distance)
{
    // Newton's method solves for the angle. The initial estimate divides `distance` by the mean
    // radius.
    const qp_path *path = measure->path;
    const double growth = compute_radius_growth(path), start_radius = path->radius_px;
    const double end_radius = sqrt(fmax(start_radius * start_radius + 2 * growth * distance, 0));
    double angle = start_radius + end_radius > 0 ? 2 * distance / (start_radius + end_radius) : 0;
    for (int iteration = 0; growth != 0 && iteration < 50; iteration++) {
        const double length_error = compute_arc_length(path, angle) - distance;
        if (fabs(length_error) < 1e-6)
            break;
        angle -= length_error / hypot(start_radius + growth * angle, growth);
    }
    const double radius = start_radius + growth * angle;
    const double bearing =
        path->start_deg * QP_RADIANS_PER_DEGREE + (path->counterclockwise ? -angle : angle);
    return (qp_dvec2){path->center.x + radius * sin(bearing),
                      path->center.y - radius * cos(bearing)};
}

double qp_path_clamp_distance(const qp_path_measure *measure, double distance)
{
    if (qp_path_contains_distance(measure, distance))
        return distance;
    return distance < 0 ? 0 : measure->length;
}

qp_dvec2 qp_path_get_point(qp_path_measure *measure, double distance)
{
    distance = qp_path_clamp_distance(measure, distance);
    return measure->path->kind == QP_PATH_POLYLINE ? get_polyline_point(measure, distance)
                                                   : get_arc_point(measure, distance);
}
