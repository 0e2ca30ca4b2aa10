// The `software` pipeline, tuned for llvmpipe. Each batch takes the cheaper of two paths:
// rectangles on the driver's fast path, or the general shaders.
#include "gl/backend.h"
#include "gl/quad_drawer.h"
#include "gl/software/band_drawer.h"
#include "gl/software/rect_drawer.h"
#include "gl/software/tiled_texture.h"

#include <string.h>

typedef struct software_backend {
    qp_gl_backend base;
    qp_gl_rect_drawer rect_drawer;
    qp_gl_band_drawer band_drawer;
    qp_gl_quad_drawer quad_drawer;
    qp_gl_bgra_buffer upload_scratch;
} software_backend;

bool qp_gl_is_software_driver(const char *driver_name)
{
    static const char *const keywords[] = {"llvmpipe", "softpipe", "SwiftShader", "Software"};
    for (size_t i = 0; driver_name && i < sizeof keywords / sizeof *keywords; i++)
        if (strstr(driver_name, keywords[i]))
            return true;
    return false;
}

static qp_gl_backend *create_backend(const qp_gl_device *device)
{
    software_backend *self = qp_alloc(device->ctx, sizeof *self);
    if (!self)
        return nullptr;
    *self =
        (software_backend){.base = {&qp_gl_software_backend, device},
                           .rect_drawer = {device, .traits = qp_gl_detect_driver_traits(device)},
                           .quad_drawer = {.device = device}};
    self->band_drawer = (qp_gl_band_drawer){device, &self->rect_drawer, .proxy.device = device};
    return &self->base;
}

static void destroy_backend(qp_gl_backend *backend)
{
    software_backend *self = (software_backend *)backend;
    qp_context *ctx = backend->device->ctx;
    qp_gl_rect_drawer_release(&self->rect_drawer);
    qp_gl_band_drawer_release(&self->band_drawer);
    qp_gl_quad_drawer_release(&self->quad_drawer);
    qp_free(ctx, self->upload_scratch.items);
    qp_free(ctx, self);
}

static qp_status create_texture(qp_gl_backend *backend, qp_texture desc, qp_gl_texture *previous,
                                qp_gl_texture *out)
{
    QP_TRY(qp_gl_tiled_texture_create(backend->device, desc, out));
    if (previous->name)
        qp_gl_tiled_texture_copy_pages(&backend->device->api, previous);
    return QP_OK;
}

static qp_status upload_texels(qp_gl_backend *backend, const qp_gl_texture *texture,
                               const qp_upload *upload)
{
    software_backend *self = (software_backend *)backend;
    return qp_gl_tiled_texture_upload_texels(backend->device, texture, upload,
                                             &self->upload_scratch);
}

static uint64_t get_scratch_texture_bytes(const qp_gl_backend *backend)
{
    const software_backend *self = (const software_backend *)backend;
    return qp_gl_proxy_get_texture_bytes(&self->band_drawer.proxy);
}

static void begin_list(qp_gl_backend *backend, const qp_draw_list *list)
{
    software_backend *self = (software_backend *)backend;
    qp_gl_band_drawer_begin_list(&self->band_drawer, list);
}

/// Draws quads that llvmpipe's fast path cannot take. The shaders sample with texelFetch(), which
/// also keeps llvmpipe 22 off that path, where it would interpolate a varying color incorrectly.
static qp_status draw_general_quads(qp_gl_quad_drawer *drawer, const qp_draw_list *list,
                                    const qp_batch *batch, const qp_gl_texture *texture)
{
    // After a flush, llvmpipe rasterizes the flushed quads while it bins the next ones.
    constexpr size_t QUADS_PER_FLUSH = 1500;
    // Only this batch is uploaded, because most of a list takes the fast path.
    qp_gl_quad_drawer_bind_objects(drawer, texture);
    qp_gl_quad_drawer_upload_quads(drawer, list->quads + batch->first_quad, batch->quad_count);
    qp_batch part = *batch;
    for (part.first_quad = 0; part.first_quad < batch->quad_count;
         part.first_quad += part.quad_count) {
        const size_t quads_until_flush =
            QUADS_PER_FLUSH - (batch->first_quad + part.first_quad) % QUADS_PER_FLUSH;
        part.quad_count = qp_min_size(batch->quad_count - part.first_quad, quads_until_flush);
        QP_TRY(qp_gl_quad_drawer_draw_batch(drawer, list, &part, texture));
        if (part.quad_count == quads_until_flush)
            drawer->device->api.Flush();
    }
    return QP_OK;
}

static qp_status draw_batch(qp_gl_backend *backend, const qp_draw_list *list, const qp_batch *batch,
                            const qp_gl_texture *texture, const qp_gl_texture *white_texture)
{
    software_backend *self = (software_backend *)backend;
    if (qp_gl_should_draw_as_rects(list, batch))
        return qp_gl_band_drawer_add_batch(&self->band_drawer, list, batch, texture, white_texture);
    QP_TRY(qp_gl_band_drawer_flush_batches(&self->band_drawer, list, batch));
    return draw_general_quads(&self->quad_drawer, list, batch, texture);
}

static qp_status end_list(qp_gl_backend *backend, const qp_draw_list *list)
{
    software_backend *self = (software_backend *)backend;
    return qp_gl_band_drawer_flush_batches(&self->band_drawer, list, nullptr);
}

const qp_gl_backend_ops qp_gl_software_backend = {
    .create = create_backend,
    .destroy = destroy_backend,
    .create_texture = create_texture,
    .upload_texels = upload_texels,
    .get_scratch_texture_bytes = get_scratch_texture_bytes,
    .begin_list = begin_list,
    .draw_batch = draw_batch,
    .end_list = end_list,
};
