#include "bake/charset.h"

#include <ctype.h>
#include <fontconfig/fontconfig.h>
#include <hb.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static constexpr int BYTE_ORDER_MARK = 0xfeff;
static constexpr int MAX_UTF8_BYTES = 4;

void qh_charset_add_range(qh_charset *charset, uint32_t first, uint32_t last)
{
    for (uint32_t code_point = first; code_point <= last; code_point++) {
        const hb_unicode_general_category_t category =
            hb_unicode_general_category(hb_unicode_funcs_get_default(), code_point);
        if (category != HB_UNICODE_GENERAL_CATEGORY_CONTROL &&
            category != HB_UNICODE_GENERAL_CATEGORY_SURROGATE && code_point != BYTE_ORDER_MARK)
            charset->bits[code_point / 8] |= (uint8_t)(1 << code_point % 8);
    }
}

static bool parse_code_point(const char **text, uint32_t *code_point)
{
    const char *start = *text + strspn(*text, " ");
    const bool is_hex = strncasecmp(start, "U+", 2) == 0 || strncasecmp(start, "0x", 2) == 0;
    start += is_hex ? 2 : 0;
    char *end = nullptr;
    const unsigned long value = strtoul(start, &end, is_hex ? 16 : 10);
    *code_point = (uint32_t)value;
    *text = end + strspn(end, " ");
    return isxdigit((unsigned char)*start) && end > start && value < QH_CODE_POINT_COUNT;
}

static bool parse_range(const char **text, qh_charset *charset)
{
    uint32_t first = 0;
    if (!parse_code_point(text, &first))
        return false;
    uint32_t last = first;
    if (**text == '-') {
        ++*text;
        if (!parse_code_point(text, &last) || last < first)
            return false;
    }
    qh_charset_add_range(charset, first, last);
    return **text == ',' || !**text;
}

bool qh_charset_add_ranges(qh_charset *charset, const char *list, qh_error *error)
{
    for (const char *cursor = list;; cursor++) {
        const char *start = cursor;
        if (!parse_range(&cursor, charset))
            return qh_fail(
                error,
                "\"%.*s\" is not a code point or an ascending range up to U+10FFFF, such as "
                "32-126 or U+400-U+4FF",
                (int)strcspn(start, ","), start);
        if (!*cursor)
            return true;
    }
}

bool qh_charset_add_text(qh_charset *charset, const char *utf8, size_t size,
                         const char *source_name, qh_error *error)
{
    uint32_t pending = ' ';
    for (size_t offset = 0, line_number = 1; offset < size;) {
        FcChar32 code_point = 0;
        const size_t available = size - offset < MAX_UTF8_BYTES ? size - offset : MAX_UTF8_BYTES;
        const int length =
            FcUtf8ToUcs4((const FcChar8 *)utf8 + offset, &code_point, (int)available);
        if (length <= 0 || code_point == 0 || code_point >= QH_CODE_POINT_COUNT)
            return qh_fail(error, "%s:%zu: invalid UTF-8", source_name, line_number);
        offset += (size_t)length;
        line_number += code_point == '\n';
        hb_codepoint_t composed = 0;
        const bool can_compose =
            hb_unicode_compose(hb_unicode_funcs_get_default(), pending, code_point, &composed);
        if (!can_compose)
            qh_charset_add_range(charset, pending, pending);
        pending = can_compose ? composed : code_point;
    }
    qh_charset_add_range(charset, pending, pending);
    return true;
}
