#include "draw/frame.h"
#include "draw/cull_volume.h"
#include "font/face.h"
#include "font/font.h"
#include "raster/blend.h"

#include <float.h>

/// Glyph instances store quarter texels in 32 bits, which limits texel coordinates to this value.
static constexpr double MAX_COORDINATE = 134217728.0;
static const qp_dbox COORDINATE_RANGE = {-MAX_COORDINATE, -MAX_COORDINATE, MAX_COORDINATE,
                                         MAX_COORDINATE};

void qp_frame_truncate(qp_frame *frame, size_t command_count)
{
    frame->is_pass_open = false;
    frame->fade_opacity = 0;
    frame->shape_number = 0;
    while (frame->passes.count > 0 && qp_array_last(&frame->passes).first_command >= command_count)
        frame->pass_entries.count = frame->passes.items[--frame->passes.count].first_entry;
    if (command_count == frame->commands.count)
        return;
    frame->glyphs.count = frame->commands.items[command_count].first_glyph;
    frame->commands.count = command_count;
    while (frame->fonts.count > 0 && qp_array_last(&frame->fonts).first_command >= command_count)
        qp_font_release(frame->fonts.items[--frame->fonts.count].font);
    while (frame->depth_groups.count > 0 &&
           qp_array_last(&frame->depth_groups).first_command >= command_count)
        frame->depth_groups.count--;
    if (frame->depth_groups.count > 0) {
        qp_depth_group *last = &qp_array_last(&frame->depth_groups);
        last->command_count = (uint32_t)command_count - last->first_command;
    }
}

void qp_frame_release(qp_frame *frame)
{
    qp_frame_truncate(frame, 0);
    qp_free(frame->ctx, frame->commands.items);
    qp_free(frame->ctx, frame->glyphs.items);
    qp_free(frame->ctx, frame->depth_groups.items);
    qp_free(frame->ctx, frame->fonts.items);
    qp_free(frame->ctx, frame->passes.items);
    qp_free(frame->ctx, frame->pass_entries.items);
    qp_free(frame->ctx, frame->scratch_outline.items);
    qp_free(frame->ctx, frame->cull_scratch.runs.items);
    qp_free(frame->ctx, frame->cull_scratch.decorations.items);
    qp_collision_set_release(frame->ctx, &frame->collisions);
}

qp_status qp_frame_begin_pass(qp_frame *frame, bool has_texel_space, bool is_clipped)
{
    if (frame->fade_opacity) {
        frame->shape_number = ++frame->shape_count;
        return QP_OK;
    }
    QP_TRY(qp_array_reserve(frame->ctx, &frame->passes, 1));
    qp_array_push(&frame->passes) =
        (qp_translucent_pass){.first_command = (uint32_t)frame->commands.count,
                              .first_entry = (uint32_t)frame->pass_entries.count,
                              .is_clipped = is_clipped,
                              .opacity = UINT8_MAX,
                              .has_texel_space = has_texel_space && !is_clipped};
    frame->is_pass_open = true;
    return QP_OK;
}

void qp_frame_end_pass(qp_frame *frame)
{
    frame->shape_number = 0;
    if (!frame->is_pass_open || frame->fade_opacity)
        return;
    frame->is_pass_open = false;
    const qp_translucent_pass *pass = &qp_array_last(&frame->passes);
    bool is_translucent = false;
    for (size_t i = pass->first_entry; i < frame->pass_entries.count; i++)
        is_translucent |=
            frame->pass_entries.items[i].color.a < UINT8_MAX || pass->opacity < UINT8_MAX;
    if (is_translucent &&
        (pass->command_count > 1 || frame->commands.items[pass->first_command].glyph_count > 1))
        frame->commands.items[pass->first_command].pass_number = (uint32_t)frame->passes.count;
    else
        frame->pass_entries.count = frame->passes.items[--frame->passes.count].first_entry;
}

qp_status qp_frame_begin_fade(qp_frame *frame, uint8_t opacity, bool is_clipped)
{
    qp_frame_end_fade(frame);
    QP_TRY(qp_frame_begin_pass(frame, false, is_clipped));
    frame->fade_opacity = qp_array_last(&frame->passes).opacity = opacity;
    frame->shape_count = 0;
    return QP_OK;
}

void qp_frame_end_fade(qp_frame *frame)
{
    frame->fade_opacity = 0;
    qp_frame_end_pass(frame);
}

static int compute_anchor(double coordinate, double w)
{
    return w > 0 && fabs(coordinate / w) < (double)QP_MAX_VIEW_PX ? (int)floor(coordinate / w) : 0;
}

/// Adds the frame's last command, which has the exact `origin`, to the open pass.
static qp_status add_pass_entry(qp_frame *frame, qp_dvec4 origin, double scale, qp_color color,
                                qp_vec2 texel_offset)
{
    QP_TRY(qp_array_reserve(frame->ctx, &frame->pass_entries, 1));
    qp_translucent_pass *pass = &qp_array_last(&frame->passes);
    qp_draw_command *command = &qp_array_last(&frame->commands);
    if (frame->fade_opacity)
        command->paint.color = qp_premultiply_color(qp_fade_color(color, frame->fade_opacity));
    if (pass->command_count++ == 0) {
        pass->anchor_x = compute_anchor(origin.x, origin.w);
        pass->anchor_y = compute_anchor(origin.y, origin.w);
    }
    // The texels of a box are pixels, so they differ from those of scaled glyphs.
    pass->has_texel_space &=
        command->sampling != QP_SAMPLING_ALIGNED &&
        command->sampling == frame->commands.items[pass->first_command].sampling &&
        (!qp_command_is_box(command) || scale == 1);
    qp_array_push(&frame->pass_entries) =
        (qp_pass_entry){color,
                        frame->shape_number,
                        texel_offset,
                        {(float)(origin.x - pass->anchor_x * origin.w),
                         (float)(origin.y - pass->anchor_y * origin.w)}};
    return QP_OK;
}

static qp_dbox scale_and_round_box(qp_dbox box, double scale)
{
    return (qp_dbox){qp_round_half_up(box.left * scale), qp_round_half_up(box.top * scale),
                     qp_round_half_up(box.right * scale), qp_round_half_up(box.bottom * scale)};
}

/// The part of a qp_draw_state that differs between the commands of one text.
typedef struct command_space {
    qp_dvec4 origin;
    qp_dbox clip;
} command_space;

/// Moves the origin of a pixel-aligned `state` to the pixel (`x`, `y`), and limits its clip
/// rectangle to whole pixels of the view. Aligned quads thus never need clipping in the renderer,
/// where one vertex outside the viewport can slow down a whole draw call.
static QP_INLINE command_space snap_to_pixel(const qp_view *view, const qp_draw_state *state,
                                             double x, double y)
{
    command_space space = {{x, y, state->origin.z, state->origin.w},
                           {-x, -y, view->width_px - x, view->height_px - y}};
    if (qp_draw_state_is_clipped(state)) {
        const qp_dbox clip =
            qp_dbox_translate(state->clip, state->origin.x - x, state->origin.y - y);
        space.clip = scale_and_round_box(qp_dbox_intersect(clip, space.clip), 1);
    }
    return space;
}

static qp_point convert_to_point(qp_dvec4 v)
{
    return (qp_point){(float)v.x, (float)v.y, (float)v.z, (float)v.w};
}

static double compute_l1_norm(qp_dvec4 v)
{
    return fabs(v.x) + fabs(v.y) + fabs(v.z) + fabs(v.w);
}

/// Returns whether the transform maps all of COORDINATE_RANGE to finite floats. A NaN gives false.
static QP_INLINE bool is_representable(const qp_draw_state *state, qp_dvec4 origin)
{
    const double axes_norm = state->sampling == QP_SAMPLING_ALIGNED
                                 ? 2
                                 : compute_l1_norm(state->x_axis) + compute_l1_norm(state->y_axis);
    return compute_l1_norm(origin) + axes_norm < FLT_MAX / (4 * MAX_COORDINATE);
}

/// Reserves capacity for one more command, retains its `font`, and counts it in a depth group.
static QP_INLINE qp_status reserve_command(qp_frame *frame, const qp_draw_state *state,
                                           qp_font *font)
{
    QP_TRY(qp_array_reserve(frame->ctx, &frame->commands, 1));
    QP_TRY(qp_array_reserve(frame->ctx, &frame->depth_groups, 1));
    QP_TRY(qp_array_reserve(frame->ctx, &frame->fonts, 1));
    if (font && (frame->fonts.count == 0 || qp_array_last(&frame->fonts).font != font)) {
        qp_font_retain(font);
        qp_array_push(&frame->fonts) = (qp_font_reference){font, frame->commands.count};
    }
    if (frame->depth_groups.count == 0 ||
        qp_array_last(&frame->depth_groups).layer != state->layer ||
        qp_array_last(&frame->depth_groups).collider_number != frame->collider_number ||
        qp_array_last(&frame->depth_groups).eye_distance != state->eye_distance)
        qp_array_push(&frame->depth_groups) =
            (qp_depth_group){state->layer, frame->collider_number, state->eye_distance,
                             (uint32_t)frame->commands.count, 0};
    qp_array_last(&frame->depth_groups).command_count++;
    return QP_OK;
}

/// Adds a command for the `glyph_count` instances that the caller has written past the end of
/// `frame->glyphs`. Its origin is at `texel_offset` in `space`, which replaces that of `state`.
static QP_INLINE qp_status add_command(qp_frame *frame, const qp_draw_state *state,
                                       command_space space, qp_dvec2 texel_offset,
                                       const qp_glyph_paint *paint, uint32_t glyph_count)
{
    const qp_dvec4 origin =
        qp_dvec4_add_scaled(qp_dvec4_add_scaled(space.origin, state->x_axis, texel_offset.x),
                            state->y_axis, texel_offset.y);
    if (!is_representable(state, origin))
        return glyph_count == 0 ? QP_OK
                                : qp_fail(frame->ctx, QP_ERR_LIMIT,
                                          "the transform of a visible glyph overflows a float");
    QP_TRY(reserve_command(frame, state, paint->raster.font));
    const qp_dbox clip = qp_dbox_intersect(
        qp_dbox_translate(space.clip, -texel_offset.x, -texel_offset.y), COORDINATE_RANGE);
    qp_draw_command *command = &qp_array_push(&frame->commands);
    command->origin = convert_to_point(origin);
    command->x_axis = convert_to_point(state->x_axis);
    command->y_axis = convert_to_point(state->y_axis);
    command->clip =
        (qp_fbox){(float)clip.left, (float)clip.top, (float)clip.right, (float)clip.bottom};
    command->clipped = state->sampling != QP_SAMPLING_ALIGNED && paint->raster.font &&
                       qp_draw_state_is_clipped(state);
    command->writes_depth = state->writes_depth;
    command->has_glyph_colors = false;
    command->pass_number = 0;
    command->sampling = state->sampling;
    command->layer = state->layer;
    command->paint = *paint;
    command->first_glyph = (uint32_t)frame->glyphs.count;
    command->glyph_count = glyph_count;
    const qp_color color = paint->color;
    if (color.a != UINT8_MAX)
        command->paint.color = qp_premultiply_color(color);
    frame->glyphs.count += glyph_count;
    return frame->is_pass_open
               ? add_pass_entry(frame, origin, state->scale, color,
                                (qp_vec2){(float)texel_offset.x, (float)texel_offset.y})
               : QP_OK;
}

qp_status qp_frame_add_box(qp_frame *frame, const qp_draw_state *state, qp_dbox box, qp_color color)
{
    if (color.a == 0)
        return QP_OK;
    command_space space =
        state->sampling == QP_SAMPLING_ALIGNED
            ? snap_to_pixel(&frame->view, state, qp_round_half_up(state->origin.x),
                            qp_round_half_up(state->origin.y))
            : (command_space){state->origin, scale_and_round_box(state->clip, state->scale)};
    space.clip = qp_dbox_intersect(scale_and_round_box(box, state->scale * frame->view.pixel_ratio),
                                   space.clip);
    if (space.clip.right <= space.clip.left || space.clip.bottom <= space.clip.top)
        return QP_OK;
    // A texel of a box is one framebuffer pixel, so its edges fade over one pixel at any scale.
    qp_draw_state pixel_state;
    if (state->scale != 1) {
        pixel_state = *state;
        pixel_state.x_axis = qp_dvec4_scale(state->x_axis, 1 / state->scale);
        pixel_state.y_axis = qp_dvec4_scale(state->y_axis, 1 / state->scale);
        state = &pixel_state;
    }
    const qp_glyph_paint paint = {.color = color, .margin = qp_get_filter_margin(state)};
    return add_command(frame, state, space, (qp_dvec2){space.clip.left, space.clip.top}, &paint, 0);
}

qp_status qp_frame_add_blurred_box(qp_frame *frame, qp_draw_state state, qp_dbox box,
                                   double blur_px, qp_color color)
{
    // A filtered box fades over one texel, so that texel gets the width of the fade. The box is
    // clipped early enough for the fade to end at the clip rectangle.
    const double pixel_ratio = frame->view.pixel_ratio;
    const double fade = 2 * blur_px * pixel_ratio + 1 / state.scale;
    box = qp_dbox_intersect((qp_dbox){box.left * pixel_ratio, box.top * pixel_ratio,
                                      box.right * pixel_ratio, box.bottom * pixel_ratio},
                            qp_dbox_expand(state.clip, -fade / 2));
    const qp_dbox texel_box = {0, 0, (box.right - box.left) / fade, (box.bottom - box.top) / fade};
    // A box that the clip has inverted only slightly still shows part of its fade.
    if (color.a == 0 || qp_dbox_is_empty(qp_dbox_expand(texel_box, 0.25)))
        return QP_OK;
    qp_draw_state_translate(&state, box.left, box.top);
    state.x_axis = qp_dvec4_scale(state.x_axis, fade);
    state.y_axis = qp_dvec4_scale(state.y_axis, fade);
    state.clip = texel_box;
    state.sampling = QP_SAMPLING_BILINEAR;
    const qp_glyph_paint paint = {.color = color, .margin = qp_get_filter_margin(&state)};
    return add_command(frame, &state, (command_space){state.origin, state.clip}, (qp_dvec2){},
                       &paint, 0);
}

qp_status qp_frame_add_solid_quad(qp_frame *frame, qp_draw_state state, qp_color color)
{
    state.clip = (qp_dbox){0, 0, 1, 1};
    state.sampling = QP_SAMPLING_NEAREST;
    state.writes_depth = true;
    return add_command(frame, &state, (command_space){state.origin, state.clip}, (qp_dvec2){},
                       &(qp_glyph_paint){.color = color}, 0);
}

/// Returns how far from its origin a glyph's quad can reach, in texels.
static double get_max_glyph_extent(const qp_draw_state *state, const qp_glyph_paint *paint)
{
    // The quad's margin and the rounding of the origin both add to a glyph's extent.
    const float spread = state->sampling == QP_SAMPLING_DISTANCE ? (float)QP_FIELD_SPREAD : 0;
    return qp_raster_get_max_extent_px(&paint->raster) + paint->margin + spread + 2;
}

qp_status qp_frame_add_glyph(qp_frame *frame, const qp_draw_state *state,
                             const qp_glyph_paint *paint, uint32_t glyph_id)
{
    // Most origins are inside the view, which makes the extent of their glyphs irrelevant.
    const qp_dvec4 origin = state->origin;
    const bool is_inside_view = origin.x >= 0 && origin.x <= frame->view.width_px * origin.w &&
                                origin.y >= 0 && origin.y <= frame->view.height_px * origin.w;
    if (glyph_id == qp_font_get_blank_glyph(paint->raster.font))
        return QP_OK;
    if (!is_inside_view || qp_draw_state_is_clipped(state)) {
        qp_cull_volume volume;
        qp_cull_volume_init(&volume, &frame->view, state, state->clip,
                            get_max_glyph_extent(state, paint));
        if (!qp_cull_volume_contains(&volume, 0, 0))
            return QP_OK;
    }
    QP_TRY(qp_array_reserve(frame->ctx, &frame->glyphs, 1));
    frame->glyphs.items[frame->glyphs.count] = (qp_glyph_instance){.glyph_id = glyph_id};
    return add_command(frame, state, (command_space){origin, state->clip}, (qp_dvec2){}, paint, 1);
}

/// Converts the glyphs of a qp_run_list to instances.
typedef struct instance_writer {
    const qp_cull_volume *volume;
    qp_dbox box; ///< A copy of the box of `volume`, which can stay in registers.
    double pixel_ratio, subpixel_x;
    uint32_t blank_id;
    qp_glyph_instance *next;
    const qp_glyph *distant_glyph; ///< A visible glyph that is outside COORDINATE_RANGE, or NULL.
} instance_writer;

typedef double double_pair __attribute__((vector_size(16)));
typedef int32_t int_pair __attribute__((vector_size(8)));

/// Appends the visible glyphs of `run`, except spaces. Set `is_box_volume` if the writer's volume
/// is only a box within COORDINATE_RANGE.
static QP_INLINE void write_instances(instance_writer *writer, const qp_glyph *glyphs,
                                      const qp_run *run, qp_color color, bool is_box_volume)
{
    // The bias makes the coordinates positive, so that the conversion rounds halves upward.
    constexpr int32_t BIAS = 1 << 30;
    for (const qp_glyph *glyph = glyphs + run->first_glyph, *end = glyph + run->glyph_count;
         glyph < end; glyph++) {
        const double_pair point = (double_pair){glyph->x, glyph->y} * writer->pixel_ratio;
        if (!(is_box_volume ? qp_dbox_contains(writer->box, point[0], point[1])
                            : qp_cull_volume_contains(writer->volume, point[0], point[1])))
            continue;
        if (!is_box_volume && !qp_dbox_contains(COORDINATE_RANGE, point[0], point[1])) {
            writer->distant_glyph = glyph;
            return;
        }
        const double_pair steps =
            (point + (double_pair){writer->subpixel_x}) * (double_pair){QP_SUBPIXEL_PHASES, 1};
        const int_pair rounded = __builtin_convertvector(steps + (BIAS + 0.5), int_pair) - BIAS;
        // A space is written and then overwritten, because a branch on it would be mispredicted.
        const uint32_t id = glyph->id;
        writer->next->glyph_id = id;
        writer->next->x_quarter_px = rounded[0];
        writer->next->y_px = rounded[1];
        writer->next->color = color;
        writer->next += id != writer->blank_id;
    }
}

qp_status qp_frame_add_runs(qp_frame *frame, const qp_draw_state *state,
                            const qp_glyph_paint *paint, const qp_run_list *runs)
{
    size_t glyph_count = 0;
    for (size_t i = 0; i < runs->run_count; i++)
        glyph_count += runs->runs[i].glyph_count;
    QP_TRY(qp_array_reserve(frame->ctx, &frame->glyphs, glyph_count));
    if (glyph_count == 0)
        return QP_OK;

    const bool is_aligned = state->sampling == QP_SAMPLING_ALIGNED;
    const command_space space = is_aligned
                                    ? snap_to_pixel(&frame->view, state, floor(state->origin.x),
                                                    qp_round_half_up(state->origin.y))
                                    : (command_space){state->origin, state->clip};
    qp_glyph_instance *instances = frame->glyphs.items + frame->glyphs.count;
    qp_cull_volume volume;
    qp_cull_volume_init(&volume, &frame->view, state, space.clip,
                        get_max_glyph_extent(state, paint));
    instance_writer writer = {&volume,
                              volume.box,
                              frame->view.pixel_ratio,
                              state->origin.x - space.origin.x,
                              qp_font_get_blank_glyph(paint->raster.font),
                              .next = instances};
    const qp_dbox box = volume.box;
    const bool is_box_volume = is_aligned &&
                               qp_dbox_contains(COORDINATE_RANGE, box.left, box.top) &&
                               qp_dbox_contains(COORDINATE_RANGE, box.right, box.bottom);
    for (const qp_run *run = runs->runs; run < runs->runs + runs->run_count; run++) {
        const qp_color run_color = run->has_color ? run->color : paint->color;
        const qp_color color = runs->uses_run_colors ? run_color : (qp_color){};
        if (is_box_volume)
            write_instances(&writer, runs->glyphs, run, color, true);
        else
            write_instances(&writer, runs->glyphs, run, color, false);
    }
    if (writer.distant_glyph)
        return qp_fail(frame->ctx, QP_ERR_LIMIT,
                       "a visible glyph lies at (%.0f, %.0f) px from the origin of its text, "
                       "which exceeds %.0f",
                       writer.distant_glyph->x * writer.pixel_ratio,
                       writer.distant_glyph->y * writer.pixel_ratio, MAX_COORDINATE);
    if (writer.next == instances)
        return QP_OK;

    // Instances are relative to the first one's pixel, which keeps the floats of a command exact at
    // large scroll offsets, and makes equal passes equal at any position.
    const int32_t first_x = qp_glyph_instance_get_x_px(*instances), first_y = instances->y_px;
    for (qp_glyph_instance *instance = instances; (first_x || first_y) && instance < writer.next;
         instance++) {
        instance->x_quarter_px -= first_x * QP_SUBPIXEL_PHASES;
        instance->y_px -= first_y;
    }
    QP_TRY(add_command(frame, state, space, (qp_dvec2){first_x, first_y}, paint,
                       (uint32_t)(writer.next - instances)));
    qp_array_last(&frame->commands).has_glyph_colors = runs->uses_run_colors;
    return QP_OK;
}
