#include "support/html.h"

#include "support/memory.h"

#include <stdint.h>
#include <string.h>
#include <sys/param.h>

void qh_html_write_markup(FILE *stream, const char *markup, const char *css)
{
    fprintf(stream, "%s<style>\n%s</style>\n", markup, css);
}

void qh_html_write_json(FILE *stream, const char *attributes, json_t *value, size_t dump_flags)
{
    char *text = json_dumps(value, JSON_COMPACT | dump_flags);
    if (!text)
        qh_exit_out_of_memory();
    fprintf(stream, "<script type=\"application/json\" %s>", attributes);
    // Every "<" is escaped, so that no string in `value` can close the element.
    for (char *rest = text; rest;) {
        fputs(strsep(&rest, "<"), stream);
        fputs(rest ? "\\u003c" : "</script>\n", stream);
    }
    free(text);
    json_decref(value);
}

static void encode_base64_group(const uint8_t bytes[static 3], char text[static restrict 4])
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const int group = bytes[0] << 16 | bytes[1] << 8 | bytes[2];
    for (int i = 0; i < 4; i++)
        text[i] = DIGITS[group >> (18 - 6 * i) & 63];
}

static void write_base64(FILE *stream, const uint8_t *bytes, size_t size)
{
    char text[1 << 16];
    while (size >= 3) {
        const size_t group_count = MIN(size / 3, sizeof text / 4);
        for (size_t i = 0; i < group_count; i++)
            encode_base64_group(bytes + 3 * i, text + 4 * i);
        fwrite(text, 4, group_count, stream);
        bytes += 3 * group_count;
        size -= 3 * group_count;
    }
    if (size) {
        encode_base64_group((uint8_t[]){bytes[0], size > 1 ? bytes[1] : 0, 0}, text);
        memset(text + size + 1, '=', 3 - size);
        fwrite(text, 4, 1, stream);
    }
}

void qh_html_write_png(FILE *stream, const void *bytes, size_t size)
{
    fputs("<script type=\"text/plain\" class=\"png\">data:image/png;base64,", stream);
    write_base64(stream, bytes, size);
    fputs("</script>\n", stream);
}
