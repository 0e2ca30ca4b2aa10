#include "reference/basic_shapes.h"

/// A renderer may move a nearest sample by this many texels to resolve ties consistently.
static constexpr double NEAREST_BIAS = 1.0 / 256;

// Adds `weight` times the texel at (`x`, `y`) from the bitmap's top left corner.
static void add_texel(const qh_glyph_bitmap *bitmap, int x, int y, double weight, qh_sample *sum)
{
    if (x < 0 || y < 0 || x >= bitmap->rect.width || y >= bitmap->rect.height)
        return;
    const size_t index = (size_t)y * (size_t)bitmap->rect.width + (size_t)x;
    if (bitmap->channel_count == 1)
        sum->channels[3] += (float)(weight * bitmap->texels[index]);
    for (size_t i = 0; bitmap->channel_count == 4 && i < 4; i++)
        sum->channels[i] += (float)(weight * bitmap->texels[4 * index + i]);
    if (bitmap->errors)
        sum->error += (float)(weight * bitmap->errors[index]);
}

static qh_sample filter_nearest(const qh_glyph_bitmap *bitmap, double u, double v)
{
    qh_sample sample = {};
    add_texel(bitmap, (int)qh_clamp(u - bitmap->rect.x + NEAREST_BIAS, 0, bitmap->rect.width - 1),
              (int)qh_clamp(v - bitmap->rect.y + NEAREST_BIAS, 0, bitmap->rect.height - 1), 1,
              &sample);
    return sample;
}

static qh_sample filter_bilinear(const qh_glyph_bitmap *bitmap, double u, double v)
{
    // The offset makes the coordinates positive, so that the conversions to int round down.
    u = qh_clamp(u - bitmap->rect.x + 1.5, 0, bitmap->rect.width + 2);
    v = qh_clamp(v - bitmap->rect.y + 1.5, 0, bitmap->rect.height + 2);
    const int x = (int)u, y = (int)v;
    qh_sample sample = {};
    add_texel(bitmap, x - 2, y - 2, (x + 1 - u) * (y + 1 - v), &sample);
    add_texel(bitmap, x - 1, y - 2, (u - x) * (y + 1 - v), &sample);
    add_texel(bitmap, x - 2, y - 1, (x + 1 - u) * (v - y), &sample);
    add_texel(bitmap, x - 1, y - 1, (u - x) * (v - y), &sample);
    return sample;
}

static qh_sample sample_aligned_bitmap(qh_shape *shape, const qh_sample_point *point)
{
    return filter_nearest(((qh_bitmap_shape *)shape)->bitmap, point->u, point->v);
}

static qh_sample sample_filtered_bitmap(qh_shape *shape, const qh_sample_point *point)
{
    const qh_bitmap_shape *self = (qh_bitmap_shape *)shape;
    const qh_glyph_bitmap *bitmap = self->bitmap;
    auto const filter = self->is_bilinear ? filter_bilinear : filter_nearest;
    qh_sample sample = filter(bitmap, point->u, point->v);
    // The corners of the error box bound the error only if no whole texel lies between them.
    float error = point->u_error > 0.5 || point->v_error > 0.5 ? UINT8_MAX : sample.error;
    for (int corner = 0; corner < 4; corner++) {
        const qh_sample displaced =
            filter(bitmap, point->u + (corner & 1 ? point->u_error : -point->u_error),
                   point->v + (corner & 2 ? point->v_error : -point->v_error));
        for (int i = shape->has_colors ? 0 : 3; i < 4; i++) {
            const float change =
                fabsf(displaced.channels[i] - sample.channels[i]) + displaced.error;
            error = change > error ? change : error;
        }
    }
    // The bias moves the bitmap's outer edges only if the renderer's quad has empty texels there.
    const qh_box *edges = &shape->bounds;
    const double u_margin = NEAREST_BIAS + point->u_error, v_margin = NEAREST_BIAS + point->v_error;
    if (!self->is_bilinear &&
        (point->u < edges->left + u_margin || point->u > edges->right - u_margin ||
         point->v < edges->top + v_margin || point->v > edges->bottom - v_margin))
        error = fmaxf(error, sample.channels[3]);
    sample.error = error;
    return sample;
}

qh_bitmap_shape qh_make_bitmap_shape(const qh_transform *transform, const qh_glyph_bitmap *bitmap,
                                     bool use_nearest_filter, qp_color color)
{
    const bool is_bilinear = transform->filtered && !use_nearest_filter;
    qh_box bounds = qh_expand_box(qh_rect_to_box(bitmap->rect), is_bilinear ? 0.5 : 0);
    if (transform->filtered && use_nearest_filter) {
        bounds.left -= NEAREST_BIAS;
        bounds.top -= NEAREST_BIAS;
    }
    const qh_shape shape = {
        .sample = transform->filtered ? sample_filtered_bitmap : sample_aligned_bitmap,
        .transform = *transform,
        .bounds = bounds,
        .color = color,
        .has_colors = bitmap->channel_count == 4,
    };
    return (qh_bitmap_shape){shape, bitmap, is_bilinear};
}

static qh_sample sample_solid(qh_shape *, const qh_sample_point *)
{
    return (qh_sample){.channels[3] = UINT8_MAX};
}

static qh_sample sample_faded_box(qh_shape *shape, const qh_sample_point *point)
{
    const qh_box *box = &shape->bounds;
    const double u_inset = qh_clamp(point->u - box->left, 0, box->right - point->u);
    const double v_inset = qh_clamp(point->v - box->top, 0, box->bottom - point->v);
    const double error = (u_inset < 1 + point->u_error ? point->u_error : 0) +
                         (v_inset < 1 + point->v_error ? point->v_error : 0);
    return (qh_sample){.channels[3] =
                           (float)(UINT8_MAX * qh_clamp(u_inset, 0, 1) * qh_clamp(v_inset, 0, 1)),
                       .error = (float)(UINT8_MAX * qh_clamp(error, 0, 1))};
}

void qh_surface_blend_faded_box(qh_surface *surface, const qh_transform *transform, qh_box box,
                                qp_color color)
{
    qh_surface_blend_shape(surface, &(qh_shape){sample_faded_box, *transform,
                                                qh_expand_box(box, 0.5), .color = color});
}

void qh_surface_blend_box(qh_surface *surface, const qh_transform *transform, qh_box box,
                          qp_color color)
{
    if (!(box.left < box.right && box.top < box.bottom))
        return;
    if (transform->filtered)
        qh_surface_blend_faded_box(surface, transform, box, color);
    else
        qh_surface_blend_shape(surface, &(qh_shape){sample_solid, *transform, box, .color = color});
}

void qh_surface_draw_cube(qh_surface *surface, const qp_view *view, const float center[3],
                          const float size[3], qp_color color)
{
    // The faces are -x, +x, -y, +y, -z and +z.
    static const uint8_t brightness[6] = {178, 178, 140, 217, 160, 255};
    const qh_vector world[4] = {
        {.x = size[0]}, {.y = size[1]}, {.z = size[2]}, {center[0], center[1], center[2], 1}};
    qh_vector projected[4];
    for (int i = 0; i < 4; i++)
        projected[i] = qh_project_eye_vector(view, qh_multiply_matrix_vector(view->view, world[i]));
    for (int face = 0; face < 6; face++) {
        const int axis = face / 2;
        const qh_box square = {-0.5, -0.5, 0.5, 0.5};
        const qh_transform transform = {
            .origin = qh_add_scaled_vector(projected[3], projected[axis], face % 2 - 0.5),
            .x_axis = projected[(axis + 1) % 3],
            .y_axis = projected[(axis + 2) % 3],
            .clip = square,
            .filtered = true,
            .depth_test = true,
        };
        const qp_color shade = {qh_multiply_unorm8(color.r, brightness[face]),
                                qh_multiply_unorm8(color.g, brightness[face]),
                                qh_multiply_unorm8(color.b, brightness[face]), UINT8_MAX};
        qh_surface_blend_shape(
            surface, &(qh_shape){sample_solid, transform, square, shade, .writes_depth = true});
    }
}
