// The time that the captured program sees. It stands still during a frame, and advances by 1/60 s
// between frames. A thread that waits for it to pass gets a later time of its own, so that the
// thread continues and cannot affect the time of the thread that draws.
#ifndef QH_CAPTURE_PRELOAD_VIRTUAL_CLOCK_H
#define QH_CAPTURE_PRELOAD_VIRTUAL_CLOCK_H

#include <stdint.h>
#include <time.h>

static constexpr int64_t QH_NS_PER_US = 1000;
static constexpr int64_t QH_NS_PER_MS = 1'000'000;
static constexpr int64_t QH_NS_PER_S = 1'000'000'000;

/// Advances every thread to the first multiple of the step after the calling thread's time.
void qh_clock_end_frame(void);

/// Returns the real time that a sleep of `duration_ns` should take, which is at most that long.
int64_t qh_clock_begin_sleep(int64_t duration_ns);

/// Records that a relative wait of the calling thread has lasted for its whole `duration_ns`.
void qh_clock_record_timeout(int64_t duration_ns);

/// Returns the calling thread's time until `deadline`, or 0 if that has passed.
int64_t qh_clock_get_remaining_ns(const struct timespec *deadline);

/// Converts a `deadline` on the virtual clock into one on the real clock that is equally far away.
struct timespec qh_clock_convert_deadline(const struct timespec *deadline);

/// Advances the calling thread to `deadline`, for which it has waited.
void qh_clock_reach_deadline(const struct timespec *deadline);

/// Converts `time` to nanoseconds, and saturates at about a century.
int64_t qh_timespec_to_ns(const struct timespec *time);
struct timespec qh_ns_to_timespec(int64_t time_ns);

#endif
