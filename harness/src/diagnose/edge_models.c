#include "diagnose/edge_models.h"

#include "compare/edge_changes.h"
#include "diagnose/strokes.h"

static int compute_sample_contrast(const qh_pixel_samples *samples, const qh_pixel_sample *sample)
{
    return MAX(qh_compute_pixel_contrast(samples->expected, sample->x, sample->y),
               qh_compute_pixel_contrast(samples->actual, sample->x, sample->y));
}

bool qh_may_be_antialiasing(const qh_pixel_samples *samples)
{
    for (size_t i = 0; i < samples->changed.count; i++) {
        const qh_pixel_sample *sample = &samples->changed.items[i];
        if (sample->diff_class == QH_DIFF_FAILING &&
            !qh_is_antialiasing_delta(qh_compute_color_delta(sample->expected, sample->actual),
                                      compute_sample_contrast(samples, sample)))
            return false;
    }
    return true;
}

qh_edge_displacement qh_measure_edge_displacement(const qh_pixel_samples *samples)
{
    size_t failing_count = 0;
    double failing_delta_squares = 0, failing_contrast_squares = 0;
    for (size_t i = 0; i < samples->changed.count; i++) {
        const qh_pixel_sample *sample = &samples->changed.items[i];
        if (sample->diff_class != QH_DIFF_FAILING)
            continue;
        failing_count++;
        failing_delta_squares += pow(qh_compute_color_delta(sample->expected, sample->actual), 2);
        failing_contrast_squares += pow(compute_sample_contrast(samples, sample), 2);
    }
    double delta_sum = 0, contrast_sum = 0;
    for (size_t i = 0; i < samples->context.count; i++) {
        const qh_pixel_sample *sample = &samples->context.items[i];
        delta_sum += qh_compute_color_delta(sample->expected, sample->actual);
        contrast_sum += compute_sample_contrast(samples, sample);
    }
    return (qh_edge_displacement){sqrt(failing_delta_squares / fmax(failing_contrast_squares, 1)),
                                  delta_sum / fmax(contrast_sum, 1), failing_count};
}

// Returns whether `sample` was background, and has a neighbor that was background and is now
// another color that is not background either. Antialiased shapes have many such pixels.
static bool is_soft_edge(const qh_pixel_samples *samples, const qh_pixel_sample *sample)
{
    const qh_rect area = qh_expand_rect(samples, (qh_rect){sample->x, sample->y, 1, 1}, 1, 1);
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++) {
            const qp_color color = qh_image_get_premultiplied_pixel(samples->actual, x, y);
            if (qh_get_pixel_ink(samples, samples->expected, x, y) == 0 &&
                qh_compute_ink(samples, color) > 0 && !qh_is_same_color(color, sample->actual))
                return true;
        }
    return false;
}

const qh_pixel_sample *qh_find_quad_fill(const qh_pixel_samples *samples)
{
    const qh_pixel_sample *fill = nullptr;
    size_t covered_count = 0, solid_count = 0, erased_count = 0;
    for (size_t i = 0; i < samples->changed.count; i++) {
        const qh_pixel_sample *sample = &samples->changed.items[i];
        const int ink = qh_compute_ink(samples, sample->actual);
        erased_count += ink == 0;
        if (qh_compute_ink(samples, sample->expected) > 0)
            continue;
        covered_count++;
        if (ink >= QH_MIN_STROKE_INK && !is_soft_edge(samples, sample)) {
            solid_count++;
            fill = sample;
        }
    }
    const bool is_filled = covered_count * 5 >= samples->changed.count &&
                           solid_count * 4 >= covered_count * 3 && erased_count * 50 <= solid_count;
    return is_filled ? fill : nullptr;
}
