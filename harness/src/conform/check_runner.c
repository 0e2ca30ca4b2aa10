#include "conform/check_runner.h"

#include "compare/diff_image.h"
#include "conform/scene_writer.h"
#include "conform/shrinker.h"
#include "support/clock.h"
#include "support/image/png_file.h"

#include <unistd.h>

typedef struct check_run {
    qh_session *session;
    const qh_conformance_check *check;
    const char *output_directory;
    double shrink_deadline_s;
    qh_result result;
    qh_error error;

    qh_case_list cases;
    qh_test_case *failed_case; ///< The first case that failed, or NULL.
    qh_measurement failure;    ///< The measurement of `failed_case`.
    double max_error, total_error;
} check_run;

static char *format_path(const check_run *run, qh_artifact artifact)
{
    return qh_format_artifact_path(run->output_directory, &run->result, artifact);
}

static bool save_scene(check_run *run, const qh_test_case *test_case)
{
    char *path = format_path(run, QH_ARTIFACT_SCENE);
    const bool ok = qh_write_case_scene(path, run->session, run->check, test_case, &run->error);
    free(path);
    return run->result.has_artifact[QH_ARTIFACT_SCENE] = ok;
}

static void remove_scene(check_run *run)
{
    char *path = format_path(run, QH_ARTIFACT_SCENE);
    unlink(path);
    free(path);
    run->result.has_artifact[QH_ARTIFACT_SCENE] = false;
}

static bool save_image(check_run *run, qh_artifact artifact, const qh_image *image)
{
    char *path = format_path(run, artifact);
    const bool ok = qh_png_write(path, image, &run->error);
    free(path);
    return run->result.has_artifact[artifact] = ok;
}

static bool save_diff(check_run *run)
{
    const qh_tolerance tolerance = {.mode = QH_TOLERANCE_UNIFORM, .delta = QH_ROUNDING_TOLERANCE};
    qh_diff_mask mask;
    qh_compare_images_with_mask(&run->failure.expected, &run->failure.actual, &tolerance, &mask);
    char *path = format_path(run, QH_ARTIFACT_DIFF);
    const bool ok = qh_diff_image_write(path, &run->failure.expected, &mask, &run->error);
    free(path);
    free(mask.values);
    return run->result.has_artifact[QH_ARTIFACT_DIFF] = ok;
}

// Stops at the case that the renderer fails to draw, whose scene then remains.
static bool measure_cases(check_run *run)
{
    for (size_t i = 0; i < run->cases.count && !run->session->render_failed; i++) {
        if (!save_scene(run, &run->cases.items[i]))
            return false;
        qh_measurement measurement = {};
        run->check->measure(run->session, &run->cases.items[i], &measurement);
        run->max_error = fmax(run->max_error, measurement.max_error);
        run->total_error += measurement.total_error;
        if (!run->failed_case && qh_measurement_has_failed(&measurement)) {
            run->failed_case = &run->cases.items[i];
            run->failure = measurement;
        } else {
            qh_measurement_free(&measurement);
        }
    }
    return true;
}

static bool report_failure(check_run *run)
{
    const qh_conformance_check *check = run->check;
    qh_shrink_case(run->session, check, run->shrink_deadline_s, run->failed_case, &run->failure);
    qh_failure *failure =
        qh_result_add_failure(&run->result, QH_CHECK_CONFORMANCE,
                              qh_format_string("%s (%s)", check->problem, run->failure.detail));
    *qh_array_push(&failure->notes) = qh_format_string("fix: %s", check->fix);
    run->result.metrics = json_pack("{sf sf ss}", QH_MAX_ERROR_KEY, run->max_error,
                                    QH_TOTAL_ERROR_KEY, run->total_error, "unit", check->unit);
    return save_scene(run, run->failed_case) &&
           save_image(run, QH_ARTIFACT_EXPECTED, &run->failure.expected) &&
           save_image(run, QH_ARTIFACT_ACTUAL, &run->failure.actual) && save_diff(run);
}

static bool run_cases(check_run *run)
{
    qh_session *session = run->session;
    remove_scene(run);
    run->check->build_cases(session, &run->cases);
    if (!measure_cases(run))
        return false;
    if (session->render_failed) {
        qh_failure *failure = qh_result_add_failure(
            &run->result, QH_CHECK_RENDER, qh_format_string("%s", session->render_error.message));
        *qh_array_push(&failure->notes) = qh_format_string("fix: %s", run->check->fix);
        return true;
    }
    if (run->failed_case)
        return report_failure(run);
    // A crash in `destroy` belongs to this check, and leaves its scene.
    qh_session_destroy_instance(session);
    remove_scene(run);
    if (!run->cases.count)
        qh_result_set_status(&run->result, QH_STATUS_SKIP,
                             "the font has no suitable glyphs or pairs; try another --font");
    else if (!session->calibration.measured)
        qh_result_set_status(&run->result, QH_STATUS_SKIP,
                             "the renderer drew no \"H\", so equal images prove nothing");
    return true;
}

qh_result qh_run_conformance_check(qh_session *session, const qh_conformance_check *check,
                                   const char *output_directory, double timeout_s)
{
    check_run run = {.session = session,
                     .check = check,
                     .output_directory = output_directory,
                     .shrink_deadline_s = qh_get_time_s() + timeout_s / 2,
                     .result.name = qh_format_string("%s", check->name)};
    session->render_failed = false;
    if (!qh_session_has_features(session, check->features)) {
        qh_error_set(&run.error, "the adapter does not declare %s",
                     qh_adapter_get_feature_name(check->features));
        qh_result_set_status(&run.result, QH_STATUS_SKIP, run.error.message);
    } else if (!run_cases(&run)) {
        qh_result_set_status(&run.result, QH_STATUS_ERROR, run.error.message);
    }
    qh_session_destroy_instance(session);
    qh_measurement_free(&run.failure);
    for (size_t i = 0; i < run.cases.count; i++)
        qh_case_free(&run.cases.items[i]);
    free(run.cases.items);
    return run.result;
}
