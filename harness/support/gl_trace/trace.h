// Traces the GL calls of any renderer, however it obtains its GL functions.
//
// Under EGL, every route to GL (our loader, libGL, libOpenGL, glXGetProcAddress, GLEW, epoxy) ends
// in libglvnd's dispatch table, which holds our interceptors only while a trace is active. Under
// OSMesa only our loader works, and it returns the interceptors themselves. One thread at a time
// may trace.
#ifndef QH_SUPPORT_GL_TRACE_TRACE_H
#define QH_SUPPORT_GL_TRACE_TRACE_H

#include "support/gl_trace/records.h"
#include "support/offscreen/offscreen.h"

typedef struct qh_gl_trace qh_gl_trace;

/// `offscreen` must be current, in this call and in all later ones except qh_gl_trace_destroy().
qh_gl_trace *qh_gl_trace_create(const qh_offscreen *offscreen);
void qh_gl_trace_destroy(qh_gl_trace *trace);

/// The loader to give to a traced renderer.
qp_gl_proc qh_gl_trace_get_proc_address(const char *name);

/// The trace records the GL calls between these two. An adapter instance calls them around each
/// callback, so the harness's own calls are never counted. `trace` may be NULL.
void qh_gl_trace_begin(qh_gl_trace *trace);
void qh_gl_trace_end(qh_gl_trace *trace);

/// While a trace is paused, qh_gl_trace_begin() does nothing, so that frames can be timed. The
/// trace misses the objects that are created or deleted meanwhile.
void qh_gl_trace_set_paused(qh_gl_trace *trace, bool paused);

/// `hooks` must stay valid until it is replaced. NULL removes the hooks.
void qh_gl_trace_set_hooks(qh_gl_trace *trace, qh_gl_hooks *hooks);

/// An adapter instance calls this function after each frame. `trace` may be NULL.
void qh_gl_trace_apply_delayed_uploads(qh_gl_trace *trace);

/// The call queries the size of each live texture, and preserves the GL state.
qh_gl_counters qh_gl_trace_get_counters(const qh_gl_trace *trace);

/// Reads the live 2D, rectangle, array and 3D color textures, in the order of their names, and
/// preserves the GL state. The caller frees `*out` even after a failure.
bool qh_gl_trace_read_textures(const qh_gl_trace *trace, qh_gl_texture_images *out,
                               qh_error *error);
void qh_gl_texture_images_free(qh_gl_texture_images *images);

/// Returns a singular noun, such as "vertex array".
const char *qh_gl_object_kind_get_name(qh_gl_object_kind kind);

#endif
