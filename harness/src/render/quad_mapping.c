#include "render/quad_mapping.h"

// Returns the cross product of the (x, y, w) vectors of `a` and `b`, divided by `divisor`.
static qh_linear_form compute_cross_product(qp_point a, qp_point b, double divisor)
{
    return (qh_linear_form){((double)a.y * b.w - (double)a.w * b.y) / divisor,
                            ((double)a.w * b.x - (double)a.x * b.w) / divisor,
                            ((double)a.x * b.y - (double)a.y * b.x) / divisor};
}

// A quad that crosses the plane of the eye has an unbounded projection.
static qh_rect compute_bounds(const qp_quad *quad, qh_box view)
{
    qh_box box = QH_EMPTY_BOX;
    for (int corner = 0; corner < 4; corner++) {
        const double s = corner & 1, t = corner >> 1;
        const double w = quad->origin.w + s * quad->across.w + t * quad->down.w;
        if (!(w > 0))
            return qh_box_round_out(view);
        box =
            qh_box_include_point(box, (quad->origin.x + s * quad->across.x + t * quad->down.x) / w,
                                 (quad->origin.y + s * quad->across.y + t * quad->down.y) / w);
    }
    return qh_box_round_out(qh_intersect_boxes(box, view));
}

// The linear forms are the rows of the inverse of the matrix [across, down, origin].
qh_quad_mapping qh_quad_mapping_create(const qp_quad *quad, int view_width, int view_height)
{
    const qp_point origin = quad->origin;
    const qh_linear_form normal = compute_cross_product(quad->across, quad->down, 1);
    const double determinant =
        normal.x * origin.x + normal.y * origin.y + normal.constant * origin.w;
    if (determinant == 0)
        return (qh_quad_mapping){};
    return (qh_quad_mapping){compute_bounds(quad, (qh_box){0, 0, view_width, view_height}),
                             compute_cross_product(quad->down, origin, determinant),
                             compute_cross_product(origin, quad->across, determinant),
                             compute_cross_product(quad->across, quad->down, determinant)};
}

static double evaluate_at_pixel(qh_linear_form form, int x, int y)
{
    return form.x * (x + 0.5) + form.y * (y + 0.5) + form.constant;
}

// Returns the length of the gradient of `form` - `factor` * `other`.
static double compute_gradient_length(qh_linear_form form, double factor, qh_linear_form other)
{
    const double x = form.x - factor * other.x, y = form.y - factor * other.y;
    return sqrt(x * x + y * y);
}

bool qh_quad_mapping_sample_pixel(const qh_quad_mapping *mapping, int x, int y, double margin_px,
                                  qh_quad_sample *sample)
{
    const qh_linear_form one_over_w = mapping->one_over_w;
    const double w = 1 / evaluate_at_pixel(one_over_w, x, y);
    if (!(w > 0 && isfinite(w)))
        return false;
    const double s = w * evaluate_at_pixel(mapping->s_over_w, x, y);
    const double t = w * evaluate_at_pixel(mapping->t_over_w, x, y);
    *sample = (qh_quad_sample){s, t, w * compute_gradient_length(mapping->s_over_w, s, one_over_w),
                               w * compute_gradient_length(mapping->t_over_w, t, one_over_w),
                               w * compute_gradient_length(one_over_w, 0, one_over_w)};
    return fabs(s - 0.5) <= 0.5 + margin_px * sample->s_per_px &&
           fabs(t - 0.5) <= 0.5 + margin_px * sample->t_per_px;
}
