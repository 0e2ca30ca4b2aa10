// Measures a frame's net time: an estimate of its duration had no other process competed for the
// processor. Net time is the sum of three parts:
//
// - the CPU time of the drawing thread;
// - the CPU time of the process's other threads since the previous frame, divided by the number of
//   cores that the process may use;
// - the time for which the drawing thread was blocked while no other thread was working for it.
#ifndef BENCH_WORKER_NET_CLOCK_H
#define BENCH_WORKER_NET_CLOCK_H

#include "support/memory.h"

#include <stdint.h>

/// The scheduler's totals for one thread.
typedef struct bench_thread_times {
    long id;
    uint64_t cpu_ns, run_queue_ns;
} bench_thread_times;

typedef QH_ARRAY(bench_thread_times) bench_thread_list;

typedef struct bench_clock_reading {
    uint64_t wall_ns, thread_cpu_ns, process_cpu_ns;
    long voluntary_switch_count; ///< How often the drawing thread has blocked.
} bench_clock_reading;

/// A zero-initialized clock is ready for use, on one thread.
typedef struct bench_net_clock {
    bench_clock_reading start, previous_end;
    bench_thread_list start_threads;
} bench_net_clock;

void bench_net_clock_start(bench_net_clock *clock);

/// Returns the net time in milliseconds since bench_net_clock_start().
double bench_net_clock_stop(bench_net_clock *clock);

#endif
