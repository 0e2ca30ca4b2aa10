// Tests how GL draws baked fonts, both from PNG pages and from a caller's image.
#include "gl_fixture.h"

#include "support/files.h"
#include "support/image/png_file.h"

static constexpr int IMAGE_PX = 4;

static const qp_color RED = {255, 0, 0, 255};
static const qp_image_glyph FULL_IMAGE_GLYPH = {'A', .width = IMAGE_PX, .height = IMAGE_PX};

static qp_font *create_image_font(const gl_fixture *f, qp_image_font_desc desc)
{
    desc.width = desc.height = IMAGE_PX;
    desc.glyphs = &FULL_IMAGE_GLYPH;
    desc.glyph_count = 1;
    qp_font *font = nullptr;
    gl_fixture_assert_ok(f, qp_font_create_from_image(f->ctx, &desc, &font));
    return font;
}

/// Creates a BMFont whose "O" covers its entire page. `pixels` has straight alpha.
static qp_font *create_png_font(const gl_fixture *f, qp_color pixels[IMAGE_PX * IMAGE_PX])
{
    void *temp_directory = nullptr;
    assert_int_equal(set_up_temp_directory(&temp_directory), 0);
    assert_succeeds(qh_png_write(
        "page.png", &(qh_image){IMAGE_PX, IMAGE_PX, QH_ALPHA_STRAIGHT, pixels}, &error));
    write_text("font.fnt", "common lineHeight=4 base=4\npage id=0 file=page.png\n"
                           "char id=79 x=0 y=0 width=4 height=4 xoffset=0 yoffset=0 xadvance=5\n");
    qp_font *font = gl_fixture_load_font(f, "./font.fnt");
    tear_down_temp_directory(&temp_directory);
    return font;
}

static qh_image render_text(gl_fixture *f, qp_font *font, float size_px, const char *utf8,
                            qp_placement placement, qp_color color)
{
    gl_fixture_begin_frame(f, CLEAR);
    gl_fixture_draw_text(f, font, size_px, utf8, placement, color);
    return gl_fixture_end_frame(f);
}

static void png_font_has_no_dark_fringe(void **state)
{
    // Transparent texels are black, as many exporters write them. The red texel prevents the page
    // from being reduced to coverage.
    for (int has_color = 0; has_color < 2; has_color++) {
        gl_fixture *f = *state;
        qp_color pixels[IMAGE_PX * IMAGE_PX] = {
            [5] = WHITE, [6] = {255, 255, 255, 128}, [9] = {255, 255, 255, 30}, [10] = WHITE};
        pixels[15] = has_color ? (qp_color){255, 0, 0, 255} : CLEAR;
        qp_font *font = create_png_font(f, pixels);
        const uint64_t previous_glyph_count = qp_canvas_stats(f->canvas).glyphs;
        gl_fixture_begin_frame(f, WHITE);
        gl_fixture_draw_text(f, font, IMAGE_PX, "OO",
                             (qp_placement){.x = 10.5F, .y = 20, .scale = 1.5F}, WHITE);
        gl_fixture_draw_text(f, font, 27, "OO", (qp_placement){.x = 10.5F, .y = 80, .scale = 1.5F},
                             WHITE);
        qh_image image = gl_fixture_end_frame(f);
        assert_int_equal(qp_canvas_stats(f->canvas).glyphs - previous_glyph_count, 4);
        for (size_t i = 0; i < qh_image_get_pixel_count(&image); i++) {
            assert_in_range(image.pixels[i].r, 254, 255);
            assert_in_range(image.pixels[i].g, has_color ? 0 : 254, 255);
        }
        qh_image_free(&image);
    }
}

static void native_size_maps_texels_to_pixels_in_every_mode(void **state)
{
    gl_fixture *f = *state;
    uint8_t ramp[IMAGE_PX * IMAGE_PX];
    for (int i = 0; i < IMAGE_PX * IMAGE_PX; i++)
        ramp[i] = (uint8_t)(15 + 16 * i);
    qp_font *font = create_image_font(f, (qp_image_font_desc){.texels = ramp});
    for (qp_mode mode = QP_MODE_BITMAP; mode < QP_MODE_SOLID; mode++) {
        const qp_placement placement = {
            .x = mode == QP_MODE_BITMAP ? 9.7F : 10, .y = 20, .mode = mode};
        qh_image image = render_text(f, font, IMAGE_PX, "A", placement, RED);
        assert_int_equal(count_ink_pixels(&image), IMAGE_PX * IMAGE_PX);
        for (int i = 0; i < IMAGE_PX * IMAGE_PX; i++)
            assert_memory_equal(&qh_image_get_row(&image, 16 + i / IMAGE_PX)[10 + i % IMAGE_PX],
                                (&(qp_color){ramp[i], 0, 0, ramp[i]}), sizeof(qp_color));
        qh_image_free(&image);
    }
}

/// Frees `image`, which must have ink.
static size_t count_translucent_pixels(qh_image image)
{
    assert_true(count_ink_pixels(&image) > 0);
    size_t count = 0;
    for (size_t i = 0; i < qh_image_get_pixel_count(&image); i++)
        count += image.pixels[i].a % 255 != 0;
    qh_image_free(&image);
    return count;
}

static void only_linear_filtering_produces_translucent_pixels(void **state)
{
    gl_fixture *f = *state;
    const uint8_t checkerboard[IMAGE_PX * IMAGE_PX] = {255, 0,   255, 0, 0, 255, 0,
                                                       255, 255, 255, 0, 0, 255};
    const qp_placement placements[] = {{.x = 50.3F, .y = 90},
                                       {.x = 50, .y = 90, .scale = 3.3F},
                                       {.x = 50, .y = 90, .rotate_deg = 17},
                                       {.x = 50, .y = 90, .scale = 2.7F, .mode = QP_MODE_LOD},
                                       {.x = 50, .y = 90, .rotate_deg = 9, .mode = QP_MODE_CURVES}};
    for (qp_filter filter = 0; filter < QP_FILTER_COUNT; filter++) {
        qp_font *font =
            create_image_font(f, (qp_image_font_desc){.texels = checkerboard, .filter = filter});
        for (size_t i = 0; i < QH_COUNT(placements); i++)
            assert_int_equal(
                count_translucent_pixels(render_text(f, font, 10, "AA", placements[i], RED)) > 0,
                filter == QP_FILTER_LINEAR);
    }
}

static void text_color_tints_gray_glyphs_but_not_color_glyphs(void **state)
{
    const qp_color gray = {100, 100, 100, 255}, blue = {0, 0, 255, 128};
    const struct {
        qp_color first, second, fill, expected_first, expected_second;
    } cases[] = {
        {WHITE, {255, 255, 255, 128}, CLEAR, RED, {128, 0, 0, 128}},
        {WHITE, {128, 128, 128, 128}, CLEAR, RED, {128, 0, 0, 128}},
        {BLACK, {0, 0, 0, 128}, CLEAR, RED, {128, 0, 0, 128}},
        {WHITE, gray, BLACK, RED, {100, 0, 0, 100}},
        {WHITE, gray, CLEAR, RED, {100, 0, 0, 255}},
        {WHITE, blue, CLEAR, WHITE, {0, 0, 128, 128}},
    };
    gl_fixture *f = *state;
    gl_fixture_use_atlas(f, (qp_atlas_desc){.strategy = QP_STRATEGY_STRING});
    for (size_t i = 0; i < QH_COUNT(cases); i++) {
        qp_color pixels[IMAGE_PX * IMAGE_PX] = {cases[i].first, cases[i].second};
        for (size_t pixel = 2; pixel < QH_COUNT(pixels); pixel++)
            pixels[pixel] = cases[i].fill;
        qp_font *font = create_image_font(f, (qp_image_font_desc){(uint8_t *)pixels, .rgba = true});
        qh_image image = render_text(f, font, IMAGE_PX, "AA", (qp_placement){.y = IMAGE_PX}, RED);
        assert_memory_equal(&image.pixels[0], &cases[i].expected_first, sizeof(qp_color));
        assert_memory_equal(&image.pixels[1], &cases[i].expected_second, sizeof(qp_color));
        qh_image_free(&image);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(png_font_has_no_dark_fringe),
        cmocka_unit_test(native_size_maps_texels_to_pixels_in_every_mode),
        cmocka_unit_test(only_linear_filtering_produces_translucent_pixels),
        cmocka_unit_test(text_color_tints_gray_glyphs_but_not_color_glyphs),
    };
    return gl_fixture_run_tests(tests, QH_COUNT(tests));
}
