#include "worker/net_clock.h"

#include "support/clock.h"
#include "support/parallel.h"

#include <dirent.h>
#include <math.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

static uint64_t read_clock_ns(clockid_t id)
{
    struct timespec time;
    clock_gettime(id, &time);
    return (uint64_t)time.tv_sec * 1'000'000'000 + (uint64_t)time.tv_nsec;
}

static bench_clock_reading read_clocks(void)
{
    struct rusage usage;
    getrusage(RUSAGE_THREAD, &usage);
    return (bench_clock_reading){qh_get_time_ns(), read_clock_ns(CLOCK_THREAD_CPUTIME_ID),
                                 read_clock_ns(CLOCK_PROCESS_CPUTIME_ID), usage.ru_nvcsw};
}

// The times are zero on a kernel without scheduler statistics.
static bench_thread_times read_thread_times(long id)
{
    bench_thread_times times = {.id = id};
    char path[64], line[128];
    snprintf(path, sizeof path, "/proc/self/task/%ld/schedstat", id);
    FILE *file = fopen(path, "r");
    if (!file)
        return times;
    if (fgets(line, sizeof line, file)) {
        char *next = nullptr;
        times.cpu_ns = strtoull(line, &next, 10);
        times.run_queue_ns = strtoull(next, nullptr, 10);
    }
    fclose(file);
    return times;
}

static bench_thread_list list_threads(void)
{
    bench_thread_list threads = {};
    DIR *directory = opendir("/proc/self/task");
    if (!directory)
        return threads;
    for (const struct dirent *entry = readdir(directory); entry; entry = readdir(directory))
        if (entry->d_name[0] != '.')
            *qh_array_push(&threads) = read_thread_times(strtol(entry->d_name, nullptr, 10));
    closedir(directory);
    return threads;
}

static bench_thread_times find_thread(const bench_thread_list *threads, long id)
{
    for (size_t i = 0; i < threads->count; i++)
        if (threads->items[i].id == id)
            return threads->items[i];
    return (bench_thread_times){};
}

static double compute_other_cpu_ms(const bench_clock_reading *start, const bench_clock_reading *end)
{
    return fmax(qh_compute_elapsed_ms(start->process_cpu_ns, end->process_cpu_ns) -
                    qh_compute_elapsed_ms(start->thread_cpu_ns, end->thread_cpu_ns),
                0);
}

// `off_cpu_ms` is the time for which the drawing thread did not run. It includes that thread's wait
// for a core, and its wait for other threads, which lasts as long as the slowest of them.
static double compute_blocked_ms(const bench_net_clock *clock, const bench_clock_reading *end,
                                 double off_cpu_ms)
{
    bench_thread_list threads = list_threads();
    double slowest_thread_ms = 0, exited_cpu_ms = compute_other_cpu_ms(&clock->start, end);
    for (size_t i = 0; i < threads.count; i++) {
        const bench_thread_times after = threads.items[i],
                                 before = find_thread(&clock->start_threads, after.id);
        const double cpu_ms = qh_compute_elapsed_ms(before.cpu_ns, after.cpu_ns),
                     run_queue_ms = qh_compute_elapsed_ms(before.run_queue_ns, after.run_queue_ns);
        if (after.id == gettid()) {
            off_cpu_ms -= run_queue_ms;
        } else {
            slowest_thread_ms = fmax(slowest_thread_ms, cpu_ms + run_queue_ms);
            exited_cpu_ms -= cpu_ms;
        }
    }
    free(threads.items);
    return fmax(off_cpu_ms - fmax(slowest_thread_ms, exited_cpu_ms), 0);
}

void bench_net_clock_start(bench_net_clock *clock)
{
    clock->start_threads = list_threads();
    clock->start = read_clocks();
    if (!clock->previous_end.wall_ns)
        clock->previous_end = clock->start;
}

double bench_net_clock_stop(bench_net_clock *clock)
{
    const bench_clock_reading start = clock->start, end = read_clocks();
    const double cpu_ms = qh_compute_elapsed_ms(start.thread_cpu_ns, end.thread_cpu_ns);
    double net_ms =
        cpu_ms + compute_other_cpu_ms(&clock->previous_end, &end) / (double)qh_count_cores();
    // A thread that never blocked lost its remaining time to other processes or to the hypervisor.
    if (end.voluntary_switch_count != start.voluntary_switch_count)
        net_ms += compute_blocked_ms(clock, &end,
                                     qh_compute_elapsed_ms(start.wall_ns, end.wall_ns) - cpu_ms);
    free(clock->start_threads.items);
    clock->start_threads = (bench_thread_list){};
    clock->previous_end = end;
    return net_ms;
}
