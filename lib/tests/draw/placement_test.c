// Tests where placements and paints put quads: anchors, spaces, depth, clipping and paint passes.
#include "spy.h"

#include <math.h>

static const qp_paint BLACK_BOX = {.box_color = {.a = 255}};

static void draw_text(const canvas_fixture *f, qp_placement placement, qp_paint paint)
{
    assert_ok(f->base, qp_draw_text(f->canvas, &f->text, &placement, &paint));
}

static const qp_quad *end_frame(const canvas_fixture *f, size_t expected_quad_count)
{
    assert_ok(f->base, qp_frame_end(f->canvas));
    assert_int_equal(f->spy->quad_count, expected_quad_count);
    return f->spy->quads;
}

static float get_projected_width(const qp_quad *quad)
{
    return (quad->origin.x + quad->across.x) / (quad->origin.w + quad->across.w) -
           quad->origin.x / quad->origin.w;
}

static float get_depth(const qp_quad *quad)
{
    return quad->origin.z / quad->origin.w;
}

static void anchor_point_lies_at_the_position(void **state)
{
    canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "two\nlines here");
    for (qp_anchor anchor = 0; anchor < QP_ANCHOR_COUNT; anchor++)
        assert_ok(f.base, qp_draw_text(f.canvas, &f.text,
                                       &(qp_placement){.x = 300, .y = 200, .anchor = anchor},
                                       &(qp_paint){.box_color = {.a = 255}}));
    end_frame(&f, QP_ANCHOR_COUNT);
    for (int anchor = 0; anchor < QP_ANCHOR_COUNT; anchor++) {
        const qp_quad *box = &f.spy->quads[anchor];
        const int column = anchor % 3, row = anchor / 3;
        assert_float_equal(box->origin.x + box->across.x * (float)column / 2, 300, 1);
        assert_float_equal(box->origin.y + (row ? box->down.y * (float)(row - 1) / 2 : 15), 200, 1);
    }
}

static void rotation_is_clockwise_and_360_degrees_stays_aligned(void **state)
{
    canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "x");
    const qp_placement rotated = {.x = 99, .y = 99, .rotate_deg = 90, .scale = 2};
    assert_ok(f.base, qp_draw_text(f.canvas, &f.text, &rotated, &BLACK));
    assert_ok(f.base, qp_draw_text(f.canvas, &f.text, &(qp_placement){.y = 99, .rotate_deg = -360},
                                   &BLACK));
    end_frame(&f, 2);
    assert_float_equal(f.spy->quads[0].across.y, 2 * f.spy->quads[0].width, 1e-4);
    assert_float_equal(f.spy->quads[0].down.x, -2 * f.spy->quads[0].height, 1e-4);
    assert_int_equal(f.spy->quad_batches[0].sampling, QP_SAMPLING_BILINEAR);
    assert_int_equal(f.spy->quad_batches[1].sampling, QP_SAMPLING_ALIGNED);
}

static void billboard_shrinks_with_distance_and_world_label_does_not(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "x");
    draw_text(&f, (qp_placement){QP_SPACE_WORLD, .x = 0.123F, .z = -20}, BLACK);
    draw_text(&f, (qp_placement){QP_SPACE_WORLD, .z = -10}, BLACK);
    draw_text(&f, (qp_placement){QP_SPACE_BILLBOARD, .z = -8, .scale = 0.1F}, BLACK);
    draw_text(&f, (qp_placement){QP_SPACE_BILLBOARD, .z = -4, .scale = 0.1F}, BLACK);
    const qp_quad *quads = end_frame(&f, 4);
    assert_true(get_projected_width(&quads[0]) == get_projected_width(&quads[1]));
    assert_true(quads[0].origin.x == floorf(quads[0].origin.x));
    // At a distance of 8, a world unit covers 240 / 8 pixels.
    assert_float_equal(get_projected_width(&quads[2]), 3 * quads[2].width, 1e-3);
    assert_float_equal(get_projected_width(&quads[3]), 6 * quads[3].width, 1e-3);
    assert_true(quads[3].down.y > 0);
}

static void plane_is_transformed_by_its_matrix(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "floor");
    const qp_placement upright = {QP_SPACE_PLANE, .z = -8, .scale = 0.1F};
    qp_placement on_floor = {QP_SPACE_PLANE, .scale = 0.1F,
                             .matrix = {1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, -2, -6, 1}};
    draw_text(&f, upright, BLACK_BOX);
    draw_text(&f, on_floor, BLACK_BOX);
    on_floor.matrix[14] = 50;
    draw_text(&f, on_floor, BLACK);
    const qp_quad *quads = end_frame(&f, 2);
    assert_float_equal(get_projected_width(&quads[0]), 3 * quads[0].width, 1e-3);
    assert_true(quads[0].down.w == 0);
    // The bottom edge of the text on the floor is nearer than its top edge, and lower in the view.
    assert_float_equal(quads[1].down.w, -0.1F * quads[1].height, 1e-4);
    assert_true(quads[1].origin.y / quads[1].origin.w > 240);
}

static void pull_changes_only_the_depth(void **state)
{
    for (qp_space space = QP_SPACE_WORLD; space < QP_SPACE_COUNT; space++) {
        const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "x");
        qp_placement placement = {space, .x = 2, .y = 1, .z = -10,
                                  .scale = space == QP_SPACE_WORLD ? 1 : 0.1F};
        draw_text(&f, placement, BLACK);
        placement.pull = 4;
        draw_text(&f, placement, BLACK);
        placement.pull = 1000;
        draw_text(&f, placement, BLACK);
        const qp_quad *quads = end_frame(&f, 3);
        for (int i = 1; i < 3; i++) {
            assert_float_equal(quads[i].origin.x / quads[i].origin.w,
                               quads[0].origin.x / quads[0].origin.w, 1e-3);
            assert_float_equal(get_projected_width(&quads[i]), get_projected_width(&quads[0]),
                               1e-3);
        }
        assert_float_equal(get_depth(&quads[1]), (101.0F * 6 - 200) / 99 / 6, 1e-5);
        assert_true(get_depth(&quads[2]) > -1 && get_depth(&quads[2]) < -0.99F);
    }
}

static void labels_clamped_to_the_near_plane_keep_their_order(void **state)
{
    constexpr int LABEL_COUNT = 20;
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "x");
    for (int i = 0; i < LABEL_COUNT; i++)
        draw_text(&f,
                  (qp_placement){QP_SPACE_WORLD, .z = -2 - 3.7F * (float)i, .offset_x_px = (float)i,
                                 .pull = 1000},
                  BLACK);
    const qp_quad *quads = end_frame(&f, LABEL_COUNT);
    for (int i = 1; i < LABEL_COUNT; i++)
        assert_true(quads[i].origin.x > quads[i - 1].origin.x);
}

static void on_top_label_is_drawn_last_without_depth_test(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "x");
    draw_text(&f, (qp_placement){QP_SPACE_WORLD, .z = -50, .on_top = true}, BLACK_BOX);
    draw_text(&f, (qp_placement){QP_SPACE_WORLD, .z = -5}, BLACK);
    assert_int_equal(end_frame(&f, 2)[1].page, QP_SOLID);
    assert_true(f.spy->quad_batches[0].depth_test && !f.spy->quad_batches[1].depth_test);
}

static void offset_scrolls_text_inside_its_clip_rectangle(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "M");
    qp_placement placement = {.x = 100, .y = 100};
    draw_text(&f, placement, BLACK);
    placement = (qp_placement){.x = 100,
                               .y = 100,
                               .offset_x_px = -4,
                               .offset_y_px = 2,
                               .clipped = true,
                               .clip = {0, -6, 5, 4}};
    draw_text(&f, placement, (qp_paint){.color = BLACK.color, .box_color = BLACK.color});
    placement.clip.width = 0;
    draw_text(&f, placement, BLACK);
    const qp_quad *quads = end_frame(&f, 3);
    for (int i = 1; i < 3; i++) {
        assert_true(quads[i].origin.x == 100 && quads[i].origin.y == 94);
        assert_true(quads[i].across.x == 5 && quads[i].down.y == 4);
    }
    assert_true(quads[2].u - quads[0].u == 104 - quads[0].origin.x);
    assert_true(quads[2].v - quads[0].v == 92 - quads[0].origin.y);
}

static void passes_are_ordered_shadow_outline_fill(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "ab");
    draw_text(&f, (qp_placement){.x = 50, .y = 50},
              (qp_paint){.shadow_color = {0, 0, 0, 255},
                         .shadow_x_px = 3,
                         .shadow_y_px = 4,
                         .outline_color = {1, 0, 0, 255},
                         .outline_px = 2,
                         .color = {2, 0, 0, 255}});
    const qp_quad *quads = end_frame(&f, 6);
    for (int i = 0; i < 6; i++)
        assert_int_equal(quads[i].color.r, i / 2);
    assert_true(quads[0].origin.x == quads[2].origin.x + 3);
    assert_true(quads[0].origin.y == quads[2].origin.y + 4);
    assert_float_equal(quads[2].height, quads[4].height + 4, 1);
}

static void setting_label_placement_or_paint_keeps_its_layout(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "kept");
    qp_label *label = create_label(&f, (qp_placement){.y = 20}, BLACK);
    // A second layout would lose this change.
    qp_glyph *first = (qp_glyph *)qp_layout_get(qp_label_layout(label))->glyphs;
    first->y = -100;
    assert_ok(f.base, qp_label_set(label, nullptr, &(qp_placement){QP_SPACE_WORLD, .z = -9},
                                   &(qp_paint){.color = {9, 0, 0, 255}}));
    assert_ok(f.base, qp_draw_label(f.canvas, label));
    const qp_quad *quads = end_frame(&f, 4);
    assert_true(quads[0].origin.y < quads[1].origin.y - 90);
    assert_int_equal(quads[0].color.r, 9);
}

static void scoped_label_is_destroyed_at_scope_exit(void **state)
{
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "scoped");
    qp_label_destroy(create_label(&f, (qp_placement){}, BLACK));
    const size_t old_live_bytes = f.base->heap.live_bytes;
    {
        QP_SCOPED_LABEL(label);
        assert_ok(f.base, qp_label_create(f.base->ctx, &f.text, &(qp_placement){}, &BLACK, &label));
        assert_true(f.base->heap.live_bytes > old_live_bytes);
    }
    assert_int_equal(f.base->heap.live_bytes, old_live_bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(anchor_point_lies_at_the_position),
        fixture_test(rotation_is_clockwise_and_360_degrees_stays_aligned),
        fixture_test(billboard_shrinks_with_distance_and_world_label_does_not),
        fixture_test(plane_is_transformed_by_its_matrix),
        fixture_test(pull_changes_only_the_depth),
        fixture_test(labels_clamped_to_the_near_plane_keep_their_order),
        fixture_test(on_top_label_is_drawn_last_without_depth_test),
        fixture_test(offset_scrolls_text_inside_its_clip_rectangle),
        fixture_test(passes_are_ordered_shadow_outline_fill),
        fixture_test(setting_label_placement_or_paint_keeps_its_layout),
        fixture_test(scoped_label_is_destroyed_at_scope_exit),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
