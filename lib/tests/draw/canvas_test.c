// Tests the frame lifecycle of the canvas: drawing order, culling, statistics and error recovery.
#include "spy.h"

#include <math.h>
#include <string.h>

static void unchanged_frame_allocates_and_uploads_nothing(void **state)
{
    for (qp_strategy strategy = 0; strategy < QP_STRATEGY_COUNT; strategy++) {
        canvas_fixture f =
            create_canvas_fixture(state, strategy, "The same words,\nframe after frame.");
        const qp_label *label = create_label(&f, (qp_placement){QP_SPACE_WORLD, .z = -5}, BLACK);
        assert_ok(f.base, qp_canvas_preload(f.canvas, &f.text));
        for (int frame = 0; frame < 3; frame++) {
            const size_t allocation_count = f.base->heap.allocation_count;
            spy_begin_frame(f.base, f.spy, f.canvas);
            draw_black_text(f.base, f.canvas, f.text, 10.3F, 30);
            assert_ok(f.base, qp_draw_label(f.canvas, label));
            assert_ok(f.base, qp_frame_end(f.canvas));
            assert_true(f.spy->quad_count > 0);
            assert_true(frame == 0 || (f.spy->upload_count == 0 &&
                                       f.base->heap.allocation_count == allocation_count));
        }
    }
}

static void measuring_rasterizes_and_uploads_nothing(void **state)
{
    canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_AUTO, "Fit me");
    for (int size_px = 200; size_px >= 8; size_px--) {
        qp_layout *layout = nullptr;
        f.text.size_px = (float)size_px;
        assert_ok(f.base, qp_layout_create(f.base->ctx, &f.text, &layout));
        assert_true(qp_layout_get(layout)->bounds.width > f.text.size_px);
        qp_layout_destroy(layout);
    }
    assert_ok(f.base, qp_frame_end(f.canvas));
    assert_int_equal(f.spy->upload_count, 0);
    assert_int_equal(qp_canvas_stats(f.canvas).rasterized, 0);
}

static uint64_t read_tick_clock(void)
{
    static uint64_t ticks;
    return ++ticks;
}

static void profiler_times_only_executed_work(void **state)
{
    fixture *base = *state;
    qp_context_destroy(base->ctx);
    const qp_context_desc desc = {&base->heap.allocator, .clock_ns = read_tick_clock};
    assert_int_equal(qp_context_create(&desc, &base->ctx), QP_OK);
    const canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "abc");
    for (uint64_t frame = 1; frame <= 2; frame++) {
        spy_begin_frame(base, f.spy, f.canvas);
        draw_black_text(base, f.canvas, f.text, 0, 20);
        assert_ok(base, qp_frame_end(f.canvas));
        const qp_stats stats = qp_canvas_stats(f.canvas);
        assert_true(stats.layout_ns == frame && stats.rasterize_ns == 3 && stats.pack_ns == 3);
    }
}

static void colors_are_premultiplied_and_blended_source_over(void **state)
{
    canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "x");
    assert_ok(f.base, qp_draw_text(f.canvas, &f.text, &(qp_placement){.y = 20},
                                   &(qp_paint){.color = {255, 100, 0, 128}}));
    assert_ok(f.base, qp_frame_end(f.canvas));
    assert_memory_equal(&f.spy->quads[0].color, (&(qp_color){128, 50, 0, 128}), sizeof(qp_color));
    assert_int_equal(f.spy->quad_batches[0].blend_source, QP_BLEND_ONE);
    assert_int_equal(f.spy->quad_batches[0].blend_destination, QP_BLEND_ONE_MINUS_SRC_ALPHA);
}

static void world_text_is_drawn_far_to_near_before_screen_text(void **state)
{
    canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "x");
    static const struct {
        qp_space space;
        float z;
        uint8_t draw_order;
    } items[] = {{QP_SPACE_SCREEN, 0, 4},  {QP_SPACE_WORLD, -5, 1}, {QP_SPACE_WORLD, -2, 3},
                 {QP_SPACE_WORLD, -50, 0}, {QP_SPACE_WORLD, -5, 2}, {QP_SPACE_SCREEN, 0, 5}};
    for (size_t i = 0; i < 6; i++) {
        const qp_color color = {items[i].draw_order, 0, 0, 255};
        const float y = items[i].space == QP_SPACE_SCREEN ? 20 : 0;
        assert_ok(f.base, qp_draw_text(f.canvas, &f.text,
                                       &(qp_placement){items[i].space, .y = y, .z = items[i].z},
                                       &(qp_paint){.color = color, .box_color = color}));
    }
    assert_ok(f.base, qp_frame_end(f.canvas));
    assert_int_equal(f.spy->quad_count, 12);
    for (size_t i = 0; i < 12; i++) {
        assert_int_equal(f.spy->quads[i].color.r, i / 2);
        assert_int_equal(f.spy->quads[i].page == QP_SOLID, i % 2 == 0);
        assert_int_equal(f.spy->quad_batches[i].depth_test, i < 8);
        assert_false(f.spy->quad_batches[i].depth_write);
        assert_true(f.spy->quads[i].across.x == f.spy->quads[i % 2].across.x);
    }
    assert_int_equal(qp_canvas_stats(f.canvas).draws, 2);
}

static void culled_text_is_neither_rasterized_nor_drawn(void **state)
{
    canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "gone");
    const qp_placement placements[] = {{.x = -500, .y = 50},       {.x = 1e30F, .y = 50},
                                       {.y = -1e30F, .scale = 2},  {.y = 900, .rotate_deg = 10},
                                       {QP_SPACE_WORLD, .z = 0},   {QP_SPACE_WORLD, .z = 5},
                                       {QP_SPACE_WORLD, .z = -101}};
    for (size_t i = 0; i < ARRAY_LENGTH(placements); i++)
        assert_ok(f.base, qp_draw_text(f.canvas, &f.text, &placements[i], &BLACK));
    assert_ok(f.base, qp_draw_rect(f.canvas, (qp_rect){-1e9F, 470, 2e9F, 1e9F}, BLACK.color));
    assert_ok(f.base, qp_frame_end(f.canvas));
    assert_int_equal(qp_canvas_stats(f.canvas).rasterized, 0);
    assert_int_equal(f.spy->quad_count, 1);
    assert_true(f.spy->quads[0].across.x == 640 && f.spy->quads[0].down.y == 10);
}

static void large_frame_is_split_into_bounded_lists(void **state)
{
    canvas_fixture f =
        create_canvas_fixture(state, QP_STRATEGY_SHELF, "0123456789012345678901234567890123456789");
    for (int i = 0; i < 5000; i++)
        draw_black_text(f.base, f.canvas, f.text, 0, 100);
    assert_ok(f.base, qp_frame_end(f.canvas));
    assert_int_equal(f.spy->quad_count, 200000);
    assert_int_equal(f.spy->max_list_quad_count, 65536);
}

static void labels_and_fonts_may_be_destroyed_during_a_frame(void **state)
{
    canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "abc");
    qp_label *label = create_label(&f, (qp_placement){.y = 20}, BLACK);
    assert_ok(f.base, qp_draw_label(f.canvas, label));
    f.text.utf8 = "de";
    assert_ok(f.base, qp_label_set(label, &f.text, &(qp_placement){.y = 200}, nullptr));
    qp_font_destroy(f.text.font);
    assert_ok(f.base, qp_draw_label(f.canvas, label));
    qp_label_destroy(label);
    assert_ok(f.base, qp_frame_end(f.canvas));
    assert_int_equal(f.spy->quad_count, 5);
    assert_true(f.spy->quads[2].origin.y < 20 && f.spy->quads[3].origin.y > 180);
}

static void invalid_arguments_are_reported_and_change_nothing(void **state)
{
    canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "x");
    qp_label *label = create_label(&f, (qp_placement){.y = 20}, BLACK);
    const qp_placement invalid_placements[] = {{.x = NAN},
                                               {.z = INFINITY},
                                               {.rotate_deg = NAN},
                                               {.scale = NAN},
                                               {.anchor = QP_ANCHOR_COUNT},
                                               {.scale = -1}};
    for (size_t i = 0; i < ARRAY_LENGTH(invalid_placements); i++) {
        assert_int_equal(qp_draw_text(f.canvas, &f.text, &invalid_placements[i], &BLACK),
                         QP_ERR_ARGUMENT);
        assert_int_equal(qp_label_set(label, nullptr, &invalid_placements[i], nullptr),
                         QP_ERR_ARGUMENT);
    }
    assert_string_equal(qp_context_error(f.base->ctx), "scale -1 is not in 0..10000");
    assert_int_equal(qp_label_set(label, nullptr, nullptr, &(qp_paint){.box_padding_px = -1}),
                     QP_ERR_ARGUMENT);
    assert_int_equal(qp_draw_rect(f.canvas, (qp_rect){.width = -1}, BLACK.color), QP_ERR_ARGUMENT);
    assert_ok(f.base, qp_draw_label(f.canvas, label));
    assert_ok(f.base, qp_frame_end(f.canvas));
    assert_int_equal(f.spy->quad_count, 1);

    assert_int_equal(qp_draw_label(f.canvas, label), QP_ERR_ARGUMENT);
    assert_int_equal(qp_frame_end(f.canvas), QP_ERR_ARGUMENT);
    assert_int_equal(qp_frame_begin(f.canvas, &(qp_view){.width_px = 9}), QP_ERR_ARGUMENT);
    assert_ok(f.base, qp_frame_begin(f.canvas, &(qp_view){.width_px = 9, .height_px = 9}));
    assert_int_equal(
        qp_draw_text(f.canvas, &f.text, &(qp_placement){.space = QP_SPACE_WORLD}, &BLACK),
        QP_ERR_ARGUMENT);
    assert_non_null(strstr(qp_context_error(f.base->ctx), "projection"));
}

static size_t draw_and_count_uploads(const canvas_fixture *f, qp_canvas *canvas, qp_status expected)
{
    spy_begin_frame(f->base, f->spy, canvas);
    draw_black_text(f->base, canvas, f->text, 0, 20);
    assert_int_equal(qp_frame_end(canvas), expected);
    return f->spy->upload_count;
}

static void atlas_resets_after_renderer_failure_or_canvas_switch(void **state)
{
    canvas_fixture f = create_canvas_fixture(state, QP_STRATEGY_SHELF, "abc");
    f.spy->draw_status = QP_ERR_RENDERER;
    draw_and_count_uploads(&f, f.canvas, QP_ERR_RENDERER);
    assert_non_null(strstr(qp_context_error(f.base->ctx), "renderer failed"));
    f.spy->draw_status = QP_OK;
    assert_int_equal(draw_and_count_uploads(&f, f.canvas, QP_OK), 3);
    assert_int_equal(draw_and_count_uploads(&f, f.canvas, QP_OK), 0);

    qp_canvas *other_canvas = nullptr;
    assert_ok(f.base, qp_canvas_create(f.base->ctx, &f.spy->renderer, nullptr, &other_canvas));
    assert_int_equal(draw_and_count_uploads(&f, other_canvas, QP_OK), 3);
    assert_int_equal(draw_and_count_uploads(&f, f.canvas, QP_OK), 3);
}

static qp_status draw_text_and_label(canvas_fixture *f, qp_strategy strategy, qp_label **label)
{
    const qp_placement placement = {QP_SPACE_WORLD, .z = -5, .rotate_deg = 5};
    const qp_atlas_desc atlas = {strategy, .page_px = 64,
                                 .pages = strategy == QP_STRATEGY_STATIC ? 99 : 2};
    qp_status status = QP_OK;
    if (!f->canvas)
        status = qp_canvas_create(f->base->ctx, &f->spy->renderer, &atlas, &f->canvas);
    if (status == QP_OK && !*label)
        status = qp_label_create(f->base->ctx, &f->text, &placement, &BLACK, label);
    if (status == QP_OK)
        status = qp_canvas_preload(f->canvas, &f->text);
    if (status != QP_OK)
        return status;
    spy_begin_frame(f->base, f->spy, f->canvas);
    status = qp_draw_text(f->canvas, &f->text, &(qp_placement){.y = 20}, &BLACK);
    if (status == QP_OK)
        status = qp_draw_label(f->canvas, *label);
    return status == QP_OK ? qp_frame_end(f->canvas) : status;
}

static void canvas_stays_usable_after_each_allocation_failure(void **state)
{
    canvas_fixture f =
        create_canvas_fixture(state, QP_STRATEGY_AUTO, "Sphinx of black quartz,\nJUDGE MY VOW");
    for (qp_strategy strategy = QP_STRATEGY_GLYPH; strategy < QP_STRATEGY_COUNT; strategy++) {
        qp_status status = QP_ERR_NO_MEMORY;
        for (size_t budget = 0; status != QP_OK; budget++) {
            qp_canvas_destroy(f.canvas);
            f.canvas = nullptr;
            qp_label *label = nullptr;
            f.base->heap.allocations_left = budget;
            status = draw_text_and_label(&f, strategy, &label);
            assert_true(status == QP_ERR_NO_MEMORY || (status == QP_OK && budget > 0));

            f.base->heap.allocations_left = SIZE_MAX;
            const uint64_t old_glyph_count = f.canvas ? qp_canvas_stats(f.canvas).glyphs : 0;
            assert_ok(f.base, draw_text_and_label(&f, strategy, &label));
            assert_int_equal(qp_canvas_stats(f.canvas).glyphs - old_glyph_count, 2 * 30);
            qp_label_destroy(label);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(unchanged_frame_allocates_and_uploads_nothing),
        fixture_test(measuring_rasterizes_and_uploads_nothing),
        fixture_test(profiler_times_only_executed_work),
        fixture_test(colors_are_premultiplied_and_blended_source_over),
        fixture_test(world_text_is_drawn_far_to_near_before_screen_text),
        fixture_test(culled_text_is_neither_rasterized_nor_drawn),
        fixture_test(large_frame_is_split_into_bounded_lists),
        fixture_test(labels_and_fonts_may_be_destroyed_during_a_frame),
        fixture_test(invalid_arguments_are_reported_and_change_nothing),
        fixture_test(atlas_resets_after_renderer_failure_or_canvas_switch),
        fixture_test(canvas_stays_usable_after_each_allocation_failure),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
