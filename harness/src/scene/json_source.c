#include "scene/json_source.h"

#include "support/memory.h"

#include <iconv.h>
#include <stdint.h>
#include <string.h>

#define SEPARATORS " \t\r\n,:"

static constexpr size_t DECODE_FLAGS = JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL;

static bool convert_from_utf16(qh_bytes *bytes)
{
    size_t input_left = bytes->count, output_left = 2 * bytes->count;
    char *utf8 = qh_alloc(output_left + 1, 1), *input = bytes->data, *output = utf8;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    bool ok = (intptr_t)converter != -1;
    if (ok) {
        ok = iconv(converter, &input, &input_left, &output, &output_left) != (size_t)-1;
        iconv_close(converter);
    }
    free(bytes->data);
    bytes->data = utf8;
    bytes->count = (size_t)(output - utf8);
    return ok;
}

static size_t measure_string(const char *text)
{
    size_t size = 1;
    while (text[size] && text[size] != '"')
        size += text[size] == '\\' && text[size + 1] ? 2 : 1;
    return size + (text[size] == '"');
}

// Returns the next token as it is written. The file need not be valid.
static qh_json_token scan_token(qh_json_source *source)
{
    const char *text = source->bytes.data + source->offset;
    for (; *text && strchr(SEPARATORS, *text); text++)
        source->line += *text == '\n' || (*text == '\r' && text[1] != '\n');
    qh_json_token token = {QH_JSON_SCALAR, source->line, text, 1};
    if (!*text)
        return (qh_json_token){QH_JSON_END_OF_FILE, source->line, text, 0};
    if (*text == '{' || *text == '[')
        token.kind = *text == '{' ? QH_JSON_BEGIN_OBJECT : QH_JSON_BEGIN_ARRAY;
    else if (*text == '}' || *text == ']')
        token.kind = QH_JSON_END_CONTAINER;
    else
        token.byte_count = *text == '"' ? measure_string(text) : strcspn(text, SEPARATORS "]}");
    if (*text == 'n')
        token.kind = QH_JSON_NULL;
    source->offset = (size_t)(text - source->bytes.data) + token.byte_count;
    return token;
}

// The values are counted first, because Jansson needs memory for each one.
static bool validate_text(qh_json_source source, const char *path, size_t max_values,
                          qh_error *error)
{
    const size_t start = source.offset;
    size_t value_count = 0;
    for (qh_json_token token; (token = scan_token(&source)).kind != QH_JSON_END_OF_FILE;)
        if (token.kind != QH_JSON_END_CONTAINER && ++value_count > max_values)
            return qh_fail(error, "%s:%zu: the file exceeds the limit of %zu keys and values", path,
                           token.line, max_values);
    json_error_t json_error;
    json_t *root = json_loadb(source.bytes.data + start, source.bytes.count - start, DECODE_FLAGS,
                              &json_error);
    const bool is_valid = root;
    json_decref(root);
    return is_valid || qh_fail(error, "%s:%d: invalid JSON at column %d: %s", path, json_error.line,
                               json_error.column, json_error.text);
}

bool qh_json_source_open(qh_json_source *source, const char *path, size_t max_bytes,
                         size_t max_values, qh_error *error)
{
    *source = (qh_json_source){.line = 1};
    qh_bytes bytes;
    if (!qh_read_file(path, max_bytes, &bytes, error))
        return false;
    source->bytes = bytes;
    const bool is_utf16 =
        strncmp(bytes.data, "\xff\xfe", 2) == 0 || strncmp(bytes.data, "\xfe\xff", 2) == 0;
    if (is_utf16 && !convert_from_utf16(&source->bytes))
        return qh_fail(error, "%s: the file has a UTF-16 byte-order mark, but is not valid UTF-16",
                       path);
    if (strncmp(source->bytes.data, "\xef\xbb\xbf", 3) == 0)
        source->offset = 3;
    return validate_text(*source, path, max_values, error);
}

void qh_json_source_close(qh_json_source *source)
{
    json_decref(source->decoded_string);
    free(source->bytes.data);
}

qh_json_token qh_json_source_read_token(qh_json_source *source)
{
    qh_json_token token = scan_token(source);
    if (*token.text != '"')
        return token;
    if (!memchr(token.text, '\\', token.byte_count))
        return (qh_json_token){token.kind, token.line, token.text + 1, token.byte_count - 2};
    json_decref(source->decoded_string);
    source->decoded_string = json_loadb(token.text, token.byte_count, DECODE_FLAGS, nullptr);
    if (!source->decoded_string)
        qh_exit_out_of_memory();
    token.text = json_string_value(source->decoded_string);
    token.byte_count = json_string_length(source->decoded_string);
    return token;
}
