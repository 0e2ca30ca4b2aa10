// The result of diagnosing a mismatch, and its formatting as text and as JSON.
#ifndef QH_DIAGNOSE_DIAGNOSIS_H
#define QH_DIAGNOSE_DIAGNOSIS_H

#include "support/geometry.h"
#include "support/string_list.h"

#include <jansson.h>
#include <quadproof/context.h>

typedef enum qh_cause {
    QH_CAUSE_OTHER,
    QH_CAUSE_SIZE,
    QH_CAUSE_SHIFT,
    QH_CAUSE_ALPHA,
    QH_CAUSE_COLOR,
    QH_CAUSE_WEIGHT,
    QH_CAUSE_STRAY_INK,
    QH_CAUSE_MISSING_INK,
    QH_CAUSE_ANTIALIASING,
    QH_CAUSE_LAYOUT,
    QH_CAUSE_FLIP,
} qh_cause;

static constexpr int QH_MAX_REGIONS = 16;

static constexpr int QH_MAX_LINE_OFFSETS = 256;

/// The cause of the changes in an image or in one region, with its measurements.
typedef struct qh_finding {
    qh_cause cause;
    const char *detail; ///< A static phrase that refines `cause`, or NULL.
    /// These sums are in pixels of full contrast: a black pixel on white counts as 1.
    double ink_gained, ink_lost;
    double shift_x, shift_y; ///< QH_CAUSE_SHIFT: the offset from expected to actual in px, y down.
    double weight_ratio;     ///< QH_CAUSE_WEIGHT: the actual ink divided by the expected ink.
    /// QH_CAUSE_COLOR and QH_CAUSE_ALPHA: a representative pixel, with straight alpha.
    qp_color expected_color, actual_color;
    bool is_absolute;  ///< The ink appeared on bare background, or has been erased completely.
    bool moves_glyphs; ///< QH_CAUSE_WEIGHT: the advances have changed too, as in a bold face.
} qh_finding;

/// A cluster of failing pixels.
typedef struct qh_diff_region {
    qh_rect bounds;
    size_t pixel_count;
    qh_finding finding;
} qh_diff_region;

/// The displacement of one line of text.
typedef struct qh_line_offset {
    size_t line_number; ///< The top line is 1.
    int y, height;      ///< The rows of the line in the expected image.
    double offset_x, offset_y;
} qh_line_offset;

/// A diagnosis is a plain value that owns no memory.
typedef struct qh_diagnosis {
    qh_finding overall; ///< The finding for the whole image.
    int expected_size[2], actual_size[2];
    /// QH_CAUSE_SIZE: the comparison of the area that both images have, from the top left corner.
    struct {
        bool is_identical;
        size_t failing_pixel_count;
        qh_finding finding;
    } shared_area;
    qh_diff_region regions[QH_MAX_REGIONS]; ///< The largest regions, by descending `pixel_count`.
    size_t region_count;
    size_t total_region_count; ///< This count includes the regions that do not fit in `regions`.
    qh_rect bounds;            ///< The union of all regions.
    /// QH_CAUSE_LAYOUT: the lines that have the same ink in both images, from top to bottom.
    qh_line_offset lines[QH_MAX_LINE_OFFSETS];
    size_t line_count;
} qh_diagnosis;

/// Returns the spelling of `cause` in JSON.
const char *qh_cause_get_name(qh_cause cause);

/// Returns the line "CAUSE: measurements". The caller frees the string.
char *qh_diagnosis_format_summary(const qh_diagnosis *diagnosis);

/// Appends the summary, the offsets of the lines, and one line for each further cause.
void qh_diagnosis_append_notes(const qh_diagnosis *diagnosis, qh_string_list *notes);

/// Returns a new object with `cause` and its measurements, `causes`, `diagnosis` (the summary
/// line), `diagnosis_details` (the other notes), `regions_found` and `regions`. Each region has its
/// bounds, `pixels`, and its own `cause` with measurements.
json_t *qh_diagnosis_to_json(const qh_diagnosis *diagnosis);

/// Returns a new object with the fields of `bounds`, and `value` under `key`. The object takes
/// ownership of `value`.
json_t *qh_region_to_json(qh_rect bounds, const char *key, json_t *value);

#endif
