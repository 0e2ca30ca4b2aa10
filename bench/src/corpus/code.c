#include "corpus/code.h"

#include "corpus/rng.h"
#include "support/memory.h"

#include <stdio.h>

// Each "$" becomes an identifier, and each "#" a number.
static const char *const STATEMENTS[] = {
    "if ($ < #) { ",   "for (int i = 0; i < $; i++) ",
    "$ = $($, $); ",   "return $->$; ",
    "$[#] += $ * #; ", "const size_t $ = $.$; ",
    "} else { ",       "$(&$, \"$\"); ",
    "while (!$) ",     "} ",
};

static const char *const WORDS[] = {
    "count", "index", "size",   "name",  "node",  "next",   "value",  "buffer", "get",
    "set",   "item",  "offset", "error", "state", "length", "result", "key",    "parse",
};

static void append_identifier(bench_buffer *out, size_t rank)
{
    char identifier[32];
    const size_t prefix_index = rank / QH_COUNT(WORDS);
    const int length =
        snprintf(identifier, sizeof identifier, "%s%s%s", prefix_index ? WORDS[prefix_index] : "",
                 prefix_index ? "_" : "", WORDS[rank % QH_COUNT(WORDS)]);
    bench_buffer_append(out, identifier, (size_t)length);
}

void bench_generate_code(bench_buffer *out, size_t min_length)
{
    const size_t identifier_count = QH_COUNT(WORDS) * QH_COUNT(WORDS);
    bench_rng rng = {};
    while (out->length < min_length) {
        for (const char *c = STATEMENTS[bench_rng_get_index(&rng, QH_COUNT(STATEMENTS))]; *c; c++) {
            char number[24];
            if (*c == '$')
                append_identifier(out, bench_rng_get_zipf_rank(&rng, (double)identifier_count));
            else if (*c == '#')
                bench_buffer_append(out, number,
                                    (size_t)snprintf(number, sizeof number, "%zu",
                                                     bench_rng_get_zipf_rank(&rng, 1000)));
            else
                bench_buffer_append(out, c, 1);
        }
    }
}
