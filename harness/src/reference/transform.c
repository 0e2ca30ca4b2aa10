#include "reference/transform.h"

#include <string.h>

/// A quadrilateral gains at most one vertex from each of the image's four edges.
static constexpr int MAX_CLIPPED_VERTICES = 8;

qh_vector qh_multiply_matrix_vector(const float matrix[16], qh_vector vector)
{
    const double weights[4] = {vector.x, vector.y, vector.z, vector.w};
    qh_vector sum = {};
    for (size_t i = 0; i < 4; i++) {
        const float *column = matrix + 4 * i;
        sum = qh_add_scaled_vector(sum, (qh_vector){column[0], column[1], column[2], column[3]},
                                   weights[i]);
    }
    return sum;
}

qh_vector qh_project_eye_vector(const qp_view *view, qh_vector vector)
{
    const qh_vector clip = qh_multiply_matrix_vector(view->projection, vector);
    return (qh_vector){(clip.w + clip.x) * view->width_px / 2,
                       (clip.w - clip.y) * view->height_px / 2, clip.z, clip.w};
}

qh_transform qh_make_screen_transform(double x, double y, double scale, double radians)
{
    const double cosine = scale * cos(radians), sine = scale * sin(radians);
    return (qh_transform){.origin = {x, y, 0, 1},
                          .x_axis = {.x = cosine, .y = sine},
                          .y_axis = {.x = -sine, .y = cosine},
                          .clip = {-INFINITY, -INFINITY, INFINITY, INFINITY},
                          .scale = scale,
                          .filtered = radians != 0 || scale != 1};
}

qh_transform qh_transform_translate(qh_transform transform, double x, double y)
{
    const qh_box clip = transform.clip;
    transform.origin = qh_transform_map_point(&transform, x, y);
    transform.clip = (qh_box){clip.left - x, clip.top - y, clip.right - x, clip.bottom - y};
    return transform;
}

qh_transform qh_transform_subdivide(qh_transform transform, double factor)
{
    transform.x_axis = qh_scale_vector(transform.x_axis, 1 / factor);
    transform.y_axis = qh_scale_vector(transform.y_axis, 1 / factor);
    transform.clip = qh_scale_box(transform.clip, factor);
    return transform;
}

qh_transform qh_transform_snap(qh_transform transform, double x, double y)
{
    transform = qh_transform_translate(transform, x - transform.origin.x, y - transform.origin.y);
    transform.origin.x = x;
    transform.origin.y = y;
    transform.clip = qh_round_box(transform.clip);
    return transform;
}

static qh_vector map_column(const qh_transform *parent, const double column[4], double pixel_ratio)
{
    qh_vector sum = qh_scale_vector(parent->origin, column[3]);
    sum = qh_add_scaled_vector(sum, parent->x_axis, column[0] * pixel_ratio);
    sum = qh_add_scaled_vector(sum, parent->y_axis, column[1] * pixel_ratio);
    return qh_add_scaled_vector(sum, parent->z_axis, column[2] * pixel_ratio);
}

qh_transform qh_transform_concatenate(const qh_transform *parent, const double matrix[16],
                                      double pixel_ratio)
{
    qh_transform result = *parent;
    result.x_axis = qh_scale_vector(map_column(parent, matrix, pixel_ratio), 1 / pixel_ratio);
    result.y_axis = qh_scale_vector(map_column(parent, matrix + 4, pixel_ratio), 1 / pixel_ratio);
    result.z_axis = qh_scale_vector(map_column(parent, matrix + 8, pixel_ratio), 1 / pixel_ratio);
    result.origin = map_column(parent, matrix + 12, pixel_ratio);
    result.filtered = true;
    return result;
}

static double compute_dot_product(qh_vector a, qh_vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

// Keeps the part of a convex polygon on the positive side of `plane`, and returns its vertex count.
static int clip_polygon(qh_vector vertices[MAX_CLIPPED_VERTICES], int count, qh_vector plane)
{
    qh_vector kept[2 * MAX_CLIPPED_VERTICES] = {};
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        const qh_vector from = vertices[i], to = vertices[(i + 1) % count];
        const double start = compute_dot_product(from, plane), end = compute_dot_product(to, plane);
        if (start >= 0)
            kept[kept_count++] = from;
        if ((start >= 0) != (end >= 0))
            kept[kept_count++] = qh_add_scaled_vector(qh_scale_vector(from, end / (end - start)),
                                                      to, start / (start - end));
    }
    memcpy(vertices, kept, MAX_CLIPPED_VERTICES * sizeof *kept);
    return kept_count < MAX_CLIPPED_VERTICES ? kept_count : MAX_CLIPPED_VERTICES;
}

qh_rect qh_transform_get_pixel_bounds(const qh_transform *transform, qh_box box, int width,
                                      int height)
{
    if (!(box.left < box.right && box.top < box.bottom))
        return (qh_rect){};
    qh_vector vertices[MAX_CLIPPED_VERTICES] = {
        qh_transform_map_point(transform, box.left, box.top),
        qh_transform_map_point(transform, box.right, box.top),
        qh_transform_map_point(transform, box.right, box.bottom),
        qh_transform_map_point(transform, box.left, box.bottom)};
    int count = 4;
    // Only clipping gives bounds to a box that extends behind the eye.
    if (vertices[0].w <= 0 || vertices[1].w <= 0 || vertices[2].w <= 0 || vertices[3].w <= 0) {
        const qh_vector planes[4] = {
            {.x = 1}, {.y = 1}, {.x = -1, .w = width}, {.y = -1, .w = height}};
        for (int i = 0; i < 4; i++)
            count = clip_polygon(vertices, count, planes[i]);
    }
    qh_box bounds = QH_EMPTY_BOX;
    for (int i = 0; i < count; i++)
        bounds = qh_box_include_point(bounds, vertices[i].x / vertices[i].w,
                                      vertices[i].y / vertices[i].w);
    return qh_box_round_out(qh_intersect_boxes(bounds, (qh_box){0, 0, width, height}));
}
