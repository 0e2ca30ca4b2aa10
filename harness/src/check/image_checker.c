#include "check/image_checker.h"

#include "check/provenance.h"
#include "compare/diff_image.h"
#include "results/content_hash.h"
#include "results/known_failure.h"
#include "results/output_directory.h"
#include "support/files.h"
#include "support/image/png_file.h"
#include "support/json.h"

#include <unistd.h>

static constexpr int MAX_LISTED_REGIONS = 5;

static bool write_artifact(qh_image_checker *checker, qh_artifact artifact, const qh_image *image,
                           const qh_metadata *metadata)
{
    bool *saved = &checker->result.has_artifact[artifact];
    char *path = qh_format_artifact_path(checker->output_directory, &checker->result, artifact);
    *saved = *saved || qh_png_write_with_metadata(path, image, metadata, &checker->error);
    free(path);
    return *saved;
}

bool qh_image_checker_save_artifact(qh_image_checker *checker, qh_artifact artifact,
                                    const qh_image *image)
{
    return write_artifact(checker, artifact, image, nullptr);
}

// Returns a phrase that says where `pixel_tolerance`, the tolerance of one pixel, came from.
static const char *get_tolerance_source(const qh_image_checker *checker,
                                        const qh_tolerance *tolerance, int pixel_tolerance)
{
    if (tolerance->mode == QH_TOLERANCE_PER_PIXEL &&
        (!checker->tolerance_source || pixel_tolerance > tolerance->delta))
        return "the rounding error of the layers at that pixel";
    return checker->tolerance_source ? checker->tolerance_source : "default";
}

static void add_diagnosis(qh_image_checker *checker, qh_failure *failure,
                          const qh_diagnosis *diagnosis)
{
    json_object_update_new(failure->details, qh_diagnosis_to_json(diagnosis));
    json_t *regions = json_object_get(failure->details, "regions");
    if (checker->attribute_regions && diagnosis->region_count &&
        diagnosis->overall.cause != QH_CAUSE_SIZE)
        checker->attribute_regions(checker->scene, diagnosis, regions);

    qh_diagnosis_append_notes(diagnosis, &failure->notes);
    size_t listed_count = 0;
    for (; listed_count < diagnosis->region_count && listed_count < MAX_LISTED_REGIONS;
         listed_count++) {
        const qh_rect bounds = diagnosis->regions[listed_count].bounds;
        const char *attribution =
            json_string_value(json_object_get(json_array_get(regions, listed_count), "under"));
        *qh_array_push(&failure->notes) =
            qh_format_string("%dx%d at (%d, %d)%s%s", bounds.width, bounds.height, bounds.x,
                             bounds.y, attribution ? ": " : "", attribution ? attribution : "");
    }
    if (diagnosis->total_region_count > listed_count)
        *qh_array_push(&failure->notes) =
            qh_format_string("and %zu more regions", diagnosis->total_region_count - listed_count);
}

static bool save_diff(qh_image_checker *checker, const qh_image *expected, const qh_diff_mask *mask)
{
    bool *saved = &checker->result.has_artifact[QH_ARTIFACT_DIFF];
    char *path =
        qh_format_artifact_path(checker->output_directory, &checker->result, QH_ARTIFACT_DIFF);
    *saved = *saved || qh_diff_image_write(path, expected, mask, &checker->error);
    free(path);
    return *saved;
}

static qh_failure *add_mismatch(qh_image_checker *checker, qh_check check, const char *subject,
                                const char *measurements, const char *source)
{
    return qh_result_add_failure(
        &checker->result, check,
        source ? qh_format_string("%s: %s (%s)", subject, measurements, source)
               : qh_format_string("%s: %s", subject, measurements));
}

bool qh_image_checker_compare_images(qh_image_checker *checker, qh_check check, const char *subject,
                                     const qh_image *expected, const qh_image *actual,
                                     const qh_tolerance *tolerance)
{
    qh_diff_mask mask;
    const qh_comparison comparison =
        qh_compare_images_with_mask(expected, actual, tolerance, &mask);
    if (!comparison.match) {
        char *measurements = qh_comparison_format_mismatch(&comparison, expected, actual);
        const char *source = get_tolerance_source(checker, tolerance, comparison.worst.tolerance);
        qh_failure *failure = add_mismatch(checker, check, subject, measurements,
                                           comparison.same_size ? source : nullptr);
        free(measurements);
        failure->details = qh_comparison_to_json(&comparison);
        const qh_diagnosis diagnosis = qh_diagnose_mismatch(expected, actual, &mask);
        add_diagnosis(checker, failure, &diagnosis);
    }
    const bool ok = comparison.match || save_diff(checker, expected, &mask);
    free(mask.values);
    return ok;
}

// The copy keeps the output directory self-contained, even if it is moved or the golden changes.
static bool copy_golden(qh_image_checker *checker, const char *path)
{
    char *copy_path =
        qh_format_artifact_path(checker->output_directory, &checker->result, QH_ARTIFACT_EXPECTED);
    const bool ok = qh_copy_image_file(path, copy_path, &checker->error);
    free(copy_path);
    return checker->result.has_artifact[QH_ARTIFACT_EXPECTED] = ok;
}

// Returns the most specific golden that exists, or else the shared one.
static char *select_golden_path(qh_result *result, const char *stem)
{
    static const struct {
        bool for_variant, for_renderer;
    } CANDIDATES[] = {{true, true}, {true, false}, {false, true}, {false, false}};
    char *path = nullptr;
    result->has_golden = true;
    for (size_t i = 0; i < QH_COUNT(CANDIDATES) && (!path || access(path, F_OK) != 0); i++) {
        result->has_variant_golden = CANDIDATES[i].for_variant && result->variant;
        result->has_renderer_golden = CANDIDATES[i].for_renderer && result->renderer;
        qh_result golden_name = *result;
        golden_name.name = (char *)stem;
        free(path);
        path = qh_format_golden_path(nullptr, &golden_name, result->has_renderer_golden);
    }
    return path;
}

void qh_image_checker_load_golden(qh_image_checker *checker, const char *stem)
{
    qh_result *result = &checker->result;
    const char *path = checker->golden_path = select_golden_path(result, stem);
    result->golden_hash = qh_hash_binary_file(path);
    if (!qh_png_read_with_metadata(path, &checker->golden, &checker->golden_metadata,
                                   &checker->error)) {
        // A corrupt golden is bad input. The other checks still run, so that the image can be
        // accepted as the new golden.
        const bool missing = access(path, F_OK) != 0;
        if (!missing)
            qh_result_set_status(result, QH_STATUS_ERROR, checker->error.message);
        qh_result_add_failure(
            result, QH_CHECK_GOLDEN,
            qh_format_string("%s is %s", path, missing ? "missing" : "unreadable"));
    }
}

bool qh_image_checker_compare_with_golden(qh_image_checker *checker, const qh_image *actual,
                                          const qh_tolerance *tolerance)
{
    if (!checker->golden.pixels)
        return true;
    return qh_image_checker_compare_images(checker, QH_CHECK_GOLDEN, checker->golden_path,
                                           &checker->golden, actual, tolerance) &&
           (!qh_result_has_failure(&checker->result, QH_CHECK_GOLDEN) ||
            copy_golden(checker, checker->golden_path));
}

bool qh_image_checker_check_golden(qh_image_checker *checker, const char *stem,
                                   const qh_image *actual, const qh_tolerance *tolerance)
{
    qh_image_checker_load_golden(checker, stem);
    return qh_image_checker_compare_with_golden(checker, actual, tolerance);
}

static void add_provenance_changes(const qh_image_checker *checker, qh_failure *failure,
                                   const qh_metadata *provenance)
{
    const size_t first = failure->notes.count;
    qh_provenance_compare(&checker->golden_metadata, provenance, &failure->notes);
    json_t *lines = json_array();
    for (size_t i = first; i < failure->notes.count; i++)
        json_array_append_new(lines, qh_json_create_string(failure->notes.items[i]));
    json_object_set_new(failure->details, "provenance", lines);
}

bool qh_image_checker_save_actual(qh_image_checker *checker, const qh_image *actual,
                                  const qh_metadata *provenance)
{
    for (size_t i = 0; checker->golden.pixels && i < checker->result.failures.count; i++)
        if (checker->result.failures.items[i].check == QH_CHECK_GOLDEN)
            add_provenance_changes(checker, &checker->result.failures.items[i], provenance);
    return write_artifact(checker, QH_ARTIFACT_ACTUAL, actual, provenance);
}

qh_result qh_image_checker_take_result(qh_image_checker *checker, bool ok,
                                       const char *known_failure_reason)
{
    qh_result *result = &checker->result;
    if (!ok)
        qh_result_set_status(result,
                             result->status == QH_STATUS_SKIP ? QH_STATUS_SKIP : QH_STATUS_ERROR,
                             checker->error.message);
    if (known_failure_reason)
        qh_result_apply_known_failure(result, known_failure_reason, checker->known_failure_checks);
    free(checker->tolerance_source);
    free(checker->golden_path);
    qh_image_free(&checker->golden);
    qh_metadata_free(&checker->golden_metadata);
    return *result;
}
