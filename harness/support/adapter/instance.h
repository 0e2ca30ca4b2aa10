// Runs a loaded adapter: opens a GL context that suits it, and creates renderers in that context.
#ifndef QH_SUPPORT_ADAPTER_INSTANCE_H
#define QH_SUPPORT_ADAPTER_INSTANCE_H

#include "support/adapter/loader.h"
#include "support/gl_trace/trace.h"
#include "support/offscreen/offscreen.h"

/// Opens a context with the profile that `adapter` declares, in which QH_TARGET_RGBA_DEPTH also has
/// a stencil buffer. QH_GL_BACKEND_AUTO prefers EGL, because calls through libGL do nothing under
/// OSMesa.
bool qh_adapter_open_offscreen(const qh_adapter *adapter, qh_gl_backend backend, qh_offscreen **out,
                               qh_error *error);

/// One result of the adapter's `create`.
typedef struct qh_adapter_instance qh_adapter_instance;

/// Creates a renderer in `offscreen`. `fonts[0]` is the main font. `font_count` is at least 1, and
/// may exceed 1 only with QP_ADAPTER_MULTIPLE_FONTS. The call copies `fonts`; `adapter` must
/// outlive the instance. With QP_ADAPTER_NO_GL, `offscreen` is NULL.
bool qh_adapter_instance_create(const qh_adapter *adapter, const qh_offscreen *offscreen,
                                const qp_adapter_font *fonts, size_t font_count,
                                qh_adapter_instance **out, qh_error *error);

/// Like qh_adapter_instance_create(), but `trace` records the GL calls of all the instance's
/// callbacks, including `destroy`. `trace` must outlive the instance. It may be NULL, and instances
/// may share it.
bool qh_adapter_instance_create_traced(const qh_adapter *adapter, const qh_offscreen *offscreen,
                                       qh_gl_trace *trace, const qp_adapter_font *fonts,
                                       size_t font_count, qh_adapter_instance **out,
                                       qh_error *error);

/// Draws into the bound framebuffer.
bool qh_adapter_instance_draw_frame(qh_adapter_instance *instance, const qp_adapter_frame *frame,
                                    qh_error *error);

/// These call the optional hooks. Without its hook, the first does nothing and the last returns 0.
/// The second requires its hook.
bool qh_adapter_instance_preload(qh_adapter_instance *instance, const char *characters,
                                 float size_px, qh_error *error);
bool qh_adapter_instance_reset(qh_adapter_instance *instance, qh_error *error);
uint64_t qh_adapter_instance_get_counter(const qh_adapter_instance *instance, const char *name);

/// Returns whether the latest callback of this thread called qp_adapter_setup.report_unsupported.
bool qh_adapter_has_reported_unsupported(void);

/// `instance` may be NULL.
void qh_adapter_instance_destroy(qh_adapter_instance *instance);

#endif
