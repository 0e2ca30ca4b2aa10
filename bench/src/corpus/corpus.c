#include "corpus/corpus.h"

#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/utext.h>
#include <unicode/utf8.h>

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Segments are narrow so that a line has many of them, and thus many possible permutations.
static constexpr int MAX_SEGMENT_WIDTH_PX = 160;

typedef struct character_counts {
    size_t drawable_count, missing_count;
    UChar32 first_missing;
    size_t first_missing_line;
    bool seen[BENCH_CODE_POINT_COUNT];
} character_counts;

// Renderers disagree about whether to draw default-ignorable code points. ZWNJ and ZWJ are exempt
// because they control shaping.
static bool is_invisible(UChar32 code_point)
{
    return u_hasBinaryProperty(code_point, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) &&
           code_point != 0x200C && code_point != 0x200D;
}

static void append_space(bench_buffer *text)
{
    if (text->length && text->bytes[text->length - 1] != ' ')
        bench_buffer_append(text, " ", 1);
}

static void append_character(bench_corpus *corpus, character_counts *counts, bench_face *face,
                             UChar32 code_point, size_t line_number)
{
    const bench_character character = bench_face_get_character(face, (uint32_t)code_point);
    if (!character.glyph) {
        if (counts->missing_count++ == 0) {
            counts->first_missing = code_point;
            counts->first_missing_line = line_number;
        }
        return;
    }
    uint8_t bytes[U8_MAX_LENGTH];
    size_t length = 0;
    U8_APPEND_UNSAFE(bytes, length, (uint32_t)code_point);
    bench_buffer_append(&corpus->text, (const char *)bytes, length);
    if (!counts->seen[code_point])
        bench_buffer_append(&corpus->characters, (const char *)bytes, length);
    counts->seen[code_point] = true;
    counts->drawable_count += character.has_ink;
}

static bool normalize_text(const char *name, const bench_buffer *text, bench_face *face,
                           character_counts *counts, bench_corpus *out, qh_error *error)
{
    bench_buffer_append(&out->characters, " ", 1);
    size_t line_number = 1;
    for (size_t offset = 0; offset < text->length && offset < BENCH_MAX_TEXT_BYTES;) {
        UChar32 code_point;
        U8_NEXT((const uint8_t *)text->bytes, offset, text->length, code_point);
        if (code_point <= 0)
            return qh_fail(error, "%s:%zu: not UTF-8 text; save it as UTF-8", name, line_number);
        line_number += code_point == '\n';
        if (u_isUWhiteSpace(code_point) || u_charType(code_point) == U_CONTROL_CHAR)
            append_space(&out->text);
        else if (!is_invisible(code_point))
            append_character(out, counts, face, code_point, line_number);
    }
    append_space(&out->text);
    return true;
}

// A benchmark of mostly .notdef glyphs would say nothing about the text.
static bool check_drawable(const char *name, const character_counts *counts, qh_error *error)
{
    if (counts->missing_count > counts->drawable_count)
        return qh_fail(
            error,
            "%s:%zu: the font has no glyph for U+%04X or for most other characters of this text; "
            "choose a --font and a --text that match",
            name, counts->first_missing_line, (unsigned)counts->first_missing);
    return counts->drawable_count || qh_fail(error, "%s: contains no drawable text", name);
}

static void add_word(bench_corpus *corpus, bench_face *face, uint32_t start, uint32_t end)
{
    bench_segment segment = {.offset = start};
    for (uint32_t offset = start; offset < end;) {
        UChar32 code_point;
        U8_NEXT_UNSAFE((const uint8_t *)corpus->text.bytes, offset, code_point);
        const bench_character character = bench_face_get_character(face, (uint32_t)code_point);
        segment.length = offset - segment.offset;
        segment.glyph_count += character.has_ink;
        // A combining mark counts as 1 px, so that a line of only marks has a finite length.
        segment.width_px += fmaxf(character.advance_px, 1);
        if (offset == end || segment.width_px > MAX_SEGMENT_WIDTH_PX) {
            *qh_array_push(&corpus->segments) = segment;
            segment = (bench_segment){.offset = offset};
        }
    }
}

static bool split_into_segments(const char *name, bench_corpus *corpus, bench_face *face,
                                qh_error *error)
{
    UErrorCode status = U_ZERO_ERROR;
    UText *text =
        utext_openUTF8(nullptr, corpus->text.bytes, (int64_t)corpus->text.length, &status);
    UBreakIterator *breaks = ubrk_open(UBRK_LINE, "", nullptr, 0, &status);
    ubrk_setUText(breaks, text, &status);
    if (U_SUCCESS(status))
        for (int32_t start = 0, end; (end = ubrk_next(breaks)) != UBRK_DONE; start = end)
            add_word(corpus, face, (uint32_t)start, (uint32_t)end);
    ubrk_close(breaks);
    utext_close(text);
    return U_SUCCESS(status) ||
           qh_fail(error, "%s: cannot find line breaks: %s", name, u_errorName(status));
}

bool bench_corpus_build(const char *name, const bench_buffer *text, bench_face *face,
                        bench_corpus *out, qh_error *error)
{
    *out = (bench_corpus){.space_px = fmaxf(bench_face_get_character(face, ' ').advance_px, 1)};
    character_counts *counts = qh_alloc(1, sizeof *counts);
    const bool ok = normalize_text(name, text, face, counts, out, error) &&
                    check_drawable(name, counts, error) &&
                    split_into_segments(name, out, face, error);
    out->missing_count = counts->missing_count;
    free(counts);
    return ok;
}

bool bench_corpus_read_file(const char *path, bench_face *face, bench_corpus *out, qh_error *error)
{
    *out = (bench_corpus){};
    FILE *file = fopen(path, "rb");
    if (!file)
        return qh_fail(error, "%s: %s", path, strerror(errno));
    // The extra bytes complete a character that straddles the limit.
    bench_buffer text = {.capacity = BENCH_MAX_TEXT_BYTES + U8_MAX_LENGTH};
    text.bytes = qh_alloc(text.capacity, 1);
    text.length = fread(text.bytes, 1, text.capacity, file);
    const bool ok = ferror(file) ? qh_fail(error, "%s: %s", path, strerror(errno))
                                 : bench_corpus_build(path, &text, face, out, error);
    free(text.bytes);
    fclose(file);
    return ok;
}

void bench_corpus_release(bench_corpus *corpus)
{
    free(corpus->text.bytes);
    free(corpus->characters.bytes);
    free(corpus->segments.items);
}
