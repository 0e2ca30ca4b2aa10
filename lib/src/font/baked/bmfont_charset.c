#include "font/baked/bmfont_charset.h"

#include "font/baked/decimal.h"

#include <unicode/ucnv.h>

static constexpr uint32_t MAX_ASCII = 0x7f;

static const struct {
    int windows_id;
    const char *name, *converter_name;
} CHARSETS[] = {
    {0, "ANSI", "windows-1252"},
    {1, "DEFAULT", "windows-1252"},
    {77, "MAC", "macintosh"},
    {128, "SHIFTJIS", "windows-932"},
    {129, "HANGUL", "windows-949"},
    {129, "HANGEUL", "windows-949"},
    {134, "GB2312", "windows-936"},
    {136, "CHINESEBIG5", "windows-950"},
    {161, "GREEK", "windows-1253"},
    {162, "TURKISH", "windows-1254"},
    {163, "VIETNAMESE", "windows-1258"},
    {177, "HEBREW", "windows-1255"},
    {178, "ARABIC", "windows-1256"},
    {186, "BALTIC", "windows-1257"},
    {204, "RUSSIAN", "windows-1251"},
    {222, "THAI", "windows-874"},
    {238, "EASTEUROPE", "windows-1250"},
    {255, "OEM", "ibm-437"},
};
static constexpr size_t CHARSET_COUNT = sizeof CHARSETS / sizeof *CHARSETS;

const char *qp_bmfont_find_charset_by_id(int windows_id)
{
    for (size_t i = 0; i < CHARSET_COUNT; i++)
        if (CHARSETS[i].windows_id == windows_id)
            return CHARSETS[i].converter_name;
    return nullptr;
}

const char *qp_bmfont_find_charset_by_name(qp_byte_span name)
{
    double id = 0;
    if (qp_parse_decimal(name, &id))
        return id >= 0 && id <= UINT8_MAX ? qp_bmfont_find_charset_by_id((int)id) : nullptr;
    for (size_t i = 0; i < CHARSET_COUNT; i++)
        if (qp_byte_span_equals_ignoring_case(name, CHARSETS[i].name))
            return CHARSETS[i].converter_name;
    char alias[UCNV_MAX_CONVERTER_NAME_LENGTH] = "";
    if (!name.size || name.size >= sizeof alias)
        return nullptr;
    memcpy(alias, name.bytes, name.size);
    const char *converter_name = ucnv_getAlias(alias, 0, &(UErrorCode){U_ZERO_ERROR});
    return converter_name && strncmp(converter_name, "UTF", 3) != 0 ? converter_name : nullptr;
}

/// Returns `id` itself if it is not one character of the converter's character set.
static uint32_t convert_id(UConverter *converter, uint32_t id)
{
    if (id <= MAX_ASCII || id > UINT16_MAX)
        return id;
    const char bytes[] = {(char)(id >> 8), (char)id};
    const char *cursor = bytes + (id <= UINT8_MAX), *end = bytes + sizeof bytes;
    UErrorCode error = U_ZERO_ERROR;
    ucnv_reset(converter);
    const UChar32 code_point = ucnv_getNextUChar(converter, &cursor, end, &error);
    return U_SUCCESS(error) && cursor == end ? (uint32_t)code_point : id;
}

static bool has_multibyte_id(const qp_bitmap_font *font)
{
    for (size_t i = 0; i < font->glyphs.count; i++) {
        const uint32_t id = font->glyphs.items[i].code_point;
        if (id > UINT8_MAX && id != QP_NOTDEF_CODE_POINT)
            return true;
    }
    return false;
}

static void convert_ids(qp_bitmap_font *font, UConverter *converter)
{
    for (size_t i = 0; i < font->glyphs.count; i++)
        font->glyphs.items[i].code_point = convert_id(converter, font->glyphs.items[i].code_point);
    for (size_t i = 0; i < font->kerning_pairs.count; i++) {
        qp_bitmap_kerning_pair *pair = &font->kerning_pairs.items[i];
        pair->left_code_point = convert_id(converter, pair->left_code_point);
        pair->right_code_point = convert_id(converter, pair->right_code_point);
    }
}

qp_status qp_bmfont_convert_charset(qp_bitmap_font *font, const char *converter_name)
{
    UErrorCode error = U_ZERO_ERROR;
    UConverter *converter = ucnv_open(converter_name, &error);
    if (U_FAILURE(error))
        return qp_bitmap_font_fail(
            font, error == U_MEMORY_ALLOCATION_ERROR ? QP_ERR_NO_MEMORY : QP_ERR_FONT,
            "cannot convert from the charset %s: %s", converter_name, u_errorName(error));
    ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &error);
    // An id that a single-byte charset cannot have shows that the exporter wrote Unicode.
    if (ucnv_getMaxCharSize(converter) > 1 || !has_multibyte_id(font))
        convert_ids(font, converter);
    ucnv_close(converter);
    return QP_OK;
}
