// The GL functions that the renderer calls, looked up at run time so that no GL library is linked.
#ifndef QP_GL_API_H
#define QP_GL_API_H

#include "base/context.h"
#include "base/geometry.h"
#include "gl/compatibility.h"
#include "gl/features.h"

#include <quadproof/gl.h>

/// GL has a GL_DRAW_BUFFERi constant for this many buffers.
static constexpr int QP_GL_MAX_DRAW_BUFFERS = 16;
// clang-format off
#define QP_GL_FUNCTIONS(X)                                                                         \
    X(PFNGLACTIVETEXTUREPROC, ActiveTexture)                                                       \
    X(PFNGLATTACHSHADERPROC, AttachShader)                                                         \
    X(PFNGLBINDBUFFERPROC, BindBuffer)                                                             \
    X(PFNGLBINDFRAMEBUFFERPROC, BindFramebuffer)                                                   \
    X(PFNGLBINDSAMPLERPROC, BindSampler)                                                           \
    X(PFNGLBINDTEXTUREPROC, BindTexture)                                                           \
    X(PFNGLBINDVERTEXARRAYPROC, BindVertexArray)                                                   \
    X(PFNGLBLENDCOLORPROC, BlendColor)                                                             \
    X(PFNGLBLENDEQUATIONPROC, BlendEquation)                                                       \
    X(PFNGLBLENDEQUATIONSEPARATEPROC, BlendEquationSeparate)                                       \
    X(PFNGLBLENDFUNCSEPARATEPROC, BlendFuncSeparate)                                               \
    X(PFNGLBLITFRAMEBUFFERPROC, BlitFramebuffer)                                                   \
    X(PFNGLBUFFERDATAPROC, BufferData)                                                             \
    X(PFNGLCHECKFRAMEBUFFERSTATUSPROC, CheckFramebufferStatus)                                     \
    X(PFNGLCLAMPCOLORPROC, ClampColor)                                                             \
    X(PFNGLCOLORMASKPROC, ColorMask)                                                               \
    X(PFNGLCOLORMASKIPROC, ColorMaski)                                                             \
    X(PFNGLCOMPILESHADERPROC, CompileShader)                                                       \
    X(PFNGLCOPYTEXSUBIMAGE2DPROC, CopyTexSubImage2D)                                               \
    X(PFNGLCOPYTEXSUBIMAGE3DPROC, CopyTexSubImage3D)                                               \
    X(PFNGLCREATEPROGRAMPROC, CreateProgram)                                                       \
    X(PFNGLCREATESHADERPROC, CreateShader)                                                         \
    X(PFNGLDELETEBUFFERSPROC, DeleteBuffers)                                                       \
    X(PFNGLDELETEFRAMEBUFFERSPROC, DeleteFramebuffers)                                             \
    X(PFNGLDELETEPROGRAMPROC, DeleteProgram)                                                       \
    X(PFNGLDELETESHADERPROC, DeleteShader)                                                         \
    X(PFNGLDELETETEXTURESPROC, DeleteTextures)                                                     \
    X(PFNGLDELETEVERTEXARRAYSPROC, DeleteVertexArrays)                                             \
    X(PFNGLDEPTHFUNCPROC, DepthFunc)                                                               \
    X(PFNGLDEPTHMASKPROC, DepthMask)                                                               \
    X(PFNGLDEPTHRANGEPROC, DepthRange)                                                             \
    X(PFNGLDISABLEPROC, Disable)                                                                   \
    X(PFNGLDISABLEIPROC, Disablei)                                                                 \
    X(PFNGLDRAWARRAYSINSTANCEDPROC, DrawArraysInstanced)                                           \
    X(PFNGLENABLEPROC, Enable)                                                                     \
    X(PFNGLENABLEIPROC, Enablei)                                                                   \
    X(PFNGLENABLEVERTEXATTRIBARRAYPROC, EnableVertexAttribArray)                                   \
    X(PFNGLFINISHPROC, Finish)                                                                       \
    X(PFNGLFLUSHPROC, Flush)                                                                       \
    X(PFNGLFRAMEBUFFERTEXTURE2DPROC, FramebufferTexture2D)                                         \
    X(PFNGLFRAMEBUFFERTEXTURELAYERPROC, FramebufferTextureLayer)                                   \
    X(PFNGLGENBUFFERSPROC, GenBuffers)                                                             \
    X(PFNGLGENFRAMEBUFFERSPROC, GenFramebuffers)                                                   \
    X(PFNGLGENTEXTURESPROC, GenTextures)                                                           \
    X(PFNGLGENVERTEXARRAYSPROC, GenVertexArrays)                                                   \
    X(PFNGLGETBOOLEANI_VPROC, GetBooleani_v)                                                       \
    X(PFNGLGETDOUBLEVPROC, GetDoublev)                                                             \
    X(PFNGLGETFRAMEBUFFERATTACHMENTPARAMETERIVPROC, GetFramebufferAttachmentParameteriv)           \
    X(PFNGLGETINTEGERI_VPROC, GetIntegeri_v)                                                       \
    X(PFNGLGETINTEGERVPROC, GetIntegerv)                                                           \
    X(PFNGLGETPROGRAMINFOLOGPROC, GetProgramInfoLog)                                               \
    X(PFNGLGETPROGRAMIVPROC, GetProgramiv)                                                         \
    X(PFNGLGETQUERYIVPROC, GetQueryiv)                                                             \
    X(PFNGLGETSTRINGPROC, GetString)                                                               \
    X(PFNGLGETSTRINGIPROC, GetStringi)                                                             \
    X(PFNGLGETTEXLEVELPARAMETERIVPROC, GetTexLevelParameteriv)                                     \
    X(PFNGLGETUNIFORMLOCATIONPROC, GetUniformLocation)                                             \
    X(PFNGLISENABLEDPROC, IsEnabled)                                                               \
    X(PFNGLISENABLEDIPROC, IsEnabledi)                                                             \
    X(PFNGLLINKPROGRAMPROC, LinkProgram)                                                           \
    X(PFNGLLOGICOPPROC, LogicOp)                                                                   \
    X(PFNGLMULTIDRAWELEMENTSBASEVERTEXPROC, MultiDrawElementsBaseVertex)                           \
    X(PFNGLPIXELSTOREIPROC, PixelStorei)                                                           \
    X(PFNGLPOLYGONMODEPROC, PolygonMode)                                                           \
    X(PFNGLPROVOKINGVERTEXPROC, ProvokingVertex)                                                   \
    X(PFNGLREADBUFFERPROC, ReadBuffer)                                                             \
    X(PFNGLREADPIXELSPROC, ReadPixels)                                                             \
    X(PFNGLSCISSORPROC, Scissor)                                                                   \
    X(PFNGLSHADERSOURCEPROC, ShaderSource)                                                         \
    X(PFNGLTEXIMAGE2DPROC, TexImage2D)                                                             \
    X(PFNGLTEXIMAGE3DPROC, TexImage3D)                                                             \
    X(PFNGLTEXPARAMETERIPROC, TexParameteri)                                                       \
    X(PFNGLTEXSUBIMAGE2DPROC, TexSubImage2D)                                                       \
    X(PFNGLTEXSUBIMAGE3DPROC, TexSubImage3D)                                                       \
    X(PFNGLUNIFORM1IPROC, Uniform1i)                                                               \
    X(PFNGLUNIFORM2FPROC, Uniform2f)                                                               \
    X(PFNGLUNIFORM4FPROC, Uniform4f)                                                               \
    X(PFNGLUSEPROGRAMPROC, UseProgram)                                                             \
    X(PFNGLVERTEXATTRIBDIVISORPROC, VertexAttribDivisor)                                           \
    X(PFNGLVERTEXATTRIBPOINTERPROC, VertexAttribPointer)                                           \
    X(PFNGLVIEWPORTPROC, Viewport)

// Each of these functions is loaded only if the context has its feature.
#define QP_GL_OPTIONAL_FUNCTIONS(X)                                                                \
    X(PFNGLPIXELTRANSFERFPROC, PixelTransferf, QP_GL_COMPATIBILITY)                                \
    X(PFNGLLOADMATRIXDPROC, LoadMatrixd, QP_GL_IMAGING)                                            \
    X(PFNGLMATRIXMODEPROC, MatrixMode, QP_GL_IMAGING)                                              \
    X(PFNGLBLENDEQUATIONSEPARATEIPROC, BlendEquationSeparatei, QP_GL_INDEXED_BLEND)                \
    X(PFNGLBLENDEQUATIONIPROC, BlendEquationi, QP_GL_INDEXED_BLEND)                                \
    X(PFNGLBLENDFUNCSEPARATEIPROC, BlendFuncSeparatei, QP_GL_INDEXED_BLEND)                        \
    X(PFNGLPAUSETRANSFORMFEEDBACKPROC, PauseTransformFeedback, QP_GL_FEEDBACK_PAUSE)               \
    X(PFNGLRESUMETRANSFORMFEEDBACKPROC, ResumeTransformFeedback, QP_GL_FEEDBACK_PAUSE)             \
    X(PFNGLGETPROGRAMSTAGEIVPROC, GetProgramStageiv, QP_GL_SUBROUTINES)                            \
    X(PFNGLGETUNIFORMSUBROUTINEUIVPROC, GetUniformSubroutineuiv, QP_GL_SUBROUTINES)                \
    X(PFNGLUNIFORMSUBROUTINESUIVPROC, UniformSubroutinesuiv, QP_GL_SUBROUTINES)                    \
    X(PFNGLACTIVESHADERPROGRAMPROC, ActiveShaderProgram, QP_GL_PROGRAM_PIPELINES)                  \
    X(PFNGLDELETEPROGRAMPIPELINESPROC, DeleteProgramPipelines, QP_GL_PROGRAM_PIPELINES)            \
    X(PFNGLGENPROGRAMPIPELINESPROC, GenProgramPipelines, QP_GL_PROGRAM_PIPELINES)                  \
    X(PFNGLGETPROGRAMPIPELINEIVPROC, GetProgramPipelineiv, QP_GL_PROGRAM_PIPELINES)                \
    X(PFNGLDEPTHRANGEINDEXEDPROC, DepthRangeIndexed, QP_GL_VIEWPORT_ARRAY)                         \
    X(PFNGLSCISSORINDEXEDPROC, ScissorIndexed, QP_GL_VIEWPORT_ARRAY)                               \
    X(PFNGLVIEWPORTINDEXEDFPROC, ViewportIndexedf, QP_GL_VIEWPORT_ARRAY)                           \
    X(PFNGLCLIPCONTROLPROC, ClipControl, QP_GL_CLIP_CONTROL)
// clang-format on

typedef struct qp_gl_api {
#define QP_GL_MEMBER(type, name, ...) type name;
    QP_GL_FUNCTIONS(QP_GL_MEMBER)
    QP_GL_OPTIONAL_FUNCTIONS(QP_GL_MEMBER)
#undef QP_GL_MEMBER
} qp_gl_api;

/// What every part of the renderer needs in order to call GL, allocate and report errors.
typedef struct qp_gl_device {
    qp_context *ctx;
    qp_gl_api api;
    bool features[QP_GL_FEATURE_COUNT];
    int max_texture_px;
    GLuint draw_buffer_count; ///< The number of draw buffers that have state.
    /// The bottom left corner of the view in the framebuffer, while a list is drawn.
    int view_x_px, view_y_px;
    qp_irect scissor_box; ///< The pixels that the current list may write, with y up.
} qp_gl_device;

/// Loads the functions and queries the limits. Fails unless the current context has version 3.3 or
/// later.
qp_status qp_gl_device_init(qp_context *ctx, const qp_gl_desc *desc, qp_gl_device *device);

/// These functions set the state of viewport 0, and preserve that of the other viewports.
void qp_gl_set_viewport(const qp_gl_device *device, float x, float y, float width, float height);
void qp_gl_set_scissor_box(const qp_gl_device *device, int x, int y, int width, int height);

static inline GLint qp_gl_get_integer(const qp_gl_api *gl, GLenum name)
{
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

/// Converts a byte offset into a buffer to the pointer type that GL takes it as.
static inline const void *qp_gl_make_buffer_offset(size_t offset_bytes)
{
    return (const void *)offset_bytes; // NOLINT(performance-no-int-to-ptr)
}

#endif
