// Tests label collision, upright paths, the maximum angle and transparency through the draw list.
#include "fixture_text.h"
#include "spy.h"

#include <math.h>

static constexpr size_t MAX_LABELS = 300;

static void assert_visibilities(const canvas_fixture *f, const qp_visibility *expected,
                                size_t count)
{
    qp_visibility actual[MAX_LABELS];
    assert_int_equal(qp_canvas_get_visibilities(f->canvas, actual, MAX_LABELS), count);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(actual[i], expected[i]);
}

static void draw_frame(const canvas_fixture *f, const qp_placement *placements, size_t count)
{
    spy_begin_frame(f->base, f->spy, f->canvas);
    for (size_t i = 0; i < count; i++)
        assert_ok(f->base, qp_draw_text(f->canvas, &f->text, &placements[i], &BLACK));
    assert_ok(f->base, qp_frame_end(f->canvas));
}

static void the_grid_agrees_with_comparing_all_pairs(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "ab");
    const qp_rect bounds = fixture_lay_out_text(f.base, f.text)->bounds;
    static qp_placement placements[MAX_LABELS];
    uint64_t seed = 1;
    for (size_t i = 0; i < MAX_LABELS; i++)
        placements[i] = (qp_placement){.x = (float)generate_random_below(&seed, 600),
                                       .y = (float)generate_random_below(&seed, 460),
                                       .collide = true,
                                       .priority = (float)generate_random_below(&seed, 9) - 4,
                                       .collision_padding_px = 3};
    qp_visibility expected[MAX_LABELS];
    for (size_t i = 0; i < MAX_LABELS; i++)
        expected[i] = QP_VISIBILITY_COLLIDED;
    size_t shown_count = 0;
    for (int priority = 4; priority >= -4; priority--) {
        for (size_t i = 0; i < MAX_LABELS; i++) {
            bool is_shown = placements[i].priority == (float)priority;
            for (size_t j = 0; is_shown && j < MAX_LABELS; j++)
                is_shown = expected[j] != QP_VISIBILITY_SHOWN ||
                           fabsf(placements[i].x - placements[j].x) >= bounds.width + 6 ||
                           fabsf(placements[i].y - placements[j].y) >= bounds.height + 6;
            expected[i] = is_shown ? QP_VISIBILITY_SHOWN : expected[i];
            shown_count += is_shown;
        }
    }
    draw_frame(&f, placements, MAX_LABELS);
    assert_visibilities(&f, expected, MAX_LABELS);
    assert_int_equal(qp_canvas_stats(f.canvas).glyphs, 2 * shown_count);
    assert_int_equal(qp_canvas_stats(f.canvas).collided, MAX_LABELS - shown_count);
}

static void panning_changes_no_result(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "Town");
    const float width = fixture_lay_out_text(f.base, f.text)->bounds.width;
    // At this depth a world unit is 24 px. Adjacent labels overlap by 0.25 px.
    for (int step = 0; step < 40; step++) {
        const float x = -320 - width + 1 - 0.13F * (float)step;
        qp_placement placements[3];
        for (int i = 0; i < 3; i++)
            placements[i] = (qp_placement){QP_SPACE_WORLD, (x + (float)i * (width - 0.25F)) / 24, 0,
                                           -10, .collide = true};
        draw_frame(&f, placements, 3);
        const qp_visibility first = step < 8 ? QP_VISIBILITY_SHOWN : QP_VISIBILITY_OUT_OF_VIEW;
        assert_visibilities(
            &f, (qp_visibility[]){first, QP_VISIBILITY_COLLIDED, QP_VISIBILITY_SHOWN}, 3);
    }
}

static void cached_labels_collide_again_when_one_moves(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "ab");
    qp_label *low = create_label(&f, (qp_placement){.x = 50, .y = 50, .collide = true}, BLACK);
    qp_label *high = create_label(&f, (qp_placement){.collide = true, .priority = 1}, BLACK);
    for (int frame = 0; frame < 12; frame++) {
        const bool overlaps = frame / 4 == 1;
        if (frame % 4 == 0)
            assert_ok(f.base, qp_label_set_position(high, overlaps ? 55 : 200, 50, 0));
        const size_t allocation_count = f.base->heap.allocation_count;
        spy_begin_frame(f.base, f.spy, f.canvas);
        assert_ok(f.base, qp_draw_label(f.canvas, low));
        assert_ok(f.base, qp_draw_label(f.canvas, high));
        assert_ok(f.base, qp_frame_end(f.canvas));
        assert_int_equal(f.spy->quad_count, overlaps ? 2 : 4);
        assert_visibilities(
            &f,
            (qp_visibility[]){overlaps ? QP_VISIBILITY_COLLIDED : QP_VISIBILITY_SHOWN,
                              QP_VISIBILITY_SHOWN},
            2);
        assert_true(frame % 4 == 0 || f.base->heap.allocation_count == allocation_count);
    }
    assert_true(qp_label_get_placement(high).priority == 1);
    assert_int_equal(qp_label_set_position(high, NAN, 0, 0), QP_ERR_ARGUMENT);
    draw_frame(&f, nullptr, 0);
    assert_visibilities(&f, nullptr, 0);
}

static qp_sequence *create_path_text(const canvas_fixture *f, qp_path path)
{
    qp_sequence *sequence = nullptr;
    assert_ok(f->base, qp_sequence_create(f->base->ctx, &sequence));
    const qp_layout *layout = fixture_create_layout(f->base, f->text);
    double distance = 0;
    for (int i = 0; i < 2; i++)
        assert_ok(f->base, qp_sequence_add_on_path(sequence, layout, &BLACK, &path,
                                                   QP_PATH_ALIGN_BASELINE, &distance));
    return sequence;
}

static void draw_sequence(const canvas_fixture *f, const qp_sequence *sequence, float rotate_deg)
{
    spy_begin_frame(f->base, f->spy, f->canvas);
    const qp_placement placement = {.x = 300, .y = 200, .rotate_deg = rotate_deg, .collide = true};
    assert_ok(f->base, qp_draw_sequence(f->canvas, sequence, &placement));
    assert_ok(f->base, qp_frame_end(f->canvas));
}

static void upright_text_reads_left_to_right_at_any_rotation(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "ab");
    const qp_sequence *sequence = create_path_text(
        &f, (qp_path){
                .points = (qp_path_point[]){{0, 0}, {-200, 0}}, .point_count = 2, .upright = true});
    for (int i = 0; i < 4; i++) {
        draw_sequence(&f, sequence, 180 * (float)i);
        assert_int_equal(f.spy->quad_count, 4);
        for (size_t j = 0; j < 4; j++) {
            const qp_quad *quad = &f.spy->quads[j];
            assert_true(quad->across.x > 0 && (j == 0 || quad->origin.x > quad[-1].origin.x));
            assert_float_equal(quad->origin.x, (i % 2 ? 300 : 260) + 10 * (float)j, 2);
        }
    }
}

static void a_sharp_bend_between_two_texts_rejects_both(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "ab");
    const float width = fixture_lay_out_text(f.base, f.text)->bounds.width;
    qp_path path = {.points = (qp_path_point[]){{0, 0}, {width, 0}, {width, 99}},
                    .point_count = 3,
                    .max_angle_deg = 89};
    qp_sequence *sequence = create_path_text(&f, path);
    assert_false(qp_sequence_is_placed(sequence));
    draw_sequence(&f, sequence, 0);
    assert_int_equal(f.spy->quad_count, 0);
    assert_int_equal(qp_canvas_stats(f.canvas).dropped, 4);
    assert_visibilities(&f, (qp_visibility[]){QP_VISIBILITY_NOT_PLACED}, 1);
    qp_sequence_clear(sequence);
    assert_true(qp_sequence_is_placed(sequence));
    path.max_angle_deg = 90;
    assert_true(qp_sequence_is_placed(create_path_text(&f, path)));
}

static void a_fade_uploads_its_image_once(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "ab");
    const qp_paint paint = {.color.a = 255, .box_color = {255, 0, 0, 255}, .box_padding_px = 2};
    for (int step = 1; step <= 5; step++) {
        spy_begin_frame(f.base, f.spy, f.canvas);
        const qp_placement placement = {.x = 50, .y = 50, .transparency = (float)step / 5};
        assert_ok(f.base, qp_draw_text(f.canvas, &f.text, &placement, &paint));
        assert_ok(f.base, qp_frame_end(f.canvas));
        assert_int_equal(f.spy->quad_count, step < 5);
        assert_int_equal(f.spy->upload_count, step == 1);
        assert_true(step == 5 || f.spy->quads[0].color.a == 255 - 51 * step);
    }
}

static void invalid_fields_are_rejected(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "ab");
    const qp_placement placements[] = {
        {.transparency = 1.5F},
        {.transparency = NAN},
        {.collide = true, .priority = NAN},
        {.collide = true, .collision_padding_px = -1},
        {QP_SPACE_PLANE, .mode = QP_MODE_SOLID, .transparency = 0.5F}};
    for (size_t i = 0; i < ARRAY_LENGTH(placements); i++)
        assert_int_equal(qp_draw_text(f.canvas, &f.text, &placements[i], &BLACK), QP_ERR_ARGUMENT);
    assert_true(qp_path_length(&(qp_path){QP_PATH_CIRCLE, .radius_px = 9, .max_angle_deg = -1}) ==
                0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(the_grid_agrees_with_comparing_all_pairs),
        fixture_test(panning_changes_no_result),
        fixture_test(cached_labels_collide_again_when_one_moves),
        fixture_test(upright_text_reads_left_to_right_at_any_rotation),
        fixture_test(a_sharp_bend_between_two_texts_rejects_both),
        fixture_test(a_fade_uploads_its_image_once),
        fixture_test(invalid_fields_are_rejected),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
