// Replaces a windowing library, so that the examples run without a display.
#ifndef EXAMPLES_WINDOW_H
#define EXAMPLES_WINDOW_H

#include <quadproof/gl.h>

/// Makes an OpenGL 3.3 core context current, with a white framebuffer of this size.
bool window_open(int width, int height);
qp_gl_proc window_get_proc(const char *name);

/// Replaces a GL loader, as in GL(glClear)(GL_COLOR_BUFFER_BIT).
#define GL(name) ((typeof(&(name)))window_get_proc(#name))

#endif
