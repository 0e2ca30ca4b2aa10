// The compositor's input: glyphs and boxes that are placed on a grid of pixels, in drawing order.
#ifndef QP_COMPOSITOR_SPRITE_H
#define QP_COMPOSITOR_SPRITE_H

#include "base/array.h"
#include "raster/sampler.h"

typedef enum qp_sprite_kind : uint8_t {
    QP_SPRITE_SOLID,
    QP_SPRITE_COVERAGE = QP_TEXEL_COVERAGE, ///< One texel for each pixel, as in QP_SPRITE_RGBA.
    QP_SPRITE_RGBA = QP_TEXEL_RGBA,
    QP_SPRITE_FILTERED,
} qp_sprite_kind;

/// How a sprite combines with the others. An id is shared by consecutive sprites, and 0 means none.
typedef struct qp_sprite_group {
    /// The sprites of one shape replace each other in proportion to their alpha, so that a
    /// translucent shape covers a pixel only once.
    uint32_t shape_id;
    /// The sprites and shapes of one fade are blended together first, and then by its opacity.
    uint32_t fade_id;
} qp_sprite_group;

/// The struct has no padding, so it is hashed as bytes.
typedef struct qp_sprite {
    int16_t left, top, right, bottom; ///< The covered pixels, of which there is at least one.
    /// The offset in a shared buffer of the texel at (`left`, `top`), or the index of a filter.
    uint32_t source;
    uint32_t stride; ///< The bytes from one row of texels to the next.
    qp_color tint;   ///< The premultiplied color that multiplies the texels.
    qp_sprite_group group;
    qp_sprite_kind kind;
    uint8_t fade_opacity;
    uint16_t unused;
} qp_sprite;

/// The image of a QP_SPRITE_FILTERED sprite, and its transform. The struct has no padding.
typedef struct qp_sprite_filter {
    qp_texel_map map;
    int x, y; ///< The input of `map` at the sprite's top left pixel.
    /// The remaining fields are those of qp_sampler. A `width` of 0 denotes a solid box.
    uint32_t offset, stride;
    int width, height;
    qp_texel_format format;
    qp_sampling sampling;
    qp_field_edge edge;
    qp_fbox quad;
} qp_sprite_filter;

/// Consecutive sprites of a list that are close together, such as a few words.
typedef struct qp_sprite_range {
    qp_ibox bounds;
    uint32_t first, end;
} qp_sprite_range;

/// A zeroed list is empty.
typedef struct qp_sprite_list {
    QP_ARRAY(qp_sprite) sprites;
    QP_ARRAY(qp_sprite_filter) filters;
    uint32_t group_count; ///< The last id of a shape or a fade.
} qp_sprite_list;

static inline qp_ibox qp_sprite_get_bounds(const qp_sprite *sprite)
{
    return (qp_ibox){sprite->left, sprite->top, sprite->right, sprite->bottom};
}

static inline void qp_sprite_set_bounds(qp_sprite *sprite, qp_ibox bounds)
{
    sprite->left = (int16_t)bounds.left;
    sprite->top = (int16_t)bounds.top;
    sprite->right = (int16_t)bounds.right;
    sprite->bottom = (int16_t)bounds.bottom;
}

static inline void qp_sprite_list_release(qp_context *ctx, qp_sprite_list *list)
{
    qp_free(ctx, list->sprites.items);
    qp_free(ctx, list->filters.items);
}

#endif
