#include "report/json_values.h"

#include "support/files.h"
#include "support/json.h"

#include <math.h>
#include <string.h>

static constexpr size_t MAX_FILE_BYTES = 1 << 26;

json_t *bench_json_encode_string(const char *string)
{
    return string ? qh_json_create_string(string) : json_null();
}

json_t *bench_json_encode_real(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

void bench_json_append_text(json_t *array, const char *format, ...)
{
    char text[sizeof(qh_error) + 256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    json_array_append_new(array, qh_json_create_string(text));
}

const char *bench_json_get_string(const json_t *object, const char *key)
{
    const char *string = json_string_value(json_object_get(object, key));
    return string ? string : "";
}

double bench_json_get_number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

bool bench_json_has_string(const json_t *object, const char *key, const char *value)
{
    return strcmp(bench_json_get_string(object, key), value) == 0;
}

json_t *bench_json_load_file(const char *path, const char *role, qh_error *error)
{
    qh_bytes bytes;
    if (!qh_read_file(path, MAX_FILE_BYTES, &bytes, error))
        return nullptr;
    json_error_t parse_error;
    const size_t bom_length = strncmp(bytes.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    json_t *root = json_loadb(bytes.data + bom_length, bytes.count - bom_length, 0, &parse_error);
    free(bytes.data);
    if (!root)
        qh_error_set(error, "%s:%d: invalid %s JSON: %s", path, parse_error.line, role,
                     parse_error.text);
    return root;
}
