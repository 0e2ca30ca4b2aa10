// Runs independent tasks on several threads.
#ifndef QH_SUPPORT_PARALLEL_H
#define QH_SUPPORT_PARALLEL_H

#include <stddef.h>

/// Returns the number of CPU cores on which this process may run.
size_t qh_count_cores(void);

typedef void (*qh_task_fn)(void *context, size_t index);

/// Calls `task` once for each index below `task_count`, on at most `max_threads` threads, and waits
/// for all calls. If `max_threads` is 0, the limit is the number of cores.
void qh_run_tasks(qh_task_fn task, void *context, size_t task_count, size_t max_threads);

#endif
