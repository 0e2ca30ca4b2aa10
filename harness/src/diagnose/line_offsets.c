// A line is a band of rows with ink. Its offset is the difference between the centroids of its ink
// in the two images, which needs no search and is exact for any distance.
#include "diagnose/line_offsets.h"

#include "diagnose/shift.h"
#include "support/vectorized.h"

/// The sums of ink, ink * position and ink * position^2, for x and for y.
typedef struct ink_moments {
    double mass, first[2], second[2];
    bool is_clipped; ///< The ink touches a side of the image, so its centroid is not the line's.
} ink_moments;

typedef struct row_band {
    int top, bottom; ///< `bottom` is exclusive.
    ink_moments moments;
} row_band;

typedef struct ink_profile {
    ink_moments *rows;
    int row_count;
    double mass;
    QH_ARRAY(row_band) bands;
} ink_profile;

static ink_moments add_moments(ink_moments a, ink_moments b)
{
    return (ink_moments){a.mass + b.mass,
                         {a.first[0] + b.first[0], a.first[1] + b.first[1]},
                         {a.second[0] + b.second[0], a.second[1] + b.second[1]},
                         a.is_clipped || b.is_clipped};
}

static double compute_centroid(const ink_moments *moments, int axis)
{
    return moments->first[axis] / moments->mass;
}

static double compute_deviation(const ink_moments *moments, int axis)
{
    return sqrt(
        fmax(moments->second[axis] / moments->mass - pow(compute_centroid(moments, axis), 2), 0));
}

QH_VECTORIZED static ink_moments compute_row_moments(const uint8_t *inks, int width, int y)
{
    uint64_t mass = 0, first = 0, second = 0;
    // Relative to the start of a block, the products fit in 16 bits and their sums in 32.
    constexpr size_t block_px = 128;
    for (size_t start = 0; start < (size_t)width; start += block_px) {
        const int16_t count = (int16_t)MIN(block_px, (size_t)width - start);
        int block_mass = 0, block_first = 0, block_second = 0;
        for (int16_t x = 0; x < count; x++) {
            const uint8_t ink = (inks + start)[x] > QH_DEFAULT_DELTA ? (inks + start)[x] : 0;
            const int16_t weighted = (int16_t)(ink * x);
            block_mass += ink;
            block_first += weighted;
            block_second += weighted * x;
        }
        mass += (uint64_t)block_mass;
        first += (uint64_t)block_first + start * (uint64_t)block_mass;
        second += (uint64_t)block_second +
                  start * (2 * (uint64_t)block_first + start * (uint64_t)block_mass);
    }
    return (ink_moments){(double)mass,
                         {(double)first, (double)mass * y},
                         {(double)second, (double)mass * y * y},
                         false};
}

// Accents, dots and underlines form thin bands of their own, close to their line.
static bool is_same_line(const row_band *upper, const row_band *lower)
{
    const int upper_height = upper->bottom - upper->top, lower_height = lower->bottom - lower->top;
    return 2 * MIN(upper_height, lower_height) < MAX(upper_height, lower_height) &&
           3 * (lower->top - upper->bottom) <= MAX(upper_height, lower_height);
}

static void find_bands(ink_profile *profile)
{
    for (int y = 0; y < profile->row_count; y++) {
        row_band band = {.top = y};
        for (; y < profile->row_count && profile->rows[y].mass > 0; y++)
            band.moments = add_moments(band.moments, profile->rows[y]);
        band.bottom = y;
        if (band.top == band.bottom)
            continue;
        row_band *last =
            profile->bands.count ? &profile->bands.items[profile->bands.count - 1] : nullptr;
        if (last && is_same_line(last, &band))
            *last = (row_band){last->top, band.bottom, add_moments(last->moments, band.moments)};
        else
            *qh_array_push(&profile->bands) = band;
    }
}

// Only the columns that have changes are used, so that a frame around the text does not join the
// lines.
static ink_profile create_profile(const qh_pixel_samples *samples, const qh_image *image)
{
    ink_profile profile = {qh_alloc((size_t)image->height, sizeof *profile.rows),
                           .row_count = image->height};
    const qh_rect area = qh_expand_rect(samples, samples->bounds, 1, 0);
    uint8_t *inks = qh_alloc((size_t)area.width, 1);
    for (int y = 0; y < image->height; y++) {
        qh_get_row_inks(samples, image, (qh_rect){area.x, y, area.width, 1}, inks);
        // A row without a background pixel is outside the panel that the text lies on.
        if (!memchr(inks, 0, (size_t)area.width))
            continue;
        profile.rows[y] = compute_row_moments(inks, area.width, y);
        profile.rows[y].is_clipped =
            y == 0 || y == image->height - 1 || (area.x == 0 && inks[0] > QH_DEFAULT_DELTA) ||
            (area.x + area.width == image->width && inks[area.width - 1] > QH_DEFAULT_DELTA);
        profile.rows[y].is_clipped &= profile.rows[y].mass > 0;
        profile.mass += profile.rows[y].mass;
    }
    free(inks);
    find_bands(&profile);
    return profile;
}

// Lines that touch form one band. Lines keep their order, so `profile` is divided again, at the
// rows where its cumulative ink is nearest to that at the end of each band of `model`.
static void split_bands(ink_profile *profile, const ink_profile *model)
{
    profile->bands.count = 0;
    double missing_mass = 0;
    int y = 0;
    for (size_t i = 0; i < model->bands.count; i++) {
        missing_mass += model->bands.items[i].moments.mass * profile->mass / model->mass;
        while (y < profile->row_count && profile->rows[y].mass == 0)
            y++;
        row_band band = {y, y, {}};
        for (; y < profile->row_count && profile->rows[y].mass / 2 < missing_mass; y++) {
            band.moments = add_moments(band.moments, profile->rows[y]);
            band.bottom = profile->rows[y].mass > 0 ? y + 1 : band.bottom;
            missing_mass -= profile->rows[y].mass;
        }
        *qh_array_push(&profile->bands) = band;
    }
}

// A translation conserves the amount of ink and its spread along both axes.
static bool is_translation(const ink_moments *before, const ink_moments *after)
{
    return !before->is_clipped && !after->is_clipped &&
           fabs(after->mass - before->mass) < 0.03 * before->mass &&
           fabs(compute_deviation(after, 0) - compute_deviation(before, 0)) < 0.4 &&
           fabs(compute_deviation(after, 1) - compute_deviation(before, 1)) < 0.4;
}

static double compute_offset(const ink_moments *before, const ink_moments *after, int axis)
{
    return qh_round_to_multiple(compute_centroid(after, axis) - compute_centroid(before, axis),
                                0.25);
}

void qh_find_line_offsets(const qh_pixel_samples *samples, qh_diagnosis *diagnosis)
{
    ink_profile expected = create_profile(samples, samples->expected),
                actual = create_profile(samples, samples->actual);
    if (expected.bands.count < actual.bands.count)
        split_bands(&expected, &actual);
    else if (actual.bands.count < expected.bands.count)
        split_bands(&actual, &expected);
    for (size_t i = 0; i < expected.bands.count && diagnosis->line_count < QH_MAX_LINE_OFFSETS;
         i++) {
        const row_band *band = &expected.bands.items[i];
        const ink_moments *before = &band->moments, *after = &actual.bands.items[i].moments;
        if (is_translation(before, after))
            diagnosis->lines[diagnosis->line_count++] = (qh_line_offset){
                i + 1, band->top, band->bottom - band->top, compute_offset(before, after, 0),
                compute_offset(before, after, 1)};
    }
    free(expected.rows);
    free(expected.bands.items);
    free(actual.rows);
    free(actual.bands.items);
}
