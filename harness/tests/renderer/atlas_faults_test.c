// Checks for the common defects of glyph atlases. Each case runs on every strategy that can evict.
#include "gl_fixture.h"

#include <stdio.h>

#define FULL_BLOCK "\u2588"
#define CJK_FONT "NotoSansCJK-Regular.ttc"

static const qp_placement NEAR_TOP_LEFT = {.x = 10, .y = 40};

/// Returns the image of a final frame. If `with_history` is set, other frames precede it.
typedef qh_image render_callback(gl_fixture *f, bool with_history);

static void assert_matches_fresh_atlas(gl_fixture *f, render_callback *render, int page_px,
                                       int pages, bool must_evict)
{
    for (qp_strategy strategy = QP_STRATEGY_GLYPH; strategy < QP_STRATEGY_COUNT; strategy++) {
        if (strategy == QP_STRATEGY_STATIC)
            continue;
        gl_fixture_use_fresh_atlas(f);
        const qh_image expected = render(f, false);
        gl_fixture_use_atlas(f, (qp_atlas_desc){strategy, .page_px = page_px, .pages = pages});
        assert_same_images(expected, render(f, true));
        const qp_stats stats = qp_canvas_stats(f->canvas);
        assert_true(!must_evict || (stats.evictions > 0 && stats.flushes > 0));
    }
}

static void end_frame_without_readback(gl_fixture *f)
{
    gl_fixture_assert_ok(f, qp_frame_end(f->canvas));
}

/// Draws `glyph_count` ideographs from U+4E00 on, in lines of 20.
static void draw_ideographs(gl_fixture *f, unsigned glyph_count, float size_px)
{
    char text[4096], *end = text;
    for (unsigned code_point = 0x4e00; code_point < 0x4e00 + glyph_count; code_point++)
        end += sprintf(end, "%c%c%c%s", 0xe0 | code_point >> 12, 0x80 | (code_point >> 6 & 0x3f),
                       0x80 | (code_point & 0x3f), (code_point - 0x4e00) % 20 == 19 ? "\n" : "");
    qp_font *font = gl_fixture_load_font(f, CJK_FONT);
    gl_fixture_draw_text(f, font, size_px, text, (qp_placement){.anchor = QP_ANCHOR_TOP_LEFT},
                         BLACK);
    qp_font_destroy(font);
}

static qh_image render_500_ideographs(gl_fixture *f, bool)
{
    f->view.height_px = 1200;
    gl_fixture_begin_frame(f, WHITE);
    draw_ideographs(f, 500, 32);
    const qh_image image = gl_fixture_end_frame(f);
    assert_int_equal(qp_canvas_stats(f->canvas).glyphs, 500);
    return image;
}

static void texels_are_not_replaced_under_pending_quads(void **state)
{
    assert_matches_fresh_atlas(*state, render_500_ideographs, 128, 1, true);
}

static qh_image render_label_after_evictions(gl_fixture *f, bool with_history)
{
    qp_label *label = nullptr;
    gl_fixture_assert_ok(f, qp_label_create(f->ctx,
                                            &(qp_text){"Hello", .font = f->sans, .size_px = 24},
                                            &NEAR_TOP_LEFT, &(qp_paint){.color = BLACK}, &label));
    gl_fixture_begin_frame(f, WHITE);
    gl_fixture_assert_ok(f, qp_draw_label(f->canvas, label));
    if (with_history) {
        end_frame_without_readback(f);
        gl_fixture_begin_frame(f, WHITE);
        draw_ideographs(f, 300, 20);
        end_frame_without_readback(f);
        gl_fixture_begin_frame(f, WHITE);
        gl_fixture_assert_ok(f, qp_draw_label(f->canvas, label));
    }
    return gl_fixture_end_frame(f);
}

static void a_retained_label_has_no_stale_coordinates(void **state)
{
    assert_matches_fresh_atlas(*state, render_label_after_evictions, 128, 3, true);
}

static qh_image render_text_next_to_a_block(gl_fixture *f, bool with_history)
{
    if (with_history) {
        gl_fixture_begin_frame(f, WHITE);
        gl_fixture_draw_text(f, f->sans, 16, FULL_BLOCK, NEAR_TOP_LEFT, BLACK);
        end_frame_without_readback(f);
    }
    gl_fixture_begin_frame(f, WHITE);
    gl_fixture_draw_text(f, f->sans, 16, "il.",
                         (qp_placement){.x = 30, .y = 70, .rotate_deg = 17, .scale = 3.3F}, BLACK);
    return gl_fixture_end_frame(f);
}

static void an_adjacent_slot_does_not_bleed_in(void **state)
{
    assert_matches_fresh_atlas(*state, render_text_next_to_a_block, 64, 1, false);
}

static qh_image render_periods_in_reused_slots(gl_fixture *f, bool with_history)
{
    if (with_history) {
        gl_fixture_begin_frame(f, WHITE);
        for (int size_px = 50; size_px >= 2; size_px--)
            gl_fixture_draw_text(f, f->sans, (float)size_px, FULL_BLOCK, NEAR_TOP_LEFT, BLACK);
        end_frame_without_readback(f);
    }
    gl_fixture_begin_frame(f, WHITE);
    for (int size_px = 16; size_px < 40; size_px++)
        gl_fixture_draw_text(f, f->sans, (float)size_px, ".",
                             (qp_placement){.x = (float)(size_px - 16) * 24, .y = 70, .scale = 4},
                             BLACK);
    return gl_fixture_end_frame(f);
}

static void an_evicted_glyph_leaves_nothing_in_the_gutter(void **state)
{
    assert_matches_fresh_atlas(*state, render_periods_in_reused_slots, 64, 1, true);
}

static qh_image render_oversized_glyph_then_small_text(gl_fixture *f, bool)
{
    gl_fixture_begin_frame(f, WHITE);
    gl_fixture_draw_text(f, f->sans, 600, "W", (qp_placement){.y = 470}, BLACK);
    gl_fixture_draw_text(f, f->sans, 14, "small text", (qp_placement){.x = 10, .y = 20}, BLACK);
    const qh_image image = gl_fixture_end_frame(f);
    assert_true(count_ink_pixels(&image) > 80000);
    return image;
}

static void a_glyph_larger_than_a_page_is_drawn_whole(void **state)
{
    assert_matches_fresh_atlas(*state, render_oversized_glyph_then_small_text, 256, 1, false);
}

static qh_image render_serif_after_destroying_sans(gl_fixture *f, bool with_history)
{
    if (with_history) {
        qp_font *sans = gl_fixture_load_font(f, "DejaVuSans.ttf");
        gl_fixture_begin_frame(f, WHITE);
        gl_fixture_draw_text(f, sans, 24, "Hello there", NEAR_TOP_LEFT, BLACK);
        end_frame_without_readback(f);
        gl_fixture_begin_frame(f, WHITE); // This frame releases the canvas's reference to `sans`.
        gl_fixture_draw_text(f, f->sans, 24, "", NEAR_TOP_LEFT, BLACK);
        qp_font_destroy(sans);
    }
    qp_font *serif = gl_fixture_load_font(f, "DejaVuSerif.ttf");
    gl_fixture_begin_frame(f, WHITE);
    gl_fixture_draw_text(f, serif, 24, "Hello there", NEAR_TOP_LEFT, BLACK);
    qp_font_destroy(serif);
    return gl_fixture_end_frame(f);
}

static void a_new_font_does_not_inherit_the_glyphs_of_a_destroyed_one(void **state)
{
    assert_matches_fresh_atlas(*state, render_serif_after_destroying_sans, 256, 1, false);
}

static qh_image render_new_glyphs_between_cached_ones(gl_fixture *f, bool with_history)
{
    qp_font *emoji = gl_fixture_load_font(f, "NotoColorEmoji.ttf"),
            *cjk = gl_fixture_load_font(f, CJK_FONT);
    // With history, the first frame has only the letters. Without, both frames are the same.
    for (int frame = 0; frame < 2; frame++) {
        gl_fixture_begin_frame(f, WHITE);
        gl_fixture_draw_text(f, f->sans, 32, "abc", NEAR_TOP_LEFT, BLACK);
        if (frame == 1 || !with_history) {
            gl_fixture_draw_text(f, emoji, 32, "\U0001F600", (qp_placement){.x = 80, .y = 40},
                                 BLACK);
            gl_fixture_draw_text(f, f->sans, 32, "abc", (qp_placement){.x = 130, .y = 40}, BLACK);
            gl_fixture_draw_text(f, cjk, 60, "\u9f8d", (qp_placement){.x = 200, .y = 60}, BLACK);
        }
        if (frame == 0)
            end_frame_without_readback(f);
    }
    qp_font_destroy(emoji);
    qp_font_destroy(cjk);
    return gl_fixture_end_frame(f);
}

static void an_upload_does_not_disturb_the_batch_around_it(void **state)
{
    assert_matches_fresh_atlas(*state, render_new_glyphs_between_cached_ones, 64, 4, false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(texels_are_not_replaced_under_pending_quads),
        cmocka_unit_test(a_retained_label_has_no_stale_coordinates),
        cmocka_unit_test(an_adjacent_slot_does_not_bleed_in),
        cmocka_unit_test(an_evicted_glyph_leaves_nothing_in_the_gutter),
        cmocka_unit_test(a_glyph_larger_than_a_page_is_drawn_whole),
        cmocka_unit_test(a_new_font_does_not_inherit_the_glyphs_of_a_destroyed_one),
        cmocka_unit_test(an_upload_does_not_disturb_the_batch_around_it),
    };
    return gl_fixture_run_tests(tests, sizeof tests / sizeof *tests);
}
