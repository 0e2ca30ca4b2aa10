// Runs Unicode's conformance test files through the public API. Layout must pass every case that
// ICU passes.
#include "fixture_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/ubidi.h>
#include <unicode/ubrk.h>
#include <unicode/ustring.h>

static constexpr int MAX_CHARACTERS = 256;
static constexpr int MAX_BYTES = 4 * MAX_CHARACTERS;
static constexpr int MAX_LINE_BYTES = 8192;

typedef struct conformance_case {
    char utf8[MAX_BYTES];
    size_t length, char_count;
    size_t offsets[MAX_CHARACTERS];
    bool breaks[MAX_BYTES];       ///< Whether a break precedes each byte.
    int levels[MAX_CHARACTERS];   ///< -1 for a character that has no level.
    size_t order[MAX_CHARACTERS]; ///< The characters with a level, in visual order.
    size_t order_count;
    long direction;
} conformance_case;

typedef struct test_session {
    fixture *f;
    qp_layout *layout;
    qp_text text;
    UBreakIterator *iterator;
} test_session;

typedef bool case_checker(test_session *session, const conformance_case *test_case);

static bool parse_case(char *line, conformance_case *test_case)
{
    memset(test_case, 0, sizeof *test_case);
    line[strcspn(line, "#\n")] = '\0'; // NOLINT(*ArrayBound): it stops at the end of the string.
    char *cursor = line;
    while (*(cursor += strspn(cursor, " \t")) && *cursor != ';') {
        if (*cursor & 0x80) {
            test_case->breaks[test_case->length] = strncmp(cursor, "÷", 2) == 0;
            cursor += 2;
            continue;
        }
        const uint32_t code_point = (uint32_t)strtoul(cursor, &cursor, 16);
        test_case->offsets[test_case->char_count++] = test_case->length;
        // UTF-8 cannot encode surrogates.
        test_case->length = append_utf8(test_case->utf8, test_case->length,
                                        code_point >> 11 == 0x1b ? 0xfffd : code_point);
    }
    if (*cursor == ';') {
        test_case->direction = strtol(cursor + 1, &cursor, 10);
        cursor += 2;
        for (size_t i = 0; i < test_case->char_count; i++) {
            test_case->levels[i] = cursor[1] == 'x' ? -1 : (int)strtol(cursor + 1, nullptr, 10);
            cursor += 1 + strcspn(cursor + 1, " ;");
        }
        while (cursor[0] && cursor[1])
            test_case->order[test_case->order_count++] = strtoul(cursor + 1, &cursor, 10);
    }
    return test_case->char_count > 0;
}

static const qp_layout_view *lay_out_case(test_session *session, const conformance_case *test_case)
{
    session->text.utf8 = test_case->utf8;
    session->text.end = test_case->utf8 + test_case->length;
    assert_ok(session->f, qp_layout_set(session->layout, &session->text));
    return qp_layout_get(session->layout);
}

static bool breaks_match(const conformance_case *test_case, const bool *actual)
{
    return memcmp(test_case->breaks + 1, actual + 1, test_case->length - 1) == 0;
}

static bool check_icu_breaks(test_session *session, const conformance_case *test_case)
{
    UErrorCode error = U_ZERO_ERROR;
    UText *text = utext_openUTF8(nullptr, test_case->utf8, (int64_t)test_case->length, &error);
    ubrk_setUText(session->iterator, text, &error);
    bool actual[MAX_BYTES] = {false};
    for (int32_t offset = 0; offset != UBRK_DONE; offset = ubrk_next(session->iterator))
        actual[offset] = true;
    utext_close(text);
    return breaks_match(test_case, actual);
}

static bool check_layout_line_breaks(test_session *session, const conformance_case *test_case)
{
    const qp_layout_view *view = lay_out_case(session, test_case);
    bool actual[MAX_BYTES] = {false};
    for (size_t i = 0; i < view->line_count; i++)
        actual[view->lines[i].start] = true;
    return breaks_match(test_case, actual);
}

static bool check_layout_graphemes(test_session *session, const conformance_case *test_case)
{
    lay_out_case(session, test_case);
    bool actual[MAX_BYTES] = {false};
    for (size_t offset = 0; offset < test_case->length; offset++) {
        qp_grapheme grapheme;
        assert_ok(session->f, qp_layout_locate(session->layout, offset, &grapheme));
        actual[grapheme.start] = actual[grapheme.end] = true;
    }
    return breaks_match(test_case, actual);
}

// The test file has only BMP characters, so each UTF-16 unit is one character.
static bool check_icu_bidi(test_session *, const conformance_case *test_case)
{
    UErrorCode error = U_ZERO_ERROR;
    UChar units[MAX_BYTES];
    int32_t count = 0;
    u_strFromUTF8(units, MAX_BYTES, &count, test_case->utf8, (int32_t)test_case->length, &error);
    UBiDi *bidi = ubidi_open();
    ubidi_setPara(
        bidi, units, count,
        (UBiDiLevel)(test_case->direction == 2 ? UBIDI_DEFAULT_LTR : test_case->direction), nullptr,
        &error);
    bool levels_match = U_SUCCESS(error);
    for (int32_t i = 0; i < count; i++)
        levels_match &=
            test_case->levels[i] < 0 || test_case->levels[i] == ubidi_getLevelAt(bidi, i);
    ubidi_close(bidi);
    return levels_match;
}

static bool check_layout_bidi(test_session *session, const conformance_case *test_case)
{
    session->text.direction = test_case->direction == 2 ? QP_DIRECTION_AUTO
                              : test_case->direction    ? QP_DIRECTION_RTL
                                                        : QP_DIRECTION_LTR;
    const qp_layout_view *view = lay_out_case(session, test_case);
    size_t visited_count = 0;
    for (const qp_run *run = view->runs; run < view->runs + view->run_count; run++) {
        for (size_t position = 0; position < test_case->char_count; position++) {
            const size_t i = run->level & 1 ? test_case->char_count - 1 - position : position;
            if (test_case->offsets[i] >= run->start && test_case->offsets[i] < run->end &&
                test_case->levels[i] >= 0 &&
                (test_case->levels[i] != run->level || test_case->order[visited_count++] != i))
                return false;
        }
    }
    return visited_count == test_case->order_count;
}

static void run_test_file(fixture *f, const char *path, qp_text text, UBreakIteratorType type,
                          case_checker *check_layout, case_checker *check_icu)
{
    FILE *file = fopen(path, "r");
    if (!file) {
        fail_msg("%s is not installed: run ci/setup", path);
        return;
    }
    text.utf8 = "";
    text.font = fixture_load_font(f, DEJAVU);
    text.size_px = 16;
    UErrorCode error = U_ZERO_ERROR;
    test_session session = {f, fixture_create_layout(f, text), text,
                            ubrk_open(type, "root", nullptr, 0, &error)};
    static char line[MAX_LINE_BYTES];
    static conformance_case test_case;
    size_t case_count = 0, pass_count = 0, icu_pass_count = 0, regression_count = 0;
    for (int line_number = 1; fgets(line, sizeof line, file); line_number++) {
        if (!parse_case(line, &test_case))
            continue;
        case_count++;
        const bool icu_passes = check_icu(&session, &test_case);
        icu_pass_count += icu_passes;
        if (check_layout(&session, &test_case))
            pass_count++;
        else if (icu_passes && regression_count++ < 10)
            print_error("%s:%d: only ICU passes %s\n", path, line_number, line);
    }
    print_message("%s: %zu of %zu; ICU alone %zu\n", path, pass_count, case_count, icu_pass_count);
    fclose(file);
    ubrk_close(session.iterator);
    assert_int_equal(regression_count, 0);
    assert_true(pass_count * 100 > case_count * 99);
}

static void passes_bidi_character_test(void **state)
{
    run_test_file(*state, UNICODE_DATA "/BidiCharacterTest.txt", (qp_text){}, UBRK_CHARACTER,
                  check_layout_bidi, check_icu_bidi);
}

static void passes_line_break_test(void **state)
{
    run_test_file(*state, UNICODE_DATA "/auxiliary/LineBreakTest.txt",
                  (qp_text){.wrap_px = QP_WRAP_NARROWEST, .keep_words = true}, UBRK_LINE,
                  check_layout_line_breaks, check_icu_breaks);
}

static void passes_grapheme_break_test(void **state)
{
    run_test_file(*state, UNICODE_DATA "/auxiliary/GraphemeBreakTest.txt", (qp_text){},
                  UBRK_CHARACTER, check_layout_graphemes, check_icu_breaks);
}

int main(void)
{
    const struct CMUnitTest tests[] = {fixture_test(passes_bidi_character_test),
                                       fixture_test(passes_line_break_test),
                                       fixture_test(passes_grapheme_break_test)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
