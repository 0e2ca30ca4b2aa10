// Generates an unbounded sequence of distinct full-width lines, so that a cache of whole lines
// never hits.
//
// The lines follow the corpus to its end, and then concatenate phrases from random positions. A
// line that would still duplicate an earlier one gets extra spaces between its segments.
#ifndef BENCH_CORPUS_LINE_GENERATOR_H
#define BENCH_CORPUS_LINE_GENERATOR_H

#include "corpus/corpus.h"

typedef struct bench_line_generator bench_line_generator;

typedef struct bench_line {
    char *text;
    size_t glyph_count;
} bench_line;

/// `corpus` must outlive the generator.
bench_line_generator *bench_line_generator_create(const bench_corpus *corpus, float width_px);
void bench_line_generator_destroy(bench_line_generator *generator);

/// The same `index` always returns the same line, whose text lives as long as `generator`.
bench_line bench_line_generator_get_line(bench_line_generator *generator, size_t index);

#endif
