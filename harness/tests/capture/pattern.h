// The image that the test programs draw.
#ifndef QH_TESTS_CAPTURE_PATTERN_H
#define QH_TESTS_CAPTURE_PATTERN_H

#include <GL/gl.h>

static constexpr int WIDTH = 33;
static constexpr int HEIGHT = 16;

/// Fills the lower half with blue, and the upper half with `frame_number` as red and the number of
/// 1/60 s steps in `elapsed_s` as green. The alpha is 0 everywhere.
static inline void draw_pattern(int frame_number, double elapsed_s)
{
    const int step_count = (int)(elapsed_s * 60 + 0.25);
    glClearColor((float)frame_number / 255, (float)step_count / 255, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, WIDTH, HEIGHT / 2);
    glClearColor(0, 0, 1, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

#endif
