// The rules run once for the whole image and once for each region. The whole image shows what no
// region can, such as ink that moved from one region to another, and a region shows a second fault.
#include "diagnose/diagnose.h"

#include "compare/edge_changes.h"
#include "diagnose/edge_models.h"
#include "diagnose/line_offsets.h"
#include "diagnose/regions.h"
#include "diagnose/rules.h"

// A smaller region has too few pixels to fit a model of color or position.
static constexpr size_t MIN_MODEL_PIXEL_COUNT = 64;

static size_t count_pixels(const qh_diff_mask *mask, qh_diff_class diff_class)
{
    size_t count = 0;
    for (size_t i = 0; i < (size_t)mask->width * (size_t)mask->height; i++)
        count += mask->values[i] == diff_class;
    return count;
}

// Returns whether the images would match with QH_ALLOW_ANTIALIASING. The samples reject most other
// mismatches without a pass over the image.
static bool is_allowed_antialiasing(const qh_pixel_samples *samples)
{
    if (samples->background_changed || !qh_may_be_antialiasing(samples))
        return false;
    const size_t size = (size_t)samples->mask->width * (size_t)samples->mask->height;
    qh_diff_mask mask = {samples->mask->width, samples->mask->height, qh_alloc(size, 1)};
    memcpy(mask.values, samples->mask->values, size);
    qh_tolerate_edge_changes(samples->expected, samples->actual, QH_ALLOW_ANTIALIASING, &mask);
    const bool is_allowed = !memchr(mask.values, QH_DIFF_FAILING, size);
    free(mask.values);
    return is_allowed;
}

static bool is_movement(qh_cause cause)
{
    return cause == QH_CAUSE_SHIFT || cause == QH_CAUSE_LAYOUT;
}

static bool is_ink_amount_change(qh_cause cause)
{
    return cause == QH_CAUSE_STRAY_INK || cause == QH_CAUSE_MISSING_INK;
}

// Returns whether a region's finding is a fault of its own, and not a part of `overall`.
static bool is_separate_fault(const qh_diff_region *region, const qh_finding *overall)
{
    const qh_finding *finding = &region->finding;
    const bool is_reliable = is_ink_amount_change(finding->cause)
                                 ? finding->is_absolute
                                 : region->pixel_count >= MIN_MODEL_PIXEL_COUNT;
    if (finding->cause == overall->cause || (overall->cause == QH_CAUSE_OTHER && is_reliable))
        return true;
    if (!is_reliable || (overall->moves_glyphs && is_ink_amount_change(finding->cause)) ||
        finding->cause == QH_CAUSE_OTHER || finding->cause == QH_CAUSE_LAYOUT ||
        finding->cause == QH_CAUSE_ANTIALIASING)
        return false;
    if (!is_movement(overall->cause) || finding->cause == QH_CAUSE_SHIFT ||
        finding->cause == QH_CAUSE_COLOR)
        return true;
    // Ink that moved is lost in one region and gained in another. Ink that is really lost or added
    // accounts for the imbalance of the whole image.
    const double net_ink = finding->ink_gained - finding->ink_lost;
    return fabs(overall->ink_gained - overall->ink_lost - net_ink) < 0.25 * fabs(net_ink);
}

// Gives `finding` the cause and the measurements of `source`, but keeps its own sums of ink.
static void copy_cause(qh_finding *finding, qh_finding source)
{
    source.ink_gained = finding->ink_gained;
    source.ink_lost = finding->ink_lost;
    *finding = source;
}

// If `is_global` is set, the overall finding explains every region.
static void classify_regions(const qh_pixel_samples *image_samples, bool is_global,
                             qh_diagnosis *diagnosis)
{
    for (size_t i = 0; i < diagnosis->region_count; i++) {
        qh_diff_region *region = &diagnosis->regions[i];
        if (diagnosis->total_region_count == 1) {
            region->finding = diagnosis->overall;
            continue;
        }
        qh_pixel_samples samples =
            qh_pixel_samples_collect(image_samples->expected, image_samples->actual,
                                     image_samples->mask, region, 1, region->bounds);
        region->finding = qh_classify_samples(&samples);
        qh_pixel_samples_free(&samples);
        if (is_global || !is_separate_fault(region, &diagnosis->overall))
            copy_cause(&region->finding, diagnosis->overall);
    }
}

static bool is_same_offset(double x, double y, double other_x, double other_y)
{
    return fabs(x - other_x) < 0.5 && fabs(y - other_y) < 0.5;
}

// Returns whether two lines have moved by different nonzero offsets.
static bool have_lines_differing_offsets(const qh_diagnosis *diagnosis)
{
    const qh_line_offset *moved_line = nullptr;
    for (const qh_line_offset *line = diagnosis->lines;
         line < diagnosis->lines + diagnosis->line_count; line++) {
        if (is_same_offset(line->offset_x, line->offset_y, 0, 0))
            continue;
        moved_line = moved_line ? moved_line : line;
        if (!is_same_offset(line->offset_x, line->offset_y, moved_line->offset_x,
                            moved_line->offset_y))
            return true;
    }
    return false;
}

// Two faults mislead the rules for the whole image, so the largest region supplies the cause if the
// overall finding fits few of the failing pixels.
static void revise_overall_finding(qh_diagnosis *diagnosis)
{
    size_t total_count = 0, unexplained_count = 0, fitting_count = 0;
    bool has_stray_ink = false, has_missing_ink = false;
    for (size_t i = 0; i < diagnosis->region_count; i++) {
        const qh_diff_region *region = &diagnosis->regions[i];
        const qh_cause cause = region->finding.cause;
        if (cause == QH_CAUSE_LAYOUT && cause == diagnosis->overall.cause)
            return;
        fitting_count += cause == diagnosis->overall.cause ? region->pixel_count : 0;
        total_count += region->pixel_count;
        unexplained_count += cause == QH_CAUSE_OTHER ? region->pixel_count : 0;
        has_stray_ink |= cause == QH_CAUSE_STRAY_INK;
        has_missing_ink |= cause == QH_CAUSE_MISSING_INK;
    }
    // Text that is replaced by other text at another position is neither stray nor missing.
    if (fitting_count * 4 < total_count && unexplained_count * 10 <= total_count &&
        !(has_stray_ink && has_missing_ink))
        copy_cause(&diagnosis->overall, diagnosis->regions[0].finding);
}

static bool have_regions_differing_shifts(const qh_diagnosis *diagnosis)
{
    const qh_finding *first = nullptr;
    for (size_t i = 0; i < diagnosis->region_count; i++) {
        const qh_finding *finding = &diagnosis->regions[i].finding;
        if (finding->cause != QH_CAUSE_SHIFT)
            continue;
        first = first ? first : finding;
        if (!is_same_offset(finding->shift_x, finding->shift_y, first->shift_x, first->shift_y))
            return true;
    }
    return false;
}

// The shift of one line or region is a part of a layout change, and not a second fault.
static void merge_into_layout(qh_diagnosis *diagnosis)
{
    copy_cause(&diagnosis->overall, QH_LAYOUT_FINDING);
    for (size_t i = 0; i < diagnosis->region_count; i++)
        if (is_movement(diagnosis->regions[i].finding.cause))
            copy_cause(&diagnosis->regions[i].finding, QH_LAYOUT_FINDING);
}

static void diagnose_regions(const qh_pixel_samples *samples, qh_diagnosis *diagnosis)
{
    qh_finding *overall = &diagnosis->overall;
    *overall = qh_classify_samples(samples);
    const bool is_antialiasing = is_allowed_antialiasing(samples);
    if (is_antialiasing)
        copy_cause(overall, (qh_finding){QH_CAUSE_ANTIALIASING,
                                         .detail = "only edges differ, within the limits of "
                                                   "--allow antialiasing"});
    const bool is_global =
        is_antialiasing || samples->background_changed || overall->cause == QH_CAUSE_FLIP;
    classify_regions(samples, is_global, diagnosis);
    if (is_global)
        return;

    if (is_movement(overall->cause) || overall->cause == QH_CAUSE_OTHER)
        qh_find_line_offsets(samples, diagnosis);
    if (have_lines_differing_offsets(diagnosis) ||
        (overall->cause == QH_CAUSE_LAYOUT && have_regions_differing_shifts(diagnosis)))
        merge_into_layout(diagnosis);
    else
        revise_overall_finding(diagnosis);
    if (overall->cause == QH_CAUSE_LAYOUT)
        merge_into_layout(diagnosis);
    else
        diagnosis->line_count = 0;
}

static void diagnose_invisible_content(const qh_image *expected, const qh_image *actual,
                                       const qh_diff_mask *mask, qh_diagnosis *diagnosis)
{
    const uint8_t *first_failure =
        memchr(mask->values, QH_DIFF_FAILING, qh_image_get_pixel_count(expected));
    const ptrdiff_t index = first_failure - mask->values;
    diagnosis->overall = (qh_finding){
        QH_CAUSE_ALPHA,
        "alpha is 0 everywhere but the color channels differ (--ignore-alpha compares them)",
        .expected_color = expected->pixels[index], .actual_color = actual->pixels[index]};
    for (size_t i = 0; i < diagnosis->region_count; i++)
        diagnosis->regions[i].finding = diagnosis->overall;
}

static void diagnose_same_size(const qh_image *expected, const qh_image *actual,
                               const qh_diff_mask *mask, qh_diagnosis *diagnosis)
{
    qh_find_regions(mask, diagnosis);
    if (diagnosis->region_count == 0)
        return;
    if (qh_is_image_invisible(expected) && qh_is_image_invisible(actual)) {
        diagnose_invisible_content(expected, actual, mask, diagnosis);
        return;
    }
    qh_pixel_samples samples = qh_pixel_samples_collect(expected, actual, mask, diagnosis->regions,
                                                        diagnosis->region_count, diagnosis->bounds);
    diagnose_regions(&samples, diagnosis);
    qh_pixel_samples_free(&samples);
}

// Returns a new buffer with the first `row_bytes` of each of the first `row_count` rows of
// `source`.
static void *copy_top_left(const void *source, size_t source_row_bytes, size_t row_bytes,
                           int row_count)
{
    char *copy = qh_alloc((size_t)row_count, row_bytes);
    for (size_t y = 0; y < (size_t)row_count; y++)
        memcpy(copy + y * row_bytes, (const char *)source + y * source_row_bytes, row_bytes);
    return copy;
}

static qh_image crop_image(const qh_image *image, int width, int height)
{
    return (qh_image){width, height, image->alpha_mode,
                      copy_top_left(image->pixels, (size_t)image->width * sizeof(qp_color),
                                    (size_t)width * sizeof(qp_color), height)};
}

static void diagnose_size_change(const qh_image *expected, const qh_image *actual,
                                 const qh_diff_mask *mask, qh_diagnosis *diagnosis)
{
    const int width = MIN(expected->width, actual->width),
              height = MIN(expected->height, actual->height);
    qh_image shared_expected = crop_image(expected, width, height),
             shared_actual = crop_image(actual, width, height);
    const qh_diff_mask shared_mask = {
        width, height, copy_top_left(mask->values, (size_t)mask->width, (size_t)width, height)};
    diagnose_same_size(&shared_expected, &shared_actual, &shared_mask, diagnosis);
    diagnosis->shared_area.finding = diagnosis->overall;
    diagnosis->shared_area.failing_pixel_count = count_pixels(&shared_mask, QH_DIFF_FAILING);
    diagnosis->shared_area.is_identical = diagnosis->shared_area.failing_pixel_count == 0 &&
                                          count_pixels(&shared_mask, QH_DIFF_TOLERATED) == 0;
    free(shared_mask.values);
    free(shared_expected.pixels);
    free(shared_actual.pixels);

    diagnosis->overall = (qh_finding){.cause = QH_CAUSE_SIZE};
    diagnosis->line_count = 0;
    const qh_rect margins[] = {{width, 0, mask->width - width, mask->height},
                               {0, height, width, mask->height - height}};
    for (size_t i = 0; i < QH_COUNT(margins); i++)
        if (qh_rect_get_area(margins[i]))
            qh_insert_region(diagnosis, (qh_diff_region){margins[i], qh_rect_get_area(margins[i]),
                                                         diagnosis->overall});
}

// Both alpha modes are the same for an opaque image, and premultiplied pixels are faster to read.
static qh_image create_view(const qh_image *image)
{
    qh_image view = *image;
    if (image->alpha_mode == QH_ALPHA_STRAIGHT && qh_is_image_opaque(image))
        view.alpha_mode = QH_ALPHA_PREMULTIPLIED;
    return view;
}

qh_diagnosis qh_diagnose_mismatch(const qh_image *expected, const qh_image *actual,
                                  const qh_diff_mask *mask)
{
    qh_diagnosis diagnosis = {.expected_size = {expected->width, expected->height},
                              .actual_size = {actual->width, actual->height}};
    const qh_image expected_view = create_view(expected), actual_view = create_view(actual);
    if (expected->width == actual->width && expected->height == actual->height)
        diagnose_same_size(&expected_view, &actual_view, mask, &diagnosis);
    else
        diagnose_size_change(&expected_view, &actual_view, mask, &diagnosis);
    return diagnosis;
}
