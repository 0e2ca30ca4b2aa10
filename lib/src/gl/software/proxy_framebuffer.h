// A framebuffer that takes llvmpipe's fast path, and holds a copy of one horizontal band of a host
// framebuffer that does not. Its rows have the same order in memory as the host's.
#ifndef QP_GL_SOFTWARE_PROXY_FRAMEBUFFER_H
#define QP_GL_SOFTWARE_PROXY_FRAMEBUFFER_H

#include "base/array.h"
#include "gl/software/host_target.h"
#include "gl/texture.h"

/// The height of a band. It is a multiple of llvmpipe's tile size.
static constexpr int QP_GL_BAND_HEIGHT_PX = 128;

/// A framebuffer object whose only attachment is `texture`.
typedef struct qp_gl_surface {
    GLuint framebuffer;
    GLenum format; ///< The channel order: GL_RGBA or GL_BGRA.
    qp_gl_texture texture;
} qp_gl_surface;

/// To initialize the proxy, set `device` and zero the rest.
typedef struct qp_gl_proxy {
    const qp_gl_device *device;
    qp_gl_surface bands[2];    ///< One band is copied while llvmpipe's threads draw into the other.
    qp_gl_surface staging;     ///< Pixels return through this surface if their order must change.
    QP_ARRAY(uint32_t) pixels; ///< Red and blue are swapped in this buffer.
} qp_gl_proxy;

/// The same pixels in the two framebuffers, with y up. In the proxy they start at row 0.
typedef struct qp_gl_proxy_region {
    qp_irect host_rect;
    int proxy_x;
    int band_index; ///< The element of qp_gl_proxy.bands.
} qp_gl_proxy_region;

void qp_gl_proxy_release(qp_gl_proxy *proxy);

uint64_t qp_gl_proxy_get_texture_bytes(const qp_gl_proxy *proxy);

/// Returns the time that loading and storing one pixel of `target` takes, in nanoseconds.
double qp_gl_proxy_estimate_copy_ns(const qp_gl_host_target *target);

// The remaining functions require QP_GL_SCOPE_READBACK, and change the framebuffer and texture
// bindings and the scissor box.

/// Allocates the storage for bands of `target` that are up to `width_px` wide.
qp_status qp_gl_proxy_reserve_storage(qp_gl_proxy *proxy, const qp_gl_host_target *target,
                                      int width_px);

/// Binds the band of `region` for drawing into that region.
void qp_gl_proxy_bind_region(const qp_gl_proxy *proxy, qp_gl_proxy_region region);

// Neither copy waits for draws into the other band.

/// Copies `region` from `target`.
void qp_gl_proxy_load_region(qp_gl_proxy *proxy, const qp_gl_host_target *target,
                             qp_gl_proxy_region region);

/// Copies `region` back to `target`.
void qp_gl_proxy_store_region(qp_gl_proxy *proxy, const qp_gl_host_target *target,
                              qp_gl_proxy_region region);

#endif
