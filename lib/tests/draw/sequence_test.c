// Tests sequences and the path geometry that they use.
#include "draw/path.h"
#include "draw/sequence.h"
#include "spy.h"

#include <math.h>

static constexpr double PI = 3.14159265358979323846;
static const qp_path CIRCLE = {QP_PATH_CIRCLE, .center = {320, 240}, .radius_px = 100};

static qp_layout *create_layout(const canvas_fixture *f)
{
    qp_layout *layout = nullptr;
    assert_ok(f->base, qp_layout_create(f->base->ctx, &f->text, &layout));
    return layout;
}

static qp_sequence *create_path_sequence(const canvas_fixture *f, const qp_path *path,
                                         qp_path_align align, double *distance)
{
    qp_sequence *sequence = nullptr;
    assert_ok(f->base, qp_sequence_create(f->base->ctx, &sequence));
    assert_ok(f->base,
              qp_sequence_add_on_path(sequence, create_layout(f), &BLACK, path, align, distance));
    return sequence;
}

static void paths_are_parameterized_by_arc_length(void **)
{
    const qp_path_point corner[] = {{0, 0}, {30, 40}, {30, 40}, {30, 140}};
    const qp_path paths[] = {{QP_PATH_POLYLINE, corner, .point_count = 4},
                             CIRCLE,
                             {QP_PATH_SPIRAL, .radius_px = 0, .end_radius_px = 200, .turns = 3},
                             {QP_PATH_SPIRAL, .radius_px = 300, .end_radius_px = 0, .turns = 0.2F},
                             {QP_PATH_SPIRAL, .radius_px = 50, .end_radius_px = 50, .turns = 2,
                              .counterclockwise = true}};
    for (size_t i = 0; i < ARRAY_LENGTH(paths); i++) {
        qp_path_measure measure = {&paths[i], .length = qp_path_length(&paths[i])};
        const double step = measure.length / 30000;
        qp_dvec2 previous = qp_path_get_point(&measure, 0);
        for (int step_index = 1; step_index <= 30000; step_index++) {
            const qp_dvec2 point = qp_path_get_point(&measure, step_index * step);
            assert_true(fabs(hypot(point.x - previous.x, point.y - previous.y) / step - 1) < 1e-3);
            previous = point;
        }
        if (paths[i].kind == QP_PATH_SPIRAL)
            assert_true(fabs(hypot(previous.x, previous.y) - paths[i].end_radius_px) < 1e-3);
    }
    assert_true(qp_path_length(&paths[0]) == 150);
    assert_true(fabs(qp_path_length(&CIRCLE) - 200 * PI) < 1e-9);
}

static double measure_on_path(void **state, const char *utf8)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, utf8);
    double distance = 0;
    create_path_sequence(&f, &CIRCLE, QP_PATH_ALIGN_BASELINE, &distance);
    return distance;
}

static void newline_gap_is_about_one_space(void **state)
{
    const double length_with_space = measure_on_path(state, "one two");
    assert_true(fabs(measure_on_path(state, "one\ntwo") / length_with_space - 1) < 0.02);
    assert_true(fabs(measure_on_path(state, "one \r\ntwo") - length_with_space) < 1e-3);
}

static void straight_path_reproduces_the_layout(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "AVATAR q\xcc\x81 ");
    const qp_path_point points[] = {{10, 50}, {600, 50}};
    const qp_layout_view *straight = qp_layout_get(create_layout(&f));
    const float ascent = straight->lines->ascent, descent = straight->lines->descent;
    const float baseline_offsets[QP_PATH_ALIGN_COUNT] = {0, ascent, (ascent - descent) / 2,
                                                         -descent};
    for (qp_path_align align = 0; align < QP_PATH_ALIGN_COUNT; align++) {
        double distance = 5;
        const qp_sequence *on_path = create_path_sequence(
            &f, &(qp_path){QP_PATH_POLYLINE, points, .point_count = 2}, align, &distance);
        assert_int_equal(on_path->glyphs.count, straight->glyph_count);
        for (size_t i = 0; i < straight->glyph_count; i++) {
            const float *matrix = on_path->glyphs.items[i].pose.matrix;
            assert_float_equal(matrix[12], 15 + straight->glyphs[i].x, 1e-3);
            assert_float_equal(matrix[13], 50 + straight->glyphs[i].y + baseline_offsets[align],
                               1e-3);
        }
        const qp_glyph *space = &straight->glyphs[straight->glyph_count - 1];
        assert_float_equal((float)distance, 5 + space->x + space->advance, 1e-3);
    }
}

static void cluster_rotates_about_its_center(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "M");
    const float advance = qp_layout_get(create_layout(&f))->glyphs->advance;
    double distance = 50 * PI - advance / 2; // The glyph's center is at 90 degrees.
    const float *matrix =
        create_path_sequence(&f, &CIRCLE, 0, &distance)->glyphs.items->pose.matrix;
    assert_float_equal(matrix[0], 0, 1e-5);
    assert_float_equal(matrix[1], 1, 1e-5);
    assert_float_equal(matrix[12], 420, 1e-3);
    assert_float_equal(matrix[13], 240 - advance / 2, 1e-3);
}

static void arabic_on_a_circle_keeps_the_glyphs_and_order_of_straight_text(void **state)
{
    canvas_fixture f =
        create_canvas_fixture(state, QP_STRATEGY_SHELF, "\u0645\u0631\u062d\u0628\u0627");
    const qp_layout_view *straight = qp_layout_get(create_layout(&f));
    const qp_sequence *on_path = create_path_sequence(&f, &CIRCLE, 0, &(double){});
    assert_int_equal(on_path->glyphs.count, 5);
    assert_true(straight->glyphs[0].cluster > straight->glyphs[4].cluster);
    for (size_t i = 0; i < 5; i++) {
        const qp_sequence_glyph *glyph = &on_path->glyphs.items[i];
        assert_int_equal(glyph->id, straight->glyphs[i].id);
        assert_true(i == 0 || glyph->pose.matrix[12] > glyph[-1].pose.matrix[12]);
    }
}

static void clusters_past_the_end_are_omitted_but_advance_the_distance(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "0000000000");
    const qp_path_point points[] = {{0, 0}, {0, 50}};
    double distance = 0;
    const qp_path path = {QP_PATH_POLYLINE, points, .point_count = 2};
    assert_int_equal(create_path_sequence(&f, &path, 0, &distance)->glyphs.count, 5);
    assert_float_equal((float)distance, 101.8F, 0.1);
}

static void moving_a_sequence_allocates_and_uploads_nothing(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_AUTO, "round and round");
    const qp_path path = {QP_PATH_CIRCLE, .radius_px = 40};
    const qp_sequence *sequence = create_path_sequence(&f, &path, 0, &(double){});
    for (int frame = 0; frame < 10; frame++) {
        const qp_placement placement = {QP_SPACE_PLANE, .z = (float)(-9 - frame), .scale = 0.1F,
                                        .rotate_deg = (float)frame * 33};
        const size_t allocation_count = f.base->heap.allocation_count;
        spy_begin_frame(f.base, f.spy, f.canvas);
        assert_ok(f.base, qp_draw_sequence(f.canvas, sequence, &placement));
        assert_ok(f.base, qp_frame_end(f.canvas));
        assert_int_equal(f.spy->quad_count, 13);
        assert_true(frame == 0 || (f.spy->upload_count == 0 &&
                                   f.base->heap.allocation_count == allocation_count));
    }
}

static void each_glyph_has_its_own_matrix_and_color(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "xx");
    qp_glyph_pose poses[2] = {{{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, {10, 0, 0, 255}},
                              {{2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0, 0, 0, 30, 1}, {20, 0, 0, 255}}};
    qp_sequence *sequence = nullptr;
    assert_ok(f.base, qp_sequence_create(f.base->ctx, &sequence));
    assert_ok(f.base, qp_sequence_add_glyphs(sequence, create_layout(&f), poses));
    assert_ok(f.base, qp_draw_sequence(f.canvas, sequence,
                                       &(qp_placement){QP_SPACE_PLANE, .z = -9, .scale = 0.1F}));
    qp_sequence_clear(sequence);
    assert_ok(f.base, qp_frame_end(f.canvas));
    assert_int_equal(f.spy->quad_count, 2);
    const qp_quad *quads = f.spy->quads;
    assert_true(quads[0].color.r == 10 && quads[1].color.r == 20);
    assert_float_equal(quads[1].across.x, 2 * quads[0].across.x, 1e-3);
    assert_float_equal(quads[1].origin.w, 6, 1e-4);

    poses[1].matrix[3] = NAN;
    assert_int_equal(qp_sequence_add_glyphs(sequence, create_layout(&f), poses), QP_ERR_ARGUMENT);
    assert_int_equal(sequence->glyphs.count, 0);
}

static void invalid_paths_are_rejected(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "x");
    qp_sequence *sequence = create_path_sequence(&f, &CIRCLE, 0, &(double){});
    const qp_path_point points[] = {{1, 1}, {1, 1}, {NAN, 0}};
    const qp_path invalid_paths[] = {
        {QP_PATH_POLYLINE, points, .point_count = 1},
        {QP_PATH_POLYLINE, points, .point_count = 2},
        {QP_PATH_POLYLINE, points, .point_count = 3},
        {QP_PATH_CIRCLE, .radius_px = 0},
        {QP_PATH_SPIRAL, .radius_px = 5, .end_radius_px = -1, .turns = 1},
        {QP_PATH_SPIRAL, .radius_px = 5, .end_radius_px = 9},
        {.kind = QP_PATH_COUNT}};
    double distance = 7;
    for (size_t i = 0; i < ARRAY_LENGTH(invalid_paths); i++) {
        assert_int_equal(qp_sequence_add_on_path(sequence, create_layout(&f), &BLACK,
                                                 &invalid_paths[i], 0, &distance),
                         QP_ERR_ARGUMENT);
        assert_true(qp_path_length(&invalid_paths[i]) == 0);
    }
    assert_true(distance == 7 && sequence->glyphs.count == 1);
}

static void layout_of_another_context_is_rejected(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "x");
    qp_context *other_ctx = nullptr;
    qp_sequence *sequence = nullptr;
    assert_int_equal(qp_context_create(nullptr, &other_ctx), QP_OK);
    assert_int_equal(qp_sequence_create(other_ctx, &sequence), QP_OK);
    const qp_status add_glyphs_status =
        qp_sequence_add_glyphs(sequence, create_layout(&f), &(qp_glyph_pose){});
    const qp_status add_on_path_status =
        qp_sequence_add_on_path(sequence, create_layout(&f), &BLACK, &CIRCLE, 0, &(double){});
    qp_context_destroy(other_ctx);
    assert_int_equal(add_glyphs_status, QP_ERR_ARGUMENT);
    assert_int_equal(add_on_path_status, QP_ERR_ARGUMENT);
}

static void composites_share_the_batch_of_the_other_glyphs_on_a_path(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "I__ I__ I");
    qp_sequence *sequence = nullptr;
    assert_ok(f.base, qp_sequence_create(f.base->ctx, &sequence));
    assert_ok(f.base,
              qp_sequence_add_on_path(sequence, create_layout(&f), &(qp_paint){.color.a = 99},
                                      &CIRCLE, QP_PATH_ALIGN_BASELINE, &(double){}));
    assert_ok(f.base, qp_draw_sequence(f.canvas, sequence, &(qp_placement){}));
    assert_ok(f.base, qp_frame_end(f.canvas));
    assert_int_equal(f.spy->quad_count, 5);
    assert_int_equal(qp_canvas_stats(f.canvas).draws, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(paths_are_parameterized_by_arc_length),
        fixture_test(newline_gap_is_about_one_space),
        fixture_test(straight_path_reproduces_the_layout),
        fixture_test(cluster_rotates_about_its_center),
        fixture_test(arabic_on_a_circle_keeps_the_glyphs_and_order_of_straight_text),
        fixture_test(clusters_past_the_end_are_omitted_but_advance_the_distance),
        fixture_test(moving_a_sequence_allocates_and_uploads_nothing),
        fixture_test(each_glyph_has_its_own_matrix_and_color),
        fixture_test(composites_share_the_batch_of_the_other_glyphs_on_a_path),
        fixture_test(invalid_paths_are_rejected),
        fixture_test(layout_of_another_context_is_rejected),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
