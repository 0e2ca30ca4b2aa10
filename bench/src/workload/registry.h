// The list of the built-in workloads.
#ifndef BENCH_WORKLOAD_REGISTRY_H
#define BENCH_WORKLOAD_REGISTRY_H

#include "workload/workload.h"

/// The workloads in run order, terminated by NULL.
extern const bench_workload *const bench_workloads[];

#endif
