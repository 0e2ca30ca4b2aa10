#include "diagnose/strokes.h"

#include "support/vectorized.h"

// A scan along one row is a serial dependency, so this many rows are scanned side by side.
static constexpr size_t STRIP_ROW_COUNT = 32;

/// Counts the strokes along parallel scan lines. The hysteresis is relative to the peak, so the
/// count does not depend on a stroke's width or intensity.
typedef struct scan_lines {
    uint8_t *extremes;     ///< The maximum ink inside a stroke, and the minimum between strokes.
    uint8_t *inside_masks; ///< UINT8_MAX inside a stroke, and otherwise 0.
} scan_lines;

static scan_lines create_scan_lines(size_t count)
{
    uint8_t *block = qh_alloc(2, count);
    return (scan_lines){block, block + count};
}

// Advances the lines from index `first` by one pixel each, and returns how many enter a stroke.
[[gnu::always_inline]] static inline unsigned
advance_scan_lines(scan_lines lines, size_t first, const uint8_t *restrict inks, size_t count)
{
    uint8_t *restrict extremes = lines.extremes + first;
    uint8_t *restrict inside_masks = lines.inside_masks + first;
    unsigned crossing_count = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t ink = inks[i], extreme = extremes[i], was_inside = inside_masks[i];
        const uint8_t stays = ink > extreme / 2 ? UINT8_MAX : 0,
                      enters = ((ink / 2 >= extreme) & (ink >= QH_MIN_STROKE_INK)) ? UINT8_MAX : 0;
        const uint8_t is_inside = (uint8_t)((was_inside & stays) | (~was_inside & enters));
        const uint8_t larger = MAX(extreme, ink), smaller = MIN(extreme, ink);
        extremes[i] = (uint8_t)((is_inside & larger) | (~is_inside & smaller));
        inside_masks[i] = is_inside;
        crossing_count += (uint8_t)(is_inside & ~was_inside & 1);
    }
    return crossing_count;
}

// `strip` holds STRIP_ROW_COUNT rows of `width` inks.
QH_VECTORIZED static unsigned count_row_crossings(const uint8_t *strip, size_t width)
{
    uint8_t extremes[STRIP_ROW_COUNT] = {}, inside_masks[STRIP_ROW_COUNT] = {};
    uint8_t *columns = qh_realloc(nullptr, width, STRIP_ROW_COUNT);
    for (size_t y = 0; y < STRIP_ROW_COUNT; y += 4)
        for (size_t x = 0; x < width; x++) {
            const uint8_t *ink = strip + y * width + x;
            memcpy(columns + x * STRIP_ROW_COUNT + y,
                   (uint8_t[]){ink[0], ink[width], ink[2 * width], ink[3 * width]}, 4);
        }
    unsigned crossing_count = 0;
    for (size_t x = 0; x < width; x++)
        crossing_count += advance_scan_lines((scan_lines){extremes, inside_masks}, 0,
                                             columns + x * STRIP_ROW_COUNT, STRIP_ROW_COUNT);
    free(columns);
    return crossing_count;
}

QH_VECTORIZED static qh_stroke_sums sum_strokes(const qh_pixel_samples *samples,
                                                const qh_image *image)
{
    const qh_rect area = qh_expand_rect(samples, samples->bounds, 1, 1);
    const size_t width = (size_t)area.width, height = (size_t)area.height;
    const scan_lines columns = create_scan_lines(width), rising = create_scan_lines(width + height),
                     falling = create_scan_lines(width + height);
    uint8_t *strip = qh_alloc(STRIP_ROW_COUNT, width);
    qh_stroke_sums sums = {};
    for (size_t y = 0; y < height; y++) {
        uint8_t *inks = strip + y % STRIP_ROW_COUNT * width;
        qh_get_row_inks(samples, image, (qh_rect){area.x, area.y + (int)y, area.width, 1}, inks);
        unsigned ink_sum = 0;
        for (size_t x = 0; x < width; x++)
            ink_sum += inks[x];
        sums.ink += ink_sum;
        sums.crossing_counts[1] += advance_scan_lines(columns, 0, inks, width);
        sums.crossing_counts[2] += advance_scan_lines(rising, y, inks, width);
        sums.crossing_counts[3] += advance_scan_lines(falling, height - y, inks, width);
        if ((y + 1) % STRIP_ROW_COUNT == 0 || y + 1 == height) {
            sums.crossing_counts[0] += count_row_crossings(strip, width);
            memset(strip, 0, STRIP_ROW_COUNT * width);
        }
    }
    free(strip);
    free(columns.extremes);
    free(rising.extremes);
    free(falling.extremes);
    return sums;
}

qh_stroke_change qh_measure_strokes(const qh_pixel_samples *samples)
{
    return (qh_stroke_change){sum_strokes(samples, samples->expected),
                              sum_strokes(samples, samples->actual)};
}

double qh_compute_stroke_length_change(const qh_stroke_change *change)
{
    const int64_t *before = change->before.crossing_counts, *after = change->after.crossing_counts;
    double max_change = 0;
    for (int i = 0; i < QH_SCAN_DIRECTION_COUNT; i++)
        max_change =
            fmax(max_change, (double)llabs(after[i] - before[i]) / (double)MAX(before[i], 1));
    return max_change;
}

static double compute_stroke_length(const qh_stroke_sums *sums)
{
    return (double)(sums->crossing_counts[0] + sums->crossing_counts[1]);
}

// Ink is length times width. More text changes only the length, a larger size changes both equally,
// and a heavier weight changes mostly the width.
bool qh_find_stroke_width_change(const qh_stroke_change *change, qh_finding *finding)
{
    const double length_before = compute_stroke_length(&change->before),
                 length_after = compute_stroke_length(&change->after);
    if (fmin(length_before, length_after) < 32)
        return false;
    const double ink_ratio = (double)change->after.ink / (double)change->before.ink;
    const double ink_change = fabs(log(ink_ratio)),
                 length_change = fabs(log(length_after / length_before));
    if (ink_change < 0.16 || length_change > fmin(0.3 * ink_change, 0.16))
        return false;
    finding->moves_glyphs = true;
    finding->weight_ratio = ink_ratio;
    return true;
}
