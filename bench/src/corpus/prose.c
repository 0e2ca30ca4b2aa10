#include "corpus/prose.h"

#include "corpus/rng.h"
#include "support/memory.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define PICK_RANDOM(rng, array) (array)[bench_rng_get_index(rng, QH_COUNT(array))]

// The vocabulary size is typical of a collection of novels. It determines the miss rate of a cache
// of shaped words.
static constexpr int VOCABULARY_SIZE = 30000;

static const char *const COMMON_WORDS[] = {
    "the",     "of",     "and",    "to",      "a",       "in",      "that",   "was",    "it",
    "is",      "for",    "with",   "as",      "he",      "on",      "she",    "I",      "at",
    "by",      "not",    "be",     "had",     "from",    "they",    "but",    "this",   "you",
    "have",    "or",     "which",  "were",    "her",     "his",     "an",     "we",     "all",
    "there",   "one",    "would",  "their",   "been",    "when",    "so",     "if",     "what",
    "said",    "more",   "no",     "out",     "up",      "into",    "could",  "about",  "than",
    "them",    "some",   "only",   "time",    "other",   "then",    "over",   "after",  "first",
    "before",  "very",   "little", "through", "where",   "because", "people", "again",  "don't",
    "between", "never",  "house",  "water",   "morning", "thought", "under",  "work",   "just",
    "often",   "light",  "found",  "quite",   "next",    "without", "small",  "office", "it's",
    "enough",  "letter", "river",  "asked",   "window",  "already", "field",  "number", "perhaps",
};

// Duplicate entries in these tables raise the probability of a syllable part.
static const char *const ONSETS[] = {
    "b", "c", "c", "d", "f", "g", "h",  "j",  "l",  "l",  "m",  "n",  "p",  "r",  "r",  "s",  "s",
    "t", "t", "v", "w", "k", "z", "br", "ch", "cl", "fl", "gr", "pr", "qu", "sh", "st", "th", "tr",
};
static const char *const VOWELS[] = {"a", "a", "a", "e", "e",  "e",  "e",  "i",
                                     "i", "o", "o", "u", "ea", "ou", "ai", "i"};
static const char *const CODAS[] = {"",  "",  "",  "",  "",  "",   "",   "",   "n",  "n", "r",
                                    "r", "s", "l", "t", "m", "nd", "nt", "ck", "ff", "x", "d"};
static const char *const SUFFIXES[] = {"",   "",   "",   "e",   "e",   "s", "s",    "ed",
                                       "ed", "er", "ly", "ing", "ing", "y", "tion", "al"};

static void append_string(bench_buffer *out, const char *text)
{
    bench_buffer_append(out, text, strlen(text));
}

static void capitalize_letter(bench_buffer *out, size_t offset)
{
    out->bytes[offset] = (char)toupper((unsigned char)out->bytes[offset]);
}

// The same `rank` always produces the same word. Rarer words are longer, and some are capitalized
// or numeric.
static void append_word(bench_buffer *out, size_t rank)
{
    if (rank < QH_COUNT(COMMON_WORDS)) {
        append_string(out, COMMON_WORDS[rank]);
        return;
    }
    bench_rng rng = {rank};
    if (bench_rng_get_index(&rng, 40) == 0) {
        char number[24];
        snprintf(number, sizeof number, "%zu", bench_rng_get_index(&rng, 2100));
        append_string(out, number);
        return;
    }
    const size_t start = out->length;
    const size_t syllable_count = 1 + bench_rng_get_index(&rng, rank < 1000 ? 2 : 3);
    for (size_t i = 0; i < syllable_count; i++) {
        append_string(out, PICK_RANDOM(&rng, ONSETS));
        append_string(out, PICK_RANDOM(&rng, VOWELS));
    }
    append_string(out, PICK_RANDOM(&rng, CODAS));
    append_string(out, PICK_RANDOM(&rng, SUFFIXES));
    if (bench_rng_get_index(&rng, 10) == 0)
        capitalize_letter(out, start);
}

static void append_sentence(bench_buffer *out, bench_rng *rng)
{
    static const char *const SEPARATORS[] = {", ", ", ", ", ", ", ", ", ",
                                             ", ", ", ", "; ", ": ", "-"};
    static const char *const TERMINATORS[] = {".", ".", ".", ".", ".", ".", ".", ".", "?", "!"};
    const char *quote = bench_rng_get_index(rng, 8) == 0 ? "\"" : "";

    append_string(out, quote);
    const size_t start = out->length;
    append_word(out, bench_rng_get_zipf_rank(rng, VOCABULARY_SIZE));
    capitalize_letter(out, start);
    for (size_t word_count = 3 + bench_rng_get_index(rng, 26); word_count > 0; word_count--) {
        append_string(out, bench_rng_get_index(rng, 11) == 0 ? PICK_RANDOM(rng, SEPARATORS) : " ");
        append_word(out, bench_rng_get_zipf_rank(rng, VOCABULARY_SIZE));
    }
    append_string(out, PICK_RANDOM(rng, TERMINATORS));
    append_string(out, quote);
    append_string(out, " ");
}

void bench_generate_prose(bench_buffer *out, size_t min_length)
{
    bench_rng rng = {};
    while (out->length < min_length)
        append_sentence(out, &rng);
}
