#include "capture/preload/virtual_clock.h"

#include "capture/preload/symbols.h"

#include <sys/param.h>
#include <sys/time.h>

static constexpr int64_t FRAME_STEP_NS = 16'666'667;
static constexpr int64_t MAX_SECONDS = INT64_C(1) << 32;

// Both origins precede the real clocks, so a deadline that bypasses this library expires early
// instead of blocking. The calendar starts at 2025-01-01 00:00:00 UTC.
static constexpr int64_t REALTIME_ORIGIN_NS = 1'735'689'600 * QH_NS_PER_S;
static constexpr int64_t MONOTONIC_ORIGIN_NS = QH_NS_PER_S;

// A thread that reads the clock this often in one frame is taken to spin on it. Its time then
// advances by SPIN_STEP_NS for every READS_PER_SPIN_STEP reads. That number is prime, so that
// the steps fall on every read of a loop in turn, including the one that ends an interval.
static constexpr int64_t SPIN_READ_COUNT = 4096;
static constexpr int64_t READS_PER_SPIN_STEP = 127;
static constexpr int64_t SPIN_STEP_NS = QH_NS_PER_MS;

// After this many timeouts in one frame, a thread is waiting for the clock whatever their lengths.
static constexpr int64_t MAX_IGNORED_TIMEOUTS = 8;

// A timeout lasts longer than requested by Linux's default timer slack, so that rounding leaves no
// remainder to wait for.
static constexpr int64_t TIMEOUT_OVERSHOOT_NS = 50 * QH_NS_PER_US;

/// The activity of one thread since the latest frame ended.
typedef struct thread_activity {
    int64_t frame_start_ns;
    int64_t read_count, timeout_count;
    int64_t last_timeout_ns;
    bool has_read_since_timeout;
} thread_activity;

static _Atomic int64_t frame_start_ns;
static thread_local int64_t thread_time_ns;
static thread_local thread_activity activity;

// Brings the calling thread up to the current frame, and returns its time since the origin.
static int64_t update_thread_time(void)
{
    const int64_t start_ns = frame_start_ns;
    if (activity.frame_start_ns != start_ns)
        activity = (thread_activity){.frame_start_ns = start_ns};
    return thread_time_ns = MAX(thread_time_ns, start_ns);
}

static int64_t read_elapsed_ns(void)
{
    update_thread_time();
    activity.has_read_since_timeout = true;
    if (++activity.read_count > SPIN_READ_COUNT && activity.read_count % READS_PER_SPIN_STEP == 0)
        thread_time_ns += SPIN_STEP_NS;
    return thread_time_ns;
}

void qh_clock_end_frame(void)
{
    frame_start_ns = (update_thread_time() / FRAME_STEP_NS + 1) * FRAME_STEP_NS;
}

// A single sleep leaves the clock alone, since its length may differ between runs. A loop that
// waits for the clock reads it, finds it unchanged, and then repeats the same wait.
void qh_clock_record_timeout(int64_t duration_ns)
{
    if (duration_ns <= 0)
        return;
    update_thread_time();
    if (!activity.has_read_since_timeout)
        return;
    if (++activity.timeout_count > MAX_IGNORED_TIMEOUTS || duration_ns == activity.last_timeout_ns)
        thread_time_ns += duration_ns + TIMEOUT_OVERSHOOT_NS;
    activity.last_timeout_ns = duration_ns;
    activity.has_read_since_timeout = false;
}

// A frame limiter below 60 Hz may sleep once until its next deadline. The clock then falls further
// behind that deadline in each frame, and only the growth of the sleep is a new interval.
int64_t qh_clock_begin_sleep(int64_t duration_ns)
{
    static thread_local int64_t previous_duration_ns, previous_frame_start_ns;
    const int64_t start_ns = frame_start_ns, growth_ns = duration_ns - previous_duration_ns;
    const bool has_grown = growth_ns > 0 && start_ns != previous_frame_start_ns;
    previous_duration_ns = duration_ns;
    previous_frame_start_ns = start_ns;
    return has_grown ? MIN(duration_ns, growth_ns + FRAME_STEP_NS) : duration_ns;
}

int64_t qh_timespec_to_ns(const struct timespec *time)
{
    return MAX(MIN(time->tv_sec, MAX_SECONDS), -MAX_SECONDS) * QH_NS_PER_S +
           time->tv_nsec % QH_NS_PER_S;
}

struct timespec qh_ns_to_timespec(int64_t time_ns)
{
    return (struct timespec){.tv_sec = time_ns / QH_NS_PER_S, .tv_nsec = time_ns % QH_NS_PER_S};
}

// A condition variable or a timer does not reveal its clock, but the origins are decades apart.
static bool is_realtime_deadline(const struct timespec *deadline)
{
    return qh_timespec_to_ns(deadline) > REALTIME_ORIGIN_NS / 2;
}

int64_t qh_clock_get_remaining_ns(const struct timespec *deadline)
{
    const int64_t remaining_ns =
        qh_timespec_to_ns(deadline) - update_thread_time() -
        (is_realtime_deadline(deadline) ? REALTIME_ORIGIN_NS : MONOTONIC_ORIGIN_NS);
    return MAX(remaining_ns, 0);
}

struct timespec qh_clock_convert_deadline(const struct timespec *deadline)
{
    struct timespec now;
    QH_NEXT(clock_gettime)(is_realtime_deadline(deadline) ? CLOCK_REALTIME : CLOCK_MONOTONIC, &now);
    return qh_ns_to_timespec(qh_timespec_to_ns(&now) + qh_clock_get_remaining_ns(deadline));
}

void qh_clock_reach_deadline(const struct timespec *deadline)
{
    const int64_t remaining_ns = qh_clock_get_remaining_ns(deadline);
    thread_time_ns += remaining_ns;
}

static struct timespec read_realtime(void)
{
    return qh_ns_to_timespec(REALTIME_ORIGIN_NS + read_elapsed_ns());
}

// The C library declares these functions with reserved parameter names.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

QH_INTERPOSER int clock_gettime(clockid_t clock_id, struct timespec *now)
{
    switch (clock_id) {
    case CLOCK_REALTIME:
    case CLOCK_REALTIME_COARSE:
    case CLOCK_TAI:
        *now = read_realtime();
        return 0;
    case CLOCK_MONOTONIC:
    case CLOCK_MONOTONIC_COARSE:
    case CLOCK_MONOTONIC_RAW:
    case CLOCK_BOOTTIME:
        *now = qh_ns_to_timespec(MONOTONIC_ORIGIN_NS + read_elapsed_ns());
        return 0;
    default:
        return QH_NEXT(clock_gettime)(clock_id, now);
    }
}

QH_INTERPOSER int gettimeofday(struct timeval *restrict now, void *restrict time_zone)
{
    const int result = QH_NEXT(gettimeofday)(now, time_zone);
    const struct timespec virtual_now = read_realtime();
    TIMESPEC_TO_TIMEVAL(now, &virtual_now);
    return result;
}

QH_INTERPOSER time_t time(time_t *now)
{
    const time_t seconds = read_realtime().tv_sec;
    if (now)
        *now = seconds;
    return seconds;
}

QH_INTERPOSER int timespec_get(struct timespec *now, int base)
{
    if (base != TIME_UTC)
        return QH_NEXT(timespec_get)(now, base);
    *now = read_realtime();
    return base;
}

// Although clock() measures CPU time, small programs often animate by it.
QH_INTERPOSER clock_t clock(void)
{
    return read_elapsed_ns() / (QH_NS_PER_S / CLOCKS_PER_SEC);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
