// Checks for the common defects of GL text renderers.
#include "gl_fixture.h"

#include <stdlib.h>

#define FULL_BLOCK "\u2588"

static void white_on_white_has_no_dark_fringe(void **state)
{
    gl_fixture *f = *state;
    gl_fixture_begin_frame(f, WHITE);
    gl_fixture_draw_text(f, f->sans, 40, "Og", (qp_placement){.x = 10.5F, .y = 80, .scale = 1.5F},
                         WHITE);
    qh_image image = gl_fixture_end_frame(f);
    assert_int_equal(qp_canvas_stats(f->canvas).glyphs, 2);
    const uint8_t *channels = (const uint8_t *)image.pixels;
    for (size_t i = 0; i < 4 * qh_image_get_pixel_count(&image); i++)
        assert_in_range(channels[i], 254, 255);
    qh_image_free(&image);
}

static void assert_pixel(const qh_image *image, int x, int y, qp_color expected)
{
    const qp_color pixel = qh_image_get_row(image, y)[x];
    if (abs(pixel.r - expected.r) > 1 || abs(pixel.g - expected.g) > 1 ||
        abs(pixel.b - expected.b) > 1 || abs(pixel.a - expected.a) > 1)
        fail_test("pixel (%d, %d) is %d,%d,%d,%d, expected %d,%d,%d,%d", x, y, pixel.r, pixel.g,
                  pixel.b, pixel.a, expected.r, expected.g, expected.b, expected.a);
}

static void alpha_is_applied_once(void **state)
{
    gl_fixture *f = *state;
    const qp_color half_white = {255, 255, 255, 128};
    gl_fixture_use_atlas(f, (qp_atlas_desc){});
    gl_fixture_begin_frame(f, CLEAR);
    gl_fixture_draw_text(f, f->sans, 40, FULL_BLOCK, (qp_placement){.x = 10, .y = 50}, half_white);
    gl_fixture_draw_text(f, f->sans, 40, FULL_BLOCK,
                         (qp_placement){.x = 100, .y = 50, .scale = 1.1F}, half_white);
    qh_image image = gl_fixture_end_frame(f);
    assert_pixel(&image, 25, 35, (qp_color){128, 128, 128, 128});
    assert_pixel(&image, 115, 35, (qp_color){128, 128, 128, 128});
    qh_image_free(&image);
}

static void all_20000_glyphs_of_one_label_are_drawn(void **state)
{
    gl_fixture *f = *state;
    constexpr int COLUMN_COUNT = 250;
    constexpr int ROW_COUNT = 80;
    static char text[ROW_COUNT * (COLUMN_COUNT + 1)];
    memset(text, '.', sizeof text);
    for (int row = 1; row <= ROW_COUNT; row++)
        text[row * (COLUMN_COUNT + 1) - 1] = row < ROW_COUNT ? '\n' : '\0';
    // At this size the lines are exactly 6 px apart, so each has the pixels of the first.
    const qp_text dots = {text, .font = f->sans, .size_px = 6 * 2048.0F / 2384};
    qp_label *label = nullptr;
    gl_fixture_assert_ok(f, qp_label_create(f->ctx, &dots, &(qp_placement){.x = 5, .y = 4},
                                            &(qp_paint){.color = BLACK}, &label));
    gl_fixture_begin_frame(f, WHITE);
    gl_fixture_assert_ok(f, qp_draw_label(f->canvas, label));
    const qh_image actual = gl_fixture_end_frame(f);
    assert_int_equal(qp_canvas_stats(f->canvas).glyphs, 20000);

    text[COLUMN_COUNT] = '\0';
    gl_fixture_begin_frame(f, WHITE);
    gl_fixture_draw_text(f, f->sans, dots.size_px, text, (qp_placement){.x = 5, .y = 4}, BLACK);
    const qh_image expected = gl_fixture_end_frame(f);
    for (int y = 6; y < GL_FIXTURE_HEIGHT_PX; y++)
        memcpy(qh_image_get_row(&expected, y), qh_image_get_row(&expected, y % 6),
               GL_FIXTURE_WIDTH_PX * sizeof(qp_color));
    assert_same_images(expected, actual);
}

static qh_image draw_at_depths(gl_fixture *f, const float *depths, size_t depth_count)
{
    gl_fixture_begin_frame(f, WHITE);
    for (size_t i = 0; i < depth_count; i++)
        gl_fixture_draw_text(f, f->sans, 20, "label",
                             (qp_placement){QP_SPACE_WORLD, .y = (float)i / 2, .z = depths[i]},
                             BLACK);
    return gl_fixture_end_frame(f);
}

static void labels_at_or_behind_the_camera_are_not_drawn(void **state)
{
    const float depths[] = {-5, 0, 5};
    const qh_image in_front = draw_at_depths(*state, depths, 1);
    assert_same_images(in_front, draw_at_depths(*state, depths, 3));
}

static qh_image draw_boxed_labels(gl_fixture *f, qp_space space, bool near_first)
{
    const qp_paint far_paint = {{0, 255, 0, 255}, {255, 0, 0, 128}, .box_padding_px = 10};
    const qp_paint near_paint = {BLACK, {0, 0, 255, 128}, .box_padding_px = 10};
    gl_fixture_begin_frame(f, WHITE);
    for (int i = 0; i < 2; i++) {
        const bool is_near = (i == 0) == near_first;
        const qp_text text = {is_near ? "  " FULL_BLOCK : FULL_BLOCK FULL_BLOCK FULL_BLOCK,
                              .font = f->sans, .size_px = 40};
        const qp_placement placement = space == QP_SPACE_WORLD
                                           ? (qp_placement){space, .z = is_near ? -5 : -9}
                                           : (qp_placement){.x = 320, .y = 240};
        gl_fixture_assert_ok(
            f, qp_draw_text(f->canvas, &text, &placement, is_near ? &near_paint : &far_paint));
    }
    return gl_fixture_end_frame(f);
}

static void boxes_cover_what_is_behind_them_in_either_order(void **state)
{
    for (int near_first = 0; near_first < 2; near_first++) {
        const qh_image painted_in_order = draw_boxed_labels(*state, QP_SPACE_SCREEN, false);
        const qh_image sorted = draw_boxed_labels(*state, QP_SPACE_WORLD, near_first);
        // The three pixels show the near box on the far box, that box on the far text, and the near
        // text.
        assert_pixel(&sorted, 315, 230, (qp_color){127, 63, 191, 255});
        assert_pixel(&sorted, 330, 230, (qp_color){0, 127, 128, 255});
        assert_pixel(&sorted, 360, 230, BLACK);
        assert_same_images(painted_in_order, sorted);
    }
}

static void a_retained_label_is_rasterized_again_when_the_pixel_ratio_changes(void **state)
{
    gl_fixture *f = *state;
    qp_label *label = nullptr;
    gl_fixture_assert_ok(
        f, qp_label_create(f->ctx, &(qp_text){"Label text", .font = f->sans, .size_px = 14},
                           &(qp_placement){.x = 10, .y = 30}, &(qp_paint){.color = BLACK}, &label));
    for (int ratio = 1; ratio <= 2; ratio++) {
        const float scale = (float)ratio;
        f->view.pixel_ratio = scale;
        gl_fixture_begin_frame(f, WHITE);
        gl_fixture_assert_ok(f, qp_draw_label(f->canvas, label));
        const qh_image label_image = gl_fixture_end_frame(f);

        f->view.pixel_ratio = 1;
        gl_fixture_begin_frame(f, WHITE);
        gl_fixture_draw_text(f, f->sans, 14 * scale, "Label text",
                             (qp_placement){.x = 10 * scale, .y = 30 * scale}, BLACK);
        assert_same_images(gl_fixture_end_frame(f), label_image);
    }
}

static void text_rotated_by_90_degrees_is_as_sharp_as_upright_text(void **state)
{
    gl_fixture *f = *state;
    gl_fixture_begin_frame(f, WHITE);
    gl_fixture_draw_text(f, f->sans, 15, "Sharp", (qp_placement){.x = 100, .y = 100}, BLACK);
    qh_image upright = gl_fixture_end_frame(f);
    gl_fixture_begin_frame(f, WHITE);
    gl_fixture_draw_text(f, f->sans, 15, "Sharp",
                         (qp_placement){.x = 100, .y = 100, .rotate_deg = 90}, BLACK);
    qh_image rotated = gl_fixture_end_frame(f);
    assert_true(count_ink_pixels(&upright) > 100);
    for (int y = 0; y < 200; y++)
        for (int x = 0; x < 200; x++)
            assert_pixel(&rotated, 199 - y, x, qh_image_get_row(&upright, y)[x]);
    qh_image_free(&upright);
    qh_image_free(&rotated);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(white_on_white_has_no_dark_fringe),
        cmocka_unit_test(alpha_is_applied_once),
        cmocka_unit_test(all_20000_glyphs_of_one_label_are_drawn),
        cmocka_unit_test(labels_at_or_behind_the_camera_are_not_drawn),
        cmocka_unit_test(boxes_cover_what_is_behind_them_in_either_order),
        cmocka_unit_test(a_retained_label_is_rasterized_again_when_the_pixel_ratio_changes),
        cmocka_unit_test(text_rotated_by_90_degrees_is_as_sharp_as_upright_text),
    };
    return gl_fixture_run_tests(tests, sizeof tests / sizeof *tests);
}
