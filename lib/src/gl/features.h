// The parts of OpenGL that only some of the supported contexts have. The renderer needs none of
// them to draw, but must save and restore their state where they exist.
#ifndef QP_GL_FEATURES_H
#define QP_GL_FEATURES_H

typedef enum qp_gl_feature {
    QP_GL_BASELINE, ///< The core profile of OpenGL 3.3.
    QP_GL_COMPATIBILITY,
    QP_GL_IMAGING,
    QP_GL_INDEXED_BLEND,
    QP_GL_SAMPLE_SHADING,
    QP_GL_FEEDBACK_PAUSE,
    QP_GL_SUBROUTINES,
    QP_GL_TESSELLATION,
    QP_GL_PROGRAM_PIPELINES,
    QP_GL_VIEWPORT_ARRAY,
    QP_GL_COMPUTE,
    QP_GL_CLIP_CONTROL,
    QP_GL_DEPTH_BOUNDS,
    QP_GL_CONSERVATIVE_RASTER_NV,
    QP_GL_CONSERVATIVE_RASTER_INTEL,
    QP_GL_PACK_INVERT,
    QP_GL_FEATURE_COUNT
} qp_gl_feature;

#endif
