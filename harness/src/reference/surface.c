#include "reference/surface.h"

#include "compare/compare.h"

#include <float.h>

#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define RGBA_BYTE_FORMAT PIXMAN_a8b8g8r8
#else
#define RGBA_BYTE_FORMAT PIXMAN_r8g8b8a8
#endif

static constexpr int TILE_SIZE_PX = 64;
/// GL snaps vertices to 1/256 px.
static constexpr double VERTEX_ERROR_PX = 1.0 / 256;
/// The error of a depth that GL computes in single precision.
static constexpr double DEPTH_ERROR = 8 * FLT_EPSILON;

/// The function a * x + b * y + c of the image position.
typedef struct linear_function {
    double a, b, c;
} linear_function;

/// The tolerance that one layer contributes to a pixel, in 8-bit levels.
typedef struct layer_tolerance {
    int minimum;   ///< The tolerance of a pixel that has only this layer.
    int increment; ///< The amount that the layer adds to the tolerance of earlier layers.
} layer_tolerance;

/// A shape, with the values that are the same for all of its pixels.
typedef struct layer {
    qh_surface *surface;
    qh_shape *shape;
    qh_box bounds;  ///< The shape's bounds within its clip box.
    qp_color color; ///< The shape's color, premultiplied.
    linear_function u_over_w, v_over_w, one_over_w, depth;
    double position_error_px, depth_error;
    layer_tolerance rounding;
} layer;

/// Whether a pixel passes a test in exact arithmetic, on some driver, and on every driver.
typedef struct visibility {
    bool nominal, possible, certain;
} visibility;

static pixman_image_t *require_image(pixman_image_t *image)
{
    if (!image)
        qh_exit_out_of_memory();
    return image;
}

bool qh_surface_create(qh_surface *surface, int width, int height, qp_color background,
                       qh_error *error)
{
    *surface = (qh_surface){};
    if (!qh_image_create_uninitialized(&surface->image, width, height, QH_ALPHA_PREMULTIPLIED,
                                       error))
        return false;
    const size_t pixel_count = qh_image_get_pixel_count(&surface->image);
    const qp_color clear_color = qh_premultiply_color(background);
    for (size_t i = 0; i < pixel_count; i++)
        surface->image.pixels[i] = clear_color;
    surface->reference_tolerance_map = qh_alloc(pixel_count, 1);
    surface->target = require_image(pixman_image_create_bits(
        RGBA_BYTE_FORMAT, width, height, (uint32_t *)surface->image.pixels, width * 4));
    surface->tile = require_image(
        pixman_image_create_bits(RGBA_BYTE_FORMAT, TILE_SIZE_PX, TILE_SIZE_PX, nullptr, 0));
    return true;
}

void qh_surface_free(qh_surface *surface)
{
    if (surface->target) {
        pixman_image_unref(surface->target);
        pixman_image_unref(surface->tile);
    }
    free(surface->reference_tolerance_map);
    free(surface->depths);
    free(surface->pass_pixels);
    free(surface->is_pixel_faded);
    free(surface->fade_pixels.items);
    qh_image_free(&surface->image);
    *surface = (qh_surface){};
}

qh_rect qh_surface_get_pixel_bounds(const qh_surface *surface, const qh_transform *transform,
                                    qh_box box)
{
    return qh_transform_get_pixel_bounds(transform, qh_intersect_boxes(box, transform->clip),
                                         surface->image.width, surface->image.height);
}

static double evaluate_function(const linear_function *function, double x, double y)
{
    return function->a * x + function->b * y + function->c;
}

// Returns the cross product of the x, y and w components, times `factor`.
static linear_function compute_cross_product(qh_vector p, qh_vector q, double factor)
{
    return (linear_function){(p.y * q.w - p.w * q.y) * factor, (p.w * q.x - p.x * q.w) * factor,
                             (p.x * q.y - p.y * q.x) * factor};
}

// Returns false if the shape has no area.
static bool invert_transform(layer *self)
{
    const qh_transform *transform = &self->shape->transform;
    const qh_vector x = transform->x_axis, y = transform->y_axis, origin = transform->origin;
    const linear_function normal = compute_cross_product(x, y, 1);
    const double factor = 1 / (normal.a * origin.x + normal.b * origin.y + normal.c * origin.w);
    const linear_function u = self->u_over_w = compute_cross_product(y, origin, factor);
    const linear_function v = self->v_over_w = compute_cross_product(origin, x, factor);
    const linear_function one = self->one_over_w = compute_cross_product(x, y, factor);
    self->depth = (linear_function){x.z * u.a + y.z * v.a + origin.z * one.a,
                                    x.z * u.b + y.z * v.b + origin.z * one.b,
                                    x.z * u.c + y.z * v.c + origin.z * one.c};
    return isfinite(factor);
}

static void compute_layer_tolerances(layer *self)
{
    const qh_shape *shape = self->shape;
    const qh_transform *transform = &shape->transform;
    // GL computes vertices in single precision, so one far outside the image is less accurate.
    double max_coordinate = 0;
    for (int i = 0; transform->filtered && i < 4; i++) {
        const qh_vector corner =
            qh_transform_map_point(transform, i & 1 ? self->bounds.right : self->bounds.left,
                                   i & 2 ? self->bounds.bottom : self->bounds.top);
        max_coordinate = fmax(max_coordinate, (fabs(corner.x) + fabs(corner.y)) / fabs(corner.w));
    }
    if (transform->filtered)
        self->position_error_px = VERTEX_ERROR_PX + fmin(2 * FLT_EPSILON * max_coordinate, 0.25);
    self->depth_error =
        DEPTH_ERROR + self->position_error_px * (fabs(self->depth.a) + fabs(self->depth.b));

    // A filter rounds its weights and its result, before the blend rounds again.
    self->rounding = transform->filtered && !shape->writes_depth
                         ? (layer_tolerance){QH_DEFAULT_DELTA + 2, 2}
                         : (layer_tolerance){QH_DEFAULT_DELTA, 1};
}

// Returns false if the pixel center (`x`, `y`) shows the shape's plane from behind the eye.
static bool compute_sample_point(const layer *self, double x, double y, qh_sample_point *out)
{
    const linear_function *one_over_w = &self->one_over_w;
    const double w = 1 / evaluate_function(one_over_w, x, y);
    const double u = evaluate_function(&self->u_over_w, x, y) * w;
    const double v = evaluate_function(&self->v_over_w, x, y) * w;
    const double u_per_x = (self->u_over_w.a - u * one_over_w->a) * w;
    const double u_per_y = (self->u_over_w.b - u * one_over_w->b) * w;
    const double v_per_x = (self->v_over_w.a - v * one_over_w->a) * w;
    const double v_per_y = (self->v_over_w.b - v * one_over_w->b) * w;
    *out = (qh_sample_point){u,
                             v,
                             sqrt(u_per_x * u_per_x + u_per_y * u_per_y),
                             sqrt(v_per_x * v_per_x + v_per_y * v_per_y),
                             self->position_error_px * (fabs(u_per_x) + fabs(u_per_y)),
                             self->position_error_px * (fabs(v_per_x) + fabs(v_per_y)),
                             2 * (fabs(one_over_w->a) + fabs(one_over_w->b)) * w};
    return w > 0 && isfinite(u + v);
}

// Adds the test that `margin`, which has an error of up to `error`, is not negative.
static void require_margin(visibility *result, double margin, double error)
{
    result->nominal &= margin >= 0;
    result->possible &= margin >= -error;
    result->certain &= margin >= error;
}

static void test_depth(const layer *self, double depth, size_t index, visibility *result)
{
    const qh_shape *shape = self->shape;
    const double error = self->depth_error;
    require_margin(result, 1 - fabs(depth), error);
    if (!shape->transform.depth_test || !self->surface->depths)
        return;
    qh_depth_range *stored = &self->surface->depths[index];
    const visibility covered = *result;
    // Text passes at equal depth, and a cube does not.
    result->nominal &= depth < stored->nominal + (shape->writes_depth ? -FLT_EPSILON : FLT_EPSILON);
    result->possible &= depth - error <= stored->max;
    result->certain &= depth + error < stored->min;
    if (!shape->writes_depth)
        return;
    if (result->nominal)
        stored->nominal = (float)depth;
    if (covered.possible)
        stored->min = fminf(stored->min, (float)(depth - error));
    if (covered.certain)
        stored->max = fminf(stored->max, (float)(depth + error));
}

// Returns the sample at a pixel after the hard edges and the depth test. If drivers may disagree
// on those, the error includes the whole sample.
static qh_sample sample_pixel(const layer *self, int x, int y, size_t index, float exact_coverage)
{
    qh_shape *shape = self->shape;
    const qh_box *bounds = &self->bounds;
    qh_sample_point point;
    visibility visible = {true, true, true};
    if (!shape->transform.filtered) {
        point = (qh_sample_point){.u = x + 0.5 - shape->transform.origin.x,
                                  .v = y + 0.5 - shape->transform.origin.y};
    } else {
        if (!compute_sample_point(self, x + 0.5, y + 0.5, &point))
            return (qh_sample){};
        require_margin(&visible, point.u - bounds->left, point.u_error);
        require_margin(&visible, bounds->right - point.u, point.u_error);
        require_margin(&visible, point.v - bounds->top, point.v_error);
        require_margin(&visible, bounds->bottom - point.v, point.v_error);
        point.u = qh_clamp(point.u, bounds->left, bounds->right);
        point.v = qh_clamp(point.v, bounds->top, bounds->bottom);
    }
    if (visible.possible)
        test_depth(self, evaluate_function(&self->depth, x + 0.5, y + 0.5), index, &visible);
    if (!visible.possible)
        return (qh_sample){};
    qh_sample sample = shape->sample(shape, &point);
    const float alpha = sample.channels[3];
    if (shape->exact_contours)
        sample.channels[3] = UINT8_MAX * exact_coverage;
    sample.error +=
        visible.certain ? fabsf(sample.channels[3] - alpha) : fmaxf(sample.channels[3], alpha);
    return visible.nominal ? sample : (qh_sample){.error = sample.error};
}

// Returns the largest change in a channel of `destination` per unit of error in a sample.
static float compute_contrast(const layer *self, qp_color destination)
{
    const qp_color color = self->color;
    const int source[4] = {color.r, color.g, color.b, color.a};
    const int below[4] = {destination.r, destination.g, destination.b, destination.a};
    int contrast = 0;
    for (int i = 0; i < 4; i++) {
        const int hidden = below[i] * color.a, added = source[i] * UINT8_MAX;
        const int change = self->shape->has_colors ? added + hidden : abs(added - hidden);
        contrast = change > contrast ? change : contrast;
    }
    return (float)contrast / (UINT8_MAX * UINT8_MAX);
}

// A layer scales the accumulated tolerance by (1 - alpha), as it does the color below it.
static void update_tolerance(const layer *self, size_t index, const qh_sample *sample,
                             double pass_error)
{
    uint8_t *tolerance = &self->surface->reference_tolerance_map[index];
    const uint8_t min_alpha =
        (uint8_t)qh_clamp(sample->channels[3] - sample->error + 0.5, 0, UINT8_MAX);
    const uint8_t inverse_alpha = UINT8_MAX - qh_multiply_unorm8(min_alpha, self->color.a);
    const int rounding = qh_multiply_unorm8(*tolerance, inverse_alpha) + self->rounding.increment;
    double sum = rounding > self->rounding.minimum ? rounding : self->rounding.minimum;
    if (sample->error > 0)
        sum += sample->error * compute_contrast(self, self->surface->image.pixels[index]);
    *tolerance = (uint8_t)qh_clamp(sum + pass_error + 0.5, 0, UINT8_MAX);
}

void qh_surface_begin_pass(qh_surface *surface, bool may_filter)
{
    if (!surface->pass_pixels)
        surface->pass_pixels =
            qh_alloc(qh_image_get_pixel_count(&surface->image), sizeof *surface->pass_pixels);
    surface->pass_id++;
    surface->is_pass_open = true;
    surface->may_filter_pass = may_filter;
}

void qh_surface_end_pass(qh_surface *surface)
{
    surface->is_pass_open = false;
}

static uint8_t mix_levels(uint8_t from, uint8_t to, double fraction)
{
    return (uint8_t)qh_round_half_up(from + (to - from) * fraction);
}

static qp_color mix_colors(qp_color from, qp_color to, double fraction)
{
    return (qp_color){mix_levels(from.r, to.r, fraction), mix_levels(from.g, to.g, fraction),
                      mix_levels(from.b, to.b, fraction), mix_levels(from.a, to.a, fraction)};
}

void qh_surface_begin_fade(qh_surface *surface, double opacity)
{
    qh_surface_end_fade(surface);
    if (!surface->is_pixel_faded)
        surface->is_pixel_faded =
            qh_alloc(qh_image_get_pixel_count(&surface->image), sizeof *surface->is_pixel_faded);
    surface->is_fade_open = true;
    surface->fade_opacity = opacity;
}

void qh_surface_end_fade(qh_surface *surface)
{
    // A renderer rounds the opacity and the product, and may neglect a slight overlap.
    constexpr int FADE_ERROR = 3;
    surface->is_fade_open = false;
    while (surface->fade_pixels.count > 0) {
        const qh_fade_pixel saved = surface->fade_pixels.items[--surface->fade_pixels.count];
        qp_color *pixel = &surface->image.pixels[saved.index];
        uint8_t *tolerance = &surface->reference_tolerance_map[saved.index];
        *pixel = mix_colors(saved.backdrop, *pixel, surface->fade_opacity);
        *tolerance = (uint8_t)fmin(
            mix_levels(saved.backdrop_tolerance, *tolerance, surface->fade_opacity) + FADE_ERROR,
            UINT8_MAX);
        surface->is_pixel_faded[saved.index] = false;
    }
}

static void save_fade_backdrop(qh_surface *surface, size_t index)
{
    if (!surface->is_fade_open || surface->is_pixel_faded[index])
        return;
    surface->is_pixel_faded[index] = true;
    *qh_array_push(&surface->fade_pixels) = (qh_fade_pixel){
        index, surface->image.pixels[index], surface->reference_tolerance_map[index]};
}

// Restores as much of the backdrop as makes blending `sample` replace the pass's earlier shapes.
// Returns the levels that this adds to the pixel's tolerance.
static double restore_backdrop(const layer *self, size_t index, const qh_sample *sample)
{
    // A renderer may blend two shapes one by one where that is off by at most this many levels.
    constexpr double NEGLIGIBLE_OVERLAP_ERROR = 2;
    qh_surface *surface = self->surface;
    qh_pass_pixel *state = &surface->pass_pixels[index];
    qp_color *pixel = &surface->image.pixels[index];
    uint8_t *tolerance = &surface->reference_tolerance_map[index];
    const double level = sample->channels[3];
    const uint8_t edge_weight =
        (uint8_t)qh_clamp(ceil(fmin(level, UINT8_MAX - level) + sample->error), 0, UINT8_MAX);
    if (state->pass_id != surface->pass_id) {
        *state = (qh_pass_pixel){surface->pass_id, *pixel, *tolerance, edge_weight, self->color.a};
        return 0;
    }
    const double coverage = level / UINT8_MAX, alpha = (double)self->color.a / UINT8_MAX;
    const double fraction = alpha < 1 ? coverage * (1 - alpha) / (1 - coverage * alpha) : 0;
    const qp_color old = *pixel, backdrop = state->backdrop;
    *pixel = mix_colors(old, backdrop, fraction);
    *tolerance = mix_levels(*tolerance, state->backdrop_tolerance, fraction);

    // An error in the coverage also changes how much of the earlier shapes is replaced.
    const int earlier_contrast = (int)fmax(fmax(abs(old.r - backdrop.r), abs(old.g - backdrop.g)),
                                           fmax(abs(old.b - backdrop.b), abs(old.a - backdrop.a)));
    double error = (double)sample->error * earlier_contrast * (1 - alpha) / UINT8_MAX;
    state->max_alpha = (uint8_t)fmax(state->max_alpha, self->color.a);
    if (edge_weight > 0)
        error += NEGLIGIBLE_OVERLAP_ERROR;
    // Filtering two combined edges differs from combining the filtered edges by their covariance.
    if (surface->may_filter_pass && self->shape->transform.filtered)
        error += fmin(edge_weight, state->edge_weight) * state->max_alpha / UINT8_MAX;
    state->edge_weight = (uint8_t)fmax(state->edge_weight, edge_weight);
    return error;
}

static qp_color tint_sample(const layer *self, const qh_sample *sample)
{
    uint8_t levels[4];
    for (int i = 0; i < 4; i++)
        levels[i] = (uint8_t)(sample->channels[self->shape->has_colors ? i : 3] + 0.501F);
    const qp_color color = self->color;
    return (qp_color){
        qh_multiply_unorm8(levels[0], color.r), qh_multiply_unorm8(levels[1], color.g),
        qh_multiply_unorm8(levels[2], color.b), qh_multiply_unorm8(levels[3], color.a)};
}

static void blend_tile(const layer *self, qh_rect tile)
{
    qh_surface *surface = self->surface;
    const qh_polygon *contours = self->shape->exact_contours;
    float exact_coverage[TILE_SIZE_PX * TILE_SIZE_PX];
    if (contours)
        qh_polygon_rasterize(contours, &self->shape->transform, tile, exact_coverage);
    qp_color *row = (qp_color *)pixman_image_get_data(surface->tile);
    for (int y = 0; y < tile.height; y++, row += TILE_SIZE_PX) {
        size_t index = (size_t)(tile.y + y) * (size_t)surface->image.width + (size_t)tile.x;
        for (int x = 0; x < tile.width; x++, index++) {
            const qh_sample sample =
                sample_pixel(self, tile.x + x, tile.y + y, index,
                             contours ? exact_coverage[y * tile.width + x] : 0);
            row[x] = (qp_color){};
            if (sample.channels[3] + sample.error > 0.01F) {
                save_fade_backdrop(surface, index);
                row[x] = tint_sample(self, &sample);
                update_tolerance(self, index, &sample,
                                 surface->is_pass_open ? restore_backdrop(self, index, &sample)
                                                       : 0);
            }
        }
    }
    pixman_image_composite32(PIXMAN_OP_OVER, surface->tile, nullptr, surface->target, 0, 0, 0, 0,
                             tile.x, tile.y, tile.width, tile.height);
}

static void create_depth_buffer(qh_surface *surface)
{
    const size_t pixel_count = qh_image_get_pixel_count(&surface->image);
    surface->depths = qh_alloc(pixel_count, sizeof *surface->depths);
    for (size_t i = 0; i < pixel_count; i++)
        surface->depths[i] = (qh_depth_range){1, 1, 1};
}

void qh_surface_blend_shape(qh_surface *surface, qh_shape *shape)
{
    layer self = {surface, shape, qh_intersect_boxes(shape->bounds, shape->transform.clip),
                  .color = qh_premultiply_color(shape->color)};
    const qh_rect rect = qh_surface_get_pixel_bounds(surface, &shape->transform, shape->bounds);
    if (shape->color.a == 0 || rect.width == 0 || !invert_transform(&self))
        return;
    if (shape->writes_depth && !surface->depths)
        create_depth_buffer(surface);
    compute_layer_tolerances(&self);
    for (int y = 0; y < rect.height; y += TILE_SIZE_PX)
        for (int x = 0; x < rect.width; x += TILE_SIZE_PX)
            blend_tile(&self,
                       (qh_rect){rect.x + x, rect.y + y, (int)fmin(rect.width - x, TILE_SIZE_PX),
                                 (int)fmin(rect.height - y, TILE_SIZE_PX)});
}
