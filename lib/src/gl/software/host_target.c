#include "gl/software/host_target.h"

static GLint get_attachment_parameter(const qp_gl_api *gl, GLenum attachment, GLenum name)
{
    GLint value = 0;
    gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    return value;
}

static bool has_attachment(const qp_gl_api *gl, GLenum attachment)
{
    return get_attachment_parameter(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) !=
           GL_NONE;
}

/// llvmpipe counts samples only on its general path.
static bool has_occlusion_query(const qp_gl_api *gl)
{
    GLint count_query = 0, boolean_query = 0;
    gl->GetQueryiv(GL_SAMPLES_PASSED, GL_CURRENT_QUERY, &count_query);
    gl->GetQueryiv(GL_ANY_SAMPLES_PASSED, GL_CURRENT_QUERY, &boolean_query);
    return count_query || boolean_query;
}

/// Returns the only attachment that a draw or a blit writes, or GL_NONE if there is not exactly
/// one.
static GLenum find_color_attachment(const qp_gl_device *device, const qp_gl_host_target *target)
{
    const qp_gl_api *gl = &device->api;
    for (GLuint i = 1; i < device->draw_buffer_count; i++)
        if (qp_gl_get_integer(gl, GL_DRAW_BUFFER0 + i) != GL_NONE)
            return GL_NONE;
    const GLenum buffer = target->draw_buffer;
    if (target->framebuffer)
        return buffer;
    // Every default framebuffer has a front left buffer, and its other buffers have that format.
    const bool is_one_buffer = buffer == GL_FRONT || buffer == GL_FRONT_LEFT || buffer == GL_BACK ||
                               buffer == GL_BACK_LEFT;
    return is_one_buffer && !qp_gl_get_integer(gl, GL_STEREO) ? GL_FRONT_LEFT : GL_NONE;
}

static bool has_rgb8_channels(const qp_gl_api *gl, GLenum attachment)
{
    for (GLenum name = GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE;
         name <= GL_FRAMEBUFFER_ATTACHMENT_BLUE_SIZE; name++)
        if (get_attachment_parameter(gl, attachment, name) != 8)
            return false;
    return get_attachment_parameter(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) ==
           GL_UNSIGNED_NORMALIZED;
}

bool qp_gl_host_target_open(const qp_gl_device *device, qp_gl_driver_traits traits,
                            qp_gl_host_target *out)
{
    const qp_gl_api *gl = &device->api;
    if (!device->features[QP_GL_PACK_INVERT] ||
        gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE ||
        qp_gl_get_integer(gl, GL_SAMPLE_BUFFERS) || has_occlusion_query(gl))
        return false;
    const GLuint framebuffer = (GLuint)qp_gl_get_integer(gl, GL_DRAW_FRAMEBUFFER_BINDING);
    *out = (qp_gl_host_target){.framebuffer = framebuffer,
                               .draw_buffer = (GLenum)qp_gl_get_integer(gl, GL_DRAW_BUFFER0),
                               .is_top_down = !framebuffer};
    const GLenum color = find_color_attachment(device, out);
    if (color == GL_NONE || !has_attachment(gl, color) || !has_rgb8_channels(gl, color))
        return false;
    out->has_alpha = get_attachment_parameter(gl, color, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) > 0;
    const bool is_srgb =
        get_attachment_parameter(gl, color, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
    // An sRGB texture has a format of its own, but an sRGB-capable window is stored as linear.
    if ((is_srgb && framebuffer) || (!out->has_alpha && !traits.has_fast_blit_to_rgb))
        return false;

    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    out->read_buffer = (GLenum)qp_gl_get_integer(gl, GL_READ_BUFFER);
    if (out->read_buffer != out->draw_buffer)
        gl->ReadBuffer(out->draw_buffer);
    // Mesa reports GL_RGBA for every sRGB-capable buffer, although GLX and EGL surfaces are BGRA.
    // The channel order affects only the speed of the copies.
    const bool is_bgra =
        is_srgb || qp_gl_get_integer(gl, GL_IMPLEMENTATION_COLOR_READ_FORMAT) == GL_BGRA;
    out->format = is_bgra ? GL_BGRA : GL_RGBA;
    out->proxy_format = traits.has_rgba_fast_path ? out->format : GL_BGRA;
    if (out->format != out->proxy_format ||
        has_attachment(gl, framebuffer ? GL_DEPTH_ATTACHMENT : GL_DEPTH) ||
        has_attachment(gl, framebuffer ? GL_STENCIL_ATTACHMENT : GL_STENCIL))
        return true;
    qp_gl_host_target_close(gl, out);
    return false;
}

void qp_gl_host_target_close(const qp_gl_api *gl, const qp_gl_host_target *target)
{
    if (target->read_buffer == target->draw_buffer)
        return;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    gl->ReadBuffer(target->read_buffer);
}
