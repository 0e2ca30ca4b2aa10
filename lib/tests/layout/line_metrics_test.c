// Tests the fixed line height, the tab width and inline boxes.
#include "fixture_text.h"

#include <string.h>

#define BOX QP_INLINE_BOX_UTF8

// The metrics of DejaVu Sans at 16 px.
static constexpr float ASCENT_PX = 1901.0f / 128;
static constexpr float DESCENT_PX = 483.0f / 128;
static constexpr float ADVANCE_OF_I_PX = 569.0f / 128;

static void line_height_ignores_fallback_fonts_and_spans(void **state)
{
    fixture *f = *state;
    qp_text text = {.utf8 = "a\n漢\n\nb",
                    .font =
                        fixture_load_font_with_fallback(f, DEJAVU, fixture_load_font(f, NOTO_CJK)),
                    .size_px = 16,
                    .spans = &(qp_span){.start = 7, .end = 8, .size_px = 60},
                    .span_count = 1,
                    .line_height_px = 20};
    const qp_layout_view *view = fixture_lay_out_text(f, text);
    assert_int_equal(view->line_count, 4);
    for (int i = 0; i < 4; i++) {
        assert_near(view->lines[i].baseline, 20 * i);
        assert_near(view->lines[i].ascent, ASCENT_PX + (20 - ASCENT_PX - DESCENT_PX) / 2);
    }
    assert_near(view->bounds.height, 80);

    text.line_height_px = 4;
    text.line_spacing = 2;
    view = fixture_lay_out_text(f, text);
    assert_near(view->lines[3].baseline, 24);
    assert_near(view->lines[3].ascent, 4);
    assert_near(view->lines[3].descent, 0);
}

static void tab_width_sets_the_stops_and_the_line_breaks(void **state)
{
    fixture *f = *state;
    qp_text text = {.utf8 = "a\tb\t\tc",
                    .font = fixture_load_font(f, DEJAVU),
                    .size_px = 16,
                    .tab_width_px = 25};
    const qp_layout_view *view = fixture_lay_out_text(f, text);
    assert_near(view->glyphs[2].x, 25);
    assert_near(view->glyphs[5].x, 75);
    text.wrap_px = 80;
    assert_int_equal(fixture_lay_out_text(f, text)->lines[1].start, 5);
}

static qp_text make_box_text(fixture *f, const char *utf8, qp_span *span)
{
    *span = (qp_span){.end = strlen(utf8), .inline_box = {30, 25, 2}};
    return (qp_text){.utf8 = utf8,
                     .font = fixture_load_font(f, DEJAVU),
                     .size_px = 16,
                     .spans = span,
                     .span_count = 1};
}

static void inline_boxes_reserve_space(void **state)
{
    fixture *f = *state;
    qp_span span;
    const qp_layout_view *view = fixture_lay_out_text(f, make_box_text(f, "i" BOX BOX "i", &span));
    assert_int_equal(view->inline_box_count, 2);
    assert_int_equal(view->missing_count, 0);
    assert_int_equal(view->inline_boxes[1].offset, 4);
    assert_near(view->inline_boxes[1].rect.x, ADVANCE_OF_I_PX + 30);
    assert_near(view->inline_boxes[1].rect.y, -25);
    assert_near(view->inline_boxes[1].rect.width, 30);
    assert_near(view->inline_boxes[1].rect.height, 27);
    assert_near(view->glyphs[3].x, ADVANCE_OF_I_PX + 60);
    assert_near(view->bounds.height, 25 + DESCENT_PX);
    assert_near(qp_layout_ink(fixture_create_layout(f, make_box_text(f, BOX, &span))).width, 0);
}

static void inline_boxes_are_wrapped_reordered_and_truncated(void **state)
{
    fixture *f = *state;
    qp_span span;
    qp_text text = make_box_text(f, BOX BOX BOX, &span);
    text.wrap_px = 70;
    text.direction = QP_DIRECTION_RTL;
    const qp_layout_view *view = fixture_lay_out_text(f, text);
    assert_int_equal(view->inline_box_count, 3);
    assert_int_equal(view->inline_boxes[0].offset, 3);
    assert_near(view->inline_boxes[0].rect.x, 10);
    assert_near(view->inline_boxes[2].rect.x, 40);
    assert_near(view->inline_boxes[2].rect.y, DESCENT_PX);
    text.max_lines = 1;
    assert_int_equal(fixture_lay_out_text(f, text)->inline_box_count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(line_height_ignores_fallback_fonts_and_spans),
        fixture_test(tab_width_sets_the_stops_and_the_line_breaks),
        fixture_test(inline_boxes_reserve_space),
        fixture_test(inline_boxes_are_wrapped_reordered_and_truncated),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
