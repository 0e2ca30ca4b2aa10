#include "support/adapter/instance.h"

#include "support/memory.h"

#include <assert.h>
#include <dlfcn.h>

struct qh_adapter_instance {
    const qh_adapter *adapter;
    qp_adapter_setup setup;
    qp_adapter_font *fonts; ///< The instance owns the array and its paths.
    qh_gl_trace *trace;
    void *renderer;
};

// The latest argument of qp_adapter_setup.report_error, which has no context parameter.
static thread_local qh_error reported_error;
static thread_local bool reported_unsupported;

static void record_error(const char *message)
{
    qh_error_set(&reported_error, "%s", message ? message : "");
}

static void record_unsupported(const char *message)
{
    record_error(message);
    reported_unsupported = true;
}

bool qh_adapter_has_reported_unsupported(void)
{
    return reported_unsupported;
}

static void begin_callback(qh_gl_trace *trace)
{
    reported_error.message[0] = '\0';
    reported_unsupported = false;
    qh_gl_trace_begin(trace);
}

// libGL and libOpenGL both load libGLdispatch, which OSMesa does not use.
static bool is_libgl_loaded(void)
{
    return dlopen("libGLdispatch.so.0", RTLD_NOW | RTLD_NOLOAD);
}

bool qh_adapter_open_offscreen(const qh_adapter *adapter, qh_gl_backend backend, qh_offscreen **out,
                               qh_error *error)
{
    *out = nullptr;
    if (qh_adapter_has_features(adapter, QP_ADAPTER_NO_GL))
        return qh_fail(error, "%s draws without GL, so only quadproof-bench can run it",
                       adapter->name);
    const bool needs_egl = is_libgl_loaded();
    if (backend == QH_GL_BACKEND_OSMESA && needs_egl)
        return qh_fail(error, "%s links libGL, which does not work with OSMesa; use --backend egl",
                       adapter->name);
    qh_offscreen_desc desc = {
        .backend = backend == QH_GL_BACKEND_AUTO ? QH_GL_BACKEND_EGL : backend,
        .compatibility = qh_adapter_has_features(adapter, QP_ADAPTER_COMPATIBILITY_PROFILE),
        .stencil = true,
    };
    if (qh_offscreen_open(&desc, out, error))
        return true;
    desc.backend = backend;
    return backend == QH_GL_BACKEND_AUTO && !needs_egl && qh_offscreen_open(&desc, out, error);
}

static bool set_callback_error(const qh_adapter *adapter, const char *failure, qh_error *error)
{
    return qh_fail(error, "%s: %s%s%s", adapter->name, failure,
                   reported_error.message[0] ? ": " : "", reported_error.message);
}

bool qh_adapter_instance_create(const qh_adapter *adapter, const qh_offscreen *offscreen,
                                const qp_adapter_font *fonts, size_t font_count,
                                qh_adapter_instance **out, qh_error *error)
{
    return qh_adapter_instance_create_traced(adapter, offscreen, nullptr, fonts, font_count, out,
                                             error);
}

bool qh_adapter_instance_create_traced(const qh_adapter *adapter, const qh_offscreen *offscreen,
                                       qh_gl_trace *trace, const qp_adapter_font *fonts,
                                       size_t font_count, qh_adapter_instance **out,
                                       qh_error *error)
{
    assert(font_count == 1 ||
           (font_count > 1 && qh_adapter_has_features(adapter, QP_ADAPTER_MULTIPLE_FONTS)));
    qh_adapter_instance *instance = qh_alloc(1, sizeof *instance);
    instance->adapter = adapter;
    instance->trace = trace;
    instance->fonts = qh_alloc(font_count, sizeof *fonts);
    for (size_t i = 0; i < font_count; i++)
        instance->fonts[i] =
            (qp_adapter_font){qh_format_string("%s", fonts[i].path), fonts[i].index};
    instance->setup = (qp_adapter_setup){
        .get_proc_address = trace       ? qh_gl_trace_get_proc_address
                            : offscreen ? qh_offscreen_get_info(offscreen)->get_proc_address
                                        : nullptr,
        .font_path = instance->fonts[0].path,
        .font_index = fonts[0].index,
        .variant = adapter->variant,
        .extra_fonts = font_count > 1 ? instance->fonts + 1 : nullptr,
        .extra_font_count = font_count - 1,
        .report_error = record_error,
        .report_unsupported = record_unsupported,
        .get_option = adapter->base_setup.get_option,
        .clock_ns = adapter->base_setup.clock_ns,
        .record_access = adapter->base_setup.record_access,
    };

    begin_callback(trace);
    instance->renderer = adapter->api.create(&instance->setup);
    qh_gl_trace_end(trace);
    *out = instance->renderer ? instance : nullptr;
    if (*out)
        return true;
    qh_adapter_instance_destroy(instance);
    char *failure = qh_format_string("create failed for the font %s", fonts[0].path);
    set_callback_error(adapter, failure, error);
    free(failure);
    return false;
}

bool qh_adapter_instance_draw_frame(qh_adapter_instance *instance, const qp_adapter_frame *frame,
                                    qh_error *error)
{
    begin_callback(instance->trace);
    const bool succeeded = instance->adapter->api.draw_frame(instance->renderer, frame);
    qh_gl_trace_end(instance->trace);
    qh_gl_trace_apply_delayed_uploads(instance->trace);
    return succeeded || set_callback_error(instance->adapter, "draw_frame failed", error);
}

bool qh_adapter_instance_preload(qh_adapter_instance *instance, const char *characters,
                                 float size_px, qh_error *error)
{
    const qp_adapter *api = &instance->adapter->api;
    begin_callback(instance->trace);
    const bool succeeded = !api->preload || api->preload(instance->renderer, characters, size_px);
    qh_gl_trace_end(instance->trace);
    return succeeded || set_callback_error(instance->adapter, "preload failed", error);
}

bool qh_adapter_instance_reset(qh_adapter_instance *instance, qh_error *error)
{
    begin_callback(instance->trace);
    const bool succeeded = instance->adapter->api.reset(instance->renderer);
    qh_gl_trace_end(instance->trace);
    return succeeded || set_callback_error(instance->adapter, "reset failed", error);
}

uint64_t qh_adapter_instance_get_counter(const qh_adapter_instance *instance, const char *name)
{
    const qp_adapter *api = &instance->adapter->api;
    return api->get_counter ? api->get_counter(instance->renderer, name) : 0;
}

void qh_adapter_instance_destroy(qh_adapter_instance *instance)
{
    if (!instance)
        return;
    qh_gl_trace_begin(instance->trace);
    if (instance->renderer)
        instance->adapter->api.destroy(instance->renderer);
    qh_gl_trace_end(instance->trace);
    for (size_t i = 0; i <= instance->setup.extra_font_count; i++)
        free((char *)instance->fonts[i].path);
    free(instance->fonts);
    free(instance);
}
