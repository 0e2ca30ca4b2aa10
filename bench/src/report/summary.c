#include "report/summary.h"

#include "report/metrics.h"

#include <ctype.h>
#include <math.h>

static void write_recommendation(const bench_workload_result *result, FILE *stream)
{
    char *line = bench_format_recommendation(result);
    if (!line)
        return;
    const bench_row *row = bench_find_recommended_row(result);
    const qp_atlas_desc *atlas = &row->stats.settings.atlas;
    fprintf(stream,
            "\nRecommendation for %s: the fastest strategy, and its smallest atlas within 5%% of "
            "the best "
            "(%.2f ms net).\n    atlas: {strategy: %s, size: %d, pages: %d}\n    %s\n",
            result->data.workload.name, bench_compute_net_percentile_ms(&row->frames, 50),
            qp_strategy_name(atlas->strategy), atlas->page_px, atlas->pages, line);
    free(line);
}

static void write_speedup(const bench_row *row, const bench_row *peer, FILE *stream)
{
    const double ratio = bench_compute_speedup(row, peer);
    if (!isnan(ratio))
        fprintf(stream, " %6.2fx %-6s", ratio, peer->renderer->name);
    else
        fprintf(stream, " %7s %-6s", "-", "");
}

// Writes one line for each mode of the primary row's strategy.
static void write_speedups(const bench_workload_result *result, FILE *stream)
{
    const bench_row *primary = bench_get_primary_row(result);
    for (size_t i = 0; i < result->rows.count; i++) {
        const bench_row *row = &result->rows.items[i];
        if (!bench_row_is_quadproof(row) ||
            row->requested.atlas.strategy != primary->requested.atlas.strategy)
            continue;
        fprintf(stream, "%-10s %-7s %-8s %-10s", result->data.workload.name,
                result->data.workload.traits.zooms ? bench_row_get_mode_name(row) : "",
                bench_row_get_strategy_name(row), qh_target_get_name(result->target_desc.target));
        write_speedup(row, bench_find_fastest_row(&result->rows, BENCH_GROUP_GL_PEERS), stream);
        write_speedup(row, bench_find_fastest_row(&result->rows, BENCH_GROUP_CPU_PEERS), stream);
        fputc('\n', stream);
    }
}

void bench_write_summary(const bench_results *results, FILE *stream)
{
    bool has_peer_row = false, has_verified_peer = false;
    for (size_t workload_index = 0; workload_index < results->workloads.count; workload_index++) {
        const bench_workload_result *result = &results->workloads.items[workload_index];
        write_recommendation(result, stream);
        for (size_t i = 0; i < result->rows.count; i++) {
            const bench_row *row = &result->rows.items[i];
            has_peer_row |= bench_row_is_peer(row);
            has_verified_peer |= bench_row_is_peer(row) && row->status == BENCH_ROW_VERIFIED;
        }
    }
    if (has_peer_row && !has_verified_peer)
        fputs("\nNo speedup ratio: no peer has a verified row.\n", stream);
    if (!has_verified_peer)
        return;
    fputs("\nSpeedup over the fastest GL peer and over Pango + Cairo (peer p50 / quadproof p50):\n",
          stream);
    for (size_t workload_index = 0; workload_index < results->workloads.count; workload_index++)
        write_speedups(&results->workloads.items[workload_index], stream);
}
