// Blends pixel-aligned sprites into an image of four premultiplied channels.
#ifndef QP_COMPOSITOR_BLENDER_H
#define QP_COMPOSITOR_BLENDER_H

#include "compositor/sprite.h"

/// The blender reads this many bytes past the end of a row of a sprite, and rewrites as many past
/// the end of a row of its image with their own values.
static constexpr size_t QP_BLENDER_SLACK_BYTES = 32;

typedef struct qp_blend_target {
    uint8_t *texels; ///< The texels must be transparent at first.
    size_t stride;
    int height;
    bool is_bgra;
} qp_blend_target;

/// A transparent image of the target's size, in which a shape or a fade accumulates.
typedef struct qp_blend_layer {
    QP_ARRAY(uint8_t) texels;
    qp_ibox ink_bounds;
} qp_blend_layer;

/// A zeroed blender is ready for qp_blender_begin().
typedef struct qp_blender {
    qp_blend_target target;
    qp_blend_layer shape, fade;
    qp_sprite_group group; ///< The group of the last sprite.
    uint8_t fade_opacity;
    bool has_ink;                ///< Whether the target has received a sprite.
    uint8_t *current;            ///< The texels that receive the sprites of `group`.
    qp_ibox *current_ink_bounds; ///< The bounds of the layer of `current`, or NULL for the target.
} qp_blender;

void qp_blender_release(qp_context *ctx, qp_blender *blender);

/// Starts an image. `needs_layers` must be set if its sprites will have a fade, or several groups.
qp_status qp_blender_begin(qp_context *ctx, qp_blender *blender, qp_blend_target target,
                           bool needs_layers);

/// Blends the leading `sprites` that are not filtered, and returns their number. They must lie
/// inside the target, and their sources are offsets in `texels`.
size_t qp_blender_add_sprites(qp_blender *blender, const qp_sprite *sprites, size_t sprite_count,
                              const uint8_t *texels);

/// Completes the image. A blender that is used again needs this call even after a failure.
void qp_blender_end(qp_blender *blender);

#endif
