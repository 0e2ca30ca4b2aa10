// The classification rules, in order from the most specific to the most general. Each rule depends
// on fractions of the total change and on how coverage blends, never on a particular size, color or
// font.
#include "diagnose/rules.h"

#include "diagnose/color_models.h"
#include "diagnose/edge_models.h"
#include "diagnose/flip.h"
#include "diagnose/shift.h"
#include "diagnose/strokes.h"
#include "support/vectorized.h"

/// Sums over the changed samples, in levels.
typedef struct ink_balance {
    double gained, lost;
    double gained_on_background;      ///< The ink gained by pixels that had none.
    double gained_on_open_background; ///< The ink gained by pixels whose neighbors had none either.
    double erased;                    ///< The ink lost by pixels that now have none.
    double hue_change; ///< The change that is not more or less coverage of the same color.
} ink_balance;

static bool is_open_background(const qh_pixel_samples *samples, const qh_pixel_sample *sample)
{
    int ink = 0;
    for (int y = sample->y - 1; y <= sample->y + 1; y++)
        for (int x = sample->x - 1; x <= sample->x + 1; x++)
            ink += qh_get_pixel_ink(samples, samples->expected, x, y);
    return ink == 0;
}

/// Returns the delta from `weak` to the nearest blend of `strong` with `background`, less the
/// default tolerance.
static int compute_hue_error(qp_color background, qp_color weak, qp_color strong)
{
    const int weak_ink = qh_compute_color_delta(weak, background),
              strong_ink = MAX(qh_compute_color_delta(strong, background), 1);
    const qp_color blend = {
        (uint8_t)(background.r + (strong.r - background.r) * weak_ink / strong_ink),
        (uint8_t)(background.g + (strong.g - background.g) * weak_ink / strong_ink),
        (uint8_t)(background.b + (strong.b - background.b) * weak_ink / strong_ink),
        (uint8_t)(background.a + (strong.a - background.a) * weak_ink / strong_ink)};
    return MAX(qh_compute_color_delta(weak, blend) - QH_DEFAULT_DELTA, 0);
}

static ink_balance compute_ink_balance(const qh_pixel_samples *samples)
{
    ink_balance balance = {};
    for (size_t i = 0; i < samples->changed.count; i++) {
        const qh_pixel_sample *sample = &samples->changed.items[i];
        const int before = qh_compute_ink(samples, sample->expected);
        const int after = qh_compute_ink(samples, sample->actual);
        // Tolerated rounding differences are skipped, so that they cannot outweigh a small defect.
        if (sample->diff_class != QH_DIFF_FAILING && before > 0)
            continue;
        if (after > before) {
            balance.gained += after - before;
            balance.gained_on_background += before ? 0 : after;
            balance.gained_on_open_background +=
                !before && is_open_background(samples, sample) ? after : 0;
            balance.hue_change +=
                compute_hue_error(samples->background_color, sample->expected, sample->actual);
        } else {
            balance.lost += before - after;
            balance.erased += after ? 0 : before;
            balance.hue_change +=
                compute_hue_error(samples->background_color, sample->actual, sample->expected);
        }
    }
    return balance;
}

/// Returns the fraction of the partly covered pixels in and around the regions that changed.
static double compute_changed_edge_fraction(const qh_pixel_samples *samples)
{
    int max_ink = 0;
    for (size_t i = 0; i < samples->changed.count; i++)
        max_ink = MAX(max_ink, qh_compute_ink(samples, samples->changed.items[i].expected));
    double edge_count = 0, changed_count = 0;
    for (size_t i = 0; i < samples->context.count; i++) {
        const qh_pixel_sample *sample = &samples->context.items[i];
        const int ink = qh_compute_ink(samples, sample->expected);
        const bool is_edge = ink > max_ink / 16 && ink < max_ink - max_ink / 8;
        edge_count += is_edge;
        changed_count += is_edge && sample->diff_class != QH_DIFF_EQUAL;
    }
    return edge_count >= 8 ? changed_count / edge_count : 0;
}

static double compute_weight_ratio(const qh_pixel_samples *samples)
{
    double before = 0, after = 0;
    for (size_t i = 0; i < samples->context.count; i++) {
        before += qh_compute_ink(samples, samples->context.items[i].expected);
        after += qh_compute_ink(samples, samples->context.items[i].actual);
    }
    return after / MAX(before, 1);
}

// On an opaque background, a change of ink never changes alpha. On a transparent background, it
// changes the premultiplied color too.
static bool is_alpha_only_change(const qh_pixel_samples *samples)
{
    size_t failing_count = 0, alpha_only_count = 0;
    for (size_t i = 0; i < samples->changed.count; i++) {
        const qh_pixel_sample *sample = &samples->changed.items[i];
        const qp_color expected = sample->expected, actual = sample->actual;
        const bool keeps_color =
            MAX(expected.r, MAX(expected.g, expected.b)) > expected.a / 2 &&
            samples->background_color.a == 0 &&
            qh_compute_color_delta(expected,
                                   (qp_color){actual.r, actual.g, actual.b, expected.a}) <= 1;
        failing_count += sample->diff_class == QH_DIFF_FAILING;
        alpha_only_count += sample->diff_class == QH_DIFF_FAILING && expected.a != actual.a &&
                            (samples->background_color.a == 255 || keeps_color);
    }
    return alpha_only_count * 4 > failing_count * 3;
}

static const qh_pixel_sample *find_largest_change(const qh_pixel_samples *samples)
{
    const qh_pixel_sample *largest = samples->changed.items;
    for (const qh_pixel_sample *sample = largest;
         sample < samples->changed.items + samples->changed.count; sample++)
        if (qh_compute_color_delta(sample->expected, sample->actual) >
            qh_compute_color_delta(largest->expected, largest->actual))
            largest = sample;
    return largest;
}

// Stores `detail` and the colors of `example` in `finding`, and returns `cause`.
static qh_cause record_color_change(qh_finding *finding, qh_cause cause,
                                    const qh_pixel_sample *example, const char *detail)
{
    finding->detail = detail;
    finding->expected_color = qh_unpremultiply_color(example->expected);
    finding->actual_color = qh_unpremultiply_color(example->actual);
    return cause;
}

static qh_cause classify_color_change(const qh_pixel_sample *sample)
{
    return abs(sample->expected.a - sample->actual.a) > QH_DEFAULT_DELTA ? QH_CAUSE_ALPHA
                                                                         : QH_CAUSE_COLOR;
}

static qh_cause find_color_cause(const qh_pixel_samples *samples, qh_finding *finding)
{
    const qh_pixel_sample *example = find_largest_change(samples);
    if (qh_is_recolored(samples))
        return record_color_change(finding, classify_color_change(example), example,
                                   "the ink changed");
    if (compute_changed_edge_fraction(samples) > 0.4 && qh_is_alpha_applied_twice(samples))
        return record_color_change(finding, QH_CAUSE_ALPHA, example, "alpha is applied twice");
    if (qh_is_approximately_recolored(samples))
        return record_color_change(finding, classify_color_change(example), example,
                                   "the ink changed");
    return QH_CAUSE_OTHER;
}

static qh_cause find_ink_amount_cause(const qh_pixel_samples *samples, const ink_balance *balance,
                                      qh_finding *finding)
{
    const double total_change = balance->gained + balance->lost;
    if (MAX(balance->gained, balance->lost) <= 0.9 * total_change)
        return QH_CAUSE_OTHER;
    const bool is_same_hue = balance->hue_change <= 0.05 * total_change;
    if (is_same_hue && balance->gained_on_open_background <= 0.05 * total_change &&
        compute_changed_edge_fraction(samples) > 0.7) {
        finding->weight_ratio = compute_weight_ratio(samples);
        return QH_CAUSE_WEIGHT;
    }
    if (!is_same_hue && balance->gained_on_background + balance->erased <= 0.25 * total_change)
        return QH_CAUSE_OTHER;
    return balance->gained > balance->lost ? QH_CAUSE_STRAY_INK : QH_CAUSE_MISSING_INK;
}

// One replaced glyph of small text has few pixels and low contrast, so its edges seem to move
// little.
static constexpr size_t MIN_DISPLACEMENT_SAMPLE_COUNT = 64;

// Noise moves either a few edges by up to 0.3 px or many edges by much less. The product of the two
// measures is 0.01 for a quarter-pixel shift.
static bool is_edge_noise(const qh_edge_displacement *displacement)
{
    const double max_rms = displacement->failing_count >= MIN_DISPLACEMENT_SAMPLE_COUNT ? 0.3 : 0.2;
    return displacement->failing_rms < max_rms &&
           displacement->failing_rms * displacement->context_mean < 0.007;
}

static qh_cause record_layout_change(qh_finding *finding)
{
    finding->detail = QH_LAYOUT_FINDING.detail;
    return QH_CAUSE_LAYOUT;
}

// These causes both add and remove ink.
static qh_cause find_redistribution_cause(const qh_pixel_samples *samples, qh_finding *finding)
{
    const double total_change = finding->ink_gained + finding->ink_lost;
    const double imbalance =
        total_change > 0 ? fabs(finding->ink_gained - finding->ink_lost) / total_change : 1;
    const qh_edge_displacement displacement = qh_measure_edge_displacement(samples);
    if (imbalance < 0.5 && is_edge_noise(&displacement))
        return QH_CAUSE_ANTIALIASING;
    // Moving glyphs conserves their ink. Resampling and overlaps make that inexact, and other
    // glyphs can have nearly the same amount of ink, so a near balance needs further evidence.
    const bool is_near_balance =
        imbalance < 0.08 && displacement.failing_count >= MIN_DISPLACEMENT_SAMPLE_COUNT;
    if (imbalance < 0.001 || (is_near_balance && displacement.failing_rms < 0.5))
        return record_layout_change(finding);
    const qh_stroke_change strokes = qh_measure_strokes(samples);
    if (is_near_balance && qh_compute_stroke_length_change(&strokes) <= 0.04)
        return record_layout_change(finding);
    return qh_find_stroke_width_change(&strokes, finding) ? QH_CAUSE_WEIGHT : QH_CAUSE_OTHER;
}

static qh_cause find_cause(const qh_pixel_samples *samples, qh_finding *finding)
{
    if (samples->background_changed)
        return record_color_change(finding, classify_color_change(&samples->background_sample),
                                   &samples->background_sample, "the background changed");
    if (samples->changed.count == 0)
        return QH_CAUSE_OTHER;
    if (is_alpha_only_change(samples))
        return record_color_change(finding, QH_CAUSE_ALPHA, find_largest_change(samples),
                                   "the alpha channel changed");

    const qh_rect image_rect = {0, 0, samples->mask->width, samples->mask->height};
    if (qh_find_flip(samples, image_rect, finding))
        return QH_CAUSE_FLIP;

    const ink_balance balance = compute_ink_balance(samples);
    const double total_change = balance.gained + balance.lost;
    finding->is_absolute = MAX(balance.erased, balance.gained_on_background) > 0.6 * total_change;
    if (balance.erased > 0.9 * total_change)
        return QH_CAUSE_MISSING_INK;
    const qh_pixel_sample *fill = qh_find_quad_fill(samples);
    if (fill && compute_changed_edge_fraction(samples) > 0.6)
        return record_color_change(finding, QH_CAUSE_ALPHA, fill, "glyphs are solid quads");
    if (balance.gained_on_background > 0.9 * total_change)
        return QH_CAUSE_STRAY_INK;
    const bool is_two_sided = MIN(balance.gained, balance.lost) > 0.25 * total_change;
    if (is_two_sided && qh_find_shift(samples, finding))
        return QH_CAUSE_SHIFT;
    if (is_two_sided && qh_find_flip(samples, samples->bounds, finding))
        return QH_CAUSE_FLIP;
    qh_cause cause = find_color_cause(samples, finding);
    if (cause == QH_CAUSE_OTHER)
        cause = find_ink_amount_cause(samples, &balance, finding);
    return cause != QH_CAUSE_OTHER ? cause : find_redistribution_cause(samples, finding);
}

// Unlike the rules, this function visits every failing pixel, so the reported sums are exact.
QH_VECTORIZED static void measure_ink_change(const qh_pixel_samples *samples, qh_finding *finding)
{
    const qh_rect bounds = samples->bounds;
    uint8_t *before = qh_alloc(2, (size_t)bounds.width), *after = before + bounds.width;
    for (int y = bounds.y; y < bounds.y + bounds.height; y++) {
        const uint8_t *mask_row = qh_diff_mask_get_row(samples->mask, y) + bounds.x;
        if (!memchr(mask_row, QH_DIFF_FAILING, (size_t)bounds.width))
            continue;
        const qh_rect row = {bounds.x, y, bounds.width, 1};
        qh_get_row_inks(samples, samples->expected, row, before);
        qh_get_row_inks(samples, samples->actual, row, after);
        unsigned gained = 0, lost = 0;
        for (int x = 0; x < bounds.width; x++) {
            const uint8_t selector = mask_row[x] == QH_DIFF_FAILING ? UINT8_MAX : 0;
            gained += qh_subtract_saturated_u8(after[x], before[x]) & selector;
            lost += qh_subtract_saturated_u8(before[x], after[x]) & selector;
        }
        finding->ink_gained += gained / 255.0;
        finding->ink_lost += lost / 255.0;
    }
    free(before);
}

qh_finding qh_classify_samples(const qh_pixel_samples *samples)
{
    qh_finding finding = {};
    measure_ink_change(samples, &finding);
    finding.cause = find_cause(samples, &finding);
    return finding;
}
