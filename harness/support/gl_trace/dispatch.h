// Routes GL calls to the interceptors.
#ifndef QH_SUPPORT_GL_TRACE_DISPATCH_H
#define QH_SUPPORT_GL_TRACE_DISPATCH_H

#include "support/offscreen/offscreen.h"

/// Fills qh_gl_driver, and finds the entries of the dispatch table. The context must be current.
void qh_gl_dispatch_init(const qh_offscreen_info *context);

/// Writes either the interceptors or the driver's functions to the dispatch table, if there is one.
void qh_gl_dispatch_set_intercepted(bool intercepted);

/// Returns the interceptor of a function that has no entry in a dispatch table, and otherwise what
/// the context's loader returns.
qp_gl_proc qh_gl_dispatch_get_proc_address(const char *name);

#endif
