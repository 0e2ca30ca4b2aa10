// Accesses the library's statistics counters by name, for scene assertions and reports.
#ifndef QH_SCENE_COUNTERS_H
#define QH_SCENE_COUNTERS_H

#include <quadproof/atlas.h>

/// Lists the members of qp_stats as X(name, is_cumulative). The others are gauges.
#define QH_COUNTERS(X)                                                                             \
    X(glyphs, true)                                                                                \
    X(draws, true)                                                                                 \
    X(hits, true)                                                                                  \
    X(misses, true)                                                                                \
    X(evictions, true)                                                                             \
    X(flushes, true)                                                                               \
    X(upload_bytes, true)                                                                          \
    X(rasterized, true)                                                                            \
    X(missing, true)                                                                               \
    X(dropped, true)                                                                               \
    X(collided, true)                                                                              \
    X(pages, false)                                                                                \
    X(texture_bytes, false)                                                                        \
    X(occupancy, false)

typedef enum qh_counter {
#define QH_COUNTER_CONSTANT(name, is_cumulative) QH_COUNTER_##name,
    QH_COUNTERS(QH_COUNTER_CONSTANT)
#undef QH_COUNTER_CONSTANT
        QH_COUNTER_COUNT
} qh_counter;

/// A bit mask in which bit N stands for the qh_counter N.
typedef uint32_t qh_counter_set;

static constexpr qh_counter_set QH_ALL_COUNTERS = (1U << QH_COUNTER_COUNT) - 1;

static inline bool qh_counter_set_contains(qh_counter_set counters, qh_counter counter)
{
    return counters >> counter & 1;
}

/// Returns NULL if `counter` is out of range.
const char *qh_counter_get_name(qh_counter counter);

/// Returns the increase from `before` to `after`, or for a gauge its value in `after`.
double qh_counter_get_value(qh_counter counter, const qp_stats *before, const qp_stats *after);

#endif
