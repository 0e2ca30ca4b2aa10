// Saves the output of an example, so that a test can compare it with a golden image.
#ifndef EXAMPLES_SCREENSHOT_H
#define EXAMPLES_SCREENSHOT_H

#include <quadproof/gl.h>

/// Saves the bound read framebuffer as a PNG file, or prints an error and returns false.
bool save_screenshot(qp_gl_proc (*get_proc)(const char *name), int width, int height,
                     const char *path);

#endif
