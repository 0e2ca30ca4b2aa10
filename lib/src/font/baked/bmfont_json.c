#include "font/baked/bmfont_json.h"

#include "font/baked/atlas_layout.h"
#include "font/baked/bmfont_tags.h"

#include <jansson.h>

/// Jansson's tree takes about 30 times the size of the text, so JSON has a lower limit.
static constexpr int MAX_JSON_BYTES = 32 << 20;
static constexpr int MAX_DEPTH = 6;

/// Converters from XML mark attributes with a prefix, which this function removes.
static qp_byte_span get_plain_key(const char *key)
{
    return qp_byte_span_from_string(key + strspn(key, "_@-"));
}

/// Returns the tag that the entries of the collection `name` are, or NULL for any other name.
static const char *find_entry_tag_name(const char *name)
{
    static const char *const names[][2] = {
        {"chars", "char"}, {"kernings", "kerning"}, {"pages", "page"}};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcmp(name, names[i][0]) == 0)
            return names[i][1];
    return nullptr;
}

static qp_status handle_object(qp_bmfont_descriptor *descriptor, const char *name, json_t *object)
{
    qp_bmfont_tag tag;
    tag.name = qp_byte_span_from_string(name);
    tag.attribute_count = 0;
    const char *key = nullptr;
    json_t *value = nullptr;
    json_object_foreach(object, key, value)
    {
        if (tag.attribute_count == QP_MAX_BMFONT_ATTRIBUTES)
            break;
        const char *text = json_is_string(value)    ? json_string_value(value)
                           : json_is_boolean(value) ? (json_is_true(value) ? "1" : "0")
                                                    : "";
        tag.attributes[tag.attribute_count++] =
            (qp_bmfont_attribute){get_plain_key(key), qp_byte_span_from_string(text),
                                  json_is_number(value), json_number_value(value)};
    }
    return qp_bmfont_handle_tag(descriptor, &tag);
}

/// Applies `value`, which stands for the tag `name` or a list of such tags, and its descendants.
// NOLINTNEXTLINE(misc-no-recursion): MAX_DEPTH bounds the recursion.
static qp_status handle_value(qp_bmfont_descriptor *descriptor, const char *name, json_t *value,
                              int depth)
{
    const char *entry_name = find_entry_tag_name(name);
    if (depth > MAX_DEPTH)
        return QP_OK;
    if (json_is_string(value) && strcmp(name, "page") == 0 && depth > 1)
        return qp_bmfont_set_page_file(descriptor, descriptor->page_count,
                                       qp_byte_span_from_string(json_string_value(value)));
    for (size_t i = 0; i < json_array_size(value); i++)
        QP_TRY(handle_value(descriptor, entry_name ? entry_name : name, json_array_get(value, i),
                            depth + 1));
    if (!json_is_object(value))
        return QP_OK;
    QP_TRY(handle_object(descriptor, name, value));
    const char *key = nullptr;
    json_t *member = nullptr;
    json_object_foreach(value, key, member) if (json_is_object(member) || json_is_array(member))
        QP_TRY(handle_value(descriptor, entry_name ? entry_name : key, member, depth + 1));
    return QP_OK;
}

qp_status qp_bmfont_parse_json(qp_bmfont_descriptor *descriptor, qp_byte_span text)
{
    qp_bitmap_font *font = descriptor->font;
    if (text.size > MAX_JSON_BYTES)
        return qp_bitmap_font_fail(font, QP_ERR_LIMIT, "the JSON exceeds the limit of %d MiB",
                                   MAX_JSON_BYTES >> 20);
    json_error_t error;
    json_t *root = json_loadb((const char *)text.bytes, text.size,
                              JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &error);
    if (!root) {
        font->line_number += error.line > 0 ? (uint32_t)error.line - 1 : 0;
        return qp_bitmap_font_fail(font, QP_ERR_FONT, "the JSON is truncated or malformed: %s",
                                   error.text);
    }
    font->line_number = 0; // Jansson keeps no positions.
    const qp_status status = qp_is_atlas_layout(root) ? qp_read_atlas_layout(descriptor, root)
                                                      : handle_value(descriptor, "font", root, 0);
    json_decref(root);
    return status;
}
