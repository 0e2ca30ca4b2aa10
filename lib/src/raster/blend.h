// Arithmetic on 8-bit channels, with GL's rounding.
#ifndef QP_RASTER_BLEND_H
#define QP_RASTER_BLEND_H

#include "base/math.h"

#include <quadproof/context.h>

/// Returns a * b / 255, rounded to nearest.
static QP_INLINE uint16_t qp_multiply_unorm8(uint16_t a, uint16_t b)
{
    return (uint16_t)((uint32_t)(uint16_t)(a * b + 128) * 257 >> 16);
}

static inline qp_color qp_premultiply_color(qp_color color)
{
    return (qp_color){(uint8_t)qp_multiply_unorm8(color.r, color.a),
                      (uint8_t)qp_multiply_unorm8(color.g, color.a),
                      (uint8_t)qp_multiply_unorm8(color.b, color.a), color.a};
}

/// Returns the coverage of `source` composited over `destination`.
static QP_INLINE uint16_t qp_blend_src_over(uint16_t destination, uint16_t source)
{
    return (uint16_t)(destination + qp_multiply_unorm8(destination ^ UINT8_MAX, source));
}

#endif
