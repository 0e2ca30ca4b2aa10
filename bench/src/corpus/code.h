// Generates synthetic source code, whose identifiers follow Zipf's law.
#ifndef BENCH_CORPUS_CODE_H
#define BENCH_CORPUS_CODE_H

#include "corpus/buffer.h"

/// Appends deterministic statements until `out` is at least `min_length` bytes long.
void bench_generate_code(bench_buffer *out, size_t min_length);

#endif
