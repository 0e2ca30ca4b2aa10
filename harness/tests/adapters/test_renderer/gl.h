// The GL functions of the test renderer, and the state that it changes.
#ifndef TEST_RENDERER_GL_H
#define TEST_RENDERER_GL_H

#include "options.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <quadproof/adapter.h>

// clang-format off
#define GL_FUNCTIONS(X) \
    X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindSampler) X(BindTexture) \
    X(BindVertexArray) X(BlendEquationSeparate) X(BlendFuncSeparate) X(BufferData) X(Clear) X(ColorMask) \
    X(CompileShader) X(CreateProgram) X(CreateShader) X(DeleteBuffers) X(DeleteProgram) \
    X(DeleteShader) X(DeleteTextures) X(DeleteVertexArrays) X(DepthFunc) X(DepthMask) X(Disable) \
    X(DrawArraysInstanced) X(Enable) X(EnableVertexAttribArray) X(GenBuffers) X(GenTextures) \
    X(GenVertexArrays) X(GetIntegerv) X(GetUniformLocation) X(IsEnabled) X(LinkProgram) \
    X(PixelStorei) X(PolygonMode) X(ShaderSource) X(TexImage2D) X(TexParameteri) X(TexSubImage2D) \
    X(Uniform2f) X(UseProgram) X(VertexAttribDivisor) X(VertexAttribPointer)
// clang-format on

typedef struct gl_functions {
#define GL_MEMBER(name) typeof(&gl##name) name; // NOLINT(bugprone-macro-parentheses)
    GL_FUNCTIONS(GL_MEMBER)
#undef GL_MEMBER
} gl_functions;

extern gl_functions gl;

void load_gl_functions(const qp_adapter_setup *setup);

enum { CAPABILITY_COUNT = 10, UNPACK_PARAMETER_COUNT = 4 };

/// `texture` and `sampler` are the bindings of texture unit 0.
typedef struct gl_state {
    GLint capabilities[CAPABILITY_COUNT], unpack[UNPACK_PARAMETER_COUNT];
    GLint program, vertex_array, array_buffer, unpack_buffer, active_texture, texture, sampler;
    GLint blend_factors[4], blend_equations[2];
    GLint color_mask[4], depth_mask, depth_function, polygon_mode[2];
} gl_state;

/// Returns the host's state, and sets the state that the renderer relies on, except its objects.
gl_state enter_gl_state(const options *settings, bool depth_test);

/// Restores `host` if the renderer promises to.
void leave_gl_state(const options *settings, const gl_state *host);

#endif
