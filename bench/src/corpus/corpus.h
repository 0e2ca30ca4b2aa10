// The source text of a workload, reduced to the characters that the font has and split at line
// break opportunities.
#ifndef BENCH_CORPUS_CORPUS_H
#define BENCH_CORPUS_CORPUS_H

#include "corpus/buffer.h"
#include "corpus/face.h"
#include "support/memory.h"

/// Only this prefix of a text file is read. A run draws less text than that.
static constexpr int BENCH_MAX_TEXT_BYTES = 1 << 23;

/// A unit of line filling: a word with its trailing space, an ideograph, or part of a long word.
typedef struct bench_segment {
    uint32_t offset, length; ///< The byte range in the corpus's `text`.
    uint32_t glyph_count;    ///< The number of characters that have ink.
    float width_px;
} bench_segment;

typedef struct bench_corpus {
    bench_buffer text;       ///< The text as one line, with each run of whitespace collapsed.
    bench_buffer characters; ///< Each distinct character of the text, once.
    float space_px;
    size_t missing_count; ///< The number of input characters that the font has no glyph for.
    QH_ARRAY(bench_segment) segments;
} bench_corpus;

/// These functions fail if the text is not UTF-8, has nothing to draw, or is mostly missing from
/// the font. The error message cites `name` or `path`. Release `out` even after a failure.
bool bench_corpus_build(const char *name, const bench_buffer *text, bench_face *face,
                        bench_corpus *out, qh_error *error);
bool bench_corpus_read_file(const char *path, bench_face *face, bench_corpus *out, qh_error *error);

void bench_corpus_release(bench_corpus *corpus);

#endif
