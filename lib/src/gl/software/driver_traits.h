// The properties of llvmpipe that vary between versions and machines. Other drivers have none of
// them.
#ifndef QP_GL_SOFTWARE_DRIVER_TRAITS_H
#define QP_GL_SOFTWARE_DRIVER_TRAITS_H

#include "gl/api.h"

typedef struct qp_gl_driver_traits {
    bool has_fast_path;        ///< The driver draws rectangles quickly into a BGRA target.
    bool has_rgba_fast_path;   ///< It does so into an RGBA target too.
    bool has_fast_blit_to_rgb; ///< A blit to a target without alpha runs no shader.
    /// The fast path applies glBlendColor() correctly. Later versions misread it on an RGBA target.
    bool has_fast_blend_color;
    long thread_count; ///< The number of threads that rasterize, which may be 0.
} qp_gl_driver_traits;

qp_gl_driver_traits qp_gl_detect_driver_traits(const qp_gl_device *device);

#endif
