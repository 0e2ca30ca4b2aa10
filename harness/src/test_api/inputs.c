#include "test_api/inputs.h"

#include "support/memory.h"

bool qh_read_test_pixels(const qp_test_pixels *pixels, qh_image *image, qh_error *error)
{
    // Each layout gives the size of a pixel and the byte offset of each channel. If `a` equals
    // `bytes`, the format has no alpha.
    static const struct pixel_layout {
        size_t bytes, r, g, b, a;
    } layouts[] = {{4, 0, 1, 2, 3}, {4, 2, 1, 0, 3}, {3, 0, 1, 2, 3}, {1, 0, 0, 0, 1}};
    if (!pixels->data || pixels->width_px < 1 || pixels->height_px < 1 ||
        (size_t)pixels->format >= QH_COUNT(layouts))
        return qh_fail(error, "pixels needs non-NULL data, a positive size and a valid format");
    const struct pixel_layout *layout = &layouts[pixels->format];
    const size_t min_row_bytes = layout->bytes * (size_t)pixels->width_px;
    const size_t row_bytes = pixels->row_bytes ? pixels->row_bytes : min_row_bytes;
    if (row_bytes < min_row_bytes)
        return qh_fail(error, "row_bytes is %zu, but a row needs %zu bytes", row_bytes,
                       min_row_bytes);
    if (!qh_image_create(image, pixels->width_px, pixels->height_px,
                         pixels->premultiplied ? QH_ALPHA_PREMULTIPLIED : QH_ALPHA_STRAIGHT, error))
        return false;
    for (int y = 0; y < image->height; y++) {
        const uint8_t *source = pixels->data + (size_t)y * row_bytes;
        qp_color *row = qh_image_get_row(image, pixels->bottom_up ? image->height - 1 - y : y);
        for (int x = 0; x < image->width; x++, source += layout->bytes)
            row[x] = (qp_color){source[layout->r], source[layout->g], source[layout->b],
                                layout->a < layout->bytes ? source[layout->a] : UINT8_MAX};
    }
    return true;
}

bool qh_has_custom_tolerance(const qp_test_expectation *expectation)
{
    return expectation->delta || expectation->outliers || expectation->ignored_count ||
           expectation->allow != QP_TEST_ALLOW_DEFAULT;
}

static bool validate_expectation(const qp_test_expectation *expectation, qh_error *error)
{
    if (expectation->delta < 0)
        return qh_fail(error, "delta %d is negative", expectation->delta);
    if (expectation->ignored_count && !expectation->ignored)
        return qh_fail(error, "ignored_count is %zu, but ignored is NULL",
                       expectation->ignored_count);
    if ((unsigned)expectation->allow > QP_TEST_ALLOW_ANTIALIASING)
        return qh_fail(error, "allow %d is not a qp_test_allow", (int)expectation->allow);
    if (qh_has_custom_tolerance(expectation) && (!expectation->why || !expectation->why[0]))
        return qh_fail(error, "a tolerance needs a reason in `why`");
    return true;
}

bool qh_read_test_tolerance(const qp_test_expectation *expectation, qh_tolerance *tolerance,
                            qh_error *error)
{
    if (!validate_expectation(expectation, error))
        return false;
    qh_rect *ignored = qh_alloc(expectation->ignored_count, sizeof *ignored);
    for (size_t i = 0; i < expectation->ignored_count; i++)
        ignored[i] = (qh_rect){expectation->ignored[i].x, expectation->ignored[i].y,
                               expectation->ignored[i].width, expectation->ignored[i].height};
    *tolerance = (qh_tolerance){
        .mode = expectation->delta ? QH_TOLERANCE_UNIFORM : QH_TOLERANCE_DEFAULT,
        .delta = expectation->delta,
        .max_outliers = expectation->outliers,
        .ignored = ignored,
        .ignored_count = expectation->ignored_count,
        .allowance = expectation->delta ? QH_ALLOW_NOTHING : QH_ALLOW_ROUNDING,
    };
    if (expectation->allow == QP_TEST_ALLOW_ANTIALIASING)
        tolerance->allowance = QH_ALLOW_ANTIALIASING;
    return true;
}
