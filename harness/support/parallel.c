#include "support/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/param.h>

// Each thread holds the images of one task, so on a large machine memory is the limit, not cores.
static constexpr int MAX_THREADS = 16;

typedef struct task_queue {
    qh_task_fn task;
    void *context;
    size_t task_count;
    atomic_size_t next_index;
} task_queue;

static void *drain_queue(void *argument)
{
    task_queue *queue = argument;
    for (size_t index = 0; (index = queue->next_index++) < queue->task_count;)
        queue->task(queue->context, index);
    return nullptr;
}

size_t qh_count_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

void qh_run_tasks(qh_task_fn task, void *context, size_t task_count, size_t max_threads)
{
    task_queue queue = {task, context, task_count, 0};
    const size_t requested_threads = max_threads ? max_threads : qh_count_cores();
    pthread_t threads[MAX_THREADS];
    size_t started_count = 0;
    while (started_count + 1 < MIN(MIN(requested_threads, task_count), MAX_THREADS) &&
           pthread_create(&threads[started_count], nullptr, drain_queue, &queue) == 0)
        started_count++;
    drain_queue(&queue);
    while (started_count)
        pthread_join(threads[--started_count], nullptr);
}
