#include "report/json.h"

#include "report/json_values.h"
#include "report/metrics.h"

#include <math.h>

static json_t *encode_count(uint64_t value)
{
    return json_integer((json_int_t)value);
}

json_t *bench_environment_build_json(const bench_environment *environment)
{
    return json_pack(
        "{ss so sb ss ss sb so so so si so}", "quadproof", qp_version(), "commit",
        bench_json_encode_string(environment->commit), "dirty", environment->is_dirty, "date",
        environment->date, "backend", qh_gl_backend_get_name(environment->backend), "gpu",
        environment->backend == QH_GL_BACKEND_GPU, "gl_renderer",
        bench_json_encode_string(environment->gl_renderer), "gl_version",
        bench_json_encode_string(environment->gl_version), "processor",
        bench_json_encode_string(environment->processor), "cores", environment->core_count,
        "lp_num_threads", bench_json_encode_string(getenv("LP_NUM_THREADS")));
}

static json_t *encode_percentile(const bench_samples *frames, unsigned percent)
{
    return bench_json_encode_real(frames->count ? bench_compute_percentile_ms(frames, percent)
                                                : NAN);
}

static json_t *encode_net_percentile(const bench_samples *frames, unsigned percent)
{
    return bench_json_encode_real(frames->count ? bench_compute_net_percentile_ms(frames, percent)
                                                : NAN);
}

static void add_times(json_t *object, const bench_row *row, size_t glyph_count)
{
    const bench_samples *frames = &row->frames;
    json_object_set_new(object, "frames", encode_count(frames->count));
    json_object_set_new(object, "frame_ms",
                        json_pack("{so so so}", "p50", encode_percentile(frames, 50), "p95",
                                  encode_percentile(frames, 95), "p99",
                                  encode_percentile(frames, 99)));
    json_object_set_new(object, "net_ms",
                        json_pack("{so so}", "p50", encode_net_percentile(frames, 50), "p95",
                                  encode_net_percentile(frames, 95)));
    json_object_set_new(object, "spread",
                        bench_json_encode_real(frames->count ? bench_compute_spread(frames) : NAN));
    json_object_set_new(object, "glyphs_per_frame_60hz",
                        encode_count(bench_row_get_glyph_capacity(row, glyph_count)));
    json_t *scaling = json_array();
    for (size_t i = 0; i < row->scaling.count; i++)
        json_array_append_new(
            scaling, json_pack("{so so}", "glyphs", encode_count(row->scaling.items[i].glyph_count),
                               "ms", bench_json_encode_real(row->scaling.items[i].ms)));
    json_object_set_new(object, "scaling", scaling);
}

static json_t *encode_atlas(const bench_row *row)
{
    const qp_atlas_desc *atlas = &row->stats.settings.atlas;
    return json_pack("{ss si si}", "strategy", qp_strategy_name(atlas->strategy), "size",
                     atlas->page_px, "pages", atlas->pages);
}

static json_t *encode_atlas_times(const bench_row *row)
{
    json_t *times = json_array();
    for (size_t i = 0; i < row->atlas_times.count; i++) {
        const bench_atlas_time *time = &row->atlas_times.items[i];
        json_array_append_new(times, json_pack("{si si sf}", "size", time->page_px, "pages",
                                               time->pages, "net_ms", time->net_ms));
    }
    return times;
}

static void add_quadproof_metrics(json_t *object, const bench_row *row)
{
    json_t *phases = json_object(), *sweep = json_array();
    for (bench_phase phase = 0; phase < BENCH_PHASE_COUNT; phase++)
        json_object_set_new(phases, bench_phase_names[phase],
                            bench_json_encode_real(bench_row_get_phase_ms(row, phase)));
    for (size_t i = 0; i < row->sweep.count; i++) {
        const bench_sweep_point *point = &row->sweep.items[i];
        json_array_append_new(sweep, json_pack("{si so so so}", "size", point->page_px, "glyphs",
                                               encode_count(point->glyph_count), "misses",
                                               encode_count(point->misses), "fewest_misses",
                                               encode_count(point->min_misses)));
    }
    json_object_update_new(
        object, json_pack("{ss so so so so so so}", "pipeline",
                          qp_pipeline_name(row->stats.settings.pipeline), "atlas",
                          encode_atlas(row), "phase_ms", phases, "belady_multiple",
                          bench_json_encode_real(bench_row_get_belady_multiple(row)), "heap_bytes",
                          row->stats.heap_bytes ? encode_count(row->stats.heap_bytes) : json_null(),
                          "sweep", sweep, "atlas_times", encode_atlas_times(row)));
}

static json_t *encode_row(const bench_workload_result *result, const bench_row *row)
{
    json_t *object = json_pack(
        "{so ss ss ss ss sb}", "workload", bench_json_encode_string(result->data.workload.name),
        "renderer", row->renderer->name, "strategy", bench_row_get_strategy_name(row), "mode",
        bench_row_get_mode_name(row), "target", qh_target_get_name(result->target_desc.target),
        "default", bench_row_is_default(row));
    if (row->status != BENCH_ROW_VERIFIED)
        json_object_set_new(object, "reason", bench_json_encode_string(row->reason.message));
    if (row->status == BENCH_ROW_SKIPPED)
        return object;
    json_object_update_new(
        object,
        json_pack("{so sb so so}", "version", bench_json_encode_string(row->version), "verified",
                  row->status == BENCH_ROW_VERIFIED, "glyphs", encode_count(result->glyph_count),
                  "process_heap_bytes", encode_count(row->process_heap_bytes)));
    for (const bench_counter *counter = bench_counters; counter->name; counter++)
        json_object_set_new(object, counter->name,
                            encode_count(bench_counter_get_value(counter, row)));
    add_times(object, row, result->glyph_count);
    if (bench_row_is_quadproof(row))
        add_quadproof_metrics(object, row);
    return object;
}

static json_t *encode_speedup(const bench_workload_result *result, bench_row_group group)
{
    const bench_row *primary = bench_get_primary_row(result),
                    *peer = bench_find_fastest_row(&result->rows, group);
    const double ratio = bench_compute_speedup(primary, peer);
    return isnan(ratio) ? json_null()
                        : json_pack("{ss ss sf}", "strategy", bench_row_get_strategy_name(primary),
                                    "peer", peer->renderer->name, "ratio", ratio);
}

static json_t *encode_submission_times(const bench_workload_result *result)
{
    json_t *object = json_object();
    for (size_t i = 0; i < result->submission_rows.count; i++) {
        const bench_row *row = &result->submission_rows.items[i];
        if (row->status == BENCH_ROW_VERIFIED)
            json_object_set_new(object, row->renderer->name,
                                encode_percentile(&row->submit_only, 50));
    }
    return object;
}

static json_t *encode_recommendation(const bench_workload_result *result)
{
    char *line = bench_format_recommendation(result);
    if (!line)
        return json_null();
    json_t *candidates = json_array();
    for (size_t i = 0; i < result->atlas_size_rows.count; i++) {
        const bench_row *row = &result->atlas_size_rows.items[i];
        if (row->status == BENCH_ROW_VERIFIED)
            json_array_append_new(candidates,
                                  json_pack("{so so so}", "atlas", encode_atlas(row), "net_ms",
                                            encode_net_percentile(&row->frames, 50), "p50_ms",
                                            encode_percentile(&row->frames, 50)));
    }
    json_t *recommendation =
        json_pack("{so ss so}", "atlas", encode_atlas(bench_find_recommended_row(result)), "line",
                  line, "tried", candidates);
    free(line);
    return recommendation;
}

static json_t *encode_workload(const bench_workload_result *result)
{
    const bench_workload_data *data = &result->data;
    json_t *object =
        json_pack("{so so so so so so so}", "name", bench_json_encode_string(data->workload.name),
                  "counted_frames", encode_count(bench_get_counted_frames(result)), "yardstick_ms",
                  encode_percentile(&result->calibration, 50), "lead",
                  encode_speedup(result, BENCH_GROUP_GL_PEERS), "lead_over_pango",
                  encode_speedup(result, BENCH_GROUP_CPU_PEERS), "submission_ms",
                  encode_submission_times(result), "advice", encode_recommendation(result));
    json_object_set_new(object, "calibration_net_ms",
                        encode_net_percentile(&result->calibration, 50));
    json_object_set_new(object, "target",
                        json_string(qh_target_get_name(result->target_desc.target)));
    if (!data->scene)
        json_object_update_new(
            object, json_pack("{so sf so so}", "font", bench_json_encode_string(data->font.path),
                              "size", (double)data->workload.traits.size_px, "text",
                              bench_json_encode_string(data->text_path), "characters_left_out",
                              encode_count(data->corpus->missing_count)));
    return object;
}

json_t *bench_results_build_json(const bench_results *results)
{
    json_t *workloads = json_array(), *rows = json_array(), *skipped = json_array();
    for (size_t workload_index = 0; workload_index < results->workloads.count; workload_index++) {
        const bench_workload_result *result = &results->workloads.items[workload_index];
        if (result->skip_reason)
            json_array_append_new(
                skipped, json_pack("{ss so}", "workload", result->data.workload.name, "reason",
                                   bench_json_encode_string(result->skip_reason)));
        else
            json_array_append_new(workloads, encode_workload(result));
        for (size_t i = 0; i < result->rows.count; i++) {
            const bench_row *row = &result->rows.items[i];
            json_array_append_new(row->status == BENCH_ROW_SKIPPED ? skipped : rows,
                                  encode_row(result, row));
        }
    }
    json_t *sdf_rows = json_array();
    for (size_t i = 0; i < results->sdf_rows.count; i++) {
        const bench_sdf_row *sdf_row = &results->sdf_rows.items[i];
        json_array_append_new(
            sdf_rows, json_pack("{ss so so so}", "maker", sdf_row->generator, "size",
                                sdf_row->size_px ? json_integer(sdf_row->size_px) : json_null(),
                                "glyph_ms", bench_json_encode_real(sdf_row->glyph_ms), "error",
                                bench_json_encode_real(sdf_row->error)));
    }
    json_t *collision_rows = json_array();
    for (size_t i = 0; i < results->collision_rows.count; i++) {
        const bench_collision_row *row = &results->collision_rows.items[i];
        json_array_append_new(collision_rows,
                              json_pack("{sI sI so so}", "labels", (json_int_t)row->label_count,
                                        "collided", (json_int_t)row->collided_count, "collision_ms",
                                        bench_json_encode_real(row->collision_ms), "frame_ms",
                                        bench_json_encode_real(row->frame_ms)));
    }
    return json_pack("{so so so so so so}", "environment",
                     bench_environment_build_json(&results->environment), "workloads", workloads,
                     "results", rows, "skipped", skipped, "fields", sdf_rows, "collision",
                     collision_rows);
}

void bench_write_json(const json_t *document, FILE *stream)
{
    json_dumpf(document, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    fputc('\n', stream);
}
