// Compares the scalable modes with FreeType at full size, and checks for their common defects.
#include "gl_fixture.h"

#include <stdlib.h>

static const char *const MODE_NAMES[] = {"bitmap", "lod", "sdf", "curves"};

static qh_image render_text(gl_fixture *f, qp_font *font, float size_px, const char *utf8,
                            qp_placement placement)
{
    gl_fixture_begin_frame(f, CLEAR);
    gl_fixture_draw_text(f, font, size_px, utf8, placement, BLACK);
    return gl_fixture_end_frame(f);
}

/// Returns the sum of absolute alpha errors divided by the sum of `expected` alpha. Frees `actual`.
static double compute_relative_error(const qh_image *expected, qh_image actual)
{
    double error = 0, ink = 0;
    for (size_t i = 0; i < qh_image_get_pixel_count(expected); i++) {
        error += abs(expected->pixels[i].a - actual.pixels[i].a);
        ink += expected->pixels[i].a;
    }
    // An empty image has an error of exactly 1, which the loosest limit would accept.
    assert_true(count_ink_pixels(&actual) > 0);
    qh_image_free(&actual);
    assert_true(ink > 0);
    return error / ink;
}

static void text_magnified_ten_times_is_close_to_text_ten_times_the_size(void **state)
{
    gl_fixture *f = *state;
    static const char *const fonts[] = {"DejaVuSans.ttf", "NotoSerif-Italic.ttf", "Inter.var.ttf",
                                        "NotoSerifCJK-Regular.ttc"};
    static const double max_errors[] = {1, 0.06, 0.03, 0.015};
    const char *text = "Hamburgefonstiv 4&@";
    f->view.width_px = 2900;
    f->view.height_px = 320;
    for (size_t i = 0; i < sizeof fonts / sizeof *fonts; i++) {
        qp_font *font = gl_fixture_load_font(f, fonts[i]);
        qh_image full_size = render_text(f, font, 240, text, (qp_placement){.x = 10, .y = 240});
        for (qp_mode mode = 0; mode < QP_MODE_SOLID; mode++) {
            const qp_placement magnified = {.x = 10, .y = 240, .scale = 10, .mode = mode};
            const double error =
                compute_relative_error(&full_size, render_text(f, font, 24, text, magnified));
            print_message("%s, %s: %.2f%%\n", fonts[i], MODE_NAMES[mode], 100 * error);
            assert_true(error <= max_errors[mode]);
        }
        qh_image_free(&full_size);
    }
}

/// FreeType flattens curves coarsely at small sizes, so the reference is a large glyph,
/// downsampled.
static void curves_are_exact_at_small_sizes_too(void **state)
{
    gl_fixture *f = *state;
    constexpr int SUPERSAMPLING = 12;
    for (int size_px = 4; size_px <= 32; size_px *= 2) {
        qh_image large =
            render_text(f, f->sans, (float)(size_px * SUPERSAMPLING), "@",
                        (qp_placement){.x = 2 * SUPERSAMPLING, .y = 30 * SUPERSAMPLING});
        qh_image expected;
        assert_succeeds(
            qh_image_create(&expected, large.width, large.height, large.alpha_mode, &error));
        for (int y = 0; y < large.height / SUPERSAMPLING; y++) {
            for (int x = 0; x < large.width / SUPERSAMPLING; x++) {
                int sum = 0;
                for (int i = 0; i < SUPERSAMPLING * SUPERSAMPLING; i++)
                    sum += qh_image_get_row(
                               &large, y * SUPERSAMPLING +
                                           i / SUPERSAMPLING)[x * SUPERSAMPLING + i % SUPERSAMPLING]
                               .a;
                qh_image_get_row(&expected, y)[x].a =
                    (uint8_t)((sum + SUPERSAMPLING * SUPERSAMPLING / 2) /
                              (SUPERSAMPLING * SUPERSAMPLING));
            }
        }
        const qp_placement curves_placement = {.x = 2, .y = 30, .mode = QP_MODE_CURVES};
        assert_true(compute_relative_error(&expected, render_text(f, f->sans, (float)size_px, "@",
                                                                  curves_placement)) < 0.015);
        qh_image_free(&large);
        qh_image_free(&expected);
    }
}

static bool is_interior_pixel(const qh_image *image, int x, int y)
{
    for (int dy = -2; dy <= 2; dy++)
        for (int dx = -2; dx <= 2; dx++)
            if (qh_image_get_row(image, y + dy)[x + dx].a < 255)
                return false;
    return true;
}

static void overlapping_contours_leave_no_seam(void **state)
{
    gl_fixture *f = *state;
    qp_font *inter = gl_fixture_load_font(f, "Inter.var.ttf");
    const char *text = "AHQ4#+&Rtfe8";
    f->view.width_px = 1700;
    f->view.height_px = 240;
    qh_image full_size = render_text(f, inter, 192, text, (qp_placement){.x = 10, .y = 190});
    for (qp_mode mode = QP_MODE_SDF; mode <= QP_MODE_CURVES; mode++) {
        qh_image image = render_text(f, inter, 24, text,
                                     (qp_placement){.x = 10, .y = 190, .scale = 8, .mode = mode});
        size_t interior_count = 0, seam_count = 0;
        for (int y = 2; y < image.height - 2; y++) {
            for (int x = 2; x < image.width - 2; x++) {
                const bool is_interior = is_interior_pixel(&full_size, x, y);
                interior_count += is_interior;
                seam_count += is_interior && qh_image_get_row(&image, y)[x].a < 255;
            }
        }
        assert_true(interior_count > 30000);
        assert_int_equal(seam_count, 0);
        qh_image_free(&image);
    }
    qh_image_free(&full_size);
}

static void an_sdf_outline_matches_a_stroked_outline(void **state)
{
    gl_fixture *f = *state;
    qh_image images[2];
    for (int i = 0; i < 2; i++) {
        gl_fixture_begin_frame(f, CLEAR);
        gl_fixture_assert_ok(
            f, qp_draw_text(f->canvas, &(qp_text){"Halo", .font = f->sans, .size_px = 120},
                            &(qp_placement){.x = 40, .y = 200, .mode = i ? QP_MODE_SDF : 0},
                            &(qp_paint){.outline_color = BLACK, .outline_px = 20}));
        images[i] = gl_fixture_end_frame(f);
    }
    assert_true(compute_relative_error(&images[0], images[1]) < 0.01);
    qh_image_free(&images[0]);
}

static void a_soft_shadow_fades_evenly_across_its_width(void **state)
{
    gl_fixture *f = *state;
    gl_fixture_begin_frame(f, CLEAR);
    gl_fixture_assert_ok(f, qp_draw_text(f->canvas,
                                         &(qp_text){"\u2588", .font = f->sans, .size_px = 100},
                                         &(qp_placement){.x = 101, .y = 200},
                                         &(qp_paint){.shadow_color = BLACK, .shadow_blur_px = 10}));
    qh_image image = gl_fixture_end_frame(f);
    const qp_color *row = qh_image_get_row(&image, 170); // The block's left edge is at x = 100.
    assert_int_equal(row[88].a, 0);
    assert_in_range(row[99].a + row[100].a, 250, 260);
    assert_int_equal(row[111].a, 255);
    for (int x = 90; x < 110; x++)
        assert_true(row[x].a > row[x - 1].a);
    qh_image_free(&image);
}

static void solid_text_hides_what_is_behind_it_but_not_through_its_holes(void **state)
{
    gl_fixture *f = *state;
    f->target = QH_TARGET_RGBA_DEPTH;
    const qp_color red = {255, 0, 0, 255}, green = {0, 255, 0, 255};
    f->view.light[2] = 1;
    gl_fixture_begin_frame(f, WHITE);
    gl_fixture_draw_text(f, f->sans, 400, "\u2588",
                         (qp_placement){QP_SPACE_WORLD, .z = -20, .anchor = QP_ANCHOR_CENTER},
                         green);
    gl_fixture_draw_text(f, f->sans, 100, "O",
                         (qp_placement){QP_SPACE_PLANE, .z = -10, .anchor = QP_ANCHOR_CENTER,
                                        .scale = 0.1F, .mode = QP_MODE_SOLID, .depth_px = 40},
                         red);
    qh_image image = gl_fixture_end_frame(f);
    // From the center outward, the row shows the label through the hole, the shaded inner side
    // face, the front face, and the label again.
    const qp_color *row = qh_image_get_row(&image, 238);
    assert_memory_equal(&row[320], &green, sizeof green);
    assert_in_range(row[320 + 48].r, 80, 120);
    assert_int_equal(row[320 + 48].g, 0);
    assert_memory_equal(&row[320 + 68], &red, sizeof red);
    assert_memory_equal(&row[320 + 95], &green, sizeof green);
    qh_image_free(&image);
}

static void solid_text_has_no_cracks_between_its_front_and_side_faces(void **state)
{
    gl_fixture *f = *state;
    f->target = QH_TARGET_RGBA_DEPTH;
    for (int mirror = -1; mirror <= 1; mirror += 2) {
        gl_fixture_begin_frame(f, CLEAR);
        gl_fixture_draw_text(f, f->sans, 100, "\u25cf",
                             (qp_placement){QP_SPACE_PLANE, .x = 5, .y = 3, .scale = 0.05F,
                                            .mode = QP_MODE_SOLID, .depth_px = 60,
                                            .matrix = {[0] = (float)mirror,
                                                       [5] = 1,
                                                       [10] = (float)mirror,
                                                       [14] = -16,
                                                       [15] = 1}},
                             BLACK);
        qh_image image = gl_fixture_end_frame(f);
        assert_true(count_ink_pixels(&image) > 2000);
        // The solid is convex, so a pixel between two opaque ones is inside it.
        size_t interior_count = 0;
        for (size_t i = 1; i + 1 < qh_image_get_pixel_count(&image); i++) {
            if (image.pixels[i - 1].a == 255 && image.pixels[i + 1].a == 255) {
                assert_in_range(image.pixels[i].a, 250, 255);
                interior_count++;
            }
        }
        assert_true(interior_count > 1000);
        qh_image_free(&image);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_magnified_ten_times_is_close_to_text_ten_times_the_size),
        cmocka_unit_test(curves_are_exact_at_small_sizes_too),
        cmocka_unit_test(overlapping_contours_leave_no_seam),
        cmocka_unit_test(an_sdf_outline_matches_a_stroked_outline),
        cmocka_unit_test(a_soft_shadow_fades_evenly_across_its_width),
        cmocka_unit_test(solid_text_hides_what_is_behind_it_but_not_through_its_holes),
        cmocka_unit_test(solid_text_has_no_cracks_between_its_front_and_side_faces),
    };
    return gl_fixture_run_tests(tests, sizeof tests / sizeof *tests);
}
