#include "corpus/line_generator.h"

#include "corpus/rng.h"
#include "support/string_map.h"

#include <stdlib.h>

static constexpr int SEGMENTS_PER_PHRASE = 4;

struct bench_line_generator {
    const bench_corpus *corpus;
    float width_px;
    size_t next_segment;
    bool shuffling; ///< The end of the corpus has been reached.
    bench_rng rng;
    qh_string_map line_indices; ///< Maps the text of each generated line to its index.
    QH_ARRAY(bench_line) lines;
};

bench_line_generator *bench_line_generator_create(const bench_corpus *corpus, float width_px)
{
    bench_line_generator *generator = qh_alloc(1, sizeof *generator);
    *generator = (bench_line_generator){.corpus = corpus, .width_px = width_px};
    return generator;
}

void bench_line_generator_destroy(bench_line_generator *generator)
{
    if (!generator)
        return;
    for (size_t i = 0; i < generator->lines.count; i++)
        free(generator->lines.items[i].text);
    qh_string_map_free(&generator->line_indices);
    free(generator->lines.items);
    free(generator);
}

static void advance_segment(bench_line_generator *generator)
{
    const size_t count = generator->corpus->segments.count;
    if (++generator->next_segment == count) {
        generator->next_segment = 0;
        generator->shuffling = true;
    }
    if (generator->shuffling && bench_rng_get_index(&generator->rng, SEGMENTS_PER_PHRASE) == 0)
        generator->next_segment = bench_rng_get_index(&generator->rng, count);
}

// Trailing spaces would make two lines distinct that render identically.
static char *trim_trailing_spaces(bench_buffer *text)
{
    while (text->length > 1 && text->bytes[text->length - 1] == ' ')
        text->bytes[--text->length] = '\0';
    return text->bytes;
}

// One segment in four is followed by up to `max_extra_spaces` additional spaces.
static bench_line fill_line(bench_line_generator *generator, size_t max_extra_spaces)
{
    const bench_corpus *corpus = generator->corpus;
    bench_buffer text = {};
    size_t glyphs = 0;
    for (float width_px = 0;; advance_segment(generator)) {
        const bench_segment segment = corpus->segments.items[generator->next_segment];
        width_px += segment.width_px;
        if (text.bytes && width_px > generator->width_px)
            return (bench_line){trim_trailing_spaces(&text), glyphs};
        bench_buffer_append(&text, corpus->text.bytes + segment.offset, segment.length);
        glyphs += segment.glyph_count;
        if (max_extra_spaces && bench_rng_get_index(&generator->rng, 4) == 0) {
            for (size_t n = 1 + bench_rng_get_index(&generator->rng, max_extra_spaces); n > 0;
                 n--) {
                bench_buffer_append(&text, " ", 1);
                width_px += corpus->space_px;
            }
        }
    }
}

static bench_line generate_unique_line(bench_line_generator *generator)
{
    for (size_t attempt = 0;; attempt++) {
        const bench_line line = fill_line(generator, attempt);
        size_t duplicate_index = 0;
        if (!qh_string_map_find(&generator->line_indices, line.text, &duplicate_index)) {
            qh_string_map_put(&generator->line_indices, line.text, generator->lines.count);
            return line;
        }
        free(line.text);
    }
}

bench_line bench_line_generator_get_line(bench_line_generator *generator, size_t index)
{
    while (generator->lines.count <= index) {
        const bench_line line = generate_unique_line(generator);
        *qh_array_push(&generator->lines) = line;
    }
    return generator->lines.items[index];
}
