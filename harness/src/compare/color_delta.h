// Differences between channels and between colors. All values are 8-bit, so that loops over them
// vectorize well.
#ifndef QH_COMPARE_COLOR_DELTA_H
#define QH_COMPARE_COLOR_DELTA_H

#include <quadproof/context.h>

static inline uint8_t qh_max_u8(uint8_t a, uint8_t b)
{
    return a > b ? a : b;
}

/// Returns a - b, or 0 if `b` is larger.
static inline uint8_t qh_subtract_saturated_u8(uint8_t a, uint8_t b)
{
    return (uint8_t)(qh_max_u8(a, b) - b);
}

static inline uint8_t qh_compute_channel_delta(uint8_t a, uint8_t b)
{
    return qh_subtract_saturated_u8(a, b) | qh_subtract_saturated_u8(b, a);
}

/// Returns the largest difference in any channel.
static inline uint8_t qh_compute_color_delta(qp_color a, qp_color b)
{
    return qh_max_u8(
        qh_max_u8(qh_compute_channel_delta(a.r, b.r), qh_compute_channel_delta(a.g, b.g)),
        qh_max_u8(qh_compute_channel_delta(a.b, b.b), qh_compute_channel_delta(a.a, b.a)));
}

#endif
