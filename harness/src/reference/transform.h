// The projective transform and the rounding rule of the reference renderer.
#ifndef QH_REFERENCE_TRANSFORM_H
#define QH_REFERENCE_TRANSFORM_H

#include "support/geometry.h"

#include <quadproof/canvas.h>

static inline double qh_round_half_up(double value)
{
    return floor(value + 0.5);
}

static inline double qh_clamp(double value, double min, double max)
{
    return value > min ? (value < max ? value : max) : min;
}

typedef struct qh_point {
    double x, y;
} qh_point;

typedef struct qh_vector {
    double x, y, z, w;
} qh_vector;

/// Maps the local point (u, v) to `origin + u * x_axis + v * y_axis`. In that vector, x / w and
/// y / w are image pixels, and z / w is the depth from -1 (near) to 1 (far).
typedef struct qh_transform {
    qh_vector origin, x_axis, y_axis, z_axis;
    qh_box clip;  ///< The clip box in local units. Its edges are infinite if there is none.
    double scale; ///< The placement's scale for rounding. It is 1 for billboards and planes.
    /// If clear, the transform is a translation, and shapes are snapped to whole pixels.
    bool filtered;
    bool depth_test;
} qh_transform;

/// Returns `vector` plus `factor` times `axis`.
static inline qh_vector qh_add_scaled_vector(qh_vector vector, qh_vector axis, double factor)
{
    return (qh_vector){vector.x + axis.x * factor, vector.y + axis.y * factor,
                       vector.z + axis.z * factor, vector.w + axis.w * factor};
}

static inline qh_vector qh_scale_vector(qh_vector vector, double factor)
{
    return qh_add_scaled_vector((qh_vector){}, vector, factor);
}

static inline qh_box qh_expand_box(qh_box box, double margin)
{
    return (qh_box){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

static inline qh_box qh_scale_box(qh_box box, double factor)
{
    return (qh_box){box.left * factor, box.top * factor, box.right * factor, box.bottom * factor};
}

static inline qh_box qh_round_box(qh_box box)
{
    return (qh_box){qh_round_half_up(box.left), qh_round_half_up(box.top),
                    qh_round_half_up(box.right), qh_round_half_up(box.bottom)};
}

static inline qh_vector qh_transform_map_point(const qh_transform *transform, double u, double v)
{
    return qh_add_scaled_vector(qh_add_scaled_vector(transform->origin, transform->x_axis, u),
                                transform->y_axis, v);
}

/// `matrix` is column-major.
qh_vector qh_multiply_matrix_vector(const float matrix[16], qh_vector vector);

/// Maps `vector` from the eye space of `view` to the space of qh_transform.
qh_vector qh_project_eye_vector(const qp_view *view, qh_vector vector);

/// Returns the transform that scales, rotates clockwise and then translates to (`x`, `y`).
qh_transform qh_make_screen_transform(double x, double y, double scale, double radians);

/// These two change the local coordinates, and leave the clip box where it is in the image. The
/// first moves the origin to (`x`, `y`). The second makes the local unit `factor` times smaller.
qh_transform qh_transform_translate(qh_transform transform, double x, double y);
qh_transform qh_transform_subdivide(qh_transform transform, double factor);

/// Moves the origin of an unfiltered transform to the pixel (`x`, `y`), and rounds its clip box.
qh_transform qh_transform_snap(qh_transform transform, double x, double y);

/// Returns `parent` applied after the column-major `matrix`, whose lengths are multiplied by
/// `pixel_ratio`. The result is filtered.
qh_transform qh_transform_concatenate(const qh_transform *parent, const double matrix[16],
                                      double pixel_ratio);

/// Returns the pixels of a `width` by `height` image that the local `box` can cover.
qh_rect qh_transform_get_pixel_bounds(const qh_transform *transform, qh_box box, int width,
                                      int height);

#endif
