// Rasterizes glyphs with FreeType, and remembers their slots in the atlas.
#ifndef TEST_RENDERER_GLYPH_CACHE_H
#define TEST_RENDERER_GLYPH_CACHE_H

#include "atlas.h"

#include <ft2build.h>
#include FT_FREETYPE_H

static constexpr int PHASE_COUNT = 4;
static constexpr size_t GLYPH_TABLE_SIZE = 1 << 15;

typedef struct glyph_key {
    uint32_t glyph_index;
    int size_26_6; ///< Never 0 in an entry that is in use.
    int phase;     ///< The horizontal offset, in units of 1 / PHASE_COUNT px.
} glyph_key;

typedef struct cached_glyph {
    glyph_key key;
    atlas_slot slot; ///< The width is 0 for a glyph with no ink.
    float left, top; ///< The bitmap's offset from the pen in pixels, y down.
    float texel_width_px;
    uint64_t first_frame; ///< The frame in which the glyph was rasterized.
    qp_color first_color; ///< The color of the item for which it was rasterized.
} cached_glyph;

typedef struct glyph_cache {
    const options *settings;
    FT_Face face;
    glyph_atlas *atlas;
    uint64_t frame_index;
    size_t entry_count;
    cached_glyph entries[GLYPH_TABLE_SIZE];
} glyph_cache;

/// Returns NULL if the glyph draws nothing. The result is valid until the next call.
const cached_glyph *get_glyph(glyph_cache *cache, glyph_key key, qp_color color);

#endif
