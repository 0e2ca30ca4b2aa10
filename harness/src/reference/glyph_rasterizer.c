#include "reference/glyph_rasterizer.h"

#include "reference/blurred_bitmap.h"

#include "reference/paint_graph.h"

#include <string.h>
#include FT_MODULE_H

/// The cache is cleared when it exceeds either limit. Half of its slots always stay empty.
static constexpr size_t MAX_CACHE_ENTRIES = 4096;
static constexpr size_t MAX_CACHE_BYTES = 32 << 20;

typedef struct cache_entry {
    const qp_font *font; ///< `font` is NULL in an empty slot.
    qh_glyph_request request;
    qh_glyph_bitmap bitmap;
} cache_entry;

struct qh_glyph_rasterizer {
    const qh_font_cache *fonts;
    struct FT_MemoryRec_ memory;
    FT_Library library;
    QH_ARRAY(qh_face) faces;
    qh_face *selected;
    cache_entry cache[2 * MAX_CACHE_ENTRIES]; ///< A hash table with linear probing.
    size_t cache_entry_count, cache_bytes;
};

static void *allocate_block(FT_Memory, long bytes)
{
    return malloc((size_t)bytes);
}

static void *reallocate_block(FT_Memory, long, long bytes, void *block)
{
    return realloc(block, (size_t)bytes);
}

static void free_block(FT_Memory, void *block)
{
    free(block);
}

qh_glyph_rasterizer *qh_glyph_rasterizer_create(const qh_font_cache *fonts)
{
    qh_glyph_rasterizer *rasterizer = qh_alloc(1, sizeof *rasterizer);
    rasterizer->fonts = fonts;
    rasterizer->memory =
        (struct FT_MemoryRec_){nullptr, allocate_block, free_block, reallocate_block};
    // Unlike FT_Init_FreeType(), FT_New_Library() ignores the FREETYPE_PROPERTIES variable.
    if (FT_New_Library(&rasterizer->memory, &rasterizer->library))
        qh_exit_out_of_memory();
    FT_Add_Default_Modules(rasterizer->library);
    return rasterizer;
}

static void clear_cache(qh_glyph_rasterizer *rasterizer)
{
    for (size_t i = 0; i < QH_COUNT(rasterizer->cache); i++) {
        qh_glyph_bitmap_free(&rasterizer->cache[i].bitmap);
        rasterizer->cache[i].font = nullptr;
    }
    rasterizer->cache_entry_count = rasterizer->cache_bytes = 0;
}

void qh_glyph_rasterizer_destroy(qh_glyph_rasterizer *rasterizer)
{
    if (!rasterizer)
        return;
    clear_cache(rasterizer);
    for (size_t i = 0; i < rasterizer->faces.count; i++)
        qh_paint_table_close(&rasterizer->faces.items[i].paints);
    FT_Done_Library(rasterizer->library);
    free(rasterizer->faces.items);
    free(rasterizer);
}

static bool check_freetype_error(const qh_glyph_rasterizer *rasterizer, const qp_font *font,
                                 FT_Error code, qh_error *error)
{
    return !code || qh_fail(error, "%s: FreeType error 0x%02x in the reference renderer",
                            qh_font_cache_get_file(rasterizer->fonts, font)->path, (unsigned)code);
}

const qh_face *qh_glyph_rasterizer_select_font(qh_glyph_rasterizer *rasterizer, qp_font *font,
                                               qh_error *error)
{
    for (size_t i = 0; i < rasterizer->faces.count; i++)
        if (rasterizer->faces.items[i].font == font)
            return rasterizer->selected = &rasterizer->faces.items[i];
    const qp_font_desc desc = qh_font_cache_get_desc(rasterizer->fonts, font);
    qh_face face = {.font = font};
    if (qp_font_own_size(font) > 0)
        qh_face_open_baked(&face, &desc);
    else if (!check_freetype_error(rasterizer, font,
                                   qh_face_open_freetype(&face, rasterizer->library, &desc), error))
        return nullptr;
    rasterizer->selected = qh_array_push(&rasterizer->faces);
    *rasterizer->selected = face;
    return rasterizer->selected;
}

static bool is_same_request(const qh_glyph_request *a, const qh_glyph_request *b)
{
    return a->glyph_id == b->glyph_id && a->size_px == b->size_px &&
           a->outline_px == b->outline_px && a->phase == b->phase && a->blur_px == b->blur_px &&
           a->alpha_only == b->alpha_only && a->sdf_range == b->sdf_range &&
           memcmp(&a->foreground, &b->foreground, sizeof a->foreground) == 0;
}

// Returns the entry for `request` in the selected font, or the empty slot where it belongs.
static cache_entry *find_cache_entry(qh_glyph_rasterizer *rasterizer,
                                     const qh_glyph_request *request)
{
    const qp_font *font = rasterizer->selected->font;
    const uint64_t key = (uint64_t)(rasterizer->selected - rasterizer->faces.items) << 52 ^
                         (uint64_t)(request->outline_px * 64) << 38 ^
                         (uint64_t)(request->size_px * 64) << 20 ^
                         (uint64_t)request->glyph_id << 2 ^ (uint64_t)request->phase;
    for (uint64_t slot = (key ^ key >> 29) * 0x9e3779b97f4a7c15 >> 48;; slot++) {
        cache_entry *entry = &rasterizer->cache[slot % QH_COUNT(rasterizer->cache)];
        if (!entry->font || (entry->font == font && is_same_request(&entry->request, request)))
            return entry;
    }
}

static bool rasterize_glyph(qh_glyph_rasterizer *rasterizer, const qh_glyph_request *request,
                            qh_glyph_bitmap *out, qh_error *error)
{
    qh_face *face = rasterizer->selected;
    const bool has_paint_graph =
        face->paints.size && qh_face_rasterize_paint_graph(face, request, out);
    if (has_paint_graph && request->outline_px > 0)
        qh_glyph_bitmap_dilate(out, request->outline_px);
    const bool ok =
        has_paint_graph ? true
        : face->ft_face
            ? check_freetype_error(rasterizer, face->font,
                                   qh_face_rasterize_freetype(face, request, out), error)
            : qh_face_rasterize_baked(face, request, out) == QP_OK ||
                  qh_fail(error, "%s",
                          qp_context_error(qh_font_cache_get_context(rasterizer->fonts)));
    if (!ok)
        qh_glyph_bitmap_free(out);
    if (request->alpha_only)
        qh_glyph_bitmap_extract_alpha(out);
    if (request->blur_px > 0)
        qh_glyph_bitmap_blur(out, request->blur_px);
    if (request->sdf_range)
        qh_glyph_bitmap_convert_to_sdf(out, request->sdf_range);
    return ok;
}

const qh_glyph_bitmap *qh_glyph_rasterizer_get_bitmap(qh_glyph_rasterizer *rasterizer,
                                                      const qh_glyph_request *request,
                                                      qh_error *error)
{
    if (rasterizer->cache_entry_count == MAX_CACHE_ENTRIES ||
        rasterizer->cache_bytes > MAX_CACHE_BYTES)
        clear_cache(rasterizer);
    cache_entry *entry = find_cache_entry(rasterizer, request);
    if (entry->font)
        return &entry->bitmap;
    if (!rasterize_glyph(rasterizer, request, &entry->bitmap, error))
        return nullptr;
    entry->font = rasterizer->selected->font;
    entry->request = *request;
    rasterizer->cache_entry_count++;
    const qh_glyph_bitmap *bitmap = &entry->bitmap;
    rasterizer->cache_bytes += qh_rect_get_area(bitmap->rect) *
                               (bitmap->distances ? sizeof(float) : (size_t)bitmap->channel_count);
    return bitmap;
}

bool qh_glyph_rasterizer_load_contours(qh_glyph_rasterizer *rasterizer, uint32_t glyph_id,
                                       double size, double tolerance, qh_polygon *out,
                                       qh_error *error)
{
    qh_face *face = rasterizer->selected;
    return check_freetype_error(rasterizer, face->font,
                                qh_face_load_contours(face, glyph_id, size, tolerance, out), error);
}
