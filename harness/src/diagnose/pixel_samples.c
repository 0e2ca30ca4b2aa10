#include "diagnose/pixel_samples.h"

#include "compare/background.h"
#include "support/vectorized.h"

static constexpr int IMAGE_SAMPLE_COUNT = 1024;
static constexpr int CONTEXT_SAMPLE_COUNT = 2048;
static constexpr int CHANGED_SAMPLE_COUNT = 512;

qh_rect qh_expand_rect(const qh_pixel_samples *samples, qh_rect rect, int margin_x, int margin_y)
{
    const int x = MAX(rect.x - margin_x, 0), y = MAX(rect.y - margin_y, 0);
    return (qh_rect){x, y, MIN(rect.x + rect.width + margin_x, samples->mask->width) - x,
                     MIN(rect.y + rect.height + margin_y, samples->mask->height) - y};
}

// Takes one pixel from every `step` consecutive pixels. Its offset is pseudo-random, so that the
// sampling cannot alias with the stem spacing of a font.
static void sample_rect(const qh_pixel_samples *samples, qh_rect rect, size_t step,
                        bool changed_only, qh_pixel_sample_array *out)
{
    for (size_t start = 0; start < qh_rect_get_area(rect); start += step) {
        const size_t i = start + (((uint32_t)start * 2654435761U) * (uint64_t)step >> 32);
        if (i >= qh_rect_get_area(rect))
            break;
        const int x = rect.x + (int)((uint32_t)i % (uint32_t)rect.width);
        const int y = rect.y + (int)((uint32_t)i / (uint32_t)rect.width);
        const qh_diff_class diff_class = qh_diff_mask_get_row(samples->mask, y)[x];
        if (diff_class != QH_DIFF_IGNORED && !(changed_only && diff_class == QH_DIFF_EQUAL))
            *qh_array_push(out) = (qh_pixel_sample){
                x, y, qh_image_get_premultiplied_pixel(samples->expected, x, y),
                qh_image_get_premultiplied_pixel(samples->actual, x, y), diff_class};
    }
}

static void sample_changes(qh_pixel_samples *samples, const qh_diff_region *regions,
                           size_t region_count)
{
    size_t pixel_count = 0;
    for (size_t i = 0; i < region_count; i++)
        pixel_count += regions[i].pixel_count;
    for (size_t i = 0; i < region_count; i++) {
        sample_rect(samples, regions[i].bounds, pixel_count / CHANGED_SAMPLE_COUNT + 1, true,
                    &samples->changed);
        samples->region_ends[samples->region_count++] = samples->changed.count;
    }
}

static void sample_context(qh_pixel_samples *samples, const qh_diff_region *regions,
                           size_t region_count)
{
    qh_rect rects[QH_MAX_REGIONS];
    size_t area = 0;
    for (size_t i = 0; i < region_count; i++) {
        // A small region is widened to include one or two unchanged letters.
        const qh_rect rect = regions[i].bounds;
        rects[i] = qh_expand_rect(samples, rect, MAX(2 * rect.height + 8 - rect.width / 2, 1), 1);
        area += qh_rect_get_area(rects[i]);
    }
    for (size_t i = 0; i < region_count; i++)
        sample_rect(samples, rects[i], area / CONTEXT_SAMPLE_COUNT + 1, false, &samples->context);
}

static qp_color find_most_frequent_expected_color(const qh_pixel_sample_array *array)
{
    qh_image row = {(int)array->count, 1, QH_ALPHA_PREMULTIPLIED,
                    qh_alloc(array->count + 1, sizeof(qp_color))};
    for (size_t i = 0; i < array->count; i++)
        row.pixels[i] = array->items[i].expected;
    const qp_color color = qh_find_most_frequent_color(&row);
    free(row.pixels);
    return color;
}

static void find_background(qh_pixel_samples *samples)
{
    const qh_rect image_rect = {0, 0, samples->mask->width, samples->mask->height};
    qh_pixel_sample_array image_samples = {};
    sample_rect(samples, image_rect, qh_rect_get_area(image_rect) / IMAGE_SAMPLE_COUNT + 1, false,
                &image_samples);
    samples->background_color = find_most_frequent_expected_color(&image_samples);
    size_t background_count = 0, changed_count = 0;
    for (size_t i = 0; i < image_samples.count; i++) {
        const qh_pixel_sample *sample = &image_samples.items[i];
        if (!qh_is_same_color(sample->expected, samples->background_color))
            continue;
        background_count++;
        if (sample->diff_class == QH_DIFF_FAILING && changed_count++ == 0)
            samples->background_sample = *sample;
    }
    samples->background_changed = changed_count * 10 > background_count * 9;
    free(image_samples.items);
}

// If the image's background is rare around the changes, the text lies on a panel, and the color of
// the panel becomes the background color.
static void find_panel(qh_pixel_samples *samples)
{
    size_t background_count = 0;
    for (size_t i = 0; i < samples->context.count; i++)
        background_count +=
            qh_is_same_color(samples->context.items[i].expected, samples->background_color) ||
            qh_is_same_color(samples->context.items[i].actual, samples->background_color);
    const qp_color panel_color = find_most_frequent_expected_color(&samples->context);
    size_t panel_count = 0, changed_background_count = 0;
    for (size_t i = 0; i < samples->context.count; i++)
        panel_count += samples->context.items[i].diff_class == QH_DIFF_EQUAL &&
                       qh_is_same_color(samples->context.items[i].expected, panel_color);
    for (size_t i = 0; i < samples->changed.count; i++)
        changed_background_count +=
            qh_is_same_color(samples->changed.items[i].expected, samples->background_color) ||
            qh_is_same_color(samples->changed.items[i].actual, samples->background_color);
    if (panel_count > background_count && changed_background_count * 20 <= samples->changed.count)
        samples->background_color = panel_color;
}

qh_pixel_samples qh_pixel_samples_collect(const qh_image *expected, const qh_image *actual,
                                          const qh_diff_mask *mask, const qh_diff_region *regions,
                                          size_t region_count, qh_rect bounds)
{
    qh_pixel_samples samples = {
        .expected = expected, .actual = actual, .mask = mask, .bounds = bounds};
    sample_changes(&samples, regions, region_count);
    sample_context(&samples, regions, region_count);
    find_background(&samples);
    find_panel(&samples);
    return samples;
}

void qh_pixel_samples_free(qh_pixel_samples *samples)
{
    free(samples->context.items);
    free(samples->changed.items);
}

QH_VECTORIZED static void compute_inks(const qp_color *pixels, int count, qh_alpha_mode alpha_mode,
                                       qp_color background, uint8_t *restrict inks)
{
    if (alpha_mode == QH_ALPHA_STRAIGHT)
        for (int x = 0; x < count; x++)
            inks[x] = qh_compute_color_delta(qh_premultiply_color(pixels[x]), background);
    else
        for (int x = 0; x < count; x++)
            inks[x] = qh_compute_color_delta(pixels[x], background);
}

void qh_get_row_inks(const qh_pixel_samples *samples, const qh_image *image, qh_rect row,
                     uint8_t *inks)
{
    compute_inks(qh_image_get_row(image, row.y) + row.x, row.width, image->alpha_mode,
                 samples->background_color, inks);
}
