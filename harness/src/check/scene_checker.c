#include "check/scene_checker.h"

#include "check/adapter_checks.h"
#include "check/attribution.h"
#include "check/counters.h"
#include "check/excess_color.h"
#include "check/image_checker.h"
#include "check/same_as_cycle.h"
#include "check/scene_provenance.h"
#include "faults/fault_injector.h"
#include "results/output_directory.h"
#include "support/files.h"
#include "support/image/png_file.h"

/// The state of one scene while it is checked.
typedef struct test_case {
    qh_image_checker image_checker;
    qh_scene_checker *checker;
    qh_scene scene;
    qh_render_options options;
    qh_image actual;
    qh_reference_output reference;
    qh_adapter_test adapter_test;
    qh_driver_variance variance;
    bool is_golden_foreign; ///< The golden is from another driver, version or configuration.
} test_case;

bool qh_scene_checker_open(qh_scene_checker *checker, const qh_scene_checker_desc *desc,
                           qh_error *error)
{
    *checker = (qh_scene_checker){.desc = *desc, .fonts = qh_font_cache_create()};
    const qh_settings *settings = &desc->settings;
    if (desc->use_two_processes && !desc->skip_invariance && !settings->renderer &&
        settings->backend != QH_BACKEND_REFERENCE)
        checker->gpu_process = qh_invariance_process_start((qh_gl_backend)settings->backend);
    checker->rasterizer = qh_glyph_rasterizer_create(checker->fonts);
    return settings->backend == QH_BACKEND_REFERENCE ||
           qh_settings_open_context(settings, qh_font_cache_get_context(checker->fonts),
                                    &checker->render_context, error);
}

void qh_scene_checker_close(qh_scene_checker *checker)
{
    qh_invariance_process_stop(&checker->gpu_process);
    qh_render_context_close(&checker->render_context);
    qh_glyph_rasterizer_destroy(checker->rasterizer);
    qh_font_cache_destroy(checker->fonts);
    qh_string_map_free(&checker->font_hashes);
}

// Returns NULL if the backend is the reference renderer.
static const qh_offscreen_info *get_driver(const qh_scene_checker *checker)
{
    return checker->render_context.offscreen
               ? qh_offscreen_get_info(checker->render_context.offscreen)
               : nullptr;
}

json_t *qh_scene_checker_get_environment(const qh_scene_checker *checker)
{
    return get_driver(checker)
               ? qh_driver_to_json(get_driver(checker))
               : json_pack("{ss}", "backend", qh_backend_get_name(QH_BACKEND_REFERENCE));
}

static bool uses_gl(const test_case *test)
{
    return get_driver(test->checker) != nullptr;
}

static bool uses_adapter(const test_case *test)
{
    return test->checker->render_context.adapter.name != nullptr;
}

// If the scene does not fit an atlas that the command line selected, the test is skipped.
static bool render_with_gl(test_case *test)
{
    qh_image_checker *image_checker = &test->image_checker;
    qh_scene_renderer renderer;
    const bool ok = qh_scene_renderer_init(&renderer, &test->checker->render_context, &test->scene,
                                           &test->options, &image_checker->error) &&
                    qh_render_and_check_counters(&renderer, &image_checker->result, &test->actual,
                                                 &image_checker->error);
    if (renderer.last_status == QP_ERR_ATLAS && !qh_uses_scene_atlas(&test->options, &test->scene))
        image_checker->result.status = QH_STATUS_SKIP;
    qh_scene_renderer_free(&renderer);
    return ok;
}

static bool render_with_adapter(test_case *test)
{
    test->adapter_test =
        (qh_adapter_test){&test->image_checker, &test->checker->render_context, &test->scene,
                          .tolerance = qh_make_scene_tolerance(&test->scene, nullptr)};
    return qh_adapter_test_render(&test->adapter_test, &test->actual);
}

static bool render_reference(test_case *test)
{
    return qh_reference_render_scene(test->checker->rasterizer, &test->scene, &test->reference,
                                     &test->image_checker.error);
}

// Moves the reference renderer's image into `test->actual`, for the reference backend.
static bool take_reference_image(test_case *test)
{
    if (test->reference.unsupported_reason) {
        test->image_checker.result.status = QH_STATUS_SKIP;
        return qh_fail(&test->image_checker.error,
                       "the reference renderer does not support this scene: %s",
                       test->reference.unsupported_reason);
    }
    if (test->scene.expectations.known_failure_checks & QH_CHECK_BIT(QH_CHECK_COUNTERS))
        qh_result_skip_check(&test->image_checker.result, QH_CHECK_COUNTERS,
                             "the reference renderer has no counters");
    test->actual = test->reference.surface.image;
    test->reference.surface.image = (qh_image){};
    return true;
}

static bool load_scene(test_case *test, const char *path)
{
    if (!qh_scene_load(&test->scene, path, test->checker->fonts, &test->image_checker.error))
        return false;
    test->options = qh_settings_apply(&test->checker->desc.settings, &test->scene);
    test->variance = (qh_driver_variance){&test->checker->render_context, &test->scene,
                                          .scene_image = &test->actual};
    return true;
}

static bool render_scene(test_case *test)
{
    if (uses_adapter(test))
        return render_with_adapter(test);
    return uses_gl(test) ? render_with_gl(test)
                         : render_reference(test) && take_reference_image(test);
}

static bool load_and_render(test_case *test, const char *path)
{
    return load_scene(test, path) && render_scene(test);
}

// Also passes the scene and its image to the checker's child process. For a scene with little text,
// a second GL context would cost more time than it saves.
static bool load_and_render_tested_scene(test_case *test, const char *path)
{
    qh_invariance_process *process = &test->checker->gpu_process;
    if (!load_scene(test, path))
        return false;
    if (!qh_scene_has_dense_text(&test->scene))
        qh_invariance_process_stop(process);
    qh_invariance_process_send_scene(process, path, test->options.target);
    if (!render_scene(test))
        return false;
    qh_invariance_process_send_image(process, &test->actual);
    return true;
}

static void free_test_case(test_case *test)
{
    qh_driver_variance_free(&test->variance);
    qh_image_free(&test->actual);
    qh_surface_free(&test->reference.surface);
    qh_scene_free(&test->scene);
}

static bool load_golden(test_case *test)
{
    qh_image_checker *image_checker = &test->image_checker;
    char *stem = qh_path_strip_extension(test->scene.path);
    qh_image_checker_load_golden(image_checker, stem);
    free(stem);
    return !uses_gl(test) || uses_adapter(test) ||
           qh_provenance_compare_rendering(&image_checker->golden_metadata, &test->scene,
                                           &test->checker->render_context, &test->options,
                                           &test->is_golden_foreign, &image_checker->error);
}

// No variance is removed if the golden is from the same driver and settings, or if the scene asks
// for a stricter comparison than the default.
static bool reconcile_with_golden(test_case *test, qh_image *image, const qh_tolerance *tolerance)
{
    if (uses_adapter(test))
        qh_clamp_like_golden(image, &test->image_checker.golden_metadata);
    const bool is_strict =
        tolerance->mode == QH_TOLERANCE_UNIFORM && tolerance->delta < QH_DEFAULT_DELTA;
    return !test->is_golden_foreign || is_strict ||
           qh_driver_variance_reconcile_image(&test->variance, &test->image_checker.golden, image,
                                              tolerance, &test->image_checker.error);
}

static bool check_golden(test_case *test)
{
    const qh_tolerance tolerance = qh_make_scene_tolerance(
        &test->scene, uses_gl(test) ? nullptr : test->reference.surface.reference_tolerance_map);
    if (!load_golden(test))
        return false;
    // Reconciling modifies the image, so it needs a copy, which most scenes can do without.
    if (!uses_adapter(test) && !test->is_golden_foreign)
        return qh_image_checker_compare_with_golden(&test->image_checker, &test->actual,
                                                    &tolerance);
    if (!uses_adapter(test) && test->image_checker.golden.pixels &&
        qh_compare_images(&test->image_checker.golden, &test->actual, &tolerance).match)
        return true;
    qh_image image = {};
    const bool ok = qh_image_copy(&image, &test->actual, &test->image_checker.error) &&
                    reconcile_with_golden(test, &image, &tolerance) &&
                    qh_image_checker_compare_with_golden(&test->image_checker, &image, &tolerance);
    qh_image_free(&image);
    return ok;
}

static bool compare_with_other_scene(test_case *test, qh_check check, const test_case *other)
{
    qh_image_checker *image_checker = &test->image_checker;
    const qh_tolerance tolerance = qh_make_scene_tolerance(&test->scene, nullptr);
    if (check == QH_CHECK_SAME_AS &&
        !qh_image_checker_compare_images(image_checker, check, other->scene.path, &other->actual,
                                         &test->actual, &tolerance))
        return false;
    if (check == QH_CHECK_DIFFERS_FROM &&
        qh_compare_images(&other->actual, &test->actual, &tolerance).match)
        qh_result_add_failure(
            &image_checker->result, check,
            qh_format_string("%s: the images match, but should differ", other->scene.path));
    return !qh_result_has_failure(&image_checker->result, check) ||
           qh_image_checker_save_artifact(image_checker, QH_ARTIFACT_EXPECTED, &other->actual);
}

// The other scene is only rendered. Its own expectations are checked by its own test.
static bool check_comparison_scene(test_case *test, qh_check check,
                                   const qh_comparison_scene *comparison)
{
    if (!comparison->path)
        return true;
    char *directory = qh_path_get_directory(test->scene.path),
         *path = qh_path_join(directory, comparison->path);
    test_case other = {.checker = test->checker};
    const bool rendered =
        qh_is_same_file(path, test->scene.path)
            ? qh_fail(&other.image_checker.error, "a scene cannot be compared with itself")
            : load_and_render(&other, path);
    if (other.image_checker.result.status == QH_STATUS_SKIP)
        test->image_checker.result.status = QH_STATUS_SKIP;
    const bool ok = rendered ? compare_with_other_scene(test, check, &other)
                             : qh_fail(&test->image_checker.error, "%s:%u: %s: %s",
                                       test->scene.path, comparison->line, qh_check_get_name(check),
                                       other.image_checker.error.message);
    qh_result_free(&other.image_checker.result);
    free_test_case(&other);
    free(directory);
    free(path);
    return ok;
}

static bool check_reference(test_case *test)
{
    qh_image_checker *image_checker = &test->image_checker;
    const qh_surface *surface = &test->reference.surface;
    if (test->reference.unsupported_reason) {
        qh_result_skip_check(&image_checker->result, QH_CHECK_REFERENCE,
                             test->reference.unsupported_reason);
        return true;
    }
    image_checker->result.reference_checked = true;
    const qh_tolerance tolerance =
        qh_make_scene_tolerance(&test->scene, surface->reference_tolerance_map);
    return qh_image_checker_compare_images(image_checker, QH_CHECK_REFERENCE,
                                           "against the reference renderer", &surface->image,
                                           &test->actual, &tolerance) &&
           (!qh_result_has_failure(&image_checker->result, QH_CHECK_REFERENCE) ||
            qh_image_checker_save_artifact(image_checker, QH_ARTIFACT_REFERENCE, &surface->image));
}

// Returns false if rendering fails. The result is the same with and without the child process.
static bool check_pipelines(test_case *test, qh_tolerance *tolerance, qh_invariance_result *result)
{
    static_assert(QP_PIPELINE_COUNT == 3, "the pipelines are auto, gpu and software");
    qh_error *error = &test->image_checker.error;
    const qh_target target = test->options.target;
    if (!qh_check_invariance(&test->variance, QP_PIPELINE_SOFTWARE, target, tolerance, result,
                             error))
        return false;
    if (result->configuration)
        return true;
    return qh_invariance_process_wait_for_pass(&test->checker->gpu_process, &result->image_count) ||
           qh_check_invariance(&test->variance, QP_PIPELINE_GPU, target, tolerance, result, error);
}

static bool check_invariance(test_case *test)
{
    qh_image_checker *image_checker = &test->image_checker;
    if (test->checker->desc.skip_invariance)
        return true;
    qh_tolerance tolerance = qh_make_scene_tolerance(&test->scene, nullptr);
    qh_invariance_result invariance = {};
    bool ok = true;
    // The scene has already rendered once, so an error under another atlas is a failure, not bad
    // input.
    if (!check_pipelines(test, &tolerance, &invariance))
        qh_result_add_failure(&image_checker->result, QH_CHECK_INVARIANCE,
                              qh_format_string("%s", image_checker->error.message));
    image_checker->result.invariance_image_count = invariance.image_count;
    if (invariance.configuration)
        ok = qh_image_checker_compare_images(image_checker, QH_CHECK_INVARIANCE,
                                             invariance.configuration, &test->actual,
                                             &invariance.image, &tolerance) &&
             qh_image_checker_save_artifact(image_checker, QH_ARTIFACT_INVARIANCE,
                                            &invariance.image);
    qh_invariance_result_free(&invariance);
    return ok;
}

static bool save_actual_image(test_case *test)
{
    qh_metadata provenance = {};
    if (uses_adapter(test))
        qh_record_excess_color(&provenance, &test->actual);
    const bool ok =
        qh_provenance_add_scene(
            &provenance, &test->scene, uses_gl(test) ? &test->checker->render_context : nullptr,
            &test->options, &test->checker->font_hashes, &test->image_checker.error) &&
        qh_image_checker_save_actual(&test->image_checker, &test->actual, &provenance);
    qh_metadata_free(&provenance);
    return ok;
}

// Renders the scene with `fault` injected, and records the fault if the golden detects it.
static bool check_fault_detection(test_case *test, const qh_fault *fault)
{
    qh_image_checker *image_checker = &test->image_checker;
    qh_fault_injector injector = qh_fault_injector_create(fault);
    qh_render_options options = test->options;
    options.filter = &injector.filter;
    qh_scene_renderer renderer;
    qh_image image = {};
    bool ok = qh_scene_renderer_init(&renderer, &test->checker->render_context, &test->scene,
                                     &options, &image_checker->error) &&
              qh_scene_renderer_render_image(&renderer, 0, &image, &image_checker->error);
    qh_scene_renderer_free(&renderer);
    const qh_tolerance tolerance = qh_make_scene_tolerance(&test->scene, nullptr);
    ok = ok && reconcile_with_golden(test, &image, &tolerance);
    if (ok && !qh_compare_images(&image_checker->golden, &image, &tolerance).match)
        *qh_array_push(&image_checker->result.detected_faults) =
            qh_format_string("%s", fault->name);
    qh_image_free(&image);
    qh_fault_injector_free(&injector);
    return ok || qh_fail(&image_checker->error, "%s (with the fault %s)",
                         image_checker->error.message, fault->name);
}

static bool check_faults(test_case *test)
{
    if (uses_adapter(test)) {
        qh_adapter_test_check_faults(&test->adapter_test);
        return true;
    }
    for (size_t fault = 0; fault < QH_FAULT_COUNT; fault++)
        if (!check_fault_detection(test, &qh_faults[fault]))
            return false;
    return true;
}

// Runs the checks that need no golden.
static bool check_rendering(test_case *test)
{
    if (uses_adapter(test))
        return test->checker->desc.skip_invariance ||
               qh_adapter_test_check_invariance(&test->adapter_test, &test->actual);
    const bool ok = render_reference(test) && check_reference(test);
    qh_surface_free(&test->reference.surface);
    return ok && check_invariance(test);
}

// Returns false on an error. A check that fails is recorded in the result instead.
static bool run_checks(test_case *test)
{
    const qh_expectations *expectations = &test->scene.expectations;
    test->image_checker.known_failure_checks = expectations->known_failure_checks;
    if (!qh_validate_same_as_chain(&test->scene, &test->image_checker.error))
        return false;
    if (expectations->tolerance_line)
        test->image_checker.tolerance_source =
            qh_format_string("set at %s:%u: %s", test->scene.path, expectations->tolerance_line,
                             expectations->tolerance_reason);
    const bool has_golden = !expectations->same_as.path && !expectations->differs_from.path;
    if ((has_golden && !check_golden(test)) ||
        !check_comparison_scene(test, QH_CHECK_SAME_AS, &expectations->same_as) ||
        !check_comparison_scene(test, QH_CHECK_DIFFERS_FROM, &expectations->differs_from))
        return false;
    if (uses_gl(test) && !check_rendering(test))
        return false;
    // The report shows a passing scene's golden, so a scene without one keeps its image.
    if (test->image_checker.result.status != QH_STATUS_PASS || !has_golden)
        return save_actual_image(test);
    if (test->checker->desc.is_repeated && !save_actual_image(test))
        return false;

    const bool inject_faults =
        test->checker->desc.inject_faults && !expectations->known_failure_reason;
    return !inject_faults || check_faults(test);
}

qh_result qh_scene_checker_run_checks(qh_scene_checker *checker, const char *path, const char *name)
{
    const qh_offscreen_info *driver = get_driver(checker);
    test_case test = {.checker = checker};
    test.image_checker = (qh_image_checker){.output_directory = checker->desc.output_directory,
                                            .scene = &test.scene,
                                            .attribute_regions = qh_attribute_regions};
    test.image_checker.result =
        (qh_result){.name = qh_format_string("%s", name),
                    .scene_path = qh_format_string("%s", path),
                    .renderer = qh_get_renderer_tag(
                        driver ? driver->renderer : qh_backend_get_name(QH_BACKEND_REFERENCE))};
    if (uses_adapter(&test))
        test.image_checker.result.adapter =
            qh_format_adapter_tag(checker->render_context.adapter.name);
    qh_result_set_variant(&test.image_checker.result,
                          checker->desc.variant[0] ? checker->desc.variant : nullptr);
    qh_remove_artifacts(checker->desc.output_directory, &test.image_checker.result);
    // A renderer that fails to draw a valid scene is a failure, not an error.
    const bool ok = load_and_render_tested_scene(&test, path)
                        ? run_checks(&test)
                        : qh_result_has_failure(&test.image_checker.result, QH_CHECK_RENDER);
    qh_invariance_process_stop(&checker->gpu_process);
    const qh_result result = qh_image_checker_take_result(
        &test.image_checker, ok, test.scene.expectations.known_failure_reason);
    free_test_case(&test);
    return result;
}

static bool compare_with_first_run(test_case *test)
{
    qh_image_checker *checker = &test->image_checker;
    qh_result *result = &checker->result;
    char *path = qh_format_artifact_path(checker->output_directory, result, QH_ARTIFACT_ACTUAL);
    const bool loaded = qh_png_read_with_metadata(path, &checker->golden, &checker->golden_metadata,
                                                  &checker->error);
    free(path);
    if (!loaded)
        return false;
    // The diff image of the first run is not replaced.
    path = qh_format_artifact_path(checker->output_directory, result, QH_ARTIFACT_DIFF);
    result->has_artifact[QH_ARTIFACT_DIFF] = qh_is_file(path);
    free(path);
    qh_clamp_like_golden(&test->actual, &checker->golden_metadata);
    const qh_tolerance tolerance = qh_make_scene_tolerance(&test->scene, nullptr);
    return qh_image_checker_compare_images(checker, QH_CHECK_FLAKY, "against the image of run 1",
                                           &checker->golden, &test->actual, &tolerance) &&
           (!qh_result_has_failure(result, QH_CHECK_FLAKY) ||
            qh_image_checker_save_artifact(checker, QH_ARTIFACT_FLAKY, &test->actual));
}

qh_result qh_scene_checker_run_repetition(qh_scene_checker *checker, const char *path,
                                          const char *name)
{
    test_case test = {.checker = checker};
    test.image_checker = (qh_image_checker){.result.name = qh_format_string("%s", name),
                                            .output_directory = checker->desc.output_directory,
                                            .scene = &test.scene,
                                            .attribute_regions = qh_attribute_regions};
    const bool ok = load_and_render(&test, path)
                        ? compare_with_first_run(&test)
                        : qh_result_has_failure(&test.image_checker.result, QH_CHECK_RENDER);
    const qh_result result = qh_image_checker_take_result(&test.image_checker, ok, nullptr);
    free_test_case(&test);
    return result;
}
