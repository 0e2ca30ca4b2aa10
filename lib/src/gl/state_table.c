#include "gl/state_table.h"

#include <string.h>

/// Sets the state that `target` selects, if the GL function takes a target, to `value`.
typedef void state_setter(const qp_gl_device *device, GLenum target, const GLdouble *value);

static void set_capability(const qp_gl_device *device, GLenum target, const GLdouble *value)
{
    (*value != 0 ? device->api.Enable : device->api.Disable)(target);
}

// The functions without an index would overwrite the state of every viewport of an array.

static void set_scissor_test(const qp_gl_device *device, GLenum target, const GLdouble *value)
{
    if (device->features[QP_GL_VIEWPORT_ARRAY])
        (*value != 0 ? device->api.Enablei : device->api.Disablei)(target, 0);
    else
        set_capability(device, target, value);
}

static void set_scissor_box(const qp_gl_device *device, GLenum, const GLdouble *box)
{
    qp_gl_set_scissor_box(device, (GLint)box[0], (GLint)box[1], (GLint)box[2], (GLint)box[3]);
}

static void set_viewport(const qp_gl_device *device, GLenum, const GLdouble *box)
{
    qp_gl_set_viewport(device, (float)box[0], (float)box[1], (float)box[2], (float)box[3]);
}

static void set_depth_range(const qp_gl_device *device, GLenum, const GLdouble *range)
{
    if (device->features[QP_GL_VIEWPORT_ARRAY])
        device->api.DepthRangeIndexed(0, range[0], range[1]);
    else
        device->api.DepthRange(range[0], range[1]);
}

static void set_clip_origin(const qp_gl_device *device, GLenum, const GLdouble *origin)
{
    const GLint depth_mode = qp_gl_get_integer(&device->api, GL_CLIP_DEPTH_MODE);
    device->api.ClipControl((GLenum)*origin, (GLenum)depth_mode);
}

static void set_clip_depth_mode(const qp_gl_device *device, GLenum, const GLdouble *depth_mode)
{
    const GLint origin = qp_gl_get_integer(&device->api, GL_CLIP_ORIGIN);
    device->api.ClipControl((GLenum)origin, (GLenum)*depth_mode);
}

static void set_polygon_mode(const qp_gl_device *device, GLenum, const GLdouble *modes)
{
    // Only a compatibility profile has a mode for each face; a core profile may report one value.
    if (modes[1] == 0 || modes[1] == modes[0]) {
        device->api.PolygonMode(GL_FRONT_AND_BACK, (GLenum)modes[0]);
    } else {
        device->api.PolygonMode(GL_FRONT, (GLenum)modes[0]);
        device->api.PolygonMode(GL_BACK, (GLenum)modes[1]);
    }
}

static void set_blend_color(const qp_gl_device *device, GLenum, const GLdouble *color)
{
    device->api.BlendColor((float)color[0], (float)color[1], (float)color[2], (float)color[3]);
}

static void set_matrix(const qp_gl_device *device, GLenum target, const GLdouble *matrix)
{
    const GLint host_mode = qp_gl_get_integer(&device->api, GL_MATRIX_MODE);
    device->api.MatrixMode(target);
    device->api.LoadMatrixd(matrix);
    device->api.MatrixMode((GLenum)host_mode);
}

/// Defines the state_setter `name`, which calls a GL `function` with the remaining arguments.
#define DEFINE_SETTER(name, function, ...)                                                         \
    static void name(const qp_gl_device *device, [[maybe_unused]] GLenum target,                   \
                     const GLdouble *value)                                                        \
    {                                                                                              \
        device->api.function(__VA_ARGS__);                                                         \
    }
DEFINE_SETTER(set_active_texture, ActiveTexture, (GLenum)*value)
DEFINE_SETTER(set_color_clamping, ClampColor, target, (GLenum)*value)
DEFINE_SETTER(set_depth_function, DepthFunc, (GLenum)*value)
DEFINE_SETTER(set_depth_mask, DepthMask, (GLboolean)*value)
DEFINE_SETTER(set_logic_op, LogicOp, (GLenum)*value)
DEFINE_SETTER(set_pixel_store, PixelStorei, target, (GLint)*value)
DEFINE_SETTER(set_pixel_transfer, PixelTransferf, target, (GLfloat)*value)
DEFINE_SETTER(set_provoking_vertex, ProvokingVertex, (GLenum)*value)
DEFINE_SETTER(bind_buffer, BindBuffer, target, (GLuint)*value)
DEFINE_SETTER(bind_framebuffer, BindFramebuffer, target, (GLuint)*value)
DEFINE_SETTER(bind_sampler, BindSampler, 0, (GLuint)*value)
DEFINE_SETTER(bind_texture, BindTexture, target, (GLuint)*value)
DEFINE_SETTER(bind_vertex_array, BindVertexArray, (GLuint)*value)

typedef struct state_variable {
    qp_gl_feature feature; ///< The variable exists only in a context with this feature.
    GLenum name;           ///< The argument of glGet.
    state_setter *set;
    GLenum target; ///< The argument of `set`. 0 selects `name`.
    /// The renderer sets the variable as it draws, so `value` is not used.
    bool is_dynamic;
    GLdouble value[QP_GL_MAX_STATE_COMPONENTS];
} state_variable;

// The groups follow the state tables of the OpenGL 4.6 specification, compatibility profile. State
// that is not here or in blend_state.c and program_state.c cannot affect the renderer:
//
// - Lighting, fog, color sum, the texture environment, texture coordinate generation and the
//   transformation matrices are replaced by shaders.
// - The parameters of a disabled capability, such as the stencil function, are not read.
// - The renderer draws no lines or patches, never uses the index 65535, and uses only texture unit
//   0 and its own vertex arrays.
//
// Variables are restored in reverse order, so one can depend on those above it.
static const state_variable DRAW_VARIABLES[] = {
    // Vertex arrays
    {QP_GL_BASELINE, GL_VERTEX_ARRAY_BINDING, bind_vertex_array, .is_dynamic = true},
    {QP_GL_BASELINE, GL_ARRAY_BUFFER_BINDING, bind_buffer, GL_ARRAY_BUFFER, .is_dynamic = true},
    {QP_GL_BASELINE, GL_PRIMITIVE_RESTART, .set = set_capability},

    // Transformation
    {QP_GL_BASELINE, GL_VIEWPORT, set_viewport, .is_dynamic = true},
    {QP_GL_BASELINE, GL_DEPTH_RANGE, set_depth_range, .value = {0, 1}},
    {QP_GL_CLIP_CONTROL, GL_CLIP_ORIGIN, set_clip_origin, .value = {GL_LOWER_LEFT}},
    {QP_GL_CLIP_CONTROL, GL_CLIP_DEPTH_MODE, set_clip_depth_mode, .is_dynamic = true},
    {QP_GL_BASELINE, GL_DEPTH_CLAMP, .set = set_capability},
    {QP_GL_BASELINE, GL_CLIP_DISTANCE0, .set = set_capability},
    {QP_GL_BASELINE, GL_CLIP_DISTANCE1, .set = set_capability},
    {QP_GL_BASELINE, GL_CLIP_DISTANCE2, .set = set_capability},
    {QP_GL_BASELINE, GL_CLIP_DISTANCE3, .set = set_capability},
    {QP_GL_BASELINE, GL_CLIP_DISTANCE4, .set = set_capability},
    {QP_GL_BASELINE, GL_CLIP_DISTANCE5, .set = set_capability},
    {QP_GL_BASELINE, GL_CLIP_DISTANCE6, .set = set_capability},
    {QP_GL_BASELINE, GL_CLIP_DISTANCE7, .set = set_capability},

    // Coloring. While fragment colors are clamped, so is the result of querying GL_BLEND_COLOR.
    {QP_GL_BASELINE, GL_PROVOKING_VERTEX, set_provoking_vertex,
     .value = {GL_LAST_VERTEX_CONVENTION}},
    {QP_GL_COMPATIBILITY, GL_CLAMP_FRAGMENT_COLOR, .set = set_color_clamping},

    // Rasterization.
    {QP_GL_BASELINE, GL_RASTERIZER_DISCARD, .set = set_capability},
    {QP_GL_BASELINE, GL_CULL_FACE, .set = set_capability},
    {QP_GL_BASELINE, GL_POLYGON_SMOOTH, .set = set_capability},
    {QP_GL_BASELINE, GL_POLYGON_MODE, set_polygon_mode, .value = {GL_FILL, GL_FILL}},
    {QP_GL_BASELINE, GL_POLYGON_OFFSET_FILL, .set = set_capability},
    {QP_GL_COMPATIBILITY, GL_POLYGON_STIPPLE, .set = set_capability},
    {QP_GL_CONSERVATIVE_RASTER_NV, GL_CONSERVATIVE_RASTERIZATION_NV, .set = set_capability},
    {QP_GL_CONSERVATIVE_RASTER_INTEL, GL_CONSERVATIVE_RASTERIZATION_INTEL, .set = set_capability},

    // Multisampling. The shaders antialias, so a pixel must not also be partly covered by its quad.
    {QP_GL_BASELINE, GL_MULTISAMPLE, .set = set_capability},
    {QP_GL_BASELINE, GL_SAMPLE_ALPHA_TO_COVERAGE, .set = set_capability},
    {QP_GL_BASELINE, GL_SAMPLE_ALPHA_TO_ONE, .set = set_capability},
    {QP_GL_BASELINE, GL_SAMPLE_COVERAGE, .set = set_capability},
    {QP_GL_BASELINE, GL_SAMPLE_MASK, .set = set_capability},
    {QP_GL_SAMPLE_SHADING, GL_SAMPLE_SHADING, .set = set_capability},

    // Textures. The upload scope has made unit 0 active.
    {QP_GL_BASELINE, GL_SAMPLER_BINDING, .set = bind_sampler},

    // Pixel operations and framebuffer control
    {QP_GL_BASELINE, GL_SCISSOR_TEST, set_scissor_test, .value = {GL_TRUE}},
    {QP_GL_BASELINE, GL_SCISSOR_BOX, set_scissor_box, .is_dynamic = true},
    {QP_GL_COMPATIBILITY, GL_ALPHA_TEST, .set = set_capability},
    {QP_GL_BASELINE, GL_STENCIL_TEST, .set = set_capability},
    {QP_GL_DEPTH_BOUNDS, GL_DEPTH_BOUNDS_TEST_EXT, .set = set_capability},
    {QP_GL_BASELINE, GL_DEPTH_TEST, set_capability, .is_dynamic = true},
    {QP_GL_BASELINE, GL_DEPTH_FUNC, set_depth_function, .is_dynamic = true},
    {QP_GL_BASELINE, GL_DEPTH_WRITEMASK, set_depth_mask, .is_dynamic = true},
    {QP_GL_BASELINE, GL_BLEND_COLOR, set_blend_color, .is_dynamic = true},
    {QP_GL_BASELINE, GL_FRAMEBUFFER_SRGB, .set = set_capability},
    {QP_GL_BASELINE, GL_DITHER, .set = set_capability},
    {QP_GL_BASELINE, GL_COLOR_LOGIC_OP, .set = set_capability},
};

static const state_variable UPLOAD_VARIABLES[] = {
    // Textures
    {QP_GL_BASELINE, GL_ACTIVE_TEXTURE, set_active_texture, .value = {GL_TEXTURE0}},
    {QP_GL_BASELINE, GL_TEXTURE_BINDING_2D, bind_texture, GL_TEXTURE_2D, .is_dynamic = true},
    {QP_GL_BASELINE, GL_TEXTURE_BINDING_2D_ARRAY, bind_texture, GL_TEXTURE_2D_ARRAY,
     .is_dynamic = true},
    {QP_GL_BASELINE, GL_READ_FRAMEBUFFER_BINDING, bind_framebuffer, GL_READ_FRAMEBUFFER,
     .is_dynamic = true},

    // Pixels, which uploads and copies of textures pass through
    {QP_GL_BASELINE, GL_PIXEL_UNPACK_BUFFER_BINDING, bind_buffer, .target = GL_PIXEL_UNPACK_BUFFER},
    {QP_GL_BASELINE, GL_UNPACK_ALIGNMENT, set_pixel_store, .value = {1}},
    {QP_GL_BASELINE, GL_UNPACK_ROW_LENGTH, .set = set_pixel_store},
    {QP_GL_BASELINE, GL_UNPACK_IMAGE_HEIGHT, .set = set_pixel_store},
    {QP_GL_BASELINE, GL_UNPACK_SKIP_ROWS, .set = set_pixel_store},
    {QP_GL_BASELINE, GL_UNPACK_SKIP_PIXELS, .set = set_pixel_store},
    {QP_GL_BASELINE, GL_UNPACK_SKIP_IMAGES, .set = set_pixel_store},
    {QP_GL_BASELINE, GL_UNPACK_SWAP_BYTES, .set = set_pixel_store},
    {QP_GL_COMPATIBILITY, GL_MAP_COLOR, .set = set_pixel_transfer},
    {QP_GL_COMPATIBILITY, GL_RED_SCALE, set_pixel_transfer, .value = {1}},
    {QP_GL_COMPATIBILITY, GL_GREEN_SCALE, set_pixel_transfer, .value = {1}},
    {QP_GL_COMPATIBILITY, GL_BLUE_SCALE, set_pixel_transfer, .value = {1}},
    {QP_GL_COMPATIBILITY, GL_ALPHA_SCALE, set_pixel_transfer, .value = {1}},
    {QP_GL_COMPATIBILITY, GL_RED_BIAS, .set = set_pixel_transfer},
    {QP_GL_COMPATIBILITY, GL_GREEN_BIAS, .set = set_pixel_transfer},
    {QP_GL_COMPATIBILITY, GL_BLUE_BIAS, .set = set_pixel_transfer},
    {QP_GL_COMPATIBILITY, GL_ALPHA_BIAS, .set = set_pixel_transfer},
    {QP_GL_IMAGING, GL_COLOR_TABLE, .set = set_capability},
    {QP_GL_IMAGING, GL_POST_CONVOLUTION_COLOR_TABLE, .set = set_capability},
    {QP_GL_IMAGING, GL_POST_COLOR_MATRIX_COLOR_TABLE, .set = set_capability},
    {QP_GL_IMAGING, GL_CONVOLUTION_2D, .set = set_capability},
    {QP_GL_IMAGING, GL_SEPARABLE_2D, .set = set_capability},
    {QP_GL_IMAGING, GL_HISTOGRAM, .set = set_capability},
    {QP_GL_IMAGING, GL_MINMAX, .set = set_capability},
    {QP_GL_IMAGING, GL_COLOR_MATRIX, set_matrix, GL_COLOR,
     .value = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}},
    {QP_GL_IMAGING, GL_POST_COLOR_MATRIX_RED_SCALE, set_pixel_transfer, .value = {1}},
    {QP_GL_IMAGING, GL_POST_COLOR_MATRIX_GREEN_SCALE, set_pixel_transfer, .value = {1}},
    {QP_GL_IMAGING, GL_POST_COLOR_MATRIX_BLUE_SCALE, set_pixel_transfer, .value = {1}},
    {QP_GL_IMAGING, GL_POST_COLOR_MATRIX_ALPHA_SCALE, set_pixel_transfer, .value = {1}},
    {QP_GL_IMAGING, GL_POST_COLOR_MATRIX_RED_BIAS, .set = set_pixel_transfer},
    {QP_GL_IMAGING, GL_POST_COLOR_MATRIX_GREEN_BIAS, .set = set_pixel_transfer},
    {QP_GL_IMAGING, GL_POST_COLOR_MATRIX_BLUE_BIAS, .set = set_pixel_transfer},
    {QP_GL_IMAGING, GL_POST_COLOR_MATRIX_ALPHA_BIAS, .set = set_pixel_transfer},
};

static const state_variable READBACK_VARIABLES[] = {
    {QP_GL_BASELINE, GL_DRAW_FRAMEBUFFER_BINDING, bind_framebuffer, GL_DRAW_FRAMEBUFFER,
     .is_dynamic = true},
    {QP_GL_BASELINE, GL_LOGIC_OP_MODE, set_logic_op, .value = {GL_INVERT}},
    {QP_GL_BASELINE, GL_PIXEL_PACK_BUFFER_BINDING, bind_buffer, .target = GL_PIXEL_PACK_BUFFER},
    {QP_GL_BASELINE, GL_PACK_ALIGNMENT, set_pixel_store, .value = {4}},
    {QP_GL_BASELINE, GL_PACK_ROW_LENGTH, .set = set_pixel_store},
    {QP_GL_BASELINE, GL_PACK_SKIP_ROWS, .set = set_pixel_store},
    {QP_GL_BASELINE, GL_PACK_SKIP_PIXELS, .set = set_pixel_store},
    {QP_GL_BASELINE, GL_PACK_SWAP_BYTES, .set = set_pixel_store},
    {QP_GL_PACK_INVERT, GL_PACK_INVERT_MESA, set_pixel_store, .is_dynamic = true},
};

#define VARIABLE_TABLE(variables) {variables, sizeof(variables) / sizeof *(variables)}
static const struct variable_table {
    const state_variable *variables;
    int count;
} TABLES[] = {
    [QP_GL_SCOPE_UPLOAD] = VARIABLE_TABLE(UPLOAD_VARIABLES),
    [QP_GL_SCOPE_DRAW] = VARIABLE_TABLE(DRAW_VARIABLES),
    [QP_GL_SCOPE_READBACK] = VARIABLE_TABLE(READBACK_VARIABLES),
};
static_assert(sizeof UPLOAD_VARIABLES <= QP_GL_MAX_STATE_VARIABLES * sizeof(state_variable));
static_assert(sizeof DRAW_VARIABLES <= QP_GL_MAX_STATE_VARIABLES * sizeof(state_variable));

static void write_variable(const qp_gl_device *device, const state_variable *variable,
                           const GLdouble *value)
{
    variable->set(device, variable->target ? variable->target : variable->name, value);
}

/// Stores the host's value of `variable` in `host_value`, and returns whether it must be restored.
static bool replace_variable(const qp_gl_device *device, const state_variable *variable,
                             GLdouble *host_value)
{
    if (!device->features[variable->feature])
        return false;
    memset(host_value, 0, sizeof variable->value);
    if (variable->set == set_capability)
        *host_value = device->api.IsEnabled(variable->name);
    else
        device->api.GetDoublev(variable->name, host_value);
    if (variable->is_dynamic)
        return true;
    // A spurious difference, such as 0 against -0, only causes a redundant call.
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c)
    if (memcmp(host_value, variable->value, sizeof variable->value) == 0)
        return false;
    write_variable(device, variable, variable->value);
    return true;
}

void qp_gl_replace_table_state(const qp_gl_device *device, qp_gl_state_scope scope,
                               qp_gl_table_state *out)
{
    const struct variable_table table = TABLES[scope];
    out->scope = scope;
    for (int i = 0; i < table.count; i++)
        out->needs_restore[i] = replace_variable(device, &table.variables[i], out->values[i]);
}

void qp_gl_restore_table_state(const qp_gl_device *device, const qp_gl_table_state *state)
{
    const struct variable_table table = TABLES[state->scope];
    for (int i = table.count - 1; i >= 0; i--)
        if (state->needs_restore[i])
            write_variable(device, &table.variables[i], state->values[i]);
}
