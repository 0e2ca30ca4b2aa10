// Tests COLRv1 and overlapping contours. The scenes in golden/fonts describe the two fonts.
#include "fixture_text.h"
#include "font/color_glyph.h"
#include "raster/rasterize.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GRAPHS GOLDEN_FONTS "/graphs.ttf"
#define OVERLAPS GOLDEN_FONTS "/overlaps.ttf"

static qp_font *create_font(fixture *f, qp_font_desc desc)
{
    qp_font *font = nullptr;
    assert_ok(f, qp_font_create(f->ctx, &desc, &font));
    return font;
}

static uint32_t find_glyph_id(fixture *f, qp_font *font, const char *character)
{
    return fixture_lay_out_text(f, (qp_text){.utf8 = character, .font = font, .size_px = 9})
        ->glyphs->id;
}

static qp_bitmap rasterize_character(fixture *f, qp_raster_params params, const char *character)
{
    qp_bitmap bitmap;
    assert_ok(f,
              qp_rasterize_bitmap(&params, find_glyph_id(f, params.font, character), 0, &bitmap));
    return bitmap;
}

/// The expected color of the pixel whose bottom left corner is (`x`, `y`), y up, at 100 px per em.
typedef struct pixel_case {
    const char *character;
    int x, y;
    uint8_t rgba[4];
} pixel_case;

static void assert_pixels(fixture *f, qp_font *font, const pixel_case *cases, size_t case_count)
{
    const qp_raster_params params = {.font = font, .size_px = 100, .foreground = {10, 20, 200, 0}};
    for (const pixel_case *expected = cases; expected < cases + case_count; expected++) {
        const qp_bitmap bitmap = rasterize_character(f, params, expected->character);
        const int x = expected->x - bitmap.left, y = -1 - expected->y - bitmap.top;
        const bool is_inside = x >= 0 && x < bitmap.width && y >= 0 && y < bitmap.height;
        assert_int_equal(bitmap.format, QP_TEXEL_RGBA);
        for (int channel = 0; channel < 4; channel++) {
            const int value = is_inside ? qp_bitmap_get_row(&bitmap, y)[4 * x + channel] : 0;
            if (abs(value - expected->rgba[channel]) > 1)
                fail_msg("%s at (%d, %d): channel %d is %d, expected %d", expected->character,
                         expected->x, expected->y, channel, value, expected->rgba[channel]);
        }
    }
}

static void paints_have_the_specified_colors(void **state)
{
    static const pixel_case cases[] = {
        {"A", 19, 40, {193, 0, 62, 255}},  // t = 19.5 / 80
        {"B", 49, 0, {131, 0, 124, 255}},  // t = 49.75 / 80, in the second period
        {"C", 24, 5, {57, 0, 198, 255}},   // t = 1.225, reflected to 0.775
        {"D", 69, 40, {255, 107, 0, 255}}, // t = 0.7376
        {"E", 40, 75, {0, 0, 0, 0}},       // The pixel is outside the cone.
        {"F", 20, 59, {159, 0, 96, 255}},  // 135 degrees
        {"G", 59, 59, {191, 0, 64, 255}},  // 45 degrees, between 30 and 90
        {"H", 75, 65, {255, 0, 0, 255}},    {"H", 45, 35, {102, 82, 0, 102}},
        {"I", 54, 54, {255, 0, 0, 255}},    {"I", 56, 40, {102, 82, 0, 102}},
        {"J", 40, 65, {255, 0, 0, 255}},    {"K", 65, 70, {255, 0, 0, 255}},
        {"L", 55, 65, {255, 0, 0, 255}},    {"M", 5, 5, {10, 20, 200, 255}},
        {"N", 39, 5, {5, 10, 101, 129}},    {"T", 5, 5, {10, 20, 200, 255}},
        {"O", 20, 20, {0, 255, 0, 255}},    {"O", 19, 20, {0, 0, 0, 0}},
        {"P", 11, 40, {0, 255, 0, 255}},    {"P", 9, 40, {0, 0, 0, 0}},
        {"å", 40, 40, {51, 153, 204, 255}},                              // SRC_IN
        {"å", 70, 20, {0, 0, 0, 0}},        {"ë", 40, 40, {0, 0, 0, 0}}, // XOR
        {"÷", 40, 40, {41, 61, 41, 255}},                                // MULTIPLY
    };
    assert_pixels(*state, create_font(*state, (qp_font_desc){.path = GRAPHS}), cases,
                  ARRAY_LENGTH(cases));
}

static void variations_change_transforms_alphas_and_stops(void **state)
{
    static const pixel_case cases[] = {
        {"Q", 25, 55, {26, 21, 191, 217}}, // The bar has moved by (-200, 100), and has alpha 0.75.
        {"Q", 65, 35, {102, 82, 0, 102}},
        {"R", 29, 5, {130, 0, 125, 255}}, // The blue stop has moved to 0.75.
    };
    const qp_font_desc desc = {.path = GRAPHS, .axes = &(qp_axis){"UP", 50}, .axis_count = 1};
    assert_pixels(*state, create_font(*state, desc), cases, ARRAY_LENGTH(cases));
}

static void invalid_graphs_are_missing_characters(void **state)
{
    fixture *f = *state;
    const qp_text text = {
        .utf8 = "XYZA", .font = create_font(f, (qp_font_desc){.path = GRAPHS}), .size_px = 9};
    assert_int_equal(fixture_lay_out_text(f, text)->missing_count, 3);
}

static void only_glyphs_with_the_text_color_depend_on_it(void **state)
{
    fixture *f = *state;
    qp_font *font = create_font(f, (qp_font_desc){.path = GRAPHS});
    const char *const characters[] = {"M", "N", "T", "A", "S", " "};
    for (size_t i = 0; i < ARRAY_LENGTH(characters); i++)
        assert_int_equal(qp_font_glyph_uses_foreground(font, find_glyph_id(f, font, characters[i])),
                         i < 3);
}

static void corrupt_paint_tables_are_safe(void **state)
{
    fixture *f = *state;
    uint8_t original[8192], bytes[sizeof original];
    FILE *file = fopen(GRAPHS, "rb");
    assert_non_null(file);
    // NOLINTNEXTLINE(*unix.Stream): a failed assertion does not return.
    const size_t size = fread(original, 1, sizeof original, file);
    fclose(file);
    const qp_ot_table font_file = {original, size};
    assert_memory_equal(original + 12, "COLR", 4);
    const size_t table = qp_ot_read_unsigned(font_file, 20, 4);
    const uint32_t table_bytes = (uint32_t)qp_ot_read_unsigned(font_file, 24, 4);
    uint64_t seed = 1;
    for (int round = 0; round < 60; round++) {
        memcpy(bytes, original, size);
        for (int i = 0; i < 20; i++)
            bytes[table + generate_random_below(&seed, table_bytes)] =
                (uint8_t)generate_random_below(&seed, 256);
        qp_font *font = create_font(f, (qp_font_desc){.data = bytes,
                                                      .data_bytes = size,
                                                      .axes = &(qp_axis){"UP", 70},
                                                      .axis_count = 1});
        const qp_raster_params params = {.font = font, .size_px = 8};
        for (uint32_t id = 0; id < font->glyph_count; id++) {
            // The glyphs that Z expands to are slow, and have no paint that the others lack.
            if (id >= 27 && id < 35)
                continue;
            qp_bitmap bitmap;
            assert_ok(f, qp_rasterize_bitmap(&params, id, 1, &bitmap));
            assert_true((float)bitmap.width <= 2 * qp_raster_get_max_extent_px(&params));
        }
        qp_font_destroy(font);
    }
}

static void each_failed_allocation_of_a_paint_graph_is_reported(void **state)
{
    fixture *f = *state;
    const qp_raster_params params = {.font = create_font(f, (qp_font_desc){.path = GRAPHS}),
                                     .size_px = 20};
    const char *const characters[] = {"D", "S", "ë"};
    for (size_t i = 0; i < ARRAY_LENGTH(characters); i++) {
        const uint32_t id = find_glyph_id(f, params.font, characters[i]);
        qp_bitmap bitmap;
        qp_status status = QP_ERR_NO_MEMORY;
        for (size_t budget = 0; status != QP_OK; budget++) {
            assert_int_equal(status, QP_ERR_NO_MEMORY);
            f->heap.allocations_left = budget;
            status = qp_rasterize_bitmap(&params, id, 0, &bitmap);
        }
        f->heap.allocations_left = SIZE_MAX;
        assert_true(bitmap.width > 9);
    }
}

static void overlapping_contours_are_drawn_as_their_union(void **state)
{
    fixture *f = *state;
    qp_raster_params params = {.font = create_font(f, (qp_font_desc){.path = OVERLAPS}),
                               .size_px = 20.5f};
    uint8_t expected[15][11] = {};
    const char *const characters[] = {"E", "A", "B"};
    for (size_t i = 0; i < ARRAY_LENGTH(characters); i++) {
        const qp_bitmap bitmap = rasterize_character(f, params, characters[i]);
        assert_true(bitmap.width == 11 && bitmap.height == 15);
        assert_int_equal(bitmap.texels[5], 88); // The top row is covered by 22/64.
        for (int y = 0; y < bitmap.height; y++) {
            if (i == 0)
                memcpy(expected[y], qp_bitmap_get_row(&bitmap, y), sizeof expected[y]);
            for (int x = 0; x < bitmap.width; x++)
                assert_true(abs(qp_bitmap_get_row(&bitmap, y)[x] - expected[y][x]) <= 1);
        }
    }
    params.font = create_font(f, (qp_font_desc){.path = GRAPHS});
    assert_int_equal(rasterize_character(f, params, "S").texels[4 * 5 + 3], 88);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(paints_have_the_specified_colors),
        fixture_test(variations_change_transforms_alphas_and_stops),
        fixture_test(invalid_graphs_are_missing_characters),
        fixture_test(only_glyphs_with_the_text_color_depend_on_it),
        fixture_test(corrupt_paint_tables_are_safe),
        fixture_test(each_failed_allocation_of_a_paint_graph_is_reported),
        fixture_test(overlapping_contours_are_drawn_as_their_union),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
