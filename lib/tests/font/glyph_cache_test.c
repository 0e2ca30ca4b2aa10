// Tests that decoded glyphs are reused within a bounded size, and that reuse changes no texel.
#include "fixture_text.h"
#include "font/opentype_face.h"
#include "raster/rasterize.h"

#include <string.h>

static uint32_t find_glyph_id(qp_font *font, uint32_t code_point)
{
    const uint32_t glyph_id = FT_Get_Char_Index(((qp_opentype_face *)font)->ft_face, code_point);
    assert_int_not_equal(glyph_id, QP_NOTDEF_GLYPH);
    return glyph_id;
}

static uint64_t hash_bitmap(qp_bitmap bitmap)
{
    const int box[] = {bitmap.left, bitmap.top, bitmap.width, bitmap.height};
    uint64_t hash = qp_hash_bytes(box, sizeof box).low;
    for (int y = 0; y < bitmap.height; y++)
        hash =
            hash * 31 +
            qp_hash_bytes(qp_bitmap_get_row(&bitmap, y), (size_t)bitmap.width * bitmap.format).low;
    return hash;
}

static uint64_t hash_glyph(fixture *f, qp_raster_params params, uint32_t glyph_id, int phase)
{
    qp_bitmap bitmap;
    assert_ok(f, qp_rasterize_bitmap(&params, glyph_id, phase, &bitmap));
    assert_true(bitmap.width > 0);
    return hash_bitmap(bitmap);
}

/// Works like hash_glyph(), but with a new font, for which nothing is cached.
static uint64_t hash_uncached_glyph(fixture *f, const char *font_name, qp_raster_params params,
                                    uint32_t glyph_id, int phase)
{
    params.font = fixture_load_font(f, font_name);
    const uint64_t hash = hash_glyph(f, params, glyph_id, phase);
    qp_font_destroy(params.font);
    return hash;
}

static void emoji_is_decoded_once_for_all_sizes(void **state)
{
    fixture *f = *state;
    qp_font *font = fixture_load_font(f, NOTO_EMOJI);
    const qp_glyph_cache *cache = &font->library->strike_cache;
    const uint32_t glyph_id = find_glyph_id(font, 0x1f600);
    uint64_t hashes[12];
    for (int i = 0; i < 12; i++)
        hashes[i] =
            hash_glyph(f, (qp_raster_params){font, .size_px = 10 + 11 * (float)i}, glyph_id, i % 4);
    assert_int_equal(cache->insertion_count, 1);

    // A size that fits the scratch buffers allocates nothing, whereas decoding a PNG file would.
    const size_t allocation_count = f->heap.allocation_count;
    hash_glyph(f, (qp_raster_params){font, .size_px = 40}, glyph_id, 0);
    assert_int_equal(f->heap.allocation_count, allocation_count);
    for (int i = 0; i < 12; i++)
        assert_int_equal(hashes[i],
                         hash_uncached_glyph(f, NOTO_EMOJI,
                                             (qp_raster_params){.size_px = 10 + 11 * (float)i},
                                             glyph_id, i % 4));
}

static void outline_is_loaded_and_stroked_once_for_all_phases(void **state)
{
    fixture *f = *state;
    qp_font *font = fixture_load_font(f, INTER);
    const uint32_t glyph_id = find_glyph_id(font, 'e');
    uint64_t hashes[2 * QP_SUBPIXEL_PHASES];
    for (int i = 0; i < 2 * QP_SUBPIXEL_PHASES; i++)
        hashes[i] = hash_glyph(f, (qp_raster_params){font, 15, .outline_px = (float)(i % 2)},
                               glyph_id, i / 2);
    assert_int_equal(font->library->outline_cache.insertion_count, 2);
    for (int i = 0; i < 2 * QP_SUBPIXEL_PHASES; i++)
        assert_int_equal(
            hashes[i],
            hash_uncached_glyph(f, INTER,
                                (qp_raster_params){.size_px = 15, .outline_px = (float)(i % 2)},
                                glyph_id, i / 2));
}

static uint64_t hash_freetype_glyph(FT_Face face, uint32_t glyph_id, float size_px, int phase)
{
    assert_false(FT_Set_Char_Size(face, 0, (FT_F26Dot6)(size_px * 64), 72, 72));
    FT_Set_Transform(face, nullptr, &(FT_Vector){phase * 64 / QP_SUBPIXEL_PHASES, 0});
    assert_false(FT_Load_Glyph(face, glyph_id, FT_LOAD_NO_HINTING | FT_LOAD_RENDER));
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    return hash_bitmap((qp_bitmap){QP_TEXEL_COVERAGE, (int)bitmap->width, (int)bitmap->rows,
                                   face->glyph->bitmap_left, -face->glyph->bitmap_top,
                                   bitmap->pitch, bitmap->buffer});
}

static void cached_outlines_render_as_freetype_does(void **state)
{
    fixture *f = *state;
    // No contours overlap in these ranges, so no texel is corrected.
    const struct {
        const char *font_name;
        uint32_t first_code_point;
    } cases[] = {{DEJAVU, '!'}, {NOTO_CJK, 0x4e00}};
    uint64_t random_state = 1;
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        qp_font *font = fixture_load_font(f, cases[i].font_name);
        FT_Face face = nullptr;
        assert_false(
            FT_New_Face(font->library->ft_library, find_font_path(cases[i].font_name), 0, &face));
        for (int draw = 0; draw < 2000; draw++) {
            const uint32_t glyph_id = find_glyph_id(
                font, cases[i].first_code_point + generate_random_below(&random_state, 94));
            const float size_px = 13 + 8.25F * (float)generate_random_below(&random_state, 4);
            const int phase = (int)generate_random_below(&random_state, QP_SUBPIXEL_PHASES);
            assert_int_equal(
                hash_glyph(f, (qp_raster_params){font, .size_px = size_px}, glyph_id, phase),
                hash_freetype_glyph(face, glyph_id, size_px, phase));
        }
        FT_Done_Face(face);
    }
}

static void destroying_a_font_frees_its_entries(void **state)
{
    fixture *f = *state;
    qp_font *other_font = fixture_load_font(f, DEJAVU);
    const qp_font_library *library = other_font->library;
    hash_glyph(f, (qp_raster_params){other_font, .size_px = 20}, 70, 0);
    hash_uncached_glyph(f, DEJAVU, (qp_raster_params){.size_px = 20}, 70, 0);
    hash_uncached_glyph(f, NOTO_EMOJI, (qp_raster_params){.size_px = 20}, 70, 0);
    assert_int_equal(library->outline_cache.entries.count, 1);
    assert_int_equal(library->strike_cache.byte_count, 0);
}

static void cache_is_bounded_and_still_hits_when_glyphs_exceed_it(void **state)
{
    fixture *f = *state;
    constexpr uint32_t GLYPH_COUNT = 120;
    constexpr uint32_t FRAME_COUNT = 20;
    qp_glyph_cache cache = {.max_bytes = 100 * sizeof(uint32_t)};
    for (uint32_t i = 0; i < FRAME_COUNT * GLYPH_COUNT; i++) {
        const qp_key key = qp_glyph_cache_make_key(1, i % GLYPH_COUNT, 0);
        uint32_t *value = qp_glyph_cache_find(&cache, key);
        if (!value) {
            value = qp_glyph_cache_insert(f->ctx, &cache, key, sizeof *value);
            *value = i % GLYPH_COUNT;
        }
        assert_int_equal(*value, i % GLYPH_COUNT);
        assert_true(cache.byte_count <= cache.max_bytes);
    }
    assert_true(cache.insertion_count < FRAME_COUNT * GLYPH_COUNT / 2);
    qp_glyph_cache_release(f->ctx, &cache);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(emoji_is_decoded_once_for_all_sizes),
        fixture_test(outline_is_loaded_and_stroked_once_for_all_phases),
        fixture_test(cached_outlines_render_as_freetype_does),
        fixture_test(destroying_a_font_frees_its_entries),
        fixture_test(cache_is_bounded_and_still_hits_when_glyphs_exceed_it),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
