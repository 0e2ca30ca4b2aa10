#include "scene/text_file.h"

#include "scene/line_number.h"
#include "scene/loader.h"

#include <iconv.h>
#include <string.h>

static const char utf8_bom[] = "\xef\xbb\xbf";
static constexpr int UTF8_BOM_BYTES = sizeof utf8_bom - 1;

// The caller must free `out->data` even after a failure.
static bool convert_to_utf8(const char *path, qh_bytes raw, const char *encoding, qh_bytes *out,
                            qh_error *error)
{
    if (!encoding) {
        const bool has_utf16_bom =
            !strncmp(raw.data, "\xff\xfe", 2) || !strncmp(raw.data, "\xfe\xff", 2);
        encoding = has_utf16_bom ? "UTF-16" : "UTF-8";
    }
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return qh_fail(error, "unknown encoding \"%.80s\"; `iconv -l` lists them", encoding);
    size_t capacity = 4 * raw.count;
    char *end = out->data = qh_alloc(capacity + 1, 1);
    const bool is_valid = iconv(converter, &raw.data, &raw.count, &end, &capacity) != (size_t)-1;
    iconv_close(converter);
    out->count = strlen(out->data);
    // An embedded NUL is rejected, because it indicates UTF-16 without a byte-order mark.
    return (is_valid && out->data + out->count == end) ||
           qh_fail(error,
                   "%s:%zu: invalid %s text; specify the encoding of the file, as in "
                   "encoding: windows-1252",
                   path, qh_compute_line_number(out, out->count), encoding);
}

static bool copy_trimmed_text(qh_reader *reader, const qh_node *node, qh_bytes text, qh_bytes *out)
{
    const size_t start = strncmp(text.data, utf8_bom, UTF8_BOM_BYTES) == 0 ? UTF8_BOM_BYTES : 0;
    while (text.count > start && strchr("\r\n", text.data[text.count - 1]))
        text.count--;
    *out = (qh_bytes){qh_loader_alloc(reader, node, text.count - start + 1, 1), text.count - start};
    return out->data && memcpy(out->data, text.data + start, out->count);
}

static bool load_text_file(qh_reader *reader, const qh_node *node, const char *encoding,
                           qh_bytes *out)
{
    char *directory = qh_path_get_directory(reader->path);
    char *path = qh_path_join(directory, node->text);
    qh_bytes raw = {}, text = {};
    bool ok = qh_read_file(path, QP_MAX_TEXT_BYTES, &raw, reader->error) &&
              convert_to_utf8(path, raw, encoding, &text, reader->error);
    if (!ok)
        qh_reader_prefix_location(reader, node);
    ok = ok && copy_trimmed_text(reader, node, text, out);
    free(text.data);
    free(raw.data);
    free(path);
    free(directory);
    return ok;
}

bool qh_read_text_file(qh_reader *reader, const qh_node *node, const char *encoding, qh_bytes *out)
{
    qh_loader *loader = qh_get_loader(reader);
    const char *name = nullptr;
    if (!qh_read_string(reader, node, &(qh_field){.key = "file"}, &name))
        return false;
    char *cache_key = qh_format_string("%s\n%s", encoding ? encoding : "", name);
    size_t index = 0;
    bool ok = true;
    if (qh_string_map_find(&loader->file_indices, cache_key, &index)) {
        *out = loader->files.items[index];
    } else {
        ok = load_text_file(reader, node, encoding, out);
        qh_string_map_put(&loader->file_indices, cache_key, loader->files.count);
        *qh_array_push(&loader->files) = *out;
    }
    free(cache_key);
    return ok;
}
