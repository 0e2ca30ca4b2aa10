#include "atlas.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static constexpr int FIXED_SIZE_PX = 512;
static constexpr int INITIAL_GROWING_SIZE_PX = 128;
static constexpr int LARGE_GLYPH_PX = 400;

static void resize_texture(glyph_atlas *atlas, int size_px)
{
    // BUG_UNPACK_ALIGNMENT does not affect this upload, since `size_px` is a multiple of 4.
    uint8_t *texels = calloc((size_t)size_px, (size_t)size_px);
    if (!texels)
        abort();
    for (int y = 0; y < atlas->size_px; y++)
        memcpy(texels + y * size_px, atlas->texels + y * atlas->size_px, (size_t)atlas->size_px);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_R8, size_px, size_px, 0, GL_RED, GL_UNSIGNED_BYTE,
                  atlas->texels ? texels : nullptr);
    free(atlas->texels);
    atlas->texels = texels;
    atlas->size_px = size_px;
}

void create_atlas(glyph_atlas *atlas, const options *settings, quad_batch *batch)
{
    *atlas = (glyph_atlas){.settings = settings, .batch = batch};
    gl.GenTextures(1, &atlas->texture);
    gl.BindTexture(GL_TEXTURE_2D, atlas->texture);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    const int fixed_size_px = settings->large_atlas ? MAX_ATLAS_PX : FIXED_SIZE_PX;
    resize_texture(atlas,
                   settings->atlas_policy == ATLAS_GROW ? INITIAL_GROWING_SIZE_PX : fixed_size_px);
    // These two bugs sample texels that no glyph wrote, which must not be undefined.
    if (settings->bug == BUG_NO_GUTTER || settings->bug == BUG_GUTTER_NOT_CLEARED)
        resize_texture(atlas, atlas->size_px);
}

void destroy_atlas(glyph_atlas *atlas)
{
    if (atlas->settings->bug != BUG_DESTROY_LEAKS_TEXTURE)
        gl.DeleteTextures(1, &atlas->texture);
    free(atlas->texels);
}

static bool is_suitable(const atlas_shelf *shelf, int height)
{
    return shelf->height >= height && shelf->height < 2 * height + SHELF_STEP_PX;
}

static atlas_shelf *find_shelf(glyph_atlas *atlas, int width, int height)
{
    int used_height = 0;
    for (atlas_shelf *shelf = atlas->shelves; shelf < atlas->shelves + atlas->shelf_count;
         shelf++) {
        if (is_suitable(shelf, height) && shelf->used_width + width <= atlas->size_px)
            return shelf;
        used_height += shelf->height;
    }
    const int shelf_height = (height + SHELF_STEP_PX - 1) / SHELF_STEP_PX * SHELF_STEP_PX;
    if (width > atlas->size_px || used_height + shelf_height > atlas->size_px)
        return nullptr;
    atlas->shelves[atlas->shelf_count] =
        (atlas_shelf){.y = used_height, .height = shelf_height, .generation = ++atlas->clock};
    return &atlas->shelves[atlas->shelf_count++];
}

// Empties the least recently used shelf that suits `height`. Returns false if there is none.
static bool evict_shelf(glyph_atlas *atlas, int height)
{
    atlas_shelf *victim = nullptr;
    for (atlas_shelf *shelf = atlas->shelves; shelf < atlas->shelves + atlas->shelf_count; shelf++)
        if (is_suitable(shelf, height) && (!victim || shelf->last_use < victim->last_use))
            victim = shelf;
    if (victim) {
        victim->used_width = 0;
        victim->generation = ++atlas->clock;
    }
    return victim;
}

static atlas_shelf *allocate_shelf(glyph_atlas *atlas, int width, int height)
{
    const options *settings = atlas->settings;
    atlas_shelf *shelf = find_shelf(atlas, width, height);
    while (!shelf) {
        // Even a fixed atlas grows for a glyph that it could not hold when empty.
        const bool is_oversized = width > atlas->size_px || height > atlas->size_px;
        if (settings->bug == BUG_DROPS_WHEN_FULL && !is_oversized)
            return nullptr;
        if (settings->bug != BUG_NO_FLUSH)
            flush_batch(atlas->batch);
        if ((is_oversized || settings->atlas_policy == ATLAS_GROW) && atlas->size_px < MAX_ATLAS_PX)
            resize_texture(atlas, 2 * atlas->size_px);
        else if (is_oversized)
            return nullptr;
        else if (settings->atlas_policy != ATLAS_EVICT_SHELF || !evict_shelf(atlas, height))
            atlas->shelf_count = 0;
        shelf = find_shelf(atlas, width, height);
    }
    return shelf;
}

// Writes `bitmap` at (x, y), surrounded by `gutter` transparent texels.
static void upload_bitmap(glyph_atlas *atlas, const coverage_bitmap *bitmap, int x, int y,
                          int gutter)
{
    // The bugs in the unpack state make GL read past the rows, so the block has spare capacity.
    const int width = bitmap->width + 2 * gutter, height = bitmap->height + 2 * gutter;
    const size_t spare_px = atlas->settings->bug == BUG_ASSUMES_UNPACK_STATE ? 1024 : 3;
    uint8_t *block = calloc((size_t)width + spare_px, (size_t)height + spare_px);
    if (!block)
        abort();
    for (int row = 0; row < bitmap->height; row++)
        memcpy(block + (row + gutter) * width + gutter, bitmap->texels + row * bitmap->width,
               (size_t)bitmap->width);
    for (int row = 0; row < height; row++)
        memcpy(atlas->texels + (y - gutter + row) * atlas->size_px + x - gutter,
               block + row * width, (size_t)width);
    gl.TexSubImage2D(GL_TEXTURE_2D, 0, x - gutter, y - gutter, width, height, GL_RED,
                     GL_UNSIGNED_BYTE, block);
    free(block);
}

bool insert_bitmap(glyph_atlas *atlas, const coverage_bitmap *bitmap, atlas_slot *slot)
{
    const bug active_bug = atlas->settings->bug;
    if (bitmap->height > LARGE_GLYPH_PX && active_bug == BUG_CRASHES_ON_LARGE_GLYPH)
        raise(SIGSEGV);
    if (bitmap->height > LARGE_GLYPH_PX && active_bug == BUG_LARGE_GLYPH_DROPPED)
        return false;
    const int gutter = active_bug != BUG_NO_GUTTER;
    atlas_shelf *shelf =
        allocate_shelf(atlas, bitmap->width + 2 * gutter, bitmap->height + 2 * gutter);
    if (!shelf)
        return false;
    *slot = (atlas_slot){.x = shelf->used_width + gutter,
                         .y = shelf->y + gutter,
                         .width = bitmap->width,
                         .height = bitmap->height,
                         .shelf_index = (int)(shelf - atlas->shelves),
                         .generation = shelf->generation};
    shelf->used_width += bitmap->width + 2 * gutter;
    upload_bitmap(atlas, bitmap, slot->x, slot->y,
                  active_bug == BUG_GUTTER_NOT_CLEARED ? 0 : gutter);
    return touch_slot(atlas, slot);
}

bool touch_slot(glyph_atlas *atlas, const atlas_slot *slot)
{
    atlas_shelf *shelf = &atlas->shelves[slot->shelf_index];
    if (slot->shelf_index >= atlas->shelf_count || slot->generation != shelf->generation)
        return atlas->settings->bug == BUG_STALE_ENTRIES;
    shelf->last_use = ++atlas->clock;
    return true;
}
