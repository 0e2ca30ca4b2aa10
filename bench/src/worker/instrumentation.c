#include "worker/instrumentation.h"

#include "support/clock.h"
#include "worker/belady.h"

#include <string.h>

static bench_settings current_settings;
static bool is_profiling;
static bench_access_trace access_trace;

static int get_option(const char *name)
{
    const qp_atlas_desc *atlas = &current_settings.atlas;
    const struct {
        const char *name;
        int value;
    } options[] = {
        {"strategy", (int)atlas->strategy},   {"eviction", (int)atlas->eviction},
        {"page_px", atlas->page_px},          {"pages", atlas->pages},
        {"cell_px", atlas->cell_px},          {"pipeline", (int)current_settings.pipeline},
        {"mode", (int)current_settings.mode},
    };
    for (size_t i = 0; i < QH_COUNT(options); i++)
        if (strcmp(options[i].name, name) == 0)
            return options[i].value;
    return 0;
}

static uint64_t read_clock_ns(void)
{
    return is_profiling ? qh_get_time_ns() : 0;
}

static void record_access(uint32_t entry_index, uint32_t texel_count)
{
    while (access_trace.entry_texels.count <= entry_index)
        *qh_array_push(&access_trace.entry_texels) = 0;
    access_trace.entry_texels.items[entry_index] = texel_count;
    *qh_array_push(&access_trace.accesses) = entry_index;
}

qp_adapter_setup bench_reset_instrumentation(bench_settings settings)
{
    current_settings = settings;
    access_trace.entry_texels.count = access_trace.accesses.count = 0;
    return (qp_adapter_setup){.get_option = get_option,
                              .clock_ns = read_clock_ns,
                              .record_access = settings.traced ? record_access : nullptr};
}

void bench_set_profiling(bool enabled)
{
    is_profiling = enabled;
}

uint64_t bench_count_min_misses(uint64_t capacity_texels)
{
    return bench_count_belady_misses(&access_trace, capacity_texels);
}

bench_renderer_stats bench_read_stats(uint64_t (*get_counter)(const void *, const char *),
                                      const void *renderer)
{
#define READ(name) .name = get_counter(renderer, #name)
#define READ_AS(type, name) .name = (type)get_counter(renderer, #name)
    return (bench_renderer_stats){
        .settings = {.atlas = {READ_AS(qp_strategy, strategy), READ_AS(qp_eviction, eviction),
                               READ_AS(int, page_px), READ_AS(int, pages), READ_AS(int, cell_px)},
                     READ_AS(qp_pipeline, pipeline)},
        .counters = {READ(glyphs), READ(draws), READ(hits), READ(misses), READ(evictions),
                     READ(flushes), READ(upload_bytes), READ(rasterized), READ(layout_ns),
                     READ(rasterize_ns), READ(pack_ns)},
        READ(upload_ns),
        READ(submit_ns),
        READ(texture_bytes),
        READ(heap_bytes),
    };
#undef READ_AS
#undef READ
}
