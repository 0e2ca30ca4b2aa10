// A block-matching search finds the integer offset, and one Lucas-Kanade step finds the fraction.
#include "diagnose/shift.h"

#include "diagnose/least_squares.h"

#include <math.h>

static constexpr int SEARCH_RADIUS_PX = 6;
static constexpr int SEARCH_SAMPLE_COUNT = 96;

typedef struct pixel_offset {
    int x, y;
} pixel_offset;

typedef struct shift_search {
    const qh_pixel_samples *samples;
    pixel_offset best_offset;
    int64_t best_cost;
} shift_search;

// The cost is symmetric: the old ink of each changed pixel must appear in the actual image, and its
// new ink in the expected image. With one direction alone, a missing glyph would match shifted
// background.
static void try_offset(shift_search *search, pixel_offset offset)
{
    const qh_pixel_samples *samples = search->samples;
    const size_t step = samples->changed.count / SEARCH_SAMPLE_COUNT + 1;
    int64_t cost = 0;
    for (size_t i = 0; i < samples->changed.count && cost < search->best_cost; i += step) {
        const qh_pixel_sample *sample = &samples->changed.items[i];
        const int forward_error =
            qh_compute_ink(samples, sample->expected) -
            qh_get_pixel_ink(samples, samples->actual, sample->x + offset.x, sample->y + offset.y);
        const int backward_error = qh_compute_ink(samples, sample->actual) -
                                   qh_get_pixel_ink(samples, samples->expected,
                                                    sample->x - offset.x, sample->y - offset.y);
        cost += forward_error * forward_error + backward_error * backward_error;
    }
    if (cost < search->best_cost) {
        search->best_offset = offset;
        search->best_cost = cost;
    }
}

static void try_offsets_around(shift_search *search, pixel_offset center, int radius)
{
    for (int y = -radius; y <= radius; y++)
        for (int x = -radius; x <= radius; x++)
            try_offset(search, (pixel_offset){center.x + x, center.y + y});
}

static bool has_changed_ink(const qh_pixel_samples *samples, const qh_image *image, int x, int y)
{
    return qh_diff_mask_get_row(samples->mask, y)[x] == QH_DIFF_FAILING &&
           qh_get_pixel_ink(samples, image, x, y) > QH_DEFAULT_DELTA;
}

/// Returns the bounds of the ink that `image` has at the failing pixels inside `search_area`.
static qh_rect compute_ink_bounds(const qh_pixel_samples *samples, const qh_image *image,
                                  qh_rect search_area)
{
    qh_rect bounds = {};
    for (int y = search_area.y; y < search_area.y + search_area.height; y++) {
        int left = search_area.x, right = search_area.x + search_area.width;
        while (left < right && !has_changed_ink(samples, image, left, y))
            left++;
        while (left < right && !has_changed_ink(samples, image, right - 1, y))
            right--;
        if (left < right)
            bounds = qh_union_rects(bounds, (qh_rect){left, y, right - left, 1});
    }
    return bounds;
}

// A large shift moves the corners of the ink bounds, unless the edge of the image clips them, so
// each corner gives a candidate offset.
static void try_corner_offsets(shift_search *search)
{
    const qh_pixel_samples *samples = search->samples;
    const qh_rect expected_bounds = compute_ink_bounds(samples, samples->expected, samples->bounds);
    const qh_rect actual_bounds = compute_ink_bounds(samples, samples->actual, samples->bounds);
    const int x_offsets[] = {actual_bounds.x - expected_bounds.x,
                             actual_bounds.x + actual_bounds.width - expected_bounds.x -
                                 expected_bounds.width};
    const int y_offsets[] = {actual_bounds.y - expected_bounds.y,
                             actual_bounds.y + actual_bounds.height - expected_bounds.y -
                                 expected_bounds.height};
    for (int corner = 0; corner < 4; corner++)
        try_offsets_around(search, (pixel_offset){x_offsets[corner % 2], y_offsets[corner / 2]}, 1);
}

// Adds one observation. The output is the difference at `point`, smoothed over 3x3 pixels. The
// inputs are the two gradients, which model a shift, and the two second derivatives, which model
// the blur of a filtered shift.
static void add_observation(qh_lsq_system *system, const qh_pixel_samples *samples,
                            pixel_offset point, pixel_offset offset)
{
    int gradient_x = 0, gradient_y = 0, curvature_x = 0, curvature_y = 0, difference = 0;
    for (int row = -1; row <= 1; row++)
        for (int column = -1; column <= 1; column++) {
            const int before =
                qh_get_pixel_ink(samples, samples->expected, point.x + column, point.y + row);
            const int after = qh_get_pixel_ink(
                samples, samples->actual, point.x + offset.x + column, point.y + offset.y + row);
            const int weight_x = 2 - abs(column), weight_y = 2 - abs(row);
            gradient_x += (before + after) * column * weight_y;
            gradient_y += (before + after) * row * weight_x;
            curvature_x += (before + after) * (column ? 1 : -2) * weight_y;
            curvature_y += (before + after) * (row ? 1 : -2) * weight_x;
            difference += (before - after) * weight_x * weight_y;
        }
    qh_lsq_add_observation(system,
                           (qh_lsq_vector){{gradient_x, gradient_y, curvature_x, curvature_y}},
                           (qh_lsq_vector){{difference}});
}

static qh_lsq_solution fit_subpixel_shift(const qh_pixel_samples *samples, pixel_offset offset)
{
    qh_lsq_system system = {};
    for (size_t i = 0; i < samples->changed.count; i++) {
        // Odd samples are treated as positions in the actual image, and even ones in the expected
        // image.
        const qh_pixel_sample *sample = &samples->changed.items[i];
        const int is_backward = (int)(i % 2);
        add_observation(
            &system, samples,
            (pixel_offset){sample->x - is_backward * offset.x, sample->y - is_backward * offset.y},
            offset);
    }
    return qh_lsq_solve_system(system, 1e-3 * (system.sums[0][0] + system.sums[1][1]));
}

// Returns the largest fraction of the squared difference that may remain after the shift is undone.
// Small text aliases and leaves a large residual, which is accepted if the total ink is conserved.
// A different glyph does not conserve it.
static double get_max_residual_fraction(const qh_finding *finding, double length)
{
    if (fabs(finding->ink_gained - finding->ink_lost) >
        0.03 * (finding->ink_gained + finding->ink_lost))
        return 0.06;
    // A subpixel shift causes a small difference, so its relative residual is larger.
    return length < 1 ? 0.35 : 0.2;
}

// Adds the subpixel part to `integer_offset`, and stores the shift if it explains the changes.
static bool refine_shift(const qh_pixel_samples *samples, pixel_offset integer_offset,
                         const qh_lsq_solution *unshifted, qh_finding *finding)
{
    const qh_lsq_solution solution = integer_offset.x || integer_offset.y
                                         ? fit_subpixel_shift(samples, integer_offset)
                                         : *unshifted;
    const double x = integer_offset.x + solution.weights.values[0],
                 y = integer_offset.y + solution.weights.values[1];
    const double length = fmax(fabs(x), fabs(y));
    if (solution.residual > get_max_residual_fraction(finding, length) * unshifted->total ||
        length < 1.0 / 16)
        return false;
    const double step = length < 1.0 / 8 ? 1.0 / 8 : 1.0 / 4;
    finding->shift_x = qh_round_to_multiple(x, step);
    finding->shift_y = qh_round_to_multiple(y, step);
    return true;
}

bool qh_find_shift(const qh_pixel_samples *samples, qh_finding *finding)
{
    shift_search search = {samples, .best_cost = INT64_MAX};
    // The nearest offsets come first, so that the shortest offset wins a tie and the others
    // terminate early.
    try_offset(&search, (pixel_offset){});
    try_offsets_around(&search, (pixel_offset){}, 1);
    try_offsets_around(&search, (pixel_offset){}, SEARCH_RADIUS_PX);
    if (search.best_cost == 0 && (search.best_offset.x || search.best_offset.y)) {
        finding->shift_x = search.best_offset.x;
        finding->shift_y = search.best_offset.y;
        return true;
    }
    const qh_lsq_solution unshifted = fit_subpixel_shift(samples, (pixel_offset){});
    const bool is_near = abs(search.best_offset.x) <= 1 && abs(search.best_offset.y) <= 1;
    if (is_near && refine_shift(samples, search.best_offset, &unshifted, finding))
        return true;
    try_corner_offsets(&search);
    return refine_shift(samples, search.best_offset, &unshifted, finding);
}
