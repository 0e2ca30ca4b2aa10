#include "check/counters.h"

#include "check/settings.h"

// Without this limit, an assertion that fails in every frame would flood the report.
static constexpr int MAX_COUNTER_FAILURES = 10;

// `frame_number` starts at 1. The value 0 stands for the totals over all frames.
static void check_counters(const qh_scene *scene, qh_counter_set counters, qh_result *result,
                           qh_array_range assertions, size_t frame_number, const qp_stats *before,
                           const qp_stats *after)
{
    for (size_t i = 0; i < assertions.count && result->failures.count < MAX_COUNTER_FAILURES; i++) {
        const qh_counter_assertion *assertion = &scene->assertions.items[assertions.first + i];
        const double value = qh_counter_get_value(assertion->counter, before, after);
        if (!qh_counter_set_contains(counters, assertion->counter) ||
            (value >= assertion->min && value <= assertion->max))
            continue;
        const bool is_too_low = value < assertion->min;
        const char *bound = assertion->min == assertion->max ? ""
                            : is_too_low                     ? "at least "
                                                             : "at most ";
        char *scope = frame_number ? qh_format_string("in frame %zu", frame_number)
                                   : qh_format_string("over all frames");
        qh_result_add_failure(
            result, QH_CHECK_COUNTERS,
            qh_format_string("%s:%u: %s is %.15g %s, but should be %s%.15g", scene->path,
                             assertion->line, qh_counter_get_name(assertion->counter), value, scope,
                             bound, is_too_low ? assertion->min : assertion->max));
        free(scope);
    }
}

void qh_check_frame_counters(const qh_scene *scene, size_t frame_index, qh_counter_set counters,
                             const qp_stats *before, const qp_stats *after, qh_result *result)
{
    check_counters(scene, counters, result, scene->frames.items[frame_index].assertions,
                   frame_index + 1, before, after);
}

void qh_check_total_counters(const qh_scene *scene, qh_counter_set counters, const qp_stats *totals,
                             qh_result *result)
{
    check_counters(scene, counters, result, scene->total_assertions, 0, &(qp_stats){}, totals);
}

bool qh_render_and_check_counters(qh_scene_renderer *renderer, qh_result *result, qh_image *image,
                                  qh_error *error)
{
    const qh_scene *scene = renderer->scene;
    const qh_counter_set counters =
        qh_uses_scene_atlas(&renderer->options, scene) ? QH_ALL_COUNTERS : 0;
    qp_stats before = {};
    for (size_t i = 0; i < scene->frames.count; i++) {
        if (!qh_scene_renderer_draw_frames(renderer, i, i + 1, error))
            return false;
        const qp_stats after = qp_canvas_stats(renderer->canvas);
        qh_check_frame_counters(scene, i, counters, &before, &after, result);
        before = after;
    }
    qh_check_total_counters(scene, counters, &before, result);
    return qh_scene_renderer_render_image(renderer, scene->frames.count, image, error);
}
