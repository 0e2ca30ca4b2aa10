#include "glyph_cache.h"

#include <stdlib.h>
#include <string.h>

// Returns the entry of `key`, or an unused entry whose `key` is all zero.
static cached_glyph *find_entry(glyph_cache *cache, glyph_key key)
{
    if (cache->entry_count > GLYPH_TABLE_SIZE / 2) {
        memset(cache->entries, 0, sizeof cache->entries);
        cache->entry_count = 0;
    }
    const uint64_t hash =
        ((uint64_t)key.size_26_6 << 24 | key.glyph_index << 2 | (uint64_t)key.phase) *
        0x9E3779B97F4A7C15U;
    for (size_t index = hash >> 40;; index++) {
        cached_glyph *entry = &cache->entries[index % GLYPH_TABLE_SIZE];
        if (!entry->key.size_26_6 || memcmp(&entry->key, &key, sizeof key) == 0)
            return entry;
    }
}

// With `prefilter`, each texel is the mean of two neighbors, which adds a column.
static coverage_bitmap copy_bitmap(const FT_Bitmap *source, bool prefilter)
{
    coverage_bitmap bitmap = {(int)source->width + prefilter, (int)source->rows, nullptr};
    bitmap.texels = calloc((size_t)bitmap.width, (size_t)bitmap.height);
    if (!bitmap.texels)
        abort();
    for (int y = 0; y < bitmap.height; y++) {
        uint8_t *row = bitmap.texels + y * bitmap.width;
        memcpy(row, source->buffer + y * source->pitch, source->width);
        for (int x = bitmap.width - 1; prefilter && x >= 0; x--)
            row[x] = (uint8_t)((row[x] + (x ? row[x - 1] : 0) + 1) / 2);
    }
    return bitmap;
}

static void rasterize_glyph(glyph_cache *cache, glyph_key key, cached_glyph *entry)
{
    const options *settings = cache->settings;
    const bool oversampled = settings->positioning == POSITIONING_OVERSAMPLED;
    FT_Set_Transform(cache->face,
                     &(FT_Matrix){.xx = oversampled ? 0x20000 : 0x10000, .yy = 0x10000},
                     &(FT_Vector){.x = key.phase * 64 / PHASE_COUNT});
    entry->slot = (atlas_slot){};
    if (FT_Set_Char_Size(cache->face, 0, key.size_26_6, 72, 72) ||
        FT_Load_Glyph(cache->face, key.glyph_index,
                      FT_LOAD_RENDER | FT_LOAD_NO_BITMAP |
                          (settings->hinted ? FT_LOAD_DEFAULT : FT_LOAD_NO_HINTING)))
        return;
    const FT_GlyphSlotRec *glyph = cache->face->glyph;
    if (!glyph->bitmap.width || !glyph->bitmap.rows)
        return;

    // The prefilter moves the ink half a texel to the right.
    entry->texel_width_px = oversampled ? 0.5F : 1;
    entry->left = ((float)glyph->bitmap_left - (oversampled ? 0.5F : 0)) * entry->texel_width_px;
    entry->top = (float)-glyph->bitmap_top;
    if (settings->bug == BUG_BEARING_IGNORED)
        entry->left = 0;
    coverage_bitmap bitmap = copy_bitmap(&glyph->bitmap, oversampled);
    bitmap.height -= settings->bug == BUG_LAST_ROW_CROPPED && bitmap.height > 1;
    insert_bitmap(cache->atlas, &bitmap, &entry->slot);
    free(bitmap.texels);
}

const cached_glyph *get_glyph(glyph_cache *cache, glyph_key key, qp_color color)
{
    const bug active_bug = cache->settings->bug;
    glyph_key lookup_key = key;
    if (active_bug == BUG_KEY_TRUNCATES_SIZE)
        lookup_key.size_26_6 |= 63;
    if (active_bug == BUG_KEY_TRUNCATES_GLYPH)
        lookup_key.glyph_index &= 0xFF;
    if (active_bug == BUG_KEY_OMITS_PHASE)
        lookup_key.phase = 0;

    cached_glyph *entry = find_entry(cache, lookup_key);
    const bool is_new = !entry->key.size_26_6;
    if (is_new || (entry->slot.width && !touch_slot(cache->atlas, &entry->slot))) {
        cache->entry_count += is_new;
        *entry = (cached_glyph){
            .key = lookup_key, .first_frame = cache->frame_index, .first_color = color};
        rasterize_glyph(cache, key, entry);
    }
    if (active_bug == BUG_LATE_UPLOAD && entry->first_frame == cache->frame_index)
        return nullptr;
    return entry->slot.width ? entry : nullptr;
}
