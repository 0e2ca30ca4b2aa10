#include "font/baked/bmfont_text.h"

#include "font/baked/bmfont_tags.h"

static bool is_whitespace(uint8_t byte)
{
    return byte == ' ' || byte == '\t';
}

/// Consumes the bytes before the first whitespace or `delimiter`.
static qp_byte_span read_token(qp_byte_span *line, uint8_t delimiter)
{
    size_t size = 0;
    while (size < line->size && !is_whitespace(line->bytes[size]) && line->bytes[size] != delimiter)
        size++;
    return qp_byte_span_take_prefix(line, size);
}

static qp_byte_span skip_whitespace(qp_byte_span line)
{
    while (line.size && is_whitespace(*line.bytes))
        qp_byte_span_take_prefix(&line, 1);
    return line;
}

static qp_byte_span read_key(qp_byte_span *line)
{
    *line = skip_whitespace(*line);
    const qp_byte_span key = read_token(line, '=');
    *line = skip_whitespace(*line);
    return key;
}

/// The encoding has no escapes (letter=""" is valid), so only a quote at the end of a token closes
/// a value.
static bool is_closing_quote(qp_byte_span line, size_t index)
{
    return line.bytes[index] == '"' &&
           (index + 1 == line.size || is_whitespace(line.bytes[index + 1]));
}

static qp_byte_span read_value(qp_byte_span *line)
{
    // Whitespace after "=" precedes the value, unless the value is empty and a key follows.
    qp_byte_span rest = *line;
    read_key(&rest);
    if (!qp_byte_span_starts_with(rest, "="))
        *line = skip_whitespace(*line);
    if (!qp_byte_span_starts_with(*line, "\""))
        return read_token(line, ' ');
    qp_byte_span_take_prefix(line, 1);
    size_t size = 0;
    while (size < line->size && !is_closing_quote(*line, size))
        size++;
    const qp_byte_span value = qp_byte_span_take_prefix(line, size);
    qp_byte_span_take_prefix(line, line->size > 0);
    return value;
}

static void parse_line(qp_byte_span line, qp_bmfont_tag *tag)
{
    tag->name = read_key(&line);
    tag->attribute_count = 0;
    while (line.size && tag->attribute_count < QP_MAX_BMFONT_ATTRIBUTES) {
        const qp_byte_span key = read_key(&line);
        if (!qp_byte_span_starts_with(line, "="))
            continue; // The token continues an unquoted value that contains spaces.
        qp_byte_span_take_prefix(&line, 1);
        tag->attributes[tag->attribute_count++] =
            (qp_bmfont_attribute){key, .value = read_value(&line)};
    }
}

static qp_status validate_declared_count(qp_bitmap_font *font, qp_declared_count declared,
                                         size_t actual_count, const char *label)
{
    font->line_number = declared.line_number;
    if (declared.count <= (double)actual_count)
        return QP_OK;
    return qp_bitmap_font_fail(font, QP_ERR_FONT,
                               "the count of %s is %.0f, but the file has %zu; it may be truncated",
                               label, declared.count, actual_count);
}

/// The encoding has no end marker, and exporters miscount. A count therefore shows a truncation
/// only if the file ends among its records. Exporters count kerning pairs that they then omit, so
/// those must also end within a line.
static qp_status detect_truncation(const qp_bmfont_descriptor *descriptor, bool ends_within_line)
{
    qp_bitmap_font *font = descriptor->font;
    if (!descriptor->declared_pairs.line_number && !font->kerning_pairs.count)
        return validate_declared_count(font, descriptor->declared_glyphs, font->glyphs.count,
                                       "glyphs");
    if (!ends_within_line)
        return QP_OK;
    return validate_declared_count(font, descriptor->declared_pairs, font->kerning_pairs.count,
                                   "kerning pairs");
}

qp_status qp_bmfont_parse_text(qp_bmfont_descriptor *descriptor, qp_byte_span text)
{
    qp_bitmap_font *font = descriptor->font;
    size_t min_char_attributes = SIZE_MAX;
    bool ends_within_line = false;
    for (; text.size; font->line_number++) {
        size_t size = 0;
        while (size < text.size && text.bytes[size] != '\n' && text.bytes[size] != '\r')
            size++;
        qp_bmfont_tag tag;
        parse_line(qp_byte_span_take_prefix(&text, size), &tag);
        QP_TRY(qp_bmfont_handle_tag(descriptor, &tag));
        ends_within_line = !text.size && tag.name.size;
        if (qp_byte_span_equals_ignoring_case(tag.name, "char") &&
            tag.attribute_count < min_char_attributes) {
            if (ends_within_line && min_char_attributes != SIZE_MAX)
                return qp_bitmap_font_fail(font, QP_ERR_FONT,
                                           "the last char has fewer attributes than the others; "
                                           "the file may be truncated");
            min_char_attributes = tag.attribute_count;
        }
        const size_t newline_bytes = qp_byte_span_starts_with(text, "\r\n") ? 2 : text.size > 0;
        qp_byte_span_take_prefix(&text, newline_bytes);
    }
    return detect_truncation(descriptor, ends_within_line);
}
