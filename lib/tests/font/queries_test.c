// Tests qp_font_get_metrics() and qp_font_rasterize_glyph().
#include "fixture_text.h"

#include <math.h>
#include <string.h>

/// A renderer that compares the single upload and quad of a frame with `expected`.
typedef struct image_spy {
    qp_renderer renderer;
    const qp_glyph_image *expected;
    int upload_count;
} image_spy;

static constexpr int ORIGIN_PX = 100;

static uint32_t find_glyph_id(fixture *f, qp_font *font, const char *character)
{
    return fixture_lay_out_text(f, (qp_text){character, .font = font, .size_px = 16})->glyphs->id;
}

static qp_glyph_image rasterize_character(fixture *f, qp_font *font, const char *character,
                                          qp_glyph_image_desc desc)
{
    desc.glyph_id = find_glyph_id(f, font, character);
    qp_glyph_image image;
    assert_ok(f, qp_font_rasterize_glyph(font, &desc, &image));
    return image;
}

/// Creates a font of size 4 whose only glyph, "A", has 2x2 texels and an advance of 3.
static qp_font *create_baked_font(fixture *f)
{
    const qp_image_font_desc desc = {
        .texels = (uint8_t[]){255, 0, 128, 255},
        .width = 2,
        .height = 2,
        .glyphs = &(qp_image_glyph){'A', .width = 2, .height = 2, .left = 1, .top = 1},
        .glyph_count = 1,
        .line_height_px = 4,
        .baseline_px = 3};
    qp_font *font = nullptr;
    assert_ok(f, qp_font_create_from_image(f->ctx, &desc, &font));
    return font;
}

static void metrics_match_the_font_tables(void **state)
{
    fixture *f = *state;
    qp_font_metrics metrics;
    // At this size, one pixel is one font unit of DejaVu Sans.
    assert_ok(f, qp_font_get_metrics(fixture_load_font(f, DEJAVU), 2048, &metrics));
    assert_near(metrics.ascent_px, 1901);
    assert_near(metrics.descent_px, 483);
    assert_near(metrics.line_gap_px, 0);
    assert_near(metrics.line_height_px, 2384);
    assert_near(metrics.space_advance_px, 651);
    assert_near(metrics.underline_thickness_px, 90);
    assert_near(metrics.strike_through_offset_px, -530);
    assert_near(metrics.strike_through_thickness_px, 102);
}

static void metrics_match_layout(void **state)
{
    fixture *f = *state;
    constexpr float SIZE_PX = 101.5F;
    qp_font *const fonts[] = {fixture_load_font(f, NOTO), fixture_load_font(f, NOTO_EMOJI),
                              create_baked_font(f)};
    const qp_span span = {0, 1, .underline = true, .strike_through = true};
    for (size_t i = 0; i < sizeof fonts / sizeof *fonts; i++) {
        qp_font_metrics metrics;
        assert_ok(f, qp_font_get_metrics(fonts[i], SIZE_PX, &metrics));
        const qp_layout_view *view =
            fixture_lay_out_text(f, (qp_text){"A\n", .font = fonts[i], .size_px = SIZE_PX,
                                              .spans = &span, .span_count = 1});
        assert_true(metrics.ascent_px == view->lines[0].ascent);
        assert_true(metrics.descent_px == view->lines[0].descent);
        assert_true(metrics.line_height_px == view->lines[1].baseline);
        assert_int_equal(view->decoration_count, 2);
        const qp_rect underline = view->decorations[0].rect, strike = view->decorations[1].rect;
        assert_near(underline.y, roundf(metrics.underline_offset_px));
        assert_near(underline.height, roundf(metrics.underline_thickness_px));
        assert_near(strike.y, roundf(metrics.strike_through_offset_px));
        assert_near(strike.height, roundf(metrics.strike_through_thickness_px));
    }
}

static qp_status compare_upload(qp_renderer *renderer, const qp_draw_list *list)
{
    image_spy *spy = (image_spy *)renderer;
    const qp_glyph_image *expected = spy->expected;
    assert_int_equal(list->upload_count, 1);
    assert_int_equal(list->quad_count, 1);
    const qp_upload *upload = list->uploads;
    assert_int_equal(upload->width, expected->width + 2); // The upload includes the gutter.
    assert_int_equal(upload->height, expected->height + 2);
    const size_t texel_bytes = (size_t)expected->channel_count;
    for (size_t y = 0; y < (size_t)expected->height; y++)
        assert_memory_equal(upload->texels + ((y + 1) * (size_t)upload->width + 1) * texel_bytes,
                            expected->texels + y * expected->stride,
                            (size_t)expected->width * texel_bytes);

    const qp_quad *quad = list->quads;
    const float texel_px = expected->texel_size_px;
    assert_near(quad->across.x / quad->width, texel_px);
    assert_near(floorf(quad->origin.x + ((float)upload->x + 1 - quad->u) * texel_px + 0.01F),
                floorf(ORIGIN_PX + (float)expected->left * texel_px));
    assert_near(quad->origin.y + ((float)upload->y + 1 - quad->v) * texel_px,
                ORIGIN_PX + (float)expected->top * texel_px);
    spy->upload_count++;
    return QP_OK;
}

static void image_equals_the_upload_of_a_canvas(void **state)
{
    static const struct {
        const char *font_name, *character;
        qp_glyph_image_desc desc;
        int channel_count;
    } cases[] = {
        {DEJAVU, "g", {.size_px = 21.5F}, 1},
        {DEJAVU, "g", {.size_px = 21.5F, .subpixel_phase = 3}, 1},
        {DEJAVU, "g", {.size_px = 32, .format = QP_GLYPH_FORMAT_SDF}, 1},
        {DEJAVU, "ก", {.size_px = 20}, 1},
        {NOTO_EMOJI, "😀", {.size_px = 30}, 4},
    };
    fixture *f = *state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const qp_glyph_image_desc desc = cases[i].desc;
        qp_font *font = fixture_load_font(f, cases[i].font_name);
        const qp_glyph_image image = rasterize_character(f, font, cases[i].character, desc);
        assert_true(image.width > 0 && image.height > 0);
        assert_int_equal(image.channel_count, cases[i].channel_count);
        const qp_text text = {cases[i].character, .font = font, .size_px = desc.size_px};
        assert_near(image.advance_px, fixture_lay_out_text(f, text)->glyphs->advance);

        image_spy spy = {.renderer.draw = compare_upload, .expected = &image};
        const qp_placement placement = {
            .x = ORIGIN_PX + (float)desc.subpixel_phase / 4,
            .y = ORIGIN_PX,
            .mode = desc.format == QP_GLYPH_FORMAT_SDF ? QP_MODE_SDF : QP_MODE_BITMAP};
        qp_canvas *canvas = nullptr;
        assert_ok(f, qp_canvas_create(f->ctx, &spy.renderer, nullptr, &canvas));
        assert_ok(f, qp_frame_begin(canvas, &(qp_view){.width_px = 256, .height_px = 256}));
        assert_ok(f, qp_draw_text(canvas, &text, &placement, &(qp_paint){.color.a = 255}));
        assert_ok(f, qp_frame_end(canvas));
        qp_canvas_destroy(canvas);
        assert_int_equal(spy.upload_count, 1);
    }
}

static void baked_glyph_image_outlives_its_font(void **state)
{
    fixture *f = *state;
    qp_font *font = create_baked_font(f);
    qp_glyph_image image;
    // The IDs 0 and 1 are the notdef box and the blank glyph. A layout would retain the font.
    assert_ok(f, qp_font_rasterize_glyph(font, &(qp_glyph_image_desc){2, .size_px = 4}, &image));
    qp_font_destroy(font);
    assert_true(image.width == 2 && image.height == 2 && image.stride == 2);
    assert_true(image.left == 1 && image.top == -2);
    assert_near(image.advance_px, 3);
    assert_memory_equal(image.texels, ((const uint8_t[]){255, 0, 128, 255}), 4);
}

static void space_has_an_advance_but_no_texels(void **state)
{
    fixture *f = *state;
    qp_font *font = fixture_load_font(f, DEJAVU);
    for (qp_glyph_format format = 0; format < QP_GLYPH_FORMAT_COUNT; format++) {
        const qp_glyph_image image = rasterize_character(
            f, font, " ", (qp_glyph_image_desc){.size_px = 2048, .format = format});
        assert_null(image.texels);
        assert_true(image.width == 0 && image.height == 0 && image.left == 0 && image.top == 0);
        assert_near(image.advance_px, 651);
    }
}

static void assert_rasterize_rejects(fixture *f, qp_font *font, const qp_glyph_image_desc *desc,
                                     const char *expected_text)
{
    qp_glyph_image image = {.width = 1};
    assert_int_equal(qp_font_rasterize_glyph(font, desc, &image), QP_ERR_ARGUMENT);
    assert_int_equal(image.width, 0);
    assert_non_null(strstr(qp_context_error(f->ctx), expected_text));
}

static void invalid_arguments_are_rejected(void **state)
{
    fixture *f = *state;
    qp_font *font = fixture_load_font(f, DEJAVU), *baked_font = create_baked_font(f);
    const float invalid_sizes[] = {0, -1, NAN, INFINITY, QP_MAX_SIZE_PX + 1};
    for (size_t i = 0; i < sizeof invalid_sizes / sizeof *invalid_sizes; i++) {
        qp_font_metrics metrics = {.ascent_px = 1};
        assert_int_equal(qp_font_get_metrics(font, invalid_sizes[i], &metrics), QP_ERR_ARGUMENT);
        assert_true(metrics.ascent_px == 0);
        assert_rasterize_rejects(f, font, &(qp_glyph_image_desc){.size_px = invalid_sizes[i]},
                                 "size_px");
    }

    const struct {
        qp_font *font;
        qp_glyph_image_desc desc;
        const char *expected_text;
    } cases[] = {
        {font, {UINT32_MAX, .size_px = 9}, "glyph_id 4294967295"},
        {baked_font, {3, .size_px = 9}, "glyph_id 3"},
        {font, {.size_px = 9, .format = QP_GLYPH_FORMAT_COUNT}, "format 2"},
        {font, {.size_px = 9, .subpixel_phase = 4}, "subpixel_phase 4"},
        {font, {.size_px = 9, .subpixel_phase = -1}, "subpixel_phase -1"},
        {font, {0, 9, QP_GLYPH_FORMAT_SDF, .subpixel_phase = 1}, "must be 0"},
        {baked_font, {0, 9, .format = QP_GLYPH_FORMAT_SDF}, "requires outlines"},
        {fixture_load_font(f, NOTO_EMOJI), {0, 9, .format = QP_GLYPH_FORMAT_SDF}, "without color"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_rasterize_rejects(f, cases[i].font, &cases[i].desc, cases[i].expected_text);
    assert_rasterize_rejects(f, font, nullptr, "NULL");
}

static void rasterizing_reports_each_failed_allocation(void **state)
{
    fixture *f = *state;
    const char *path = find_font_path(DEJAVU);
    const size_t initial_bytes = f->heap.live_bytes;
    for (qp_glyph_format format = 0; format < QP_GLYPH_FORMAT_COUNT; format++) {
        const qp_glyph_image_desc desc = {.glyph_id = 70, .size_px = 40, .format = format};
        qp_status status = QP_ERR_NO_MEMORY;
        size_t budget = 0;
        // Each attempt has a new context, so that no buffer survives from the previous one.
        for (; status != QP_OK; budget++) {
            qp_context *ctx = nullptr;
            qp_font *font = nullptr;
            const qp_context_desc context_desc = {.allocator = &f->heap.allocator};
            assert_int_equal(qp_context_create(&context_desc, &ctx), QP_OK);
            assert_int_equal(qp_font_create(ctx, &(qp_font_desc){.path = path}, &font), QP_OK);
            qp_glyph_image image;
            f->heap.allocations_left = budget;
            status = qp_font_rasterize_glyph(font, &desc, &image);
            f->heap.allocations_left = SIZE_MAX;
            assert_int_equal(status, image.texels ? QP_OK : QP_ERR_NO_MEMORY);
            assert_int_equal(qp_font_rasterize_glyph(font, &desc, &image), QP_OK);
            assert_true(image.width > 10);
            qp_context_destroy(ctx);
            assert_int_equal(f->heap.live_bytes, initial_bytes);
        }
        assert_true(budget > 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(metrics_match_the_font_tables),
        fixture_test(metrics_match_layout),
        fixture_test(image_equals_the_upload_of_a_canvas),
        fixture_test(baked_glyph_image_outlives_its_font),
        fixture_test(space_has_an_advance_but_no_texels),
        fixture_test(invalid_arguments_are_rejected),
        fixture_test(rasterizing_reports_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
