// The public GL renderer: selects a backend, and runs each draw list between saving and restoring
// the host's GL state.
#include "gl/state.h"
#include "gl/texture_table.h"

#include <assert.h>

struct qp_gl {
    qp_renderer renderer;
    qp_gl_desc desc; ///< `pipeline` is resolved.
    qp_gl_device device;
    qp_gl_state host_state;
    qp_gl_backend *backend;
    qp_gl_texture_table textures;
};

static qp_status draw_batch(qp_gl *gl, const qp_draw_list *list, const qp_batch *batch)
{
    const qp_gl_texture *texture = nullptr;
    QP_TRY(qp_gl_texture_table_find_texture(&gl->textures, batch->texture, &texture));
    qp_gl_set_batch_state(&gl->device.api, list, batch);
    return gl->backend->ops->draw_batch(gl->backend, list, batch, texture,
                                        &gl->textures.by_id.items[QP_GL_WHITE_TEXTURE_ID]);
}

static qp_status execute_draw_list(qp_renderer *renderer, const qp_draw_list *list)
{
    qp_gl *gl = (qp_gl *)renderer;
    if (list->drop_textures)
        renderer->last_canvas = nullptr;
    if (list->texture_holder)
        *list->texture_holder = renderer;
    const qp_gl_api *api = &gl->device.api;
    if (!api->GetString(GL_VERSION))
        return qp_fail(gl->device.ctx, QP_ERR_RENDERER, "no GL context is current");
    QP_TRY(qp_gl_replace_host_state(&gl->device, &gl->desc, list, &gl->host_state));
    qp_status status = qp_gl_texture_table_apply_list(&gl->textures, list);
    gl->backend->ops->begin_list(gl->backend, list);
    for (size_t i = 0; status == QP_OK && i < list->batch_count; i++)
        status = draw_batch(gl, list, &list->batches[i]);
    if (status == QP_OK && gl->backend->ops->end_list)
        status = gl->backend->ops->end_list(gl->backend, list);
    qp_gl_restore_host_state(&gl->device, &gl->host_state);
    return status;
}

static qp_pipeline resolve_pipeline(const qp_gl_api *api, qp_pipeline requested)
{
    if (requested != QP_PIPELINE_AUTO)
        return requested;
    const char *driver_name = (const char *)api->GetString(GL_RENDERER);
    return qp_gl_is_software_driver(driver_name) ? QP_PIPELINE_SOFTWARE : QP_PIPELINE_GPU;
}

qp_status qp_gl_create(qp_context *ctx, const qp_gl_desc *desc, qp_gl **out)
{
    assert(ctx && out);
    *out = nullptr;
    if (!desc || !desc->get_proc_address)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "qp_gl_desc.get_proc_address is NULL");
    if (!qp_pipeline_name(desc->pipeline))
        return qp_fail(ctx, QP_ERR_ARGUMENT, "unknown pipeline %d", (int)desc->pipeline);
    qp_gl_device device;
    QP_TRY(qp_gl_device_init(ctx, desc, &device));

    // The `software` capability follows the pipeline, not the driver, so that the `gpu` pipeline on
    // a software driver tests the atlas strategy that a GPU would get.
    const qp_pipeline pipeline = resolve_pipeline(&device.api, desc->pipeline);
    const qp_capabilities capabilities = {.max_texture_px = device.max_texture_px,
                                          .software = pipeline == QP_PIPELINE_SOFTWARE};
    const qp_gl_backend_ops *ops =
        capabilities.software ? &qp_gl_software_backend : &qp_gl_hardware_backend;

    qp_gl *gl = qp_alloc(ctx, sizeof *gl);
    if (!gl)
        return QP_ERR_NO_MEMORY;
    *gl = (qp_gl){.renderer = {.capabilities = capabilities, .draw = execute_draw_list},
                  .desc = *desc,
                  .device = device};
    gl->desc.pipeline = pipeline;
    gl->textures.backend = gl->backend = ops->create(&gl->device);
    if (!gl->backend) {
        qp_free(ctx, gl);
        return QP_ERR_NO_MEMORY;
    }
    *out = gl;
    return QP_OK;
}

void qp_gl_destroy(qp_gl *gl)
{
    if (!gl)
        return;
    qp_gl_texture_table_release(&gl->textures);
    gl->backend->ops->destroy(gl->backend);
    qp_gl_state_release(gl->device.ctx, &gl->host_state);
    qp_free(gl->device.ctx, gl);
}

static void APIENTRY skip_delete_object(GLuint)
{
}

static void APIENTRY skip_delete_objects(GLsizei, const GLuint *)
{
}

void qp_gl_abandon(qp_gl *gl)
{
    if (!gl)
        return;
    // These are the only GL functions that qp_gl_destroy() calls.
    qp_gl_api *api = &gl->device.api;
    api->DeleteProgram = skip_delete_object;
    api->DeleteBuffers = api->DeleteFramebuffers = skip_delete_objects;
    api->DeleteTextures = api->DeleteVertexArrays = skip_delete_objects;
    qp_gl_destroy(gl);
}

qp_renderer *qp_gl_renderer(qp_gl *gl)
{
    return &gl->renderer;
}

qp_pipeline qp_gl_pipeline(const qp_gl *gl)
{
    return gl->desc.pipeline;
}

uint64_t qp_gl_texture_bytes(const qp_gl *gl)
{
    return qp_gl_texture_table_count_bytes(&gl->textures) +
           gl->backend->ops->get_scratch_texture_bytes(gl->backend);
}

const char *qp_pipeline_name(qp_pipeline pipeline)
{
    static const char *const names[QP_PIPELINE_COUNT] = {"auto", "gpu", "software"};
    return (unsigned)pipeline < QP_PIPELINE_COUNT ? names[pipeline] : nullptr;
}
