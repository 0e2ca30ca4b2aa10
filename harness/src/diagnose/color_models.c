#include "diagnose/color_models.h"

#include "diagnose/least_squares.h"

#include <math.h>

static constexpr int CHANNEL_COUNT = 4;
static constexpr int ALPHA_CHANNEL = 3;
static constexpr int MIN_SAMPLE_COUNT = 12;
static constexpr int MIN_APPROXIMATE_SAMPLE_COUNT = 64;
static constexpr int MAX_BACKGROUND_DISTANCE_PX = 32;
static constexpr int SEARCH_SAMPLE_COUNT = 32;

typedef struct sample_range {
    const qh_pixel_sample *items;
    size_t count;
} sample_range;

static qh_lsq_vector compute_color_difference(qp_color from, qp_color to)
{
    return (qh_lsq_vector){{to.r - from.r, to.g - from.g, to.b - from.b, to.a - from.a}};
}

static sample_range get_region_samples(const qh_pixel_samples *samples, size_t region)
{
    const size_t start = region ? samples->region_ends[region - 1] : 0;
    return (sample_range){samples->changed.items + start, samples->region_ends[region] - start};
}

// A color change affects the center of a stroke more than its edge. An unchanged pixel with more
// ink than its failing neighbor therefore contradicts that model.
static bool has_unchanged_stroke_centers(const qh_pixel_samples *samples)
{
    size_t unchanged_count = 0;
    for (const qh_pixel_sample *sample = samples->changed.items;
         sample < samples->changed.items + samples->changed.count; sample++)
        for (int x = sample->x - 1; x <= sample->x + 1; x += 2)
            unchanged_count += qh_get_pixel_ink(samples, samples->expected, x, sample->y) >
                                   qh_compute_ink(samples, sample->expected) &&
                               sample->diff_class == QH_DIFF_FAILING &&
                               qh_diff_mask_get_row(samples->mask, sample->y)[x] == QH_DIFF_EQUAL;
    return unchanged_count * 5 > samples->changed.count;
}

// Returns the nearest pixel in the column of `sample` that has not changed. If the color of the
// text has changed, that pixel shows what lies behind the text.
static qp_color find_local_background(const qh_pixel_samples *samples,
                                      const qh_pixel_sample *sample)
{
    for (int distance = 1; distance <= MAX_BACKGROUND_DISTANCE_PX; distance++)
        for (int y = sample->y - distance; y <= sample->y + distance; y += 2 * distance)
            if (y >= 0 && y < samples->mask->height &&
                qh_diff_mask_get_row(samples->mask, y)[sample->x] == QH_DIFF_EQUAL)
                return qh_image_get_premultiplied_pixel(samples->expected, sample->x, y);
    return samples->background_color;
}

typedef struct recolor_fit {
    double change, residual; ///< These are sums of squares.
    size_t erased_count;     ///< The samples that now have the color of their background.
} recolor_fit;

// The model is that each channel's change is a linear function of the expected pixel's offset from
// the background color.
static recolor_fit fit_recolor_model(const qh_pixel_samples *samples, bool uses_local_background)
{
    recolor_fit fit = {};
    for (size_t region = 0; region < samples->region_count; region++) {
        const sample_range range = get_region_samples(samples, region);
        qh_lsq_system system = {};
        for (const qh_pixel_sample *sample = range.items; sample < range.items + range.count;
             sample++) {
            const qp_color background = uses_local_background
                                            ? find_local_background(samples, sample)
                                            : samples->background_color;
            qh_lsq_add_observation(&system, compute_color_difference(background, sample->expected),
                                   compute_color_difference(sample->expected, sample->actual));
            fit.erased_count +=
                qh_compute_color_delta(background, sample->actual) <= QH_DEFAULT_DELTA;
        }
        const qh_lsq_solution solution = qh_lsq_solve_system(system, 2 * (double)range.count);
        fit.change += solution.total;
        fit.residual += solution.residual;
    }
    return fit;
}

bool qh_is_recolored(const qh_pixel_samples *samples)
{
    const recolor_fit fit = fit_recolor_model(samples, false);
    const double count = (double)samples->changed.count;
    const double rounding = fmin(2 * count, 0.3 * count + 0.04 * fit.change);
    return count >= MIN_SAMPLE_COUNT && fit.residual <= rounding + 0.001 * fit.change &&
           !has_unchanged_stroke_centers(samples);
}

bool qh_is_approximately_recolored(const qh_pixel_samples *samples)
{
    const recolor_fit fit = fit_recolor_model(samples, true);
    // Erasing the text is a linear change too.
    return samples->changed.count >= MIN_APPROXIMATE_SAMPLE_COUNT &&
           fit.residual <= 0.06 * fit.change && fit.erased_count * 2 < samples->changed.count;
}

/// Text of color F and coverage t adds F * t to the attenuated background. With alpha applied twice
/// it adds F * t * t. If `squares_coverage` is set, the attenuation uses t * t too.
typedef struct double_alpha_model {
    qp_color background;
    bool squares_coverage;
    double full_ink; ///< The delta from the background to F. Thin text never reaches it.
} double_alpha_model;

/// Returns the largest error of the model in any channel, in levels.
static double compute_model_error(const double_alpha_model *model, const qh_pixel_sample *sample)
{
    const qh_lsq_vector change = compute_color_difference(sample->expected, sample->actual);
    const qh_lsq_vector ink = compute_color_difference(model->background, sample->expected),
                        background = compute_color_difference((qp_color){}, model->background);
    const double t = qh_compute_color_delta(sample->expected, model->background) / model->full_ink;
    double max_error = 0;
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        const double added =
            channel == ALPHA_CHANNEL ? 0 : ink.values[channel] + background.values[channel] * t;
        const double error =
            fabs(change.values[channel] +
                 (model->squares_coverage ? ink.values[channel] : added) * (1 - t));
        max_error = MAX(max_error, error);
    }
    return max_error;
}

// Fits `full_ink` by a grid search. Each round narrows the range around the best value so far.
static void fit_full_ink(double_alpha_model *model, sample_range range)
{
    double low = 1, high = UINT8_MAX;
    for (size_t i = 0; i < range.count; i++)
        low = fmax(low, qh_compute_color_delta(range.items[i].expected, model->background));
    for (int round = 0; round < 4; round++) {
        const double step = (high - low) / 6;
        double best = low, min_cost = INFINITY;
        for (int k = 0; k <= 6; k++) {
            model->full_ink = low + k * step;
            double cost = 0;
            for (size_t i = 0; i < range.count; i += range.count / SEARCH_SAMPLE_COUNT + 1)
                cost += compute_model_error(model, &range.items[i]);
            if (cost < min_cost) {
                min_cost = cost;
                best = model->full_ink;
            }
        }
        model->full_ink = best;
        low = fmax(low, best - step);
        high = fmin(high, best + step);
    }
}

// The model is wrong where glyphs overlap, so one eighth of the samples may deviate from it.
static bool fits_double_alpha_model(const qh_pixel_samples *samples, double_alpha_model model)
{
    const size_t max_outliers = samples->changed.count / 8;
    size_t outlier_count = 0;
    for (size_t region = 0; region < samples->region_count && outlier_count <= max_outliers;
         region++) {
        const sample_range range = get_region_samples(samples, region);
        fit_full_ink(&model, range);
        for (size_t i = 0; i < range.count; i++) {
            const qh_pixel_sample *sample = &range.items[i];
            outlier_count +=
                compute_model_error(&model, sample) >
                fmin(2.5, 1 + qh_compute_color_delta(sample->expected, sample->actual) / 24.0);
        }
    }
    return samples->changed.count >= MIN_SAMPLE_COUNT && outlier_count <= max_outliers;
}

bool qh_is_alpha_applied_twice(const qh_pixel_samples *samples)
{
    return fits_double_alpha_model(samples, (double_alpha_model){samples->background_color,
                                                                 .squares_coverage = false}) ||
           fits_double_alpha_model(
               samples, (double_alpha_model){samples->background_color, .squares_coverage = true});
}
