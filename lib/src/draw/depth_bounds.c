#include "draw/depth_bounds.h"
#include "draw_list/depth_range.h"

/// Returns a box in the texel space of `command` that contains its ink.
static qp_dbox compute_max_bounds(const qp_frame *frame, const qp_draw_command *command)
{
    if (qp_command_is_box(command))
        return qp_dbox_from_fbox(command->clip);
    qp_dbox origins = QP_EMPTY_DBOX;
    for (size_t i = 0; i < command->glyph_count; i++) {
        const qp_glyph_instance glyph = frame->glyphs.items[command->first_glyph + i];
        origins =
            qp_dbox_add_point(origins, (qp_dvec2){qp_glyph_instance_get_x_px(glyph), glyph.y_px});
    }
    return qp_dbox_expand(origins, qp_raster_get_max_extent_px(&command->paint.raster));
}

qp_depth_bounds qp_compute_depth_bounds(const qp_frame *frame, const qp_depth_group *group)
{
    const bool is_reversed = qp_is_depth_reversed(frame->view.depth_range);
    qp_depth_bounds range = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < group->command_count; i++) {
        const qp_draw_command *command = &frame->commands.items[group->first_command + i];
        const qp_dbox box = compute_max_bounds(frame, command);
        for (int corner = 0; corner < 4; corner++) {
            const double x = corner & 1 ? box.right : box.left;
            const double y = corner & 2 ? box.bottom : box.top;
            const double z = command->origin.z + x * command->x_axis.z + y * command->y_axis.z;
            const double w = command->origin.w + x * command->x_axis.w + y * command->y_axis.w;
            // A point behind the eye is nearer than any other.
            const double depth = w > 0 ? (is_reversed ? -z : z) / w : -INFINITY;
            range = (qp_depth_bounds){fmin(range.min, depth), fmax(range.max, depth)};
        }
    }
    return range;
}
