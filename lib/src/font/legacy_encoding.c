#include "font/legacy_encoding.h"

#include <stdio.h>
#include <string.h>
#include <unicode/ucnv.h>
#include <unicode/ustring.h>
#include FT_BDF_H
#include FT_TRUETYPE_IDS_H
#include FT_TRUETYPE_TABLES_H
#include FT_WINFONTS_H

typedef struct legacy_encoding {
    FT_Face ft_face;
    qp_context *ctx;
    UConverter *converter;
    bool is_94_by_94; ///< A code is the two bytes of an EUC encoding, without their high bits.
} legacy_encoding;

typedef struct converter_name {
    char text[64]; ///< ICU's name for the encoding, or an empty string if none is needed.
    bool is_94_by_94;
} converter_name;

/// Selects the best legacy subtable, unless there is one that HarfBuzz reads.
static converter_name select_sfnt_charmap(FT_Face ft_face)
{
    static const struct {
        FT_UShort platform_id, encoding_id;
        converter_name name;
    } ENCODINGS[] = {{TT_PLATFORM_MICROSOFT, TT_MS_ID_SJIS, {.text = "windows-932"}},
                     {TT_PLATFORM_MICROSOFT, TT_MS_ID_PRC, {.text = "windows-936"}},
                     {TT_PLATFORM_MICROSOFT, TT_MS_ID_BIG_5, {.text = "windows-950"}},
                     {TT_PLATFORM_MICROSOFT, TT_MS_ID_WANSUNG, {.text = "windows-949"}},
                     {TT_PLATFORM_MACINTOSH, TT_MAC_ID_JAPANESE, {.text = "Shift_JIS"}},
                     {TT_PLATFORM_MACINTOSH, TT_MAC_ID_TRADITIONAL_CHINESE, {.text = "Big5"}},
                     {TT_PLATFORM_MACINTOSH, TT_MAC_ID_KOREAN, {.text = "EUC-KR"}},
                     {TT_PLATFORM_MACINTOSH, TT_MAC_ID_SIMPLIFIED_CHINESE, {.text = "GB2312"}},
                     {TT_PLATFORM_MACINTOSH, TT_MAC_ID_GREEK, {.text = "x-mac-greek"}},
                     {TT_PLATFORM_MACINTOSH, TT_MAC_ID_RUSSIAN, {.text = "x-mac-cyrillic"}},
                     {TT_PLATFORM_MACINTOSH, TT_MAC_ID_SLAVIC, {.text = "x-mac-ce"}},
                     {TT_PLATFORM_MACINTOSH, TT_MAC_ID_ROMAN, {.text = "macintosh"}}};
    FT_CharMap *charmaps = ft_face->charmaps;
    // The format is negative for the map that FreeType derives from the glyph names.
    for (int i = 0; i < ft_face->num_charmaps; i++)
        if (FT_Get_CMap_Format(charmaps[i]) >= 0 &&
            (charmaps[i]->encoding == FT_ENCODING_UNICODE ||
             charmaps[i]->encoding == FT_ENCODING_MS_SYMBOL))
            return (converter_name){};
    for (size_t entry = 0; entry < sizeof ENCODINGS / sizeof *ENCODINGS; entry++)
        for (int i = 0; i < ft_face->num_charmaps; i++)
            if (charmaps[i]->platform_id == ENCODINGS[entry].platform_id &&
                charmaps[i]->encoding_id == ENCODINGS[entry].encoding_id &&
                !FT_Set_Charmap(ft_face, charmaps[i]))
                return ENCODINGS[entry].name;
    return (converter_name){};
}

/// Translates the CHARSET_REGISTRY and CHARSET_ENCODING properties of a BDF or PCF font.
static converter_name get_x11_encoding(const char *registry, const char *encoding)
{
    static const struct {
        const char *registry_prefix;
        converter_name name;
    } REGISTRIES[] = {{"jisx0208", {"EUC-JP", true}},
                      {"gb2312", {"GB2312", true}},
                      {"ksc5601", {"EUC-KR", true}},
                      {"ksx1001", {"EUC-KR", true}},
                      {"jisx0201", {"Shift_JIS", false}},
                      {"big5", {"Big5", false}},
                      {"gbk", {"GBK", false}},
                      {"tis620", {"TIS-620", false}}};
    converter_name name = {};
    for (size_t i = 0; i < sizeof REGISTRIES / sizeof *REGISTRIES; i++) {
        const char *prefix = REGISTRIES[i].registry_prefix;
        snprintf(name.text, strlen(prefix) + 1, "%s", registry);
        if (ucnv_compareNames(name.text, prefix) == 0) {
            name = REGISTRIES[i].name;
            name.is_94_by_94 &= strcmp(encoding, "0") == 0; // Encoding 1 keeps the high bits.
            return name;
        }
    }
    // ICU knows "ISO8859-2" and "KOI8-R" as they are, and "microsoft-cp1251" by its second part.
    const bool is_code_page = strspn(encoding, "cCpP") == 2;
    snprintf(name.text, sizeof name.text, "%s-%s", is_code_page ? "" : registry, encoding);
    return name;
}

static converter_name get_windows_encoding(FT_Byte charset)
{
    static const struct {
        FT_Byte charset;
        int code_page;
    } CODE_PAGES[] = {
        {FT_WinFNT_ID_CP1250, 1250}, {FT_WinFNT_ID_CP1251, 1251}, {FT_WinFNT_ID_CP1252, 1252},
        {FT_WinFNT_ID_CP1253, 1253}, {FT_WinFNT_ID_CP1254, 1254}, {FT_WinFNT_ID_CP1255, 1255},
        {FT_WinFNT_ID_CP1256, 1256}, {FT_WinFNT_ID_CP1257, 1257}, {FT_WinFNT_ID_CP1258, 1258},
        {FT_WinFNT_ID_CP874, 874},   {FT_WinFNT_ID_OEM, 437}};
    converter_name name = {};
    for (size_t i = 0; i < sizeof CODE_PAGES / sizeof *CODE_PAGES; i++)
        if (CODE_PAGES[i].charset == charset)
            snprintf(name.text, sizeof name.text, "windows-%d", CODE_PAGES[i].code_page);
    return name;
}

static converter_name select_charmap(FT_Face ft_face)
{
    if (FT_IS_SFNT(ft_face))
        return select_sfnt_charmap(ft_face);
    if (!ft_face->charmap || ft_face->charmap->encoding == FT_ENCODING_UNICODE)
        return (converter_name){};
    const char *encoding = nullptr, *registry = nullptr;
    if (!FT_Get_BDF_Charset_ID(ft_face, &encoding, &registry) && encoding && registry)
        return get_x11_encoding(registry, encoding);
    FT_WinFNT_HeaderRec header;
    return FT_Get_WinFNT_Header(ft_face, &header) ? (converter_name){}
                                                  : get_windows_encoding(header.charset);
}

static hb_bool_t get_encoded_glyph(hb_font_t *, void *font_data, hb_codepoint_t code_point,
                                   hb_codepoint_t *glyph_id, void *)
{
    constexpr FT_ULong HIGH_BITS = 0x8080;
    const legacy_encoding *encoding = font_data;
    UErrorCode error = U_ZERO_ERROR;
    UChar utf16[3];
    int32_t unit_count = 0;
    u_strFromUTF32(utf16, 3, &unit_count, &(UChar32){(UChar32)code_point}, 1, &error);
    char bytes[4];
    const int32_t byte_count =
        ucnv_fromUChars(encoding->converter, bytes, sizeof bytes, utf16, unit_count, &error);
    if (U_FAILURE(error) || byte_count < 1 || byte_count > 2)
        return false;
    FT_ULong code = 0;
    for (int32_t i = 0; i < byte_count; i++)
        code = code << 8 | (uint8_t)bytes[i];
    if (encoding->is_94_by_94 && (code & HIGH_BITS) != HIGH_BITS)
        return false;
    *glyph_id =
        FT_Get_Char_Index(encoding->ft_face, encoding->is_94_by_94 ? code ^ HIGH_BITS : code);
    return *glyph_id != QP_NOTDEF_GLYPH;
}

static void destroy_encoding(void *font_data)
{
    legacy_encoding *encoding = font_data;
    ucnv_close(encoding->converter);
    qp_free(encoding->ctx, encoding);
}

qp_status qp_opentype_apply_legacy_encoding(qp_opentype_face *face)
{
    const converter_name name = select_charmap(face->ft_face);
    UErrorCode error = U_ZERO_ERROR;
    UConverter *converter = name.text[0] ? ucnv_open(name.text, &error) : nullptr;
    // The codes of a font-specific or unknown encoding are used as code points.
    if (!converter)
        return error == U_MEMORY_ALLOCATION_ERROR ? qp_font_fail_no_memory(&face->font) : QP_OK;
    ucnv_setFromUCallBack(converter, UCNV_FROM_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &error);
    legacy_encoding *encoding = qp_alloc(face->font.ctx, sizeof *encoding);
    if (!encoding) {
        ucnv_close(converter);
        return QP_ERR_NO_MEMORY;
    }
    *encoding = (legacy_encoding){face->ft_face, face->font.ctx, converter, name.is_94_by_94};

    hb_font_t *parent = face->hb_font;
    hb_font_funcs_t *callbacks = hb_font_funcs_create();
    hb_font_funcs_set_nominal_glyph_func(callbacks, get_encoded_glyph, nullptr, nullptr);
    face->hb_font = hb_font_create_sub_font(parent);
    hb_font_set_funcs(face->hb_font, callbacks, encoding, destroy_encoding);
    hb_font_funcs_destroy(callbacks);
    hb_font_destroy(parent);
    return face->hb_font == hb_font_get_empty() ? qp_font_fail_no_memory(&face->font) : QP_OK;
}
