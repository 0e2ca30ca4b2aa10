// Compiles and links GLSL programs from the sources in lib/shaders.
#ifndef QP_GL_PROGRAM_H
#define QP_GL_PROGRAM_H

#include "gl/api.h"

/// The parts of one shader, in the order in which they follow the #version line. None may be NULL.
typedef struct qp_gl_shader_source {
    const char *defines;
    const char *declarations; ///< Code that several shaders share.
    const char *body;
} qp_gl_shader_source;

/// On failure, the error message has the first line of the driver's log and `*out` is unchanged.
qp_status qp_gl_build_program(const qp_gl_device *device, qp_gl_shader_source vertex_source,
                              qp_gl_shader_source fragment_source, GLuint *out);

#endif
