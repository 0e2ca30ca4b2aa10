// The interface between the reference renderer's surface and the shapes that it blends.
#ifndef QH_REFERENCE_SHAPE_H
#define QH_REFERENCE_SHAPE_H

#include "reference/polygon.h"

/// The center of a pixel, in the local coordinates of a shape.
typedef struct qh_sample_point {
    double u, v;
    double u_per_pixel, v_per_pixel; ///< The lengths of the gradients of `u` and `v`.
    double u_error, v_error;         ///< How far GL's snapping of vertices can move the point.
    double gradient_error;           ///< The relative error of GL's estimate of the gradients.
} qh_sample_point;

/// All values are in 8-bit levels.
typedef struct qh_sample {
    float channels[4]; ///< Premultiplied RGBA. A shape without colors sets only the alpha.
    float error;       ///< How much a channel of a correct renderer may differ, before rounding.
} qh_sample;

typedef struct qh_shape qh_shape;
typedef qh_sample qh_sample_function(qh_shape *shape, const qh_sample_point *point);

/// A shape with more state has this struct as its first member.
struct qh_shape {
    qh_sample_function *sample; ///< It is called only for points within `bounds`.
    qh_transform transform;
    qh_box bounds;   ///< A hard edge in local units, as is the transform's clip box.
    qp_color color;  ///< This straight color multiplies each sample.
    bool has_colors; ///< The samples have all four channels.
    bool writes_depth;
    /// If set, the image gets the exact area of these contours instead of the sample, and the
    /// difference between the two is added to the error.
    const qh_polygon *exact_contours;
};

#endif
