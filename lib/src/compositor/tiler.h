// Divides the ink of a list of sprites among rectangular tiles. It cuts between the sprites where
// it can, so text that scrolls or stays gets the same tiles in every frame. The tiles are disjoint,
// except that scattered glyphs get one each.
#ifndef QP_COMPOSITOR_TILER_H
#define QP_COMPOSITOR_TILER_H

#include "compositor/sprite.h"

/// A box, and the ranges of sprites whose bounds intersect it.
typedef struct qp_region {
    qp_ibox bounds;
    uint32_t first_index, index_count; ///< A range of qp_tiler.indices.
} qp_region;

/// A zeroed tiler is ready for use.
typedef struct qp_tiler {
    QP_ARRAY(qp_region) tiles; ///< The result, in drawing order.
    QP_ARRAY(qp_sprite_range) ranges;
    QP_ARRAY(uint32_t) indices; ///< The indices of each region's `ranges`, in drawing order.
    QP_ARRAY(qp_region) pending_regions;
} qp_tiler;

void qp_tiler_release(qp_context *ctx, qp_tiler *tiler);

/// Replaces `tiler->tiles` by the tiles of `list`, each of at most `max_size_px` a side. The list
/// must not be empty, and its sprites must lie within 0..QP_MAX_VIEW_PX.
qp_status qp_tiler_divide_sprites(qp_context *ctx, qp_tiler *tiler, const qp_sprite_list *list,
                                  int max_size_px);

#endif
