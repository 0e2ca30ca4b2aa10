#include "gl/software/tiled_texture.h"
#include "base/math.h"

/// An upload is converted to BGRA in chunks of this many texels, which stay in the CPU cache.
static constexpr int CONVERSION_CHUNK_TEXELS = QP_MAX_PAGE_PX;

qp_status qp_gl_tiled_texture_create(const qp_gl_device *device, qp_texture desc,
                                     qp_gl_texture *out)
{
    const int pages_per_column = qp_max(device->max_texture_px / desc.height, 1);
    const int width = desc.width * ((desc.pages - 1) / pages_per_column + 1);
    const int height = desc.height * qp_min(desc.pages, pages_per_column);
    *out = (qp_gl_texture){.target = GL_TEXTURE_2D,
                           .desc = desc,
                           .width = width,
                           .height = height,
                           .pages_per_column = pages_per_column,
                           .size_bytes = (uint64_t)width * (uint64_t)height * QP_TEXEL_RGBA};
    qp_gl_texture_generate_name(&device->api, out);
    // Mesa stores BGRA only if the internal format is the unsized GL_RGBA.
    if (width <= device->max_texture_px)
        device->api.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_BGRA,
                               GL_UNSIGNED_BYTE, nullptr);
    return qp_gl_texture_verify_storage(device, out);
}

void qp_gl_tiled_texture_copy_pages(const qp_gl_api *gl, const qp_gl_texture *source)
{
    const GLuint framebuffer = qp_gl_create_read_framebuffer(gl);
    gl->FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, source->name,
                             0);
    gl->CopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, source->width, source->height);
    gl->DeleteFramebuffers(1, &framebuffer);
}

/// Mesa could convert color texels itself, but does so much more slowly.
QP_VECTORIZED static void qp_convert_to_bgra(uint8_t *restrict bgra, const uint8_t *restrict texels,
                                             qp_texel_format format, size_t texel_count)
{
    for (size_t i = 0; format == QP_TEXEL_RGBA && i < 4 * texel_count; i += 4) {
        bgra[i] = texels[i + 2];
        bgra[i + 1] = texels[i + 1];
        bgra[i + 2] = texels[i];
        bgra[i + 3] = texels[i + 3];
    }
    for (size_t i = 0; format == QP_TEXEL_COVERAGE && i < texel_count; i++)
        bgra[4 * i] = bgra[4 * i + 1] = bgra[4 * i + 2] = bgra[4 * i + 3] = texels[i];
}

/// Writes `row_count` rows of the rectangle of `upload`, from `first_row` on, to the bound texture.
static void write_rows(const qp_gl_api *gl, const qp_gl_texture *texture, const qp_upload *upload,
                       int first_row, int row_count, const uint8_t *bgra)
{
    const int x = qp_gl_tiled_texture_get_page_x(texture, upload->page) + upload->x;
    const int y = qp_gl_tiled_texture_get_page_y(texture, upload->page) + upload->y + first_row;
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, x, y, upload->width, row_count, GL_BGRA, GL_UNSIGNED_BYTE,
                      bgra);
}

qp_status qp_gl_tiled_texture_upload_texels(const qp_gl_device *device,
                                            const qp_gl_texture *texture, const qp_upload *upload,
                                            qp_gl_bgra_buffer *scratch)
{
    const qp_gl_api *gl = &device->api;
    qp_gl_bind_texture(gl, texture);
    if (upload->bgra) {
        write_rows(gl, texture, upload, 0, upload->height, upload->texels);
        return QP_OK;
    }
    const qp_texel_format format = texture->desc.format;
    QP_TRY(qp_array_reserve(device->ctx, scratch, 4 * (size_t)CONVERSION_CHUNK_TEXELS));
    for (int row = 0, row_count = 0; row < upload->height; row += row_count) {
        row_count = qp_min(CONVERSION_CHUNK_TEXELS / upload->width, upload->height - row);
        qp_convert_to_bgra(scratch->items, upload->texels + row * upload->width * (int)format,
                           format, (size_t)row_count * (size_t)upload->width);
        write_rows(gl, texture, upload, row, row_count, scratch->items);
    }
    return QP_OK;
}
