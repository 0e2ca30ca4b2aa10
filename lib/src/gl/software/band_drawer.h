// Collects consecutive batches of rectangles that neither test nor write depth. If the host's
// framebuffer cannot take llvmpipe's fast path and the batches cover enough of it, they are drawn
// through a proxy framebuffer, one horizontal band at a time. Otherwise they are drawn directly.
#ifndef QP_GL_SOFTWARE_BAND_DRAWER_H
#define QP_GL_SOFTWARE_BAND_DRAWER_H

#include "gl/software/proxy_framebuffer.h"
#include "gl/software/rect_drawer.h"

typedef struct qp_gl_pending_batch {
    const qp_batch *batch;
    const qp_gl_texture *texture, *white_texture;
} qp_gl_pending_batch;

/// To initialize the drawer, set `device`, `rect_drawer` and `proxy.device`, and zero the rest.
typedef struct qp_gl_band_drawer {
    const qp_gl_device *device;
    qp_gl_rect_drawer *rect_drawer;
    qp_gl_proxy proxy;
    bool should_flush_early; ///< The next frame will probably use the proxy, as the last one did.
    QP_ARRAY(qp_gl_pending_batch) pending_batches;
    QP_ARRAY(qp_ibox) quad_bounds; ///< The visible pixels of each pending quad.
    QP_ARRAY(qp_ibox) band_bounds; ///< The bounding box of those pixels within each band.
    QP_ARRAY(qp_quad) band_quads;  ///< The quads of one batch that overlap one band.
} qp_gl_band_drawer;

void qp_gl_band_drawer_release(qp_gl_band_drawer *drawer);

/// Call this function for each list, before its first batch.
void qp_gl_band_drawer_begin_list(qp_gl_band_drawer *drawer, const qp_draw_list *list);

/// Draws or defers `batch`, which must satisfy qp_gl_should_draw_as_rects(). The other arguments
/// are those of qp_gl_rect_drawer_draw_batch().
qp_status qp_gl_band_drawer_add_batch(qp_gl_band_drawer *drawer, const qp_draw_list *list,
                                      const qp_batch *batch, const qp_gl_texture *texture,
                                      const qp_gl_texture *white_texture);

/// Draws the pending batches, and then sets the state of `next_batch` unless it is NULL.
qp_status qp_gl_band_drawer_flush_batches(qp_gl_band_drawer *drawer, const qp_draw_list *list,
                                          const qp_batch *next_batch);

#endif
