#include "draw/transform.h"
#include "base/math.h"
#include "draw_list/depth_range.h"

static qp_dvec4 transform_vector(const float m[16], qp_dvec4 v)
{
    return (qp_dvec4){m[0] * v.x + m[4] * v.y + m[8] * v.z + m[12] * v.w,
                      m[1] * v.x + m[5] * v.y + m[9] * v.z + m[13] * v.w,
                      m[2] * v.x + m[6] * v.y + m[10] * v.z + m[14] * v.w,
                      m[3] * v.x + m[7] * v.y + m[11] * v.z + m[15] * v.w};
}

bool qp_matrix_is_zero(const float matrix[16])
{
    for (int i = 0; i < 16; i++)
        if (matrix[i] != 0)
            return false;
    return true;
}

bool qp_are_matrices_coplanar(const float a[16], const float b[16])
{
    constexpr double MAX_DISTANCE_PX = 0.01;
    constexpr double MAX_SLOPE = 1e-4;
    // The plane's equation consists of the cofactors of the x, y and w columns of `a`.
    const float *u = a, *v = a + 4, *origin = a + 12;
    double plane[4];
    for (int row = 0; row < 4; row++) {
        const int i = (row + 1) % 4, j = (row + 2) % 4, k = (row + 3) % 4;
        plane[row] = (row % 2 ? -1 : 1) * (origin[i] * ((double)u[j] * v[k] - (double)u[k] * v[j]) +
                                           origin[j] * ((double)u[k] * v[i] - (double)u[i] * v[k]) +
                                           origin[k] * ((double)u[i] * v[j] - (double)u[j] * v[i]));
    }
    const double length = sqrt(plane[0] * plane[0] + plane[1] * plane[1] + plane[2] * plane[2]);
    const qp_dvec4 row = {plane[0], plane[1], plane[2], plane[3]};
    double distances[4];
    for (const float *column = b; column < b + 16; column += 4)
        distances[(column - b) / 4] =
            fabs(row.x * column[0] + row.y * column[1] + row.z * column[2] + row.w * column[3]);
    return distances[0] < MAX_SLOPE * length && distances[1] < MAX_SLOPE * length &&
           distances[3] < MAX_DISTANCE_PX * length;
}

static void transform_axes(qp_draw_state *state, const float matrix[16])
{
    state->x_axis = transform_vector(matrix, state->x_axis);
    state->y_axis = transform_vector(matrix, state->y_axis);
    state->z_axis = transform_vector(matrix, state->z_axis);
}

/// Sets the x and y axes to `length`, rotated clockwise by `angle_deg`. `y_sign` is 1 if y points
/// down in the target space, and -1 if y points up.
static void set_rotated_axes(qp_draw_state *state, double angle_deg, double length, double y_sign)
{
    const double cosine = angle_deg == 0 ? length : length * cos(angle_deg * QP_RADIANS_PER_DEGREE);
    const double sine = angle_deg == 0 ? 0 : length * sin(angle_deg * QP_RADIANS_PER_DEGREE);
    state->x_axis = (qp_dvec4){.x = cosine, .y = sine * y_sign};
    state->y_axis = (qp_dvec4){.x = -sine, .y = cosine * y_sign};
}

/// Moves the eye-space `origin` toward the eye by `depth_offset`, but not past the near plane.
/// Returns the scale factor that preserves the text's projected size.
static double apply_depth_offset(const qp_view *view, double depth_offset, qp_dvec4 *origin)
{
    const float *projection = view->projection;
    const double near_depth = qp_get_near_depth(view->depth_range);
    const double near_z = -(projection[14] - near_depth * projection[15]) /
                          (projection[10] - near_depth * projection[11]);
    // `max_z` lies slightly behind the near plane, so that rounding cannot get the text clipped.
    const double max_z = near_z - 1e-3 * fabs(near_z);
    if (depth_offset == 0 || !(max_z > origin->z))
        return 1;
    const double z = fmin(origin->z + depth_offset, max_z);
    const double factor = projection[11] != 0 ? z / origin->z : 1;
    *origin = (qp_dvec4){origin->x * factor, origin->y * factor, z, origin->w};
    return factor;
}

static qp_dvec4 project_to_framebuffer(const qp_view *view, qp_dvec4 eye_vector)
{
    const qp_dvec4 clip = transform_vector(view->projection, eye_vector);
    return (qp_dvec4){(clip.w + clip.x) * view->width_px / 2,
                      (clip.w - clip.y) * view->height_px / 2, clip.z, clip.w};
}

static bool is_within_depth_range(qp_depth_range range, qp_dvec4 point)
{
    return point.w > 0 && point.z >= qp_get_min_depth(range) * point.w && point.z <= point.w;
}

/// Returns the cosine of the angle between `unit_vector` and `axis`, or 0 if `axis` is zero.
static float compute_cosine(const float unit_vector[3], qp_dvec4 axis)
{
    const double length = sqrt(axis.x * axis.x + axis.y * axis.y + axis.z * axis.z);
    const double dot = unit_vector[0] * axis.x + unit_vector[1] * axis.y + unit_vector[2] * axis.z;
    return length > 0 ? (float)(dot / length) : 0;
}

/// Sets `state->light`. The axes of `state` must be in eye space.
static void set_light_direction(const qp_view *view, qp_draw_state *state)
{
    qp_dvec4 light = {view->light[0], view->light[1], view->light[2], 0};
    if (light.x == 0 && light.y == 0 && light.z == 0)
        light = (qp_dvec4){-1, 2, 4, 0};
    const float unit_light[3] = {compute_cosine((float[]){1, 0, 0}, light),
                                 compute_cosine((float[]){0, 1, 0}, light),
                                 compute_cosine((float[]){0, 0, 1}, light)};
    state->light[0] = compute_cosine(unit_light, state->x_axis);
    state->light[1] = compute_cosine(unit_light, state->y_axis);
    state->light[2] = compute_cosine(unit_light, state->z_axis);
}

/// Transforms `state`, whose origin is in world space or in a plane's model space, to framebuffer
/// coordinates. Returns false if the near or far plane culls the origin.
static bool project_state(const qp_view *view, const qp_placement *placement, bool should_round,
                          qp_draw_state *state)
{
    const bool is_plane = placement->space == QP_SPACE_PLANE;
    if (is_plane && !qp_matrix_is_zero(placement->matrix)) {
        state->origin = transform_vector(placement->matrix, state->origin);
        transform_axes(state, placement->matrix);
    }
    if (is_plane)
        transform_axes(state, view->view);
    qp_dvec4 eye_origin = transform_vector(view->view, state->origin);
    if (!is_plane &&
        !is_within_depth_range(view->depth_range, project_to_framebuffer(view, eye_origin)))
        return false;
    const double factor = apply_depth_offset(view, placement->pull, &eye_origin);
    state->layer = placement->on_top ? QP_LAYER_ON_TOP : QP_LAYER_WORLD;
    state->eye_distance = -eye_origin.z;
    if (placement->mode == QP_MODE_SOLID) {
        state->layer = QP_LAYER_SOLID;
        set_light_direction(view, state);
    }

    const qp_dvec4 origin = project_to_framebuffer(view, eye_origin);
    if (placement->space == QP_SPACE_WORLD) {
        const double x = origin.x / origin.w, y = origin.y / origin.w;
        state->origin = (qp_dvec4){should_round ? qp_round_half_up(x) : x,
                                   should_round ? qp_round_half_up(y) : y, origin.z / origin.w, 1};
    } else {
        state->origin = origin;
        state->x_axis = project_to_framebuffer(view, qp_dvec4_scale(state->x_axis, factor));
        state->y_axis = project_to_framebuffer(view, qp_dvec4_scale(state->y_axis, factor));
        state->z_axis = project_to_framebuffer(view, qp_dvec4_scale(state->z_axis, factor));
    }
    return true;
}

static qp_dvec4 get_anchor_point(qp_anchor anchor, qp_rect bounds)
{
    // qp_anchor has rows of three: the baseline, then the top, middle and bottom of `bounds`.
    const int column = (int)anchor % 3, row = (int)anchor / 3;
    return (qp_dvec4){.x = bounds.x + bounds.width * 0.5 * column,
                      .y = row == 0 ? 0 : bounds.y + bounds.height * 0.5 * (row - 1)};
}

static qp_dbox get_clip_box(const qp_placement *placement, double pixel_ratio)
{
    const double x = placement->clip.x, y = placement->clip.y;
    if (!placement->clipped)
        return (qp_dbox){-INFINITY, -INFINITY, INFINITY, INFINITY};
    return (qp_dbox){x * pixel_ratio, y * pixel_ratio, (x + placement->clip.width) * pixel_ratio,
                     (y + placement->clip.height) * pixel_ratio};
}

static bool init_state(const qp_view *view, const qp_placement *placement, qp_rect layout_bounds,
                       bool should_round, qp_draw_state *out)
{
    const double pixel_ratio = view->pixel_ratio;
    const double scale = placement->scale > 0 ? placement->scale : 1;
    const double angle_deg = fabsf(placement->rotate_deg) < 360 ? placement->rotate_deg
                                                                : fmod(placement->rotate_deg, 360);
    *out = (qp_draw_state){.origin = {placement->x, placement->y, placement->z, 1},
                           .clip = get_clip_box(placement, pixel_ratio),
                           .scale = 1,
                           .sampling = QP_SAMPLING_BILINEAR,
                           .layer = QP_LAYER_SCREEN};
    if (placement->space == QP_SPACE_BILLBOARD || placement->space == QP_SPACE_PLANE) {
        set_rotated_axes(out, angle_deg, scale / pixel_ratio, -1);
        out->z_axis.z = scale / pixel_ratio;
    } else {
        set_rotated_axes(out, angle_deg, scale, 1);
        out->scale = scale;
        if (angle_deg == 0 && scale == 1)
            out->sampling = QP_SAMPLING_ALIGNED;
    }
    if (placement->space == QP_SPACE_SCREEN)
        out->origin = (qp_dvec4){placement->x * pixel_ratio, placement->y * pixel_ratio, 0, 1};
    else if (!project_state(view, placement, should_round, out))
        return false;

    // The anchor is rounded to whole pixels, so that centered text is as sharp as any other.
    qp_dvec2 offset = {placement->offset_x_px * pixel_ratio, placement->offset_y_px * pixel_ratio};
    if (placement->anchor != 0 || layout_bounds.x != 0) {
        const qp_dvec4 anchor =
            qp_dvec4_scale(get_anchor_point(placement->anchor, layout_bounds), pixel_ratio);
        offset.x -= qp_round_half_up(anchor.x * out->scale) / out->scale;
        offset.y -= qp_round_half_up(anchor.y * out->scale) / out->scale;
    }
    if (offset.x != 0 || offset.y != 0)
        qp_draw_state_translate(out, offset.x, offset.y);
    return true;
}

bool qp_draw_state_init(const qp_view *view, const qp_placement *placement, qp_rect layout_bounds,
                        qp_draw_state *out)
{
    return init_state(view, placement, layout_bounds, true, out);
}

bool qp_draw_state_init_unrounded(const qp_view *view, const qp_placement *placement,
                                  qp_rect layout_bounds, qp_draw_state *out)
{
    return init_state(view, placement, layout_bounds, false, out);
}

/// Transforms a matrix `column` by `parent`. The two factors convert it from layout to texel space.
static QP_INLINE qp_dvec4 transform_column(const qp_draw_state *parent, const float column[4],
                                           double xyz_factor, double w_factor)
{
    qp_dvec4 sum = qp_dvec4_scale(parent->origin, column[3] * w_factor);
    sum = qp_dvec4_add_scaled(sum, parent->x_axis, column[0] * xyz_factor);
    sum = qp_dvec4_add_scaled(sum, parent->y_axis, column[1] * xyz_factor);
    return qp_dvec4_add_scaled(sum, parent->z_axis, column[2] * xyz_factor);
}

/// Returns the component of the light of `parent` along a matrix `column`.
static float transform_light(const qp_draw_state *parent, const float column[4])
{
    return compute_cosine(parent->light, (qp_dvec4){column[0], column[1], column[2], 0});
}

qp_draw_state qp_draw_state_transform_glyph(const qp_draw_state *parent, const float matrix[16],
                                            double pixel_ratio)
{
    // One initializer avoids a temporary, whose copy would stall on the stores to its small fields.
    const bool is_solid = parent->layer == QP_LAYER_SOLID;
    return (qp_draw_state){
        .origin = transform_column(parent, matrix + 12, pixel_ratio, 1),
        .x_axis = transform_column(parent, matrix, 1, 1 / pixel_ratio),
        .y_axis = transform_column(parent, matrix + 4, 1, 1 / pixel_ratio),
        .z_axis =
            is_solid ? transform_column(parent, matrix + 8, 1, 1 / pixel_ratio) : parent->z_axis,
        .clip = parent->clip,
        .scale = parent->scale,
        // An axis-aligned glyph is filtered too, or it would snap to the grid as its path rotates.
        .sampling = QP_SAMPLING_BILINEAR,
        .layer = parent->layer,
        .writes_depth = parent->writes_depth,
        .eye_distance = parent->eye_distance,
        .light = {is_solid ? transform_light(parent, matrix) : 0,
                  is_solid ? transform_light(parent, matrix + 4) : 0,
                  is_solid ? transform_light(parent, matrix + 8) : 0}};
}
