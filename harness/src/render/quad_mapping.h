// Maps pixel centers to the coordinates (s, t) of a qp_quad, with perspective.
#ifndef QH_RENDER_QUAD_MAPPING_H
#define QH_RENDER_QUAD_MAPPING_H

#include "support/geometry.h"

#include <quadproof/draw_list.h>

/// The function `x * pixel_x + y * pixel_y + constant`.
typedef struct qh_linear_form {
    double x, y, constant;
} qh_linear_form;

typedef struct qh_quad_mapping {
    qh_rect bounds; ///< The pixels of the view that the quad may cover.
    qh_linear_form s_over_w, t_over_w, one_over_w;
} qh_quad_mapping;

typedef struct qh_quad_sample {
    double s, t;
    double s_per_px, t_per_px;  ///< The lengths of the gradients of `s` and `t`.
    double scale_change_per_px; ///< The relative change of w, which is 0 without perspective.
} qh_quad_sample;

qh_quad_mapping qh_quad_mapping_create(const qp_quad *quad, int view_width, int view_height);

/// Returns false if the center of pixel (x, y) lies more than `margin_px` outside the quad.
bool qh_quad_mapping_sample_pixel(const qh_quad_mapping *mapping, int x, int y, double margin_px,
                                  qh_quad_sample *sample);

#endif
