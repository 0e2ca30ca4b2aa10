#include "scene/counters.h"

const char *qh_counter_get_name(qh_counter counter)
{
#define COUNTER_NAME(name, is_cumulative) #name,
    static const char *const names[] = {QH_COUNTERS(COUNTER_NAME)};
    return (size_t)counter < QH_COUNTER_COUNT ? names[counter] : nullptr;
}

double qh_counter_get_value(qh_counter counter, const qp_stats *before, const qp_stats *after)
{
#define COUNTER_VALUE(name, is_cumulative)                                                         \
    (double)after->name - ((is_cumulative) ? (double)before->name : 0),
    const double values[] = {QH_COUNTERS(COUNTER_VALUE)};
    return values[counter];
}
