#include "atlas/slot_cache.h"

#include <assert.h>

static constexpr uint32_t COVERAGE_TEXTURE_ID = 1;
static constexpr uint32_t COLOR_TEXTURE_ID = 2;
/// The texture id of a standalone entry is this value plus the entry's index.
static constexpr uint32_t FIRST_STANDALONE_TEXTURE_ID = 3;

/// Ranking visits every entry, so one ranking is reused until 1/8 of the entries are evicted.
static constexpr int RANKING_REUSE_DIVISOR = 8;
/// One batch of evictions frees up to 1/32 of a pool's texels.
static constexpr int EVICTION_BATCH_DIVISOR = 32;

/// A run bitmap expires if it is not used for between one and two times this many frames.
static constexpr int EXPIRY_FRAMES = 8;

static void record_submit_time(qp_submit_listener *listener)
{
    qp_lru_clock *clock = (qp_lru_clock *)listener;
    clock->last_submit_time = clock->now;
}

static qp_slot_cache make_empty_cache(const qp_atlas_env *env, const qp_atlas_desc *desc,
                                      qp_lru_clock clock)
{
    const qp_strategy_config *strategy = qp_strategy_get_config(desc->strategy);
    return (qp_slot_cache){
        .env = *env,
        .clock = clock,
        .desc = *desc,
        .strategy = strategy,
        .policy = {.kind = desc->eviction, .uses_probation = strategy->uses_probation},
        .pages = {[QP_POOL_COVERAGE] =
                      qp_pages_create(desc, COVERAGE_TEXTURE_ID, QP_TEXEL_COVERAGE),
                  [QP_POOL_COLOR] = qp_pages_create(desc, COLOR_TEXTURE_ID, QP_TEXEL_RGBA)}};
}

void qp_slot_cache_init(qp_slot_cache *cache, const qp_atlas_env *env, const qp_atlas_desc *desc)
{
    *cache = make_empty_cache(env, desc, (qp_lru_clock){.listener = {record_submit_time}});
    env->builder->listener = &cache->clock.listener;
}

void qp_slot_cache_clear(qp_slot_cache *cache)
{
    qp_context *ctx = cache->env.ctx;
    for (qp_pool_kind kind = 0; kind < QP_POOL_COUNT; kind++)
        qp_free(ctx, cache->pools[kind].victims.items);
    for (qp_pool_kind kind = 0; kind < QP_PAGED_POOL_COUNT; kind++)
        qp_pages_release(ctx, &cache->pages[kind]);
    qp_policy_release(ctx, &cache->policy);
    qp_free(ctx, cache->by_key.buckets);
    qp_free(ctx, cache->entries.items);
    qp_free(ctx, cache->free_indices.items);
    *cache = make_empty_cache(&cache->env, &cache->desc, cache->clock);
}

static size_t count_slot_texels(qp_slot slot)
{
    return (size_t)slot.width * slot.height;
}

/// Returns whether a quad of the pending draw list may sample `entry`.
static bool is_pending(const qp_slot_cache *cache, const qp_atlas_entry *entry)
{
    return entry->usage.last_use_time > cache->clock.last_submit_time;
}

static qp_status flush_pending_quads(qp_slot_cache *cache)
{
    cache->env.stats->flushes += cache->env.builder->quads.count > 0;
    return qp_list_builder_submit(cache->env.builder);
}

static qp_status remove_entry(qp_slot_cache *cache, qp_atlas_entry *entry)
{
    const qp_atlas_env *env = &cache->env;
    if (is_pending(cache, entry))
        QP_TRY(flush_pending_quads(cache));
    QP_TRY(qp_array_reserve(env->ctx, &cache->free_indices, 1));
    QP_TRY(qp_policy_save_ghost(env->ctx, &cache->policy, entry->key, entry->usage,
                                cache->by_key.count));
    if (entry->pool == QP_POOL_STANDALONE)
        QP_TRY(qp_list_builder_change_texture(env->builder,
                                              (qp_texture){.id = entry->slot.texture, .pages = 0}));
    else
        qp_pages_free_slot(&cache->pages[entry->pool], entry->slot);

    qp_table_remove(&cache->by_key, entry->key);
    cache->pools[entry->pool].entry_count--;
    cache->pools[entry->pool].texel_count -= count_slot_texels(entry->slot);
    entry->pool = QP_POOL_NONE;
    qp_array_push(&cache->free_indices) = (uint32_t)(entry - cache->entries.items);
    return QP_OK;
}

static qp_status evict_entry(qp_slot_cache *cache, qp_atlas_entry *entry)
{
    cache->env.stats->evictions++;
    return remove_entry(cache, entry);
}

/// Builds the heap of the pool's entries that can be evicted without a flush.
static qp_status rank_victims(qp_slot_cache *cache, qp_pool_kind kind)
{
    qp_pool *pool = &cache->pools[kind];
    pool->victims.count = 0;
    QP_TRY(qp_array_reserve(cache->env.ctx, &pool->victims, pool->entry_count));
    for (uint32_t i = 0; i < cache->entries.count; i++) {
        const qp_atlas_entry *entry = &cache->entries.items[i];
        if (entry->pool == kind && !is_pending(cache, entry))
            qp_array_push(&pool->victims) =
                (qp_heap_item){qp_policy_compute_priority(&cache->policy, entry->usage), i};
    }
    qp_heap_build(&pool->victims);
    pool->ranking_time = cache->clock.now;
    pool->evictions_until_reranking = pool->entry_count / RANKING_REUSE_DIVISOR + 1;
    return QP_OK;
}

/// Pops the next victim. Returns NULL if that entry has been used or removed since the ranking.
static qp_atlas_entry *pop_victim(qp_slot_cache *cache, qp_pool_kind kind)
{
    qp_pool *pool = &cache->pools[kind];
    qp_atlas_entry *entry = &cache->entries.items[qp_heap_pop(&pool->victims)];
    const bool is_unchanged =
        entry->pool == kind && entry->usage.last_use_time <= pool->ranking_time;
    return is_unchanged ? entry : nullptr;
}

static qp_status evict_lowest_priority(qp_slot_cache *cache, qp_pool_kind kind, qp_slot *freed_slot)
{
    qp_pool *pool = &cache->pools[kind];
    assert(pool->entry_count > 0);
    for (;;) {
        if (pool->victims.count == 0 || pool->evictions_until_reranking == 0)
            QP_TRY(rank_victims(cache, kind));
        if (pool->victims.count == 0) {
            QP_TRY(flush_pending_quads(cache));
            continue;
        }
        qp_atlas_entry *entry = pop_victim(cache, kind);
        if (entry) {
            pool->evictions_until_reranking--;
            *freed_slot = entry->slot;
            return evict_entry(cache, entry);
        }
    }
}

/// Evicts a batch of the entries on probation, which have negative priorities. Entries of similar
/// age are adjacent on a shelf, so this frees long gaps and the next insertions need no search.
static qp_status evict_probation_batch(qp_slot_cache *cache, qp_pool_kind kind)
{
    const qp_pool *pool = &cache->pools[kind];
    const size_t target_texel_count =
        pool->texel_count - pool->texel_count / EVICTION_BATCH_DIVISOR;
    while (pool->texel_count > target_texel_count && pool->victims.count > 0 &&
           pool->victims.items->priority < 0) {
        qp_atlas_entry *entry = pop_victim(cache, kind);
        if (entry)
            QP_TRY(evict_entry(cache, entry));
    }
    return QP_OK;
}

static size_t find_lru_plot(qp_slot_cache *cache, qp_pool_kind kind)
{
    qp_pages *pages = &cache->pages[kind];
    qp_plot *plots = pages->plots.items;
    for (size_t i = 0; i < pages->plots.count; i++)
        plots[i].last_use_time = 0;
    for (size_t i = 0; i < cache->entries.count; i++) {
        const qp_atlas_entry *entry = &cache->entries.items[i];
        if (entry->pool != kind)
            continue;
        qp_plot *plot = &plots[qp_pages_get_plot_index(pages, entry->slot)];
        if (plot->last_use_time < entry->usage.last_use_time)
            plot->last_use_time = entry->usage.last_use_time;
    }
    size_t lru_index = 0;
    for (size_t i = 1; i < pages->plots.count; i++)
        if (plots[i].last_use_time < plots[lru_index].last_use_time)
            lru_index = i;
    return lru_index;
}

static qp_status evict_plots(qp_slot_cache *cache, qp_pool_kind kind, size_t first_plot,
                             size_t plot_count)
{
    qp_pages *pages = &cache->pages[kind];
    for (size_t i = 0; i < cache->entries.count; i++) {
        qp_atlas_entry *entry = &cache->entries.items[i];
        if (entry->pool == kind &&
            qp_pages_get_plot_index(pages, entry->slot) - first_plot < plot_count)
            QP_TRY(evict_entry(cache, entry));
    }
    for (size_t i = first_plot; i < first_plot + plot_count; i++)
        qp_pages_clear_plot(pages, i);
    return QP_OK;
}

/// Adds a page or, at the page limit, evicts. Sets `*plot_index` to a plot that gained free space.
static qp_status grow_or_evict(qp_slot_cache *cache, qp_pool_kind kind, size_t *plot_index)
{
    qp_pages *pages = &cache->pages[kind];
    if (pages->texture.pages < pages->max_page_count) {
        *plot_index = pages->plots.count;
        return qp_pages_add_page(pages, cache->env.builder);
    }
    qp_slot freed_slot = {};
    switch (cache->strategy->eviction_unit) {
    case QP_EVICT_ENTRY:
    case QP_EVICT_BATCH:
        QP_TRY(evict_lowest_priority(cache, kind, &freed_slot));
        *plot_index = qp_pages_get_plot_index(pages, freed_slot);
        return cache->strategy->eviction_unit == QP_EVICT_BATCH ? evict_probation_batch(cache, kind)
                                                                : QP_OK;
    case QP_EVICT_PLOT:
        *plot_index = find_lru_plot(cache, kind);
        return evict_plots(cache, kind, *plot_index, 1);
    case QP_EVICT_ALL:
        *plot_index = 0;
        return evict_plots(cache, kind, 0, pages->plots.count);
    case QP_EVICT_NEVER:
        break;
    }
    return qp_fail(cache->env.ctx, QP_ERR_ATLAS,
                   "the static atlas (size %d, pages %d) is full after %zu glyphs: enlarge it or "
                   "preload less",
                   cache->desc.page_px, cache->desc.pages, cache->pools[kind].entry_count);
}

/// Most run bitmaps never return once they have left the view, so they are not worth another page.
static qp_status remove_expired_run_bitmaps(qp_slot_cache *cache)
{
    for (size_t i = 0; i < cache->entries.count; i++) {
        qp_atlas_entry *entry = &cache->entries.items[i];
        if (entry->pool == QP_POOL_COLOR && entry->image.is_run_bitmap &&
            entry->usage.last_use_time <= cache->expiry_time)
            QP_TRY(remove_entry(cache, entry));
    }
    cache->expiry_time = 0;
    return QP_OK;
}

/// Returns the number of texels that one pool may occupy.
static size_t get_texel_budget(const qp_slot_cache *cache)
{
    const size_t page_px = (size_t)cache->desc.page_px;
    return page_px * page_px * (size_t)cache->desc.pages;
}

/// Pages count as fragmented while allocations fail at less than 80% of the peak occupancy.
static void record_failed_allocation(qp_pool *pool, qp_slot requested_slot)
{
    if (pool->texel_count > pool->peak_texel_count)
        pool->peak_texel_count = pool->texel_count;
    const bool is_fragmented = pool->texel_count < pool->peak_texel_count / 5 * 4;
    pool->fragmented_texel_count =
        is_fragmented ? pool->fragmented_texel_count + count_slot_texels(requested_slot) : 0;
}

/// A few long-lived glyphs can pin shelves whose heights no longer match the text. Once a whole
/// texel budget has been inserted into fragmented pages, clearing and refilling them costs less.
static qp_status clear_if_fragmented(qp_slot_cache *cache, qp_pool_kind kind)
{
    qp_pool *pool = &cache->pools[kind];
    if (!cache->strategy->defragments || pool->fragmented_texel_count < get_texel_budget(cache))
        return QP_OK;
    pool->peak_texel_count = pool->fragmented_texel_count = 0;
    return evict_plots(cache, kind, 0, cache->pages[kind].plots.count);
}

/// Sets the texture and position of `slot`, whose size is given, growing or evicting until it fits.
static qp_status allocate_paged_slot(qp_slot_cache *cache, qp_pool_kind kind, qp_slot *slot)
{
    qp_pages *pages = &cache->pages[kind];
    // A batch of evictions can free space in any plot.
    const bool retries_all_plots = cache->strategy->eviction_unit == QP_EVICT_BATCH;
    bool is_allocated = qp_pages_allocate_slot(pages, slot);
    if (!is_allocated && cache->strategy->uses_run_bitmaps && cache->expiry_time > 0) {
        QP_TRY(remove_expired_run_bitmaps(cache));
        is_allocated = qp_pages_allocate_slot(pages, slot);
    }
    if (!is_allocated && pages->texture.pages == pages->max_page_count)
        record_failed_allocation(&cache->pools[kind], *slot);
    while (!is_allocated) {
        size_t plot_index = 0;
        QP_TRY(grow_or_evict(cache, kind, &plot_index));
        is_allocated = qp_pages_allocate_slot_in_plot(pages, plot_index, slot) ||
                       (retries_all_plots && qp_pages_allocate_slot(pages, slot));
    }
    return QP_OK;
}

/// Evicts standalone entries until `slot` fits in the texel budget or none is left.
static qp_status evict_for_standalone_slot(qp_slot_cache *cache, qp_slot slot)
{
    const qp_pool *pool = &cache->pools[QP_POOL_STANDALONE];
    while (pool->entry_count > 0 &&
           pool->texel_count + count_slot_texels(slot) > get_texel_budget(cache))
        QP_TRY(evict_lowest_priority(cache, QP_POOL_STANDALONE, &(qp_slot){}));
    return QP_OK;
}

static qp_pool_kind select_paged_pool(qp_image_info image)
{
    return image.format == QP_TEXEL_RGBA ? QP_POOL_COLOR : QP_POOL_COVERAGE;
}

static bool fits_in_square(qp_image_info image, int size_px)
{
    const int inner_size_px = size_px - 2 * qp_image_get_gutter_px(&image);
    return image.width <= inner_size_px && image.height <= inner_size_px;
}

bool qp_slot_cache_fits_in_page(const qp_slot_cache *cache, qp_image_info image)
{
    // Pages that never evict would fill up with composites.
    if (image.is_composite && cache->strategy->eviction_unit == QP_EVICT_NEVER)
        return false;
    return fits_in_square(image, cache->pages[select_paged_pool(image)].max_slot_px);
}

qp_status qp_slot_cache_reserve_pages(qp_slot_cache *cache, qp_pool_kind kind, double page_count)
{
    qp_pages *pages = &cache->pages[kind];
    while (pages->texture.pages < pages->max_page_count && pages->texture.pages < page_count)
        QP_TRY(qp_pages_add_page(pages, cache->env.builder));
    return QP_OK;
}

qp_status qp_slot_cache_insert_entry(qp_slot_cache *cache, qp_key key, qp_image_info image,
                                     const qp_atlas_entry **out, uint8_t **texels)
{
    const qp_atlas_env *env = &cache->env;
    if (!fits_in_square(image, env->traits->max_texture_px))
        return qp_fail(env->ctx, QP_ERR_LIMIT,
                       "a glyph of %dx%d px does not fit the largest texture, %d px", image.width,
                       image.height, env->traits->max_texture_px);
    const qp_usage usage = qp_policy_restore_usage(&cache->policy, key);
    const qp_pool_kind kind =
        qp_slot_cache_fits_in_page(cache, image) ? select_paged_pool(image) : QP_POOL_STANDALONE;
    qp_slot slot = {.width = (uint16_t)(image.width + 2 * qp_image_get_gutter_px(&image)),
                    .height = (uint16_t)(image.height + 2 * qp_image_get_gutter_px(&image))};
    QP_TRY(kind == QP_POOL_STANDALONE ? evict_for_standalone_slot(cache, slot)
                                      : allocate_paged_slot(cache, kind, &slot));

    if (cache->free_indices.count == 0)
        QP_TRY(qp_array_reserve(env->ctx, &cache->entries, 1));
    const uint32_t index = cache->free_indices.count
                               ? cache->free_indices.items[--cache->free_indices.count]
                               : (uint32_t)cache->entries.count++;
    if (kind == QP_POOL_STANDALONE) {
        slot.texture = FIRST_STANDALONE_TEXTURE_ID + index;
        const qp_texture texture = {slot.texture, image.format, slot.width, slot.height,
                                    .pages = 1};
        QP_TRY(qp_list_builder_change_texture(env->builder, texture));
    }
    qp_atlas_entry *entry = &cache->entries.items[index];
    *entry = (qp_atlas_entry){image, slot, kind, usage, key};
    qp_slot_cache_touch_entry(cache, entry);
    cache->pools[kind].entry_count++;
    cache->pools[kind].texel_count += count_slot_texels(slot);
    cache->new_entry_count += usage.frequency == 0;
    env->stats->misses++;

    QP_TRY(qp_table_put(env->ctx, &cache->by_key, key, index));
    QP_TRY(qp_list_builder_add_upload(env->builder, slot, image.format, texels));
    qp_array_last(&env->builder->uploads).bare = image.is_run_bitmap;
    *out = entry;
    return QP_OK;
}

/// Images that are too large for a page are outside the page limit, so they stay resident only
/// while every frame uses them.
static qp_status remove_unused_oversized_entries(qp_slot_cache *cache)
{
    if (!cache->strategy->packer || cache->pools[QP_POOL_STANDALONE].entry_count == 0)
        return QP_OK;
    for (size_t i = 0; i < cache->entries.count; i++) {
        qp_atlas_entry *entry = &cache->entries.items[i];
        if (entry->pool == QP_POOL_STANDALONE &&
            entry->usage.last_use_time <= cache->frame_start_time)
            QP_TRY(remove_entry(cache, entry));
    }
    return QP_OK;
}

static void advance_expiry_time(qp_slot_cache *cache)
{
    if (++cache->frame_count % EXPIRY_FRAMES == 0) {
        cache->expiry_time = cache->next_expiry_time;
        cache->next_expiry_time = cache->clock.now;
    }
    // If a frame was nearly all new, the next one probably is too. It then reuses the same texels,
    // which are still in the CPU cache.
    const uint64_t use_count = cache->clock.now - cache->frame_start_time;
    if (cache->new_entry_count > use_count - use_count / 8)
        cache->expiry_time = cache->clock.now;
    cache->new_entry_count = 0;
}

qp_status qp_slot_cache_begin_frame(qp_slot_cache *cache)
{
    QP_TRY(remove_unused_oversized_entries(cache));
    QP_TRY(clear_if_fragmented(cache, QP_POOL_COVERAGE));
    QP_TRY(clear_if_fragmented(cache, QP_POOL_COLOR));
    qp_policy_end_frame(&cache->policy, cache->frame_start_time);
    advance_expiry_time(cache);
    cache->frame_start_time = cache->clock.now;
    return QP_OK;
}

void qp_slot_cache_measure_usage(const qp_slot_cache *cache, qp_stats *stats)
{
    const size_t standalone_count = cache->pools[QP_POOL_STANDALONE].entry_count;
    uint64_t used_bytes = 0;
    for (size_t i = 0; standalone_count > 0 && i < cache->entries.count; i++) {
        const qp_atlas_entry *entry = &cache->entries.items[i];
        if (entry->pool == QP_POOL_STANDALONE)
            used_bytes += count_slot_texels(entry->slot) * entry->image.format;
    }
    stats->pages = standalone_count;
    stats->texture_bytes = used_bytes;
    for (qp_pool_kind kind = 0; kind < QP_PAGED_POOL_COUNT; kind++) {
        const qp_texture *texture = &cache->pages[kind].texture;
        const uint64_t page_texels = (uint64_t)texture->width * (uint64_t)texture->height;
        stats->pages += (uint64_t)texture->pages;
        stats->texture_bytes += (uint64_t)texture->pages * page_texels * texture->format;
        used_bytes += cache->pools[kind].texel_count * texture->format;
    }
    stats->occupancy = used_bytes ? (double)used_bytes / (double)stats->texture_bytes : 0;
}

size_t qp_slot_cache_get_slots(const qp_slot_cache *cache, qp_slot *slots, size_t capacity)
{
    size_t written_count = 0;
    for (size_t i = 0; i < cache->entries.count && written_count < capacity; i++)
        if (cache->entries.items[i].pool != QP_POOL_NONE)
            slots[written_count++] = cache->entries.items[i].slot;
    return cache->by_key.count;
}
