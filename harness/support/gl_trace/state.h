// The state of a trace, which the interceptors update.
#ifndef QH_SUPPORT_GL_TRACE_STATE_H
#define QH_SUPPORT_GL_TRACE_STATE_H

#include "support/gl_trace/texture_io.h"

typedef struct qh_gl_trace {
    qh_gl_counters counters; ///< Only the accumulating counters are kept up to date.
    qh_gl_object_set objects[QH_GL_OBJECT_KIND_COUNT];
    qh_gl_hooks *hooks;
    bool paused;
    GLuint open_list;      ///< The display list that is being compiled, or 0.
    GLenum open_list_mode; ///< GL_COMPILE or GL_COMPILE_AND_EXECUTE while a list is open, or 0.
    QH_ARRAY(qh_gl_saved_upload) delayed_uploads;
} qh_gl_trace;

/// The trace that records this thread's calls. If it is NULL, interceptors only call the driver.
extern thread_local qh_gl_trace *qh_gl_active_trace;

#endif
