// The GL functions that a trace intercepts or calls, and the driver's implementations of them.
#ifndef QH_SUPPORT_GL_TRACE_DRIVER_H
#define QH_SUPPORT_GL_TRACE_DRIVER_H

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

#include <quadproof/gl.h>

// clang-format off
#define QH_GL_INTERCEPTED_FUNCTIONS(X) \
    /* draw_calls.c */ \
    X(DrawArrays) X(DrawArraysInstanced) X(DrawArraysInstancedBaseInstance) X(DrawArraysIndirect) \
    X(DrawElements) X(DrawElementsBaseVertex) X(DrawElementsInstanced) X(DrawElementsIndirect) \
    X(DrawElementsInstancedBaseVertex) X(DrawElementsInstancedBaseInstance) \
    X(DrawElementsInstancedBaseVertexBaseInstance) X(DrawRangeElements) \
    X(DrawRangeElementsBaseVertex) X(MultiDrawArrays) X(MultiDrawArraysIndirect) \
    X(MultiDrawElements) X(MultiDrawElementsBaseVertex) X(MultiDrawElementsIndirect) \
    X(Rectd) X(Rectf) X(Recti) X(Rects) X(Bitmap) X(DrawPixels) X(Begin) X(End) \
    X(NewList) X(EndList) X(CallList) X(CallLists) \
    /* object_calls.c */ \
    X(GenTextures) X(CreateTextures) X(BindTexture) X(DeleteTextures) \
    X(GenBuffers) X(CreateBuffers) X(DeleteBuffers) \
    X(GenVertexArrays) X(CreateVertexArrays) X(DeleteVertexArrays) \
    X(GenFramebuffers) X(CreateFramebuffers) X(DeleteFramebuffers) \
    X(GenRenderbuffers) X(CreateRenderbuffers) X(DeleteRenderbuffers) \
    X(GenSamplers) X(CreateSamplers) X(DeleteSamplers) \
    X(GenQueries) X(CreateQueries) X(DeleteQueries) X(GenLists) X(DeleteLists) \
    X(CreateShader) X(DeleteShader) X(CreateProgram) X(CreateShaderProgramv) X(DeleteProgram) \
    /* upload_calls.c */ \
    X(TexImage1D) X(TexImage2D) X(TexImage3D) X(TexSubImage1D) X(TexSubImage2D) X(TexSubImage3D) \
    X(TextureSubImage1D) X(TextureSubImage2D) X(TextureSubImage3D) \
    X(CompressedTexImage2D) X(CompressedTexImage3D) \
    X(CompressedTexSubImage2D) X(CompressedTexSubImage3D)

#define QH_GL_CALLED_FUNCTIONS(X) \
    X(BindBuffer) X(GetBufferSubData) X(GetIntegerv) X(GetTexImage) X(GetTexLevelParameteriv) \
    X(IsTexture) X(PixelStorei)
// clang-format on

typedef struct qh_gl_functions {
#define QH_GL_MEMBER(name) typeof(&gl##name) name; // NOLINT(bugprone-macro-parentheses)
    QH_GL_INTERCEPTED_FUNCTIONS(QH_GL_MEMBER)
    QH_GL_CALLED_FUNCTIONS(QH_GL_MEMBER)
#undef QH_GL_MEMBER
} qh_gl_functions;

/// Calls through this table are never traced. It is global because an interceptor has no context
/// parameter, and a process uses only one backend.
extern qh_gl_functions qh_gl_driver;

#define QH_GL_DECLARE_INTERCEPTOR(name) typeof(gl##name) qh_intercept_##name;
QH_GL_INTERCEPTED_FUNCTIONS(QH_GL_DECLARE_INTERCEPTOR)
#undef QH_GL_DECLARE_INTERCEPTOR

static inline GLint qh_gl_get_integer(GLenum parameter)
{
    GLint value = 0;
    qh_gl_driver.GetIntegerv(parameter, &value);
    return value;
}

#endif
