#include "gl/state.h"
#include "base/geometry.h"
#include "base/math.h"
#include "draw_list/depth_range.h"

#include <math.h>

void qp_gl_state_release(qp_context *ctx, qp_gl_state *state)
{
    qp_free(ctx, state->program.subroutine_indices.items);
}

/// Shrinks the interval of `*length` pixels from `*start` on to its part within the second one.
static void intersect_interval(int *start, int *length, int other_start, int other_length)
{
    const double end = fmin((double)*start + *length, (double)other_start + other_length);
    *start = qp_max(*start, other_start);
    *length = (int)fmax(end - *start, 0);
}

/// Returns the pixels that the renderer may write, with y up.
static qp_irect compute_scissor_box(const qp_gl_device *device, const qp_gl_desc *desc,
                                    const qp_draw_list *list)
{
    qp_irect box = {device->view_x_px, device->view_y_px, list->width_px, list->height_px};
    if (desc->use_host_scissor && device->api.IsEnabled(GL_SCISSOR_TEST)) {
        GLint host_box[4] = {};
        device->api.GetIntegerv(GL_SCISSOR_BOX, host_box);
        intersect_interval(&box.x, &box.width, host_box[0], host_box[2]);
        intersect_interval(&box.y, &box.height, host_box[1], host_box[3]);
    }
    return box;
}

void qp_gl_set_view_state(const qp_gl_device *device, const qp_draw_list *list)
{
    const qp_irect box = device->scissor_box;
    qp_gl_set_viewport(device, (float)device->view_x_px, (float)device->view_y_px,
                       (float)list->width_px, (float)list->height_px);
    qp_gl_set_scissor_box(device, box.x, box.y, box.width, box.height);
}

static void replace_draw_state(qp_gl_device *device, const qp_gl_desc *desc,
                               const qp_draw_list *list, qp_gl_state *host_state)
{
    GLint host_viewport[4] = {};
    if (desc->use_host_viewport_origin)
        device->api.GetIntegerv(GL_VIEWPORT, host_viewport);
    device->view_x_px = host_viewport[0];
    device->view_y_px = host_viewport[1];
    device->scissor_box = compute_scissor_box(device, desc, list);

    qp_gl_replace_table_state(device, QP_GL_SCOPE_DRAW, &host_state->draw_table);
    qp_gl_replace_blend_state(device, &host_state->blend);
    qp_gl_set_view_state(device, list);
    if (device->features[QP_GL_CLIP_CONTROL])
        device->api.ClipControl(GL_LOWER_LEFT, qp_get_min_depth(list->depth_range) == 0
                                                   ? GL_ZERO_TO_ONE
                                                   : GL_NEGATIVE_ONE_TO_ONE);
}

qp_status qp_gl_replace_host_state(qp_gl_device *device, const qp_gl_desc *desc,
                                   const qp_draw_list *list, qp_gl_state *host_state)
{
    host_state->has_draw_state = list->batch_count > 0;
    if (host_state->has_draw_state)
        QP_TRY(qp_gl_save_program_state(device, &host_state->program));
    qp_gl_replace_table_state(device, QP_GL_SCOPE_UPLOAD, &host_state->upload_table);
    if (host_state->has_draw_state)
        replace_draw_state(device, desc, list, host_state);
    return QP_OK;
}

void qp_gl_restore_host_state(const qp_gl_device *device, const qp_gl_state *host_state)
{
    if (host_state->has_draw_state) {
        qp_gl_restore_blend_state(device, &host_state->blend);
        qp_gl_restore_table_state(device, &host_state->draw_table);
        qp_gl_restore_program_state(device, &host_state->program);
    }
    qp_gl_restore_table_state(device, &host_state->upload_table);
}

void qp_gl_set_blend_factors(const qp_gl_api *gl, const qp_batch *batch, bool use_blend_color)
{
    static const GLenum factors[] = {[QP_BLEND_ONE] = GL_ONE,
                                     [QP_BLEND_SRC_ALPHA] = GL_SRC_ALPHA,
                                     [QP_BLEND_ONE_MINUS_SRC_ALPHA] = GL_ONE_MINUS_SRC_ALPHA};
    const GLenum source = use_blend_color ? GL_CONSTANT_COLOR : factors[batch->blend_source];
    const GLenum destination = factors[batch->blend_destination];
    gl->BlendFuncSeparate(source, destination, source, destination);
}

void qp_gl_set_batch_state(const qp_gl_api *gl, const qp_draw_list *list, const qp_batch *batch)
{
    qp_gl_set_blend_factors(gl, batch, false);
    // GL writes depth only while the depth test is enabled.
    (batch->depth_test || batch->depth_write ? gl->Enable : gl->Disable)(GL_DEPTH_TEST);
    const GLenum nearer_or_equal = qp_is_depth_reversed(list->depth_range) ? GL_GEQUAL : GL_LEQUAL;
    gl->DepthFunc(batch->depth_test ? nearer_or_equal : GL_ALWAYS);
    gl->DepthMask(batch->depth_write);
}
