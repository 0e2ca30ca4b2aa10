#include "support/markdown.h"

#include "support/json.h"

#include <sys/param.h>

static void write_code_span(FILE *stream, const char *text, size_t max_bytes, bool is_in_table)
{
    json_t *valid_utf8 = qh_json_create_string(text);
    const unsigned char *bytes = (const unsigned char *)json_string_value(valid_utf8);
    size_t length = MIN(json_string_length(valid_utf8), max_bytes);
    while ((bytes[length] & 0xC0) == 0x80)
        length--;
    fputc('`', stream);
    for (size_t i = 0; i < length; i++) {
        if (is_in_table && bytes[i] == '|')
            fputc('\\', stream);
        fputc(bytes[i] == '`' ? '\'' : MAX(bytes[i], ' '), stream);
    }
    fputs(bytes[length] || !length ? "...`" : "`", stream);
    json_decref(valid_utf8);
}

void qh_markdown_write_code_span(FILE *stream, const char *text, size_t max_bytes)
{
    write_code_span(stream, text, max_bytes, false);
}

void qh_markdown_write_cell_code_span(FILE *stream, const char *text, size_t max_bytes)
{
    write_code_span(stream, text, max_bytes, true);
}
