// The interface that the OSMesa and EGL backends implement. A backend's library is loaded at run
// time and never unloaded, because Mesa's threads and exit handlers outlive its contexts.
#ifndef QH_SUPPORT_OFFSCREEN_GL_CONTEXT_H
#define QH_SUPPORT_OFFSCREEN_GL_CONTEXT_H

#include "support/error.h"
#include "support/offscreen/desc.h"

#include <quadproof/gl.h>

/// This struct is the first member of each backend's context struct.
typedef struct qh_gl_context {
    const struct qh_gl_context_ops *ops;
    qp_gl_proc (*get_proc_address)(const char *name);
} qh_gl_context;

typedef struct qh_gl_context_ops {
    /// If the build lacks this Debian package, no other field is set. Otherwise this one is NULL.
    const char *missing_package;
    size_t context_size;
    /// Initializes a zeroed context and makes it current. The caller must destroy it on failure
    /// too.
    bool (*init)(qh_gl_context *self, const qh_offscreen_desc *desc, qh_error *error);
    bool (*is_current)(qh_gl_context *self);
    void (*make_current)(qh_gl_context *self);
    void (*destroy)(qh_gl_context *self);
} qh_gl_context_ops;

extern const qh_gl_context_ops qh_osmesa_ops, qh_egl_ops;

#endif
