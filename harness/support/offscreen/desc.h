// The options of an offscreen context.
#ifndef QH_SUPPORT_OFFSCREEN_DESC_H
#define QH_SUPPORT_OFFSCREEN_DESC_H

typedef enum qh_gl_backend {
    QH_GL_BACKEND_AUTO, ///< OSMesa if it is installed, and otherwise EGL.
    QH_GL_BACKEND_OSMESA,
    QH_GL_BACKEND_EGL, ///< EGL's software device.
    QH_GL_BACKEND_GPU, ///< EGL's first hardware device.
    QH_GL_BACKEND_COUNT,
} qh_gl_backend;

typedef struct qh_offscreen_desc {
    qh_gl_backend backend;
    bool compatibility; ///< Requests the compatibility profile instead of the core profile.
    bool stencil;       ///< Adds an 8-bit stencil buffer to QH_TARGET_RGBA_DEPTH.
} qh_offscreen_desc;

#endif
