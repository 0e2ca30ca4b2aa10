// An OpenGL 3.3 context without a window, and a framebuffer to draw into.
//
// A process must use only one backend. A context is current on the thread that opened it, and does
// not survive fork().
#ifndef QH_SUPPORT_OFFSCREEN_OFFSCREEN_H
#define QH_SUPPORT_OFFSCREEN_OFFSCREEN_H

#include "support/image/image.h"
#include "support/offscreen/desc.h"

#include <quadproof/gl.h>

typedef enum qh_target {
    QH_TARGET_BGRA,       ///< BGRA8 with no depth buffer, which llvmpipe's fast path needs.
    QH_TARGET_RGBA_DEPTH, ///< RGBA8 with a 24-bit depth buffer, as in most applications.
    QH_TARGET_COUNT,
} qh_target;

typedef struct qh_offscreen_info {
    qh_gl_backend backend;          ///< The backend in use, which is never QH_GL_BACKEND_AUTO.
    const char *renderer, *version; ///< GL_RENDERER and GL_VERSION.
    qp_gl_proc (*get_proc_address)(const char *name);
} qh_offscreen_info;

typedef struct qh_offscreen qh_offscreen;

/// Creates a context and makes it current. `desc` may be NULL. The error message names the packages
/// to install.
bool qh_offscreen_open(const qh_offscreen_desc *desc, qh_offscreen **out, qh_error *error);
void qh_offscreen_close(qh_offscreen *offscreen);

/// These query and set the calling thread's current context.
bool qh_offscreen_is_current(const qh_offscreen *offscreen);
void qh_offscreen_make_current(qh_offscreen *offscreen);

const qh_offscreen_info *qh_offscreen_get_info(const qh_offscreen *offscreen);

/// gl_api.h defines the result's type.
const struct qh_gl_api *qh_offscreen_get_gl_api(const qh_offscreen *offscreen);

/// Binds a framebuffer and sets the viewport. The framebuffer is reused until `target` or the size
/// changes. The contents of a new framebuffer are undefined.
bool qh_offscreen_bind_framebuffer(qh_offscreen *offscreen, qh_target target, int width, int height,
                                   qh_error *error);

/// Clears the framebuffer to the far depth, to stencil 0, and to `color`, which has straight alpha
/// and is stored premultiplied. Write masks and the scissor test do not apply, and are preserved.
void qh_offscreen_clear(qh_offscreen *offscreen, qp_color color);

/// Calls glFinish().
void qh_offscreen_finish(qh_offscreen *offscreen);

/// Clears the pending GL errors, and returns the first of them, or 0.
unsigned qh_offscreen_take_gl_error(qh_offscreen *offscreen);

/// Reads the framebuffer into a new premultiplied image. The call fails if a GL error is pending.
bool qh_offscreen_read_image(qh_offscreen *offscreen, qh_image *image, qh_error *error);

/// Returns whether the pixels of `rect` are equal in the framebuffer and the premultiplied `image`.
bool qh_offscreen_matches_image(qh_offscreen *offscreen, qh_rect rect, const qh_image *image);

/// Fails if a GL error is pending.
bool qh_offscreen_check_gl_error(qh_offscreen *offscreen, qh_error *error);

/// Sets the color of `rects` as qh_offscreen_clear() would. The unpack state must be the default.
void qh_offscreen_fill_rects(qh_offscreen *offscreen, const qh_rect *rects, size_t rect_count,
                             qp_color color);

/// These return the command-line spelling, or NULL if the value is out of range.
const char *qh_gl_backend_get_name(qh_gl_backend backend);
const char *qh_target_get_name(qh_target target);

#endif
