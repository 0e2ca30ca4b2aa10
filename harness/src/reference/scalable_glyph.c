#include "reference/scalable_glyph.h"

#include "reference/basic_shapes.h"
#include "reference/polygon_union.h"

/// The sizes of `lod` bitmaps are the rounded powers of the square root of 2 in this range.
static constexpr int MIN_LEVEL_EXPONENT = 4;
static constexpr int MAX_LEVEL_EXPONENT = 20;
static constexpr int MAX_COLOR_LEVEL_EXPONENT = 24; ///< This applies to a font with a COLR table.
/// The largest distance, in texels, that an outline and a blur can take from a distance field.
static constexpr int MAX_SDF_DISTANCE = QH_SDF_SPREAD - 1;
/// The rounding error of a distance field, in texels, at distance 0 and at QH_SDF_SPREAD.
static constexpr double MIN_SDF_ROUNDING = 1.0 / 32;
static constexpr double MAX_SDF_ROUNDING = 1.0 / 7;
/// A distance transform by propagation overestimates a distance by up to this fraction.
static constexpr double MAX_SDF_OVERESTIMATE = 0.01;
/// The error of the curves that `curves` draws, in ems.
static constexpr double CURVE_ERROR_EM = 1.0 / 5000;
static constexpr double FLATNESS_PX = 1.0 / 256;

/// One glyph while it is drawn.
typedef struct glyph_job {
    qh_surface *surface;
    qh_glyph_rasterizer *rasterizer;
    qh_error *error;
    const qh_glyph_paint *paint;
    qh_transform transform;
    double size_on_screen_px; ///< The geometric mean of the em's width and height.
    double max_size_on_screen_px;
    double pixel_em; ///< The size of a pixel in the direction in which it covers most of the glyph.
    qh_polygon contours;
} glyph_job;

// Differentiates the projection at the middle of a typical glyph.
static void measure_projection(glyph_job *job)
{
    const double size_px = job->paint->request.size_px;
    const qh_vector u = job->transform.x_axis, v = job->transform.y_axis;
    const qh_vector center = qh_transform_map_point(&job->transform, size_px / 3, -size_px / 3);
    job->size_on_screen_px = job->max_size_on_screen_px = INFINITY;
    if (!(center.w > 0))
        return;
    const qh_vector across =
        qh_scale_vector(qh_add_scaled_vector(u, center, -u.w / center.w), size_px / center.w);
    const qh_vector down =
        qh_scale_vector(qh_add_scaled_vector(v, center, -v.w / center.w), size_px / center.w);
    const double area = fabs(across.x * down.y - across.y * down.x);
    job->size_on_screen_px = sqrt(area);
    job->max_size_on_screen_px = fmax(hypot(across.x, across.y), hypot(down.x, down.y));
    job->pixel_em = fmin(job->max_size_on_screen_px / area, 1);
}

// Loads the glyph's contours with an em of `size` units.
static bool load_contours(glyph_job *job, double size)
{
    const bool ok = qh_glyph_rasterizer_load_contours(
        job->rasterizer, job->paint->request.glyph_id, size,
        FLATNESS_PX * size / job->max_size_on_screen_px, &job->contours, job->error);
    qh_polygon_merge_overlaps(&job->contours);
    return ok;
}

// The larger levels are for color outlines of at most two ems, whose size a small image shows.
static int get_max_level_exponent(const glyph_job *job)
{
    constexpr int PROBE_SIZE_PX = 256;
    const qh_glyph_request *request = &job->paint->request;
    if (!job->paint->face->has_color_outlines || request->outline_px > 0 ||
        !isfinite(job->size_on_screen_px) ||
        job->size_on_screen_px <= exp2(MAX_LEVEL_EXPONENT / 2.0))
        return MAX_LEVEL_EXPONENT;
    const qh_glyph_bitmap *probe = qh_glyph_rasterizer_get_bitmap(
        job->rasterizer, &(qh_glyph_request){request->glyph_id, .size_px = PROBE_SIZE_PX},
        job->error);
    return probe && fmax(probe->rect.width, probe->rect.height) <= 2 * PROBE_SIZE_PX + 2
               ? MAX_COLOR_LEVEL_EXPONENT
               : MAX_LEVEL_EXPONENT;
}

static float select_level_size_px(const glyph_job *job)
{
    const qh_glyph_request *request = &job->paint->request;
    const int max_exponent = get_max_level_exponent(job);
    float level_px = 0;
    for (int exponent = MIN_LEVEL_EXPONENT; exponent <= max_exponent; exponent++) {
        level_px = (float)round(exp2(exponent / 2.0));
        if (level_px >= 0.999 * job->size_on_screen_px)
            break;
    }
    const float max_outline_product = request->size_px * (float)QP_MAX_DRAWN_OUTLINE_PX;
    if (request->outline_px * level_px > max_outline_product)
        level_px = max_outline_product / request->outline_px;
    // A wide blur needs few texels: 16 to a radius, but an em of 32 up to a radius of 128.
    const double blur_em = (double)job->paint->blur_px / request->size_px;
    if (blur_em > 0)
        return (float)fmin(fmin(level_px, exp2(MAX_LEVEL_EXPONENT / 2.0)),
                           fmin(fmax(16 / blur_em, 32), 128 / blur_em));
    // A font of bitmaps has no detail beyond its native size. Its outline has, at whole multiples.
    const qh_face *face = job->paint->face;
    const float native_px = face->native_size_px;
    if (native_px == 0 || face->is_distance_field ||
        (level_px < native_px && !face->use_nearest_filter))
        return level_px;
    return request->outline_px > 0 ? native_px * fmaxf(floorf(level_px / native_px), 1) : native_px;
}

static bool draw_level_of_detail(glyph_job *job)
{
    const qh_glyph_paint *paint = job->paint;
    qh_glyph_request request = paint->request;
    request.size_px = select_level_size_px(job);
    const double factor = (double)request.size_px / paint->request.size_px;
    request.outline_px =
        (float)fmin(ceil(request.outline_px * factor * 4) / 4, QP_MAX_DRAWN_OUTLINE_PX);
    request.blur_px = (float)(qh_round_half_up(paint->blur_px * factor * 4) / 4);
    const qh_glyph_bitmap *bitmap =
        qh_glyph_rasterizer_get_bitmap(job->rasterizer, &request, job->error);
    if (!bitmap || !bitmap->texels)
        return bitmap != nullptr;
    const qh_transform transform = qh_transform_subdivide(job->transform, factor);
    qh_bitmap_shape level = qh_make_bitmap_shape(
        &transform, bitmap, paint->face->use_nearest_filter && paint->blur_px == 0,
        qh_get_bitmap_tint(paint, bitmap));
    if (paint->face->has_plain_outlines && request.outline_px == 0 && paint->blur_px == 0) {
        if (!load_contours(job, request.size_px))
            return false;
        level.shape.exact_contours = &job->contours;
        level.shape.bounds = qh_expand_box(level.shape.bounds, job->pixel_em * request.size_px / 2);
    }
    qh_surface_blend_shape(job->surface, &level.shape);
    return true;
}

/// Lengths are in texels.
typedef struct sdf_shape {
    qh_shape shape;
    const qh_glyph_bitmap *field;
    double outline, blur;
    double max_distance; ///< A renderer may omit the pixels that are farther from the glyph.
} sdf_shape;

static double interpolate_distance(const qh_glyph_bitmap *field, double u, double v)
{
    const int width = field->rect.width;
    u = qh_clamp(u - field->rect.x - 0.5, 0, width - 1.001);
    v = qh_clamp(v - field->rect.y - 0.5, 0, field->rect.height - 1.001);
    const int x = (int)u, y = (int)v;
    const float *texel = field->distances + (ptrdiff_t)y * width + x;
    return (texel[0] * (x + 1 - u) + texel[1] * (u - x)) * (y + 1 - v) +
           (texel[width] * (x + 1 - u) + texel[width + 1] * (u - x)) * (v - y);
}

// `position` is the distance from the edge, as a fraction of the width of the fade.
static double compute_fade(const sdf_shape *self, double position)
{
    const double t = qh_clamp(position + 0.5, 0, 1);
    return UINT8_MAX * (self->blur > 0 ? t * t * (3 - 2 * t) : t);
}

static qh_sample sample_sdf(qh_shape *shape, const qh_sample_point *point)
{
    const sdf_shape *self = (sdf_shape *)shape;
    const double distance = interpolate_distance(self->field, point->u, point->v);
    const double pixel = sqrt(
        (point->u_per_pixel * point->u_per_pixel + point->v_per_pixel * point->v_per_pixel) / 2);
    const double width = pixel + 2 * self->blur, position = (distance + self->outline) / width;
    const double error =
        MIN_SDF_ROUNDING +
        (MAX_SDF_ROUNDING - MIN_SDF_ROUNDING) * sqrt(fabs(distance) / QH_SDF_SPREAD) +
        point->u_error + point->v_error + fabs(position) * pixel * point->gradient_error;
    const double excess = distance * MAX_SDF_OVERESTIMATE;
    const double alpha = compute_fade(self, position);
    const double max = compute_fade(self, position + (error + fmax(excess, 0)) / width);
    const double min = -distance > self->max_distance
                           ? 0
                           : compute_fade(self, position - (error + fmax(-excess, 0)) / width);
    return (qh_sample){.channels[3] = (float)alpha, .error = (float)fmax(max - alpha, alpha - min)};
}

static bool draw_distance_field(glyph_job *job)
{
    const qh_glyph_paint *paint = job->paint;
    const double factor = QH_SDF_SIZE_PX / (double)paint->request.size_px;
    const double outline = paint->request.outline_px * factor;
    const double blur = paint->blur_px * factor;
    const double extent = fmin(outline + blur + job->pixel_em * QH_SDF_SIZE_PX, QH_SDF_SPREAD);
    // A short range is much cheaper to compute. In perspective the width of the fade varies.
    const bool in_perspective = job->transform.x_axis.w != 0 || job->transform.y_axis.w != 0;
    const qh_glyph_request request = {
        paint->request.glyph_id, QH_SDF_SIZE_PX * QH_SDF_OVERSAMPLING,
        .sdf_range =
            in_perspective || extent > QH_SDF_SPREAD / 2.0 - 2 ? QH_SDF_SPREAD : QH_SDF_SPREAD / 2};
    const qh_glyph_bitmap *field =
        qh_glyph_rasterizer_get_bitmap(job->rasterizer, &request, job->error);
    if (!field || !field->distances)
        return field != nullptr;
    sdf_shape sdf = {{sample_sdf, qh_transform_subdivide(job->transform, factor),
                      qh_expand_box(qh_rect_to_box(field->rect), extent - request.sdf_range),
                      .color = paint->color},
                     field,
                     outline,
                     blur,
                     fmin(extent, MAX_SDF_DISTANCE)};
    if (outline == 0 && blur == 0) {
        if (!load_contours(job, QH_SDF_SIZE_PX))
            return false;
        sdf.shape.exact_contours = &job->contours;
    }
    qh_surface_blend_shape(job->surface, &sdf.shape);
    return true;
}

/// Lengths are in ems.
typedef struct curves_shape {
    qh_shape shape;
    qh_box ink;    ///< The bounds of the contours.
    double margin; ///< A renderer may omit the pixels that are farther from `ink`.
    /// The segments that overlap [`active_top`, `active_bottom`], which follows the samples.
    qh_polygon active_segments;
    double active_top, active_bottom;
} curves_shape;

static void update_active_segments(curves_shape *self, double top, double bottom)
{
    constexpr int LOOKAHEAD_PX = 64;
    if (top >= self->active_top && bottom <= self->active_bottom)
        return;
    self->active_top = top - LOOKAHEAD_PX * (bottom - top);
    self->active_bottom = bottom + LOOKAHEAD_PX * (bottom - top);
    self->active_segments.count = 0;
    const qh_polygon *contours = self->shape.exact_contours;
    for (const qh_segment *s = contours->items; s < contours->items + contours->count; s++)
        if (fmax(s->from.y, s->to.y) >= self->active_top &&
            fmin(s->from.y, s->to.y) <= self->active_bottom)
            *qh_array_push(&self->active_segments) = *s;
}

// The mode `curves` approximates a pixel by a box that is aligned with the glyph's axes.
static qh_sample sample_curves(qh_shape *shape, const qh_sample_point *point)
{
    curves_shape *self = (curves_shape *)shape;
    const double u_scale = 1 / point->u_per_pixel, v_scale = 1 / point->v_per_pixel;
    const double curve_error = CURVE_ERROR_EM * (u_scale + v_scale) + FLATNESS_PX;
    const double displacement =
        point->u_error * u_scale + point->v_error * v_scale + point->gradient_error;
    const double radius = M_SQRT1_2 + curve_error + displacement;
    const double top = point->v - radius * point->v_per_pixel;
    const double bottom = point->v + radius * point->v_per_pixel;
    update_active_segments(self, top, bottom);
    double area = 0;
    bool is_near_edge = false;
    for (size_t i = 0; i < self->active_segments.count; i++) {
        const qh_segment *s = &self->active_segments.items[i];
        if ((s->from.y < top && s->to.y < top) || (s->from.y > bottom && s->to.y > bottom))
            continue;
        const qh_segment local = {
            .from = {(s->from.x - point->u) * u_scale + 0.5,
                     (s->from.y - point->v) * v_scale + 0.5},
            .to = {(s->to.x - point->u) * u_scale + 0.5, (s->to.y - point->v) * v_scale + 0.5}};
        area += qh_compute_swept_area(local.from, local.to);
        is_near_edge =
            is_near_edge || qh_compute_segment_distance(&local, (qh_point){0.5, 0.5}) < radius;
    }
    qh_sample sample = {.channels[3] = (float)(UINT8_MAX * fmin(fabs(area), 1))};
    if (is_near_edge)
        sample.error = (float)(UINT8_MAX * fmin(displacement + curve_error, 1));
    const qh_box center = {point->u, point->v, point->u, point->v};
    if (qh_compute_box_separation(center, self->ink) > self->margin)
        sample.error += sample.channels[3];
    return sample;
}

static bool draw_curves(glyph_job *job)
{
    if (!load_contours(job, 1))
        return false;
    const qh_box ink = qh_polygon_get_bounds(&job->contours);
    const double bounds_error_em = 1.0 / 256;
    curves_shape curves = {
        {sample_curves, qh_transform_subdivide(job->transform, 1.0 / job->paint->request.size_px),
         qh_expand_box(ink, job->pixel_em + bounds_error_em), job->paint->color,
         .exact_contours = &job->contours},
        ink,
        job->pixel_em,
        .active_top = INFINITY};
    qh_surface_blend_shape(job->surface, &curves.shape);
    free(curves.active_segments.items);
    return true;
}

bool qh_draw_scalable_glyph(qh_surface *surface, qh_glyph_rasterizer *rasterizer,
                            qh_transform transform, qp_mode mode, const qh_glyph_paint *paint,
                            qh_error *error)
{
    transform.filtered = true;
    glyph_job job = {surface, rasterizer, error, paint, .transform = transform};
    measure_projection(&job);
    const float outline_em = paint->request.outline_px / paint->request.size_px;
    const float blur_em = paint->blur_px / paint->request.size_px;
    const bool has_field = paint->face->has_plain_outlines &&
                           (outline_em + blur_em) * QH_SDF_SIZE_PX <= MAX_SDF_DISTANCE;
    bool ok;
    if (has_field && (mode == QP_MODE_SDF || paint->blur_px > 0))
        ok = draw_distance_field(&job);
    else if (has_field && mode == QP_MODE_CURVES && outline_em == 0)
        ok = draw_curves(&job);
    else
        ok = draw_level_of_detail(&job);
    free(job.contours.items);
    return ok;
}
