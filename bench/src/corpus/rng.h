// The SplitMix64 generator, which yields the same sequence from the same seed on every machine.
#ifndef BENCH_CORPUS_RNG_H
#define BENCH_CORPUS_RNG_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>

typedef struct bench_rng {
    uint64_t state;
} bench_rng;

/// Returns a uniform integer in [0, `limit`).
static inline size_t bench_rng_get_index(bench_rng *rng, size_t limit)
{
    uint64_t bits = rng->state += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return (size_t)((bits ^ bits >> 31) % limit);
}

/// Returns a uniform number in [0, 1).
static inline double bench_rng_get_fraction(bench_rng *rng)
{
    return (double)bench_rng_get_index(rng, 1 << 30) / (1 << 30);
}

/// Returns a rank in [0, `count`) from a Zipf-Mandelbrot distribution, in which rank 0 has a
/// probability of about 6%.
static inline size_t bench_rng_get_zipf_rank(bench_rng *rng, double count)
{
    const double offset = 1.2;
    return (size_t)(offset * (pow(count / offset + 1, bench_rng_get_fraction(rng)) - 1));
}

#endif
