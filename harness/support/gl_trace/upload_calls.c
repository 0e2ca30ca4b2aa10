// The interceptors of the calls that upload texels.
#include "support/gl_trace/state.h"

// Returns whether the call counts as an upload. A NULL `pixels` only allocates storage, unless it
// is an offset into a pixel buffer.
static bool count_upload(const void *pixels, size_t byte_count)
{
    qh_gl_trace *trace = qh_gl_active_trace;
    if (!trace || !byte_count || (!pixels && !qh_gl_get_integer(GL_PIXEL_UNPACK_BUFFER_BINDING)))
        return false;
    trace->counters.uploads++;
    trace->counters.upload_bytes += byte_count;
    return true;
}

static void delay_upload(qh_gl_trace *trace, const qh_gl_upload *upload)
{
    qh_gl_saved_upload *saved = qh_array_push(&trace->delayed_uploads);
    *saved = qh_gl_upload_save(upload);
    const qh_gl_object *texture =
        qh_gl_object_set_find(&trace->objects[QH_GL_OBJECT_TEXTURE], saved->upload.texture);
    if (texture)
        saved->upload.target = texture->target;
}

// Returns whether the driver is to receive the texels now.
static bool record_upload(const qh_gl_upload *upload)
{
    qh_gl_trace *trace = qh_gl_active_trace;
    const size_t byte_count = qh_gl_upload_get_byte_count(upload);
    if (!count_upload(upload->pixels, byte_count) || !trace->hooks || !trace->hooks->filter_upload)
        return true;
    qh_gl_active_trace = nullptr;
    const qh_gl_upload_action action = trace->hooks->filter_upload(trace->hooks, byte_count);
    qh_gl_active_trace = trace;
    if (action == QH_GL_UPLOAD_DELAY)
        delay_upload(trace, upload);
    return action == QH_GL_UPLOAD_APPLY;
}

// The texels that a glTexImage call passes to the driver.
typedef struct image_source {
    const void *pixels;
    GLuint unbound_buffer; ///< The pixel buffer to bind again after the call, or 0.
} image_source;

static image_source begin_image(const qh_gl_upload *upload)
{
    if (record_upload(upload))
        return (image_source){.pixels = upload->pixels};
    const GLint buffer = qh_gl_get_integer(GL_PIXEL_UNPACK_BUFFER_BINDING);
    qh_gl_driver.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    return (image_source){.unbound_buffer = (GLuint)buffer};
}

static void end_image(const image_source *source)
{
    if (source->unbound_buffer)
        qh_gl_driver.BindBuffer(GL_PIXEL_UNPACK_BUFFER, source->unbound_buffer);
}

void qh_intercept_TexImage1D(GLenum target, GLint level, GLint internal_format, GLsizei width,
                             GLint border, GLenum format, GLenum type, const void *pixels)
{
    const image_source source = begin_image(
        &(qh_gl_upload){0, target, 1, level, 0, 0, 0, width, 1, 1, format, type, pixels});
    qh_gl_driver.TexImage1D(target, level, internal_format, width, border, format, type,
                            source.pixels);
    end_image(&source);
}

void qh_intercept_TexImage2D(GLenum target, GLint level, GLint internal_format, GLsizei width,
                             GLsizei height, GLint border, GLenum format, GLenum type,
                             const void *pixels)
{
    const image_source source = begin_image(
        &(qh_gl_upload){0, target, 2, level, 0, 0, 0, width, height, 1, format, type, pixels});
    qh_gl_driver.TexImage2D(target, level, internal_format, width, height, border, format, type,
                            source.pixels);
    end_image(&source);
}

void qh_intercept_TexImage3D(GLenum target, GLint level, GLint internal_format, GLsizei width,
                             GLsizei height, GLsizei depth, GLint border, GLenum format,
                             GLenum type, const void *pixels)
{
    const image_source source = begin_image(
        &(qh_gl_upload){0, target, 3, level, 0, 0, 0, width, height, depth, format, type, pixels});
    qh_gl_driver.TexImage3D(target, level, internal_format, width, height, depth, border, format,
                            type, source.pixels);
    end_image(&source);
}

// glTexSubImage* and glTextureSubImage* differ only in whether `object` is a target or a texture.
#define DEFINE_SUB_IMAGES(prefix, texture, target)                                                 \
    void qh_intercept_##prefix##1D(GLuint object, GLint level, GLint x, GLsizei width,             \
                                   GLenum format, GLenum type, const void *pixels)                 \
    {                                                                                              \
        if (record_upload(&(qh_gl_upload){texture, target, 1, level, x, 0, 0, width, 1, 1, format, \
                                          type, pixels}))                                          \
            qh_gl_driver.prefix##1D(object, level, x, width, format, type, pixels);                \
    }                                                                                              \
    void qh_intercept_##prefix##2D(GLuint object, GLint level, GLint x, GLint y, GLsizei width,    \
                                   GLsizei height, GLenum format, GLenum type, const void *pixels) \
    {                                                                                              \
        if (record_upload(&(qh_gl_upload){texture, target, 2, level, x, y, 0, width, height, 1,    \
                                          format, type, pixels}))                                  \
            qh_gl_driver.prefix##2D(object, level, x, y, width, height, format, type, pixels);     \
    }                                                                                              \
    void qh_intercept_##prefix##3D(GLuint object, GLint level, GLint x, GLint y, GLint z,          \
                                   GLsizei width, GLsizei height, GLsizei depth, GLenum format,    \
                                   GLenum type, const void *pixels)                                \
    {                                                                                              \
        if (record_upload(&(qh_gl_upload){texture, target, 3, level, x, y, z, width, height,       \
                                          depth, format, type, pixels}))                           \
            qh_gl_driver.prefix##3D(object, level, x, y, z, width, height, depth, format, type,    \
                                    pixels);                                                       \
    }

DEFINE_SUB_IMAGES(TexSubImage, 0, object)
DEFINE_SUB_IMAGES(TextureSubImage, object, 0)

void qh_intercept_CompressedTexImage2D(GLenum target, GLint level, GLenum format, GLsizei width,
                                       GLsizei height, GLint border, GLsizei size, const void *data)
{
    count_upload(data, (size_t)size);
    qh_gl_driver.CompressedTexImage2D(target, level, format, width, height, border, size, data);
}

void qh_intercept_CompressedTexImage3D(GLenum target, GLint level, GLenum format, GLsizei width,
                                       GLsizei height, GLsizei depth, GLint border, GLsizei size,
                                       const void *data)
{
    count_upload(data, (size_t)size);
    qh_gl_driver.CompressedTexImage3D(target, level, format, width, height, depth, border, size,
                                      data);
}

void qh_intercept_CompressedTexSubImage2D(GLenum target, GLint level, GLint x, GLint y,
                                          GLsizei width, GLsizei height, GLenum format,
                                          GLsizei size, const void *data)
{
    count_upload(data, (size_t)size);
    qh_gl_driver.CompressedTexSubImage2D(target, level, x, y, width, height, format, size, data);
}

void qh_intercept_CompressedTexSubImage3D(GLenum target, GLint level, GLint x, GLint y, GLint z,
                                          GLsizei width, GLsizei height, GLsizei depth,
                                          GLenum format, GLsizei size, const void *data)
{
    count_upload(data, (size_t)size);
    qh_gl_driver.CompressedTexSubImage3D(target, level, x, y, z, width, height, depth, format, size,
                                         data);
}
