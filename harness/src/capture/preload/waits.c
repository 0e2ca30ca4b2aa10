// Replaces the C library's sleeps and timed waits. Each still waits in real time, and tells the
// virtual clock when it has timed out.
#include "capture/preload/symbols.h"
#include "capture/preload/virtual_clock.h"

#include <errno.h>
#include <linux/futex.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdarg.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <threads.h>
#include <unistd.h>

// The C library declares these functions with reserved parameter names, and the macros take
// parenthesized lists.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,bugprone-macro-parentheses)

/// Defines a function that returns 0 once it has waited for `duration_ns`.
#define DEFINE_RELATIVE_WAIT(type, name, parameters, arguments, duration_ns)                       \
    QH_INTERPOSER type name parameters                                                             \
    {                                                                                              \
        const int64_t requested_ns = duration_ns;                                                  \
        const type result = QH_NEXT(name) arguments;                                               \
        if (result == 0)                                                                           \
            qh_clock_record_timeout(requested_ns);                                                 \
        return result;                                                                             \
    }

/// Defines a function whose parameters end with a deadline, and whose `result` satisfies
/// `has_timed_out` once that has passed.
#define DEFINE_ABSOLUTE_WAIT(name, parameters, arguments, has_timed_out)                           \
    QH_INTERPOSER int name(EXPAND parameters, const struct timespec *deadline)                     \
    {                                                                                              \
        const struct timespec real_deadline = qh_clock_convert_deadline(deadline);                 \
        const int result = QH_NEXT(name)(EXPAND arguments, &real_deadline);                        \
        if (has_timed_out)                                                                         \
            qh_clock_reach_deadline(deadline);                                                     \
        return result;                                                                             \
    }
#define EXPAND(...) __VA_ARGS__

static int64_t get_timespec_ns(const struct timespec *duration)
{
    return duration ? qh_timespec_to_ns(duration) : 0;
}

static int64_t get_timeval_ns(const struct timeval *duration)
{
    return duration ? qh_timespec_to_ns(&(struct timespec){.tv_sec = duration->tv_sec}) +
                          duration->tv_usec * QH_NS_PER_US
                    : 0;
}

// Programs that are built with _FORTIFY_SOURCE call these two in place of poll() and ppoll().
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,misc-use-internal-linkage)
int __poll_chk(struct pollfd *files, nfds_t count, int timeout_ms, size_t size);
int __ppoll_chk(struct pollfd *files, nfds_t count, const struct timespec *timeout,
                const sigset_t *mask, size_t size);
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,misc-use-internal-linkage)

// clang-format off
DEFINE_RELATIVE_WAIT(unsigned, sleep, (unsigned seconds), (seconds), seconds * QH_NS_PER_S)
DEFINE_RELATIVE_WAIT(int, thrd_sleep, (const struct timespec *duration, struct timespec *remaining),
    (duration, remaining), get_timespec_ns(duration))
DEFINE_RELATIVE_WAIT(int, poll, (struct pollfd *files, nfds_t count, int timeout_ms),
    (files, count, timeout_ms), timeout_ms * QH_NS_PER_MS)
DEFINE_RELATIVE_WAIT(int, __poll_chk, (struct pollfd *files, nfds_t count, int timeout_ms, size_t size),
    (files, count, timeout_ms, size), timeout_ms * QH_NS_PER_MS)
DEFINE_RELATIVE_WAIT(int, ppoll,
    (struct pollfd *files, nfds_t count, const struct timespec *timeout, const sigset_t *mask),
    (files, count, timeout, mask), get_timespec_ns(timeout))
DEFINE_RELATIVE_WAIT(int, __ppoll_chk,
    (struct pollfd *files, nfds_t count, const struct timespec *timeout, const sigset_t *mask, size_t size),
    (files, count, timeout, mask, size), get_timespec_ns(timeout))
DEFINE_RELATIVE_WAIT(int, select,
    (int count, fd_set *readable, fd_set *writable, fd_set *failed, struct timeval *timeout),
    (count, readable, writable, failed, timeout), get_timeval_ns(timeout))
DEFINE_RELATIVE_WAIT(int, pselect,
    (int count, fd_set *readable, fd_set *writable, fd_set *failed, const struct timespec *timeout,
     const sigset_t *mask),
    (count, readable, writable, failed, timeout, mask), get_timespec_ns(timeout))
DEFINE_RELATIVE_WAIT(int, epoll_wait, (int file, struct epoll_event *events, int count, int timeout_ms),
    (file, events, count, timeout_ms), timeout_ms * QH_NS_PER_MS)
DEFINE_RELATIVE_WAIT(int, epoll_pwait,
    (int file, struct epoll_event *events, int count, int timeout_ms, const sigset_t *mask),
    (file, events, count, timeout_ms, mask), timeout_ms * QH_NS_PER_MS)

DEFINE_ABSOLUTE_WAIT(pthread_cond_timedwait, (pthread_cond_t *condition, pthread_mutex_t *mutex),
    (condition, mutex), result == ETIMEDOUT)
DEFINE_ABSOLUTE_WAIT(pthread_cond_clockwait,
    (pthread_cond_t *condition, pthread_mutex_t *mutex, clockid_t clock_id),
    (condition, mutex, clock_id), result == ETIMEDOUT)
DEFINE_ABSOLUTE_WAIT(pthread_mutex_timedlock, (pthread_mutex_t *mutex), (mutex), result == ETIMEDOUT)
DEFINE_ABSOLUTE_WAIT(pthread_mutex_clocklock, (pthread_mutex_t *mutex, clockid_t clock_id),
    (mutex, clock_id), result == ETIMEDOUT)
DEFINE_ABSOLUTE_WAIT(pthread_rwlock_timedrdlock, (pthread_rwlock_t *lock), (lock), result == ETIMEDOUT)
DEFINE_ABSOLUTE_WAIT(pthread_rwlock_timedwrlock, (pthread_rwlock_t *lock), (lock), result == ETIMEDOUT)
DEFINE_ABSOLUTE_WAIT(pthread_rwlock_clockrdlock, (pthread_rwlock_t *lock, clockid_t clock_id),
    (lock, clock_id), result == ETIMEDOUT)
DEFINE_ABSOLUTE_WAIT(pthread_rwlock_clockwrlock, (pthread_rwlock_t *lock, clockid_t clock_id),
    (lock, clock_id), result == ETIMEDOUT)
DEFINE_ABSOLUTE_WAIT(sem_timedwait, (sem_t *semaphore), (semaphore), result != 0 && errno == ETIMEDOUT)
DEFINE_ABSOLUTE_WAIT(sem_clockwait, (sem_t *semaphore, clockid_t clock_id), (semaphore, clock_id),
    result != 0 && errno == ETIMEDOUT)
DEFINE_ABSOLUTE_WAIT(cnd_timedwait, (cnd_t *condition, mtx_t *mutex), (condition, mutex),
    result == thrd_timedout)
DEFINE_ABSOLUTE_WAIT(mtx_timedlock, (mtx_t *mutex), (mutex), result == thrd_timedout)
// clang-format on

QH_INTERPOSER int clock_nanosleep(clockid_t clock_id, int flags, const struct timespec *request,
                                  struct timespec *remaining)
{
    const bool is_absolute = flags & TIMER_ABSTIME;
    const struct timespec virtual_request = *request;
    const int64_t duration_ns = qh_timespec_to_ns(request);
    const struct timespec real_request = is_absolute
                                             ? qh_clock_convert_deadline(request)
                                             : qh_ns_to_timespec(qh_clock_begin_sleep(duration_ns));
    const int result = QH_NEXT(clock_nanosleep)(clock_id, flags, &real_request, remaining);
    if (result == 0 && is_absolute)
        qh_clock_reach_deadline(&virtual_request);
    else if (result == 0)
        qh_clock_record_timeout(duration_ns);
    return result;
}

QH_INTERPOSER int nanosleep(const struct timespec *duration, struct timespec *remaining)
{
    const int error_number = clock_nanosleep(CLOCK_MONOTONIC, 0, duration, remaining);
    if (error_number == 0)
        return 0;
    errno = error_number;
    return -1;
}

QH_INTERPOSER int usleep(useconds_t duration_us)
{
    const struct timespec duration = qh_ns_to_timespec(duration_us * QH_NS_PER_US);
    return nanosleep(&duration, nullptr);
}

// An event loop such as Asio's blocks without a timeout, and sets an expired timer again for as
// long as the clock has not reached its deadline.
QH_INTERPOSER int timerfd_settime(int file, int flags, const struct itimerspec *setting,
                                  struct itimerspec *old_setting)
{
    struct itimerspec real_setting = *setting, current;
    const int64_t value_ns = qh_timespec_to_ns(&setting->it_value);
    const bool is_absolute = (flags & TFD_TIMER_ABSTIME) && value_ns != 0;
    if (is_absolute)
        real_setting.it_value = qh_clock_convert_deadline(&setting->it_value);
    if (timerfd_gettime(file, &current) == 0 && qh_timespec_to_ns(&current.it_value) == 0)
        qh_clock_record_timeout(is_absolute ? qh_clock_get_remaining_ns(&setting->it_value)
                                            : value_ns);
    return QH_NEXT(timerfd_settime)(file, flags, &real_setting, old_setting);
}

// The futures and semaphores of C++, GLib, Qt and Rust wait on a futex through syscall().
QH_INTERPOSER long syscall(long number, ...)
{
    va_list list;
    va_start(list, number);
    const long first = va_arg(list, long), second = va_arg(list, long), third = va_arg(list, long);
    const struct timespec *timeout = va_arg(list, const struct timespec *);
    const long fifth = va_arg(list, long), sixth = va_arg(list, long);
    va_end(list);

    const int command = (int)second & FUTEX_CMD_MASK;
    const bool has_timeout = number == SYS_futex && timeout;
    const bool is_relative = has_timeout && command == FUTEX_WAIT;
    const bool is_absolute = has_timeout && command == FUTEX_WAIT_BITSET;
    const struct timespec real_deadline =
        is_absolute ? qh_clock_convert_deadline(timeout) : (struct timespec){};
    const long result = QH_NEXT(syscall)(number, first, second, third,
                                         is_absolute ? &real_deadline : timeout, fifth, sixth);
    if (is_absolute && result < 0 && errno == ETIMEDOUT)
        qh_clock_reach_deadline(timeout);
    else if (is_relative && result < 0 && errno == ETIMEDOUT)
        qh_clock_record_timeout(qh_timespec_to_ns(timeout));
    return result;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name,bugprone-macro-parentheses)
