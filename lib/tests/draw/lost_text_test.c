// Tests that no part of a text disappears silently: a span inside a ligature, glyphs beyond the end
// of a path, and glyphs beyond the coordinate range.
#include "fixture_text.h"
#include "spy.h"

#include <string.h>

static const qp_color RED = {255, 0, 0, 255};

static void a_span_breaks_only_a_ligature_that_it_divides(void **state)
{
    fixture *f = *state;
    qp_span span = {2, 4, .color = RED};
    const qp_text text = {"office", .font = fixture_load_font(f, DEJAVU), .size_px = 16,
                          .spans = &span, .span_count = 1};
    const qp_layout_view *view = fixture_lay_out_text(f, text);
    assert_int_equal(view->run_count, 3);
    assert_true(view->runs[1].has_color && view->runs[1].start == 2 && view->runs[1].end == 4);

    span.start = 1;
    assert_int_equal(fixture_lay_out_text(f, text)->glyph_count, 4);
}

static void arabic_stays_joined_where_a_ligature_breaks(void **state)
{
    fixture *f = *state;
    qp_font *font = fixture_load_font(f, DEJAVU);
    const qp_span alef = {2, 4, .color = RED};
    const qp_layout_view *split = fixture_lay_out_text(
        f, (qp_text){"لا", .font = font, .size_px = 16, .spans = &alef, .span_count = 1});
    // These are the presentation forms of an initial lam and a final alef.
    const qp_layout_view *forms =
        fixture_lay_out_text(f, (qp_text){"\uFEDF\u200C\uFE8E", .font = font, .size_px = 16});
    assert_int_equal(split->glyph_count, 2);
    assert_true(split->runs[0].has_color && !split->runs[1].has_color);
    assert_int_equal(split->glyphs[0].id, forms->glyphs[0].id);
    assert_int_equal(split->glyphs[1].id, forms->glyphs[forms->glyph_count - 1].id);
}

static void glyphs_beyond_the_end_of_a_path_are_counted(void **state)
{
    canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "0123 4567");
    qp_sequence *sequence = nullptr;
    assert_ok(f.base, qp_sequence_create(f.base->ctx, &sequence));
    const qp_path path = {QP_PATH_POLYLINE, (qp_path_point[]){{10, 50}, {40, 50}},
                          .point_count = 2};
    const qp_paint paint = {.color.a = 255, .outline_color = RED, .outline_px = 1};
    assert_ok(f.base, qp_sequence_add_on_path(sequence, fixture_create_layout(f.base, f.text),
                                              &paint, &path, QP_PATH_ALIGN_BASELINE, &(double){0}));
    assert_ok(f.base, qp_draw_sequence(f.canvas, sequence, &(qp_placement){}));
    assert_ok(f.base, qp_frame_end(f.canvas));
    assert_int_equal(qp_canvas_stats(f.canvas).dropped, 5);
}

static void a_visible_glyph_beyond_the_coordinate_range_is_an_error(void **state)
{
    char utf8[202] = {[200] = 'x'};
    memset(utf8, '\n', 200);
    canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, utf8);
    f.text.size_px = 1000;
    f.text.line_spacing = 1000;
    const float baseline = fixture_lay_out_text(f.base, f.text)->glyphs[0].y;
    assert_ok(f.base, qp_draw_text(f.canvas, &f.text, &(qp_placement){}, &BLACK));
    assert_int_equal(qp_draw_text(f.canvas, &f.text,
                                  &(qp_placement){.y = 400, .offset_y_px = -baseline}, &BLACK),
                     QP_ERR_LIMIT);
    assert_non_null(strstr(qp_context_error(f.base->ctx), "exceeds 134217728"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(a_span_breaks_only_a_ligature_that_it_divides),
        fixture_test(arabic_stays_joined_where_a_ligature_breaks),
        fixture_test(glyphs_beyond_the_end_of_a_path_are_counted),
        fixture_test(a_visible_glyph_beyond_the_coordinate_range_is_an_error),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
