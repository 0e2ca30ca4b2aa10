#include "support/json.h"

#include "support/files.h"

json_t *qh_json_create_string(const char *text)
{
    json_t *value = json_string(text);
    if (value)
        return value;
    char *ascii = qh_format_string("%s", text);
    for (char *c = ascii; *c; c++)
        if ((unsigned char)*c > 127)
            *c = '?';
    value = json_string(ascii);
    free(ascii);
    return value;
}

// A write error remains set on `stream`, for the code that closes the stream to report.
static void write_json(json_t *value, FILE *stream)
{
    if (json_dumpf(value, stream, JSON_INDENT(2)) != 0 && !ferror(stream))
        qh_exit_out_of_memory();
    fputc('\n', stream);
}

bool qh_json_write_file(json_t *value, const char *path, qh_error *error)
{
    qh_atomic_file file;
    const bool opened = qh_atomic_file_open(&file, path, error);
    if (opened)
        write_json(value, file.stream);
    json_decref(value);
    return opened && qh_atomic_file_commit(&file, error);
}

void qh_json_print(json_t *value)
{
    write_json(value, stdout);
    json_decref(value);
}
