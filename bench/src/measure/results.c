#include "measure/results.h"

#include <math.h>

static constexpr double RECOMMENDATION_MARGIN = 1.05;

bool bench_row_is_default(const bench_row *row)
{
    return bench_row_is_quadproof(row) && row->requested.atlas.strategy == QP_STRATEGY_AUTO &&
           row->requested.mode == QP_MODE_BITMAP;
}

const char *bench_row_get_strategy_name(const bench_row *row)
{
    return bench_row_is_quadproof(row) ? qp_strategy_name(row->requested.atlas.strategy)
                                       : row->renderer->method;
}

const char *bench_row_get_mode_name(const bench_row *row)
{
    static const char *const names[QP_MODE_COUNT] = {"bitmap", "lod", "sdf", "curves", "solid"};
    return names[row->requested.mode];
}

double bench_row_get_median_ms(const bench_row *row)
{
    return bench_compute_percentile_ms(&row->frames, 50);
}

uint64_t bench_row_get_atlas_texels(const bench_row *row)
{
    const qp_atlas_desc *atlas = &row->stats.settings.atlas;
    return (uint64_t)atlas->page_px * (uint64_t)atlas->page_px * (uint64_t)atlas->pages;
}

double bench_row_get_net_budget_ms(const bench_row *row)
{
    return BENCH_FRAME_BUDGET_MS * bench_compute_net_percentile_ms(&row->frames, 50) /
           bench_row_get_median_ms(row);
}

// The timed frames outnumber the probes, so they decide where the two disagree.
size_t bench_row_get_glyph_capacity(const bench_row *row, size_t nominal_glyph_count)
{
    if (!row->frames.count)
        return 0;
    const size_t capacity =
        bench_estimate_glyph_capacity(&row->probes, bench_row_get_net_budget_ms(row));
    const double headroom = BENCH_FRAME_BUDGET_MS / bench_row_get_median_ms(row);
    return (capacity >= nominal_glyph_count) == (headroom >= 1)
               ? capacity
               : (size_t)((double)nominal_glyph_count * headroom);
}

size_t bench_get_counted_frames(const bench_workload_result *result)
{
    const bench_workload *workload = &result->data.workload;
    return workload->traits.cold ? 1 : workload->warmup_frame_count + workload->traits.retained;
}

const bench_row *bench_get_primary_row(const bench_workload_result *result)
{
    return result->rows.count ? &result->rows.items[0] : nullptr;
}

static bool is_in_group(const bench_row *row, bench_row_group group)
{
    if (bench_row_is_quadproof(row))
        return group == BENCH_GROUP_QUADPROOF_BITMAP && row->requested.mode == QP_MODE_BITMAP;
    return !row->renderer->is_user &&
           group == (row->renderer->no_gl ? BENCH_GROUP_CPU_PEERS : BENCH_GROUP_GL_PEERS);
}

const bench_row *bench_find_fastest_row(const bench_rows *rows, bench_row_group group)
{
    const bench_row *best = nullptr;
    for (size_t i = 0; i < rows->count; i++) {
        const bench_row *row = &rows->items[i];
        if (is_in_group(row, group) && row->status == BENCH_ROW_VERIFIED &&
            (!best || bench_row_get_median_ms(row) < bench_row_get_median_ms(best)))
            best = row;
    }
    return best;
}

static double get_verified_net_ms(const bench_row *row)
{
    return row->status == BENCH_ROW_VERIFIED ? bench_compute_net_percentile_ms(&row->frames, 50)
                                             : NAN;
}

const bench_row *bench_find_recommended_row(const bench_workload_result *result)
{
    const bench_rows *rows = &result->atlas_size_rows;
    double best_ms = INFINITY;
    for (size_t i = 0; i < rows->count; i++)
        best_ms = fmin(best_ms, get_verified_net_ms(&rows->items[i]));
    for (size_t i = 0; i < rows->count; i++)
        if (get_verified_net_ms(&rows->items[i]) <= best_ms * RECOMMENDATION_MARGIN)
            return &rows->items[i];
    return nullptr;
}

static void release_rows(bench_rows *rows)
{
    for (size_t i = 0; i < rows->count; i++) {
        bench_row *row = &rows->items[i];
        free(row->frames.items);
        free(row->probes.items);
        for (bench_phase phase = 0; phase < BENCH_PHASE_COUNT; phase++)
            free(row->phases[phase].items);
        free(row->submit_only.items);
        free(row->scaling.items);
        free(row->sweep.items);
        free(row->atlas_times.items);
    }
    free(rows->items);
}

void bench_results_release(bench_results *results)
{
    for (size_t h = 0; h < results->workloads.count; h++) {
        bench_workload_result *result = &results->workloads.items[h];
        release_rows(&result->rows);
        release_rows(&result->submission_rows);
        release_rows(&result->atlas_size_rows);
        free(result->calibration.items);
        free(result->comparison.pairs.items);
        free(result->skip_reason);
        bench_workload_data_release(&result->data);
    }
    free(results->workloads.items);
    free(results->sdf_rows.items);
    free(results->collision_rows.items);
    bench_renderer_list_release(&results->user_renderers);
    bench_environment_release(&results->environment);
}
