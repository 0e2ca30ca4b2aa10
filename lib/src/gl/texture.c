#include "gl/texture.h"

void qp_gl_texture_generate_name(const qp_gl_api *gl, qp_gl_texture *texture)
{
    const GLenum target = texture->target;
    gl->GenTextures(1, &texture->name);
    gl->BindTexture(target, texture->name);
    gl->TexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl->TexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(target, GL_TEXTURE_MAX_LEVEL, 0);
}

qp_status qp_gl_texture_verify_storage(const qp_gl_device *device, qp_gl_texture *texture)
{
    // The width is queried because glGetError() would also consume the host's errors.
    GLint allocated_width = 0;
    device->api.GetTexLevelParameteriv(texture->target, 0, GL_TEXTURE_WIDTH, &allocated_width);
    if (allocated_width == texture->width)
        return QP_OK;
    const qp_texture desc = texture->desc;
    qp_gl_texture_delete(device, texture);
    return qp_fail(device->ctx, QP_ERR_RENDERER,
                   "the GL driver cannot allocate a texture of %d pages of %dx%d px", desc.pages,
                   desc.width, desc.height);
}

void qp_gl_texture_delete(const qp_gl_device *device, qp_gl_texture *texture)
{
    if (texture->name)
        device->api.DeleteTextures(1, &texture->name);
    *texture = (qp_gl_texture){};
}

GLuint qp_gl_create_read_framebuffer(const qp_gl_api *gl)
{
    GLuint framebuffer = 0;
    gl->GenFramebuffers(1, &framebuffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    return framebuffer;
}
