// A square texture of coverage, packed in shelves.
#ifndef TEST_RENDERER_ATLAS_H
#define TEST_RENDERER_ATLAS_H

#include "batch.h"

enum { MAX_ATLAS_PX = 4096, SHELF_STEP_PX = 4 };

typedef struct coverage_bitmap {
    int width, height;
    uint8_t *texels; ///< Rows from the top, with no padding.
} coverage_bitmap;

typedef struct atlas_shelf {
    int y, height, used_width;
    uint64_t generation; ///< Changes whenever the shelf is emptied.
    uint64_t last_use;
} atlas_shelf;

/// The texels of one bitmap, without its gutter.
typedef struct atlas_slot {
    int x, y, width, height;
    int shelf_index;
    uint64_t generation;
} atlas_slot;

typedef struct glyph_atlas {
    const options *settings;
    quad_batch *batch; ///< The pending quads, which are drawn before their texels are reused.
    GLuint texture;
    int size_px;
    uint8_t *texels; ///< A copy of the texture.
    atlas_shelf shelves[MAX_ATLAS_PX / SHELF_STEP_PX];
    int shelf_count;
    uint64_t clock;
} glyph_atlas;

/// These functions expect `atlas->texture` to be bound, except create_atlas(), which binds it.
void create_atlas(glyph_atlas *atlas, const options *settings, quad_batch *batch);
void destroy_atlas(glyph_atlas *atlas);

/// Returns false if the bitmap is dropped.
bool insert_bitmap(glyph_atlas *atlas, const coverage_bitmap *bitmap, atlas_slot *slot);

/// Records a use of `slot`, and returns false if it has been evicted.
bool touch_slot(glyph_atlas *atlas, const atlas_slot *slot);

#endif
