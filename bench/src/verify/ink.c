#include "verify/ink.h"

#include "support/memory.h"

#include <math.h>

static constexpr int WINDOW_WIDTH_PX = 32;
static constexpr int WINDOW_HEIGHT_PX = 16;
// Windows overlap, so that a defect cannot hide on the edge between two of them.
static constexpr int STEPS_PER_WINDOW = 4;
// Renderers round advances and positions differently.
static constexpr int TOLERANCE_X_PX = 3;
// The absolute tolerances, in pixels of full contrast: for noise, and for one uncovered stem.
static constexpr int NOISE_INK = 2;
static constexpr int STEM_INK = 14;
static constexpr double BAND_RELATIVE_TOLERANCE = 0.05;
static constexpr double WINDOW_RELATIVE_TOLERANCE = 0.12;
static constexpr double MAX_INK_SCALE = 1.25;

/// Each value is the total ink of one channel above and to the left of a pixel corner.
typedef struct summed_area_table {
    uint32_t *values;
    int width, height;
} summed_area_table;

typedef struct channel_comparison {
    const char *name;
    summed_area_table expected, actual;
    int tolerance_y_px, absolute_tolerance;
    double ink_scale; ///< The factor by which all actual ink exceeds the expected ink.
} channel_comparison;

static void build_summed_area_table(const qh_image *image, qp_color background,
                                    size_t channel_index, summed_area_table *out)
{
    const int background_value = ((const uint8_t *)&background)[channel_index];
    for (int y = 0; y < image->height; y++) {
        const uint8_t *values = (const uint8_t *)qh_image_get_row(image, y) + channel_index;
        const uint32_t *above = out->values + y * (out->width + 1);
        uint32_t *below = out->values + (y + 1) * (out->width + 1), left = 0;
        for (int x = 0; x < image->width; x++) {
            left += (uint32_t)abs(values[x * 4] - background_value);
            below[x + 1] = above[x + 1] + left;
        }
    }
}

static uint32_t get_clamped_sum(const summed_area_table *ink, int x, int y)
{
    x = x < 0 ? 0 : x > ink->width ? ink->width : x;
    y = y < 0 ? 0 : y > ink->height ? ink->height : y;
    return ink->values[y * (ink->width + 1) + x];
}

// Returns the ink in `rect` grown by `dx` and `dy` on each side, in pixels of full contrast.
static double sum_ink(const summed_area_table *ink, qh_rect rect, int dx, int dy)
{
    const int left = rect.x - dx, top = rect.y - dy;
    const int right = rect.x + rect.width + dx, bottom = rect.y + rect.height + dy;
    return (get_clamped_sum(ink, right, bottom) - get_clamped_sum(ink, left, bottom) -
            get_clamped_sum(ink, right, top) + get_clamped_sum(ink, left, top)) /
           255.0;
}

static bool compare_region(const channel_comparison *channel, qh_rect rect, int tolerance_y_px,
                           double relative_tolerance, qh_error *error)
{
    const double ink = sum_ink(&channel->actual, rect, 0, 0) / channel->ink_scale;
    const double min_ink = sum_ink(&channel->expected, rect, -TOLERANCE_X_PX, -tolerance_y_px);
    const double max_ink = sum_ink(&channel->expected, rect, TOLERANCE_X_PX, tolerance_y_px);
    return (ink >= min_ink * (1 - relative_tolerance) - channel->absolute_tolerance &&
            ink <= max_ink * (1 + relative_tolerance) + channel->absolute_tolerance) ||
           qh_fail(error,
                   "the %dx%d region centered at (%d, %d) has %.0f ink in the %s channel; "
                   "expected %.0f to %.0f",
                   rect.width, rect.height, rect.x + rect.width / 2, rect.y + rect.height / 2, ink,
                   channel->name, min_ink, max_ink);
}

static double estimate_ink_scale(const channel_comparison *channel)
{
    const qh_rect all = {0, 0, channel->actual.width, channel->actual.height};
    const double scale =
        (sum_ink(&channel->actual, all, 0, 0) + 1) / (sum_ink(&channel->expected, all, 0, 0) + 1);
    return fmin(fmax(scale, 1 / MAX_INK_SCALE), MAX_INK_SCALE);
}

static bool compare_channel(const channel_comparison *channel, qh_error *error)
{
    for (int y = 0; y < channel->actual.height; y += WINDOW_HEIGHT_PX / STEPS_PER_WINDOW) {
        if (!compare_region(channel, (qh_rect){0, y, channel->actual.width, 2 * WINDOW_HEIGHT_PX},
                            1, BAND_RELATIVE_TOLERANCE, error))
            return false;
        for (int x = 0; x < channel->actual.width; x += WINDOW_WIDTH_PX / STEPS_PER_WINDOW)
            if (!compare_region(channel, (qh_rect){x, y, WINDOW_WIDTH_PX, WINDOW_HEIGHT_PX},
                                channel->tolerance_y_px, WINDOW_RELATIVE_TOLERANCE, error))
                return false;
    }
    return true;
}

static bool check_opaque(const qh_image *image, qh_error *error)
{
    for (size_t i = 0; i < qh_image_get_pixel_count(image); i++)
        if (image->pixels[i].a < UINT8_MAX - 4)
            return qh_fail(error, "the pixel at (%zu, %zu) is not opaque", i % (size_t)image->width,
                           i / (size_t)image->width);
    return true;
}

bool bench_compare_ink(const qh_image *expected, const qh_image *actual, qp_color background,
                       bench_ink_tolerance tolerance, qh_error *error)
{
    static const char *const channel_names[] = {"red", "green", "blue"};
    const int width = actual->width, height = actual->height;
    const size_t corner_count = (size_t)(width + 1) * (size_t)(height + 1);
    channel_comparison channel = {
        .expected = {qh_alloc(corner_count, sizeof(uint32_t)), width, height},
        .actual = {qh_alloc(corner_count, sizeof(uint32_t)), width, height},
        .tolerance_y_px = tolerance.filtered,
        .absolute_tolerance = tolerance.occluded ? STEM_INK : NOISE_INK};
    bool matches = check_opaque(actual, error);
    for (size_t i = 0; matches && i < QH_COUNT(channel_names); i++) {
        channel.name = channel_names[i];
        build_summed_area_table(expected, background, i, &channel.expected);
        build_summed_area_table(actual, background, i, &channel.actual);
        channel.ink_scale = tolerance.scaled ? estimate_ink_scale(&channel) : 1;
        matches = compare_channel(&channel, error);
    }
    free(channel.expected.values);
    free(channel.actual.values);
    return matches;
}
