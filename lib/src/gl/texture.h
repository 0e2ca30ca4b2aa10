// One draw list texture as a GL object, and the steps of its life that both pipelines share.
#ifndef QP_GL_TEXTURE_H
#define QP_GL_TEXTURE_H

#include "gl/api.h"

typedef struct qp_gl_texture {
    GLuint name; ///< The name is 0 if the texture does not exist.
    /// GL_TEXTURE_2D_ARRAY has a layer for each page. GL_TEXTURE_2D has the pages tiled in columns.
    GLenum target;
    qp_texture desc;
    int width, height;    ///< The size of the GL image: one layer, or all tiled pages.
    int pages_per_column; ///< Only tiled textures use this field.
    uint64_t size_bytes;
} qp_gl_texture;

/// Generates `texture->name` and binds it to `texture->target`, unfiltered and without mipmaps. The
/// caller then allocates the storage and calls qp_gl_texture_verify_storage().
void qp_gl_texture_generate_name(const qp_gl_api *gl, qp_gl_texture *texture);

/// Fails, and deletes the bound `texture`, if the driver did not allocate its storage.
qp_status qp_gl_texture_verify_storage(const qp_gl_device *device, qp_gl_texture *texture);

/// Deletes `texture`, which may be zeroed, and leaves it zeroed.
void qp_gl_texture_delete(const qp_gl_device *device, qp_gl_texture *texture);

static inline void qp_gl_bind_texture(const qp_gl_api *gl, const qp_gl_texture *texture)
{
    gl->BindTexture(texture->target, texture->name);
}

/// Creates a framebuffer and binds it for reading, to copy from a texture. The caller deletes it.
GLuint qp_gl_create_read_framebuffer(const qp_gl_api *gl);

#endif
