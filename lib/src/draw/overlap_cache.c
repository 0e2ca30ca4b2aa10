#include "draw/overlap_cache.h"

/// The cache holds this many times the passes and members that the largest frame can have. Thus
/// retained text stays cached, and new text cannot accumulate.
static constexpr size_t CACHED_FRAME_COUNT = 3;
static constexpr size_t MIN_CAPACITY = 256;

void qp_overlap_cache_release(qp_context *ctx, qp_overlap_cache *cache)
{
    qp_free(ctx, cache->by_key.buckets);
    qp_free(ctx, cache->passes.items);
    qp_free(ctx, cache->components.items);
    qp_free(ctx, cache->members.items);
    qp_overlap_graph_release(ctx, &cache->graph);
    qp_free(ctx, cache->hash_input.items);
    qp_free(ctx, cache->last_members.items);
    qp_free(ctx, cache->member_elements.items);
}

/// Returns whether `element` follows the last member, and fits in it.
static bool can_extend_last_member(const qp_overlap_cache *cache, const qp_pass_element *element)
{
    const qp_overlap_member *last = &qp_array_last(&cache->members);
    return last->element_count < QP_MAX_MEMBER_ELEMENTS &&
           last->id.command_index == element->id.command_index &&
           last->id.glyph_index + last->element_count == element->id.glyph_index;
}

/// Adds the element `index` to the component of its root.
static void add_element(qp_overlap_cache *cache, uint32_t index)
{
    const qp_pass_element *element = &cache->graph.list.elements.items[index];
    const uint32_t root_index = qp_overlap_graph_find_root(&cache->graph, index);
    const uint32_t new_member = (uint32_t)cache->members.count;
    uint32_t *last_member = &cache->last_members.items[root_index];
    const bool is_root = root_index == index;
    if (is_root)
        qp_array_push(&cache->components) =
            (qp_overlap_component){.bounds = QP_EMPTY_IBOX, .first_member = new_member};
    const uint32_t component_index = is_root ? (uint32_t)cache->components.count - 1
                                             : cache->members.items[*last_member].component;
    if (is_root || *last_member != new_member - 1 || !can_extend_last_member(cache, element)) {
        if (!is_root)
            cache->members.items[*last_member].next_member = new_member;
        *last_member = new_member;
        qp_array_push(&cache->member_elements) = index;
        qp_array_push(&cache->members) =
            (qp_overlap_member){element->id, 0, QP_EMPTY_IBOX, component_index, QP_NONE};
    }
    qp_overlap_member *member = &qp_array_last(&cache->members);
    member->element_count++;
    member->bounds = qp_ibox_union(member->bounds, element->geometry.bounds);
    qp_overlap_component *component = &cache->components.items[component_index];
    component->bounds = qp_ibox_union(component->bounds, element->geometry.bounds);
    component->glyph_count += element->bitmap_index != QP_NONE;
    component->has_color_glyphs |= element->format == QP_TEXEL_RGBA;
}

/// Appends what determines the texels of the element `index` to `cache->hash_input`.
static qp_status append_geometry(qp_context *ctx, qp_overlap_cache *cache, uint32_t index,
                                 qp_ibox component_bounds)
{
    const qp_element_list *list = &cache->graph.list;
    const uint32_t filter_index = list->elements.items[index].filter_index;
    qp_element_geometry geometry = list->elements.items[index].geometry;
    qp_hash_input *input = &cache->hash_input;
    QP_TRY(qp_array_reserve(ctx, input, sizeof geometry + sizeof(qp_element_filter)));
    if (filter_index != QP_NONE) {
        qp_hash_input_append(input, &list->filters.items[filter_index], sizeof(qp_element_filter));
    } else {
        // Equal groups of aligned glyphs share a composite, wherever they occur.
        const int x = component_bounds.left, y = component_bounds.top;
        geometry.bounds = qp_ibox_translate(geometry.bounds, -x, -y);
        geometry.image_x -= x;
        geometry.image_y -= y;
    }
    qp_hash_input_append(input, &geometry, sizeof geometry);
    return QP_OK;
}

/// `first_member` is that of the component's pass.
static qp_status compute_component_key(qp_context *ctx, qp_overlap_cache *cache,
                                       uint32_t first_member, qp_overlap_component *component)
{
    const qp_overlap_member *members = cache->members.items;
    cache->hash_input.count = 0;
    for (uint32_t i = component->first_member; i != QP_NONE; i = members[i].next_member)
        for (uint32_t j = 0; j < members[i].element_count; j++)
            QP_TRY(append_geometry(ctx, cache, cache->member_elements.items[i - first_member] + j,
                                   component->bounds));
    component->key = qp_hash_bytes(cache->hash_input.items, cache->hash_input.count);
    return QP_OK;
}

/// Adds the components of `cache->graph`.
static qp_status add_components(qp_context *ctx, qp_overlap_cache *cache, qp_pass_overlaps *out)
{
    const qp_overlap_graph *graph = &cache->graph;
    const size_t element_count = graph->connected_count, first_component = cache->components.count;
    *out = (qp_pass_overlaps){.first_member = (uint32_t)cache->members.count};
    if (element_count == 0)
        return QP_OK;
    cache->member_elements.count = 0;
    QP_TRY(qp_array_reserve(ctx, &cache->members, element_count));
    QP_TRY(qp_array_reserve(ctx, &cache->member_elements, element_count));
    QP_TRY(qp_array_reserve(ctx, &cache->components, element_count / 2));
    QP_TRY(qp_array_reserve(ctx, &cache->last_members, graph->list.elements.count));
    for (uint32_t i = 0; i < graph->list.elements.count; i++)
        if (graph->nodes.items[i].parent != QP_NONE)
            add_element(cache, i);
    out->member_count = (uint32_t)cache->member_elements.count;
    for (size_t i = first_component; i < cache->components.count; i++) {
        qp_overlap_component *component = &cache->components.items[i];
        QP_TRY(compute_component_key(ctx, cache, out->first_member, component));
        const qp_ibox bounds = component->bounds;
        out->max_component_size =
            qp_max(out->max_component_size,
                   qp_max(bounds.right - bounds.left, bounds.bottom - bounds.top));
    }
    return QP_OK;
}

static void raise_limit(size_t *limit, size_t count_per_frame)
{
    const size_t required_limit = CACHED_FRAME_COUNT * count_per_frame + MIN_CAPACITY;
    *limit = required_limit > *limit ? required_limit : *limit;
}

static qp_status insert_pass(qp_context *ctx, qp_overlap_cache *cache, const qp_pass_grid *grid,
                             qp_key key, qp_pass_overlaps *out)
{
    raise_limit(&cache->max_pass_count, grid->frame->passes.count);
    raise_limit(&cache->max_member_count, grid->frame->glyphs.count + grid->frame->commands.count);
    if (cache->passes.count >= cache->max_pass_count ||
        cache->members.count >= cache->max_member_count) {
        qp_table_clear(&cache->by_key);
        cache->passes.count = cache->components.count = cache->members.count = 0;
    }
    QP_TRY(qp_overlap_graph_build(ctx, &cache->graph, grid));
    QP_TRY(add_components(ctx, cache, out));
    QP_TRY(qp_array_reserve(ctx, &cache->passes, 1));
    QP_TRY(qp_table_put(ctx, &cache->by_key, key, (uint32_t)cache->passes.count));
    qp_array_push(&cache->passes) = (qp_cached_pass){key, *out};
    return QP_OK;
}

qp_status qp_overlap_cache_get_overlaps(qp_context *ctx, qp_overlap_cache *cache,
                                        const qp_pass_grid *grid, qp_pass_overlaps *out)
{
    qp_key key;
    QP_TRY(qp_pass_grid_compute_key(grid, &cache->hash_input, &key));
    // A frame tends to repeat the order of earlier ones, which saves a CPU cache miss in the table.
    const bool is_next = cache->next_pass < cache->passes.count &&
                         qp_key_equals(cache->passes.items[cache->next_pass].key, key);
    const size_t index = is_next ? cache->next_pass : qp_table_find(&cache->by_key, key);
    if (index == QP_NONE)
        return insert_pass(ctx, cache, grid, key, out);
    cache->next_pass = index + 1;
    *out = cache->passes.items[index].overlaps;
    return QP_OK;
}

bool qp_pass_iterator_get_next(qp_pass_iterator *iterator, qp_pass_step *out)
{
    const qp_element_id next = iterator->next;
    if (next.command_index == iterator->grid->pass->command_count)
        return false;
    const qp_draw_command *command = &iterator->grid->commands[next.command_index];
    *out = (qp_pass_step){command, next.glyph_index, qp_command_count_elements(command), nullptr};
    iterator->next = (qp_element_id){next.command_index + 1, 0};

    qp_pass_overlaps *overlaps = &iterator->remaining_overlaps;
    const qp_overlap_member *member =
        overlaps->member_count ? &iterator->cache->members.items[overlaps->first_member] : nullptr;
    if (!member || member->id.command_index != next.command_index)
        return true;
    const qp_overlap_component *component = &iterator->cache->components.items[member->component];
    out->end_element = member->id.glyph_index;
    out->component = component->first_member == overlaps->first_member ? component : nullptr;
    iterator->next =
        (qp_element_id){next.command_index, member->id.glyph_index + member->element_count};
    overlaps->first_member++;
    overlaps->member_count--;
    return true;
}
