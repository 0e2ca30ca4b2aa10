#include "diagnose/diagnosis.h"

#include "support/memory.h"

#include <math.h>
#include <stdio.h>
#include <sys/param.h>

static constexpr size_t MAX_LISTED_LINES = 12;

typedef struct hex_color {
    char text[sizeof "#rrggbbaa"];
} hex_color;

static hex_color format_hex_color(qp_color color)
{
    hex_color hex;
    snprintf(hex.text, sizeof hex.text, "#%02x%02x%02x%02x", color.r, color.g, color.b, color.a);
    if (color.a == 255)
        hex.text[sizeof "#rrggbb" - 1] = '\0';
    return hex;
}

// A multiple of 1/256 resolves one level and is exact in a double, so JSON prints it with few
// digits.
static double round_to_256ths(double value)
{
    return round(value * 256) / 256;
}

const char *qh_cause_get_name(qh_cause cause)
{
    static const char *const names[] = {
        [QH_CAUSE_OTHER] = "other",
        [QH_CAUSE_SIZE] = "size",
        [QH_CAUSE_SHIFT] = "shift",
        [QH_CAUSE_ALPHA] = "alpha",
        [QH_CAUSE_COLOR] = "color",
        [QH_CAUSE_WEIGHT] = "weight",
        [QH_CAUSE_STRAY_INK] = "stray-ink",
        [QH_CAUSE_MISSING_INK] = "missing-ink",
        [QH_CAUSE_ANTIALIASING] = "antialiasing",
        [QH_CAUSE_LAYOUT] = "layout",
        [QH_CAUSE_FLIP] = "flip",
    };
    return names[cause];
}

static int choose_decimal_count(double ink)
{
    return ink == 0 || ink >= 100 ? 0 : ink >= 1 ? 1 : 3;
}

// Returns "CAUSE: measurements".
static char *format_finding(const qh_finding *finding)
{
    const char *name = qh_cause_get_name(finding->cause);
    switch (finding->cause) {
    case QH_CAUSE_SHIFT:
        return qh_format_string("%s: moved by (%g, %g) px", name, finding->shift_x,
                                finding->shift_y);
    case QH_CAUSE_ALPHA:
    case QH_CAUSE_COLOR:
        return qh_format_string("%s: %s, %s became %s", name, finding->detail,
                                format_hex_color(finding->expected_color).text,
                                format_hex_color(finding->actual_color).text);
    case QH_CAUSE_WEIGHT:
        return qh_format_string("%s: strokes are %.1f%% %s", name,
                                fabs(finding->weight_ratio - 1) * 100,
                                finding->weight_ratio > 1 ? "heavier" : "lighter");
    default:
        if (finding->detail)
            return qh_format_string("%s: %s", name, finding->detail);
        return qh_format_string("%s: %.*f px of ink gained and %.*f lost", name,
                                choose_decimal_count(finding->ink_gained), finding->ink_gained,
                                choose_decimal_count(finding->ink_lost), finding->ink_lost);
    }
}

static char *format_size_summary(const qh_diagnosis *diagnosis)
{
    const int *expected = diagnosis->expected_size, *actual = diagnosis->actual_size;
    const bool differs = diagnosis->shared_area.failing_pixel_count > 0;
    char *finding = differs ? format_finding(&diagnosis->shared_area.finding) : nullptr;
    const char *state =
        diagnosis->shared_area.is_identical ? "is identical" : "is within the tolerance";
    char *summary = qh_format_string("size: %dx%d became %dx%d; the shared %dx%d area %s%s",
                                     expected[0], expected[1], actual[0], actual[1],
                                     MIN(expected[0], actual[0]), MIN(expected[1], actual[1]),
                                     differs ? "differs too, by " : state, differs ? finding : "");
    free(finding);
    return summary;
}

char *qh_diagnosis_format_summary(const qh_diagnosis *diagnosis)
{
    if (diagnosis->overall.cause == QH_CAUSE_SIZE)
        return format_size_summary(diagnosis);
    char *finding = format_finding(&diagnosis->overall);
    char *summary = qh_format_string(
        "%s; %zu %s within %dx%d at (%d, %d)", finding, diagnosis->total_region_count,
        diagnosis->total_region_count == 1 ? "region" : "regions", diagnosis->bounds.width,
        diagnosis->bounds.height, diagnosis->bounds.x, diagnosis->bounds.y);
    free(finding);
    return summary;
}

// Returns whether region `index` is the largest one with a cause that the summary does not name.
static bool has_further_cause(const qh_diagnosis *diagnosis, size_t index)
{
    const qh_cause cause = diagnosis->regions[index].finding.cause;
    for (size_t i = 0; i < index; i++)
        if (diagnosis->regions[i].finding.cause == cause)
            return false;
    return cause != diagnosis->overall.cause;
}

static void append_details(const qh_diagnosis *diagnosis, qh_string_list *notes)
{
    for (size_t i = 0; i < MIN(diagnosis->line_count, MAX_LISTED_LINES); i++) {
        const qh_line_offset *line = &diagnosis->lines[i];
        *qh_array_push(notes) =
            qh_format_string("line %zu at y = %d: moved by (%g, %g) px", line->line_number, line->y,
                             line->offset_x, line->offset_y);
    }
    if (diagnosis->line_count > MAX_LISTED_LINES)
        *qh_array_push(notes) =
            qh_format_string("and %zu more lines", diagnosis->line_count - MAX_LISTED_LINES);
    for (size_t i = 0; i < diagnosis->region_count; i++) {
        if (!has_further_cause(diagnosis, i))
            continue;
        const qh_rect bounds = diagnosis->regions[i].bounds;
        char *finding = format_finding(&diagnosis->regions[i].finding);
        *qh_array_push(notes) = qh_format_string("also %s; %dx%d at (%d, %d)", finding,
                                                 bounds.width, bounds.height, bounds.x, bounds.y);
        free(finding);
    }
}

void qh_diagnosis_append_notes(const qh_diagnosis *diagnosis, qh_string_list *notes)
{
    *qh_array_push(notes) = qh_diagnosis_format_summary(diagnosis);
    append_details(diagnosis, notes);
}

static json_t *convert_details_to_json(const qh_diagnosis *diagnosis)
{
    qh_string_list details = {};
    append_details(diagnosis, &details);
    json_t *array = json_array();
    for (size_t i = 0; i < details.count; i++)
        json_array_append_new(array, json_string(details.items[i]));
    qh_string_list_free(&details);
    return array;
}

static json_t *convert_measurements_to_json(const qh_finding *finding)
{
    switch (finding->cause) {
    case QH_CAUSE_SHIFT:
        return json_pack("{s[ff]}", "shift", finding->shift_x, finding->shift_y);
    case QH_CAUSE_ALPHA:
    case QH_CAUSE_COLOR:
        return json_pack("{ss ss}", "expected_color",
                         format_hex_color(finding->expected_color).text, "actual_color",
                         format_hex_color(finding->actual_color).text);
    case QH_CAUSE_WEIGHT:
        return json_pack("{sf}", "weight_ratio", round_to_256ths(finding->weight_ratio));
    default:
        return json_object();
    }
}

static json_t *convert_finding_to_json(const qh_finding *finding)
{
    json_t *object = json_pack("{ss sf sf}", "cause", qh_cause_get_name(finding->cause),
                               "ink_gained", round_to_256ths(finding->ink_gained), "ink_lost",
                               round_to_256ths(finding->ink_lost));
    json_object_update_new(object, convert_measurements_to_json(finding));
    return object;
}

json_t *qh_region_to_json(qh_rect bounds, const char *key, json_t *value)
{
    return json_pack("{si si si si so}", "x", bounds.x, "y", bounds.y, "width", bounds.width,
                     "height", bounds.height, key, value);
}

static json_t *convert_regions_to_json(const qh_diagnosis *diagnosis)
{
    json_t *regions = json_array();
    for (size_t i = 0; i < diagnosis->region_count; i++) {
        const qh_diff_region *region = &diagnosis->regions[i];
        json_t *object = qh_region_to_json(region->bounds, "pixels",
                                           json_integer((json_int_t)region->pixel_count));
        json_object_update_new(object, convert_finding_to_json(&region->finding));
        json_array_append_new(regions, object);
    }
    return regions;
}

static json_t *convert_causes_to_json(const qh_diagnosis *diagnosis)
{
    json_t *causes = json_pack("[s]", qh_cause_get_name(diagnosis->overall.cause));
    for (size_t i = 0; i < diagnosis->region_count; i++)
        if (has_further_cause(diagnosis, i))
            json_array_append_new(
                causes, json_string(qh_cause_get_name(diagnosis->regions[i].finding.cause)));
    return causes;
}

static json_t *convert_lines_to_json(const qh_diagnosis *diagnosis)
{
    json_t *lines = json_array();
    for (size_t i = 0; i < diagnosis->line_count; i++) {
        const qh_line_offset *line = &diagnosis->lines[i];
        json_array_append_new(lines,
                              json_pack("{sI si si s[ff]}", "line", (json_int_t)line->line_number,
                                        "y", line->y, "height", line->height, "offset",
                                        line->offset_x, line->offset_y));
    }
    return lines;
}

static json_t *convert_sizes_to_json(const qh_diagnosis *diagnosis)
{
    const int *expected = diagnosis->expected_size, *actual = diagnosis->actual_size;
    return json_pack("{s[ii] s[ii] s{sb sI}}", "expected_size", expected[0], expected[1],
                     "actual_size", actual[0], actual[1], "shared_area", "identical",
                     diagnosis->shared_area.is_identical, "pixels",
                     (json_int_t)diagnosis->shared_area.failing_pixel_count);
}

json_t *qh_diagnosis_to_json(const qh_diagnosis *diagnosis)
{
    json_t *object = convert_finding_to_json(&diagnosis->overall);
    char *summary = qh_diagnosis_format_summary(diagnosis);
    json_object_update_new(object,
                           json_pack("{ss so so sI so}", "diagnosis", summary, "diagnosis_details",
                                     convert_details_to_json(diagnosis), "causes",
                                     convert_causes_to_json(diagnosis), "regions_found",
                                     (json_int_t)diagnosis->total_region_count, "regions",
                                     convert_regions_to_json(diagnosis)));
    free(summary);
    if (diagnosis->overall.cause == QH_CAUSE_SIZE)
        json_object_update_new(object, convert_sizes_to_json(diagnosis));
    if (diagnosis->overall.cause == QH_CAUSE_LAYOUT)
        json_object_set_new(object, "lines", convert_lines_to_json(diagnosis));
    return object;
}
