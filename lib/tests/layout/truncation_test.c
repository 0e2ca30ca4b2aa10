// Checks that `max_lines` lays out only a prefix of a long paragraph, and that this changes no
// result.
#include "fixture_text.h"
#include "layout/layout.h"

#include <stdio.h>

static constexpr size_t LONG_TEXT_BYTES = 100000;
static constexpr size_t COMPARED_TEXT_BYTES = 3000;

/// The text is `head`, copies of `body`, and `tail`.
typedef struct sample {
    const char *head, *body, *tail;
} sample;

static const sample local_samples[] = {
    {"", "The office of AVA, To Wa. ", ""},
    {"", "A short paragraph, and another.\n", ""},
    {"", "مرحبا (بكم) في 123 abc العالم ", ""},
    {"abc :( ", "שלום def ", ""},
    {"", "हिन्दी क्षत्रिय कर्म श्री ", ""},
    {"", "ภาษาไทยไม่มีช่องว่างระหว่างคำ", ""},
    {"", "日本語の「テキスト」、カタカナ。", ""},
    {"", "il|'. ", ""},
};

// The end of each of these paragraphs determines the direction, the script or a level of its start.
// NOLINTBEGIN(misc-misleading-bidirectional)
static const sample nonlocal_samples[] = {
    {"", "12 3, ", "שלום"},        {"a שלום ", "- . ", "שלום"}, {"a שלום (שלום ", "def ", ")"},
    {"\u2068", "1 2 ", "ש\u2069"}, {"\u202aa b", " c", "ש"},    {"a", "    ", "b c"},
};
// NOLINTEND(misc-misleading-bidirectional)

static qp_font *load_chain(fixture *f)
{
    static const char *const names[] = {NOTO_CJK, "NotoSansThai-Regular.ttf",
                                        "NotoSansDevanagari-Regular.ttf", DEJAVU};
    qp_font *chain = nullptr;
    for (size_t i = 0; i < ARRAY_LENGTH(names); i++)
        chain = fixture_load_font_with_fallback(f, names[i], chain);
    return chain;
}

/// The result's `utf8` is valid until the next call.
static qp_text make_text(qp_font *font, const sample *source, size_t min_bytes)
{
    static char utf8[LONG_TEXT_BYTES + 256];
    static const qp_span spans[] = {{1, 6, .color = {255, 0, 0, 255}, .underline = true},
                                    {20, 30, .size_px = 9}};
    int length = sprintf(utf8, "%s", source->head);
    while ((size_t)length < min_bytes)
        length += sprintf(utf8 + length, "%s", source->body);
    sprintf(utf8 + length, "%s", source->tail);
    return (qp_text){utf8,           .font = font,  .size_px = 16, .spans = spans, .span_count = 2,
                     .wrap_px = 200, .max_lines = 1};
}

static void assert_same_first_lines(const qp_layout_view *actual, const qp_layout_view *expected)
{
    assert_true(actual->truncated);
    assert_true(actual->glyph_count <= expected->glyph_count);
    assert_memory_equal(actual->glyphs, expected->glyphs, actual->glyph_count * sizeof(qp_glyph));
    for (size_t i = 0; i < actual->line_count; i++) {
        assert_int_equal(actual->lines[i].end, expected->lines[i].end);
        assert_int_equal(actual->lines[i].rtl, expected->lines[i].rtl);
        assert_int_equal(actual->lines[i].run_count, expected->lines[i].run_count);
    }
    for (size_t i = 0; i < actual->run_count; i++)
        assert_int_equal(actual->runs[i].level, expected->runs[i].level);
}

static void compare_with_unlimited_layout(fixture *f, qp_font *font, const sample *source)
{
    qp_text text = make_text(font, source, COMPARED_TEXT_BYTES);
    text.no_ellipsis = true;
    for (int i = 0; i < QP_ALIGN_COUNT; i++) {
        text.align = (qp_align)i;
        text.wrap_px = (float)(23 + 61 * i);
        text.max_lines = 0;
        const qp_layout_view *unlimited = fixture_lay_out_text(f, text);
        for (text.max_lines = 1; text.max_lines < 4; text.max_lines++)
            if ((size_t)text.max_lines < unlimited->line_count)
                assert_same_first_lines(fixture_lay_out_text(f, text), unlimited);
    }
}

static void truncated_lines_equal_those_of_the_whole_text(void **state)
{
    qp_font *font = load_chain(*state);
    for (size_t i = 0; i < ARRAY_LENGTH(local_samples); i++)
        compare_with_unlimited_layout(*state, font, &local_samples[i]);
    for (size_t i = 0; i < ARRAY_LENGTH(nonlocal_samples); i++)
        compare_with_unlimited_layout(*state, font, &nonlocal_samples[i]);
}

static void truncated_text_is_not_shaped_or_stored(void **state)
{
    fixture *f = *state;
    qp_font *font = load_chain(f);
    for (size_t i = 0; i < ARRAY_LENGTH(local_samples); i++) {
        const qp_layout *layout =
            fixture_create_layout(f, make_text(font, &local_samples[i], LONG_TEXT_BYTES));
        assert_true(layout->view.truncated);
        assert_in_range(layout->storage.capacity, 1, 4096);
        assert_in_range(f->ctx->layout_builder->glyphs.capacity, 1, 512);
        assert_in_range(f->ctx->layout_builder->levels.capacity, 0, 1024);
    }
}

static void ellipsis_and_queries_do_not_depend_on_the_truncated_length(void **state)
{
    fixture *f = *state;
    qp_font *font = fixture_load_font(f, DEJAVU);
    // This text is too short to be cut.
    const qp_layout *expected = fixture_create_layout(f, make_text(font, local_samples, 50));
    const qp_text text = make_text(font, local_samples, LONG_TEXT_BYTES);
    const qp_layout *actual = fixture_create_layout(f, text);
    assert_same_first_lines(&actual->view, &expected->view);
    const uint32_t line_end = actual->view.lines[0].end;

    qp_grapheme hidden;
    assert_ok(f, qp_layout_locate(actual, LONG_TEXT_BYTES / 2, &hidden));
    assert_int_equal(hidden.start, line_end);
    assert_int_equal(hidden.end, strlen(text.utf8));
    for (int motion = 0; motion < QP_MOTION_COUNT; motion++) {
        for (size_t offset = 0; offset <= line_end + 1; offset++) {
            qp_caret expected_caret = {.offset = offset}, actual_caret = expected_caret;
            assert_ok(f, qp_layout_move_caret(expected, (qp_motion)motion, &expected_caret));
            assert_ok(f, qp_layout_move_caret(actual, (qp_motion)motion, &actual_caret));
            assert_int_equal(actual_caret.offset, expected_caret.offset);
            assert_near(actual_caret.rect.x, expected_caret.rect.x);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(truncated_lines_equal_those_of_the_whole_text),
        fixture_test(truncated_text_is_not_shaped_or_stored),
        fixture_test(ellipsis_and_queries_do_not_depend_on_the_truncated_length),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
