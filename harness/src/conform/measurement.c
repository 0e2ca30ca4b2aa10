#include "conform/measurement.h"

#include "compare/color_delta.h"
#include "support/image/ink_bounds.h"
#include "support/memory.h"

#include <stdarg.h>
#include <stdio.h>

// Edge noise is sparse if it affects few of the edge pixels, and if the deltas in each 5x5 window
// sum to less than a missing period would give.
static constexpr double MAX_NOISE_FRACTION = 0.05;
static constexpr size_t MIN_DENSE_NOISE_PIXELS = 8;
static constexpr int MAX_WINDOW_DELTA_SUM = 600;

void qh_measurement_add_error(qh_measurement *measurement, double error, const char *format, ...)
{
    measurement->total_error += error;
    if (error <= measurement->max_error)
        return;
    measurement->max_error = error;
    free(measurement->detail);
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&measurement->detail, format, arguments) < 0)
        qh_exit_out_of_memory();
    va_end(arguments);
}

void qh_measurement_free(qh_measurement *measurement)
{
    qh_image_free(&measurement->expected);
    qh_image_free(&measurement->actual);
    free(measurement->detail);
    *measurement = (qh_measurement){};
}

qh_image qh_create_filled_image(int width, int height, qp_color color)
{
    qh_image image;
    if (!qh_image_create(&image, width, height, QH_ALPHA_PREMULTIPLIED, &(qh_error){""}))
        qh_exit_out_of_memory();
    const qp_color premultiplied = qh_premultiply_color(color);
    for (size_t i = 0; i < qh_image_get_pixel_count(&image); i++)
        image.pixels[i] = premultiplied;
    return image;
}

qh_rect qh_get_image_region(const qh_image *image, qh_box box, double margin_px)
{
    const qh_box expanded = {box.left - margin_px, box.top - margin_px, box.right + margin_px,
                             box.bottom + margin_px};
    return qh_box_round_out(
        qh_intersect_boxes(expanded, (qh_box){0, 0, image->width, image->height}));
}

static qh_rect get_window(const qh_image *image, int x, int y, int radius)
{
    return qh_get_image_region(image, (qh_box){x, y, x + 1, y + 1}, radius);
}

static int get_delta(const qh_measurement *measurement, int x, int y)
{
    return qh_compute_color_delta(qh_image_get_row(&measurement->expected, y)[x],
                                  qh_image_get_row(&measurement->actual, y)[x]);
}

// Returns whether a slight displacement of the expected image could explain the actual pixel.
static bool is_edge_noise(const qh_measurement *measurement, int x, int y)
{
    const uint8_t *actual = (const uint8_t *)&qh_image_get_row(&measurement->actual, y)[x];
    const qh_rect neighbors = get_window(&measurement->expected, x, y, 1);
    for (int channel = 0; channel < 4; channel++) {
        bool has_lower = false, has_higher = false;
        for (int row = neighbors.y; row < neighbors.y + neighbors.height; row++)
            for (int column = neighbors.x; column < neighbors.x + neighbors.width; column++) {
                const uint8_t *expected =
                    (const uint8_t *)&qh_image_get_row(&measurement->expected, row)[column];
                has_lower |= expected[channel] <= actual[channel] + QH_ROUNDING_TOLERANCE;
                has_higher |= expected[channel] >= actual[channel] - QH_ROUNDING_TOLERANCE;
            }
        if (!has_lower || !has_higher)
            return false;
    }
    int delta_sum = 0;
    const qh_rect window = get_window(&measurement->expected, x, y, 2);
    for (int row = window.y; row < window.y + window.height; row++)
        for (int column = window.x; column < window.x + window.width; column++)
            delta_sum += get_delta(measurement, column, row);
    return delta_sum <= MAX_WINDOW_DELTA_SUM;
}

static size_t count_edge_pixels(const qh_image *image)
{
    size_t count = 0;
    for (size_t i = 1; i < qh_image_get_pixel_count(image); i++)
        count += !qh_is_same_color(image->pixels[i - 1], image->pixels[i]);
    return count;
}

void qh_compare_pixels(qh_measurement *measurement)
{
    const qh_image *expected = &measurement->expected, *actual = &measurement->actual;
    size_t pixel_count = 0, unexplained_count = 0;
    int max_delta = 0, worst_x = 0, worst_y = 0;
    double delta_sum = 0;
    for (int y = 0; y < expected->height; y++) {
        if (memcmp(qh_image_get_row(expected, y), qh_image_get_row(actual, y),
                   (size_t)expected->width * sizeof(qp_color)) == 0)
            continue;
        for (int x = 0; x < expected->width; x++) {
            const int delta = get_delta(measurement, x, y);
            if (delta <= QH_ROUNDING_TOLERANCE)
                continue;
            pixel_count++;
            delta_sum += delta;
            unexplained_count += unexplained_count < 2 && !is_edge_noise(measurement, x, y);
            if (delta > max_delta) {
                max_delta = delta;
                worst_x = x;
                worst_y = y;
            }
        }
    }
    // One unexplained pixel can be a pixel center that lies exactly on a quad's edge.
    if (unexplained_count < 2 &&
        (pixel_count < MIN_DENSE_NOISE_PIXELS ||
         (double)pixel_count <= MAX_NOISE_FRACTION * (double)count_edge_pixels(expected)))
        return;
    qh_measurement_add_error(measurement, max_delta,
                             "%zu pixels differ, by up to %d levels at (%d, %d)", pixel_count,
                             max_delta, worst_x, worst_y);
    measurement->total_error += delta_sum - max_delta;
}

static bool has_counterpart(const qh_image *image, int x, int y, qh_ink_match match)
{
    if (qh_get_brightness(qh_image_get_row(image, y)[x]) >= match.min_counterpart_level)
        return true;
    const qh_rect window = get_window(image, x, y, match.radius_px);
    for (int row = window.y; row < window.y + window.height; row++)
        for (int column = window.x; column < window.x + window.width; column++)
            if (qh_get_brightness(qh_image_get_row(image, row)[column]) >=
                match.min_counterpart_level)
                return true;
    return false;
}

static void find_unmatched_ink(qh_measurement *measurement, const qh_image *image,
                               const qh_image *other, qh_ink_match match, const char *kind)
{
    qh_rect bounds = {};
    size_t count = 0;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            if (qh_get_brightness(qh_image_get_row(image, y)[x]) >= match.min_level &&
                !has_counterpart(other, x, y, match)) {
                count++;
                bounds = qh_union_rects(bounds, (qh_rect){x, y, 1, 1});
            }
    // The tip of a sharp corner is a pixel or two that a distance field rounds off.
    if (count > 2)
        qh_measurement_add_error(measurement, (double)count,
                                 "%zu pixels of %s ink within %dx%d at (%d, %d)", count, kind,
                                 bounds.width, bounds.height, bounds.x, bounds.y);
}

void qh_find_missing_ink(qh_measurement *measurement, qh_ink_match match)
{
    find_unmatched_ink(measurement, &measurement->expected, &measurement->actual, match, "missing");
}

void qh_find_stray_ink(qh_measurement *measurement, qh_ink_match match)
{
    find_unmatched_ink(measurement, &measurement->actual, &measurement->expected, match, "stray");
}

void qh_compare_shapes(qh_measurement *measurement, int radius_px)
{
    qh_find_missing_ink(measurement, qh_get_solid_ink_match(radius_px));
    qh_find_stray_ink(measurement, qh_get_solid_ink_match(radius_px));
}

static double get_coverage(const qh_image *image, int x, int y)
{
    return qh_image_get_row(image, y)[x].g / 255.0;
}

qh_ink_moments qh_compute_ink_moments(const qh_image *image, qh_rect region)
{
    qh_ink_moments moments = {.centroid_x = region.x, .centroid_y = region.y};
    double sum_x = 0, sum_y = 0;
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++) {
            const double coverage = get_coverage(image, x, y);
            moments.area += coverage;
            moments.edge_area += coverage * (1 - coverage);
            sum_x += coverage * (x + 0.5);
            sum_y += coverage * (y + 0.5);
            if (x > region.x && y > region.y)
                moments.perimeter += fabs(coverage - get_coverage(image, x - 1, y)) +
                                     fabs(coverage - get_coverage(image, x, y - 1));
        }
    if (moments.area > 0) {
        moments.centroid_x = sum_x / moments.area;
        moments.centroid_y = sum_y / moments.area;
    }
    return moments;
}
