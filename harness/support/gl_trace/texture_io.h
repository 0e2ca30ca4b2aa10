// Measures, reads and writes textures without changing the GL state that a renderer sees.
#ifndef QH_SUPPORT_GL_TRACE_TEXTURE_IO_H
#define QH_SUPPORT_GL_TRACE_TEXTURE_IO_H

#include "support/gl_trace/driver.h"
#include "support/gl_trace/object_set.h"
#include "support/gl_trace/records.h"

/// The values of the GL_PACK_* or the GL_UNPACK_* parameters.
typedef struct qh_gl_pixel_store {
    GLint buffer, alignment, row_length, image_height, skip_pixels, skip_rows, skip_images;
} qh_gl_pixel_store;

/// The arguments of a call that uploads texels. Unused dimensions have the size 1.
typedef struct qh_gl_upload {
    GLuint texture; ///< 0 selects the texture that is bound to `target`.
    GLenum target;  ///< 0 if the call names the texture directly.
    int dimension_count;
    GLint level, x, y, z;
    GLsizei width, height, depth;
    GLenum format, type;
    const void *pixels;
} qh_gl_upload;

/// An upload that owns a copy of its texels, so that it can be applied later.
typedef struct qh_gl_saved_upload {
    qh_gl_upload upload;
    qh_gl_pixel_store store;
} qh_gl_saved_upload;

size_t qh_gl_upload_get_byte_count(const qh_gl_upload *upload);
qh_gl_saved_upload qh_gl_upload_save(const qh_gl_upload *upload);

/// Does nothing if the texture has been deleted, or no longer contains the upload's rectangle.
void qh_gl_saved_upload_apply(const qh_gl_saved_upload *saved);
void qh_gl_saved_upload_free(qh_gl_saved_upload *saved);

uint64_t qh_gl_texture_measure_bytes(const qh_gl_object *texture);

/// Appends an image for each layer of `texture`, or none if it is not a readable color texture.
bool qh_gl_texture_read_layers(const qh_gl_object *texture, qh_gl_texture_images *images,
                               qh_error *error);

#endif
