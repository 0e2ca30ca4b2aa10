// Tests image comparison, tolerances and the diff image.
#include "compare/background.h"
#include "compare/diff_image.h"
#include "support/image/png_file.h"
#include "test_fixture.h"

#include <limits.h>
#include <stdlib.h>

static const qp_color BACKGROUND = {240, 240, 240, 255};

static qh_image create_filled_image(int width, int height, qp_color color)
{
    qh_image image;
    assert_succeeds(qh_image_create(&image, width, height, QH_ALPHA_STRAIGHT, &error));
    for (size_t i = 0; i < qh_image_get_pixel_count(&image); i++)
        image.pixels[i] = color;
    return image;
}

// Compares an image that has one dark pixel at (2, 2) with a copy that is darker by `levels` at (x,
// 2).
static qh_comparison compare_darkened(int x, int levels, const qh_tolerance *tolerance)
{
    qh_image expected = create_filled_image(9, 5, BACKGROUND),
             actual = create_filled_image(9, 5, BACKGROUND);
    qh_image_get_row(&expected, 2)[2] = qh_image_get_row(&actual, 2)[2] =
        (qp_color){50, 50, 50, 255};
    qh_image_get_row(&actual, 2)[x].g -= (uint8_t)levels;
    const qh_comparison comparison = qh_compare_images(&expected, &actual, tolerance);
    qh_image_free(&expected);
    qh_image_free(&actual);
    return comparison;
}

static void default_tolerance_is_2_near_ink_and_0_in_open_background(void **)
{
    assert_true(compare_darkened(2, 2, nullptr).match);
    assert_true(compare_darkened(3, 2, nullptr).match);
    assert_false(compare_darkened(3, 3, nullptr).match);
    assert_false(compare_darkened(8, 1, nullptr).match);

    const qh_comparison faint = compare_darkened(4, 1, nullptr);
    assert_int_equal(faint.failing_pixel_count, 1);
    assert_int_equal(faint.max_delta, 1);
    assert_int_equal(faint.worst.x, 4);
    assert_int_equal(faint.worst.tolerance, 0);
}

static void explicit_tolerance_replaces_the_default(void **)
{
    assert_true(compare_darkened(8, 3, &(qh_tolerance){QH_TOLERANCE_UNIFORM, .delta = 3}).match);
    assert_false(compare_darkened(2, 1, &(qh_tolerance){QH_TOLERANCE_UNIFORM, .delta = 0}).match);

    const uint8_t tolerance_map[9 * 5] = {[2 * 9 + 6] = 7};
    assert_true(compare_darkened(
                    6, 7, &(qh_tolerance){QH_TOLERANCE_PER_PIXEL, .tolerance_map = tolerance_map})
                    .match);
    assert_false(compare_darkened(
                     2, 1, &(qh_tolerance){QH_TOLERANCE_PER_PIXEL, .tolerance_map = tolerance_map})
                     .match);
}

static void declared_background_does_not_disable_the_background_rule(void **)
{
    const qp_color drifted = {240, 238, 240, 255}, black = {0, 0, 0, 255};
    assert_false(compare_darkened(8, 2, &(qh_tolerance){.background = &drifted}).match);
    assert_false(compare_darkened(8, 2, &(qh_tolerance){.background = &black}).match);
    assert_true(compare_darkened(3, 2, &(qh_tolerance){.background = &drifted}).match);
}

static bool is_pixel_match(qp_color straight, qp_color other, qh_alpha_mode other_alpha)
{
    const qh_image expected = {1, 1, QH_ALPHA_STRAIGHT, &straight};
    return qh_compare_images(&expected, &(qh_image){1, 1, other_alpha, &other}, nullptr).match;
}

static void compares_premultiplied_channels(void **)
{
    const qp_color transparent = {}, half_white = {255, 255, 255, 128};
    assert_true(is_pixel_match((qp_color){255, 0, 9, 0}, transparent, QH_ALPHA_PREMULTIPLIED));
    assert_false(is_pixel_match((qp_color){255, 255, 255, 0}, half_white, QH_ALPHA_STRAIGHT));
    assert_true(is_pixel_match(half_white, (qp_color){128, 128, 128, 128}, QH_ALPHA_PREMULTIPLIED));
    assert_false(is_pixel_match(half_white, half_white, QH_ALPHA_PREMULTIPLIED));
}

static void allows_outliers_and_ignores_rectangles(void **)
{
    assert_true(compare_darkened(4, 40, &(qh_tolerance){.max_outliers = 1}).match);
    const qh_rect rects[] = {{-5, -5, 9, 99}, {5, 0, INT_MAX, 2}, {7, 2, INT_MAX, INT_MAX}};
    const qh_tolerance tolerance = {.ignored = rects, .ignored_count = 3};
    for (int x = 0; x < 9; x++)
        assert_int_equal(compare_darkened(x, 40, &tolerance).max_delta, x >= 4 && x < 7 ? 40 : 0);

    qh_image expected = create_filled_image(3, 1, BACKGROUND),
             actual = create_filled_image(3, 1, (qp_color){});
    const qh_comparison comparison =
        qh_compare_images(&expected, &actual, &(qh_tolerance){.max_outliers = 2});
    assert_false(comparison.match);
    char *text = qh_comparison_format_mismatch(&comparison, &expected, &actual);
    assert_contains(
        text,
        "3 pixels exceed the tolerance (2 allowed); maximum delta 255 at (0, 0), tolerance 2");
    free(text);
    qh_image_free(&expected);
    qh_image_free(&actual);
}

/// The levels that are added to the green channel of a stem's left edge, center and right edge.
typedef struct stem_change {
    int left, center, right;
    int width_px; ///< Only the stems in the first `width_px` columns change. 0 selects all.
    int row_step; ///< Only every `row_step`th row changes. 0 selects all.
} stem_change;

// Compares a page of antialiased vertical stems, one in every 6 columns, with a changed copy.
static bool is_stem_change_allowed(stem_change change, qh_allowance allowance)
{
    qh_image expected = create_filled_image(600, 200, BACKGROUND),
             actual = create_filled_image(600, 200, BACKGROUND);
    const int levels[] = {130, 20, 130}, changes[] = {change.left, change.center, change.right};
    for (int y = 0; y < expected.height; y++)
        for (int x = 0; x < expected.width; x++) {
            if (x % 6 >= 3 || y % 16 >= 12)
                continue;
            const bool is_changed = change.width_px ? x < change.width_px && y < 32
                                                    : !change.row_step || y % change.row_step == 0;
            qh_image_get_row(&expected, y)[x].g = (uint8_t)levels[x % 6];
            qh_image_get_row(&actual, y)[x].g =
                (uint8_t)(levels[x % 6] + (is_changed ? changes[x % 6] : 0));
        }
    const bool match =
        qh_compare_images(&expected, &actual, &(qh_tolerance){.allowance = allowance}).match;
    qh_image_free(&expected);
    qh_image_free(&actual);
    return match;
}

static void rounding_allowance_accepts_edge_noise_but_no_color_change(void **)
{
    assert_false(is_stem_change_allowed((stem_change){4, 0, .right = -4}, QH_ALLOW_NOTHING));
    assert_true(is_stem_change_allowed((stem_change){4, 0, .right = -4}, QH_ALLOW_ROUNDING));
    assert_false(is_stem_change_allowed((stem_change){5, 0, .right = -5}, QH_ALLOW_ROUNDING));
    assert_false(is_stem_change_allowed((stem_change){1, 3, .right = 1}, QH_ALLOW_ROUNDING));
    assert_false(is_stem_change_allowed((stem_change){1, 3, 1, .width_px = 30}, QH_ALLOW_ROUNDING));
    assert_false(is_stem_change_allowed((stem_change){4, 0, .right = 4}, QH_ALLOW_ROUNDING));
    assert_false(compare_darkened(8, 3, &(qh_tolerance){.allowance = QH_ALLOW_ROUNDING}).match);
}

static void antialiasing_allowance_accepts_noise_but_no_change_of_one_word(void **)
{
    const qh_allowance allowance = QH_ALLOW_ANTIALIASING;
    assert_true(is_stem_change_allowed((stem_change){55, 0, -55, .row_step = 8}, allowance));
    assert_false(is_stem_change_allowed((stem_change){110, 0, -110, .row_step = 8}, allowance));
    assert_false(is_stem_change_allowed((stem_change){55, 0, -55, .width_px = 36}, allowance));
    assert_false(is_stem_change_allowed((stem_change){4, 8, 4, .width_px = 30}, allowance));
    assert_false(is_stem_change_allowed((stem_change){15, 0, 15, .width_px = 30}, allowance));
    assert_false(compare_darkened(8, 1, &(qh_tolerance){.allowance = allowance}).match);
}

static void invisible_images_are_compared_by_color(void **)
{
    assert_false(is_pixel_match((qp_color){}, (qp_color){255, 0, 9, 0}, QH_ALPHA_STRAIGHT));
    qp_color expected[] = {{}, BACKGROUND}, actual[] = {{255, 0, 9, 0}, BACKGROUND};
    assert_true(qh_compare_images(&(qh_image){2, 1, QH_ALPHA_STRAIGHT, expected},
                                  &(qh_image){2, 1, QH_ALPHA_STRAIGHT, actual}, nullptr)
                    .match);
}

static void size_mismatch_reports_both_sizes_and_fails_the_extra_pixels(void **)
{
    qh_image expected = create_filled_image(3, 2, BACKGROUND),
             actual = create_filled_image(1, 1, BACKGROUND), diff;
    qh_diff_mask mask;
    const qh_comparison comparison =
        qh_compare_images_with_mask(&expected, &actual, &(qh_tolerance){.max_outliers = 99}, &mask);
    assert_false(comparison.match);
    char *text = qh_comparison_format_mismatch(&comparison, &expected, &actual);
    assert_string_equal(text, "the size is 1x1, but 3x2 is expected");
    assert_succeeds(qh_diff_image_write("diff.png", &expected, &mask, &error) &&
                    qh_png_read("diff.png", &diff, &error));
    assert_int_equal(diff.pixels[0].r, diff.pixels[0].g);
    for (int i = 1; i < 6; i++)
        assert_int_equal(diff.pixels[i].g, 0);
    free(text);
    free(mask.values);
    qh_image_free(&expected);
    qh_image_free(&actual);
    qh_image_free(&diff);
}

static void finds_a_background_color_without_a_majority(void **)
{
    qh_image image = create_filled_image(100, 100, BACKGROUND);
    for (size_t i = 0; i < qh_image_get_pixel_count(&image); i++)
        if (i % 100)
            image.pixels[i] = (qp_color){(uint8_t)i, (uint8_t)(i >> 8), 0, 255};
    const qp_color found = qh_find_most_frequent_color(&image);
    assert_memory_equal(&found, &BACKGROUND, sizeof found);
    qh_image_free(&image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(default_tolerance_is_2_near_ink_and_0_in_open_background),
        cmocka_unit_test(explicit_tolerance_replaces_the_default),
        cmocka_unit_test(declared_background_does_not_disable_the_background_rule),
        cmocka_unit_test(compares_premultiplied_channels),
        cmocka_unit_test(allows_outliers_and_ignores_rectangles),
        cmocka_unit_test(rounding_allowance_accepts_edge_noise_but_no_color_change),
        cmocka_unit_test(antialiasing_allowance_accepts_noise_but_no_change_of_one_word),
        cmocka_unit_test(invisible_images_are_compared_by_color),
        temp_directory_test(size_mismatch_reports_both_sizes_and_fails_the_extra_pixels),
        cmocka_unit_test(finds_a_background_color_without_a_majority),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
