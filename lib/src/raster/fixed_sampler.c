#include "raster/fixed_sampler.h"

/// The integer bits hold a coordinate of this size plus an offset of this size.
static constexpr int MAX_TEXELS = 2040;
/// The rounding of the slopes changes a sample by less than half a level within this Manhattan
/// distance from the anchor pixel, if samples change by at most 255 levels per texel.
static constexpr double MAX_RADIUS_PX = 1800;
static constexpr double MAX_ANCHOR_PX = 1 << 28;

/// Rounds `texels`, whose magnitude is less than MAX_TEXELS, to fixed point.
static uint32_t convert_to_fixed(double texels)
{
    return (uint32_t)(int64_t)(texels * QP_FIXED_TEXEL + (0x1p32 + 0.5));
}

/// The texel coordinates that one axis of a sampler covers.
typedef struct axis_range {
    double min, max;    ///< These are the quad's edges, limited to the samples that can be nonzero.
    double zero, limit; ///< The fixed-point coordinate is 0 at `zero`, and `limit` is its maximum.
} axis_range;

static axis_range make_axis_range(const qp_bitmap *image, int texel_count, double min, double max)
{
    if (!image->texels)
        return (axis_range){min, max, min, max};
    const double limit = texel_count + 0.5;
    return (axis_range){min > -0.5 ? min : -0.5, max < limit ? max : limit, -0.5, limit};
}

/// `anchor_value` is the coordinate at the anchor pixel, from which the box starts at (`x`, `y`).
static qp_fixed_axis make_axis(axis_range range, const double slopes[2], double anchor_value, int x,
                               int y)
{
    // A pixel whose center is on the quad's edge stays inside, despite the rounding of the slopes.
    constexpr uint32_t EDGE_TOLERANCE = QP_FIXED_TEXEL >> 12;
    const uint32_t x_slope = convert_to_fixed(slopes[0]), y_slope = convert_to_fixed(slopes[1]);
    const uint32_t min = convert_to_fixed(range.min - range.zero);
    const uint32_t max = convert_to_fixed(range.max - range.zero) + EDGE_TOLERANCE;
    const uint32_t limit = convert_to_fixed(range.limit - range.zero) - 1;
    return (qp_fixed_axis){x_slope,
                           y_slope,
                           convert_to_fixed(anchor_value - range.zero) + (uint32_t)x * x_slope +
                               (uint32_t)y * y_slope,
                           min > EDGE_TOLERANCE ? min - EDGE_TOLERANCE : 0,
                           max < limit ? max : limit,
                           limit};
}

/// Sets the kind and the edge of a distance field, for a quad within `radius_px` of the anchor.
/// Returns false if the coordinates lack precision, or if the border's sample is not 0.
static bool convert_field_edge(qp_field_edge edge, double texels_per_pixel, double radius_px,
                               qp_fixed_sampler *sampler)
{
    constexpr double UNITS_PER_TEXEL = UINT8_MAX * UINT8_MAX / (2 * (double)QP_FIELD_SPREAD);
    // The truncation in two integer interpolations lowers a distance by this much on average.
    constexpr double MEAN_TRUNCATION = 3;
    const double edge_width = texels_per_pixel + 2 * edge.blur;
    // An error in a distance changes the sample in inverse proportion to this width. The smoothstep
    // of a blur has a maximum slope of 1.5.
    const double steepest_width = edge.blur > 0 ? edge_width / 1.5 : edge_width;
    if (!(radius_px < MAX_RADIUS_PX * steepest_width &&
          fabsf(edge.grow) + edge_width / 2 < (double)QP_FIELD_SPREAD - 0.01))
        return false;
    const double start = INT16_MAX + 0.5 - (edge.grow + edge_width / 2) * UNITS_PER_TEXEL;
    const double length = edge_width * UNITS_PER_TEXEL;
    sampler->edge.has_blur = edge.blur > 0;
    // Integer interpolation errs by up to 0.44 / steepest_width levels, which leaves little of the
    // half level for the coordinates.
    if (steepest_width < 1 || radius_px > MAX_RADIUS_PX / 8 * steepest_width) {
        sampler->kind = QP_SOURCE_MAGNIFIED_FIELD;
        sampler->edge.start = (float)start;
        sampler->edge.scale = (float)(UINT16_MAX / length);
        return true;
    }
    sampler->kind = QP_SOURCE_MINIFIED_FIELD;
    sampler->edge.min = (uint16_t)(start - MEAN_TRUNCATION + 0.5);
    sampler->edge.max = (uint16_t)(start + length - MEAN_TRUNCATION + 0.5);
    const uint32_t scale =
        ((uint32_t)UINT16_MAX << 16) / (uint32_t)(sampler->edge.max - sampler->edge.min);
    sampler->edge.integer_scale = (uint16_t)(scale >> 16);
    sampler->edge.fraction_scale = (uint16_t)scale;
    return true;
}

static bool is_inside_quad(const qp_fixed_axis *axis, uint32_t coordinate)
{
    return coordinate >= axis->min && coordinate <= axis->max;
}

static bool is_separable(const qp_fixed_sampler *sampler)
{
    return sampler->u.y_slope == 0 && sampler->v.x_slope == 0 &&
           sampler->u.x_slope <= QP_MAX_SEPARABLE_SLOPE * QP_FIXED_TEXEL &&
           sampler->v.y_slope <= QP_MAX_SEPARABLE_SLOPE * QP_FIXED_TEXEL;
}

/// Narrows the pixels from `*start` to `*end` to those inside the quad along `axis`.
static void trim_range(qp_fixed_axis *axis, uint32_t slope, int *start, int *end)
{
    for (; *start < *end && !is_inside_quad(axis, axis->origin); ++*start)
        axis->origin += slope;
    while (*start < *end &&
           !is_inside_quad(axis, axis->origin + (uint32_t)(*end - 1 - *start) * slope))
        --*end;
}

bool qp_fixed_sampler_init(qp_fixed_sampler *out, const qp_sampler *sampler,
                           const qp_texel_map *map, qp_ibox box)
{
    if (sampler->sampling != QP_SAMPLING_BILINEAR && sampler->sampling != QP_SAMPLING_DISTANCE)
        return false;
    const qp_bitmap *image = &sampler->image;
    *out = (qp_fixed_sampler){.kind = !image->texels                   ? QP_SOURCE_SOLID
                                      : image->format == QP_TEXEL_RGBA ? QP_SOURCE_RGBA
                                                                       : QP_SOURCE_COVERAGE};
    const qp_fbox quad = sampler->quad;
    const axis_range u_range = make_axis_range(image, image->width, quad.left, quad.right);
    const axis_range v_range = make_axis_range(image, image->height, quad.top, quad.bottom);
    const double inverse_w = 1 / map->w[2];
    const double u[] = {map->u[0] * inverse_w, map->u[1] * inverse_w, map->u[2] * inverse_w};
    const double v[] = {map->v[0] * inverse_w, map->v[1] * inverse_w, map->v[2] * inverse_w};

    // The anchor is the pixel at the quad's center, and the quad lies within the radii from it.
    const double inverse_determinant = 1 / (u[0] * v[1] - u[1] * v[0]);
    const double center_u = (u_range.min + u_range.max) / 2 - u[2];
    const double center_v = (v_range.min + v_range.max) / 2 - v[2];
    const double x = (v[1] * center_u - u[1] * center_v) * inverse_determinant;
    const double y = (u[0] * center_v - v[0] * center_u) * inverse_determinant;
    const double width = u_range.max - u_range.min, height = v_range.max - v_range.min;
    const double half_scale = fabs(inverse_determinant) / 2;
    const double x_radius = (fabs(v[1]) * width + fabs(u[1]) * height) * half_scale + 2;
    const double y_radius = (fabs(v[0]) * width + fabs(u[0]) * height) * half_scale + 2;
    // NaN fails every comparison.
    if (!(map->w[0] == 0 && map->w[1] == 0 && inverse_w > 0 && quad.left < quad.right &&
          quad.top < quad.bottom && width > 0x1p-8 && height > 0x1p-8 &&
          fabs(x) + fabs(y) < MAX_ANCHOR_PX && x_radius + y_radius < MAX_RADIUS_PX &&
          u_range.limit - u_range.zero < MAX_TEXELS && v_range.limit - v_range.zero < MAX_TEXELS &&
          fabs(u[0]) * (x_radius + 2) + fabs(u[1]) * (y_radius + 2) < MAX_TEXELS &&
          fabs(v[0]) * (x_radius + 2) + fabs(v[1]) * (y_radius + 2) < MAX_TEXELS))
        return false;
    if (image->texels && sampler->sampling == QP_SAMPLING_DISTANCE) {
        const double texels_per_pixel =
            sqrt((u[0] * u[0] + u[1] * u[1] + v[0] * v[0] + v[1] * v[1]) / 2);
        if (!convert_field_edge(sampler->edge, texels_per_pixel, x_radius + y_radius, out))
            return false;
    }
    const int anchor_x = (int)x, anchor_y = (int)y;
    out->box = qp_ibox_intersect(box, (qp_ibox){anchor_x - (int)x_radius, anchor_y - (int)y_radius,
                                                anchor_x + (int)x_radius + 1,
                                                anchor_y + (int)y_radius + 1});
    if (qp_ibox_is_empty(out->box))
        return true;
    const int left = out->box.left - anchor_x, top = out->box.top - anchor_y;
    out->u =
        make_axis(u_range, u, u[0] * (anchor_x + 0.5) + u[1] * (anchor_y + 0.5) + u[2], left, top);
    out->v =
        make_axis(v_range, v, v[0] * (anchor_x + 0.5) + v[1] * (anchor_y + 0.5) + v[2], left, top);
    if (image->texels) {
        out->texels = image->texels - image->stride - image->format;
        out->texel_stride = (uint32_t)image->stride;
    }
    out->is_separable = is_separable(out);
    if (out->is_separable) {
        trim_range(&out->u, out->u.x_slope, &out->box.left, &out->box.right);
        trim_range(&out->v, out->v.y_slope, &out->box.top, &out->box.bottom);
    }
    return true;
}
