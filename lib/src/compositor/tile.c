#include "compositor/tile.h"

#include <string.h>

void qp_tile_release(qp_context *ctx, qp_tile *tile)
{
    qp_sprite_list_release(ctx, &tile->content);
    qp_blender_release(ctx, &tile->blender);
    qp_free(ctx, tile->samples.items);
}

/// Returns the id within a tile for the group `id`: the number of the sprite at which it begins.
static uint32_t renumber_group(uint32_t id, uint32_t previous_id, uint32_t previous_number,
                               size_t sprite_index)
{
    return id == previous_id ? previous_number : id ? (uint32_t)sprite_index + 1 : 0;
}

/// Copies `range`, which lies inside `bounds`.
static void copy_sprites(qp_sprite_list *content, const qp_sprite *sprites,
                         const qp_sprite_range *range, qp_ibox bounds)
{
    typedef int16_t edge_vector __attribute__((vector_size(4 * sizeof(int16_t))));
    const int16_t x = (int16_t)bounds.left, y = (int16_t)bounds.top;
    qp_sprite *copy = content->sprites.items + content->sprites.count;
    content->sprites.count += range->end - range->first;
    for (const qp_sprite *sprite = sprites + range->first, *end = sprites + range->end;
         sprite < end; sprite++, copy++) {
        edge_vector edges;
        memcpy(&edges, sprite, sizeof edges);
        edges -= (edge_vector){x, y, x, y};
        *copy = *sprite;
        memcpy(copy, &edges, sizeof edges);
    }
}

/// Copies the parts of `range` that lie inside `bounds`, and their filters.
static qp_status clip_sprites(qp_context *ctx, qp_sprite_list *content, const qp_sprite_list *list,
                              const qp_sprite_range *range, qp_ibox bounds)
{
    for (size_t i = range->first; i < range->end; i++) {
        const qp_sprite *sprite = &list->sprites.items[i];
        const qp_ibox box = qp_ibox_intersect(qp_sprite_get_bounds(sprite), bounds);
        if (qp_ibox_is_empty(box))
            continue;
        qp_sprite *copy = &qp_array_push(&content->sprites);
        *copy = *sprite;
        qp_sprite_set_bounds(copy, qp_ibox_translate(box, -bounds.left, -bounds.top));
        const int dx = box.left - sprite->left, dy = box.top - sprite->top;
        if (sprite->kind != QP_SPRITE_FILTERED) {
            copy->source += (uint32_t)dy * sprite->stride + (uint32_t)dx * sprite->kind;
            continue;
        }
        QP_TRY(qp_array_reserve(ctx, &content->filters, 1));
        copy->source = (uint32_t)content->filters.count;
        qp_sprite_filter *filter = &qp_array_push(&content->filters);
        *filter = list->filters.items[sprite->source];
        filter->x += dx;
        filter->y += dy;
    }
    return QP_OK;
}

/// Replaces the ids of the groups by ones that depend only on the tile. Returns whether it has any.
static bool renumber_groups(qp_sprite_list *content)
{
    qp_sprite_group ids = {}, numbers = {};
    bool has_groups = false;
    for (size_t i = 0; i < content->sprites.count; i++) {
        const qp_sprite_group next = content->sprites.items[i].group;
        if (memcmp(&next, &ids, sizeof ids) != 0) {
            numbers.shape_id = renumber_group(next.shape_id, ids.shape_id, numbers.shape_id, i);
            numbers.fade_id = renumber_group(next.fade_id, ids.fade_id, numbers.fade_id, i);
            ids = next;
            has_groups = true;
        }
        content->sprites.items[i].group = numbers;
    }
    return has_groups;
}

qp_status qp_tile_load_sprites(qp_context *ctx, qp_tile *tile, const qp_sprite_list *list,
                               const qp_tiler *tiler, size_t tile_index)
{
    const qp_region *region = &tiler->tiles.items[tile_index];
    const qp_ibox bounds = region->bounds;
    qp_sprite_list *content = &tile->content;
    content->sprites.count = content->filters.count = 0;
    for (size_t i = 0; i < region->index_count; i++) {
        const qp_sprite_range *range =
            &tiler->ranges.items[tiler->indices.items[region->first_index + i]];
        QP_TRY(qp_array_reserve(ctx, &content->sprites, range->end - range->first));
        if (list->filters.count == 0 && qp_ibox_contains(bounds, range->bounds))
            copy_sprites(content, list->sprites.items, range, bounds);
        else
            QP_TRY(clip_sprites(ctx, content, list, range, bounds));
    }
    tile->width = bounds.right - bounds.left;
    tile->height = bounds.bottom - bounds.top;
    tile->has_groups = list->group_count > 0 && renumber_groups(content);
    return QP_OK;
}

qp_key qp_tile_compute_key(const qp_tile *tile, uint64_t texels_version)
{
    const qp_sprite_list *content = &tile->content;
    qp_key key = qp_hash_bytes(content->sprites.items, content->sprites.count * sizeof(qp_sprite));
    key.low += texels_version;
    key.high += (uint64_t)tile->width << 32 | (uint64_t)tile->height;
    if (content->filters.count == 0)
        return key;
    const qp_key keys[] = {key, qp_hash_bytes(content->filters.items,
                                              content->filters.count * sizeof(qp_sprite_filter))};
    return qp_hash_bytes(keys, sizeof keys);
}

static qp_status blend_filtered_sprite(qp_context *ctx, qp_tile *tile, qp_sprite sprite,
                                       const uint8_t *texels)
{
    const qp_sprite_filter *filter = &tile->content.filters.items[sprite.source];
    const qp_sampler sampler = {{filter->format, filter->width, filter->height,
                                 .stride = filter->stride,
                                 .texels = filter->width ? texels + filter->offset : nullptr},
                                filter->sampling,
                                filter->edge,
                                filter->quad};
    const int width = sprite.right - sprite.left, height = sprite.bottom - sprite.top;
    sprite.kind = (qp_sprite_kind)qp_sampler_get_format(&sampler);
    sprite.source = 0;
    sprite.stride = (uint32_t)width * sprite.kind;
    QP_TRY(qp_array_reserve(ctx, &tile->samples,
                            sprite.stride * (size_t)height + QP_SAMPLER_SLACK_BYTES +
                                QP_BLENDER_SLACK_BYTES));
    qp_sampler_sample_box(&sampler, &filter->map,
                          (qp_ibox){filter->x, filter->y, filter->x + width, filter->y + height},
                          tile->samples.items, sprite.stride);
    qp_blender_add_sprites(&tile->blender, &sprite, 1, tile->samples.items);
    return QP_OK;
}

qp_status qp_tile_compose(qp_context *ctx, qp_tile *tile, const uint8_t *texels,
                          qp_blend_target target)
{
    QP_TRY(qp_blender_begin(ctx, &tile->blender, target, tile->has_groups));
    const qp_sprite *sprite = tile->content.sprites.items;
    const qp_sprite *end = sprite + tile->content.sprites.count;
    qp_status status = QP_OK;
    while (status == QP_OK && sprite < end) {
        if (sprite->kind == QP_SPRITE_FILTERED)
            status = blend_filtered_sprite(ctx, tile, *sprite++, texels);
        else
            sprite +=
                qp_blender_add_sprites(&tile->blender, sprite, (size_t)(end - sprite), texels);
    }
    qp_blender_end(&tile->blender);
    return status;
}
