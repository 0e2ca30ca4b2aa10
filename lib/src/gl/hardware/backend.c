// The `gpu` pipeline. Pages are the layers of an R8 or RGBA8 texture array. A list's quads are
// uploaded once, and each batch is one instanced draw call.
#include "gl/backend.h"
#include "gl/quad_drawer.h"

typedef struct hardware_backend {
    qp_gl_backend base;
    qp_gl_quad_drawer quad_drawer;
    /// The quads that the vertex buffer holds, or NULL if they may have changed since the upload.
    const qp_quad *uploaded_quads;
    size_t uploaded_quad_count;
} hardware_backend;

static qp_gl_backend *create_backend(const qp_gl_device *device)
{
    hardware_backend *self = qp_alloc(device->ctx, sizeof *self);
    if (!self)
        return nullptr;
    *self = (hardware_backend){{&qp_gl_hardware_backend, device}, .quad_drawer.device = device};
    return &self->base;
}

static void destroy_backend(qp_gl_backend *backend)
{
    hardware_backend *self = (hardware_backend *)backend;
    qp_gl_quad_drawer_release(&self->quad_drawer);
    qp_free(backend->device->ctx, self);
}

/// Copies every layer of `source` into the bound texture array.
static void copy_layers(const qp_gl_api *gl, const qp_gl_texture *source)
{
    const GLuint framebuffer = qp_gl_create_read_framebuffer(gl);
    for (int page = 0; page < source->desc.pages; page++) {
        gl->FramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, source->name, 0,
                                    page);
        gl->CopyTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, page, 0, 0, source->width,
                              source->height);
    }
    gl->DeleteFramebuffers(1, &framebuffer);
}

static qp_status create_texture(qp_gl_backend *backend, qp_texture desc, qp_gl_texture *previous,
                                qp_gl_texture *out)
{
    const qp_gl_api *gl = &backend->device->api;
    const uint64_t page_bytes = (uint64_t)desc.width * (uint64_t)desc.height * desc.format;
    *out = (qp_gl_texture){.target = GL_TEXTURE_2D_ARRAY,
                           .desc = desc,
                           .width = desc.width,
                           .height = desc.height,
                           .size_bytes = page_bytes * (uint64_t)desc.pages};
    qp_gl_texture_generate_name(gl, out);

    // Coverage represents premultiplied white, so all four channels sample the red one.
    const bool is_coverage = desc.format == QP_TEXEL_COVERAGE;
    if (is_coverage)
        for (GLenum swizzle = GL_TEXTURE_SWIZZLE_G; swizzle <= GL_TEXTURE_SWIZZLE_A; swizzle++)
            gl->TexParameteri(GL_TEXTURE_2D_ARRAY, swizzle, GL_RED);
    gl->TexImage3D(GL_TEXTURE_2D_ARRAY, 0, is_coverage ? GL_R8 : GL_RGBA8, desc.width, desc.height,
                   desc.pages, 0, is_coverage ? GL_RED : GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    QP_TRY(qp_gl_texture_verify_storage(backend->device, out));
    if (previous->name)
        copy_layers(gl, previous);
    return QP_OK;
}

static qp_status upload_texels(qp_gl_backend *backend, const qp_gl_texture *texture,
                               const qp_upload *upload)
{
    const qp_gl_api *gl = &backend->device->api;
    const GLenum color_format = upload->bgra ? GL_BGRA : GL_RGBA;
    const GLenum format = texture->desc.format == QP_TEXEL_COVERAGE ? GL_RED : color_format;
    qp_gl_bind_texture(gl, texture);
    gl->TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, upload->x, upload->y, upload->page, upload->width,
                      upload->height, 1, format, GL_UNSIGNED_BYTE, upload->texels);
    return QP_OK;
}

static uint64_t get_scratch_texture_bytes(const qp_gl_backend *)
{
    return 0;
}

static void begin_list(qp_gl_backend *backend, const qp_draw_list *list)
{
    hardware_backend *self = (hardware_backend *)backend;
    if (list->repeated_quads != list->quads)
        self->uploaded_quads = nullptr;
}

static qp_status draw_batch(qp_gl_backend *backend, const qp_draw_list *list, const qp_batch *batch,
                            const qp_gl_texture *texture, const qp_gl_texture *)
{
    hardware_backend *self = (hardware_backend *)backend;
    if (batch->quad_count == 0)
        return QP_OK;
    qp_gl_quad_drawer_bind_objects(&self->quad_drawer, texture);
    if (self->uploaded_quads != list->quads || self->uploaded_quad_count != list->quad_count) {
        qp_gl_quad_drawer_upload_quads(&self->quad_drawer, list->quads, list->quad_count);
        self->uploaded_quads = list->quads;
        self->uploaded_quad_count = list->quad_count;
    }
    return qp_gl_quad_drawer_draw_batch(&self->quad_drawer, list, batch, texture);
}

const qp_gl_backend_ops qp_gl_hardware_backend = {
    .create = create_backend,
    .destroy = destroy_backend,
    .create_texture = create_texture,
    .upload_texels = upload_texels,
    .get_scratch_texture_bytes = get_scratch_texture_bytes,
    .begin_list = begin_list,
    .draw_batch = draw_batch,
};
