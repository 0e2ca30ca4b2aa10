#include "render/render_context.h"

#include "support/adapter/instance.h"

bool qh_render_context_open(qh_render_context *context, qp_context *ctx, qh_gl_backend backend,
                            qh_error *error)
{
    *context = (qh_render_context){.ctx = ctx};
    return qh_offscreen_open(&(qh_offscreen_desc){.backend = backend}, &context->offscreen, error);
}

bool qh_render_context_open_adapter(qh_render_context *context, qp_context *ctx,
                                    qh_gl_backend backend, const char *specifier, qh_error *error)
{
    *context = (qh_render_context){.ctx = ctx};
    return qh_adapter_load(specifier, &context->adapter, error) &&
           qh_adapter_open_offscreen(&context->adapter, backend, &context->offscreen, error);
}

void qh_render_context_close(qh_render_context *context)
{
    for (size_t i = 0; i < QP_PIPELINE_COUNT; i++)
        qp_gl_destroy(context->renderers[i]);
    qh_offscreen_close(context->offscreen);
    qh_adapter_free(&context->adapter);
    *context = (qh_render_context){};
}

qp_gl *qh_render_context_get_renderer(qh_render_context *context, qp_pipeline pipeline,
                                      qh_error *error)
{
    // Reusing the `auto` renderer for the pipeline that it selected avoids recompiling shaders.
    qp_gl *auto_renderer = context->renderers[QP_PIPELINE_AUTO];
    if (auto_renderer && qp_gl_pipeline(auto_renderer) == pipeline)
        return auto_renderer;

    const qp_gl_desc desc = {qh_offscreen_get_info(context->offscreen)->get_proc_address,
                             .pipeline = pipeline};
    qp_gl **renderer = &context->renderers[pipeline];
    if (!*renderer && qp_gl_create(context->ctx, &desc, renderer) != QP_OK)
        qh_error_set(error, "%s", qp_context_error(context->ctx));
    return *renderer;
}
