// The content of one tile in a form that does not depend on its position: its key, and its image.
#ifndef QP_COMPOSITOR_TILE_H
#define QP_COMPOSITOR_TILE_H

#include "base/table.h"
#include "compositor/blender.h"
#include "compositor/tiler.h"

/// A zeroed tile is ready for qp_tile_load_sprites().
typedef struct qp_tile {
    qp_sprite_list content; ///< The sprites are clipped to the tile, and relative to its corner.
    int width, height;
    bool has_groups;
    qp_blender blender;
    QP_ARRAY(uint8_t) samples; ///< Scratch memory for one filtered sprite.
} qp_tile;

void qp_tile_release(qp_context *ctx, qp_tile *tile);

/// Makes the content that of the tile `tile_index` of `tiler`, which has divided `list`. There may
/// be no sprite in it.
qp_status qp_tile_load_sprites(qp_context *ctx, qp_tile *tile, const qp_sprite_list *list,
                               const qp_tiler *tiler, size_t tile_index);

/// Returns a hash of the content. `texels_version` identifies the buffer that its offsets refer to.
qp_key qp_tile_compute_key(const qp_tile *tile, uint64_t texels_version);

/// Blends the content, whose offsets refer to `texels`, into `target`.
qp_status qp_tile_compose(qp_context *ctx, qp_tile *tile, const uint8_t *texels,
                          qp_blend_target target);

#endif
