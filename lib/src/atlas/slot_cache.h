// The cache that all strategies share: maps an image's key to its slot, and evicts entries to fit
// new ones. A slot that a pending quad samples is not evicted until that quad has been drawn.
#ifndef QP_ATLAS_SLOT_CACHE_H
#define QP_ATLAS_SLOT_CACHE_H

#include "atlas/environment.h"
#include "atlas/eviction_policy.h"
#include "atlas/image_info.h"
#include "atlas/pages.h"
#include "base/heap.h"

/// An entry is evicted only for another entry of the same pool.
typedef enum qp_pool_kind {
    QP_POOL_COVERAGE,
    QP_POOL_COLOR,
    /// Each entry has its own texture. This pool serves the `glyph` strategy, and images that no
    /// page can hold.
    QP_POOL_STANDALONE,
    QP_POOL_COUNT,
    QP_POOL_NONE = QP_POOL_COUNT, ///< This value marks an unused element of the entry array.
} qp_pool_kind;

/// The pools before QP_POOL_STANDALONE store their entries in pages.
static constexpr size_t QP_PAGED_POOL_COUNT = QP_POOL_STANDALONE;

typedef struct qp_atlas_entry {
    qp_image_info image;
    qp_slot slot;
    qp_pool_kind pool;
    qp_usage usage;
    qp_key key;
} qp_atlas_entry;

/// The logical clock for LRU ordering. The pending draw list samples exactly those entries whose
/// last use is later than `last_submit_time`.
typedef struct qp_lru_clock {
    qp_submit_listener listener;
    uint64_t now; ///< Each use of an entry increments this time.
    uint64_t last_submit_time;
} qp_lru_clock;

typedef struct qp_pool {
    size_t entry_count, texel_count;
    qp_heap victims;       ///< The evictable entries, by their priority at `ranking_time`.
    uint64_t ranking_time; ///< The time on the LRU clock at which `victims` was built.
    size_t evictions_until_reranking;
    size_t peak_texel_count; ///< The highest `texel_count` at which an allocation has failed.
    /// The total size of the consecutive allocations that failed well below `peak_texel_count`.
    size_t fragmented_texel_count;
} qp_pool;

typedef struct qp_slot_cache {
    qp_atlas_env env;
    qp_lru_clock clock;
    uint64_t frame_start_time; ///< The time on `clock` at which the current frame began.
    uint64_t frame_count;
    uint64_t new_entry_count; ///< The current frame's insertions of keys that have no ghost.
    /// Run bitmaps that were last used by `expiry_time` have expired. It is 0 once they are
    /// removed.
    uint64_t expiry_time, next_expiry_time;
    qp_atlas_desc desc;
    const qp_strategy_config *strategy;
    qp_eviction_policy policy;
    qp_table by_key; ///< The values are indices into `entries`.
    QP_ARRAY(qp_atlas_entry) entries;
    QP_ARRAY(uint32_t) free_indices;
    qp_pool pools[QP_POOL_COUNT];
    qp_pages pages[QP_PAGED_POOL_COUNT];
} qp_slot_cache;

/// Initializes an empty cache and makes its clock the listener of `env->builder`. `desc` must come
/// from qp_resolve_atlas_desc().
void qp_slot_cache_init(qp_slot_cache *cache, const qp_atlas_env *env, const qp_atlas_desc *desc);

/// Frees all memory, and leaves the cache empty and usable. A cache must be cleared after a
/// failure.
void qp_slot_cache_clear(qp_slot_cache *cache);

/// Removes unused standalone textures, defragments the pages if needed, and ages the frequencies.
qp_status qp_slot_cache_begin_frame(qp_slot_cache *cache);

/// Records a use of `entry`, which protects its slot until the pending list has been submitted.
static inline void qp_slot_cache_touch_entry(qp_slot_cache *cache, qp_atlas_entry *entry)
{
    if (entry->usage.last_use_time <= cache->frame_start_time)
        qp_policy_count_use(&cache->policy, &entry->usage);
    entry->usage.last_use_time = ++cache->clock.now;
}

/// Touches and returns the entry of `key`, or returns NULL. The next insertion invalidates it.
static inline const qp_atlas_entry *qp_slot_cache_find_entry(qp_slot_cache *cache, qp_key key)
{
    const uint32_t index = qp_table_find(&cache->by_key, key);
    if (index == QP_NONE)
        return nullptr;
    qp_slot_cache_touch_entry(cache, &cache->entries.items[index]);
    cache->env.stats->hits++;
    return &cache->entries.items[index];
}

/// Returns whether `image` would be stored in a page, and not in a standalone texture.
bool qp_slot_cache_fits_in_page(const qp_slot_cache *cache, qp_image_info image);

/// Grows the paged pool `kind` to at least `page_count` pages, or to the page limit.
qp_status qp_slot_cache_reserve_pages(qp_slot_cache *cache, qp_pool_kind kind, double page_count);

/// Adds an entry and its upload. The caller must immediately fill `*texels`, which covers the whole
/// slot, including the gutter.
qp_status qp_slot_cache_insert_entry(qp_slot_cache *cache, qp_key key, qp_image_info image,
                                     const qp_atlas_entry **out, uint8_t **texels);

/// Sets the `pages`, `texture_bytes` and `occupancy` of `stats`.
void qp_slot_cache_measure_usage(const qp_slot_cache *cache, qp_stats *stats);

/// Writes up to `capacity` of the occupied slots to `slots`, and returns their total number.
size_t qp_slot_cache_get_slots(const qp_slot_cache *cache, qp_slot *slots, size_t capacity);

#endif
