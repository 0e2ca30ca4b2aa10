// The comparison processes one row at a time in branch-free loops, which the compiler vectorizes.
#include "compare/compare.h"

#include "compare/background.h"
#include "compare/color_delta.h"
#include "compare/edge_changes.h"
#include "support/memory.h"
#include "support/vectorized.h"

#include <stdio.h>
#include <string.h>
#include <sys/param.h>

typedef struct row_comparator {
    const qh_image *expected, *actual;
    qh_tolerance tolerance;
    bool has_most_frequent_color; ///< The color is detected only when a result depends on it.
    qp_color most_frequent_color;
    size_t width; ///< The width that both images have in common.
    /// These scratch buffers hold one row each.
    qp_color *expected_row, *actual_row;
    uint8_t *deltas, *tolerances;
} row_comparator;

static row_comparator create_comparator(const qh_image *expected, const qh_image *actual,
                                        const qh_tolerance *tolerance)
{
    row_comparator comparator = {expected, actual,
                                 .tolerance = tolerance ? *tolerance : (qh_tolerance){},
                                 .width = (size_t)MIN(expected->width, actual->width)};
    comparator.expected_row = qh_alloc((size_t)expected->width, sizeof(qp_color));
    comparator.actual_row = qh_alloc((size_t)actual->width, sizeof(qp_color));
    comparator.deltas = qh_alloc(comparator.width, 1);
    comparator.tolerances = qh_alloc(comparator.width, 1);
    return comparator;
}

static void free_comparator(row_comparator *comparator)
{
    free(comparator->expected_row);
    free(comparator->actual_row);
    free(comparator->deltas);
    free(comparator->tolerances);
}

QH_VECTORIZED static void compute_row_deltas(const row_comparator *comparator, int y)
{
    const qp_color *a =
        qh_image_get_premultiplied_row(comparator->expected, y, comparator->expected_row);
    const qp_color *b =
        qh_image_get_premultiplied_row(comparator->actual, y, comparator->actual_row);
    uint8_t *deltas = comparator->deltas;
    const size_t width = comparator->width;
    for (size_t x = 0; x < width; x++)
        deltas[x] = qh_compute_color_delta(a[x], b[x]);
}

static void fill_ignored_pixels(const row_comparator *comparator, int y, uint8_t *row,
                                uint8_t value)
{
    for (size_t i = 0; i < comparator->tolerance.ignored_count; i++) {
        const qh_rect rect = comparator->tolerance.ignored[i];
        const int64_t left = MAX(rect.x, 0),
                      right = MIN((int64_t)rect.x + rect.width, (int64_t)comparator->width);
        if (y >= rect.y && (int64_t)y - rect.y < rect.height && left < right)
            memset(row + left, value, (size_t)(right - left));
    }
}

// The background that was drawn may differ from that of the expected image, so the actual pixel
// is tested too.
static bool is_declared_background(const row_comparator *comparator, int x, int y)
{
    if (!comparator->tolerance.background)
        return false;
    const qp_color color = qh_premultiply_color(*comparator->tolerance.background);
    return qh_is_same_color(qh_image_get_premultiplied_pixel(comparator->expected, x, y), color) ||
           qh_is_same_color(qh_image_get_premultiplied_pixel(comparator->actual, x, y), color);
}

// Returns whether the expected pixel and its eight neighbors all have a background color.
static bool is_open_background(row_comparator *comparator, int x, int y)
{
    const qh_image *image = comparator->expected;
    const qp_color center = qh_image_get_premultiplied_pixel(image, x, y);
    const bool is_declared = is_declared_background(comparator, x, y);
    if (!is_declared && comparator->has_most_frequent_color &&
        !qh_is_same_color(center, comparator->most_frequent_color))
        return false;
    for (int row = MAX(y - 1, 0); row <= y + 1 && row < image->height; row++)
        for (int column = MAX(x - 1, 0); column <= x + 1 && column < image->width; column++)
            if (!qh_is_same_color(qh_image_get_premultiplied_pixel(image, column, row), center))
                return false;
    if (is_declared)
        return true;
    if (!comparator->has_most_frequent_color)
        comparator->most_frequent_color = qh_find_most_frequent_color(image);
    comparator->has_most_frequent_color = true;
    return qh_is_same_color(center, comparator->most_frequent_color);
}

// The test for open background is expensive, so it runs only for a delta from 1 to
// QH_DEFAULT_DELTA. Any other delta has the same result under both tolerances.
static void compute_default_tolerances(row_comparator *comparator, int y)
{
    const size_t width = comparator->width;
    const uint8_t *deltas = comparator->deltas;
    uint8_t *tolerances = comparator->tolerances;
    for (size_t x = 0; x < width; x++)
        tolerances[x] = (uint8_t)(deltas[x] - 1) < QH_DEFAULT_DELTA ? 0 : QH_DEFAULT_DELTA;
    for (uint8_t *pixel = tolerances;
         (pixel = memchr(pixel, 0, width - (size_t)(pixel - tolerances))); pixel++)
        if (!is_open_background(comparator, (int)(pixel - tolerances), y))
            *pixel = QH_DEFAULT_DELTA;
}

static void compute_row_tolerances(row_comparator *comparator, int y)
{
    const size_t width = comparator->width;
    const uint8_t delta = (uint8_t)MIN(comparator->tolerance.delta, UINT8_MAX);
    if (comparator->tolerance.mode == QH_TOLERANCE_DEFAULT) {
        compute_default_tolerances(comparator, y);
    } else if (comparator->tolerance.mode == QH_TOLERANCE_UNIFORM) {
        memset(comparator->tolerances, delta, width);
    } else {
        const uint8_t *map_row =
            comparator->tolerance.tolerance_map + (size_t)y * (size_t)comparator->expected->width;
        uint8_t *tolerances = comparator->tolerances;
        for (size_t x = 0; x < width; x++)
            tolerances[x] = qh_max_u8(delta, map_row[x]);
    }
}

static void accumulate_row(const row_comparator *comparator, int y, qh_comparison *result)
{
    uint8_t max_delta = 0, max_excess = 0;
    unsigned failing_count = 0;
    for (size_t x = 0; x < comparator->width; x++) {
        max_delta = qh_max_u8(max_delta, comparator->deltas[x]);
        max_excess = qh_max_u8(
            max_excess, qh_subtract_saturated_u8(comparator->deltas[x], comparator->tolerances[x]));
        failing_count += comparator->deltas[x] > comparator->tolerances[x];
    }
    result->max_delta = MAX(result->max_delta, max_delta);
    result->failing_pixel_count += failing_count;
    for (int x = 0; max_excess > result->worst.delta - result->worst.tolerance; x++)
        if (qh_subtract_saturated_u8(comparator->deltas[x], comparator->tolerances[x]) ==
            max_excess) {
            result->worst.x = x;
            result->worst.y = y;
            result->worst.delta = comparator->deltas[x];
            result->worst.tolerance = comparator->tolerances[x];
        }
}

static void classify_row(const uint8_t *deltas, const uint8_t *tolerances, size_t width,
                         uint8_t *mask_row)
{
    for (size_t x = 0; x < width; x++)
        mask_row[x] = (uint8_t)((deltas[x] > 0) + (deltas[x] > tolerances[x]));
}

// `mask_row` is NULL, or a row that is initialized to QH_DIFF_EQUAL.
static void compare_row(row_comparator *comparator, int y, qh_comparison *result, uint8_t *mask_row)
{
    if (comparator->expected->alpha_mode != comparator->actual->alpha_mode ||
        memcmp(qh_image_get_row(comparator->expected, y), qh_image_get_row(comparator->actual, y),
               comparator->width * sizeof(qp_color)) != 0) {
        compute_row_deltas(comparator, y);
        fill_ignored_pixels(comparator, y, comparator->deltas, 0);
        compute_row_tolerances(comparator, y);
        accumulate_row(comparator, y, result);
        if (mask_row)
            classify_row(comparator->deltas, comparator->tolerances, comparator->width, mask_row);
    }
    if (mask_row)
        fill_ignored_pixels(comparator, y, mask_row, QH_DIFF_IGNORED);
}

// The pixels that only one image has start as failing, and all others as equal.
static qh_diff_mask create_mask(const qh_image *a, const qh_image *b)
{
    qh_diff_mask mask = {MAX(a->width, b->width), MAX(a->height, b->height), nullptr};
    mask.values = qh_alloc((size_t)mask.width, (size_t)mask.height);
    for (int y = 0; y < mask.height; y++) {
        const int common_width = y < MIN(a->height, b->height) ? MIN(a->width, b->width) : 0;
        memset(qh_diff_mask_get_row(&mask, y) + common_width, QH_DIFF_FAILING,
               (size_t)(mask.width - common_width));
    }
    return mask;
}

// Counts the failing pixels again, after some have been reclassified as tolerated in `mask`.
static void recount_failures(row_comparator *comparator, const qh_diff_mask *mask,
                             qh_comparison *result)
{
    result->failing_pixel_count = 0;
    result->worst = (typeof(result->worst)){};
    for (int y = 0; y < mask->height; y++) {
        const uint8_t *mask_row = qh_diff_mask_get_row(mask, y);
        if (!memchr(mask_row, QH_DIFF_FAILING, comparator->width))
            continue;
        compute_row_deltas(comparator, y);
        for (size_t x = 0; x < comparator->width; x++)
            comparator->deltas[x] = mask_row[x] == QH_DIFF_FAILING ? comparator->deltas[x] : 0;
        compute_row_tolerances(comparator, y);
        accumulate_row(comparator, y, result);
    }
}

// An allowance costs several times as much as the comparison, so it runs only if it can change a
// mismatch into a match.
static void apply_allowances(row_comparator *comparator, qh_diff_mask *mask, qh_comparison *result)
{
    for (qh_allowance allowance = QH_ALLOW_ROUNDING; allowance <= comparator->tolerance.allowance;
         allowance++) {
        if (result->failing_pixel_count <= result->max_outliers ||
            (allowance == QH_ALLOW_ROUNDING && result->max_delta > QH_MAX_ROUNDING_DELTA &&
             result->max_outliers == 0))
            continue;
        qh_tolerate_edge_changes(comparator->expected, comparator->actual, allowance, mask);
        recount_failures(comparator, mask, result);
    }
}

// `mask` may be NULL only if `tolerance` has no allowance.
static qh_comparison compare_pixels(const qh_image *expected, const qh_image *actual,
                                    const qh_tolerance *tolerance, qh_diff_mask *mask)
{
    if (mask)
        *mask = create_mask(expected, actual);
    row_comparator comparator = create_comparator(expected, actual, tolerance);
    qh_comparison result = {.same_size = true, .max_outliers = comparator.tolerance.max_outliers};
    for (int y = 0; y < MIN(expected->height, actual->height); y++)
        compare_row(&comparator, y, &result, mask ? qh_diff_mask_get_row(mask, y) : nullptr);
    if (expected->width == actual->width && expected->height == actual->height) {
        if (mask)
            apply_allowances(&comparator, mask, &result);
        result.match = result.failing_pixel_count <= result.max_outliers;
    } else {
        result =
            (qh_comparison){.max_delta = UINT8_MAX,
                            .failing_pixel_count = (size_t)MAX(expected->width, actual->width) *
                                                   (size_t)MAX(expected->height, actual->height)};
    }
    free_comparator(&comparator);
    return result;
}

bool qh_is_image_invisible(const qh_image *image)
{
    for (int y = 0; image->alpha_mode == QH_ALPHA_STRAIGHT && y < image->height; y++) {
        const qp_color *row = qh_image_get_row(image, y);
        uint8_t alpha_bits = 0;
        for (int x = 0; x < image->width; x++)
            alpha_bits |= row[x].a;
        if (alpha_bits)
            return false;
    }
    return image->alpha_mode == QH_ALPHA_STRAIGHT;
}

qh_comparison qh_compare_images_with_mask(const qh_image *expected, const qh_image *actual,
                                          const qh_tolerance *tolerance, qh_diff_mask *mask)
{
    // A capture of a window often has an alpha of 0 everywhere, and premultiplication would erase
    // its content. Images that are marked as premultiplied are compared by their stored values.
    const bool is_invisible =
        expected != actual && qh_is_image_invisible(expected) && qh_is_image_invisible(actual);
    qh_image expected_view = *expected, actual_view = *actual;
    if (is_invisible)
        expected_view.alpha_mode = actual_view.alpha_mode = QH_ALPHA_PREMULTIPLIED;
    qh_diff_mask scratch_mask = {};
    if (!mask && tolerance && tolerance->allowance != QH_ALLOW_NOTHING)
        mask = &scratch_mask;
    const qh_comparison result = compare_pixels(&expected_view, &actual_view, tolerance, mask);
    free(scratch_mask.values);
    return result;
}

qh_comparison qh_compare_images(const qh_image *expected, const qh_image *actual,
                                const qh_tolerance *tolerance)
{
    return qh_compare_images_with_mask(expected, actual, tolerance, nullptr);
}

char *qh_comparison_format_mismatch(const qh_comparison *comparison, const qh_image *expected,
                                    const qh_image *actual)
{
    if (!comparison->same_size)
        return qh_format_string("the size is %dx%d, but %dx%d is expected", actual->width,
                                actual->height, expected->width, expected->height);
    const size_t count = comparison->failing_pixel_count;
    char allowed[48] = "";
    if (comparison->max_outliers)
        snprintf(allowed, sizeof allowed, " (%zu allowed)", comparison->max_outliers);
    return qh_format_string("%zu %s the tolerance%s; maximum delta %d at (%d, %d), tolerance %d",
                            count, count == 1 ? "pixel exceeds" : "pixels exceed", allowed,
                            comparison->worst.delta, comparison->worst.x, comparison->worst.y,
                            comparison->worst.tolerance);
}

json_t *qh_comparison_to_json(const qh_comparison *comparison)
{
    json_t *object =
        json_pack("{sb si sI}", "match", comparison->match, "max_delta", comparison->max_delta,
                  "pixels", (json_int_t)comparison->failing_pixel_count);
    if (!comparison->match)
        json_object_set_new(object, "cause", json_string(comparison->same_size ? "other" : "size"));
    if (!comparison->match && comparison->same_size)
        json_object_set_new(object, "worst",
                            json_pack("{si si si si}", "x", comparison->worst.x, "y",
                                      comparison->worst.y, "delta", comparison->worst.delta,
                                      "limit", comparison->worst.tolerance));
    return object;
}
