#include "compare/tolerance_validation.h"

#include "support/memory.h"

#include <string.h>
#include <sys/param.h>

// The ignored rectangles may overlap, so each row is marked in `is_ignored`, a scratch buffer.
static size_t count_compared_pixels_in_row(const qh_tolerance *tolerance, int width, int y,
                                           bool *is_ignored)
{
    memset(is_ignored, false, (size_t)width);
    for (size_t i = 0; i < tolerance->ignored_count; i++) {
        const qh_rect rect = tolerance->ignored[i];
        const int64_t left = MAX(rect.x, 0), right = MIN((int64_t)rect.x + rect.width, width);
        if (y >= rect.y && (int64_t)y - rect.y < rect.height && left < right)
            memset(is_ignored + left, true, (size_t)(right - left));
    }
    size_t count = 0;
    for (int x = 0; x < width; x++)
        count += !is_ignored[x];
    return count;
}

bool qh_validate_tolerance(const qh_tolerance *tolerance, int width, int height, qh_error *error)
{
    if (tolerance->delta >= UINT8_MAX)
        return qh_fail(error, "a delta of %d allows every color, so the comparison cannot fail",
                       tolerance->delta);
    bool *is_ignored = qh_alloc((size_t)width, sizeof *is_ignored);
    size_t compared_count = 0;
    for (int y = 0; y < height && compared_count <= tolerance->max_outliers; y++)
        compared_count += count_compared_pixels_in_row(tolerance, width, y, is_ignored);
    free(is_ignored);
    if (compared_count == 0)
        return qh_fail(error,
                       "the ignored rectangles cover the whole %dx%d image, so the comparison "
                       "cannot fail",
                       width, height);
    return compared_count > tolerance->max_outliers ||
           qh_fail(error,
                   "%zu outliers allow all of the %zu compared pixels, so the comparison cannot "
                   "fail",
                   tolerance->max_outliers, compared_count);
}
