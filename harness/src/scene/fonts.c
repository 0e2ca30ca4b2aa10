#include "scene/fonts.h"

#include "scene/loader.h"
#include "support/names.h"

#include <string.h>

static constexpr int MAX_AXES = 64;

typedef struct font_request {
    const char *file;
    qp_font_desc desc;
    qp_axis axes[MAX_AXES];
} font_request;

QH_DEFINE_ENUM_NAMES(get_hinting_name, QP_HINTING_COUNT, "none", "light")
QH_DEFINE_ENUM_NAMES(get_filter_name, QP_FILTER_COUNT, "auto", "nearest", "linear")

static bool has_axis(const font_request *request, const char *tag)
{
    for (size_t i = 0; i < request->desc.axis_count; i++)
        if (strcmp(request->axes[i].tag, tag) == 0)
            return true;
    return false;
}

static bool read_axes(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    font_request *request = out;
    if (node->kind != QH_NODE_MAP || node->count / 2 > MAX_AXES)
        return qh_reject_type(reader, node, field->key,
                              "up to 64 tags with values, as in {wght: 700}");
    request->desc.axes = request->axes;
    for (size_t i = 0; i < node->count; i += 2) {
        const qh_node *key = &node->children[i];
        if (key->kind != QH_NODE_SCALAR || key->count < 1 || key->count > 4)
            return qh_reject_type(reader, key, field->key,
                                  "a tag of up to four letters, such as wght");
        char tag[] = "    "; // Fonts pad a short tag with spaces.
        memcpy(tag, key->text, key->count);
        if (has_axis(request, tag)) {
            if (key->is_merged)
                continue;
            return qh_reject_node(reader, key, "duplicate key \"%s\" in axes", key->text);
        }
        qp_axis *axis = &request->axes[request->desc.axis_count++];
        memcpy(axis->tag, tag, sizeof axis->tag);
        if (!qh_read_float(reader, key + 1, &(qh_field){key->text, QH_COORDINATE_RANGE},
                           &axis->value))
            return false;
    }
    return true;
}

static const qh_field font_fields[] = {
    {"file", qh_read_string, offsetof(font_request, file), .required = true},
    {"index", qh_read_int, offsetof(font_request, desc.index), .max = UINT16_MAX},
    {"axes", .read = read_axes},
    {"hinting", qh_read_enum, offsetof(font_request, desc.hinting), .get_name = get_hinting_name},
    {"embolden", qh_read_float, offsetof(font_request, desc.embolden_em),
     .max = QP_MAX_EMBOLDEN_EM},
    {"filter", qh_read_enum, offsetof(font_request, desc.filter), .get_name = get_filter_name},
    {},
};

// Loads the font at `node` with `*chain`, which may be NULL, as its fallback, and makes that font
// the new head of `*chain`.
static bool prepend_font(qh_reader *reader, const char *name, const qh_node *node, qp_font **chain)
{
    font_request request = {.desc = {.index = -1, .fallback = *chain}};
    if (node->kind == QH_NODE_SCALAR
            ? !qh_read_string(reader, node, &(qh_field){.key = name}, &request.file)
            : node->kind != QH_NODE_MAP)
        return qh_reject_type(reader, node, name,
                              "a font's path, file name or family, or {file, index, axes, hinting, "
                              "embolden, filter}");
    if (!request.file && !qh_read_fields(reader, node, "a font", font_fields, &request))
        return false;
    qh_loader *loader = qh_get_loader(reader);
    if (++loader->face_count > QH_MAX_FONTS)
        return qh_reject_node(reader, node, "the number of fonts exceeds the limit of %d",
                              QH_MAX_FONTS);

    char *directory = qh_path_get_directory(reader->path);
    const bool ok = qh_font_cache_load_styled(loader->scene->fonts, request.file, directory,
                                              request.desc, chain, reader->error);
    free(directory);
    if (!ok)
        qh_reader_prefix_location(reader, node);
    return ok;
}

static bool load_fallback_chain(qh_reader *reader, const char *name, const qh_node *node,
                                qp_font **chain)
{
    *chain = nullptr;
    if (node->kind != QH_NODE_LIST || node->count == 0)
        return prepend_font(reader, name, node, chain);
    for (size_t i = node->count; i > 0; i--)
        if (!prepend_font(reader, name, &node->children[i - 1], chain))
            return false;
    return true;
}

bool qh_read_fonts(qh_reader *reader, const qh_node *node, const qh_field *field, void *)
{
    qh_loader *loader = qh_get_loader(reader);
    if (node->kind != QH_NODE_MAP)
        return qh_reject_type(reader, node, field->key,
                              "a mapping, such as {sans: DejaVuSans.ttf}");
    for (size_t i = 0; i < node->count; i += 2) {
        const qh_node *key = &node->children[i];
        const char *name = nullptr;
        if (!qh_read_string(reader, key, field, &name))
            return false;
        if (qh_string_map_find(&loader->font_indices, name, &(size_t){})) {
            if (key->is_merged)
                continue;
            return qh_reject_node(reader, key, "duplicate key \"%.80s\" in fonts", name);
        }
        qh_string_map_put(&loader->font_indices, name, loader->fonts.count);
        auto font = qh_array_push(&loader->fonts);
        if (!load_fallback_chain(reader, name, key + 1, font))
            return false;
    }
    return true;
}

bool qh_read_font_name(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    const qh_loader *loader = qh_get_loader(reader);
    const char *name = nullptr;
    size_t index = 0;
    if (!qh_read_string(reader, node, field, &name))
        return false;
    if (!qh_string_map_find(&loader->font_indices, name, &index))
        return qh_reject_node(
            reader, node, "font \"%.80s\" is not defined under \"fonts\"%s", name,
            qh_format_suggestion(qh_string_map_find_nearest_key(&loader->font_indices, name))
                .message);
    *(qp_font **)out = loader->fonts.items[index];
    return true;
}
