// The checks of the test API, which turn the caller's framebuffer or pixels into a result.
#include "test_api/session.h"

#include "check/image_checker.h"
#include "check/provenance.h"
#include "compare/tolerance_validation.h"
#include "results/output_directory.h"
#include "support/clock.h"
#include "support/files.h"
#include "test_api/framebuffer.h"
#include "test_api/inputs.h"

// A PNG file cannot represent a color that exceeds its alpha, so such an image would never match
// its own accepted golden.
static void check_premultiplied_alpha(const qh_image *image, qh_result *result)
{
    for (size_t i = 0;
         image->alpha_mode == QH_ALPHA_PREMULTIPLIED && i < qh_image_get_pixel_count(image); i++) {
        const qp_color color = image->pixels[i];
        const int max_channel = color.a + QH_DEFAULT_DELTA;
        if (color.r <= max_channel && color.g <= max_channel && color.b <= max_channel)
            continue;
        qh_result_add_failure(
            result, QH_CHECK_RENDER,
            qh_format_string("the pixel at (%zu, %zu) is %d,%d,%d with alpha %d, which is not "
                             "premultiplied; blend alpha with ONE, ONE_MINUS_SRC_ALPHA, or draw on "
                             "an opaque background",
                             i % (size_t)image->width, i / (size_t)image->width, color.r, color.g,
                             color.b, color.a));
        return;
    }
}

static bool save_actual_image(qp_test *test, qh_image_checker *checker, const qh_image *image)
{
    qh_metadata provenance = {};
    for (size_t i = 0; i < test->provenance.count; i++)
        qh_metadata_add(&provenance, test->provenance.items[i].key,
                        test->provenance.items[i].value);
    bool ok = true;
    for (size_t i = 0; ok && i < test->font_paths.count; i++)
        ok = qh_provenance_add_font(&provenance, &test->font_hashes, test->font_paths.items[i],
                                    &checker->error);
    ok = ok && qh_image_checker_save_actual(checker, image, &provenance);
    qh_metadata_free(&provenance);
    return ok;
}

static bool compare_with_golden(qp_test *test, qh_image_checker *checker, const qh_image *image,
                                const qh_tolerance *tolerance)
{
    char *stem = qh_path_join(test->run.suite_directory, checker->result.name);
    const bool ok =
        qh_image_checker_check_golden(checker, stem, image, tolerance) &&
        (checker->result.status == QH_STATUS_PASS || save_actual_image(test, checker, image));
    free(stem);
    return ok;
}

static bool compare_with_pixels(qh_image_checker *checker, const qp_test_pixels *expected_pixels,
                                const qh_image *actual, const qh_tolerance *tolerance)
{
    qh_image expected = {};
    const bool ok = qh_read_test_pixels(expected_pixels, &expected, &checker->error) &&
                    qh_image_checker_compare_images(checker, QH_CHECK_SAME_AS, "the expected image",
                                                    &expected, actual, tolerance) &&
                    (checker->result.status == QH_STATUS_PASS ||
                     (qh_image_checker_save_artifact(checker, QH_ARTIFACT_EXPECTED, &expected) &&
                      qh_image_checker_save_artifact(checker, QH_ARTIFACT_ACTUAL, actual)));
    qh_image_free(&expected);
    return ok;
}

static bool validate_name(qp_test *test, const char *name)
{
    qh_error error;
    if (!name || !qh_is_valid_test_name(name))
        qh_error_set(&error,
                     "\"%s\" is not a valid golden name: it must be a relative path inside %s",
                     name ? name : "", test->run.suite_directory);
    else if (qh_string_map_find(&test->output.result_indices, name, &(size_t){}))
        qh_error_set(&error, "\"%s\" is checked twice; each image needs a unique name", name);
    else
        return true;
    return qh_session_report_error(test, &error);
}

// If `pixels` is NULL, the image is read from the framebuffer. If `expected` is NULL, the image is
// compared with its golden.
static bool run_check(qp_test *test, const char *name, const qp_test_pixels *expected,
                      const qp_test_pixels *pixels, const qp_test_expectation *expectation)
{
    if (!test || !validate_name(test, name))
        return false;
    const double start_s = qh_get_time_s();
    const qp_test_expectation effective = expectation ? *expectation : (qp_test_expectation){};
    qh_image_checker checker = {.result.name = qh_format_string("%s", name),
                                .output_directory = test->output_directory};
    qh_result_set_variant(&checker.result, test->variant);
    if (test->offscreen)
        checker.result.renderer =
            qh_get_renderer_tag(qh_offscreen_get_info(test->offscreen)->renderer);

    qh_output_directory directory;
    qh_image image = {};
    bool ok = qh_output_directory_create(&directory, test->output_directory, &checker.error);
    qh_remove_artifacts(test->output_directory, &checker.result);
    qh_tolerance tolerance = {};
    ok = ok && qh_read_test_tolerance(&effective, &tolerance, &checker.error) &&
         (pixels ? qh_read_test_pixels(pixels, &image, &checker.error)
                 : qh_session_read_framebuffer(test, &image, &checker.result, &checker.error)) &&
         qh_validate_tolerance(&tolerance, image.width, image.height, &checker.error);
    if (ok) {
        if (qh_has_custom_tolerance(&effective))
            checker.tolerance_source =
                qh_format_string("set by the test program: %s", effective.why);
        tolerance.background = pixels ? nullptr : &test->background;
        check_premultiplied_alpha(&image, &checker.result);
        ok = expected ? compare_with_pixels(&checker, expected, &image, &tolerance)
                      : compare_with_golden(test, &checker, &image, &tolerance);
    }
    free((void *)tolerance.ignored);
    if (!ok)
        qh_error_set(&checker.error, "%s: %s", name, checker.error.message);
    qh_output_directory_close(&directory);
    qh_image_free(&image);
    checker.result.duration_s = qh_get_time_s() - start_s;
    return qh_session_add_result(
        test, qh_image_checker_take_result(&checker, ok, effective.expect_failure));
}

bool qp_test_check(qp_test *test, const char *name, const qp_test_expectation *expectation)
{
    return run_check(test, name, nullptr, nullptr, expectation);
}

bool qp_test_check_pixels(qp_test *test, const char *name, const qp_test_pixels *pixels,
                          const qp_test_expectation *expectation)
{
    return run_check(test, name, nullptr, pixels ? pixels : &(qp_test_pixels){}, expectation);
}

bool qp_test_compare_pixels(qp_test *test, const char *name, const qp_test_pixels *expected,
                            const qp_test_pixels *actual, const qp_test_expectation *expectation)
{
    const qp_test_pixels invalid_pixels = {};
    return run_check(test, name, expected ? expected : &invalid_pixels,
                     actual ? actual : &invalid_pixels, expectation);
}
