// The interface of the rectangle packers. A packer allocates rectangles in a square, and is
// independent of glyphs, textures and eviction.
#ifndef QP_ATLAS_PACKER_H
#define QP_ATLAS_PACKER_H

#include "base/context.h"
#include "base/geometry.h"

/// The first member of each packer's state. The state is one allocation: release it with qp_free().
typedef struct qp_packer {
    int size_px; ///< The width and height of the square.
} qp_packer;

/// Equal sequences of calls give equal positions. Only `create` allocates memory.
typedef struct qp_packer_ops {
    /// Returns NULL if allocation fails. Any rectangle up to `max_rect_px` fits in an empty packer.
    qp_packer *(*create)(qp_context *ctx, int size_px, int max_rect_px);
    /// Sets the position of `rect`, whose size is given, or returns false if it does not fit.
    bool (*insert_rect)(qp_packer *self, qp_irect *rect);
    /// Frees one inserted rectangle. A packer has either this function or `clear_rects`.
    void (*remove_rect)(qp_packer *self, qp_irect rect);
    /// Frees all rectangles.
    void (*clear_rects)(qp_packer *self);
} qp_packer_ops;

extern const qp_packer_ops qp_packer_grid, qp_packer_shelf, qp_packer_skyline;

#endif
