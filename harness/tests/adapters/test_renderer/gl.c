#include "gl.h"

#include <string.h>

gl_functions gl;

// The renderer enables only the first two.
static const GLenum CAPABILITIES[CAPABILITY_COUNT] = {GL_BLEND,
                                                      GL_DEPTH_TEST,
                                                      GL_CULL_FACE,
                                                      GL_SCISSOR_TEST,
                                                      GL_STENCIL_TEST,
                                                      GL_RASTERIZER_DISCARD,
                                                      GL_COLOR_LOGIC_OP,
                                                      GL_POLYGON_OFFSET_FILL,
                                                      GL_FRAMEBUFFER_SRGB,
                                                      GL_SAMPLE_ALPHA_TO_COVERAGE};
static const GLenum UNPACK_PARAMETERS[UNPACK_PARAMETER_COUNT] = {
    GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS};

void load_gl_functions(const qp_adapter_setup *setup)
{
#define LOAD(name) gl.name = (typeof(&gl##name))setup->get_proc_address("gl" #name);
    GL_FUNCTIONS(LOAD)
#undef LOAD
}

static gl_state get_state(void)
{
    gl_state state;
    for (int i = 0; i < CAPABILITY_COUNT; i++)
        state.capabilities[i] = gl.IsEnabled(CAPABILITIES[i]);
    for (int i = 0; i < UNPACK_PARAMETER_COUNT; i++)
        gl.GetIntegerv(UNPACK_PARAMETERS[i], &state.unpack[i]);
    gl.GetIntegerv(GL_CURRENT_PROGRAM, &state.program);
    gl.GetIntegerv(GL_VERTEX_ARRAY_BINDING, &state.vertex_array);
    gl.GetIntegerv(GL_ARRAY_BUFFER_BINDING, &state.array_buffer);
    gl.GetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &state.unpack_buffer);
    gl.GetIntegerv(GL_ACTIVE_TEXTURE, &state.active_texture);
    gl.ActiveTexture(GL_TEXTURE0);
    gl.GetIntegerv(GL_TEXTURE_BINDING_2D, &state.texture);
    gl.GetIntegerv(GL_SAMPLER_BINDING, &state.sampler);
    gl.GetIntegerv(GL_BLEND_SRC_RGB, &state.blend_factors[0]);
    gl.GetIntegerv(GL_BLEND_DST_RGB, &state.blend_factors[1]);
    gl.GetIntegerv(GL_BLEND_SRC_ALPHA, &state.blend_factors[2]);
    gl.GetIntegerv(GL_BLEND_DST_ALPHA, &state.blend_factors[3]);
    gl.GetIntegerv(GL_BLEND_EQUATION_RGB, &state.blend_equations[0]);
    gl.GetIntegerv(GL_BLEND_EQUATION_ALPHA, &state.blend_equations[1]);
    gl.GetIntegerv(GL_COLOR_WRITEMASK, state.color_mask);
    gl.GetIntegerv(GL_DEPTH_WRITEMASK, &state.depth_mask);
    gl.GetIntegerv(GL_DEPTH_FUNC, &state.depth_function);
    gl.GetIntegerv(GL_POLYGON_MODE, state.polygon_mode);
    return state;
}

static void set_state(const gl_state *state, bool sets_blend_factors)
{
    for (int i = 0; i < CAPABILITY_COUNT; i++)
        (state->capabilities[i] ? gl.Enable : gl.Disable)(CAPABILITIES[i]);
    for (int i = 0; i < UNPACK_PARAMETER_COUNT; i++)
        gl.PixelStorei(UNPACK_PARAMETERS[i], state->unpack[i]);
    gl.UseProgram((GLuint)state->program);
    gl.BindVertexArray((GLuint)state->vertex_array);
    gl.BindBuffer(GL_ARRAY_BUFFER, (GLuint)state->array_buffer);
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)state->unpack_buffer);
    gl.BindTexture(GL_TEXTURE_2D, (GLuint)state->texture);
    gl.BindSampler(0, (GLuint)state->sampler);
    gl.ActiveTexture((GLenum)state->active_texture);
    if (sets_blend_factors)
        gl.BlendFuncSeparate((GLenum)state->blend_factors[0], (GLenum)state->blend_factors[1],
                             (GLenum)state->blend_factors[2], (GLenum)state->blend_factors[3]);
    gl.BlendEquationSeparate((GLenum)state->blend_equations[0], (GLenum)state->blend_equations[1]);
    gl.ColorMask(state->color_mask[0] != 0, state->color_mask[1] != 0, state->color_mask[2] != 0,
                 state->color_mask[3] != 0);
    gl.DepthMask(state->depth_mask != 0);
    gl.DepthFunc((GLenum)state->depth_function);
    gl.PolygonMode(GL_FRONT_AND_BACK, (GLenum)state->polygon_mode[0]);
}

gl_state enter_gl_state(const options *settings, bool depth_test)
{
    const gl_state host = get_state();
    const bool multiplies_color =
        settings->straight_alpha || settings->bug == BUG_ALPHA_APPLIED_TWICE;
    gl_state state = {
        .capabilities = {true, depth_test && settings->bug != BUG_DEPTH_TEST_IGNORED},
        .unpack = {settings->bug == BUG_UNPACK_ALIGNMENT ? 4 : 1},
        .active_texture = GL_TEXTURE0,
        .blend_factors = {multiplies_color ? GL_SRC_ALPHA : GL_ONE,
                          settings->bug == BUG_ADDITIVE_BLENDING ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA,
                          settings->bug == BUG_ALPHA_SQUARED ? GL_SRC_ALPHA : GL_ONE,
                          GL_ONE_MINUS_SRC_ALPHA},
        .blend_equations = {GL_FUNC_ADD, GL_FUNC_ADD},
        .color_mask = {true, true, true, true},
        .depth_mask = settings->bug == BUG_QUADS_WRITE_DEPTH,
        .depth_function = GL_LEQUAL,
        .polygon_mode = {GL_FILL},
    };
    if (settings->bug == BUG_ASSUMES_UNPACK_STATE)
        memcpy(state.unpack + 1, host.unpack + 1, sizeof host.unpack - sizeof *host.unpack);
    set_state(&state, true);
    return host;
}

void leave_gl_state(const options *settings, const gl_state *host)
{
    if (settings->restores_state)
        set_state(host, settings->bug != BUG_BLEND_STATE_NOT_RESTORED);
}
