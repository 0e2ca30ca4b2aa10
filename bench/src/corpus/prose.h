// Generates synthetic prose with the word frequencies, word lengths and punctuation of English.
#ifndef BENCH_CORPUS_PROSE_H
#define BENCH_CORPUS_PROSE_H

#include "corpus/buffer.h"

/// Appends deterministic sentences until `out` is at least `min_length` bytes long.
void bench_generate_prose(bench_buffer *out, size_t min_length);

#endif
