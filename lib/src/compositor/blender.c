#include "compositor/blender.h"

#include <string.h>

// Without optimization, GCC rejects a constexpr variable as the argument of vector_size.
typedef uint32_t texel_vector __attribute__((vector_size(32)));
/// Every second channel of a texel_vector, each as wide as a product of two.
typedef uint16_t channel_vector __attribute__((vector_size(32)));
typedef uint8_t coverage_vector __attribute__((vector_size(8)));
typedef int32_t index_vector __attribute__((vector_size(32)));

static constexpr int LANE_COUNT = sizeof(texel_vector) / sizeof(uint32_t);
static constexpr bool IS_LITTLE_ENDIAN = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
static constexpr int ALPHA_SHIFT = IS_LITTLE_ENDIAN ? 24 : 0;
static constexpr uint32_t RED_BLUE_MASK = IS_LITTLE_ENDIAN ? 0x00FF00FF : 0xFF00FF00;
static constexpr uint32_t LOW_CHANNELS_MASK = 0x00FF00FF;

/// The constant arguments of blend_block(), from which the compiler makes one loop for each use.
typedef struct blend_mode {
    qp_sprite_kind kind;
    bool replaces; ///< The source's own alpha, without that of the tint, hides the destination.
    bool swaps_channels; ///< The source is RGBA, and the destination BGRA.
    bool clears_source;
} blend_mode;

typedef struct texel_block {
    uint8_t *destination;
    uint8_t *source; ///< The source is written only with `clears_source`.
    size_t destination_stride, source_stride;
    int width, height;
    uint32_t tint; ///< The tint is a texel in the destination's channel order.
} texel_block;

/// Computes (source * tint + destination * (255 - alpha)) / 255, with one rounding. Columns are the
/// outer loop, because most blocks are one or two vectors wide.
static QP_INLINE void blend_block(texel_block block, blend_mode mode)
{
    const texel_vector tint = (texel_vector){} + block.tint;
    const channel_vector tint_low = (channel_vector)(tint & LOW_CHANNELS_MASK);
    const channel_vector tint_high = (channel_vector)tint >> 8;
    const uint16_t tint_alpha = (uint8_t)(block.tint >> ALPHA_SHIFT);
    for (int x = 0; x < block.width; x += LANE_COUNT) {
        const texel_vector mask =
            (texel_vector)((index_vector){0, 1, 2, 3, 4, 5, 6, 7} < block.width - x);
        uint8_t *destination = block.destination + (size_t)x * QP_TEXEL_RGBA;
        for (size_t y = 0, offset = (size_t)x * mode.kind; y < (size_t)block.height;
             y++, offset += block.source_stride, destination += block.destination_stride) {
            texel_vector texels = mask, result;
            if (mode.kind == QP_SPRITE_COVERAGE) {
                coverage_vector bytes;
                memcpy(&bytes, block.source + offset, sizeof bytes);
                texels &= __builtin_convertvector(bytes, texel_vector);
            } else if (mode.kind == QP_SPRITE_RGBA) {
                memcpy(&texels, block.source + offset, sizeof texels);
                if (mode.clears_source)
                    memcpy(block.source + offset, &(texel_vector[]){texels & ~mask}, sizeof texels);
                texels &= mask;
            }
            if (mode.swaps_channels)
                texels =
                    (texels & ~RED_BLUE_MASK) | ((texels << 16 | texels >> 16) & RED_BLUE_MASK);
            const bool is_rgba = mode.kind == QP_SPRITE_RGBA;
            const texel_vector alphas =
                mode.kind == QP_SPRITE_COVERAGE ? texels : texels >> ALPHA_SHIFT & UINT8_MAX;
            channel_vector alpha = (channel_vector)(alphas | alphas << 16);
            channel_vector low = is_rgba ? (channel_vector)(texels & LOW_CHANNELS_MASK) : alpha;
            channel_vector high = is_rgba ? (channel_vector)texels >> 8 : alpha;
            if (!mode.replaces) {
                alpha = alpha * tint_alpha + 128;
                alpha = (alpha + (alpha >> 8)) >> 8;
            }
            memcpy(&result, destination, sizeof result);
            alpha ^= UINT8_MAX;
            low = low * tint_low + 128 + ((channel_vector)result & UINT8_MAX) * alpha;
            high = high * tint_high + 128 + ((channel_vector)result >> 8) * alpha;
            result = (texel_vector)((low + (low >> 8)) >> 8 | ((high + (high >> 8)) & 0xFF00));
            memcpy(destination, &result, sizeof result);
        }
    }
}

static QP_INLINE void fill_block(texel_block block)
{
    for (int x = 0; x < block.width; x += LANE_COUNT) {
        const texel_vector mask =
            (texel_vector)((index_vector){0, 1, 2, 3, 4, 5, 6, 7} < block.width - x);
        uint8_t *destination = block.destination + (size_t)x * QP_TEXEL_RGBA;
        for (int y = 0; y < block.height; y++, destination += block.destination_stride) {
            texel_vector texels;
            memcpy(&texels, destination, sizeof texels);
            texels = (texels & ~mask) | (mask & block.tint);
            memcpy(destination, &texels, sizeof texels);
        }
    }
}

static QP_INLINE uint32_t pack_color(qp_color color, bool is_bgra)
{
    uint32_t texel = 0;
    memcpy(&texel, &color, sizeof texel);
    const uint32_t swapped =
        (texel & ~RED_BLUE_MASK) | ((texel << 16 | texel >> 16) & RED_BLUE_MASK);
    return is_bgra ? swapped : texel;
}

/// Blends `layer` over `destination` with `opacity`, and makes it transparent again.
QP_VECTORIZED static void qp_merge_layer(qp_blend_layer *layer, uint8_t *destination, size_t stride,
                                         uint8_t opacity)
{
    const qp_ibox box = layer->ink_bounds;
    if (qp_ibox_is_empty(box))
        return;
    const size_t offset = (size_t)box.top * stride + (size_t)box.left * QP_TEXEL_RGBA;
    const texel_block block = {
        destination + offset, layer->texels.items + offset, stride, stride, box.right - box.left,
        box.bottom - box.top, opacity * 0x01010101U};
    if (opacity == UINT8_MAX)
        blend_block(block, (blend_mode){QP_SPRITE_RGBA, .replaces = true, .clears_source = true});
    else
        blend_block(block, (blend_mode){QP_SPRITE_RGBA, .clears_source = true});
    layer->ink_bounds = QP_EMPTY_IBOX;
}

/// Merges the layers that `group` does not continue, and selects the image for its sprites.
static void select_group(qp_blender *blender, qp_sprite_group group, uint8_t fade_opacity)
{
    const qp_blend_target *target = &blender->target;
    qp_blend_layer *shape = &blender->shape, *fade = &blender->fade;
    if (blender->group.fade_id)
        fade->ink_bounds = qp_ibox_union(fade->ink_bounds, shape->ink_bounds);
    qp_merge_layer(shape, blender->group.fade_id ? fade->texels.items : target->texels,
                   target->stride, UINT8_MAX);
    if (group.fade_id != blender->group.fade_id)
        qp_merge_layer(fade, target->texels, target->stride, blender->fade_opacity);
    blender->group = group;
    blender->fade_opacity = fade_opacity;

    // A shape needs no layer of its own if nothing lies beneath it.
    const bool has_backdrop =
        group.fade_id ? !qp_ibox_is_empty(fade->ink_bounds) : blender->has_ink;
    qp_blend_layer *layer = group.shape_id && has_backdrop ? shape : group.fade_id ? fade : nullptr;
    blender->current = layer ? layer->texels.items : target->texels;
    blender->current_ink_bounds = layer ? &layer->ink_bounds : nullptr;
}

QP_VECTORIZED static size_t qp_blend_sprites(qp_blender *blender, const qp_sprite *sprites,
                                             size_t sprite_count, const uint8_t *texels)
{
    const qp_blend_target target = blender->target;
    const qp_sprite *sprite = sprites;
    for (; sprite < sprites + sprite_count && sprite->kind != QP_SPRITE_FILTERED; sprite++) {
        if (memcmp(&sprite->group, &blender->group, sizeof sprite->group) != 0)
            select_group(blender, sprite->group, sprite->fade_opacity);
        blender->has_ink = true;
        if (blender->current_ink_bounds)
            *blender->current_ink_bounds =
                qp_ibox_union(*blender->current_ink_bounds, qp_sprite_get_bounds(sprite));
        const texel_block block = {
            blender->current + (size_t)sprite->top * target.stride +
                (size_t)sprite->left * QP_TEXEL_RGBA,
            sprite->kind == QP_SPRITE_SOLID ? nullptr : (uint8_t *)texels + sprite->source,
            target.stride,
            sprite->stride,
            sprite->right - sprite->left,
            sprite->bottom - sprite->top,
            pack_color(sprite->tint, target.is_bgra)};
        const bool replaces = sprite->group.shape_id || sprite->tint.a == UINT8_MAX;
        if (sprite->kind == QP_SPRITE_COVERAGE && replaces)
            blend_block(block, (blend_mode){QP_SPRITE_COVERAGE, .replaces = true});
        else if (sprite->kind == QP_SPRITE_COVERAGE)
            blend_block(block, (blend_mode){.kind = QP_SPRITE_COVERAGE});
        else if (sprite->kind == QP_SPRITE_RGBA)
            blend_block(block,
                        (blend_mode){QP_SPRITE_RGBA, replaces, .swaps_channels = target.is_bgra});
        else if (replaces)
            fill_block(block);
        else
            blend_block(block, (blend_mode){.kind = QP_SPRITE_SOLID});
    }
    return (size_t)(sprite - sprites);
}

void qp_blender_release(qp_context *ctx, qp_blender *blender)
{
    qp_free(ctx, blender->shape.texels.items);
    qp_free(ctx, blender->fade.texels.items);
}

/// The first `texels.count` bytes of a layer are zero whenever it is not in use.
static qp_status reserve_layer(qp_context *ctx, qp_blend_layer *layer, size_t byte_count)
{
    layer->ink_bounds = QP_EMPTY_IBOX;
    if (layer->texels.count >= byte_count)
        return QP_OK;
    const size_t extra_bytes = byte_count - layer->texels.count;
    QP_TRY(qp_array_reserve(ctx, &layer->texels, extra_bytes));
    memset(layer->texels.items + layer->texels.count, 0, extra_bytes);
    layer->texels.count = byte_count;
    return QP_OK;
}

qp_status qp_blender_begin(qp_context *ctx, qp_blender *blender, qp_blend_target target,
                           bool needs_layers)
{
    const size_t byte_count =
        needs_layers ? target.stride * (size_t)target.height + QP_BLENDER_SLACK_BYTES : 0;
    QP_TRY(reserve_layer(ctx, &blender->shape, byte_count));
    QP_TRY(reserve_layer(ctx, &blender->fade, byte_count));
    *blender = (qp_blender){target, blender->shape, blender->fade, .current = target.texels};
    return QP_OK;
}

size_t qp_blender_add_sprites(qp_blender *blender, const qp_sprite *sprites, size_t sprite_count,
                              const uint8_t *texels)
{
    return qp_blend_sprites(blender, sprites, sprite_count, texels);
}

void qp_blender_end(qp_blender *blender)
{
    select_group(blender, (qp_sprite_group){}, 0);
}
