#include "gl/blend_state.h"

#include <string.h>

static GLint get_blend_parameter(const qp_gl_device *device, GLenum name, GLuint buffer_index)
{
    GLint value = 0;
    if (device->features[QP_GL_INDEXED_BLEND])
        device->api.GetIntegeri_v(name, buffer_index, &value);
    else
        device->api.GetIntegerv(name, &value);
    return value;
}

static qp_gl_buffer_state read_buffer_state(const qp_gl_device *device, GLuint buffer_index)
{
    qp_gl_buffer_state state = {
        .equations = {get_blend_parameter(device, GL_BLEND_EQUATION_RGB, buffer_index),
                      get_blend_parameter(device, GL_BLEND_EQUATION_ALPHA, buffer_index)},
        .factors = {get_blend_parameter(device, GL_BLEND_SRC_RGB, buffer_index),
                    get_blend_parameter(device, GL_BLEND_DST_RGB, buffer_index),
                    get_blend_parameter(device, GL_BLEND_SRC_ALPHA, buffer_index),
                    get_blend_parameter(device, GL_BLEND_DST_ALPHA, buffer_index)},
        .is_blend_enabled = device->api.IsEnabledi(GL_BLEND, buffer_index)};
    device->api.GetBooleani_v(GL_COLOR_WRITEMASK, buffer_index, state.color_mask);
    return state;
}

void qp_gl_replace_blend_state(const qp_gl_device *device, qp_gl_blend_state *out)
{
    const qp_gl_api *gl = &device->api;
    for (GLuint i = 0; i < device->draw_buffer_count; i++)
        out->buffers[i] = read_buffer_state(device, i);
    gl->Enable(GL_BLEND);
    gl->BlendEquation(GL_FUNC_ADD);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    // The shaders have one output, so any other draw buffer would receive undefined colors.
    for (GLuint i = 1; i < device->draw_buffer_count; i++)
        if (qp_gl_get_integer(gl, GL_DRAW_BUFFER0 + i) != GL_NONE)
            gl->ColorMaski(i, GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
}

// The functions that take two equations reject the advanced ones, such as GL_MULTIPLY_KHR.
static void write_all_buffers(const qp_gl_api *gl, const qp_gl_buffer_state *state)
{
    const GLint *equations = state->equations, *factors = state->factors;
    const GLboolean *mask = state->color_mask;
    if (equations[0] == equations[1])
        gl->BlendEquation((GLenum)equations[0]);
    else
        gl->BlendEquationSeparate((GLenum)equations[0], (GLenum)equations[1]);
    gl->BlendFuncSeparate((GLenum)factors[0], (GLenum)factors[1], (GLenum)factors[2],
                          (GLenum)factors[3]);
    (state->is_blend_enabled ? gl->Enable : gl->Disable)(GL_BLEND);
    gl->ColorMask(mask[0], mask[1], mask[2], mask[3]);
}

/// Writes the parts of `state` that differ from `current`. Without QP_GL_INDEXED_BLEND, equations
/// and factors never differ.
static void write_one_buffer(const qp_gl_api *gl, GLuint index, const qp_gl_buffer_state *state,
                             const qp_gl_buffer_state *current)
{
    const GLint *equations = state->equations, *factors = state->factors;
    const GLboolean *mask = state->color_mask;
    if (memcmp(equations, current->equations, sizeof state->equations) != 0) {
        if (equations[0] == equations[1])
            gl->BlendEquationi(index, (GLenum)equations[0]);
        else
            gl->BlendEquationSeparatei(index, (GLenum)equations[0], (GLenum)equations[1]);
    }
    if (memcmp(factors, current->factors, sizeof state->factors) != 0)
        gl->BlendFuncSeparatei(index, (GLenum)factors[0], (GLenum)factors[1], (GLenum)factors[2],
                               (GLenum)factors[3]);
    if (state->is_blend_enabled != current->is_blend_enabled)
        (state->is_blend_enabled ? gl->Enablei : gl->Disablei)(GL_BLEND, index);
    if (memcmp(mask, current->color_mask, sizeof state->color_mask) != 0)
        gl->ColorMaski(index, mask[0], mask[1], mask[2], mask[3]);
}

void qp_gl_restore_blend_state(const qp_gl_device *device, const qp_gl_blend_state *state)
{
    write_all_buffers(&device->api, &state->buffers[0]);
    for (GLuint i = 1; i < device->draw_buffer_count; i++)
        write_one_buffer(&device->api, i, &state->buffers[i], &state->buffers[0]);
}
