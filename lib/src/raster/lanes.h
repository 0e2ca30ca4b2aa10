// Vectors of 32 bytes, in the vector extensions of GCC and Clang, for little-endian CPUs. No
// function compares vectors, because GCC does that one lane at a time if the CPU's registers are
// narrower.
#ifndef QP_RASTER_LANES_H
#define QP_RASTER_LANES_H

#include "base/math.h"

#include <string.h>

typedef float qp_f32x8 __attribute__((vector_size(32)));
typedef int32_t qp_i32x8 __attribute__((vector_size(32)));
typedef uint32_t qp_u32x8 __attribute__((vector_size(32)));
typedef int16_t qp_i16x16 __attribute__((vector_size(32)));
typedef uint16_t qp_u16x16 __attribute__((vector_size(32)));
typedef uint16_t qp_u16x8 __attribute__((vector_size(16)));
typedef uint8_t qp_u8x16 __attribute__((vector_size(16)));

/// Loops over the lanes of `vector`, in the form that the compiler turns into one vector operation:
/// GCC vectorizes the loop, and Clang vectorizes its unrolled body.
#ifdef __clang__
#define QP_LANE_PRAGMA _Pragma("unroll")
#else
#define QP_LANE_PRAGMA _Pragma("GCC unroll 1")
#endif
#define QP_FOR_EACH_LANE(i, vector)                                                                \
    QP_LANE_PRAGMA for (size_t i = 0; (i) < sizeof(vector) / sizeof(vector)[0]; (i)++)

/// Returns the minimum of each of `values` and `max`.
static QP_INLINE qp_u32x8 qp_lanes_limit(qp_u32x8 values, uint32_t max)
{
    QP_FOR_EACH_LANE (i, values)
        values[i] = values[i] < max ? values[i] : max;
    return values;
}

static QP_INLINE qp_i32x8 qp_lanes_clamp_i32(qp_i32x8 values, int min, int max)
{
    QP_FOR_EACH_LANE (i, values)
        values[i] = qp_min(qp_max(values[i], min), max);
    return values;
}

static QP_INLINE qp_u16x16 qp_lanes_clamp_u16(qp_u16x16 values, uint16_t min, uint16_t max)
{
    QP_FOR_EACH_LANE (i, values) {
        const uint16_t raised = values[i] > min ? values[i] : min;
        values[i] = raised < max ? raised : max;
    }
    return values;
}

/// `values` must be less than 2^31.
static QP_INLINE qp_f32x8 qp_lanes_convert_to_float(qp_u32x8 values)
{
    return __builtin_convertvector((qp_i32x8)values, qp_f32x8);
}

/// Returns the high halves of the products.
static QP_INLINE qp_u16x16 qp_lanes_multiply_high(qp_u16x16 a, qp_u16x16 b)
{
    qp_u16x16 result = {};
    QP_FOR_EACH_LANE (i, a)
        result[i] = (uint16_t)((uint32_t)a[i] * b[i] >> 16);
    return result;
}

/// Returns the low halves of the lanes of `even` and `odd` in turn.
static QP_INLINE qp_u16x16 qp_lanes_interleave(qp_u32x8 even, qp_u32x8 odd)
{
    return __builtin_shufflevector((qp_u16x16)even, (qp_u16x16)(odd << 16), 0, 17, 2, 19, 4, 21, 6,
                                   23, 8, 25, 10, 27, 12, 29, 14, 31);
}

/// Returns the even lanes of `values` if `parity` is 0, and the odd lanes if it is 1.
static QP_INLINE qp_u32x8 qp_lanes_deinterleave(qp_u16x16 values, int parity)
{
    return parity ? (qp_u32x8)values >> 16 : (qp_u32x8)values & UINT16_MAX;
}

static QP_INLINE qp_u16x16 qp_lanes_concatenate(qp_u16x8 low, qp_u16x8 high)
{
    return __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
}

/// Returns the bytes at `indices` from `base`. The indices must be less than 16.
static QP_INLINE qp_u8x16 qp_lanes_look_up_bytes(const uint8_t *base, qp_u8x16 indices)
{
    qp_u8x16 table;
    memcpy(&table, base, sizeof table);
#if __has_builtin(__builtin_shuffle)
    return __builtin_shuffle(table, indices);
#else
    qp_u8x16 result = {};
    QP_FOR_EACH_LANE (i, result)
        result[i] = table[indices[i]];
    return result;
#endif
}

/// Stores the low byte of each lane.
static QP_INLINE void qp_lanes_store_bytes(uint8_t *out, qp_u16x16 values)
{
    const qp_u8x16 bytes = __builtin_convertvector(values, qp_u8x16);
    memcpy(out, &bytes, sizeof bytes);
}

#endif
