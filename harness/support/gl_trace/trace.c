#include "support/gl_trace/trace.h"

#include "support/gl_trace/dispatch.h"
#include "support/gl_trace/state.h"

thread_local qh_gl_trace *qh_gl_active_trace;

qh_gl_trace *qh_gl_trace_create(const qh_offscreen *offscreen)
{
    qh_gl_dispatch_init(qh_offscreen_get_info(offscreen));
    return qh_alloc(1, sizeof(qh_gl_trace));
}

static void clear_delayed_uploads(qh_gl_trace *trace)
{
    for (size_t i = 0; i < trace->delayed_uploads.count; i++)
        qh_gl_saved_upload_free(&trace->delayed_uploads.items[i]);
    trace->delayed_uploads.count = 0;
}

void qh_gl_trace_destroy(qh_gl_trace *trace)
{
    if (!trace)
        return;
    clear_delayed_uploads(trace);
    free(trace->delayed_uploads.items);
    for (size_t kind = 0; kind < QH_GL_OBJECT_KIND_COUNT; kind++)
        free(trace->objects[kind].items);
    free(trace);
}

qp_gl_proc qh_gl_trace_get_proc_address(const char *name)
{
    return qh_gl_dispatch_get_proc_address(name);
}

void qh_gl_trace_begin(qh_gl_trace *trace)
{
    if (!trace || trace->paused)
        return;
    qh_gl_active_trace = trace;
    qh_gl_dispatch_set_intercepted(true);
}

void qh_gl_trace_end(qh_gl_trace *trace)
{
    if (!trace || qh_gl_active_trace != trace)
        return;
    qh_gl_dispatch_set_intercepted(false);
    qh_gl_active_trace = nullptr;
}

void qh_gl_trace_set_paused(qh_gl_trace *trace, bool paused)
{
    trace->paused = paused;
}

void qh_gl_trace_set_hooks(qh_gl_trace *trace, qh_gl_hooks *hooks)
{
    trace->hooks = hooks;
}

void qh_gl_trace_apply_delayed_uploads(qh_gl_trace *trace)
{
    if (!trace)
        return;
    for (size_t i = 0; i < trace->delayed_uploads.count; i++)
        qh_gl_saved_upload_apply(&trace->delayed_uploads.items[i]);
    clear_delayed_uploads(trace);
}

qh_gl_counters qh_gl_trace_get_counters(const qh_gl_trace *trace)
{
    qh_gl_counters counters = trace->counters;
    for (size_t kind = 0; kind < QH_GL_OBJECT_KIND_COUNT; kind++)
        counters.live_objects[kind] = trace->objects[kind].count;
    const qh_gl_object_set *textures = &trace->objects[QH_GL_OBJECT_TEXTURE];
    for (size_t i = 0; i < textures->count; i++) {
        const uint64_t bytes = qh_gl_texture_measure_bytes(&textures->items[i]);
        counters.texture_bytes += bytes;
        if (bytes > counters.max_texture_bytes)
            counters.max_texture_bytes = bytes;
    }
    return counters;
}

bool qh_gl_trace_read_textures(const qh_gl_trace *trace, qh_gl_texture_images *out, qh_error *error)
{
    *out = (qh_gl_texture_images){};
    const qh_gl_object_set *textures = &trace->objects[QH_GL_OBJECT_TEXTURE];
    for (size_t i = 0; i < textures->count; i++)
        if (!qh_gl_texture_read_layers(&textures->items[i], out, error))
            return false;
    return true;
}

void qh_gl_texture_images_free(qh_gl_texture_images *images)
{
    for (size_t i = 0; i < images->count; i++)
        qh_image_free(&images->items[i].image);
    free(images->items);
    *images = (qh_gl_texture_images){};
}

const char *qh_gl_object_kind_get_name(qh_gl_object_kind kind)
{
    static const char *const names[QH_GL_OBJECT_KIND_COUNT] = {
        "texture", "buffer", "vertex array", "framebuffer", "renderbuffer",
        "sampler", "query",  "shader",       "program",     "display list"};
    return names[kind];
}
