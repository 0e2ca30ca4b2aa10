// Checks the atlas through the public API, with a spy in place of the renderer.
#include "spy.h"

#include <stdio.h>
#include <string.h>

#define SANS_FONT "DejaVuSans.ttf"
#define CJK_FONT "NotoSansCJK-Regular.ttc"

static void draw_ideographs(fixture *f, qp_canvas *canvas, qp_font *font, uint32_t first_index,
                            int row_count)
{
    for (int row = 1; row <= row_count; row++) {
        char line[3 * 20 + 1], *end = line;
        for (int column = 0; column < 20; column++)
            end = append_ideograph(end, first_index++);
        draw_black_text(f, canvas, (qp_text){.utf8 = line, .font = font, .size_px = 24}, 0,
                        (float)row * 24);
    }
}

static void zero_selects_the_documented_defaults(void **state)
{
    fixture *f = *state;
    spy *s = nullptr;
    const qp_atlas_desc desc = qp_canvas_atlas(spy_create_canvas(f, (qp_atlas_desc){}, &s));
    assert_int_equal(desc.strategy, QP_STRATEGY_SHELF);
    assert_int_equal(desc.eviction, QP_EVICTION_FREQUENCY);
    assert_int_equal(desc.page_px, 1024);
    assert_int_equal(desc.pages, 4);
    assert_int_equal(desc.cell_px, 36);

    qp_canvas *canvas = nullptr;
    s->renderer.capabilities.software = true; // Only the canvas that is created next reads this.
    assert_ok(f, qp_canvas_create(f->ctx, &s->renderer, nullptr, &canvas));
    assert_int_equal(qp_canvas_atlas(canvas).strategy, QP_STRATEGY_STRING);
}

static void invalid_descriptors_are_rejected(void **state)
{
    fixture *f = *state;
    spy *s = nullptr;
    qp_canvas *canvas = spy_create_canvas(f, (qp_atlas_desc){}, &s);
    s->renderer.capabilities.max_texture_px = 2048;
    const qp_atlas_desc invalid_descs[] = {{.strategy = QP_STRATEGY_COUNT},
                                           {.eviction = QP_EVICTION_COUNT},
                                           {.page_px = QP_MIN_PAGE_PX - 1},
                                           {.pages = -1},
                                           {.pages = QP_MAX_PAGES + 1},
                                           {.cell_px = -5},
                                           {.page_px = 4096}};
    for (size_t i = 0; i < sizeof invalid_descs / sizeof *invalid_descs; i++) {
        assert_int_equal(qp_canvas_create(f->ctx, &s->renderer, &invalid_descs[i], &canvas),
                         QP_ERR_ARGUMENT);
        assert_null(canvas);
    }
    assert_string_equal(qp_context_error(f->ctx), "atlas page_px 4096 is not in 16..2048");
}

static void pages_are_added_up_to_the_budget_before_anything_is_evicted(void **state)
{
    fixture *f = *state;
    qp_font *font = fixture_load_font(f, CJK_FONT);
    for (qp_strategy strategy = QP_STRATEGY_GLYPH; strategy < QP_STRATEGY_COUNT; strategy++) {
        if (strategy == QP_STRATEGY_STATIC)
            continue;
        spy *s = nullptr;
        qp_canvas *canvas =
            spy_create_canvas(f, (qp_atlas_desc){strategy, .page_px = 128, .pages = 3}, &s);
        qp_stats stats = {};
        for (uint32_t frame = 0; frame < 12; frame++) {
            spy_begin_frame(f, s, canvas);
            draw_ideographs(f, canvas, font, 20 * frame, 1);
            assert_ok(f, qp_frame_end(canvas));
            stats = qp_canvas_stats(canvas);
            assert_true(stats.evictions == 0 || stats.pages >= 3);
            assert_true(frame > 0 || strategy == QP_STRATEGY_GLYPH || stats.evictions == 0);
            assert_int_equal(stats.misses - stats.evictions, qp_canvas_slots(canvas, nullptr, 0));
            const size_t texel_bytes = strategy == QP_STRATEGY_STRING ? QP_TEXEL_RGBA : 1;
            assert_int_equal(stats.texture_bytes, s->texel_count * texel_bytes);
            assert_true(stats.occupancy > 0 && stats.occupancy <= 1);
        }
        assert_true(stats.evictions > 0);
        assert_int_equal(stats.glyphs, 240);
        assert_true(s->peak_texel_count <= 3 * 128 * 128);
    }
}

static void only_evicting_a_slot_of_a_pending_quad_causes_a_flush(void **state)
{
    fixture *f = *state;
    qp_font *font = fixture_load_font(f, CJK_FONT);
    spy *s = nullptr;
    qp_canvas *canvas = spy_create_canvas(f, (qp_atlas_desc){.page_px = 256, .pages = 1}, &s);
    for (uint32_t frame = 0; frame < 20; frame++) {
        spy_begin_frame(f, s, canvas);
        draw_ideographs(f, canvas, font, 1000 + 20 * frame, 1);
        assert_ok(f, qp_frame_end(canvas));
    }
    assert_true(qp_canvas_stats(canvas).evictions > 0);
    assert_int_equal(qp_canvas_stats(canvas).flushes, 0);

    spy_begin_frame(f, s, canvas);
    draw_ideographs(f, canvas, font, 2000, 15);
    assert_ok(f, qp_frame_end(canvas));
    assert_in_range(qp_canvas_stats(canvas).flushes, 2, 4);
    assert_int_equal(s->list_count, qp_canvas_stats(canvas).flushes + 1);
}

/// Draws `count` glyphs. Every tenth is a small glyph that never changes; the rest have `size_px`.
static uint64_t count_frame_misses(fixture *f, spy *s, qp_canvas *canvas, qp_font *font,
                                   float size_px, uint32_t first_index, uint32_t count)
{
    const uint64_t misses_before = qp_canvas_stats(canvas).misses;
    spy_begin_frame(f, s, canvas);
    for (uint32_t i = 0; i < count; i++) {
        char glyph[4];
        append_ideograph(glyph, i % 10 == 0 ? i : first_index + i);
        draw_black_text(f, canvas,
                        (qp_text){.utf8 = glyph, .font = font, .size_px = i % 10 ? size_px : 10},
                        50, 50);
    }
    assert_ok(f, qp_frame_end(canvas));
    return qp_canvas_stats(canvas).misses - misses_before;
}

static void text_that_fits_a_fresh_atlas_eventually_fits_a_fragmented_one(void **state)
{
    fixture *f = *state;
    qp_font *font = fixture_load_font(f, CJK_FONT);
    static const struct {
        float size_px;
        uint32_t count;
    } phases[] = {{10, 330}, {30, 45}, {16, 150}, {40, 25}, {20, 95}, {10, 330}, {24, 70}};
    for (qp_eviction eviction = 0; eviction < QP_EVICTION_COUNT; eviction++) {
        spy *s = nullptr;
        qp_canvas *canvas =
            spy_create_canvas(f, (qp_atlas_desc){QP_STRATEGY_SHELF, eviction, 256, .pages = 1}, &s);
        for (uint32_t phase = 0; phase < sizeof phases / sizeof *phases; phase++) {
            uint64_t misses = 0;
            for (int frame = 0; frame < 40; frame++)
                misses = count_frame_misses(f, s, canvas, font, phases[phase].size_px,
                                            1000 * (phase + 1), phases[phase].count);
            assert_int_equal(misses, 0);
        }
    }
}

static void fonts_and_sizes_share_a_page_and_a_draw(void **state)
{
    fixture *f = *state;
    qp_font *fonts[] = {fixture_load_font(f, SANS_FONT), fixture_load_font(f, "DejaVuSerif.ttf")};
    spy *s = nullptr;
    qp_canvas *canvas = spy_create_canvas(f, (qp_atlas_desc){}, &s);
    spy_begin_frame(f, s, canvas);
    for (int i = 0; i < 20; i++)
        draw_black_text(f, canvas,
                        (qp_text){.utf8 = "g", .font = fonts[i % 2], .size_px = (float)(8 + i)}, 10,
                        100);
    assert_ok(f, qp_frame_end(canvas));
    const qp_stats stats = qp_canvas_stats(canvas);
    assert_int_equal(stats.misses, 20);
    assert_int_equal(stats.pages, 1);
    assert_int_equal(stats.draws, 1);
}

static void a_glyph_larger_than_a_page_stays_only_while_it_is_drawn(void **state)
{
    fixture *f = *state;
    const qp_text oversized_text = {
        .utf8 = "W", .font = fixture_load_font(f, SANS_FONT), .size_px = 600};
    spy *s = nullptr;
    const qp_atlas_desc desc = {.page_px = 256};
    qp_canvas *canvas = spy_create_canvas(f, desc, &s);
    for (size_t frame = 0; frame < 4; frame++) {
        spy_begin_frame(f, s, canvas);
        if (frame < 2)
            draw_black_text(f, canvas, oversized_text, 0, 460);
        assert_ok(f, qp_frame_end(canvas));
        assert_int_equal(s->upload_count, frame == 0);
    }
    assert_int_equal(s->texel_count, 0);

    canvas =
        spy_create_canvas_with_capabilities(f, (qp_capabilities){.max_texture_px = 512}, desc, &s);
    spy_begin_frame(f, s, canvas);
    draw_black_text(f, canvas, oversized_text, 0, 460);
    assert_int_equal(qp_frame_end(canvas), QP_ERR_LIMIT);
}

static qp_status draw_text_frame(fixture *f, spy *s, qp_canvas *canvas, qp_text text)
{
    spy_begin_frame(f, s, canvas);
    draw_black_text(f, canvas, text, 10.25F, 100);
    return qp_frame_end(canvas);
}

static void a_preloaded_character_set_serves_any_text_made_of_it(void **state)
{
    fixture *f = *state;
    qp_text text = {.font = fixture_load_font(f, SANS_FONT), .size_px = 17};
    for (qp_strategy strategy = QP_STRATEGY_STATIC; strategy < QP_STRATEGY_COUNT; strategy++) {
        spy *s = nullptr;
        qp_canvas *canvas = spy_create_canvas(f, (qp_atlas_desc){.strategy = strategy}, &s);
        text.utf8 = "cefilo";
        assert_ok(f, qp_canvas_preload(canvas, &text));
        text.utf8 = "";
        assert_ok(f, draw_text_frame(f, s, canvas, text));
        text.utf8 = "office coffee life floe";
        assert_ok(f, draw_text_frame(f, s, canvas, text));
        assert_int_equal(s->upload_count, 0);
        assert_true(s->quad_count > 10);
    }
}

static void a_static_atlas_reports_missing_glyphs_and_recovers(void **state)
{
    fixture *f = *state;
    const qp_text text = {.utf8 = "baked", .font = fixture_load_font(f, SANS_FONT), .size_px = 17};
    spy *s = nullptr;
    qp_canvas *canvas =
        spy_create_canvas(f, (qp_atlas_desc){QP_STRATEGY_STATIC, .page_px = 64, .pages = 1}, &s);
    spy_begin_frame(f, s, canvas);
    draw_black_text(f, canvas, text, 10.25F, 100);
    assert_ok(f, qp_frame_preload(canvas));
    assert_int_equal(s->list_count, 0);
    assert_ok(f, draw_text_frame(f, s, canvas, text));

    qp_text missing_text = text;
    missing_text.utf8 = "QWERTYUIOP";
    assert_int_equal(draw_text_frame(f, s, canvas, missing_text), QP_ERR_ATLAS);
    assert_non_null(strstr(qp_context_error(f->ctx), "is not in the static atlas"));
    assert_ok(f, qp_canvas_preload(canvas, &missing_text));
    assert_int_equal(draw_text_frame(f, s, canvas, text), QP_ERR_ATLAS);
    assert_non_null(strstr(qp_context_error(f->ctx), "(size 64, pages 1) is full"));

    assert_ok(f, draw_text_frame(f, s, canvas, text));
    assert_int_equal(s->quad_count, 5);
    assert_int_equal(qp_canvas_stats(canvas).evictions, 0);
}

static void memory_is_bounded_over_100000_frames_of_changing_text(void **state)
{
    fixture *f = *state;
    qp_font *font = fixture_load_font(f, SANS_FONT);
    static const qp_strategy strategies[] = {QP_STRATEGY_STRING, QP_STRATEGY_SHELF};
    for (size_t i = 0; i < sizeof strategies / sizeof *strategies; i++) {
        spy *s = nullptr;
        qp_canvas *canvas =
            spy_create_canvas(f, (qp_atlas_desc){strategies[i], .page_px = 128, .pages = 2}, &s);
        uint64_t seed = i;
        size_t first_half_peak_bytes = 0;
        for (int frame = 0; frame < 100000; frame++) {
            char line[32];
            snprintf(line, sizeof line, "%d %x", frame, generate_random_below(&seed, 1U << 20));
            const float size_px = (float)(8 + frame / 100 % 12);
            assert_ok(f,
                      draw_text_frame(f, s, canvas,
                                      (qp_text){.utf8 = line, .font = font, .size_px = size_px}));
            if (frame < 50000 && f->heap.live_bytes > first_half_peak_bytes)
                first_half_peak_bytes = f->heap.live_bytes;
            assert_true(f->heap.live_bytes <= first_half_peak_bytes + first_half_peak_bytes / 100);
        }
        assert_true(qp_canvas_stats(canvas).misses - qp_canvas_slots(canvas, nullptr, 0) > 10000);
        qp_canvas_destroy(canvas);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(zero_selects_the_documented_defaults),
        fixture_test(invalid_descriptors_are_rejected),
        fixture_test(pages_are_added_up_to_the_budget_before_anything_is_evicted),
        fixture_test(only_evicting_a_slot_of_a_pending_quad_causes_a_flush),
        fixture_test(text_that_fits_a_fresh_atlas_eventually_fits_a_fragmented_one),
        fixture_test(fonts_and_sizes_share_a_page_and_a_draw),
        fixture_test(a_glyph_larger_than_a_page_stays_only_while_it_is_drawn),
        fixture_test(a_preloaded_character_set_serves_any_text_made_of_it),
        fixture_test(a_static_atlas_reports_missing_glyphs_and_recovers),
        fixture_test(memory_is_bounded_over_100000_frames_of_changing_text),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
