#include "font/baked/bmfont_xml.h"

#include "font/baked/bmfont_tags.h"

#include <expat.h>

static constexpr int MAX_DEPTH = 16; ///< The format itself uses three levels.

typedef struct xml_reader {
    qp_bmfont_descriptor *descriptor;
    XML_Parser parser;
    uint32_t line_offset; ///< The number of lines in the file before the parser's input.
    int depth;
    qp_status status;
} xml_reader;

static void update_line_number(const xml_reader *reader)
{
    reader->descriptor->font->line_number =
        reader->line_offset + (uint32_t)XML_GetCurrentLineNumber(reader->parser);
}

static void XMLCALL handle_element_start(void *user_data, const XML_Char *name,
                                         const XML_Char **attributes)
{
    xml_reader *reader = user_data;
    update_line_number(reader);
    qp_bmfont_tag tag;
    tag.name = qp_byte_span_from_string(name);
    tag.attribute_count = 0;
    for (; *attributes && tag.attribute_count < QP_MAX_BMFONT_ATTRIBUTES; attributes += 2)
        tag.attributes[tag.attribute_count++] =
            (qp_bmfont_attribute){qp_byte_span_from_string(attributes[0]),
                                  .value = qp_byte_span_from_string(attributes[1])};
    if (++reader->depth > MAX_DEPTH)
        reader->status = qp_bitmap_font_fail(reader->descriptor->font, QP_ERR_LIMIT,
                                             "the element depth exceeds %d levels", MAX_DEPTH);
    else
        reader->status = qp_bmfont_handle_tag(reader->descriptor, &tag);
    if (reader->status != QP_OK)
        XML_StopParser(reader->parser, XML_FALSE);
}

static void XMLCALL handle_element_end(void *user_data, const XML_Char *)
{
    ((xml_reader *)user_data)->depth--;
}

/// Rejects an internal DTD subset, because entity expansion could make a small file exhaust memory
/// and no exporter declares entities.
static void XMLCALL handle_doctype_start(void *user_data, const XML_Char *, const XML_Char *,
                                         const XML_Char *, int has_internal_subset)
{
    xml_reader *reader = user_data;
    if (!has_internal_subset)
        return;
    update_line_number(reader);
    reader->status = qp_bitmap_font_fail(reader->descriptor->font, QP_ERR_FONT,
                                         "a DOCTYPE must not contain declarations");
    XML_StopParser(reader->parser, XML_FALSE);
}

/// Returns the offset of the quote that ends a value on its line, or `start` if there is none.
static size_t find_closing_quote(const uint8_t *text, size_t size, size_t start)
{
    constexpr size_t MAX_LABEL_BYTES = 256;
    for (size_t i = start; i + 1 < size && i < start + MAX_LABEL_BYTES && text[i] != '\n'; i++)
        if (text[i] == '"' && strchr(" \t\r\n/>", text[i + 1]))
            return i;
    return start;
}

/// Overwrites the values of the attributes that only label a font or a glyph. Exporters write them
/// without escapes (letter="<") or in the system's code page, which is not well-formed XML.
static void erase_labels(uint8_t *text, size_t size)
{
    static const char *const prefixes[] = {" letter=\"", " char=\"", " face=\""};
    for (size_t offset = 0; offset < size; offset++) {
        for (size_t i = 0; text[offset] == ' ' && i < sizeof prefixes / sizeof *prefixes; i++) {
            if (!qp_byte_span_starts_with((qp_byte_span){text + offset, size - offset},
                                          prefixes[i]))
                continue;
            const size_t start = offset + strlen(prefixes[i]);
            memset(text + start, '_', find_closing_quote(text, size, start) - start);
        }
    }
}

qp_status qp_bmfont_parse_xml(qp_bmfont_descriptor *descriptor, qp_byte_span text)
{
    qp_bitmap_font *font = descriptor->font;
    xml_reader reader = {.descriptor = descriptor,
                         .parser = XML_ParserCreate(nullptr),
                         .line_offset = font->line_number - 1};
    uint8_t *buffer = reader.parser ? XML_GetBuffer(reader.parser, (int)text.size) : nullptr;
    if (!buffer) {
        XML_ParserFree(reader.parser);
        return qp_bitmap_font_fail(font, QP_ERR_NO_MEMORY, "out of memory");
    }
    erase_labels(memcpy(buffer, text.bytes, text.size), text.size);
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, handle_element_start, handle_element_end);
    XML_SetStartDoctypeDeclHandler(reader.parser, handle_doctype_start);
    if (!XML_ParseBuffer(reader.parser, (int)text.size, XML_TRUE) && reader.status == QP_OK) {
        const enum XML_Error error = XML_GetErrorCode(reader.parser);
        update_line_number(&reader);
        reader.status =
            qp_bitmap_font_fail(font, error == XML_ERROR_NO_MEMORY ? QP_ERR_NO_MEMORY : QP_ERR_FONT,
                                "the XML is truncated or malformed: %s", XML_ErrorString(error));
    }
    XML_ParserFree(reader.parser);
    return reader.status;
}
