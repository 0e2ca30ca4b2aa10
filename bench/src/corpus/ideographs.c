#include "corpus/ideographs.h"

#include "corpus/rng.h"

#include <unicode/utf8.h>

// STRIDE is coprime to IDEOGRAPH_COUNT. It scatters the frequent ranks over the Unicode block,
// whose first characters have the fewest strokes.
static constexpr int FIRST_CODE_POINT = 0x4E00;
static constexpr int IDEOGRAPH_COUNT = 20000;
static constexpr int STRIDE = 7919;

void bench_generate_ideographs(bench_buffer *out, size_t min_length)
{
    bench_rng rng = {};
    while (out->length < min_length) {
        const size_t rank = bench_rng_get_zipf_rank(&rng, IDEOGRAPH_COUNT);
        uint8_t utf8[U8_MAX_LENGTH];
        size_t length = 0;
        U8_APPEND_UNSAFE(utf8, length,
                         (uint32_t)(FIRST_CODE_POINT + (rank + 1) * STRIDE % IDEOGRAPH_COUNT));
        bench_buffer_append(out, (const char *)utf8, length);
    }
}
