#include "gl/api.h"
#include "base/math.h"

#include <stdlib.h>
#include <string.h>

/// Versions are written as 10 * major + minor.
static const struct feature_source {
    int core_version; ///< The first version that includes the feature, or 0 if none does.
    const char *extension;
} FEATURE_SOURCES[QP_GL_FEATURE_COUNT] = {
    [QP_GL_BASELINE] = {33, ""},
    [QP_GL_COMPATIBILITY] = {0, "GL_ARB_compatibility"},
    [QP_GL_IMAGING] = {0, "GL_ARB_imaging"},
    [QP_GL_INDEXED_BLEND] = {40, "GL_ARB_draw_buffers_blend"},
    [QP_GL_SAMPLE_SHADING] = {40, "GL_ARB_sample_shading"},
    [QP_GL_FEEDBACK_PAUSE] = {40, "GL_ARB_transform_feedback2"},
    [QP_GL_SUBROUTINES] = {40, "GL_ARB_shader_subroutine"},
    [QP_GL_TESSELLATION] = {40, "GL_ARB_tessellation_shader"},
    [QP_GL_PROGRAM_PIPELINES] = {41, "GL_ARB_separate_shader_objects"},
    [QP_GL_VIEWPORT_ARRAY] = {41, "GL_ARB_viewport_array"},
    [QP_GL_COMPUTE] = {43, "GL_ARB_compute_shader"},
    [QP_GL_CLIP_CONTROL] = {45, "GL_ARB_clip_control"},
    [QP_GL_DEPTH_BOUNDS] = {0, "GL_EXT_depth_bounds_test"},
    [QP_GL_CONSERVATIVE_RASTER_NV] = {0, "GL_NV_conservative_raster"},
    [QP_GL_CONSERVATIVE_RASTER_INTEL] = {0, "GL_INTEL_conservative_rasterization"},
    [QP_GL_PACK_INVERT] = {0, "GL_MESA_pack_invert"},
};

/// Stores `name` in `*first_missing_name` if it is the first function that the loader lacks.
static qp_gl_proc load_function(const qp_gl_desc *desc, const char *name,
                                const char **first_missing_name)
{
    const qp_gl_proc function = desc->get_proc_address(name);
    if (!function && !*first_missing_name)
        *first_missing_name = name;
    return function;
}

static qp_status load_functions(qp_context *ctx, const qp_gl_desc *desc, qp_gl_api *gl)
{
    const char *missing_name = nullptr;
#define LOAD_FUNCTION(type, name) gl->name = (type)load_function(desc, "gl" #name, &missing_name);
    QP_GL_FUNCTIONS(LOAD_FUNCTION)
#undef LOAD_FUNCTION
    if (missing_name)
        return qp_fail(ctx, QP_ERR_RENDERER,
                       "get_proc_address returned NULL for %s: OpenGL 3.3 is required",
                       missing_name);
    return QP_OK;
}

/// Most loaders return a pointer for any name, so only the version shows which functions work.
static qp_status check_version(qp_context *ctx, const qp_gl_api *gl, int *out)
{
    const char *version = (const char *)gl->GetString(GL_VERSION);
    if (!version)
        return qp_fail(ctx, QP_ERR_RENDERER, "no GL context is current");
    char *major_end = nullptr;
    const long major = strtol(version, &major_end, 10);
    const long minor = *major_end == '.' ? strtol(major_end + 1, nullptr, 10) : 0;
    if (major < 3 || (major == 3 && minor < 3))
        return qp_fail(ctx, QP_ERR_RENDERER, "GL_VERSION is \"%s\": OpenGL 3.3 is required",
                       version);
    *out = (int)(10 * major + minor);
    return QP_OK;
}

static void detect_features(qp_gl_device *device, int version)
{
    const qp_gl_api *gl = &device->api;
    bool *features = device->features;
    for (qp_gl_feature feature = 0; feature < QP_GL_FEATURE_COUNT; feature++)
        features[feature] = FEATURE_SOURCES[feature].core_version &&
                            version >= FEATURE_SOURCES[feature].core_version;
    for (GLint i = qp_gl_get_integer(gl, GL_NUM_EXTENSIONS) - 1; i >= 0; i--) {
        const char *extension = (const char *)gl->GetStringi(GL_EXTENSIONS, (GLuint)i);
        for (qp_gl_feature feature = 0; extension && feature < QP_GL_FEATURE_COUNT; feature++)
            features[feature] |= strcmp(extension, FEATURE_SOURCES[feature].extension) == 0;
    }
    // Some drivers list the extensions of the compatibility profile in a core profile too.
    const GLint profile = qp_gl_get_integer(gl, GL_CONTEXT_PROFILE_MASK);
    features[QP_GL_COMPATIBILITY] =
        profile ? profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT : features[QP_GL_COMPATIBILITY];
    if (qp_gl_get_integer(gl, GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT)
        features[QP_GL_COMPATIBILITY] = false;
    features[QP_GL_IMAGING] &= features[QP_GL_COMPATIBILITY];
}

/// Returns NULL if `*has_feature` is false, and clears `*has_feature` if the function is missing.
static qp_gl_proc load_optional_function(const qp_gl_desc *desc, const char *name,
                                         bool *has_feature)
{
    const qp_gl_proc function = *has_feature ? desc->get_proc_address(name) : nullptr;
    *has_feature = function;
    return function;
}

static void load_optional_functions(const qp_gl_desc *desc, qp_gl_device *device, int version)
{
    // GL_ARB_draw_buffers_blend is the only extension here whose functions have a suffix.
#define LOAD_FUNCTION(type, name, feature)                                                         \
    device->api.name = (type)load_optional_function(                                               \
        desc, (feature) == QP_GL_INDEXED_BLEND && has_suffix ? "gl" #name "ARB" : "gl" #name,      \
        &device->features[feature]);
    const bool has_suffix = version < FEATURE_SOURCES[QP_GL_INDEXED_BLEND].core_version;
    QP_GL_OPTIONAL_FUNCTIONS(LOAD_FUNCTION)
#undef LOAD_FUNCTION
}

qp_status qp_gl_device_init(qp_context *ctx, const qp_gl_desc *desc, qp_gl_device *device)
{
    *device = (qp_gl_device){.ctx = ctx};
    QP_TRY(load_functions(ctx, desc, &device->api));
    int version = 0;
    QP_TRY(check_version(ctx, &device->api, &version));
    detect_features(device, version);
    load_optional_functions(desc, device, version);
    device->max_texture_px = qp_gl_get_integer(&device->api, GL_MAX_TEXTURE_SIZE);
    device->draw_buffer_count = (GLuint)qp_min(qp_gl_get_integer(&device->api, GL_MAX_DRAW_BUFFERS),
                                               QP_GL_MAX_DRAW_BUFFERS);
    return QP_OK;
}

void qp_gl_set_viewport(const qp_gl_device *device, float x, float y, float width, float height)
{
    if (device->features[QP_GL_VIEWPORT_ARRAY])
        device->api.ViewportIndexedf(0, x, y, width, height);
    else
        device->api.Viewport((GLint)x, (GLint)y, (GLsizei)width, (GLsizei)height);
}

void qp_gl_set_scissor_box(const qp_gl_device *device, int x, int y, int width, int height)
{
    if (device->features[QP_GL_VIEWPORT_ARRAY])
        device->api.ScissorIndexed(0, x, y, width, height);
    else
        device->api.Scissor(x, y, width, height);
}
