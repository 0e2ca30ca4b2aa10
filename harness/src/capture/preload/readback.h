// Reads the window of the current context into the shared frame.
#ifndef QH_CAPTURE_PRELOAD_READBACK_H
#define QH_CAPTURE_PRELOAD_READBACK_H

#include "capture/preload/symbols.h"
#include "capture/shared_frame.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>

/// Evaluates to the real GL `function` of the window system `system`.
#define QH_GL(system, function) ((typeof(&(function)))qh_find_gl_symbol(system, #function))

/// A drawable whose frame is finished.
typedef struct qh_window {
    qh_window_system system;
    int width, height;
    bool is_flushed; ///< The frame ended with a flush of the front buffer instead of a swap.
} qh_window;

/// Returns whether the current context, which must exist, is an OpenGL ES context.
bool qh_is_es_context(qh_window_system system);

/// Stores the image of `window` and the driver's name in `frame`, which maps the file at `path`.
/// The function does not restore the GL state. It returns an error message, or NULL on success.
const char *qh_read_window(const qh_window *window, qh_shared_frame *frame, const char *path);

#endif
