// Tests how the `string` strategy divides a frame among run bitmaps, and when it reuses them.
#include "spy.h"

static const qp_paint RED = {.color = {200, 0, 0, 255}};

static void end_frame(const canvas_fixture *f)
{
    assert_ok(f->base, qp_frame_end(f->canvas));
}

/// Draws the fixture's text in black at (10, 50) and again with `placement` and `paint`. Returns
/// the frame's quad count.
static size_t draw_text_pair(const canvas_fixture *f, qp_placement placement, qp_paint paint)
{
    spy_begin_frame(f->base, f->spy, f->canvas);
    draw_black_text(f->base, f->canvas, f->text, 10, 50);
    assert_ok(f->base, qp_draw_text(f->canvas, &f->text, &placement, &paint));
    end_frame(f);
    return f->spy->quad_count;
}

static void nearby_texts_share_a_quad_whatever_their_style(void **state)
{
    const canvas_fixture f = create_software_canvas_fixture(state, QP_STRATEGY_STRING, "cell");
    const qp_placement placements[] = {
        {.x = 60, .y = 50},
        {.x = 20, .y = 53},
        {.x = 60, .y = 50, .clipped = true, .clip = {0, -20, 15, 40}},
        {.x = 40, .y = 50, .rotate_deg = 10},
        {.x = 40, .y = 50, .scale = 1.5F, .mode = QP_MODE_SDF},
        {.x = 40, .y = 50, .transparency = 0.5F}};
    const qp_paint paints[] = {
        RED,
        {.color = {0, 0, 0, 128}},
        {RED.color, .box_color = {0, 0, 90, 40}},
        {RED.color, .outline_color = {0, 0, 90, 100}, .outline_px = 2},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(placements); i++) {
        for (size_t j = 0; j < ARRAY_LENGTH(paints); j++) {
            assert_int_equal(draw_text_pair(&f, placements[i], paints[j]), 1);
            assert_int_equal(f.spy->quad_batches[0].sampling, QP_SAMPLING_ALIGNED);
            assert_memory_equal(&f.spy->quads[0].color, "\xff\xff\xff\xff", sizeof(qp_color));
        }
    }
    assert_int_equal(draw_text_pair(&f, (qp_placement){.x = 400, .y = 50}, RED), 2);
    assert_int_equal(draw_text_pair(&f, (qp_placement){.x = 10, .y = 300}, RED), 2);
}

static void bitmap_is_reused_only_for_equal_content(void **state)
{
    const canvas_fixture f = create_software_canvas_fixture(state, QP_STRATEGY_STRING, "cell");
    const struct {
        float x, transparency;
        qp_paint paint;
        size_t upload_count;
    } frames[] = {{60, 0, RED, 1},    {60, 0, RED, 0},     {60, 0, BLACK, 1},  {61, 0, RED, 1},
                  {60, 0.5F, RED, 1}, {60, 0.25F, RED, 1}, {60, 0.5F, RED, 0}, {60, 0, RED, 0}};
    for (size_t i = 0; i < ARRAY_LENGTH(frames); i++) {
        const qp_placement placement = {
            .x = frames[i].x, .y = 50, .transparency = frames[i].transparency};
        draw_text_pair(&f, placement, frames[i].paint);
        assert_int_equal(f.spy->upload_count, frames[i].upload_count);
    }
}

static void large_elements_get_quads_of_their_own_in_drawing_order(void **state)
{
    canvas_fixture f = create_software_canvas_fixture(state, QP_STRATEGY_STRING, "il");
    draw_black_text(f.base, f.canvas, f.text, 10, 50);
    assert_ok(f.base, qp_draw_rect(f.canvas, (qp_rect){0, 0, 300, 200}, (qp_color){0, 0, 0, 9}));
    draw_black_text(f.base, f.canvas, f.text, 20, 50);
    const qp_paint wide_outline = {.outline_color = BLACK.color, .outline_px = 100};
    assert_ok(f.base,
              qp_draw_text(f.canvas, &f.text, &(qp_placement){.x = 200, .y = 200}, &wide_outline));
    f.text.size_px = 100;
    draw_black_text(f.base, f.canvas, f.text, 20, 150);
    end_frame(&f);
    assert_int_equal(f.spy->quad_count, 7);
    assert_int_equal(f.spy->quads[1].page, QP_SOLID);
    assert_true(f.spy->quads[0].origin.x < f.spy->quads[2].origin.x);
}

static void world_labels_share_a_bitmap_but_not_a_quad(void **state)
{
    const canvas_fixture f = create_software_canvas_fixture(state, QP_STRATEGY_STRING, "boxed");
    const qp_paint paint = {RED.color, {0, 0, 90, 100}, .box_padding_px = 3};
    for (int z = -9; z < -6; z++)
        assert_ok(f.base, qp_draw_text(f.canvas, &f.text,
                                       &(qp_placement){QP_SPACE_WORLD, .z = (float)z}, &paint));
    end_frame(&f);
    assert_int_equal(f.spy->quad_count, 3);
    assert_true(f.spy->quad_batches[0].depth_test);
    assert_true(f.spy->quads[0].origin.z > f.spy->quads[1].origin.z);
    assert_int_equal(f.spy->upload_count, 1);
    assert_int_equal(qp_canvas_stats(f.canvas).glyphs, 15);
}

static constexpr int ROW_COUNT = 24;
static constexpr int COLUMN_COUNT = 64;

/// Draws a terminal with a text and a box for each cell, and visits the cells in steps of `stride`.
static void draw_cells(const canvas_fixture *f, int first_row, int stride)
{
    spy_begin_frame(f->base, f->spy, f->canvas);
    for (int i = 0; i < ROW_COUNT * COLUMN_COUNT; i++) {
        const int cell = i * stride % (ROW_COUNT * COLUMN_COUNT), row = cell / COLUMN_COUNT;
        const int column = cell % COLUMN_COUNT;
        const qp_color color = {(uint8_t)(first_row + row), (uint8_t)column, 0, 255};
        const qp_rect box = {(float)(4 + 9 * column), (float)(20 * row), 9, 20};
        assert_ok(f->base, qp_draw_rect(f->canvas, box, (qp_color){color.g, 0, color.r, 255}));
        assert_ok(f->base,
                  qp_draw_text(f->canvas, &f->text, &(qp_placement){.x = box.x, .y = box.y + 15},
                               &(qp_paint){.color = color}));
    }
    end_frame(f);
}

static void quad_count_does_not_depend_on_colors_or_drawing_order(void **state)
{
    const canvas_fixture f = create_software_canvas_fixture(state, QP_STRATEGY_STRING, "c");
    draw_cells(&f, 0, 1);
    const size_t quad_count = f.spy->quad_count;
    assert_in_range(quad_count, ROW_COUNT, 3 * ROW_COUNT);
    draw_cells(&f, 0, 397);
    assert_int_equal(f.spy->quad_count, quad_count);
    assert_int_equal(qp_canvas_stats(f.canvas).draws, 2);
}

static void scrolling_composes_only_the_new_row_and_keeps_the_atlas_small(void **state)
{
    const canvas_fixture f = create_software_canvas_fixture(state, QP_STRATEGY_STRING, "c");
    draw_cells(&f, 0, 1);
    for (int first_row = 1; first_row < 200; first_row++) {
        draw_cells(&f, first_row, 1);
        assert_int_equal(f.spy->upload_count, f.spy->quad_count / ROW_COUNT);
    }
    assert_int_equal(qp_canvas_stats(f.canvas).pages, 1);
}

static void frames_that_never_repeat_reuse_one_page(void **state)
{
    const canvas_fixture f = create_software_canvas_fixture(state, QP_STRATEGY_STRING, "c");
    for (int first_row = 0; first_row < 10 * ROW_COUNT; first_row += ROW_COUNT)
        draw_cells(&f, first_row, 1);
    assert_int_equal(qp_canvas_stats(f.canvas).pages, 1);
}

static void frames_that_return_are_eventually_all_kept(void **state)
{
    const canvas_fixture f = create_software_canvas_fixture(state, QP_STRATEGY_STRING, "c");
    constexpr int VIEW_COUNT = 5; // Together they exceed one page.
    for (int frame = 0; frame < 6 * VIEW_COUNT; frame++) {
        draw_cells(&f, frame % VIEW_COUNT * ROW_COUNT, 1);
        assert_true(frame < 4 * VIEW_COUNT || f.spy->upload_count == 0);
    }
}

static void quads_cover_little_more_than_scattered_texts(void **state)
{
    const canvas_fixture f = create_software_canvas_fixture(state, QP_STRATEGY_STRING, "caption");
    uint64_t seed = 1;
    constexpr int TEXT_COUNT = 60;
    for (int i = 0; i < TEXT_COUNT; i++) {
        const float x = (float)generate_random_below(&seed, 580);
        draw_black_text(f.base, f.canvas, f.text, x,
                        (float)(15 + generate_random_below(&seed, 460)));
    }
    end_frame(&f);
    float area = 0;
    for (size_t i = 0; i < f.spy->quad_count; i++)
        area += f.spy->quads[i].width * f.spy->quads[i].height;
    assert_true(area < 2 * TEXT_COUNT * 60 * 16);
    assert_true(f.spy->quad_count <= 2 * TEXT_COUNT);
}

static void quads_cover_only_the_rules_of_a_grid(void **state)
{
    const canvas_fixture f = create_software_canvas_fixture(state, QP_STRATEGY_STRING, "");
    constexpr int RULE_COUNT = 20;
    for (int i = 0; i < 2 * RULE_COUNT; i++) {
        const float position = (float)(i % RULE_COUNT * 24);
        const qp_rect rule =
            i < RULE_COUNT ? (qp_rect){0, position, 480, 1} : (qp_rect){position, 0, 1, 480};
        assert_ok(f.base, qp_draw_rect(f.canvas, rule, BLACK.color));
    }
    end_frame(&f);
    float area = 0;
    for (size_t i = 0; i < f.spy->quad_count; i++)
        area += f.spy->quads[i].width * f.spy->quads[i].height;
    assert_float_equal(area, 2 * RULE_COUNT * 480, 0);
}

static void new_run_bitmap_is_aligned_to_four_pixels(void **state)
{
    canvas_fixture f = create_software_canvas_fixture(state, QP_STRATEGY_STRING, "grain");
    for (int i = 0; i < 8; i++) {
        f.text.size_px = (float)(12 + i);
        draw_black_text(f.base, f.canvas, f.text, (float)(20 + i), (float)(30 + 60 * i));
    }
    end_frame(&f);
    assert_int_equal(f.spy->quad_count, 8);
    for (const qp_quad *quad = f.spy->quads; quad < f.spy->quads + 8; quad++)
        assert_int_equal(((int)quad->origin.x | (int)quad->u | (int)quad->width) % 4, 0);
}

static void duplicate_runs_reserve_no_extra_pages(void **state)
{
    const canvas_fixture f =
        create_software_canvas_fixture(state, QP_STRATEGY_STRING, "Enemy fighter");
    for (int i = 0; i < 5000; i++)
        draw_black_text(f.base, f.canvas, f.text, 20, 50);
    end_frame(&f);
    assert_int_equal(qp_canvas_stats(f.canvas).pages, 1);
}

static void text_that_overflows_the_bitmap_cache_is_drawn_in_bounded_memory(void **state)
{
    canvas_fixture f = create_software_canvas_fixture(state, QP_STRATEGY_STRING, "");
    constexpr int GLYPH_COUNT = 120;
    char utf8[3 * GLYPH_COUNT + 1], *end = utf8;
    for (uint32_t i = 0; i < GLYPH_COUNT; i++)
        end = append_ideograph(end, 100 + i);
    // The bitmaps of these glyphs take more than 100 MB.
    const qp_text text = {utf8, .font = fixture_load_font(f.base, "NotoSansCJK-Regular.ttc"),
                          .size_px = 1100};
    assert_ok(f.base,
              qp_draw_text(f.canvas, &text, &(qp_placement){.y = 50, .scale = 0.004F}, &RED));
    end_frame(&f);
    assert_int_equal(qp_canvas_stats(f.canvas).glyphs, GLYPH_COUNT);
    assert_int_equal(f.spy->quad_count, GLYPH_COUNT);
    assert_true(f.base->heap.live_bytes < 90 << 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(nearby_texts_share_a_quad_whatever_their_style),
        fixture_test(bitmap_is_reused_only_for_equal_content),
        fixture_test(large_elements_get_quads_of_their_own_in_drawing_order),
        fixture_test(world_labels_share_a_bitmap_but_not_a_quad),
        fixture_test(quad_count_does_not_depend_on_colors_or_drawing_order),
        fixture_test(scrolling_composes_only_the_new_row_and_keeps_the_atlas_small),
        fixture_test(frames_that_never_repeat_reuse_one_page),
        fixture_test(frames_that_return_are_eventually_all_kept),
        fixture_test(quads_cover_little_more_than_scattered_texts),
        fixture_test(quads_cover_only_the_rules_of_a_grid),
        fixture_test(new_run_bitmap_is_aligned_to_four_pixels),
        fixture_test(duplicate_runs_reserve_no_extra_pages),
        fixture_test(text_that_overflows_the_bitmap_cache_is_drawn_in_bounded_memory),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
