// Finds out how llvmpipe stores the host's draw framebuffer, and whether a proxy framebuffer can
// stand in for it. Mesa copies at the speed of memcpy() only between equal layouts.
#ifndef QP_GL_SOFTWARE_HOST_TARGET_H
#define QP_GL_SOFTWARE_HOST_TARGET_H

#include "gl/software/driver_traits.h"

typedef struct qp_gl_host_target {
    GLuint framebuffer;
    GLenum draw_buffer;
    GLenum read_buffer; ///< The framebuffer's read buffer, as the host left it.
    /// The channel orders of the target and of its proxy: GL_RGBA or GL_BGRA.
    GLenum format, proxy_format;
    bool has_alpha;
    bool is_top_down; ///< The first row in memory is the top row, as in a default framebuffer.
} qp_gl_host_target;

/// Returns false if the draw framebuffer takes the fast path itself, or if copying it would be slow
/// or inexact. Otherwise it fills `*out` and selects the draw buffer for reading, and the caller
/// must call qp_gl_host_target_close(). The read framebuffer binding may change in either case.
bool qp_gl_host_target_open(const qp_gl_device *device, qp_gl_driver_traits traits,
                            qp_gl_host_target *out);

/// Restores the read buffer of `target`.
void qp_gl_host_target_close(const qp_gl_api *gl, const qp_gl_host_target *target);

#endif
