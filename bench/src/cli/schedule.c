#include "cli/schedule.h"

#include "measure/interleaved_run.h"
#include "measure/label_collision.h"
#include "measure/measurements.h"
#include "measure/paired_run.h"
#include "measure/sdf_generation.h"
#include "support/clock.h"
#include "workload/registry.h"

static constexpr int MAX_RETRIES = 3;
static constexpr int RETRY_FRAMES = 48;
static constexpr int EXTRA_ROW_FRAMES = 48;
static constexpr int QUICK_MAX_GLYPHS = 100000;
static constexpr int MAX_GLYPHS = 1000000;
static constexpr size_t QUICK_MAX_COLLIDING_LABELS = 10000;
static constexpr size_t MAX_COLLIDING_LABELS = 100000;
// The rest of --time-limit covers loading the workload, and a last pair that takes unusually long.
static constexpr double TIME_LIMIT_FRACTION = 0.9;

// A scene's atlas settings are the defaults for the options that were not given.
static bench_settings resolve_settings(const bench_options *options, const qh_scene *scene)
{
    bench_settings settings = options->settings;
    if (scene) {
        settings.atlas = scene->atlas;
        if (options->settings.atlas.page_px)
            settings.atlas.page_px = options->settings.atlas.page_px;
        if (options->settings.atlas.pages)
            settings.atlas.pages = options->settings.atlas.pages;
    }
    return settings;
}

// The scalable modes barely use the atlas, so by default they run with only the `auto` strategy.
static void add_rows(const bench_options *options, const bench_renderer_list *user_renderers,
                     bench_workload_result *result)
{
    bench_row row = {.renderer = &bench_quadproof_renderer,
                     .requested = resolve_settings(options, result->data.scene)};
    const qp_mode last_mode = result->data.workload.traits.zooms ? QP_MODE_CURVES : QP_MODE_BITMAP;
    for (row.requested.mode = QP_MODE_BITMAP;
         options->action == BENCH_ACTION_MEASURE && row.requested.mode <= last_mode;
         row.requested.mode++) {
        for (qp_strategy strategy = 0; strategy < QP_STRATEGY_COUNT; strategy++) {
            const bool runs_by_default =
                (row.requested.mode == QP_MODE_BITMAP && !result->is_secondary_target) ||
                strategy == QP_STRATEGY_AUTO;
            row.requested.atlas.strategy = strategy;
            if (options->strategy_mask ? (options->strategy_mask >> strategy & 1) != 0
                                       : runs_by_default)
                *qh_array_push(&result->rows) = row;
        }
    }
    for (const bench_renderer_info *peer = bench_peer_renderers; options->peers && peer->name;
         peer++)
        if (!peer->retained_only || result->data.workload.traits.retained)
            *qh_array_push(&result->rows) = (bench_row){.renderer = peer};
    for (size_t i = 0; i < user_renderers->count; i++)
        *qh_array_push(&result->rows) = (bench_row){.renderer = &user_renderers->items[i]};
}

static bench_target_desc choose_target(const bench_options *options,
                                       const bench_workload_data *data, qh_target target)
{
    const qh_scene *scene = data->scene;
    const bool needs_depth = scene ? scene->has_cubes || scene->has_solid_text
                                   : data->workload.traits.item_kind == BENCH_ITEM_LABEL;
    return (bench_target_desc){.target = needs_depth ? QH_TARGET_RGBA_DEPTH : target,
                               .width = scene ? scene->view.width_px : BENCH_WIDTH_PX,
                               .height = scene ? scene->view.height_px : BENCH_HEIGHT_PX,
                               .timeout_s = options->timeout_s};
}

// Adds one result for each target. Only the first workload must load. A later one is skipped on
// failure, because a font that covers the first workload's text need not cover the others.
static bool add_workload(const bench_options *options, const bench_workload *workload,
                         bench_results *results, qh_error *error)
{
    const size_t first_index = results->workloads.count;
    for (qh_target target = 0; target < QH_TARGET_COUNT; target++) {
        if (!(options->target_mask >> target & 1))
            continue;
        const bool is_secondary_target = results->workloads.count > first_index;
        bench_workload_result *result = qh_array_push(&results->workloads);
        *result = (bench_workload_result){.is_secondary_target = is_secondary_target};
        const bool loaded =
            workload ? bench_workload_data_load(workload, options->font_name, options->text_path,
                                                &result->data, error)
                     : bench_workload_data_load_scene(options->scene_path, &result->data, error);
        result->target_desc = choose_target(options, &result->data, target);
        if (!loaded) {
            result->skip_reason = qh_format_string("%s", error->message);
            return first_index > 0;
        }
        add_rows(options, &results->user_renderers, result);
        if (result->target_desc.target == QH_TARGET_RGBA_DEPTH)
            break;
    }
    return true;
}

bool bench_plan_workloads(const bench_options *options, bench_results *results, qh_error *error)
{
    for (size_t i = 0; i < options->renderer_count; i++)
        if (!bench_renderer_list_add(&results->user_renderers, options->renderer_specifiers[i],
                                     options->action == BENCH_ACTION_MEASURE, error))
            return false;
    if (bench_options_has_workload(options))
        return add_workload(options, options->workload, results, error);
    bool ok = true;
    for (const bench_workload *const *workload = bench_workloads;
         ok && !options->sdf_only && *workload; workload++)
        ok = add_workload(options, *workload, results, error);
    return ok;
}

static void run_workload(const bench_options *options, const bench_baseline *baseline,
                         const bench_environment *environment, bench_session *session)
{
    const bench_workload *workload = session->workload;
    const bool has_extras = !session->result->is_secondary_target,
               is_selected = bench_options_has_workload(options),
               writes_html = options->output_paths[BENCH_FORMAT_HTML];
    const bool measures_atlas = has_extras && (is_selected || workload->measurements.atlas);
    const int max_extra_frames = is_selected ? EXTRA_ROW_FRAMES : EXTRA_ROW_FRAMES / 2;
    const int extra_frames =
        options->frame_count < max_extra_frames ? options->frame_count : max_extra_frames;

    bench_cases cases = bench_cases_start(session, &session->result->rows);
    bench_run_interleaved(session, &cases,
                          (bench_run_plan){options->frame_count, BENCH_COMMAND_DRAW, true});
    for (int i = 0;
         i < MAX_RETRIES && bench_baseline_has_slower_row(baseline, environment, session->result);
         i++)
        bench_run_interleaved(session, &cases,
                              (bench_run_plan){RETRY_FRAMES, BENCH_COMMAND_DRAW, true});
    if (has_extras && (is_selected || workload->measurements.scaling) &&
        (writes_html || !options->quick))
        bench_measure_scaling(session, &cases, options->quick ? QUICK_MAX_GLYPHS : MAX_GLYPHS);
    bench_cases_stop(&cases);

    bench_measure_min_misses(session, measures_atlas && writes_html);
    if (has_extras && workload->measurements.submission)
        bench_measure_submission(session, extra_frames);
    if (measures_atlas && !options->quick)
        bench_measure_atlas_sizes(session, extra_frames);
    if (measures_atlas && writes_html)
        bench_measure_atlas_times(session);
}

bool bench_run_workloads(const bench_options *options, const bench_baseline *baseline,
                         bench_results *results, qh_error *error)
{
    bench_environment *environment = &results->environment;
    const bool compares = options->action == BENCH_ACTION_COMPARE;
    // Both builds share one core, on which llvmpipe's threads would only add noise.
    if (compares)
        setenv("LP_NUM_THREADS", "0", 1);
    bool ok = bench_environment_detect(options->backend, options->commit, environment, error);
    for (size_t i = 0; ok && i < results->workloads.count; i++) {
        bench_workload_result *result = &results->workloads.items[i];
        if (result->skip_reason)
            continue;
        result->target_desc.backend = environment->backend;
        const double deadline_s = qh_get_time_s() + TIME_LIMIT_FRACTION * options->time_limit_s;
        bench_session session;
        ok = bench_session_open(&session, result, error);
        if (ok && compares)
            ok = bench_run_pairs(&session, deadline_s, error);
        else if (ok)
            run_workload(options, baseline, environment, &session);
        bench_session_close(&session);
        if (ok && !compares && !result->is_secondary_target &&
            result->data.workload.measurements.collision)
            ok = bench_measure_label_collision(
                &result->data.font,
                options->quick ? QUICK_MAX_COLLIDING_LABELS : MAX_COLLIDING_LABELS, results, error);
    }
    return ok &&
           (!options->sdf_only || bench_measure_sdf_generation(options->font_name, results, error));
}
