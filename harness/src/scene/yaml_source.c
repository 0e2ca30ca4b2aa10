#include "scene/yaml_source.h"

#include "scene/line_number.h"

#include <string.h>

#define HEX_DIGITS "0123456789abcdefABCDEF"

// Returns the UTF-16 code unit of the \uXXXX escape at `text`, or 0 if there is no such escape.
static unsigned long parse_utf16_escape(const char *text)
{
    if (text[0] != '\\' || text[1] != 'u')
        return 0;
    char digits[5] = "";
    memcpy(digits, text + 2, strnlen(text + 2, 4));
    return strspn(digits, HEX_DIGITS) == 4 ? strtoul(digits, nullptr, 16) : 0;
}

// JSON writes a code point above U+FFFF as an escaped surrogate pair, which is the only JSON syntax
// that libyaml rejects. This function rewrites each pair in place as a YAML \UXXXXXXXX escape.
static void join_json_surrogates(qh_bytes *bytes)
{
    if (bytes->data[strspn(bytes->data, "\xef\xbb\xbf \t\r\n")] != '{')
        return;
    char *output = bytes->data;
    for (const char *input = output, *end = output + bytes->count; input < end;) {
        const unsigned long high = parse_utf16_escape(input) ^ 0xd800;
        const unsigned long low = high < 0x400 ? parse_utf16_escape(input + 6) ^ 0xdc00 : 0x400;
        if (low < 0x400) {
            output += snprintf(output, 12, "\\U%08lx", 0x10000 + (high << 10) + low);
            input += 12;
            continue;
        }
        if (input[0] == '\\' && input[1] == '\\')
            *output++ = *input++;
        *output++ = *input++;
    }
    *output = '\0';
    bytes->count = (size_t)(output - bytes->data);
}

bool qh_yaml_source_open(qh_yaml_source *source, const char *path, size_t max_bytes,
                         qh_error *error)
{
    *source = (qh_yaml_source){.path = path, .last_event_line = 1};
    if (!qh_read_file(path, max_bytes, &source->bytes, error))
        return false;
    join_json_surrogates(&source->bytes);
    if (!yaml_parser_initialize(&source->parser))
        qh_exit_out_of_memory();
    yaml_parser_set_input_string(&source->parser, (const unsigned char *)source->bytes.data,
                                 source->bytes.count);
    return true;
}

void qh_yaml_source_close(qh_yaml_source *source)
{
    yaml_parser_delete(&source->parser);
    free(source->bytes.data);
}

// Returns the first line from `first_line` to `last_line` that has an unquoted color, or 0. Inside
// braces such a color comments out the closing brace, so libyaml reports a later line.
static size_t find_unquoted_color_line(const char *text, size_t first_line, size_t last_line)
{
    for (size_t line = 1; *text && line <= last_line; line += *text++ == '\n') {
        if (line < first_line || text[0] != ':')
            continue;
        const char *value = text + 1 + strspn(text + 1, " \t");
        if (value[0] == '#' && strspn(value + 1, HEX_DIGITS) >= 3)
            return line;
    }
    return 0;
}

static bool lines_contain_substring(const qh_bytes *bytes, size_t first_line, size_t last_line,
                                    const char *substring)
{
    const char *start = bytes->data;
    for (size_t line = 1; *start && line < first_line; start++)
        line += *start == '\n';
    const char *found = strstr(start, substring);
    return found && qh_compute_line_number(bytes, (size_t)(found - bytes->data)) <= last_line;
}

static void set_syntax_error(const qh_yaml_source *source, qh_error *error)
{
    const yaml_parser_t *parser = &source->parser;
    if (parser->error == YAML_MEMORY_ERROR)
        qh_exit_out_of_memory();
    if (parser->error == YAML_READER_ERROR) {
        qh_error_set(error, "%s:%zu: %s; a scene must be UTF-8, or UTF-16 with a byte-order mark",
                     source->path, qh_compute_line_number(&source->bytes, parser->problem_offset),
                     parser->problem);
        return;
    }
    const size_t line = parser->problem_mark.line + 1;
    const size_t context_line = parser->context ? parser->context_mark.line + 1 : line;
    const size_t color_line =
        find_unquoted_color_line(source->bytes.data, source->last_event_line, line);
    if (color_line)
        qh_error_set(error, "%s:%zu: # starts a comment, so a color must be quoted, as in \"#fff\"",
                     source->path, color_line);
    else if (parser->error == YAML_SCANNER_ERROR && parser->buffer.pointer[0] == '\t')
        qh_error_set(error, "%s:%zu: YAML must be indented with spaces, but this line has a tab",
                     source->path, line);
    else if (lines_contain_substring(&source->bytes, line, line, "```"))
        qh_error_set(error, "%s:%zu: remove the Markdown code fence (```)", source->path, line);
    else if (lines_contain_substring(&source->bytes, context_line, line, ":\xc2\xa0"))
        qh_error_set(error, "%s:%zu: a colon is followed by a no-break space; use U+0020",
                     source->path, context_line);
    else if (parser->context)
        qh_error_set(error, "%s:%zu: invalid YAML: %s %s that starts on line %zu", source->path,
                     line, parser->problem, parser->context, context_line);
    else
        qh_error_set(error, "%s:%zu: invalid YAML: %s", source->path, line, parser->problem);
}

bool qh_yaml_source_read_event(qh_yaml_source *source, yaml_event_t *event, qh_error *error)
{
    if (!yaml_parser_parse(&source->parser, event)) {
        set_syntax_error(source, error);
        return false;
    }
    source->last_event_line = event->start_mark.line + 1;
    return true;
}
