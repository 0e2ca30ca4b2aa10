/// The renderer for OpenGL 3.3 to 4.6, core or compatibility profile. It links no GL library.
///
/// The renderer draws into draw buffer 0 of the bound draw framebuffer, by default over a viewport
/// of the view's size at (0, 0). It sets all the state that it relies on and restores all that it
/// changes. A multisampled framebuffer receives the same pixels as any other. The GL context must
/// be current in qp_gl_create(), qp_frame_end() and qp_gl_destroy().
///
/// Text is part of an active query or conditional render, like any other draw. Active transform
/// feedback is paused, which needs OpenGL 4.0 or GL_ARB_transform_feedback2.
#ifndef QUADPROOF_GL_H
#define QUADPROOF_GL_H

#include <quadproof/quadproof.h>

/// Both pipelines draw the same image on any driver.
typedef enum qp_pipeline {
    QP_PIPELINE_AUTO,     ///< Selects `software` if GL_RENDERER is a software driver, else `gpu`.
    QP_PIPELINE_GPU,      ///< Uses texture arrays and a few large draw calls.
    QP_PIPELINE_SOFTWARE, ///< Draws in the form that llvmpipe's fast path requires.
    QP_PIPELINE_COUNT,
} qp_pipeline;

typedef void (*qp_gl_proc)(void);

typedef struct qp_gl_desc {
    qp_gl_proc (*get_proc_address)(const char *name); ///< For example, eglGetProcAddress.
    qp_pipeline pipeline;
    /// Puts the bottom left corner of the view at that of the viewport that is set during
    /// qp_frame_end(), instead of at (0, 0). The view keeps its own size.
    bool use_host_viewport_origin;
    /// Clips text to the scissor box if GL_SCISSOR_TEST is enabled during qp_frame_end().
    bool use_host_scissor;
} qp_gl_desc;

typedef struct qp_gl qp_gl;

/// Creates a renderer for the current GL context. Destroy the renderer before `ctx`. To move to
/// another GL context, create a new renderer and a new canvas: fonts, layouts, labels and sequences
/// remain valid.
///
/// Errors: QP_ERR_ARGUMENT, QP_ERR_RENDERER.
QP_API qp_status qp_gl_create(qp_context *ctx, const qp_gl_desc *desc, qp_gl **out);
QP_API void qp_gl_destroy(qp_gl *gl);

/// Frees `gl` without any GL call, which could delete objects of whichever context is current. Call
/// it instead of qp_gl_destroy() if the GL context is lost or already destroyed. `gl` may be NULL.
QP_API void qp_gl_abandon(qp_gl *gl);

/// Returns the renderer to pass to qp_canvas_create(). The pointer is valid as long as `gl` is.
QP_API qp_renderer *qp_gl_renderer(qp_gl *gl);

/// Returns the pipeline in use, which is never QP_PIPELINE_AUTO.
QP_API qp_pipeline qp_gl_pipeline(const qp_gl *gl);

/// Returns the size of the renderer's GL textures. The `software` pipeline stores coverage at four
/// bytes per texel and may add a proxy framebuffer, so the size can exceed qp_stats.texture_bytes.
QP_API uint64_t qp_gl_texture_bytes(const qp_gl *gl);

/// Returns the name used on the command line, or NULL for an invalid value.
QP_API const char *qp_pipeline_name(qp_pipeline pipeline);

#endif
