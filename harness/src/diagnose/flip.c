#include "diagnose/flip.h"

// A few pixels are symmetric by chance.
static constexpr size_t MIN_SAMPLE_COUNT = 32;

typedef struct flip_kind {
    bool mirrors_x, mirrors_y;
    const char *detail;
} flip_kind;

// The error is symmetric, so that ink that is merely missing cannot match mirrored background.
static bool explains_changes(const qh_pixel_samples *samples, qh_rect area, const flip_kind *flip)
{
    int64_t change = 0, error = 0;
    for (size_t i = 0; i < samples->changed.count; i++) {
        const qh_pixel_sample *sample = &samples->changed.items[i];
        const int x = flip->mirrors_x ? 2 * area.x + area.width - 1 - sample->x : sample->x;
        const int y = flip->mirrors_y ? 2 * area.y + area.height - 1 - sample->y : sample->y;
        change += qh_compute_color_delta(sample->expected, sample->actual);
        error += qh_compute_color_delta(sample->expected,
                                        qh_image_get_premultiplied_pixel(samples->actual, x, y)) +
                 qh_compute_color_delta(sample->actual,
                                        qh_image_get_premultiplied_pixel(samples->expected, x, y));
    }
    return error * 8 < change;
}

bool qh_find_flip(const qh_pixel_samples *samples, qh_rect area, qh_finding *finding)
{
    static const flip_kind flips[] = {
        {false, true, "the rows are in reverse order (upside down)"},
        {true, false, "the columns are in reverse order (mirrored)"},
        {true, true, "the rows and the columns are in reverse order (rotated by 180 degrees)"},
    };
    for (size_t i = 0; samples->changed.count >= MIN_SAMPLE_COUNT && i < QH_COUNT(flips); i++)
        if (explains_changes(samples, area, &flips[i])) {
            finding->detail = flips[i].detail;
            return true;
        }
    return false;
}
