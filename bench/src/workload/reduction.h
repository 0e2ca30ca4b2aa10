// Rewrites a frame for a renderer that is missing some features, as an application would have to.
#ifndef BENCH_WORKLOAD_REDUCTION_H
#define BENCH_WORKLOAD_REDUCTION_H

#include "workload/workload_data.h"

/// Returns the QP_ADAPTER_* flags that the workload needs, and that no reduction replaces.
uint32_t bench_get_required_features(const bench_workload_data *data);

/// Returns `frame` if it needs only `features`. Otherwise the result is `scratch`, in which:
/// - boxes have moved to `boxes`;
/// - each span is an item;
/// - a shadow is one offset copy of its item, and an outline four. Copies share the item's text;
/// - emoji are emoticons.
const bench_frame *bench_reduce_frame(const bench_workload_data *data, const bench_frame *frame,
                                      uint32_t features, bench_frame *scratch);

#endif
