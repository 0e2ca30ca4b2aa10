// Tests carets and selections.
#include "fixture_text.h"

#include <math.h>
#include <string.h>

// The advance of every character of DejaVu Sans Mono at 16 px.
static constexpr float CELL_PX = 1233.0f / 128;

// The overrides reverse "CDE", so the screen shows "abEDCfg". C is at byte 5 and f at byte 11.
#define RLO "\xe2\x80\xae"
#define PDF "\xe2\x80\xac"
#define BIDI "ab" RLO "CDE" PDF "fg"

static qp_layout *create_layout(fixture *f, qp_text text)
{
    text.font = text.font ? text.font : fixture_load_font(f, "DejaVuSansMono.ttf");
    text.size_px = 16;
    return fixture_create_layout(f, text);
}

static qp_caret move_caret(fixture *f, const qp_layout *layout, qp_motion motion, qp_caret caret)
{
    assert_ok(f, qp_layout_move_caret(layout, motion, &caret));
    return caret;
}

#define assert_caret(caret, expected_offset, expected_line, expected_column)                       \
    do {                                                                                           \
        const qp_caret actual = (caret);                                                           \
        assert_int_equal(actual.offset, expected_offset);                                          \
        assert_int_equal(actual.line, expected_line);                                              \
        assert_near(actual.rect.x, CELL_PX * (expected_column));                                   \
    } while (0)

static void assert_stops(fixture *f, const qp_layout *layout, qp_motion motion,
                         const size_t *offsets, size_t count)
{
    qp_caret caret = {.offset = offsets[0]};
    for (size_t i = 1; i < count; i++) {
        caret = move_caret(f, layout, motion, caret);
        assert_int_equal(caret.offset, offsets[i]);
    }
}

/// Starts at the first offset, and expects `motion` to visit the others.
#define ASSERT_STOPS(f, layout, motion, ...)                                                       \
    assert_stops(f, layout, motion, (size_t[]){__VA_ARGS__},                                       \
                 ARRAY_LENGTH(((size_t[]){__VA_ARGS__})))

static void click_at_the_end_of_a_wrapped_line_stays_on_it(void **state)
{
    fixture *f = *state;
    const qp_layout *layout = create_layout(f, (qp_text){.utf8 = "abc def\ng", .wrap_px = 45});
    qp_hit hit;
    assert_ok(f, qp_layout_hit(layout, 500, 0, &hit));
    const qp_caret clicked = {.offset = hit.caret, .affinity = hit.affinity};
    assert_caret(move_caret(f, layout, QP_MOTION_NONE, clicked), 4, 0, 4);
    assert_caret(move_caret(f, layout, QP_MOTION_LINE_START, clicked), 0, 0, 0);
    assert_caret(move_caret(f, layout, QP_MOTION_NONE, (qp_caret){.offset = 4}), 4, 1, 0);
    assert_caret(move_caret(f, layout, QP_MOTION_LINE_END, (qp_caret){}), 4, 0, 4);
    assert_caret(move_caret(f, layout, QP_MOTION_LINE_END, (qp_caret){.offset = 4}), 7, 1, 3);
    const qp_caret after_newline = {.offset = 8, .affinity = QP_AFFINITY_UPSTREAM};
    assert_caret(move_caret(f, layout, QP_MOTION_NONE, after_newline), 8, 2, 0);
}

static void affinity_selects_a_side_where_the_direction_changes(void **state)
{
    fixture *f = *state;
    const qp_layout *layout = create_layout(f, (qp_text){.utf8 = "abسلمfg"});
    qp_caret caret = {.offset = 2};
    assert_caret(move_caret(f, layout, QP_MOTION_NONE, caret), 2, 0, 5);
    assert_true(move_caret(f, layout, QP_MOTION_NONE, caret).rtl);
    caret.affinity = QP_AFFINITY_UPSTREAM;
    assert_caret(move_caret(f, layout, QP_MOTION_NONE, caret), 2, 0, 2);
}

static void logical_motion_stops_at_graphemes(void **state)
{
    fixture *f = *state;
    const qp_layout *layout = create_layout(
        f, (qp_text){.utf8 = "fie\u0301\r\n🇩🇪🇫🇷\xff", .font = fixture_load_font(f, DEJAVU)});
    ASSERT_STOPS(f, layout, QP_MOTION_NEXT_GRAPHEME, 0, 1, 2, 5, 7, 15, 23, 24, 24);
    ASSERT_STOPS(f, layout, QP_MOTION_PREVIOUS_GRAPHEME, 24, 23, 15, 7, 5, 2, 1, 0, 0);
    ASSERT_STOPS(f, layout, QP_MOTION_NONE, 4, 2);
}

static void visual_motion_crosses_one_grapheme_on_the_screen(void **state)
{
    fixture *f = *state;
    const qp_layout *layout = create_layout(f, (qp_text){.utf8 = BIDI "\nh"});
    static const size_t rightward[] = {1, 2, 7, 6, 5, 12, 13}, leftward[] = {0, 1, 8, 7, 6, 11, 12};
    qp_caret caret = {};
    for (int i = 0; i < 7; i++) {
        caret = move_caret(f, layout, QP_MOTION_RIGHT, caret);
        assert_caret(caret, rightward[i], 0, (float)i + 1);
    }
    caret = move_caret(f, layout, QP_MOTION_RIGHT, caret);
    assert_caret(caret, 14, 1, 0);
    caret = move_caret(f, layout, QP_MOTION_LEFT, caret);
    assert_caret(caret, 13, 0, 7);
    for (int i = 6; i >= 0; i--) {
        caret = move_caret(f, layout, QP_MOTION_LEFT, caret);
        assert_caret(caret, leftward[i], 0, (float)i);
    }
    assert_caret(move_caret(f, layout, QP_MOTION_LEFT, caret), 0, 0, 0);

    layout = create_layout(f, (qp_text){.utf8 = "سم\nس"});
    ASSERT_STOPS(f, layout, QP_MOTION_LEFT, 0, 2, 4, 5, 7, 7);
    ASSERT_STOPS(f, layout, QP_MOTION_RIGHT, 7, 5, 4, 2, 0, 0);
}

static void word_motion_skips_spaces_and_punctuation(void **state)
{
    fixture *f = *state;
    const qp_layout *layout = create_layout(f, (qp_text){.utf8 = " can't, 3.5\n🎉 ภาษาไทย!"});
    ASSERT_STOPS(f, layout, QP_MOTION_NEXT_WORD, 0, 6, 11, 16, 29, 38, 39, 39);
    ASSERT_STOPS(f, layout, QP_MOTION_PREVIOUS_WORD, 39, 29, 17, 12, 8, 1, 0, 0);
    ASSERT_STOPS(f, layout, QP_MOTION_NEXT_WORD, 3, 6);
    ASSERT_STOPS(f, layout, QP_MOTION_PREVIOUS_WORD, 3, 1);
}

static void vertical_motion_keeps_the_goal_column(void **state)
{
    fixture *f = *state;
    const qp_layout *layout = create_layout(f, (qp_text){.utf8 = "abcdef\nab\n\nabcdef"});
    ASSERT_STOPS(f, layout, QP_MOTION_DOWN, 4, 9, 10, 15, 17);
    ASSERT_STOPS(f, layout, QP_MOTION_UP, 15, 10, 9, 4, 0);
    qp_caret caret = move_caret(f, layout, QP_MOTION_DOWN, (qp_caret){.offset = 4});
    caret = move_caret(f, layout, QP_MOTION_LEFT, caret);
    assert_caret(move_caret(f, layout, QP_MOTION_UP, caret), 1, 0, 1);
}

static void caret_enters_a_wrapped_line_without_width(void **state)
{
    fixture *f = *state;
    const qp_layout *layout =
        create_layout(f, (qp_text){.utf8 = "\u200ba", .wrap_px = QP_WRAP_NARROWEST});
    assert_caret(move_caret(f, layout, QP_MOTION_NONE, (qp_caret){.offset = 3}), 3, 1, 0);
    assert_caret(move_caret(f, layout, QP_MOTION_UP, (qp_caret){.offset = 3}), 3, 0, 0);
}

static void caret_stays_out_of_truncated_text(void **state)
{
    fixture *f = *state;
    const qp_layout *layout = create_layout(f, (qp_text){.utf8 = "ab\ncd", .max_lines = 1});
    ASSERT_STOPS(f, layout, QP_MOTION_NEXT_GRAPHEME, 1, 2, 2);
    ASSERT_STOPS(f, layout, QP_MOTION_RIGHT, 1, 2, 2);
    ASSERT_STOPS(f, layout, QP_MOTION_LEFT, 5, 1);
}

static void caret_passes_a_final_newline_at_max_lines(void **state)
{
    fixture *f = *state;
    const qp_layout *layout = create_layout(f, (qp_text){.utf8 = "ab\n", .max_lines = 1});
    assert_false(qp_layout_get(layout)->truncated);
    ASSERT_STOPS(f, layout, QP_MOTION_NEXT_GRAPHEME, 1, 2, 3, 3);
    ASSERT_STOPS(f, layout, QP_MOTION_PREVIOUS_GRAPHEME, 3, 2, 1);
    assert_caret(move_caret(f, layout, QP_MOTION_NONE, (qp_caret){.offset = 3}), 3, 0, 2);
}

static void selection_splits_in_bidirectional_text(void **state)
{
    fixture *f = *state;
    const qp_layout *layout = create_layout(f, (qp_text){.utf8 = BIDI});
    qp_rect rects[2];
    size_t count = 0;
    assert_ok(f, qp_layout_get_selection(layout, 6, 1, rects, 2, &count));
    assert_int_equal(count, 2);
    assert_near(rects[0].x, CELL_PX);
    assert_near(rects[0].width, CELL_PX);
    assert_near(rects[1].x, 4 * CELL_PX);
    assert_near(rects[1].width, CELL_PX);
    assert_ok(f, qp_layout_get_selection(layout, 1, 6, nullptr, 0, &count));
    assert_int_equal(count, 2);
    assert_ok(f, qp_layout_get_selection(layout, 1, 12, rects, 2, &count));
    assert_int_equal(count, 1);
    assert_near(rects[0].width, 5 * CELL_PX);
    assert_ok(f, qp_layout_get_selection(layout, 6, 6, rects, 2, &count));
    assert_int_equal(count, 0);
}

static void selection_has_no_gaps_between_lines(void **state)
{
    fixture *f = *state;
    const qp_layout *layout = create_layout(
        f, (qp_text){.utf8 = "abc\n\nسم\nde", .line_height_px = 20, .line_spacing = 1.5f});
    qp_rect rects[4];
    size_t count = 0;
    assert_ok(f, qp_layout_get_selection(layout, 1, 11, rects, 4, &count));
    assert_int_equal(count, 4);
    const float lefts[] = {CELL_PX, 0, CELL_PX - 5, 0};
    const float widths[] = {2 * CELL_PX + 5, 5, 2 * CELL_PX + 5, CELL_PX};
    const float heights[] = {25, 30, 30, 25};
    for (int i = 0; i < 4; i++) {
        assert_near(rects[i].x, lefts[i]);
        assert_near(rects[i].width, widths[i]);
        assert_near(rects[i].height, heights[i]);
        if (i > 0)
            assert_near(rects[i].y, rects[i - 1].y + rects[i - 1].height);
    }
}

static void queries_follow_new_text_and_survive_failures(void **state)
{
    fixture *f = *state;
    qp_text text = {.utf8 = "a", .font = fixture_load_font(f, "DejaVuSansMono.ttf"), .size_px = 16};
    qp_layout *layout = fixture_create_layout(f, text);
    qp_caret caret = {};
    for (size_t budget = 0; caret.offset == 0; budget++) {
        f->heap.allocations_left = budget;
        const qp_status status = qp_layout_move_caret(layout, QP_MOTION_RIGHT, &caret);
        assert_int_equal(status, caret.offset ? QP_OK : QP_ERR_NO_MEMORY);
    }
    f->heap.allocations_left = SIZE_MAX;
    text.utf8 = "abc";
    assert_ok(f, qp_layout_set(layout, &text));
    assert_caret(move_caret(f, layout, QP_MOTION_RIGHT, caret), 2, 0, 2);

    qp_caret invalid[] = {
        {.offset = 4}, {.affinity = QP_AFFINITY_COUNT}, {.goal_x = NAN, .has_goal_x = true}};
    for (size_t i = 0; i < ARRAY_LENGTH(invalid); i++)
        assert_int_equal(qp_layout_move_caret(layout, QP_MOTION_UP, &invalid[i]), QP_ERR_ARGUMENT);
    assert_int_equal(qp_layout_move_caret(layout, QP_MOTION_COUNT, &caret), QP_ERR_ARGUMENT);
    assert_int_equal(qp_layout_get_selection(layout, 4, 0, nullptr, 0, &(size_t){0}),
                     QP_ERR_ARGUMENT);
}

// Linear time for each motion would exceed the test's timeout.
static void caret_traverses_a_long_line(void **state)
{
    fixture *f = *state;
    static char bytes[200001];
    memset(bytes, 'x', sizeof bytes - 1);
    const qp_layout *layout = create_layout(f, (qp_text){.utf8 = bytes});
    qp_caret caret = {};
    for (size_t i = 1; i < sizeof bytes; i++) {
        caret = move_caret(f, layout, QP_MOTION_RIGHT, caret);
        assert_int_equal(caret.offset, i);
    }
}

static void queries_index_little_of_a_long_line(void **state)
{
    constexpr size_t LETTER_COUNT = 20000;
    fixture *f = *state;
    static char bytes[2 * LETTER_COUNT + 1];
    for (int rtl = 0; rtl < 2; rtl++) {
        for (size_t i = 0; i < LETTER_COUNT; i++)
            append_utf8(bytes, 2 * i, rtl ? 0x628 : 0x436);
        const qp_layout *layout = create_layout(f, (qp_text){.utf8 = bytes, .cell_width_px = 10});
        const size_t initial_bytes = f->heap.live_bytes;
        // These letters include the first and the last of a section.
        for (size_t letter = 10000; letter < 10300; letter++) {
            const float left = 10 * (float)(rtl ? LETTER_COUNT - 1 - letter : letter);
            qp_hit hit;
            assert_ok(f, qp_layout_hit(layout, left + 1, 0, &hit));
            assert_int_equal(hit.grapheme.start, 2 * letter);
            assert_near(hit.grapheme.box.x, left);
            const qp_caret caret = {.offset = 2 * letter};
            assert_int_equal(move_caret(f, layout, QP_MOTION_LEFT, caret).offset,
                             rtl ? 2 * letter + 2 : 2 * letter - 2);
        }
        qp_rect rect;
        size_t count = 0;
        assert_ok(f, qp_layout_get_selection(layout, 2000, 30000, &rect, 1, &count));
        assert_int_equal(count, 1);
        assert_near(rect.x, rtl ? 50000 : 10000);
        assert_near(rect.width, 140000);
        assert_in_range(f->heap.live_bytes - initial_bytes, 1, 5 * LETTER_COUNT);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(click_at_the_end_of_a_wrapped_line_stays_on_it),
        fixture_test(affinity_selects_a_side_where_the_direction_changes),
        fixture_test(logical_motion_stops_at_graphemes),
        fixture_test(visual_motion_crosses_one_grapheme_on_the_screen),
        fixture_test(word_motion_skips_spaces_and_punctuation),
        fixture_test(vertical_motion_keeps_the_goal_column),
        fixture_test(caret_enters_a_wrapped_line_without_width),
        fixture_test(caret_stays_out_of_truncated_text),
        fixture_test(caret_passes_a_final_newline_at_max_lines),
        fixture_test(selection_splits_in_bidirectional_text),
        fixture_test(selection_has_no_gaps_between_lines),
        fixture_test(queries_follow_new_text_and_survive_failures),
        fixture_test(caret_traverses_a_long_line),
        fixture_test(queries_index_little_of_a_long_line),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
