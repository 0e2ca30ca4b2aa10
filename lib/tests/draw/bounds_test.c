// Tests qp_draw_layout() and the screen bounds queries against the quads that drawing produces.
#include "base/geometry.h"
#include "fixture_text.h"
#include "spy.h"

#include <string.h>
#include <time.h>

static const qp_paint ALL_EFFECTS = {.color = {.a = 255},
                                     .box_color = {.b = 255, .a = 255},
                                     .box_padding_px = 1,
                                     .outline_color = {.r = 255, .a = 255},
                                     .outline_px = 2,
                                     .shadow_color = {.a = 99},
                                     .shadow_x_px = 9,
                                     .shadow_y_px = 11};
static const qp_placement ON_SCREEN = {.x = 100, .y = 100};
static const qp_path CIRCLE = {QP_PATH_CIRCLE, .radius_px = 40};

/// Each of these placements puts a short text wholly inside SPY_VIEW.
static const qp_placement PLACEMENTS[] = {
    {.x = 100.3F, .y = 100.6F},
    {.x = 300, .y = 200, .anchor = QP_ANCHOR_BOTTOM_RIGHT, .offset_x_px = 7},
    {.x = 300, .y = 200, .anchor = QP_ANCHOR_CENTER, .rotate_deg = 130, .scale = 1.5F},
    {QP_SPACE_WORLD, .x = 1, .z = -9, .pull = 2},
    {QP_SPACE_BILLBOARD, .z = -9, .scale = 0.04F},
    {QP_SPACE_PLANE, .scale = 0.03F,
     .matrix = {0.6F, 0, -0.8F, 0, 0, 1, 0, 0, 0.8F, 0, 0.6F, 0, -1, 1, -8, 1}},
};

static qp_rect compute_quad_bounds(const qp_quad *quads, size_t quad_count)
{
    assert_in_range(quad_count, 1, SPY_MAX_QUADS);
    qp_fbox box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (const qp_quad *quad = quads; quad < quads + quad_count; quad++) {
        for (int corner = 0; corner < 4; corner++) {
            const qp_point point = qp_point_add(
                quad->origin, qp_point_add(qp_point_scale(quad->across, (float)(corner & 1)),
                                           qp_point_scale(quad->down, (float)(corner >> 1))));
            const float x = point.x / point.w, y = point.y / point.w;
            box = qp_fbox_union(box, (qp_fbox){x, y, x, y});
        }
    }
    return qp_rect_from_fbox(box);
}

static qp_rect end_frame_and_measure(const canvas_fixture *f)
{
    assert_ok(f->base, qp_frame_end(f->canvas));
    return compute_quad_bounds(f->spy->quads, f->spy->quad_count);
}

static void assert_rect_near(qp_rect actual, qp_rect expected, float tolerance_px)
{
    const qp_fbox a = qp_fbox_from_rect(actual), b = qp_fbox_from_rect(expected);
    assert_float_equal(a.left, b.left, tolerance_px);
    assert_float_equal(a.top, b.top, tolerance_px);
    assert_float_equal(a.right, b.right, tolerance_px);
    assert_float_equal(a.bottom, b.bottom, tolerance_px);
}

static void assert_rect_equal(qp_rect actual, qp_rect expected)
{
    assert_rect_near(actual, expected, 0);
}

static qp_rect get_layout_bounds(const canvas_fixture *f, qp_placement placement, qp_paint paint,
                                 const qp_character_bounds *characters)
{
    const qp_layout *layout = fixture_create_layout(f->base, f->text);
    qp_rect bounds;
    assert_ok(f->base, qp_layout_get_screen_bounds(layout, &placement, &paint, &SPY_VIEW,
                                                   characters, &bounds));
    return bounds;
}

static qp_sequence *create_circle_sequence(const canvas_fixture *f, qp_paint paint)
{
    qp_sequence *sequence = nullptr;
    assert_ok(f->base, qp_sequence_create(f->base->ctx, &sequence));
    assert_ok(f->base, qp_sequence_add_on_path(sequence, fixture_create_layout(f->base, f->text),
                                               &paint, &CIRCLE, 0, &(double){}));
    return sequence;
}

static void draw_layout_emits_the_quads_of_draw_text(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "two\nlines \u4e00");
    for (size_t i = 0; i < ARRAY_LENGTH(PLACEMENTS); i++) {
        spy_begin_frame(f.base, f.spy, f.canvas);
        qp_layout *layout = fixture_create_layout(f.base, f.text);
        assert_ok(f.base, qp_draw_layout(f.canvas, layout, &PLACEMENTS[i], &ALL_EFFECTS));
        qp_layout_destroy(layout);
        assert_ok(f.base, qp_draw_text(f.canvas, &f.text, &PLACEMENTS[i], &ALL_EFFECTS));
        assert_ok(f.base, qp_frame_end(f.canvas));
        // Overlapping glyphs of the translucent passes share their quads.
        const size_t quad_count = f.spy->quad_count / 2;
        assert_in_range(quad_count, 1 + 9 + 2, 1 + 3 * 9);
        assert_int_equal(f.spy->quad_count, 2 * quad_count);
        assert_memory_equal(f.spy->quads, f.spy->quads + quad_count, quad_count * sizeof(qp_quad));
        assert_int_equal(qp_canvas_stats(f.canvas).missing, 2 * (i + 1));
    }
}

static void draw_layout_does_not_lay_out_again(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "xx");
    const qp_layout *layout = fixture_create_layout(f.base, f.text);
    // A second layout would lose this change.
    ((qp_glyph *)qp_layout_get(layout)->glyphs)->y = -50;
    assert_ok(f.base, qp_draw_layout(f.canvas, layout, &ON_SCREEN, &BLACK));
    assert_ok(f.base, qp_frame_end(f.canvas));
    assert_int_equal(f.spy->quad_count, 2);
    assert_true(f.spy->quads[0].origin.y == f.spy->quads[1].origin.y - 50);
}

static void draw_layout_rejects_invalid_arguments(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "x");
    const qp_layout *layout = fixture_create_layout(f.base, f.text);
    assert_int_equal(qp_draw_layout(f.canvas, nullptr, &ON_SCREEN, &BLACK), QP_ERR_ARGUMENT);
    assert_int_equal(qp_draw_layout(f.canvas, layout, nullptr, &BLACK), QP_ERR_ARGUMENT);
    assert_int_equal(qp_draw_layout(f.canvas, layout, &ON_SCREEN, nullptr), QP_ERR_ARGUMENT);

    void *other_state = nullptr;
    assert_int_equal(fixture_setup(&other_state), 0);
    const qp_text other_text = {"x", .font = fixture_load_font(other_state, DEJAVU), .size_px = 16};
    const qp_layout *other_layout = fixture_create_layout(other_state, other_text);
    assert_int_equal(qp_draw_layout(f.canvas, other_layout, &ON_SCREEN, &BLACK), QP_ERR_ARGUMENT);
    fixture_teardown(&other_state);

    assert_ok(f.base, qp_frame_end(f.canvas));
    assert_int_equal(f.spy->quad_count, 0);
    assert_int_equal(qp_draw_layout(f.canvas, layout, &ON_SCREEN, &BLACK), QP_ERR_ARGUMENT);
}

static void bounds_match_the_quads_for_every_placement_and_mode(void **state)
{
    canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "Jy \u00c5g");
    f.text.spans = &(qp_span){.end = 3, .underline = true};
    f.text.span_count = 1;
    qp_paint path_paint = ALL_EFFECTS;
    path_paint.box_color = (qp_color){};
    for (size_t i = 0; i < ARRAY_LENGTH(PLACEMENTS); i++) {
        qp_placement placement = PLACEMENTS[i];
        placement.depth_px = 30;
        const qp_mode end_mode =
            placement.space < QP_SPACE_BILLBOARD ? QP_MODE_SOLID : QP_MODE_COUNT;
        for (placement.mode = 0; placement.mode < end_mode; placement.mode++) {
            const bool is_solid = placement.mode == QP_MODE_SOLID;
            const qp_label *label = create_label(&f, placement, is_solid ? BLACK : ALL_EFFECTS);
            qp_rect bounds;
            assert_ok(f.base, qp_label_get_screen_bounds(label, &SPY_VIEW, nullptr, &bounds));
            assert_rect_equal(
                get_layout_bounds(&f, placement, is_solid ? BLACK : ALL_EFFECTS, nullptr), bounds);
            spy_begin_frame(f.base, f.spy, f.canvas);
            assert_ok(f.base, qp_draw_label(f.canvas, label));
            assert_rect_near(bounds, end_frame_and_measure(&f), 1);

            canvas_fixture plain = f;
            plain.text.span_count = 0;
            const qp_sequence *sequence =
                create_circle_sequence(&plain, is_solid ? BLACK : path_paint);
            assert_ok(f.base, qp_sequence_get_screen_bounds(sequence, &placement, &SPY_VIEW,
                                                            nullptr, &bounds));
            spy_begin_frame(f.base, f.spy, f.canvas);
            assert_ok(f.base, qp_draw_sequence(f.canvas, sequence, &placement));
            assert_rect_near(bounds, end_frame_and_measure(&f), 1);
        }
    }
}

static void character_bounds_equal_the_glyph_quads(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "Wave\nglyph");
    const qp_layout *layout = fixture_create_layout(f.base, f.text);
    const qp_view view = {640, 480, .pixel_ratio = 2};
    for (size_t i = 0; i < 2; i++) {
        qp_rect rects[10], bounds;
        assert_ok(f.base,
                  qp_layout_get_screen_bounds(layout, &PLACEMENTS[i], &BLACK, &view,
                                              &(qp_character_bounds){0, 10, rects}, &bounds));
        spy_begin_frame(f.base, f.spy, f.canvas);
        assert_ok(f.base, qp_frame_begin(f.canvas, &view));
        assert_ok(f.base, qp_draw_layout(f.canvas, layout, &PLACEMENTS[i], &BLACK));
        assert_rect_equal(bounds, end_frame_and_measure(&f));
        assert_int_equal(f.spy->quad_count, 9);
        for (size_t j = 0; j < 9; j++)
            assert_rect_equal(rects[j + (j >= 4)], compute_quad_bounds(&f.spy->quads[j], 1));
        assert_rect_equal(rects[4], (qp_rect){});
    }
}

static void all_bytes_of_a_cluster_share_its_bounds(void **state)
{
    // Bytes 0-1 are a ligature, 3-5 a letter with a mark, and 7-8 and 9-10 right-to-left letters.
    canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "fi q\u0301 \u05d0\u05d1 x");
    f.text.spans = &(qp_span){.start = 12, .end = 13, .color = {.r = 1}};
    f.text.span_count = 1;
    qp_rect rects[13];
    get_layout_bounds(&f, ON_SCREEN, BLACK, &(qp_character_bounds){0, 13, rects});
    static const int cluster_starts[] = {0, 0, -1, 3, 3, 3, -1, 7, 7, 9, 9, -1, -1};
    for (size_t i = 0; i < 13; i++) {
        assert_int_equal(rects[i].width > 0, cluster_starts[i] >= 0);
        assert_rect_equal(rects[i], cluster_starts[i] < 0 ? (qp_rect){} : rects[cluster_starts[i]]);
        qp_rect single;
        get_layout_bounds(&f, ON_SCREEN, BLACK, &(qp_character_bounds){i, 1, &single});
        assert_rect_equal(single, rects[i]);
    }
    assert_true(rects[0].x < rects[3].x && rects[3].x < rects[9].x && rects[9].x < rects[7].x);
}

static void truncated_characters_have_no_bounds(void **state)
{
    canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "ab\ncd");
    f.text.max_lines = 1;
    qp_rect rects[5];
    const qp_rect bounds =
        get_layout_bounds(&f, ON_SCREEN, BLACK, &(qp_character_bounds){0, 5, rects});
    for (size_t i = 0; i < 5; i++)
        assert_int_equal(rects[i].width > 0, i < 2);
    // The ellipsis counts toward the total only.
    assert_true(bounds.x + bounds.width > rects[1].x + rects[1].width + 8);
}

static void sequence_offsets_continue_across_layouts(void **state)
{
    canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "a\u00e9");
    qp_sequence *sequence = create_circle_sequence(&f, BLACK);
    f.text.utf8 = "Z";
    const qp_glyph_pose pose = {{[0] = 1, [5] = 1, [10] = 1, [12] = 70, [15] = 1}, BLACK.color};
    assert_ok(f.base,
              qp_sequence_add_glyphs(sequence, fixture_create_layout(f.base, f.text), &pose));
    qp_rect rects[4], bounds;
    const qp_character_bounds characters = {0, 4, rects};
    assert_ok(f.base,
              qp_sequence_get_screen_bounds(sequence, &ON_SCREEN, &SPY_VIEW, &characters, &bounds));
    assert_ok(f.base, qp_draw_sequence(f.canvas, sequence, &ON_SCREEN));
    assert_rect_near(bounds, end_frame_and_measure(&f), 1e-3F);
    static const size_t quad_indices[] = {0, 1, 1, 2};
    for (size_t i = 0; i < 4; i++)
        assert_rect_near(rects[i], compute_quad_bounds(&f.spy->quads[quad_indices[i]], 1), 1e-3F);

    qp_sequence_clear(sequence);
    assert_int_equal(
        qp_sequence_get_screen_bounds(sequence, &ON_SCREEN, &SPY_VIEW, &characters, &bounds),
        QP_ERR_ARGUMENT);
}

static void bounds_are_clipped_to_the_clip_rectangle_and_the_frustum(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "MMMM");
    const qp_placement clipped = {.x = 100, .y = 100, .clipped = true, .clip = {4, -6, 5, 4}};
    assert_rect_equal(get_layout_bounds(&f, clipped, BLACK, nullptr), (qp_rect){104, 94, 5, 4});
    const qp_placement magnified = {.x = -400, .y = 900, .rotate_deg = 1, .scale = 100};
    assert_rect_near(get_layout_bounds(&f, magnified, ALL_EFFECTS, nullptr),
                     (qp_rect){0, 0, 640, 480}, 1e-3F);

    // This box lies on a floor that extends from behind the eye to beyond the far plane.
    const qp_placement on_floor = {QP_SPACE_PLANE,
                                   .matrix = {1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, -2, 0, 1}};
    const qp_paint large_box = {.box_color = BLACK.color, .box_padding_px = 1000};
    const float horizon_y = 240 + 240 * 2 / 100.0F;
    assert_rect_near(get_layout_bounds(&f, on_floor, large_box, nullptr),
                     (qp_rect){0, horizon_y, 640, 480 - horizon_y}, 0.01F);

    const qp_placement invisible[] = {{.x = -500, .y = 50},
                                      {.x = 1e30F, .rotate_deg = 5},
                                      {QP_SPACE_WORLD, .z = 5},
                                      {QP_SPACE_PLANE, .z = -200}};
    for (size_t i = 0; i < ARRAY_LENGTH(invisible); i++)
        assert_rect_equal(get_layout_bounds(&f, invisible[i], ALL_EFFECTS, nullptr), (qp_rect){});
}

static void queries_reject_invalid_arguments(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "abc");
    const qp_layout *layout = fixture_create_layout(f.base, f.text);
    const qp_sequence *sequence = create_circle_sequence(&f, BLACK);
    qp_rect rects[4];
    const struct {
        qp_placement placement;
        qp_view view;
        qp_character_bounds characters;
    } cases[] = {{{.x = NAN}, .view = SPY_VIEW},
                 {ON_SCREEN, .view = {.width_px = 9}},
                 {{QP_SPACE_WORLD, .z = -5}, .view = {.width_px = 9, .height_px = 9}},
                 {ON_SCREEN, SPY_VIEW, {0, 4, rects}},
                 {ON_SCREEN, SPY_VIEW, {SIZE_MAX, 2, rects}},
                 {ON_SCREEN, SPY_VIEW, {0, 1, nullptr}}};
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        qp_rect bounds[2] = {{1, 1, 1, 1}, {1, 1, 1, 1}};
        assert_int_equal(qp_layout_get_screen_bounds(layout, &cases[i].placement, &BLACK,
                                                     &cases[i].view, &cases[i].characters, bounds),
                         QP_ERR_ARGUMENT);
        assert_int_equal(qp_sequence_get_screen_bounds(sequence, &cases[i].placement,
                                                       &cases[i].view, &cases[i].characters,
                                                       bounds + 1),
                         QP_ERR_ARGUMENT);
        assert_rect_equal(bounds[0], (qp_rect){});
        assert_rect_equal(bounds[1], (qp_rect){});
    }
    const qp_paint wide_outline = {.outline_color = BLACK.color, .outline_px = QP_MAX_OUTLINE_PX};
    assert_int_equal(qp_layout_get_screen_bounds(layout, &ON_SCREEN, &wide_outline,
                                                 &(qp_view){9, 9, .pixel_ratio = 3}, nullptr,
                                                 rects),
                     QP_ERR_LIMIT);
}

static void queries_survive_each_allocation_failure(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "solid");
    const qp_placement placement = {QP_SPACE_BILLBOARD,    .x = 2,       .z = -9, .scale = 0.03F,
                                    .mode = QP_MODE_SOLID, .depth_px = 4};
    const qp_label *label = create_label(&f, placement, BLACK);
    const qp_sequence *sequence = create_circle_sequence(&f, BLACK);
    test_heap *heap = &f.base->heap;
    heap->fails_once = true;
    for (int use_sequence = 0; use_sequence < 2; use_sequence++) {
        qp_rect expected = {};
        size_t live_bytes = 0, failure_count = 0;
        // The first iteration fails nothing. It fills the font's caches and sets `expected`.
        for (size_t budget = SIZE_MAX;; budget++) {
            const size_t allocation_count = heap->allocation_count;
            heap->allocations_left = budget;
            qp_rect bounds;
            const qp_status status =
                use_sequence ? qp_sequence_get_screen_bounds(sequence, &placement, &SPY_VIEW,
                                                             nullptr, &bounds)
                             : qp_label_get_screen_bounds(label, &SPY_VIEW, nullptr, &bounds);
            heap->allocations_left = SIZE_MAX;
            if (budget == SIZE_MAX) {
                expected = bounds;
                live_bytes = heap->live_bytes;
            }
            assert_true(status == QP_OK || status == QP_ERR_NO_MEMORY);
            assert_rect_equal(bounds, status == QP_OK ? expected : (qp_rect){});
            assert_int_equal(heap->live_bytes, live_bytes);
            failure_count += status != QP_OK;
            if (budget != SIZE_MAX && heap->allocation_count - allocation_count <= budget)
                break;
        }
        assert_true(expected.width > 0 && failure_count > 0);
    }
}

static double time_all_character_bounds(canvas_fixture *f, size_t length)
{
    char *utf8 = memset(test_calloc(length + 1, 1), 'x', length);
    qp_rect *rects = test_calloc(length, sizeof *rects);
    f->text.utf8 = utf8;
    const qp_layout *layout = fixture_create_layout(f->base, f->text);
    const qp_placement placement = {.y = 100, .scale = 50 / (float)length};
    const clock_t start = clock();
    assert_ok(f->base,
              qp_layout_get_screen_bounds(layout, &placement, &BLACK, &SPY_VIEW,
                                          &(qp_character_bounds){0, length, rects}, &(qp_rect){}));
    const double cpu_time = (double)(clock() - start);
    assert_true(rects[length - 1].width > 0);
    test_free(rects);
    test_free(utf8);
    return cpu_time;
}

static void bounds_of_all_characters_take_linear_time(void **state)
{
    canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "");
    // A quadratic algorithm would take about 1024 times as long for 32 times the length.
    const double short_time = time_all_character_bounds(&f, 4000);
    assert_true(time_all_character_bounds(&f, 32 * 4000) < 200 * short_time);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(draw_layout_emits_the_quads_of_draw_text),
        fixture_test(draw_layout_does_not_lay_out_again),
        fixture_test(draw_layout_rejects_invalid_arguments),
        fixture_test(bounds_match_the_quads_for_every_placement_and_mode),
        fixture_test(character_bounds_equal_the_glyph_quads),
        fixture_test(all_bytes_of_a_cluster_share_its_bounds),
        fixture_test(truncated_characters_have_no_bounds),
        fixture_test(sequence_offsets_continue_across_layouts),
        fixture_test(bounds_are_clipped_to_the_clip_rectangle_and_the_frustum),
        fixture_test(queries_reject_invalid_arguments),
        fixture_test(queries_survive_each_allocation_failure),
        fixture_test(bounds_of_all_characters_take_linear_time),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
