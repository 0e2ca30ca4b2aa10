// Checks that each translucent pass covers a pixel once, and what that costs in the atlas.
#include "gl_fixture.h"
#include "support/memory.h"

static const qp_paint HALO = {
    .color = {255, 255, 255, 255}, .outline_color = {.a = 128}, .outline_px = 7};

/// Ends the frame, which has 50% black on white, and asserts that no pixel is darker than that.
static void assert_blended_once(gl_fixture *f)
{
    qh_image image = gl_fixture_end_frame(f);
    size_t covered_count = 0;
    for (size_t i = 0; i < qh_image_get_pixel_count(&image); i++) {
        assert_in_range(image.pixels[i].g, 126, 255);
        covered_count += image.pixels[i].g <= 128;
    }
    assert_true(covered_count > 200);
    qh_image_free(&image);
}

static void passes_blend_once_in_every_mode_and_space(void **state)
{
    gl_fixture *f = *state;
    const qp_span underline = {0, 7, .underline = true, .strike_through = true};
    const qp_text text = {"Harbour",           .font = f->sans, .size_px = 44,
                          .spans = &underline, .span_count = 1, .letter_spacing_px = -8};
    const qp_paint paints[] = {HALO,
                               {.color = {.a = 128}},
                               {WHITE, .outline_color = WHITE, .outline_px = 3,
                                .shadow_color = {.a = 128}, .shadow_y_px = 40,
                                .shadow_blur_px = 2}};
    const qp_placement placements[] = {
        {.x = 20.3F, .y = 80},
        {.x = 20, .y = 80, .rotate_deg = 20},
        {QP_SPACE_WORLD, .z = -5},
        {QP_SPACE_PLANE, .scale = 0.03F, .matrix = {0.8F, 0, 0.6F, [5] = 1, [14] = -5, [15] = 1}}};
    for (qp_mode mode = QP_MODE_BITMAP; mode <= QP_MODE_CURVES; mode++) {
        for (size_t i = 0; i < QH_COUNT(paints) * QH_COUNT(placements); i++) {
            qp_placement placement = placements[i / QH_COUNT(paints)];
            placement.mode = mode;
            gl_fixture_begin_frame(f, WHITE);
            gl_fixture_assert_ok(
                f, qp_draw_text(f->canvas, &text, &placement, &paints[i % QH_COUNT(paints)]));
            assert_blended_once(f);
        }
    }
}

static void consecutive_texts_on_a_path_share_their_halo(void **state)
{
    gl_fixture *f = *state;
    qp_layout *layout = nullptr;
    qp_sequence *sequence = nullptr;
    const qp_text text = {"Harbour", .font = f->sans, .size_px = 30};
    gl_fixture_assert_ok(f, qp_layout_create(f->ctx, &text, &layout));
    gl_fixture_assert_ok(f, qp_sequence_create(f->ctx, &sequence));
    const qp_path path = {QP_PATH_CIRCLE, .radius_px = 100};
    double distance_px = 0;
    for (int i = 0; i < 2; i++)
        gl_fixture_assert_ok(f, qp_sequence_add_on_path(sequence, layout, &HALO, &path,
                                                        QP_PATH_ALIGN_BASELINE, &distance_px));
    gl_fixture_begin_frame(f, WHITE);
    gl_fixture_assert_ok(
        f, qp_draw_sequence(f->canvas, sequence, &(qp_placement){.x = 200, .y = 200}));
    assert_blended_once(f);
}

static void a_pile_of_glyphs_and_a_long_line_blend_once(void **state)
{
    gl_fixture *f = *state;
    char utf8[1001] = {};
    memset(utf8, 'H', sizeof utf8 - 1);
    const float letter_spacings_px[] = {-15, 0};
    for (size_t i = 0; i < QH_COUNT(letter_spacings_px); i++) {
        const qp_text text = {utf8, .font = f->sans, .size_px = 20,
                              .letter_spacing_px = letter_spacings_px[i]};
        gl_fixture_begin_frame(f, WHITE);
        gl_fixture_assert_ok(
            f, qp_draw_text(f->canvas, &text,
                            &(qp_placement){.x = 20, .y = 80, .scale = i ? 0.25F : 1}, &HALO));
        assert_blended_once(f);
    }
}

/// Draws one frame of `text`, and returns the counters of the canvas.
static qp_stats draw_frame(gl_fixture *f, const qp_text *text, qp_placement placement,
                           qp_paint paint)
{
    gl_fixture_begin_frame(f, WHITE);
    gl_fixture_assert_ok(f, qp_draw_text(f->canvas, text, &placement, &paint));
    gl_fixture_assert_ok(f, qp_frame_end(f->canvas));
    return qp_canvas_stats(f->canvas);
}

static void fading_and_moving_upload_nothing(void **state)
{
    gl_fixture *f = *state;
    const qp_span span = {2, 4, .color = {200, 30, 90, 255}};
    const qp_text text = {"Harbour", .font = f->sans, .size_px = 20, .spans = &span,
                          .span_count = 1};
    for (qp_mode mode = QP_MODE_BITMAP; mode <= QP_MODE_CURVES; mode++) {
        uint64_t first_upload_bytes = 0;
        for (uint8_t step = 0; step < 5; step++) {
            qp_paint paint = HALO;
            paint.outline_color = (qp_color){40, 90, 200, (uint8_t)(250 - 47 * step)};
            const qp_placement placement = {
                .x = 20.25F + 7 * (float)step, .y = 80 + (float)step, .mode = mode};
            const qp_stats stats = draw_frame(f, &text, placement, paint);
            first_upload_bytes = step == 0 ? stats.upload_bytes : first_upload_bytes;
            assert_int_equal(stats.upload_bytes, first_upload_bytes);
        }
    }
}

static void glyphs_that_do_not_overlap_share_the_slots_of_opaque_text(void **state)
{
    gl_fixture *f = *state;
    const qp_text text = {"Harbour AVA", .font = f->sans, .size_px = 30};
    for (qp_mode mode = QP_MODE_BITMAP; mode <= QP_MODE_CURVES; mode++) {
        const qp_placement placement = {.x = 20, .y = 80, .mode = mode};
        const qp_stats opaque = draw_frame(f, &text, placement, (qp_paint){.color = BLACK});
        const qp_stats translucent = draw_frame(f, &text, placement, (qp_paint){.color.a = 128});
        assert_int_equal(translucent.misses, opaque.misses);
        assert_int_equal(translucent.glyphs, opaque.glyphs + 10);
        assert_int_equal(translucent.draws, opaque.draws + 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(passes_blend_once_in_every_mode_and_space),
        cmocka_unit_test(consecutive_texts_on_a_path_share_their_halo),
        cmocka_unit_test(a_pile_of_glyphs_and_a_long_line_blend_once),
        cmocka_unit_test(fading_and_moving_upload_nothing),
        cmocka_unit_test(glyphs_that_do_not_overlap_share_the_slots_of_opaque_text),
    };
    return gl_fixture_run_tests(tests, QH_COUNT(tests));
}
