// Numeric helpers that the C library lacks, and code generation attributes for hot loops.
#ifndef QP_BASE_MATH_H
#define QP_BASE_MATH_H

#include <stddef.h>
#include <stdint.h> // Any header of the C library defines __GLIBC__.

static inline int qp_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int qp_max(int a, int b)
{
    return a > b ? a : b;
}

static inline size_t qp_min_size(size_t a, size_t b)
{
    return a < b ? a : b;
}

// Unlike the functions of the C library, these four compile to one instruction.
static inline float qp_min_float(float a, float b)
{
    return a < b ? a : b;
}

static inline float qp_max_float(float a, float b)
{
    return a > b ? a : b;
}

static inline double qp_min_double(double a, double b)
{
    return a < b ? a : b;
}

static inline double qp_max_double(double a, double b)
{
    return a > b ? a : b;
}

/// `value` must not be negative.
static inline int qp_round_up(int value, int multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

/// Four floats at any address, which arithmetic operators process together.
typedef float qp_float4 __attribute__((vector_size(4 * sizeof(float)), aligned(alignof(float))));

/// Forces inlining in per-glyph loops, whose struct arguments would otherwise pass through memory.
#define QP_INLINE inline __attribute__((always_inline))

/// Also compiles a function for AVX2, and selects the version at run time. Clang makes
/// NAME.resolver global even for a static function, so the function name needs the qp_ prefix.
#if defined(__x86_64__) && defined(__GLIBC__)
#define QP_VECTORIZED __attribute__((target_clones("avx2", "default")))
#else
#define QP_VECTORIZED
#endif

#endif
