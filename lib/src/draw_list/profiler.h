// Attributes elapsed time to the timers in qp_stats. At most one timer runs at a time, so the time
// of a nested operation is excluded from the operation that contains it.
#ifndef QP_DRAW_LIST_PROFILER_H
#define QP_DRAW_LIST_PROFILER_H

#include "base/context.h"

typedef struct qp_profiler {
    uint64_t (*clock_ns)(void); ///< NULL disables profiling.
    uint64_t *running_timer_ns; ///< NULL if no timer is running.
    uint64_t start_ns;          ///< The time at which `running_timer_ns` was started.
} qp_profiler;

/// Stops the running timer and starts `timer_ns`, which may be NULL. Returns the stopped timer, so
/// that the caller can resume it.
static inline uint64_t *qp_profiler_switch_timer(qp_profiler *profiler, uint64_t *timer_ns)
{
    uint64_t *stopped_timer_ns = profiler->running_timer_ns;
    if (profiler->clock_ns) {
        const uint64_t now_ns = profiler->clock_ns();
        if (stopped_timer_ns)
            *stopped_timer_ns += now_ns - profiler->start_ns;
        profiler->start_ns = now_ns;
        profiler->running_timer_ns = timer_ns;
    }
    return stopped_timer_ns;
}

/// Works like QP_TRY(call), and adds the duration of `call` to `*timer_ns`.
#define QP_TRY_PROFILED(profiler, timer_ns, call)                                                  \
    do {                                                                                           \
        uint64_t *outer_timer_ns = qp_profiler_switch_timer(profiler, timer_ns);                   \
        const qp_status profiled_status = (call);                                                  \
        qp_profiler_switch_timer(profiler, outer_timer_ns);                                        \
        QP_TRY(profiled_status);                                                                   \
    } while (0)

#endif
