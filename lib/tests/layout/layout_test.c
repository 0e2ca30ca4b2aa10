#include "fixture_text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define PROSE "The quick brown fox jumps over the lazy dog and runs far away from us"

// The space advance and the line height of DejaVu Sans at 16 px.
static constexpr float SPACE_PX = 651.0f / 128;
static constexpr float LINE_HEIGHT_PX = 2384.0f / 128;

static qp_text make_text(fixture *f, const char *utf8)
{
    return (qp_text){.utf8 = utf8, .font = fixture_load_font(f, DEJAVU), .size_px = 16};
}

static qp_text replace_utf8(qp_text text, const char *utf8)
{
    text.utf8 = utf8;
    return text;
}

static float measure_width(fixture *f, qp_text text, const char *utf8)
{
    text.wrap_px = 0;
    return fixture_lay_out_text(f, replace_utf8(text, utf8))->bounds.width;
}

// Compares the glyphs of `actual_utf8` that have an advance with all glyphs of `expected_utf8`.
static void assert_same_glyphs(fixture *f, qp_text text, const char *actual_utf8,
                               const char *expected_utf8)
{
    const qp_layout_view *actual = fixture_lay_out_text(f, replace_utf8(text, actual_utf8)),
                         *expected = fixture_lay_out_text(f, replace_utf8(text, expected_utf8));
    assert_true(expected->glyph_count > 0);
    size_t matched_count = 0;
    for (const qp_glyph *glyph = actual->glyphs; glyph < actual->glyphs + actual->glyph_count;
         glyph++) {
        if (glyph->advance == 0)
            continue;
        assert_true(matched_count < expected->glyph_count);
        assert_int_equal(glyph->id, expected->glyphs[matched_count].id);
        assert_near(glyph->x, expected->glyphs[matched_count].x);
        assert_near(glyph->y, expected->glyphs[matched_count].y);
        matched_count++;
    }
    assert_int_equal(matched_count, expected->glyph_count);
}

static void kerning_is_applied_once_without_rounding_drift(void **state)
{
    fixture *f = *state;
    qp_text text = make_text(f, "AV");
    assert_near(fixture_lay_out_text(f, text)->glyphs[1].x, 16 * 1270.0 / 2048);
    const qp_layout_view *view =
        fixture_lay_out_text(f, replace_utf8(text, "iiiiiiiiiiiiiiiiiiii"));
    for (int i = 0; i < 20; i++)
        assert_near(view->glyphs[i].x, i * 569.0 / 128);
    assert_float_equal(view->bounds.width, 88.9f, 0.01f);
    text.font = fixture_load_font(f, NOTO);
    assert_near(fixture_lay_out_text(f, text)->glyphs[1].x, 16 * 0.599);
}

static void invalid_and_ignorable_input_matches_normalized_text(void **state)
{
    fixture *f = *state;
    const qp_text text = make_text(f, "");
    assert_same_glyphs(f, text, "a\xe4z", "a\ufffdz");
    assert_same_glyphs(f, text, "a\xe2\x82", "a\ufffd");
    assert_same_glyphs(f, text, "\ufeffa\u200bb\u200dc\ufeffd\u00ad\a", "abcd");
    assert_same_glyphs(f, text, "a\r\nb\rc\u2028d", "a\nb\nc\nd");
    assert_same_glyphs(f, text, "e\u0301", "é");
    assert_int_equal(fixture_lay_out_text(f, text)->glyph_count, 0);
    assert_near(fixture_lay_out_text(f, text)->bounds.height, LINE_HEIGHT_PX);
    assert_near(qp_layout_ink(fixture_create_layout(f, replace_utf8(text, " \u200b\t"))).width, 0);
}

static void tabs_and_spacing_move_glyphs(void **state)
{
    fixture *f = *state;
    qp_text text = make_text(f, "a\tb\t\tc\nשל\tם");
    const qp_layout_view *view = fixture_lay_out_text(f, text);
    assert_near(view->glyphs[2].x, 8 * SPACE_PX);
    assert_near(view->glyphs[5].x, 24 * SPACE_PX);
    assert_near(view->glyphs[6].x + view->glyphs[6].advance, view->bounds.width - 8 * SPACE_PX);

    const float arabic_width = measure_width(f, text, "مرحبا"),
                latin_width = measure_width(f, text, "f\u200cix\u0302o");
    text.letter_spacing_px = 3;
    text.line_spacing = 1.5f;
    assert_near(measure_width(f, text, "مرحبا"), arabic_width);
    assert_near(measure_width(f, text, "fix\u0302o "), latin_width + 9);
    assert_near(fixture_lay_out_text(f, replace_utf8(text, "a\n\nb"))->lines[2].baseline,
                3 * LINE_HEIGHT_PX);
}

static void fallback_selects_a_font_per_grapheme(void **state)
{
    fixture *f = *state;
    qp_font *emoji = fixture_load_font(f, NOTO_EMOJI),
            *cjk = fixture_load_font_with_fallback(f, NOTO_CJK, emoji);
    qp_text text = {
        .utf8 = "a😀b", .font = fixture_load_font_with_fallback(f, DEJAVU, cjk), .size_px = 16};
    const qp_layout_view *view = fixture_lay_out_text(f, text);
    assert_ptr_equal(view->runs[1].font, emoji);
    assert_float_equal(view->glyphs[1].advance, 19.9f, 0.05f);

    const struct {
        const char *utf8;
        qp_font *font;
    } cases[] = {{"漢", cjk},
                 {"❤", text.font},
                 {"❤\ufe0f", emoji},
                 {"😀\ufe0e", text.font},
                 {"1\ufe0f\u20e3", emoji},
                 {"👩\u200d🚀", emoji},
                 {"🇯🇵", emoji},
                 {"ก", text.font}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        view = fixture_lay_out_text(f, replace_utf8(text, cases[i].utf8));
        assert_int_equal(view->run_count, 1);
        assert_ptr_equal(view->runs[0].font, cases[i].font);
        assert_near(view->glyphs[0].advance, view->bounds.width);
    }
    assert_int_equal(view->missing_count, 1);

    view = fixture_lay_out_text(f, replace_utf8(text, "ab1\ufe0f\u20e3"));
    qp_font_destroy(text.font);
    qp_font_destroy(cjk);
    qp_font_destroy(emoji);
    assert_int_equal(view->runs[1].start, 2);
}

static void mark_can_use_a_different_font_than_its_base(void **state)
{
    fixture *f = *state;
    qp_font *thai = fixture_load_font(f, "NotoSansThai-Regular.ttf");
    const qp_text text = {
        .utf8 = "a\u0e31b", .font = fixture_load_font_with_fallback(f, NOTO, thai), .size_px = 16};
    const qp_layout *layout = fixture_create_layout(f, text);
    const qp_layout_view *view = qp_layout_get(layout);
    assert_int_equal(view->missing_count, 0);
    assert_ptr_equal(view->runs[1].font, thai);
    assert_near(view->bounds.width, view->glyphs[0].advance + view->glyphs[2].advance);
    qp_grapheme grapheme;
    assert_ok(f, qp_layout_locate(layout, 2, &grapheme));
    assert_true(grapheme.start == 0 && grapheme.end == 4);
}

static void tab_does_not_change_line_height(void **state)
{
    fixture *f = *state;
    qp_font *font_with_tab = fixture_load_font(f, "NotoSansSymbols2-Regular.ttf");
    const qp_text text = {.utf8 = "a\tb",
                          .font = fixture_load_font_with_fallback(f, DEJAVU, font_with_tab),
                          .size_px = 16};
    assert_near(fixture_lay_out_text(f, text)->bounds.height, LINE_HEIGHT_PX);
}

static void letter_spacing_skips_tatweel(void **state)
{
    fixture *f = *state;
    qp_text text = make_text(f, "");
    const float joined_width = measure_width(f, text, "مـــن");
    text.letter_spacing_px = 3;
    assert_near(measure_width(f, text, "مـــن"), joined_width);
}

static void japanese_is_justified_evenly(void **state)
{
    fixture *f = *state;
    const qp_text text = {.utf8 = "データ、字です",
                          .font = fixture_load_font(f, NOTO_CJK),
                          .size_px = 16,
                          .features = "-kern",
                          .align = QP_ALIGN_JUSTIFY,
                          .wrap_px = 88};
    const qp_layout_view *view = fixture_lay_out_text(f, text);
    for (int i = 0; i < 5; i++)
        assert_near(view->glyphs[i].x, 18 * i);
}

static void text_fits_its_measured_width(void **state)
{
    fixture *f = *state;
    qp_text text = make_text(f, PROSE);
    for (int tenths = 100; tenths < 200; tenths++) {
        text.size_px = (float)tenths / 10;
        text.wrap_px = measure_width(f, text, PROSE);
        assert_int_equal(fixture_lay_out_text(f, text)->line_count, 1);
        text.wrap_px -= 0.01f;
        assert_int_equal(fixture_lay_out_text(f, text)->line_count, 2);
    }
}

static void lines_break_at_opportunities_and_on_overflow(void **state)
{
    fixture *f = *state;
    qp_text text = make_text(f, "");
    text.wrap_px = measure_width(f, text, "hyphen-") + 1;
    assert_same_glyphs(f, text, "hy\u00adphen\u00adated", "hyphen-\nated");
    text.wrap_px = measure_width(f, text, "huphen-") - 1;
    assert_same_glyphs(f, text, "hu\u00adphen\u00adat", "hu-\nphenat");
    text.wrap_px = 30;
    assert_same_glyphs(f, text, "mmmm", "m\nm\nm\nm");
    text.keep_words = true;
    assert_same_glyphs(f, text, "mmmm mm", "mmmm \nmm");
    text = (qp_text){.font = fixture_load_font(f, NOTO_CJK), .size_px = 16, .wrap_px = 50};
    assert_same_glyphs(f, text, "日本語。漢字", "日本\n語。漢\n字");
    text.wrap_px = QP_WRAP_NARROWEST;
    text.keep_words = true;
    assert_int_equal(fixture_lay_out_text(f, replace_utf8(text, "สวัสดีครับ"))->line_count, 2);
}

static void lines_are_aligned(void **state)
{
    fixture *f = *state;
    qp_text text = make_text(f, PROSE);
    text.wrap_px = 200;
    text.align = QP_ALIGN_JUSTIFY;
    const qp_layout_view *view = fixture_lay_out_text(
        f, replace_utf8(text, "The quick brown fox jumps over the lazy dog and runs"));
    assert_int_equal(view->line_count, 3);
    for (int i = 0; i < 2; i++) {
        const qp_run *run = &view->runs[view->lines[i].first_run];
        assert_near(view->glyphs[run->first_glyph + run->glyph_count - 1].x, 200);
    }
    assert_true(view->lines[2].width < 150);

    text.align = QP_ALIGN_START;
    view = fixture_lay_out_text(f, replace_utf8(text, "שלום  "));
    assert_near(view->glyphs[2].x, view->lines[0].x);
    assert_near(view->lines[0].x + view->lines[0].width, 200);
    assert_near(view->bounds.width, 200);
    assert_near(fixture_lay_out_text(f, replace_utf8(text, "abc"))->bounds.width,
                measure_width(f, text, "abc"));

    text = (qp_text){.utf8 = "Hill", .font = text.font, .size_px = 13, .align = QP_ALIGN_CENTER};
    for (int width = 100; width <= 101; width++) {
        text.wrap_px = (float)width;
        view = fixture_lay_out_text(f, text);
        assert_near(view->glyphs[0].x, roundf((text.wrap_px - view->lines[0].width) / 2));
    }
}

static void max_lines_truncates_with_an_ellipsis(void **state)
{
    fixture *f = *state;
    qp_text text = make_text(f, PROSE);
    text.max_lines = 1;
    assert_same_glyphs(f, text, "one  \ntwo", "one…");
    assert_same_glyphs(f, text, "one\n", "one");
    assert_same_glyphs(f, text, "שלום\nx", "שלום…");
    text.wrap_px = measure_width(f, replace_utf8(text, ""), "The quick br…") + 1;
    assert_same_glyphs(f, text, PROSE, "The quick br…");
    assert_true(fixture_lay_out_text(f, text)->truncated);
    text.no_ellipsis = true;
    assert_same_glyphs(f, text, PROSE, "The quick ");
}

static void spans_restyle_without_breaking_shaping(void **state)
{
    fixture *f = *state;
    qp_text text = make_text(f, "AVA big ");
    const qp_span spans[] = {{.start = 1, .end = 2, .color = {255, 0, 0, 255}, .underline = true},
                             {.start = 4, .end = 8, .size_px = 32, .strike_through = true}};
    text.spans = spans;
    text.span_count = 2;
    const qp_layout_view *view = fixture_lay_out_text(f, text);
    assert_near(view->glyphs[1].x, 16 * 1270.0 / 2048);
    assert_int_equal(view->run_count, 4);
    assert_true(view->runs[1].has_color && view->runs[1].color.r == 255 &&
                !view->runs[2].has_color);
    assert_true(view->runs[1].start == 1 && view->runs[1].end == 2 && view->runs[3].size_px == 32);
    assert_near(view->bounds.height, 2 * LINE_HEIGHT_PX);

    assert_int_equal(view->decoration_count, 2);
    const qp_rect underline = view->decorations[0].rect, strike_through = view->decorations[1].rect;
    assert_near(underline.x, view->glyphs[1].x);
    assert_near(strike_through.x + strike_through.width, view->bounds.width);
    assert_true(underline.y >= 1 && underline.height == 1 && strike_through.y < -5);
}

static void ink_bounds_match_the_outline(void **state)
{
    fixture *f = *state;
    const qp_rect ink = qp_layout_ink(fixture_create_layout(f, make_text(f, "l")));
    assert_near(ink.x, 193.0 / 128);
    assert_near(ink.width, 184.0 / 128);
    assert_near(ink.y, -1556.0 / 128);
}

static void hit_and_locate_round_trip(void **state)
{
    fixture *f = *state;
    qp_text text = make_text(f, "office x\u0302 שלום abc\r\nلا end");
    text.wrap_px = 110;
    const qp_layout *layout = fixture_create_layout(f, text);
    qp_grapheme grapheme = {};
    qp_hit hit;
    int count = 0;
    for (uint32_t offset = 0; text.utf8[offset]; offset = grapheme.end, count++) {
        assert_ok(f, qp_layout_locate(layout, offset, &grapheme));
        assert_int_equal(grapheme.start, offset);
        if (text.utf8[offset] == '\r')
            continue;
        assert_ok(f, qp_layout_hit(layout, grapheme.box.x + grapheme.box.width / 4,
                                   grapheme.box.y + 5, &hit));
        assert_true(hit.inside && hit.grapheme.start == offset);
        assert_int_equal(hit.caret, grapheme.rtl ? grapheme.end : offset);
    }
    assert_int_equal(count, 24);
    assert_ok(f, qp_layout_hit(layout, -50, -50, &hit));
    assert_true(!hit.inside && hit.caret == 0);
    assert_int_equal(qp_layout_locate(layout, 999, &grapheme), QP_ERR_ARGUMENT);
}

static void invalid_input_leaves_the_layout_unchanged(void **state)
{
    fixture *f = *state;
    const qp_text valid = make_text(f, "abc");
    qp_layout *layout = fixture_create_layout(f, valid);
    qp_text invalid[] = {valid, valid, valid, valid, valid, valid, valid};
    invalid[0].size_px = NAN;
    invalid[1].wrap_px = -1;
    invalid[2].line_spacing = INFINITY;
    invalid[3].font = nullptr;
    invalid[4].language = "not a tag";
    invalid[5].spans = (const qp_span[]){{.start = 0, .end = 2}, {.start = 1, .end = 3}};
    invalid[5].span_count = 2;
    invalid[6].size_px = QP_MAX_SIZE_PX + 1;
    for (int i = 0; i < 7; i++) {
        assert_int_equal(qp_layout_set(layout, &invalid[i]),
                         i < 6 ? QP_ERR_ARGUMENT : QP_ERR_LIMIT);
        assert_int_equal(qp_layout_get(layout)->glyph_count, 3);
    }
}

static void similar_text_allocates_nothing(void **state)
{
    fixture *f = *state;
    char line[32];
    qp_text text = make_text(f, "Speed 10000000 km/h");
    qp_layout *layout = fixture_create_layout(f, text);
    text.utf8 = line;
    const size_t warm_allocation_count = f->heap.allocation_count;
    for (int i = 0; i < 5000; i++) {
        snprintf(line, sizeof line, "Speed %d km/h", i * 37);
        assert_ok(f, qp_layout_set(layout, &text));
    }
    assert_int_equal(f->heap.allocation_count, warm_allocation_count);
}

static void each_failed_allocation_leaves_the_layout_usable(void **state)
{
    fixture *f = *state;
    qp_text text = {.utf8 = "AV\toffice שלום 😀 hy\u00adphen " PROSE,
                    .size_px = 16,
                    .spans = &(qp_span){.start = 1, .end = 6, .underline = true},
                    .span_count = 1,
                    .align = QP_ALIGN_JUSTIFY,
                    .wrap_px = 120,
                    .max_lines = 3};
    char paths[2][4096];
    snprintf(paths[0], sizeof *paths, "%s", find_font_path(NOTO_EMOJI));
    snprintf(paths[1], sizeof *paths, "%s", find_font_path(DEJAVU));
    text.font = fixture_load_font_with_fallback(f, DEJAVU, fixture_load_font(f, NOTO_EMOJI));
    const qp_layout_view *expected = fixture_lay_out_text(f, text);
    assert_true(expected->glyph_count > 0);

    size_t failure_count = 0;
    qp_status status = QP_ERR_NO_MEMORY;
    for (size_t budget = 0; status != QP_OK; budget++) {
        fixture *cold = nullptr;
        assert_int_equal(fixture_setup((void **)&cold), 0);
        text.font = nullptr;
        for (int i = 0; i < 2; i++)
            assert_ok(cold, qp_font_create(cold->ctx,
                                           &(qp_font_desc){.path = paths[i], .fallback = text.font},
                                           &text.font));
        qp_layout *layout =
            fixture_create_layout(cold, (qp_text){.utf8 = "", .font = text.font, .size_px = 9});
        cold->heap.allocations_left = budget;
        status = qp_layout_set(layout, &text);
        failure_count += status != QP_OK;
        assert_int_equal(status, qp_layout_get(layout)->glyph_count ? QP_OK : QP_ERR_NO_MEMORY);
        cold->heap.allocations_left = SIZE_MAX;
        assert_ok(cold, qp_layout_set(layout, &text));
        assert_memory_equal(qp_layout_get(layout)->glyphs, expected->glyphs,
                            expected->glyph_count * sizeof(qp_glyph));
        fixture_teardown((void **)&cold);
    }
    assert_true(failure_count > 0);
}

// Quadratic time in these lengths would exceed the test's timeout.
static void long_paragraphs_and_words_are_laid_out(void **state)
{
    fixture *f = *state;
    static char bytes[1 << 20];
    const struct {
        const char *unit;
        size_t count;
    } cases[] = {{"lorem ipsum ", 87000},
                 {"m", 100000},
                 {"ب", 100000},
                 {"\u0301", 100000},
                 {"a שלום (", 20000}};
    qp_text text = make_text(f, "");
    qp_layout *layout = fixture_create_layout(f, text);
    for (size_t i = 0; i < 2 * sizeof cases / sizeof *cases; i++) {
        const size_t unit_bytes = strlen(cases[i / 2].unit), count = cases[i / 2].count;
        for (size_t n = 0; n < count; n++)
            memcpy(bytes + n * unit_bytes, cases[i / 2].unit, unit_bytes);
        text.utf8 = bytes;
        text.end = bytes + count * unit_bytes;
        text.wrap_px = i % 2 ? 100 : 0;
        assert_ok(f, qp_layout_set(layout, &text));
        const qp_layout_view *view = qp_layout_get(layout);
        assert_true(view->glyph_count >= count);
        for (size_t n = 0; i % 2 && n < view->line_count; n++)
            assert_true(view->lines[n].width <= 100.01f);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(kerning_is_applied_once_without_rounding_drift),
        fixture_test(invalid_and_ignorable_input_matches_normalized_text),
        fixture_test(tabs_and_spacing_move_glyphs),
        fixture_test(fallback_selects_a_font_per_grapheme),
        fixture_test(mark_can_use_a_different_font_than_its_base),
        fixture_test(tab_does_not_change_line_height),
        fixture_test(letter_spacing_skips_tatweel),
        fixture_test(japanese_is_justified_evenly),
        fixture_test(text_fits_its_measured_width),
        fixture_test(lines_break_at_opportunities_and_on_overflow),
        fixture_test(lines_are_aligned),
        fixture_test(max_lines_truncates_with_an_ellipsis),
        fixture_test(spans_restyle_without_breaking_shaping),
        fixture_test(ink_bounds_match_the_outline),
        fixture_test(hit_and_locate_round_trip),
        fixture_test(invalid_input_leaves_the_layout_unchanged),
        fixture_test(similar_text_allocates_nothing),
        fixture_test(each_failed_allocation_leaves_the_layout_usable),
        fixture_test(long_paragraphs_and_words_are_laid_out),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
