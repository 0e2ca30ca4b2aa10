// Stores all pages of a texture in one 2D BGRA8 image, tiled in columns, because llvmpipe's fast
// path samples no other kind of texture.
#ifndef QP_GL_SOFTWARE_TILED_TEXTURE_H
#define QP_GL_SOFTWARE_TILED_TEXTURE_H

#include "base/array.h"
#include "gl/texture.h"

/// A scratch buffer for texels in BGRA order.
typedef QP_ARRAY(uint8_t) qp_gl_bgra_buffer;

/// Creates a texture with undefined texels and leaves it bound. On failure `*out` is zeroed.
qp_status qp_gl_tiled_texture_create(const qp_gl_device *device, qp_texture desc,
                                     qp_gl_texture *out);

/// Copies the pages of `source` into the bound texture, which must have at least as many.
void qp_gl_tiled_texture_copy_pages(const qp_gl_api *gl, const qp_gl_texture *source);

/// Uploads texels of any format, converting them in `scratch` if necessary.
qp_status qp_gl_tiled_texture_upload_texels(const qp_gl_device *device,
                                            const qp_gl_texture *texture, const qp_upload *upload,
                                            qp_gl_bgra_buffer *scratch);

/// Returns the left edge of `page` in the GL image. The first column needs no division.
static inline int qp_gl_tiled_texture_get_page_x(const qp_gl_texture *texture, int page)
{
    const int column = page < texture->pages_per_column ? 0 : page / texture->pages_per_column;
    return column * texture->desc.width;
}

/// Returns the top edge of `page` in the GL image.
static inline int qp_gl_tiled_texture_get_page_y(const qp_gl_texture *texture, int page)
{
    const int row = page < texture->pages_per_column ? page : page % texture->pages_per_column;
    return row * texture->desc.height;
}

#endif
