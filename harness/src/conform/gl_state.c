#include "conform/gl_state.h"

#include "support/memory.h"
#include "support/offscreen/gl_api.h"

#define EXTRA_GL_FUNCTIONS(X)                                                                      \
    X(PFNGLACTIVETEXTUREPROC, ActiveTexture)                                                       \
    X(PFNGLBINDSAMPLERPROC, BindSampler)                                                           \
    X(PFNGLBLENDCOLORPROC, BlendColor)                                                             \
    X(PFNGLBLENDEQUATIONSEPARATEPROC, BlendEquationSeparate)                                       \
    X(PFNGLBLENDFUNCSEPARATEPROC, BlendFuncSeparate)                                               \
    X(PFNGLCLEARDEPTHPROC, ClearDepth)                                                             \
    X(PFNGLCULLFACEPROC, CullFace)                                                                 \
    X(PFNGLDELETEBUFFERSPROC, DeleteBuffers)                                                       \
    X(PFNGLDEPTHFUNCPROC, DepthFunc)                                                               \
    X(PFNGLFRONTFACEPROC, FrontFace)                                                               \
    X(PFNGLGENBUFFERSPROC, GenBuffers)                                                             \
    X(PFNGLGETFLOATVPROC, GetFloatv)                                                               \
    X(PFNGLSCISSORPROC, Scissor)                                                                   \
    X(PFNGLSTENCILFUNCPROC, StencilFunc)                                                           \
    X(PFNGLSTENCILMASKPROC, StencilMask)                                                           \
    X(PFNGLSTENCILOPPROC, StencilOp)

static constexpr GLuint TEXTURE_UNIT_COUNT = 4;

// These capabilities are initially disabled. The checks never enable them, since few renderers are
// meant to draw under them, but a renderer that enables one must disable it again.
#define RARE_CAPABILITIES(X)                                                                       \
    X(GL_COLOR_LOGIC_OP)                                                                           \
    X(GL_DEPTH_CLAMP)                                                                              \
    X(GL_FRAMEBUFFER_SRGB)                                                                         \
    X(GL_POLYGON_OFFSET_FILL)                                                                      \
    X(GL_PRIMITIVE_RESTART)                                                                        \
    X(GL_RASTERIZER_DISCARD) X(GL_SAMPLE_ALPHA_TO_COVERAGE) X(GL_CLIP_DISTANCE0)

struct qh_gl_state {
    const qh_gl_api *gl;
#define DECLARE_FUNCTION(type, name) type name;
    EXTRA_GL_FUNCTIONS(DECLARE_FUNCTION)
#undef DECLARE_FUNCTION
    GLuint program, vertex_array, buffer, texture; ///< The host's objects, created on first use.
};

qh_gl_state *qh_gl_state_create(const qh_offscreen *offscreen)
{
    qh_gl_state *state = qh_alloc(1, sizeof *state);
    state->gl = qh_offscreen_get_gl_api(offscreen);
#define LOAD_FUNCTION(type, name)                                                                  \
    state->name = (type)qh_offscreen_get_info(offscreen)->get_proc_address("gl" #name);
    EXTRA_GL_FUNCTIONS(LOAD_FUNCTION)
#undef LOAD_FUNCTION
    return state;
}

void qh_gl_state_destroy(qh_gl_state *state)
{
    if (state && state->program) {
        state->gl->DeleteProgram(state->program);
        state->gl->DeleteVertexArrays(1, &state->vertex_array);
        state->DeleteBuffers(1, &state->buffer);
        state->gl->DeleteTextures(1, &state->texture);
    }
    free(state);
}

const char *qh_state_group_get_description(qh_state_group group)
{
    static const char *const DESCRIPTIONS[QH_STATE_GROUP_COUNT] = {
        [QH_STATE_BLENDING] = "another blend function and equation",
        [QH_STATE_CULLING] = "face culling",
        [QH_STATE_DEPTH] = "a depth test",
        [QH_STATE_SCISSOR] = "a scissor test",
        [QH_STATE_UNPACKING] = "another unpack alignment and row length",
        [QH_STATE_BINDINGS] = "its own program, vertex array, buffer and active texture",
        [QH_STATE_MASKING] = "a stencil test and a color mask",
    };
    return DESCRIPTIONS[group];
}

static void create_host_objects(qh_gl_state *state)
{
    const qh_gl_api *gl = state->gl;
    const char *source = "#version 330 core\nvoid main() { gl_Position = vec4(0); }\n";
    const GLuint shader = gl->CreateShader(GL_VERTEX_SHADER);
    gl->ShaderSource(shader, 1, &source, nullptr);
    gl->CompileShader(shader);
    state->program = gl->CreateProgram();
    gl->AttachShader(state->program, shader);
    gl->LinkProgram(state->program);
    gl->DeleteShader(shader);
    gl->GenVertexArrays(1, &state->vertex_array);
    state->GenBuffers(1, &state->buffer);
    gl->GenTextures(1, &state->texture);
}

static void set_capability(const qh_gl_api *gl, GLenum capability, bool enabled)
{
    (enabled ? gl->Enable : gl->Disable)(capability);
}

static void set_bindings(const qh_gl_state *state, bool for_host)
{
    const qh_gl_api *gl = state->gl;
    gl->UseProgram(for_host ? state->program : 0);
    gl->BindVertexArray(for_host ? state->vertex_array : 0);
    gl->BindBuffer(GL_ARRAY_BUFFER, for_host ? state->buffer : 0);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    for (GLuint unit = 0; unit < TEXTURE_UNIT_COUNT; unit++) {
        state->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_2D, for_host ? state->texture : 0);
        state->BindSampler(unit, 0);
    }
    state->ActiveTexture(for_host ? GL_TEXTURE0 + TEXTURE_UNIT_COUNT - 1 : GL_TEXTURE0);
}

// Sets the host's values if `for_host` is true, and otherwise the initial ones.
static void set_group(const qh_gl_state *state, qh_state_group group, bool for_host)
{
    const qh_gl_api *gl = state->gl;
    switch (group) {
    case QH_STATE_BLENDING:
        set_capability(gl, GL_BLEND, for_host);
        state->BlendFuncSeparate(for_host ? GL_DST_COLOR : GL_ONE, for_host ? GL_ONE : GL_ZERO,
                                 for_host ? GL_ZERO : GL_ONE, for_host ? GL_DST_ALPHA : GL_ZERO);
        state->BlendEquationSeparate(for_host ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD,
                                     for_host ? GL_MIN : GL_FUNC_ADD);
        state->BlendColor(for_host, 0, 0, for_host);
        break;
    case QH_STATE_CULLING:
        set_capability(gl, GL_CULL_FACE, for_host);
        state->CullFace(for_host ? GL_FRONT_AND_BACK : GL_BACK);
        state->FrontFace(for_host ? GL_CW : GL_CCW);
        break;
    case QH_STATE_DEPTH:
        set_capability(gl, GL_DEPTH_TEST, for_host);
        state->DepthFunc(for_host ? GL_NEVER : GL_LESS);
        gl->DepthMask(!for_host);
        break;
    case QH_STATE_SCISSOR:
        set_capability(gl, GL_SCISSOR_TEST, for_host);
        state->Scissor(for_host, for_host, for_host ? 3 : 4096, for_host ? 5 : 4096);
        break;
    case QH_STATE_UNPACKING:
        // A small row length keeps a renderer that obeys it within its own memory.
        gl->PixelStorei(GL_UNPACK_ALIGNMENT, for_host ? 2 : 4);
        gl->PixelStorei(GL_UNPACK_ROW_LENGTH, for_host);
        gl->PixelStorei(GL_UNPACK_SKIP_ROWS, 0);
        gl->PixelStorei(GL_UNPACK_SKIP_PIXELS, 0);
        break;
    case QH_STATE_BINDINGS:
        set_bindings(state, for_host);
        break;
    case QH_STATE_MASKING:
        set_capability(gl, GL_STENCIL_TEST, for_host);
        state->StencilFunc(for_host ? GL_NOTEQUAL : GL_ALWAYS, for_host, for_host ? 3 : ~0U);
        state->StencilOp(for_host ? GL_ZERO : GL_KEEP, GL_KEEP, GL_KEEP);
        state->StencilMask(for_host ? 3 : ~0U);
        gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, !for_host);
        break;
    case QH_STATE_GROUP_COUNT:
        break;
    }
}

void qh_gl_state_set_host_values(qh_gl_state *state, qh_state_group group)
{
    if (!state->program)
        create_host_objects(state);
    set_group(state, group, true);
}

void qh_gl_state_reset(const qh_gl_state *state)
{
    for (qh_state_group group = 0; group < QH_STATE_GROUP_COUNT; group++)
        set_group(state, group, false);
#define DISABLE(capability) state->gl->Disable(capability);
    RARE_CAPABILITIES(DISABLE)
#undef DISABLE
    state->gl->BindBuffer(GL_UNIFORM_BUFFER, 0);
}

static void record_state(const qh_gl_api *gl, const char *name, GLenum parameter,
                         qh_state_snapshot *snapshot)
{
    snapshot->states[snapshot->count].name = name;
    gl->GetIntegerv(parameter, snapshot->states[snapshot->count++].values);
}

qh_state_snapshot qh_gl_state_take_snapshot(const qh_gl_state *state)
{
#define STATE(parameter)                                                                           \
    {                                                                                              \
        #parameter, parameter                                                                      \
    }
    static const struct {
        const char *name;
        GLenum parameter;
    } STATES[] = {STATE(GL_BLEND),
                  STATE(GL_BLEND_SRC_RGB),
                  STATE(GL_BLEND_DST_RGB),
                  STATE(GL_BLEND_SRC_ALPHA),
                  STATE(GL_BLEND_DST_ALPHA),
                  STATE(GL_BLEND_EQUATION_RGB),
                  STATE(GL_BLEND_EQUATION_ALPHA),
                  STATE(GL_BLEND_COLOR),
                  STATE(GL_CULL_FACE),
                  STATE(GL_CULL_FACE_MODE),
                  STATE(GL_FRONT_FACE),
                  STATE(GL_DEPTH_TEST),
                  STATE(GL_DEPTH_FUNC),
                  STATE(GL_DEPTH_WRITEMASK),
                  STATE(GL_SCISSOR_TEST),
                  STATE(GL_SCISSOR_BOX),
                  STATE(GL_STENCIL_TEST),
                  STATE(GL_STENCIL_FUNC),
                  STATE(GL_STENCIL_REF),
                  STATE(GL_STENCIL_FAIL),
                  STATE(GL_COLOR_WRITEMASK),
                  STATE(GL_UNPACK_ALIGNMENT),
                  STATE(GL_UNPACK_ROW_LENGTH),
                  STATE(GL_UNPACK_SKIP_ROWS),
                  STATE(GL_UNPACK_SKIP_PIXELS),
                  STATE(GL_CURRENT_PROGRAM),
                  STATE(GL_VERTEX_ARRAY_BINDING),
                  STATE(GL_ARRAY_BUFFER_BINDING),
                  STATE(GL_ELEMENT_ARRAY_BUFFER_BINDING),
                  STATE(GL_PIXEL_UNPACK_BUFFER_BINDING),
                  STATE(GL_DRAW_FRAMEBUFFER_BINDING),
                  STATE(GL_READ_FRAMEBUFFER_BINDING),
                  STATE(GL_VIEWPORT),
                  STATE(GL_ACTIVE_TEXTURE),
                  STATE(GL_STENCIL_WRITEMASK),
                  STATE(GL_STENCIL_VALUE_MASK),
                  STATE(GL_STENCIL_PASS_DEPTH_PASS),
                  STATE(GL_UNIFORM_BUFFER_BINDING),
#define CAPABILITY(capability) {#capability, capability},
                  RARE_CAPABILITIES(CAPABILITY)
#undef CAPABILITY
    };
#undef STATE
    static const char *const TEXTURE_NAMES[TEXTURE_UNIT_COUNT] = {
        "GL_TEXTURE_BINDING_2D of unit 0", "GL_TEXTURE_BINDING_2D of unit 1",
        "GL_TEXTURE_BINDING_2D of unit 2", "GL_TEXTURE_BINDING_2D of unit 3"};
    static const char *const SAMPLER_NAMES[TEXTURE_UNIT_COUNT] = {
        "GL_SAMPLER_BINDING of unit 0", "GL_SAMPLER_BINDING of unit 1",
        "GL_SAMPLER_BINDING of unit 2", "GL_SAMPLER_BINDING of unit 3"};
    static_assert(QH_COUNT(STATES) + TEXTURE_UNIT_COUNT + TEXTURE_UNIT_COUNT <=
                  QH_MAX_SNAPSHOT_STATES);

    qh_state_snapshot snapshot = {};
    for (size_t i = 0; i < QH_COUNT(STATES); i++)
        record_state(state->gl, STATES[i].name, STATES[i].parameter, &snapshot);
    GLint active_texture = 0;
    state->gl->GetIntegerv(GL_ACTIVE_TEXTURE, &active_texture);
    for (GLuint unit = 0; unit < TEXTURE_UNIT_COUNT; unit++) {
        state->ActiveTexture(GL_TEXTURE0 + unit);
        record_state(state->gl, TEXTURE_NAMES[unit], GL_TEXTURE_BINDING_2D, &snapshot);
        record_state(state->gl, SAMPLER_NAMES[unit], GL_SAMPLER_BINDING, &snapshot);
    }
    state->ActiveTexture((GLenum)active_texture);
    return snapshot;
}

void qh_gl_state_fill_rect(const qh_gl_state *state, int framebuffer_height, qh_rect rect,
                           qp_color color, float depth)
{
    const qh_gl_api *gl = state->gl;
    GLint scissor_box[4], depth_mask;
    gl->GetIntegerv(GL_SCISSOR_BOX, scissor_box);
    gl->GetIntegerv(GL_DEPTH_WRITEMASK, &depth_mask);
    GLfloat clear_color[4];
    state->GetFloatv(GL_COLOR_CLEAR_VALUE, clear_color);
    const bool had_scissor = gl->IsEnabled(GL_SCISSOR_TEST);

    gl->Enable(GL_SCISSOR_TEST);
    state->Scissor(rect.x, framebuffer_height - rect.y - rect.height, rect.width, rect.height);
    gl->DepthMask(GL_TRUE);
    gl->ClearColor((float)color.r / 255, (float)color.g / 255, (float)color.b / 255, 1);
    state->ClearDepth((depth + 1) / 2);
    gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    gl->ClearColor(clear_color[0], clear_color[1], clear_color[2], clear_color[3]);
    state->ClearDepth(1);
    gl->DepthMask(depth_mask != 0);
    state->Scissor(scissor_box[0], scissor_box[1], scissor_box[2], scissor_box[3]);
    set_capability(gl, GL_SCISSOR_TEST, had_scissor);
}

float *qh_gl_state_read_depth(const qh_gl_state *state, int width, int height)
{
    float *depths = qh_alloc((size_t)width * (size_t)height, sizeof *depths);
    state->gl->ReadPixels(0, 0, width, height, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
    return depths;
}
