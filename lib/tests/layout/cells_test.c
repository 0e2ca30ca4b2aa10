// Tests the cell grid, box-drawing characters, span backgrounds and synthetic bold.
#include "fixture_text.h"

#include <math.h>
#include <string.h>

static constexpr float CELL_PX = 9.3f;
static constexpr int IMAGE_PX = 128;

static qp_text make_cell_text(fixture *f)
{
    qp_font *fallback =
        fixture_load_font_with_fallback(f, NOTO_CJK, fixture_load_font(f, NOTO_EMOJI));
    return (qp_text){.font = fixture_load_font_with_fallback(f, DEJAVU, fallback),
                     .size_px = 16,
                     .cell_width_px = CELL_PX};
}

static void graphemes_take_their_cells(void **state)
{
    static const struct {
        const char *utf8;
        int cell_count;
    } cases[] = {{"iW", 2},
                 {"AVffi", 5},
                 {"漢字", 4},
                 {"ｱ", 1},
                 {"e\u0301\u0323", 1},
                 {"漢\u0301", 2},
                 {"\u1112\u1161\u11ab", 2},
                 {"a\u200bb", 2},
                 {"😀", 2},
                 {"👍🏽", 2},
                 {"👨\u200d👩\u200d👧", 2},
                 {"🇯🇵", 2},
                 {"❤", 1},
                 {"❤\ufe0f", 2},
                 {"1\ufe0f\u20e3", 2},
                 {"שָׁלוֹם", 4},
                 {"سلام", 4},
                 {"ab\t", 8},
                 {"─┼\u0301█", 3},
                 {"\xff", 1},
                 {"a  ", 3}};
    fixture *f = *state;
    qp_text text = make_cell_text(f);
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        text.utf8 = cases[i].utf8;
        const qp_layout_view *view = fixture_lay_out_text(f, text);
        const float cell_count = (view->lines->width + view->lines->trailing) / CELL_PX;
        if (fabsf(cell_count - (float)cases[i].cell_count) > 1e-3f)
            fail_msg("\"%s\" takes %g cells, expected %d", text.utf8, (double)cell_count,
                     cases[i].cell_count);
        assert_near(view->bounds.height, 16 * (1901 + 483) / 2048.0);
    }
}

static void glyphs_are_centered_and_fallback_glyphs_fit(void **state)
{
    fixture *f = *state;
    qp_text text = make_cell_text(f);
    text.utf8 = "ii漢";
    const qp_layout_view *view = fixture_lay_out_text(f, text);
    assert_near(view->glyphs[1].x, 1.5 * CELL_PX - 569.0 / 128 / 2);
    assert_near(view->glyphs[2].x, 3 * CELL_PX - 8);
    text.cell_width_px = 6;
    view = fixture_lay_out_text(f, text);
    assert_near(view->runs[0].size_px, 16);
    assert_near(view->runs[1].size_px, 12);
    assert_near(view->glyphs[2].x, 12);
}

static void lines_wrap_at_a_column(void **state)
{
    fixture *f = *state;
    qp_text text = make_cell_text(f);
    text.utf8 = "WWWWiii漢字";
    text.wrap_px = 4 * CELL_PX;
    const qp_layout_view *view = fixture_lay_out_text(f, text);
    assert_int_equal(view->line_count, 3);
    assert_int_equal(view->lines[0].end, 4);
    assert_int_equal(view->lines[1].end, 7);
}

/// The sum of the alphas of all rectangles at each pixel.
typedef struct alpha_image {
    double scale;
    int origin_y;
    int pixels[IMAGE_PX][IMAGE_PX];
} alpha_image;

static bool accumulate_rect(void *user_data, qp_rect rect, qp_color color)
{
    alpha_image *image = user_data;
    const double scale = image->scale;
    for (long y = lround(rect.y * scale); y < lround((rect.y + rect.height) * scale); y++)
        for (long x = lround(rect.x * scale); x < lround((rect.x + rect.width) * scale); x++) {
            assert_in_range(x, 0, IMAGE_PX - 1);
            assert_in_range(y + image->origin_y, 0, IMAGE_PX - 1);
            image->pixels[y + image->origin_y][x] += color.a;
        }
    return true;
}

// Adds the decorations of `text` with the top of its first line at `top_px`, in layout pixels.
static void accumulate_text(fixture *f, qp_text text, double top_px, alpha_image *image)
{
    qp_layout *layout = fixture_create_layout(f, text);
    const qp_layout_view *view = qp_layout_get(layout);
    const double y = (top_px - view->bounds.y) * image->scale;
    image->origin_y = (int)lround(y);
    const qp_decoration_raster_desc desc = {image->scale,    0,    y - image->origin_y, {.a = 255},
                                            accumulate_rect, image};
    for (size_t i = 0; i < view->decoration_count; i++)
        assert_true(qp_decoration_rasterize(&view->decorations[i], &desc));
    qp_layout_destroy(layout);
}

static void complementary_blocks_cover_each_pixel_once(void **state)
{
    fixture *f = *state;
    qp_text text = {.font = fixture_load_font(f, DEJAVU), .size_px = 16};
    for (int i = 0; i < 200; i++) {
        text.cell_width_px = 3 + 0.05f * (float)i;
        text.line_height_px = 5 + 0.1f * (float)i;
        alpha_image image = {.scale = 1 + 0.25 * (i % 3)};
        text.utf8 = "▀▌▚▙▇▉\n███\n";
        accumulate_text(f, text, 0, &image);
        text.utf8 = "▄▐▞▝▔▕\n   ███";
        accumulate_text(f, text, 0, &image);
        text.utf8 = "██████";
        accumulate_text(f, text, 2 * text.line_height_px, &image);
        for (int y = 0; y < (int)(3 * text.line_height_px * image.scale); y++)
            for (int x = 0; x < (int)(6 * text.cell_width_px * image.scale); x++)
                assert_int_equal(image.pixels[y][x], 255);
    }
}

// Returns the pixels of row or column `index` as bits.
static uint64_t get_edge_mask(const alpha_image *image, bool is_row, int index)
{
    uint64_t mask = 0;
    for (int i = 0; i < 64; i++) {
        const int alpha = is_row ? image->pixels[index][i] : image->pixels[i][index];
        assert_true(alpha == 0 || alpha == 255);
        mask |= (uint64_t)(alpha != 0) << i;
    }
    return mask;
}

static void arms_match_the_straight_lines(void **state)
{
    // Each character has the straight lines that continue its left, right, upper and lower arms.
    static const char *const cases[][5] = {
        {"┼", "─", "─", "│", "│"}, {"╋", "━", "━", "┃", "┃"}, {"╬", "═", "═", "║", "║"},
        {"┮", "─", "━", " ", "│"}, {"╟", " ", "─", "║", "║"}, {"╛", "═", " ", "│", " "},
        {"╭", " ", "─", " ", "│"}, {"╯", "─", " ", "│", " "}, {"╿", " ", " ", "┃", "│"}};
    fixture *f = *state;
    qp_text text = {.font = fixture_load_font(f, DEJAVU)};
    for (int width = 5; width < 30; width++) {
        const int height = 2 * width + width % 3;
        text.size_px = 1.7f * (float)width;
        text.cell_width_px = (float)width;
        text.line_height_px = (float)height;
        for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
            alpha_image image = {.scale = 1};
            text.utf8 = cases[i][0];
            accumulate_text(f, text, 0, &image);
            const int edges[] = {0, width - 1, 0, height - 1};
            for (int arm = 0; arm < 4; arm++) {
                alpha_image line = {.scale = 1};
                text.utf8 = cases[i][arm + 1];
                accumulate_text(f, text, 0, &line);
                const uint64_t expected = get_edge_mask(&line, arm >= 2, edges[arm ^ 1]);
                assert_int_equal(expected == 0, text.utf8[0] == ' ');
                assert_int_equal(get_edge_mask(&image, arm >= 2, edges[arm]), expected);
            }
        }
    }
}

static void backgrounds_leave_no_gap_between_lines(void **state)
{
    fixture *f = *state;
    const qp_text text = {.utf8 = "ii ii ",
                          .font = fixture_load_font(f, DEJAVU),
                          .size_px = 16,
                          .spans = &(qp_span){.start = 1, .end = 6, .background = {1, 2, 3, 4}},
                          .span_count = 1,
                          .wrap_px = 12,
                          .line_spacing = 1.5f};
    const qp_layout_view *view = fixture_lay_out_text(f, text);
    assert_int_equal(view->decoration_count, 2);
    const qp_decoration *first = &view->decorations[0], *second = &view->decorations[1];
    assert_true(first->background && first->color.a == 4);
    assert_near(first->rect.x, view->glyphs[1].x);
    assert_near(first->rect.width, view->glyphs[1].advance);
    assert_true(first->rect.y + first->rect.height == second->rect.y);
    assert_near(second->rect.width, view->lines[1].width + view->lines[1].trailing);
}

static void synthetic_bold_widens_stems_and_keeps_advances(void **state)
{
    fixture *f = *state;
    double stem_widths_px[2] = {};
    qp_rect inks[2];
    for (int i = 0; i < 2; i++) {
        qp_text text = {.utf8 = "l", .size_px = 100};
        const qp_font_desc desc = {find_font_path(DEJAVU), .embolden_em = 0.05f * (float)i};
        assert_ok(f, qp_font_create(f->ctx, &desc, &text.font));
        const qp_layout *layout = fixture_create_layout(f, text);
        const qp_glyph *glyph = qp_layout_get(layout)->glyphs;
        assert_near(glyph->advance, 100 * 569.0 / 2048);
        inks[i] = qp_layout_ink(layout);
        qp_glyph_image image;
        assert_ok(f, qp_font_rasterize_glyph(
                         text.font, &(qp_glyph_image_desc){glyph->id, .size_px = 100}, &image));
        for (int x = 0; x < image.width; x++)
            stem_widths_px[i] += image.texels[40 * image.stride + (size_t)x] / 255.0;
    }
    assert_float_equal((float)(stem_widths_px[1] - stem_widths_px[0]), 5, 0.02f);
    assert_near(inks[1].x, inks[0].x - 2.5f);
    assert_near(inks[1].height, inks[0].height + 5);

    qp_font *font = nullptr;
    const qp_font_desc bitmap_desc = {find_font_path(NOTO_EMOJI), .embolden_em = 0.05f};
    assert_int_equal(qp_font_create(f->ctx, &bitmap_desc, &font), QP_ERR_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(graphemes_take_their_cells),
        fixture_test(glyphs_are_centered_and_fallback_glyphs_fit),
        fixture_test(lines_wrap_at_a_column),
        fixture_test(complementary_blocks_cover_each_pixel_once),
        fixture_test(arms_match_the_straight_lines),
        fixture_test(backgrounds_leave_no_gap_between_lines),
        fixture_test(synthetic_bold_widens_stems_and_keeps_advances),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
