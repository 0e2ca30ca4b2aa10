// Checks the memory that layout keeps, and that repeated work is skipped.
#include "fixture_text.h"
#include "font/opentype_face.h"
#include "layout/layout.h"

static constexpr size_t LARGE_TEXT_BYTES = 100000;

static qp_text make_large_text(fixture *f)
{
    static char utf8[LARGE_TEXT_BYTES + 1];
    for (size_t i = 0; i < LARGE_TEXT_BYTES; i++)
        utf8[i] = "some words "[i % 11];
    return (qp_text){utf8, .font = fixture_load_font(f, DEJAVU), .size_px = 16, .wrap_px = 600};
}

static void large_layout_keeps_no_scratch(void **state)
{
    fixture *f = *state;
    const qp_text text = make_large_text(f);
    fixture_create_layout(f, (qp_text){"some words", .font = text.font, .size_px = 16});
    const size_t initial_bytes = f->heap.live_bytes;
    fixture_create_layout(f, text);
    assert_in_range(f->heap.live_bytes - initial_bytes, 1, 23 * LARGE_TEXT_BYTES);
}

static void setting_large_text_repeatedly_stops_allocating(void **state)
{
    fixture *f = *state;
    const qp_text text = make_large_text(f);
    qp_layout *layout = fixture_create_layout(f, text);
    assert_ok(f, qp_layout_set(layout, &text));
    const size_t allocation_count = f->heap.allocation_count;
    assert_ok(f, qp_layout_set(layout, &text));
    assert_int_equal(f->heap.allocation_count, allocation_count);
}

static void short_layout_has_little_overhead(void **state)
{
    fixture *f = *state;
    const qp_text text = {"0123456789", .font = fixture_load_font(f, DEJAVU), .size_px = 16};
    fixture_create_layout(f, text);
    const size_t initial_bytes = f->heap.live_bytes;
    fixture_create_layout(f, text);
    assert_in_range(f->heap.live_bytes - initial_bytes, 1, 10 * (sizeof(qp_glyph) + 1) + 320);
}

static void colored_ascii_is_positioned_without_shaped_glyphs(void **state)
{
    fixture *f = *state;
    const qp_text text = {"AVA = To(12);", .font = fixture_load_font(f, DEJAVU), .size_px = 16,
                          .spans = &(qp_span){1, 8, .color = {1, 2, 3, 255}}, .span_count = 1};
    f->ctx->no_word_cache = true;
    const qp_layout_view *expected = fixture_lay_out_text(f, text);
    f->ctx->no_word_cache = false;
    fixture_lay_out_text(f, text);
    const qp_layout_view *actual = fixture_lay_out_text(f, text);
    assert_false(f->ctx->layout_builder->line_has_shaped_item);
    assert_int_equal(actual->run_count, 3);
    assert_int_equal(actual->glyph_count, expected->glyph_count);
    assert_memory_equal(actual->glyphs, expected->glyphs, expected->glyph_count * sizeof(qp_glyph));
}

static const qp_face_ops *original_ops;
static size_t coverage_query_count;

static bool count_coverage_query(qp_font *font, uint32_t code_point)
{
    coverage_query_count++;
    return original_ops->has_code_point(font, code_point);
}

// The code points of the second and third character differ by a power of two, and the last grapheme
// has two code points.
static void fallback_fonts_are_searched_once_for_each_grapheme(void **state)
{
    fixture *f = *state;
    qp_font *cjk = fixture_load_font(f, NOTO_CJK);
    qp_font *middle = fixture_load_font_with_fallback(f, "NotoSansThai-Regular.ttf", cjk);
    const qp_text text = {"がの\u506eか\u3099",
                          .font = fixture_load_font_with_fallback(f, DEJAVU, middle),
                          .size_px = 16};
    original_ops = middle->ops;
    qp_face_ops counting_ops = *original_ops;
    counting_ops.has_code_point = count_coverage_query;
    middle->ops = &counting_ops;
    fixture_lay_out_text(f, text);
    const size_t first_count = coverage_query_count;
    const qp_layout_view *view = fixture_lay_out_text(f, text);
    middle->ops = original_ops;
    assert_true(first_count > 0);
    assert_int_equal(coverage_query_count, first_count);
    assert_int_equal(view->run_count, 1);
    assert_ptr_equal(view->runs[0].font, cjk);
    // A font that has no part of a decomposition is rejected without shaping.
    assert_int_equal(hb_buffer_get_length(((qp_opentype_face *)middle)->hb_buffer), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(large_layout_keeps_no_scratch),
        fixture_test(setting_large_text_repeatedly_stops_allocating),
        fixture_test(short_layout_has_little_overhead),
        fixture_test(colored_ascii_is_positioned_without_shaped_glyphs),
        fixture_test(fallback_fonts_are_searched_once_for_each_grapheme),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
