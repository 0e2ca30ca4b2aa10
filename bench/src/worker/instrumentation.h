// The callbacks through which a renderer reads its settings and the clock and reports its atlas
// accesses, and the counters that are read from it. The callbacks take no context, so their state
// is global.
#ifndef BENCH_WORKER_INSTRUMENTATION_H
#define BENCH_WORKER_INSTRUMENTATION_H

#include "worker/protocol.h"

/// Returns the callbacks for a renderer with `settings`, and forgets all recorded accesses.
qp_adapter_setup bench_reset_instrumentation(bench_settings settings);

/// qp_adapter_setup.clock_ns returns 0 unless profiling is enabled.
void bench_set_profiling(bool enabled);

/// Returns the misses of Belady's policy on the recorded accesses.
uint64_t bench_count_min_misses(uint64_t capacity_texels);

/// Calls `get_counter` with `renderer` and the name of each statistic.
bench_renderer_stats bench_read_stats(uint64_t (*get_counter)(const void *, const char *),
                                      const void *renderer);

#endif
