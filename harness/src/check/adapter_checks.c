#include "check/adapter_checks.h"

#include "check/counters.h"
#include "check/excess_color.h"
#include "faults/gl_faults.h"

#include <ctype.h>
#include <stdio.h>

char *qh_format_adapter_tag(const char *name)
{
    char *tag = qh_alloc(strlen(name) + 1, sizeof "%00"), *end = tag;
    for (const unsigned char *c = (const unsigned char *)name; *c; c++) {
        const bool is_plain = *c < 0x80 && (isalnum(*c) || *c == '-' || *c == '_');
        end += is_plain ? sprintf(end, "%c", *c) : sprintf(end, "%%%02X", *c);
    }
    return tag;
}

// An adapter does not receive `atlas.preload`, on which a scene's uploads then depend.
static qh_counter_set get_checked_counters(const qh_scene *scene)
{
    return scene->preloads.count ? QH_TRACED_COUNTERS & ~(1U << QH_COUNTER_upload_bytes)
                                 : QH_TRACED_COUNTERS;
}

static bool render_and_check_counters(qh_adapter_test *test, qh_adapter_renderer *renderer,
                                      qh_image *image)
{
    const qh_scene *scene = test->scene;
    qh_image_checker *checker = test->checker;
    qp_stats before = {};
    for (size_t i = 0; i < scene->frames.count; i++) {
        const bool is_last = i + 1 == scene->frames.count;
        if (is_last ? !qh_adapter_renderer_render_image(renderer, i, image, &checker->error)
                    : !qh_adapter_renderer_draw_frames(renderer, i, i + 1, &checker->error))
            return false;
        const qp_stats after = qh_adapter_renderer_get_stats(renderer);
        qh_check_frame_counters(scene, i, get_checked_counters(scene), &before, &after,
                                &checker->result);
        before = after;
    }
    qh_check_total_counters(scene, get_checked_counters(scene), &before, &checker->result);
    test->totals = qh_gl_trace_get_counters(renderer->trace);
    return true;
}

static void skip_library_assertions(const qh_scene *scene, qh_result *result)
{
    qh_counter_set asserted = 0;
    for (size_t i = 0; i < scene->assertions.count; i++)
        asserted |= 1U << scene->assertions.items[i].counter;
    qh_error names = {""};
    for (qh_counter counter = 0; counter < QH_COUNTER_COUNT; counter++)
        if (qh_counter_set_contains(asserted & ~get_checked_counters(scene), counter))
            qh_error_set(&names, "%s%s%s", names.message, names.message[0] ? ", " : "",
                         qh_counter_get_name(counter));
    if (names.message[0]) {
        qh_error_set(&names, "only the library's atlas determines these counters: %s",
                     names.message);
        qh_result_skip_check(result, QH_CHECK_COUNTERS, names.message);
    }
}

bool qh_adapter_test_render(qh_adapter_test *test, qh_image *image)
{
    qh_image_checker *checker = test->checker;
    qh_adapter_renderer renderer;
    const bool ok =
        qh_adapter_renderer_init(&renderer, test->context, test->scene, nullptr, &checker->error) &&
        render_and_check_counters(test, &renderer, image);
    if (ok)
        skip_library_assertions(test->scene, &checker->result);
    else if (renderer.failure == QH_ADAPTER_FAILURE_UNSUPPORTED)
        checker->result.status = QH_STATUS_SKIP;
    else if (renderer.failure == QH_ADAPTER_FAILURE_DRAW)
        qh_result_add_failure(&checker->result, QH_CHECK_RENDER,
                              qh_format_string("%s", checker->error.message));
    qh_adapter_renderer_free(&renderer);
    return ok;
}

// Draws from `first_frame` on. The scene has rendered once already, so an error is a failure.
static bool compare_rendering(const qh_adapter_test *test, qh_adapter_renderer *renderer,
                              size_t first_frame, const char *state, const qh_image *expected)
{
    qh_image_checker *checker = test->checker;
    qh_image image;
    bool ok = true;
    checker->result.invariance_image_count++;
    if (qh_adapter_renderer_render_image(renderer, first_frame, &image, &checker->error))
        ok = qh_image_checker_compare_images(checker, QH_CHECK_INVARIANCE, state, expected, &image,
                                             &test->tolerance) &&
             (!qh_result_has_failure(&checker->result, QH_CHECK_INVARIANCE) ||
              qh_image_checker_save_artifact(checker, QH_ARTIFACT_INVARIANCE, &image));
    else
        qh_result_add_failure(&checker->result, QH_CHECK_INVARIANCE,
                              qh_format_string("%s: %s", state, checker->error.message));
    qh_image_free(&image);
    return ok;
}

bool qh_adapter_test_check_invariance(const qh_adapter_test *test, const qh_image *expected)
{
    qh_image_checker *checker = test->checker;
    qh_adapter_renderer renderer;
    const bool ok =
        qh_adapter_renderer_init(&renderer, test->context, test->scene, nullptr, &checker->error) &&
        compare_rendering(test, &renderer, test->scene->frames.count - 1,
                          "cold (the last frame alone on a new renderer)", expected) &&
        (qh_result_has_failure(&checker->result, QH_CHECK_INVARIANCE) ||
         compare_rendering(test, &renderer, 0,
                           "warm (all frames on a renderer that has drawn the last one)",
                           expected));
    qh_adapter_renderer_free(&renderer);
    return ok;
}

static void check_fault(const qh_adapter_test *test, const qh_gl_fault *fault)
{
    qh_image_checker *checker = test->checker;
    qh_gl_fault_injector injector = qh_gl_fault_injector_create(
        fault, qh_offscreen_get_gl_api(test->context->offscreen), &test->totals);
    bool applies = qh_adapter_has_features(&test->context->adapter, fault->feature);
    if (applies) {
        qh_adapter_renderer renderer;
        qh_image image = {};
        const bool rendered =
            qh_adapter_renderer_init(&renderer, test->context, test->scene, &injector.hooks,
                                     &checker->error) &&
            qh_adapter_renderer_render_image(&renderer, 0, &image, &checker->error);
        qh_clamp_like_golden(&image, &checker->golden_metadata);
        // If the renderer fails because of the fault, its test fails too.
        const bool matches =
            rendered && qh_compare_images(&checker->golden, &image, &test->tolerance).match;
        applies = injector.was_applied || fault->feature;
        if (injector.was_applied && !matches)
            *qh_array_push(&checker->result.detected_faults) = qh_format_string("%s", fault->name);
        qh_image_free(&image);
        qh_adapter_renderer_free(&renderer);
    }
    if (!applies)
        *qh_array_push(&checker->result.inapplicable_faults) = qh_format_string("%s", fault->name);
}

void qh_adapter_test_check_faults(const qh_adapter_test *test)
{
    for (size_t i = 0; i < QH_GL_FAULT_COUNT; i++)
        check_fault(test, &qh_gl_faults[i]);
}
