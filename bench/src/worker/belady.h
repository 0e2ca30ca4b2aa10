// Simulates Belady's optimal replacement policy, which gives a lower bound on atlas misses.
#ifndef BENCH_WORKER_BELADY_H
#define BENCH_WORKER_BELADY_H

#include "support/memory.h"

#include <stdint.h>

/// A zero-initialized trace is empty.
typedef struct bench_access_trace {
    QH_ARRAY(uint32_t) entry_texels; ///< The size of each atlas entry.
    QH_ARRAY(uint32_t) accesses;     ///< The indices of the accessed entries, in order.
} bench_access_trace;

/// Counts the misses of an initially empty cache without packing waste that always evicts the entry
/// whose next access is furthest away. The count is the exact minimum if all entries have the same
/// size, and close to the minimum otherwise.
uint64_t bench_count_belady_misses(const bench_access_trace *trace, uint64_t capacity_texels);

#endif
