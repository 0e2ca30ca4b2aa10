#include "draw/composite.h"
#include "compositor/blender.h"
#include "raster/blend.h"

#include <string.h>

static qp_color get_member_color(const qp_composite *composite, uint32_t member_index)
{
    return composite->grid->entries[composite->members[member_index].id.command_index].color;
}

static uint32_t get_shape_number(const qp_composite *composite, uint32_t member_index)
{
    return composite->grid->entries[composite->members[member_index].id.command_index].shape_number;
}

/// Returns the straight color of a member in an RGBA composite, whose quads apply the highest
/// alpha.
static qp_color get_relative_color(const qp_composite *composite, uint32_t member_index)
{
    qp_color color = get_member_color(composite, member_index);
    color.a = (uint8_t)((color.a * UINT8_MAX + composite->max_alpha / 2) / composite->max_alpha);
    return color;
}

qp_composite qp_make_composite(const qp_pass_grid *grid, const qp_overlap_cache *cache,
                               const qp_overlap_component *component)
{
    const qp_overlap_member *members = cache->members.items;
    qp_composite composite = {grid, members, component, .format = QP_TEXEL_COVERAGE};
    const qp_color first_color = get_member_color(&composite, component->first_member);
    bool needs_colors = component->has_color_glyphs;
    const uint32_t first_shape = get_shape_number(&composite, component->first_member);
    const uint8_t opacity = grid->pass->opacity;
    const bool is_fade = opacity < UINT8_MAX;
    uint8_t max_alpha = is_fade ? UINT8_MAX : first_color.a;
    for (uint32_t i = component->first_member; grid->pass->command_count > 1 && i != QP_NONE;
         i = members[i].next_member) {
        const qp_color color = get_member_color(&composite, i);
        needs_colors |= memcmp(&color, &first_color, sizeof color) != 0 ||
                        (is_fade && color.a < UINT8_MAX &&
                         (first_shape == 0 || get_shape_number(&composite, i) != first_shape));
        max_alpha = color.a > max_alpha ? color.a : max_alpha;
    }
    composite.max_alpha = max_alpha;
    if (!needs_colors) {
        composite.color = qp_premultiply_color(qp_fade_color(first_color, opacity));
        return composite;
    }
    composite.format = QP_TEXEL_RGBA;
    const uint8_t alpha = is_fade ? opacity : max_alpha;
    composite.color = (qp_color){alpha, alpha, alpha, alpha};
    for (uint32_t i = component->first_member; i != QP_NONE; i = members[i].next_member) {
        const struct {
            qp_key previous_hash;
            uint32_t is_fade, shape_number, element_count;
            qp_color color;
        } fields = {composite.colors_hash, is_fade, get_shape_number(&composite, i),
                    members[i].element_count, get_relative_color(&composite, i)};
        composite.colors_hash = qp_hash_bytes(&fields, sizeof fields);
    }
    return composite;
}

/// Blends whole vectors, and so reads and rewrites up to LANE_COUNT bytes past the end of each row.
static void blend_coverage(uint8_t *destination, size_t stride, qp_bitmap source)
{
    constexpr int LANE_COUNT = 16;
    static_assert(LANE_COUNT <= QP_BLENDER_SLACK_BYTES);
    for (int x = 0; x < source.width; x += LANE_COUNT) {
        const uint8_t used_lane_count = (uint8_t)qp_min(source.width - x, LANE_COUNT);
        uint8_t mask[LANE_COUNT];
#pragma GCC unroll 1
        for (uint8_t i = 0; i < LANE_COUNT; i++)
            mask[i] = i < used_lane_count ? UINT8_MAX : 0;
        for (int y = 0; y < source.height; y++) {
            uint8_t *restrict texels = destination + (size_t)y * stride + x;
            uint8_t coverage[LANE_COUNT];
            memcpy(coverage, qp_bitmap_get_row(&source, y) + x, sizeof coverage);
#pragma GCC unroll 1
            for (int i = 0; i < LANE_COUNT; i++)
                texels[i] = (uint8_t)qp_blend_src_over(texels[i], coverage[i] & mask[i]);
        }
    }
}

/// Returns the fields that the sprites of a member's elements of `format` share.
static qp_sprite make_sprite(const qp_composite *composite, uint32_t member_index,
                             qp_texel_format format)
{
    const qp_pass_grid *grid = composite->grid;
    const qp_draw_command *command =
        &grid->commands[composite->members[member_index].id.command_index];
    qp_color tint = qp_premultiply_color(get_relative_color(composite, member_index));
    if (format == QP_TEXEL_RGBA && !qp_font_get_baked_info(command->paint.raster.font).is_tinted)
        tint = (qp_color){tint.a, tint.a, tint.a, tint.a};
    // The quads apply the opacity of a fade, and any other pass is a single shape.
    const bool is_fade = grid->pass->opacity < UINT8_MAX;
    return (qp_sprite){.tint = tint,
                       .group.shape_id = is_fade ? get_shape_number(composite, member_index) : 1,
                       .kind = (qp_sprite_kind)format};
}

/// Blends an element of a member into the target of `blender`, which is the image of `tile`.
static void blend_element(const qp_composite *composite, uint32_t member_index,
                          qp_element_sampler sampler, qp_ibox tile, qp_blender *blender)
{
    const qp_blend_target *target = &blender->target;
    const qp_ibox box = qp_ibox_intersect(sampler.element->geometry.bounds, tile);
    uint8_t buffer[QP_STRIP_BUFFER_BYTES];
    for (qp_ibox strip = qp_get_strip(box, box.top); strip.top < box.bottom;
         strip = qp_get_strip(box, strip.bottom)) {
        const qp_bitmap samples = qp_element_sampler_sample_strip(&sampler, strip, buffer);
        const qp_ibox bounds = qp_ibox_translate(strip, -tile.left, -tile.top);
        if (composite->format == QP_TEXEL_COVERAGE) {
            blend_coverage(target->texels + (size_t)bounds.top * target->stride + bounds.left,
                           target->stride, samples);
            continue;
        }
        qp_sprite sprite = make_sprite(composite, member_index, samples.format);
        qp_sprite_set_bounds(&sprite, bounds);
        sprite.stride = (uint32_t)samples.stride;
        qp_blender_add_sprites(blender, &sprite, 1, samples.texels);
    }
}

static qp_status blend_member(const qp_composite *composite, uint32_t member_index, qp_ibox tile,
                              qp_blender *blender)
{
    const qp_pass_grid *grid = composite->grid;
    const qp_overlap_member *member = &composite->members[member_index];
    qp_pass_element elements[QP_MAX_MEMBER_ELEMENTS];
    qp_element_filter filters[QP_MAX_MEMBER_ELEMENTS];
    qp_element_list list = {{elements, 0, QP_MAX_MEMBER_ELEMENTS},
                            {filters, 0, QP_MAX_MEMBER_ELEMENTS},
                            grid->bitmap_cache->clear_count};
    QP_TRY(qp_pass_grid_add_elements(grid, member->id, member->element_count, &list));
    for (qp_pass_element *element = elements; element < elements + list.elements.count; element++) {
        if (!qp_ibox_overlaps(element->geometry.bounds, tile))
            continue;
        if (grid->bitmap_cache->clear_count != list.clear_count)
            QP_TRY(qp_pass_grid_reload_images(grid, element, element));
        blend_element(composite, member_index, qp_make_element_sampler(grid, &list, element), tile,
                      blender);
    }
    return QP_OK;
}

/// Returns the first member from `member_index` on that intersects `tile`, or QP_NONE.
static uint32_t find_member_in_tile(const qp_overlap_member *members, uint32_t member_index,
                                    qp_ibox tile)
{
    while (member_index != QP_NONE && !qp_ibox_overlaps(members[member_index].bounds, tile))
        member_index = members[member_index].next_member;
    return member_index;
}

/// Blends the members that intersect `tile` into `texels`, which are transparent.
static qp_status compose_tile(qp_context *ctx, const qp_composite *composite, qp_ibox tile,
                              uint8_t *texels, size_t stride)
{
    const qp_overlap_member *members = composite->members;
    qp_blender blender = {};
    qp_status status = qp_blender_begin(
        ctx, &blender, (qp_blend_target){texels, stride, .height = tile.bottom - tile.top},
        composite->grid->pass->opacity < UINT8_MAX && composite->format == QP_TEXEL_RGBA);
    for (uint32_t index = find_member_in_tile(members, composite->component->first_member, tile);
         status == QP_OK && index != QP_NONE;
         index = find_member_in_tile(members, members[index].next_member, tile))
        status = blend_member(composite, index, tile, &blender);
    if (status == QP_OK)
        qp_blender_end(&blender);
    qp_blender_release(ctx, &blender);
    return status;
}

/// Leaves `*out` unchanged if no member intersects `tile`.
static qp_status insert_tile(const qp_composite *composite, qp_atlas *atlas, qp_ibox tile,
                             qp_key key, const qp_atlas_entry **out)
{
    if (find_member_in_tile(composite->members, composite->component->first_member, tile) ==
        QP_NONE)
        return QP_OK;
    const qp_image_info image = {.format = composite->format,
                                 .width = tile.right - tile.left,
                                 .height = tile.bottom - tile.top,
                                 .is_composite = true};
    uint8_t *texels = nullptr;
    QP_TRY(qp_slot_cache_insert_entry(&atlas->slot_cache, key, image, out, &texels));
    const size_t stride = (size_t)(*out)->slot.width * image.format;
    memset(texels, 0, stride * (*out)->slot.height);
    return compose_tile(atlas->env.ctx, composite, tile,
                        texels + QP_GUTTER_PX * (stride + image.format), stride);
}

static qp_key compute_tile_key(const qp_composite *composite, qp_ibox tile)
{
    const qp_overlap_component *component = composite->component;
    if (composite->format == QP_TEXEL_COVERAGE &&
        memcmp(&tile, &component->bounds, sizeof tile) == 0)
        return component->key;
    const struct {
        qp_key geometry_hash, colors_hash;
        qp_ibox tile;
    } fields = {component->key, composite->colors_hash,
                qp_ibox_translate(tile, -component->bounds.left, -component->bounds.top)};
    return qp_hash_bytes(&fields, sizeof fields);
}

qp_status qp_composite_get_tile(const qp_composite *composite, qp_atlas *atlas, qp_ibox tile,
                                const qp_atlas_entry **out)
{
    const qp_key key = compute_tile_key(composite, tile);
    *out = qp_slot_cache_find_entry(&atlas->slot_cache, key);
    if (!*out)
        QP_TRY_PROFILED(atlas->env.profiler, &atlas->env.stats->pack_ns,
                        insert_tile(composite, atlas, tile, key, out));
    return QP_OK;
}

qp_status qp_composite_get_bitmap(const qp_composite *composite, uint32_t *index)
{
    qp_bitmap_cache *cache = composite->grid->bitmap_cache;
    const qp_ibox bounds = composite->component->bounds;
    const qp_key key = compute_tile_key(composite, bounds);
    *index = qp_table_find(&cache->by_key, key);
    if (*index != QP_NONE)
        return QP_OK;
    const int width = bounds.right - bounds.left, height = bounds.bottom - bounds.top;
    const size_t stride = (size_t)width * composite->format;
    uint8_t *texels = qp_alloc(cache->env.ctx, stride * (size_t)height + QP_BLENDER_SLACK_BYTES);
    qp_status status =
        texels ? compose_tile(cache->env.ctx, composite, bounds, texels, stride) : QP_ERR_NO_MEMORY;
    const qp_bitmap bitmap = {composite->format, width, height, .stride = (ptrdiff_t)stride,
                              .texels = texels};
    if (status == QP_OK)
        status = qp_bitmap_cache_insert_bitmap(cache, key, bitmap, index);
    qp_free(cache->env.ctx, texels);
    return status;
}

qp_draw_command qp_composite_make_command(const qp_composite *composite, const qp_view *view,
                                          qp_ibox tile)
{
    const qp_pass_grid *grid = composite->grid;
    const uint32_t index = composite->members[composite->component->first_member].id.command_index;
    qp_draw_command command = grid->commands[index];
    command.paint.color = composite->color;
    command.paint.edge = (qp_field_edge){};
    command.clip = (qp_fbox){-INFINITY, -INFINITY, INFINITY, INFINITY};
    if (grid->is_texel_space) {
        const qp_vec2 offset = grid->entries[index].texel_offset;
        command.origin =
            qp_point_add(command.origin,
                         qp_point_add(qp_point_scale(command.x_axis, (float)tile.left - offset.x),
                                      qp_point_scale(command.y_axis, (float)tile.top - offset.y)));
        return command;
    }

    // The depth of a plane is a linear function of the pixel, so the quad gets the glyphs' depths.
    const float x = (float)(grid->pass->anchor_x + tile.left);
    const float y = (float)(grid->pass->anchor_y + tile.top);
    const qp_depth_plane plane = qp_pass_grid_compute_depth_plane(grid, index, tile.left, tile.top);
    command.origin = (qp_point){x, y, plane.depth, 1};
    command.x_axis = (qp_point){.x = 1, .z = plane.x_slope};
    command.y_axis = (qp_point){.y = 1, .z = plane.y_slope};
    // Filtering changes no texel at its center, and keeps the quad in the batch of its neighbors.
    if (command.sampling == QP_SAMPLING_BILINEAR)
        return command;
    command.clipped = false;
    command.clip = (qp_fbox){-x, -y, (float)view->width_px - x, (float)view->height_px - y};
    const bool is_tilted = plane.x_slope != 0 || plane.y_slope != 0;
    command.sampling = is_tilted ? QP_SAMPLING_NEAREST : QP_SAMPLING_ALIGNED;
    command.paint.margin = 0;
    return command;
}
