#include "measure/measurements.h"

#include "measure/interleaved_run.h"

#include <math.h>
#include <string.h>

static constexpr int MIN_SWEEP_PAGE_PX = 128;
static constexpr int MAX_SWEEP_PAGE_PX = 2048;
static constexpr int LOAD_TIME_BUDGET_MS = 60;
static constexpr int MAX_FRAMES_PER_LOAD = 5;
static constexpr int MAX_PRIMARY_FRAME_MS = 5000;
static constexpr int MAX_PEER_FRAME_MS = 400;
static constexpr size_t ATLAS_TIME_FRAME_COUNT = 6;
// With this step in animation time, the frames sample a whole sweep of `zoom`.
static constexpr size_t ATLAS_TIME_TICK_STEP = 4;

static const struct {
    int page_px, pages;
} ATLAS_SIZES[] = {{256, 1}, {512, 1}, {1024, 1}, {1024, 2}, {1024, 4}, {2048, 1}, {2048, 4}};

/// A case that draws the warmup into an atlas that never fills, to record the order of accesses.
typedef struct tracing_case {
    bench_row row;
    bench_case active_case;
} tracing_case;

// All per-glyph strategies have the same access trace. The `string` strategy accesses run bitmaps
// instead.
static bench_settings get_traced_settings(const bench_row *row)
{
    bench_settings settings = row->requested;
    settings.atlas = row->stats.settings.atlas;
    if (settings.atlas.strategy != QP_STRATEGY_STRING)
        settings.atlas = (qp_atlas_desc){.strategy = QP_STRATEGY_SHELF};
    settings.atlas.pages = QP_MAX_PAGES;
    settings.traced = true;
    return settings;
}

// Returns Belady's bound for `row`, or 0 if the tracing worker fails.
static uint64_t count_min_misses(bench_session *session, tracing_case *tracing,
                                 const bench_row *row, uint64_t capacity_texels)
{
    const bench_settings settings = get_traced_settings(row), *previous = &tracing->row.requested;
    bench_case *active_case = &tracing->active_case;
    const bool running = bench_worker_is_running(&active_case->worker);
    if (!running || settings.mode != previous->mode ||
        settings.atlas.strategy != previous->atlas.strategy) {
        tracing->row.requested = settings;
        if (!(running ? bench_case_send_request(active_case, (bench_request){BENCH_COMMAND_RELOAD,
                                                                             .settings = settings})
                      : bench_case_start(session, active_case)) ||
            !bench_case_warm_up(session, active_case, BENCH_COMMAND_SUBMIT_ONLY))
            return 0;
    }
    return bench_case_send_request(active_case, (bench_request){BENCH_COMMAND_COUNT_MIN_MISSES,
                                                                .capacity_texels = capacity_texels})
               ? active_case->worker.reply.min_misses
               : 0;
}

static void sweep_sizes(bench_session *session, tracing_case *tracing, bench_row *row)
{
    bench_row sweep_row = {.renderer = &bench_quadproof_renderer, .requested = row->requested};
    bench_case active_case = {.row = &sweep_row};
    const qp_stats *stats = &active_case.worker.reply.stats.counters;
    bool ok = bench_case_start(session, &active_case);
    for (int page_px = MIN_SWEEP_PAGE_PX; ok && page_px <= MAX_SWEEP_PAGE_PX; page_px *= 2) {
        sweep_row.requested.atlas.page_px = page_px;
        sweep_row.requested.atlas.pages = 1;
        ok = bench_case_send_request(
                 &active_case,
                 (bench_request){BENCH_COMMAND_RELOAD, .settings = sweep_row.requested}) &&
             bench_case_warm_up(session, &active_case, BENCH_COMMAND_SUBMIT_ONLY);
        if (ok)
            *qh_array_push(&row->sweep) = (bench_sweep_point){
                page_px, stats->glyphs, stats->misses,
                count_min_misses(session, tracing, row, (uint64_t)page_px * (uint64_t)page_px)};
    }
    bench_worker_stop(&active_case.worker);
}

void bench_measure_min_misses(bench_session *session, bool sweep)
{
    bench_rows *rows = &session->result->rows;
    tracing_case tracing = {.row.renderer = &bench_quadproof_renderer,
                            .active_case.row = &tracing.row};
    // The second pass handles the `string` rows, so that the tracing case changes its atlas only
    // once.
    for (size_t i = 0; rows->count && i < 2 * rows->count; i++) {
        bench_row *row = &rows->items[i % rows->count];
        const qp_strategy strategy = row->stats.settings.atlas.strategy;
        const bool caches_runs = strategy == QP_STRATEGY_STRING;
        if (!bench_row_is_quadproof(row) || row->status != BENCH_ROW_VERIFIED ||
            strategy == QP_STRATEGY_STATIC || caches_runs != (i >= rows->count))
            continue;
        bench_session_show_progress(session, "minimum misses", i, 2 * rows->count);
        // Without evictions, every miss is a compulsory miss.
        row->min_misses =
            row->stats.counters.evictions
                ? count_min_misses(session, &tracing, row, bench_row_get_atlas_texels(row))
                : row->stats.counters.misses;
        if (sweep && !caches_runs && row->requested.mode == QP_MODE_BITMAP)
            sweep_sizes(session, &tracing, row);
    }
    bench_worker_stop(&tracing.active_case.worker);
}

// Records the median of a few frames. One frame suffices if it exceeds the time budget.
static void time_load(bench_session *session, bench_case *active_case, bench_frame_spec spec)
{
    bench_samples frames = {};
    double spent_ms = 0;
    for (; frames.count < MAX_FRAMES_PER_LOAD && spent_ms < LOAD_TIME_BUDGET_MS;
         spec.first_unit += spec.unit_count) {
        if (!bench_case_draw_frame(session, active_case, BENCH_COMMAND_DRAW, spec))
            break;
        *qh_array_push(&frames) = bench_case_get_last_sample(active_case);
        spent_ms += active_case->worker.reply.elapsed_ms;
    }
    if (bench_worker_is_running(&active_case->worker))
        *qh_array_push(&active_case->row->scaling) = (bench_sample){
            bench_compute_percentile_ms(&frames, 50), .glyph_count = active_case->glyph_count};
    session->next_unit =
        spec.first_unit > session->next_unit ? spec.first_unit : session->next_unit;
    free(frames.items);
}

void bench_measure_scaling(bench_session *session, const bench_cases *cases, size_t max_glyph_count)
{
    static const size_t loads[] = {1000, 3000, 10000, 30000, 100000, 300000, 1000000};
    const bench_workload *workload = session->workload;
    const double glyphs_per_unit =
        (double)session->result->glyph_count / (double)workload->unit_count;
    size_t previous_unit_count = 0;
    for (size_t load_index = 0; glyphs_per_unit > 0 && load_index < QH_COUNT(loads) &&
                                loads[load_index] <= max_glyph_count;
         load_index++) {
        bench_session_show_progress(session, "loads", load_index, QH_COUNT(loads));
        const bench_frame_spec spec = {session->next_unit,
                                       (size_t)ceil((double)loads[load_index] / glyphs_per_unit),
                                       workload->warmup_frame_count - 1};
        if (spec.unit_count > workload->unit_count * BENCH_MAX_LOAD_FACTOR)
            break;
        for (size_t i = 0; spec.unit_count > previous_unit_count && i < cases->count; i++) {
            bench_case *active_case = &cases->items[i];
            const bench_samples *samples = &active_case->row->scaling;
            const bool is_primary = active_case->row == bench_get_primary_row(session->result);
            // A case skips the larger loads once its frames exceed the time limit.
            const bool too_slow =
                samples->count && samples->items[samples->count - 1].ms >
                                      (is_primary ? MAX_PRIMARY_FRAME_MS : MAX_PEER_FRAME_MS);
            if (active_case->row->status == BENCH_ROW_VERIFIED && !too_slow &&
                (is_primary || !bench_row_is_quadproof(active_case->row)))
                time_load(session, active_case, spec);
        }
        previous_unit_count = spec.unit_count;
    }
}

static void run_extra_rows(bench_session *session, bench_rows *rows, bench_run_plan plan)
{
    bench_cases cases = bench_cases_start(session, rows);
    bench_run_interleaved(session, &cases, plan);
    bench_cases_stop(&cases);
}

// The `shelf` strategy is what `auto` selects on a GPU.
void bench_measure_submission(bench_session *session, int frame_count)
{
    bench_workload_result *result = session->result;
    bench_settings gpu_settings = bench_get_primary_row(result)->requested;
    gpu_settings.atlas.strategy = QP_STRATEGY_SHELF;
    gpu_settings.pipeline = QP_PIPELINE_GPU;
    for (size_t i = 0; i < result->rows.count; i++) {
        const bench_row *row = &result->rows.items[i];
        if (row->status != BENCH_ROW_VERIFIED || row->renderer->is_user ||
            strcmp(row->renderer->name, "imgui") != 0)
            continue;
        *qh_array_push(&result->submission_rows) =
            (bench_row){.renderer = &bench_quadproof_renderer, .requested = gpu_settings};
        *qh_array_push(&result->submission_rows) = (bench_row){.renderer = row->renderer};
        run_extra_rows(session, &result->submission_rows,
                       (bench_run_plan){frame_count, .command = BENCH_COMMAND_SUBMIT_ONLY});
    }
}

void bench_measure_atlas_sizes(bench_session *session, int frame_count)
{
    bench_workload_result *result = session->result;
    const bench_row *best = bench_find_fastest_row(&result->rows, BENCH_GROUP_QUADPROOF_BITMAP);
    for (size_t i = 0; best && i < QH_COUNT(ATLAS_SIZES); i++) {
        bench_row row = {.renderer = &bench_quadproof_renderer, .requested = best->requested};
        row.requested.atlas.strategy = best->stats.settings.atlas.strategy;
        row.requested.atlas.page_px = ATLAS_SIZES[i].page_px;
        row.requested.atlas.pages = ATLAS_SIZES[i].pages;
        *qh_array_push(&result->atlas_size_rows) = row;
    }
    if (best)
        run_extra_rows(session, &result->atlas_size_rows,
                       (bench_run_plan){frame_count, .command = BENCH_COMMAND_DRAW});
}

static bool time_atlas_size(bench_session *session, bench_case *active_case, double *net_ms)
{
    const bench_request reload = {BENCH_COMMAND_RELOAD, .settings = active_case->row->requested};
    bool ok = (bench_worker_is_running(&active_case->worker)
                   ? bench_case_send_request(active_case, reload)
                   : bench_case_start(session, active_case)) &&
              bench_case_warm_up(session, active_case, BENCH_COMMAND_DRAW);
    bench_samples frames = {};
    for (size_t i = 0; ok && i < ATLAS_TIME_FRAME_COUNT; i++) {
        bench_frame_spec spec =
            bench_get_warmup_spec(session->workload, session->workload->warmup_frame_count + i);
        spec.tick = 1 + i * ATLAS_TIME_TICK_STEP;
        ok = bench_case_draw_frame(session, active_case, BENCH_COMMAND_DRAW, spec);
        *qh_array_push(&frames) = bench_case_get_last_sample(active_case);
    }
    if (ok)
        *net_ms = bench_compute_net_percentile_ms(&frames, 50);
    free(frames.items);
    return ok;
}

// A size at which the strategy fails, as `static` does in a small atlas, is left out.
static void time_atlas_sizes(bench_session *session, bench_row *row)
{
    bench_row sized_row = {.renderer = &bench_quadproof_renderer, .requested = row->requested};
    bench_case active_case = {.row = &sized_row};
    for (size_t i = 0; i < QH_COUNT(ATLAS_SIZES); i++) {
        bench_atlas_time time = {ATLAS_SIZES[i].page_px, .pages = ATLAS_SIZES[i].pages};
        sized_row.requested.atlas.page_px = time.page_px;
        sized_row.requested.atlas.pages = time.pages;
        if (time_atlas_size(session, &active_case, &time.net_ms))
            *qh_array_push(&row->atlas_times) = time;
    }
    bench_worker_stop(&active_case.worker);
}

static void copy_candidate_times(const bench_rows *candidates, bench_row *row)
{
    for (size_t i = 0; i < candidates->count; i++) {
        const bench_row *candidate = &candidates->items[i];
        if (candidate->status == BENCH_ROW_VERIFIED)
            *qh_array_push(&row->atlas_times) = (bench_atlas_time){
                candidate->requested.atlas.page_px, candidate->requested.atlas.pages,
                bench_compute_net_percentile_ms(&candidate->frames, 50)};
    }
}

void bench_measure_atlas_times(bench_session *session)
{
    const bench_rows *rows = &session->result->rows,
                     *candidates = &session->result->atlas_size_rows;
    for (size_t i = 0; i < rows->count; i++) {
        bench_row *row = &rows->items[i];
        if (!bench_row_is_quadproof(row) || row->status != BENCH_ROW_VERIFIED ||
            row->requested.mode != QP_MODE_BITMAP)
            continue;
        bench_session_show_progress(session, "atlas sizes", i, rows->count);
        if (candidates->count &&
            candidates->items[0].requested.atlas.strategy == row->stats.settings.atlas.strategy)
            copy_candidate_times(candidates, row);
        else
            time_atlas_sizes(session, row);
    }
}
