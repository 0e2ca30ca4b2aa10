#include "report/metrics.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#define LIBRARY_COUNTER(name, is_cost)                                                             \
    {#name, offsetof(bench_renderer_stats, counters.name), is_cost}

const bench_counter bench_counters[] = {
    LIBRARY_COUNTER(draws, true),
    LIBRARY_COUNTER(hits, false),
    LIBRARY_COUNTER(misses, true),
    LIBRARY_COUNTER(evictions, true),
    LIBRARY_COUNTER(flushes, true),
    LIBRARY_COUNTER(upload_bytes, true),
    LIBRARY_COUNTER(rasterized, true),
    {"texture_bytes", offsetof(bench_renderer_stats, texture_bytes), true},
    {0},
};

uint64_t bench_counter_get_value(const bench_counter *counter, const bench_row *row)
{
    uint64_t value;
    memcpy(&value, (const char *)&row->stats + counter->offset, sizeof value);
    return value;
}

const char *const bench_phase_names[BENCH_PHASE_COUNT] = {"layout", "rasterize", "pack",  "upload",
                                                          "submit", "other",     "driver"};

static double get_profiled_ms(const bench_row *row, bench_phase phase)
{
    return row->phases[phase].count ? bench_compute_percentile_ms(&row->phases[phase], 50) : NAN;
}

// Profiled frames are few and carry overhead, so they supply only each phase's share of the frame.
double bench_row_get_phase_ms(const bench_row *row, bench_phase phase)
{
    double total_ms = 0;
    for (bench_phase other = 0; other < BENCH_PHASE_COUNT; other++)
        total_ms += fmax(get_profiled_ms(row, other), 0);
    return row->frames.count && total_ms > 0
               ? get_profiled_ms(row, phase) / total_ms * bench_row_get_median_ms(row)
               : NAN;
}

double bench_row_get_belady_multiple(const bench_row *row)
{
    return row->min_misses ? (double)row->stats.counters.misses / (double)row->min_misses : NAN;
}

double bench_compute_speedup(const bench_row *row, const bench_row *peer)
{
    return row && peer && row->status == BENCH_ROW_VERIFIED
               ? bench_row_get_median_ms(peer) / bench_row_get_median_ms(row)
               : NAN;
}

char *bench_format_recommendation(const bench_workload_result *result)
{
    const bench_row *row = bench_find_recommended_row(result);
    if (!row)
        return nullptr;
    const qp_atlas_desc *atlas = &row->stats.settings.atlas;
    char *name = qh_format_string("%s", qp_strategy_name(atlas->strategy));
    for (char *c = name; *c; c++)
        *c = (char)toupper((unsigned char)*c);
    char *line = qh_format_string(
        "qp_atlas_desc atlas = {.strategy = QP_STRATEGY_%s, .page_px = %d, .pages = %d};", name,
        atlas->page_px, atlas->pages);
    free(name);
    return line;
}
