/// Options and statistics of the atlas, in which a canvas caches glyphs. The options affect
/// performance and memory, but not the image.
#ifndef QUADPROOF_ATLAS_H
#define QUADPROOF_ATLAS_H

#include <quadproof/context.h>

enum { QP_MIN_PAGE_PX = 16, QP_MAX_PAGE_PX = 16384, QP_MAX_PAGES = 256 };

typedef enum qp_strategy {
    QP_STRATEGY_AUTO,    ///< Selects `string` on a software driver, and otherwise `shelf`.
    QP_STRATEGY_GLYPH,   ///< Each glyph has its own texture and draw call. This is the baseline.
    QP_STRATEGY_STRING,  ///< Nearby glyphs are composed on the CPU and drawn as one quad.
    QP_STRATEGY_STATIC,  ///< Holds only preloaded glyphs, tightly packed, and never evicts.
    QP_STRATEGY_GRID,    ///< Allocates cells of one size, and evicts single glyphs.
    QP_STRATEGY_SHELF,   ///< Packs shelves of bucketed heights; evicts glyphs and merges slots.
    QP_STRATEGY_SKYLINE, ///< Packs a skyline in each plot of a page, and evicts whole plots.
    QP_STRATEGY_RESET,   ///< Packs a skyline in each page, and clears all pages when full.
    QP_STRATEGY_COUNT,
} qp_strategy;

/// The eviction policy of `grid` and `shelf`. The other strategies evict by recency.
typedef enum qp_eviction {
    QP_EVICTION_FREQUENCY, ///< Evicts the least frequently used glyph. Old uses decay.
    QP_EVICTION_LRU,       ///< Evicts the least recently used glyph.
    QP_EVICTION_COUNT,
} qp_eviction;

typedef struct qp_atlas_desc {
    qp_strategy strategy;
    qp_eviction eviction;
    int page_px; ///< The width and height of a page. 0 selects 1024.
    int pages;   ///< The number of pages that are added before any eviction. 0 selects 4.
    int cell_px; ///< The width and height of a `grid` cell. 0 selects 36, which holds 32 px text.
} qp_atlas_desc;

/// A rectangle of a texture. It holds a glyph with its gutter, or a run bitmap: nearby glyphs
/// and boxes that the `string` strategy has composed into one image. Overlapping translucent glyphs
/// also share a slot, under every strategy.
typedef struct qp_slot {
    uint32_t texture; ///< The qp_texture.id in the draw list.
    uint16_t page, x, y, width, height;
} qp_slot;

/// The counters accumulate from the creation of the canvas. `pages`, `texture_bytes` and
/// `occupancy` describe the current state.
typedef struct qp_stats {
    uint64_t glyphs;       ///< Glyphs with ink that were drawn in or next to the view.
    uint64_t draws;        ///< Batches in the draw list.
    uint64_t hits;         ///< Glyphs and run bitmaps found in the atlas.
    uint64_t misses;       ///< Glyphs and run bitmaps inserted into the atlas.
    uint64_t evictions;    ///< Glyphs and run bitmaps evicted to free space.
    uint64_t flushes;      ///< Times that pending quads had to be drawn before an eviction.
    uint64_t upload_bytes; ///< Texel bytes in the draw list.
    uint64_t rasterized;   ///< Glyph images rasterized from a font.
    uint64_t missing;      ///< Boxes drawn for characters that no font has.
    /// If qp_context_desc.clock_ns is set, these are the times spent on laying out immediate text,
    /// rasterizing glyphs, and allocating slots, which includes eviction and composing run bitmaps.
    uint64_t layout_ns, rasterize_ns, pack_ns;
    uint64_t pages; ///< Pages in use. A texture for a single glyph counts as one.
    uint64_t texture_bytes;
    double occupancy;  ///< The fraction of `texture_bytes` that slots cover, from 0 to 1.
    uint64_t dropped;  ///< Glyphs that were not drawn because they do not fit their path.
    uint64_t collided; ///< Texts with QP_VISIBILITY_COLLIDED.
} qp_stats;

/// These return the name used in scenes and on the command line, or NULL for an invalid value.
QP_API const char *qp_strategy_name(qp_strategy strategy);
QP_API const char *qp_eviction_name(qp_eviction eviction);

#endif
