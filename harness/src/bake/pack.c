#include "bake/pack.h"

#include "bake/skyline.h"

#include <assert.h>
#include <math.h>

static constexpr int GUTTER_PX = 1;
static constexpr int SUBPIXEL_PHASES = 4;
static constexpr int RGBA_CHANNELS = 4;

/// A rasterized glyph that has ink.
typedef struct pack_item {
    qh_baked_glyph *glyph;
    uint32_t key; ///< Items with equal keys have the same bitmap, and share a rectangle.
    bool is_color;
    uint8_t *texels; ///< The rows are tightly packed, and have the size of `glyph->rect`.
} pack_item;

/// The pages for one texel format.
typedef struct page_pool {
    QH_ARRAY(qh_skyline) skylines;
    size_t last_used_index;
} page_pool;

typedef struct glyph_packer {
    qh_baked_font *font;
    int page_px, max_pages;
    QH_ARRAY(pack_item) items;
    page_pool pools[2]; ///< The index is pack_item.is_color.
} glyph_packer;

/// Rasterizes `glyph` as a canvas draws it when the pen position is on a pixel boundary.
static bool rasterize_glyph(glyph_packer *packer, qh_baked_glyph *glyph, qh_error *error)
{
    const qh_baked_font *font = packer->font;
    const int x_subpixels = (int)floor((double)glyph->offset_x_px * SUBPIXEL_PHASES + 0.5);
    const int phase = x_subpixels & (SUBPIXEL_PHASES - 1);
    const qp_glyph_image_desc desc = {
        .glyph_id = glyph->glyph_id, .size_px = font->size_px, .subpixel_phase = phase};
    qp_glyph_image image;
    if (!qh_baked_font_check_status(font, qp_font_rasterize_glyph(font->source, &desc, &image),
                                    error))
        return false;
    glyph->rect = (qh_rect){.width = image.width, .height = image.height};
    glyph->page_index = 0;
    glyph->left = glyph->top = 0;
    if (!image.texels)
        return true;
    glyph->left = image.left + (x_subpixels - phase) / SUBPIXEL_PHASES;
    glyph->top = image.top + (int)floor(glyph->offset_y_px + 0.5);

    const size_t row_bytes = (size_t)image.width * (size_t)image.channel_count;
    uint8_t *texels = qh_alloc((size_t)image.height, row_bytes);
    for (size_t y = 0; y < (size_t)image.height; y++)
        memcpy(texels + y * row_bytes, image.texels + y * image.stride, row_bytes);
    *qh_array_push(&packer->items) =
        (pack_item){.glyph = glyph,
                    .key = glyph->glyph_id * SUBPIXEL_PHASES + (uint32_t)phase,
                    .is_color = image.channel_count == RGBA_CHANNELS,
                    .texels = texels};
    return true;
}

/// Orders items by descending height. Any total order would do for ties, but it determines the
/// baked files, so it is fixed: keys are compared from their least significant byte.
static int compare_by_height(const void *first, const void *second)
{
    const pack_item *a = first, *b = second;
    if (a->glyph->rect.height != b->glyph->rect.height)
        return b->glyph->rect.height - a->glyph->rect.height;
    const uint32_t a_key = __builtin_bswap32(a->key), b_key = __builtin_bswap32(b->key);
    return (a_key > b_key) - (a_key < b_key);
}

static int compare_by_code_point(const void *first, const void *second)
{
    const pack_item *a = first, *b = second;
    return (int)a->glyph->code_point - (int)b->glyph->code_point;
}

static bool insert_into_page(page_pool *pool, size_t page_index, qh_baked_glyph *glyph)
{
    qh_rect slot = {.width = glyph->rect.width + 2 * GUTTER_PX,
                    .height = glyph->rect.height + 2 * GUTTER_PX};
    if (!qh_skyline_insert_rect(&pool->skylines.items[page_index], &slot))
        return false;
    glyph->rect.x = slot.x + GUTTER_PX;
    glyph->rect.y = slot.y + GUTTER_PX;
    glyph->page_index = pool->last_used_index = page_index;
    return true;
}

/// Tries the pages of the item's pool, starting with the last one used, and then a new page. The
/// resulting `page_index` is relative to the pool.
static bool insert_item(glyph_packer *packer, const pack_item *item)
{
    page_pool *pool = &packer->pools[item->is_color];
    const size_t page_count = pool->skylines.count;
    for (size_t i = 0; i < page_count; i++)
        if (insert_into_page(pool, (pool->last_used_index + i) % page_count, item->glyph))
            return true;
    if (packer->pools[0].skylines.count + packer->pools[1].skylines.count >=
        (size_t)packer->max_pages)
        return false;
    *qh_array_push(&pool->skylines) = qh_skyline_create(packer->page_px);
    return insert_into_page(pool, page_count, item->glyph);
}

static bool insert_items(glyph_packer *packer)
{
    pack_item *items = packer->items.items;
    qsort(items, packer->items.count, sizeof *items, compare_by_height);
    for (size_t i = 0; i < packer->items.count; i++) {
        if (i > 0 && items[i].key == items[i - 1].key) {
            items[i].glyph->rect = items[i - 1].glyph->rect;
            items[i].glyph->page_index = items[i - 1].glyph->page_index;
        } else if (!insert_item(packer, &items[i])) {
            return false;
        }
    }
    return true;
}

static bool add_page(qh_baked_font *font, int page_px, bool is_color, qh_error *error)
{
    qh_image page;
    if (!qh_image_create(&page, page_px, page_px, QH_ALPHA_STRAIGHT, error))
        return false;
    // Transparent texels are white, so that filtering straight alpha does not darken the edges.
    for (size_t i = 0; !is_color && i < qh_image_get_pixel_count(&page); i++)
        page.pixels[i] = (qp_color){255, 255, 255, 0};
    font->has_color |= is_color;
    *qh_array_push(&font->pages) = page;
    return true;
}

static void copy_texels(const qh_image *page, const pack_item *item)
{
    const qh_rect rect = item->glyph->rect;
    const uint8_t *texel = item->texels;
    for (int y = 0; y < rect.height; y++) {
        qp_color *row = qh_image_get_row(page, rect.y + y) + rect.x;
        for (int x = 0; x < rect.width; x++, texel += item->is_color ? RGBA_CHANNELS : 1)
            row[x] =
                item->is_color
                    ? qh_unpremultiply_color((qp_color){texel[0], texel[1], texel[2], texel[3]})
                    : (qp_color){255, 255, 255, *texel};
    }
}

/// Creates the page images, numbered in the order of their lowest code points.
static bool build_pages(glyph_packer *packer, qh_error *error)
{
    qh_baked_font *font = packer->font;
    // This maps a pool and its page to the font's page index plus 1, or to 0 before the first use.
    size_t page_numbers[2][QP_MAX_BAKED_PAGES] = {};
    qsort(packer->items.items, packer->items.count, sizeof(pack_item), compare_by_code_point);
    for (size_t i = 0; i < packer->items.count; i++) {
        const pack_item *item = &packer->items.items[i];
        size_t *page_number = &page_numbers[item->is_color][item->glyph->page_index];
        if (*page_number == 0) {
            if (!add_page(font, packer->page_px, item->is_color, error))
                return false;
            *page_number = font->pages.count;
        }
        item->glyph->page_index = *page_number - 1;
        copy_texels(&font->pages.items[item->glyph->page_index], item);
    }
    return true;
}

static qh_pack_status pack_glyphs(glyph_packer *packer, qh_error *error)
{
    for (size_t i = 0; i < packer->font->glyphs.count; i++)
        if (!rasterize_glyph(packer, &packer->font->glyphs.items[i], error))
            return QH_PACK_ERROR;
    if (packer->items.count == 0)
        return QH_PACK_OK;
    if (!insert_items(packer))
        return QH_PACK_OVERFLOW;
    return build_pages(packer, error) ? QH_PACK_OK : QH_PACK_ERROR;
}

static void free_packer(glyph_packer *packer)
{
    for (size_t i = 0; i < packer->items.count; i++)
        free(packer->items.items[i].texels);
    free(packer->items.items);
    for (page_pool *pool = packer->pools; pool < packer->pools + QH_COUNT(packer->pools); pool++) {
        for (size_t i = 0; i < pool->skylines.count; i++)
            qh_skyline_free(&pool->skylines.items[i]);
        free(pool->skylines.items);
    }
}

qh_pack_status qh_baked_font_pack_glyphs(qh_baked_font *font, int page_px, int max_pages,
                                         qh_error *error)
{
    assert(max_pages <= QP_MAX_BAKED_PAGES);
    qh_baked_font_clear_pages(font);
    if (font->min_texel_count > (double)page_px * page_px * max_pages)
        return QH_PACK_OVERFLOW;
    glyph_packer packer = {.font = font, .page_px = page_px, .max_pages = max_pages};
    const qh_pack_status status = pack_glyphs(&packer, error);
    free_packer(&packer);
    return status;
}
