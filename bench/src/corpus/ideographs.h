// Generates a stream of 20,000 distinct CJK ideographs whose frequencies follow Zipf's law, as in
// real text.
#ifndef BENCH_CORPUS_IDEOGRAPHS_H
#define BENCH_CORPUS_IDEOGRAPHS_H

#include "corpus/buffer.h"

/// Appends deterministic text until `out` is at least `min_length` bytes long.
void bench_generate_ideographs(bench_buffer *out, size_t min_length);

#endif
