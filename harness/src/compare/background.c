#include "compare/background.h"

#include "support/memory.h"

#include <string.h>

typedef struct color_bin {
    uint32_t color, count;
} color_bin;

// A hash table with open addressing, which is kept at most half full.
typedef struct color_histogram {
    color_bin *bins;
    unsigned log2_capacity;
    size_t color_count;
} color_histogram;

static color_bin *find_bin(const color_histogram *histogram, uint32_t color)
{
    size_t i = (color * 2654435761U) >> (32 - histogram->log2_capacity);
    while (histogram->bins[i].count && histogram->bins[i].color != color)
        i = (i + 1) & (((size_t)1 << histogram->log2_capacity) - 1);
    return &histogram->bins[i];
}

static void grow_histogram(color_histogram *histogram)
{
    const color_histogram old = *histogram;
    histogram->bins = qh_alloc((size_t)1 << ++histogram->log2_capacity, sizeof *histogram->bins);
    for (size_t i = 0; i < (size_t)1 << old.log2_capacity; i++)
        if (old.bins[i].count)
            *find_bin(histogram, old.bins[i].color) = old.bins[i];
    free(old.bins);
}

static color_bin add_pixels(color_histogram *histogram, qp_color color, uint32_t count)
{
    if (histogram->color_count >> (histogram->log2_capacity - 1))
        grow_histogram(histogram);
    uint32_t key = 0;
    memcpy(&key, &color, sizeof key);
    color_bin *bin = find_bin(histogram, key);
    histogram->color_count += !bin->count;
    *bin = (color_bin){key, bin->count + count};
    return *bin;
}

// Counting one color is many times faster than building a histogram, and the top left pixel usually
// has the background color.
static bool has_corner_color_majority(const qh_image *image)
{
    uint32_t corner = 0;
    memcpy(&corner, image->pixels, sizeof corner);
    const size_t half = qh_image_get_pixel_count(image) / 2;
    size_t count = 0;
    for (int y = 0; y < image->height && count <= half; y++) {
        const qp_color *row = qh_image_get_row(image, y);
        uint32_t row_count = 0;
        for (int x = 0; x < image->width; x++) {
            uint32_t bits = 0;
            memcpy(&bits, &row[x], sizeof bits);
            row_count += bits == corner;
        }
        count += row_count;
    }
    return count > half;
}

qp_color qh_find_most_frequent_color(const qh_image *image)
{
    if (has_corner_color_majority(image))
        return qh_image_get_premultiplied_pixel(image, 0, 0);
    color_histogram histogram = {.log2_capacity = 10};
    histogram.bins = qh_alloc((size_t)1 << histogram.log2_capacity, sizeof *histogram.bins);
    color_bin best = {};
    // The scan stops when one color has more than half of the pixels, because no other can overtake
    // it.
    for (int y = 0; y < image->height && best.count <= qh_image_get_pixel_count(image) / 2; y++) {
        const qp_color *row = qh_image_get_row(image, y);
        for (int x = 0, end = 0; x < image->width; x = end) {
            while (++end < image->width && memcmp(&row[end], &row[x], sizeof *row) == 0) {
            }
            const color_bin bin = add_pixels(
                &histogram, qh_image_get_premultiplied_pixel(image, x, y), (uint32_t)(end - x));
            if (bin.count > best.count)
                best = bin;
        }
    }
    free(histogram.bins);
    qp_color color;
    memcpy(&color, &best.color, sizeof color);
    return color;
}
