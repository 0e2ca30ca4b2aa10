#include "shape/unicode.h"

#include <string.h>
#include <unicode/ubidi.h>
#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/uscript.h>
#include <unicode/ustring.h>

static constexpr int FLAG_LOADED = 1 << 7;
static constexpr int REPLACEMENT_CHARACTER = 0xfffd;
static constexpr int FIRST_IDEOGRAPH = 0x4e00;
static constexpr int LAST_IDEOGRAPH = 0x9fff;

qp_status qp_unicode_create(qp_context *ctx, qp_unicode **out)
{
    *out = qp_alloc(ctx, sizeof **out);
    if (!*out)
        return QP_ERR_NO_MEMORY;
    (*out)->ctx = ctx;
    return QP_OK;
}

void qp_unicode_release_scratch(qp_unicode *unicode)
{
    ubidi_close(unicode->bidi);
    unicode->bidi = nullptr;
    qp_array_release(unicode->ctx, &unicode->utf16);
}

void qp_unicode_destroy(qp_unicode *unicode)
{
    if (!unicode)
        return;
    qp_unicode_release_scratch(unicode);
    ubrk_close(unicode->line_iterator);
    ubrk_close(unicode->grapheme_iterator);
    ubrk_close(unicode->word_iterator);
    qp_free(unicode->ctx, unicode);
}

static qp_status check_icu_error(const qp_unicode *unicode, UErrorCode error)
{
    if (U_SUCCESS(error))
        return QP_OK;
    return qp_fail(unicode->ctx,
                   error == U_MEMORY_ALLOCATION_ERROR ? QP_ERR_NO_MEMORY : QP_ERR_FILE,
                   "ICU failed: %s", u_errorName(error));
}

static bool has_rtl_bidi_class(UChar32 code_point)
{
    const uint32_t classes = U_MASK(U_RIGHT_TO_LEFT) | U_MASK(U_RIGHT_TO_LEFT_ARABIC) |
                             U_MASK(U_ARABIC_NUMBER) | U_MASK(U_RIGHT_TO_LEFT_EMBEDDING) |
                             U_MASK(U_RIGHT_TO_LEFT_OVERRIDE) | U_MASK(U_RIGHT_TO_LEFT_ISOLATE);
    return U_MASK(u_charDirection(code_point)) & classes;
}

static bool is_combining(UChar32 code_point)
{
    const int break_class = u_getIntPropertyValue(code_point, UCHAR_GRAPHEME_CLUSTER_BREAK);
    return (break_class != U_GCB_OTHER && break_class != U_GCB_LV && break_class != U_GCB_LVT) ||
           U_GET_GC_MASK(code_point) & U_GC_M_MASK;
}

// Unicode calls the Hangul fillers and the shorthand format controls ignorable, but fonts have
// glyphs for them, and HarfBuzz does not hide them.
static bool is_ignorable(UChar32 code_point)
{
    return u_charType(code_point) == U_CONTROL_CHAR ||
           (u_hasBinaryProperty(code_point, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) &&
            u_charType(code_point) != U_OTHER_LETTER &&
            ublock_getCode(code_point) != UBLOCK_SHORTHAND_FORMAT_CONTROLS);
}

static unsigned compute_flags(UChar32 code_point)
{
    if (code_point == '\t')
        return QP_UNICODE_SPACE;
    // The unified ideographs have no flags, and are too numerous to query one by one.
    if (code_point >= FIRST_IDEOGRAPH && code_point <= LAST_IDEOGRAPH)
        return 0;
    unsigned flags = has_rtl_bidi_class(code_point) ? QP_UNICODE_RTL : 0;
    if (is_ignorable(code_point))
        flags |= QP_UNICODE_IGNORABLE | QP_UNICODE_COMBINING;
    if (is_combining(code_point))
        flags |= QP_UNICODE_COMBINING;
    if (u_charType(code_point) == U_SPACE_SEPARATOR && u_isWhitespace(code_point))
        flags |= QP_UNICODE_SPACE;
    if (u_getIntPropertyValue(code_point, UCHAR_BIDI_PAIRED_BRACKET_TYPE) != U_BPT_NONE)
        flags |= QP_UNICODE_BRACKET;
    if (u_hasBinaryProperty(code_point, UCHAR_EMOJI))
        flags |= QP_UNICODE_EMOJI;
    if (u_getIntPropertyValue(code_point, UCHAR_DECOMPOSITION_TYPE) == U_DT_CANONICAL &&
        u_getIntPropertyValue(code_point, UCHAR_HANGUL_SYLLABLE_TYPE) == U_HST_NOT_APPLICABLE)
        flags |= QP_UNICODE_DECOMPOSABLE;
    return flags;
}

qp_unicode_properties qp_unicode_load_properties(qp_unicode *unicode, uint32_t code_point)
{
    UErrorCode ignored_error = U_ZERO_ERROR;
    UScriptCode script = uscript_getScript((UChar32)code_point, &ignored_error);
    if (script == USCRIPT_HIRAGANA || script == USCRIPT_KATAKANA)
        script = USCRIPT_HAN;
    if (script <= USCRIPT_INHERITED || script == USCRIPT_UNKNOWN ||
        (int)script >= QP_SCRIPT_CODE_COUNT)
        script = USCRIPT_COMMON;
    if (!unicode->scripts[script])
        unicode->scripts[script] = qp_script_from_tag(uscript_getShortName(script));

    const qp_unicode_properties properties = {
        (uint8_t)(compute_flags((UChar32)code_point) | FLAG_LOADED), (uint8_t)script};
    if (code_point < QP_BMP_SIZE)
        unicode->bmp_properties[code_point] = properties;
    return properties;
}

uint32_t qp_slice_find_last_code_point(qp_slice slice)
{
    int32_t offset = (int32_t)slice.end;
    U8_BACK_1(slice.text, (int32_t)slice.start, offset);
    return (uint32_t)offset;
}

uint32_t qp_slice_skip_printable_ascii(qp_slice slice)
{
    const uint64_t ones = UINT64_MAX / 0xff;
    uint32_t offset = slice.start;
    for (uint64_t word = 0; offset + sizeof word <= slice.end; offset += (uint32_t)sizeof word) {
        memcpy(&word, slice.text + offset, sizeof word);
        // A byte below the space or above the tilde sets a high bit.
        if (((word - ones * ' ') | (word + ones) | word) & ones * 0x80)
            break;
    }
    while (offset < slice.end && qp_is_printable_ascii(slice.text[offset]))
        offset++;
    return offset;
}

bool qp_unicode_has_emoji_presentation(uint32_t code_point)
{
    return u_hasBinaryProperty((UChar32)code_point, UCHAR_EMOJI_PRESENTATION);
}

static int compute_cell_count(uint32_t code_point)
{
    const UChar32 character = (UChar32)code_point;
    const int jamo = u_getIntPropertyValue(character, UCHAR_HANGUL_SYLLABLE_TYPE);
    if (U_GET_GC_MASK(character) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK | U_GC_CC_MASK) ||
        jamo == U_HST_VOWEL_JAMO || jamo == U_HST_TRAILING_JAMO)
        return 0;
    const int width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
    return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

int qp_unicode_get_cell_count(qp_unicode *unicode, uint32_t code_point)
{
    if (code_point >= QP_BMP_SIZE)
        return compute_cell_count(code_point);
    uint8_t *entry = &unicode->bmp_cell_counts[code_point / 4];
    const unsigned shift = code_point % 4 * 2;
    if (!(*entry >> shift & 3))
        *entry |= (uint8_t)((compute_cell_count(code_point) + 1) << shift);
    return (*entry >> shift & 3) - 1;
}

qp_bidi_class qp_unicode_get_bidi_class(uint32_t code_point)
{
    switch (u_charDirection((UChar32)code_point)) {
    case U_LEFT_TO_RIGHT:
        return QP_BIDI_LTR;
    case U_RIGHT_TO_LEFT:
    case U_RIGHT_TO_LEFT_ARABIC:
        return QP_BIDI_RTL;
    case U_LEFT_TO_RIGHT_EMBEDDING:
    case U_LEFT_TO_RIGHT_OVERRIDE:
    case U_LEFT_TO_RIGHT_ISOLATE:
    case U_RIGHT_TO_LEFT_EMBEDDING:
    case U_RIGHT_TO_LEFT_OVERRIDE:
    case U_RIGHT_TO_LEFT_ISOLATE:
    case U_FIRST_STRONG_ISOLATE:
        return QP_BIDI_EXPLICIT;
    default:
        return QP_BIDI_NEUTRAL;
    }
}

uint32_t qp_unicode_get_decomposition_base(uint32_t code_point)
{
    UErrorCode error = U_ZERO_ERROR;
    UChar units[2 * U16_MAX_LENGTH];
    const UNormalizer2 *normalizer = unorm2_getNFCInstance(&error);
    const int32_t length = unorm2_getRawDecomposition(normalizer, (UChar32)code_point, units,
                                                      2 * U16_MAX_LENGTH, &error);
    UChar32 code_points[2] = {};
    if (length > 0)
        u_strToUTF32(code_points, 2, nullptr, units, length, &error);
    return (uint32_t)code_points[0];
}

uint32_t qp_unicode_get_closing_bracket(uint32_t code_point)
{
    const bool is_opening =
        u_getIntPropertyValue((UChar32)code_point, UCHAR_BIDI_PAIRED_BRACKET_TYPE) == U_BPT_OPEN;
    return is_opening ? (uint32_t)u_getBidiPairedBracket((UChar32)code_point) : 0;
}

bool qp_script_is_rtl(qp_script script)
{
    const char tag[] = {(char)(script >> 24), (char)(script >> 16), (char)(script >> 8),
                        (char)script, 0};
    return uscript_isRightToLeft((UScriptCode)u_getPropertyValueEnum(UCHAR_SCRIPT, tag));
}

bool qp_script_is_cursive(qp_script script)
{
    static const char tags[][5] = {"Adlm", "Arab", "Chrs", "Mand", "Mani", "Mong", "Nkoo",
                                   "Ougr", "Phag", "Phlp", "Rohg", "Sogd", "Syrc"};
    for (size_t i = 0; i < sizeof tags / sizeof *tags; i++)
        if (script == qp_script_from_tag(tags[i]))
            return true;
    return false;
}

// The bidi algorithm stops pairing brackets at a depth of 63. ICU continues, at a cost per
// character that grows with the depth, so opening brackets far beyond that depth are replaced by
// neutral punctuation.
static void limit_bracket_depth(qp_unicode *unicode, UChar *units, int32_t count)
{
    constexpr int MAX_DEPTH = 128;
    uint32_t closing_brackets[MAX_DEPTH];
    int depth = 0;
    for (int32_t i = 0; count > MAX_DEPTH && i < count; i++) {
        if (!(qp_unicode_get_properties(unicode, units[i]).flags & QP_UNICODE_BRACKET))
            continue;
        const uint32_t closing_bracket = qp_unicode_get_closing_bracket(units[i]);
        if (closing_bracket && depth == MAX_DEPTH)
            units[i] = '!';
        else if (closing_bracket)
            closing_brackets[depth++] = closing_bracket;
        for (int level = depth - 1; !closing_bracket && level >= 0; level--) {
            if (closing_brackets[level] == units[i]) {
                depth = level;
                break;
            }
        }
    }
}

qp_status qp_unicode_compute_bidi_levels(qp_unicode *unicode, qp_slice paragraph,
                                         qp_direction direction, uint8_t *levels, bool *rtl)
{
    const uint8_t *bytes = paragraph.text + paragraph.start;
    const int32_t length = (int32_t)(paragraph.end - paragraph.start);
    QP_TRY(qp_array_reserve(unicode->ctx, &unicode->utf16, (size_t)length + 1));
    UErrorCode error = U_ZERO_ERROR;
    if (!unicode->bidi)
        unicode->bidi = ubidi_openSized(0, 0, &error);
    UChar *units = unicode->utf16.items;
    int32_t unit_count = 0;
    u_strFromUTF8WithSub(units, length + 1, &unit_count, (const char *)bytes, length,
                         REPLACEMENT_CHARACTER, nullptr, &error);
    // ICU would start a new paragraph at these separators, which layout treats as ignorable.
    for (int32_t i = 0; i < unit_count; i++)
        if (units[i] >= 0x1c && units[i] <= 0x1e)
            units[i] = 0x1f;
    limit_bracket_depth(unicode, units, unit_count);
    const UBiDiLevel base_level =
        direction == QP_DIRECTION_AUTO ? UBIDI_DEFAULT_LTR : direction == QP_DIRECTION_RTL;
    ubidi_setPara(unicode->bidi, units, unit_count, base_level, nullptr, &error);
    const UBiDiLevel *unit_levels = ubidi_getLevels(unicode->bidi, &error);
    QP_TRY(check_icu_error(unicode, error));

    *rtl = ubidi_getParaLevel(unicode->bidi) & 1;
    for (int32_t offset = 0, unit = 0; offset < length;) {
        int32_t byte = offset;
        UChar32 code_point = 0;
        U8_NEXT_OR_FFFD(bytes, offset, length, code_point);
        while (byte < offset)
            levels[byte++] = unit_levels[unit];
        unit += U16_LENGTH(code_point);
    }
    return QP_OK;
}

void qp_unicode_compute_visual_order(const uint8_t *levels, size_t count, int32_t *order)
{
    ubidi_reorderVisual(levels, (int32_t)count, order);
}

static qp_status set_iterator_text(qp_unicode *unicode, UBreakIterator **iterator,
                                   UBreakIteratorType type, qp_slice slice)
{
    UErrorCode error = U_ZERO_ERROR;
    if (!*iterator)
        *iterator = ubrk_open(type, "root", nullptr, 0, &error);
    QP_TRY(check_icu_error(unicode, error));
    UText text = UTEXT_INITIALIZER;
    utext_openUTF8(&text, (const char *)slice.text + slice.start, slice.end - slice.start, &error);
    ubrk_setUText(*iterator, &text, &error);
    utext_close(&text);
    return check_icu_error(unicode, error);
}

qp_status qp_unicode_find_line_breaks(qp_unicode *unicode, qp_slice paragraph, bool *may_break)
{
    QP_TRY(set_iterator_text(unicode, &unicode->line_iterator, UBRK_LINE, paragraph));
    const int32_t length = (int32_t)(paragraph.end - paragraph.start);
    memset(may_break, false, (size_t)length);
    for (int32_t offset = 0; offset != UBRK_DONE && offset < length;
         offset = ubrk_next(unicode->line_iterator))
        may_break[offset] = true;
    return QP_OK;
}

qp_status qp_unicode_set_grapheme_text(qp_unicode *unicode, qp_slice slice)
{
    unicode->grapheme_text = slice;
    return set_iterator_text(unicode, &unicode->grapheme_iterator, UBRK_CHARACTER, slice);
}

uint32_t qp_unicode_find_grapheme_end(qp_unicode *unicode, uint32_t offset)
{
    const qp_slice slice = unicode->grapheme_text;
    // There is always a boundary between two characters that are not combining.
    if (offset < slice.end && !U8_IS_TRAIL(slice.text[offset])) {
        const qp_code_point_info info =
            qp_unicode_read_code_point(unicode, (qp_slice){slice.text, offset, slice.end});
        const qp_slice remaining = {slice.text, info.end, slice.end};
        if (info.end == slice.end ||
            !((info.flags | qp_unicode_read_code_point(unicode, remaining).flags) &
              QP_UNICODE_COMBINING))
            return info.end;
    }
    const int32_t end = ubrk_following(unicode->grapheme_iterator, (int32_t)(offset - slice.start));
    return end == UBRK_DONE ? slice.end : slice.start + (uint32_t)end;
}

uint32_t qp_unicode_find_grapheme_start(qp_unicode *unicode, uint32_t offset)
{
    const uint32_t origin = unicode->grapheme_text.start;
    const uint32_t end = qp_unicode_find_grapheme_end(unicode, offset);
    const int32_t start = ubrk_preceding(unicode->grapheme_iterator, (int32_t)(end - origin));
    return start == UBRK_DONE ? origin : origin + (uint32_t)start;
}

// `segment` must end at the position of the word iterator.
static bool is_word(qp_unicode *unicode, qp_slice segment)
{
    if (ubrk_getRuleStatus(unicode->word_iterator) >= UBRK_WORD_NONE_LIMIT)
        return true;
    const qp_code_point_info first = qp_unicode_read_code_point(unicode, segment);
    return first.flags & QP_UNICODE_EMOJI && !qp_is_printable_ascii(first.code_point);
}

qp_status qp_unicode_find_word_edge(qp_unicode *unicode, qp_slice text, bool forward,
                                    uint32_t *offset)
{
    QP_TRY(set_iterator_text(unicode, &unicode->word_iterator, UBRK_WORD, text));
    UBreakIterator *iterator = unicode->word_iterator;
    for (bool found = false; !found && *offset != (forward ? text.end : 0);) {
        const uint32_t start =
            forward ? *offset : (uint32_t)ubrk_preceding(iterator, (int32_t)*offset);
        const uint32_t end = (uint32_t)ubrk_following(iterator, (int32_t)start);
        found = is_word(unicode, (qp_slice){text.text, start, end});
        *offset = forward ? end : start;
    }
    return QP_OK;
}
