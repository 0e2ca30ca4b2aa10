// Clocks. Their origins are arbitrary, so only differences between readings have meaning.
#ifndef QH_SUPPORT_CLOCK_H
#define QH_SUPPORT_CLOCK_H

#include <stdint.h>
#include <time.h>

static inline uint64_t qh_get_time_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1'000'000'000 + (uint64_t)now.tv_nsec;
}

static inline double qh_get_time_s(void)
{
    return (double)qh_get_time_ns() / 1e9;
}

/// The process's CPU time measures work that never blocks without interference from other
/// processes.
static inline double qh_get_cpu_time_ms(void)
{
    return (double)clock() * 1e3 / CLOCKS_PER_SEC;
}

static inline double qh_compute_elapsed_ms(uint64_t start_ns, uint64_t end_ns)
{
    return (double)(end_ns - start_ns) / 1e6;
}

#endif
