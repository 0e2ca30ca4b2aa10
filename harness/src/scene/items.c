#include "scene/items.h"

#include "scene/camera_reader.h"
#include "scene/labels.h"
#include "scene/loader.h"
#include "scene/text_item.h"

static const qh_field rect_fields[] = {
    {"at", qh_read_vec2, offsetof(qh_rect_item, rect.x), QH_COORDINATE_RANGE},
    {"size", qh_read_vec2, offsetof(qh_rect_item, rect.width), .max = QH_MAX_COORDINATE,
     .required = true},
    {"color", qh_read_color, .offset = offsetof(qh_rect_item, color)},
    {},
};

static bool read_opaque_color(qh_reader *reader, const qh_node *node, const qh_field *field,
                              void *out)
{
    return qh_read_color(reader, node, field, out) &&
           (((qp_color *)out)->a == UINT8_MAX ||
            qh_reject_type(reader, node, field->key, "an opaque color"));
}

static const qh_field cube_fields[] = {
    {"at", qh_read_vec3, offsetof(qh_cube_item, center), QH_COORDINATE_RANGE},
    {"size", qh_read_vec3_or_scalar, offsetof(qh_cube_item, size), .max = QH_MAX_COORDINATE},
    {"color", read_opaque_color, .offset = offsetof(qh_cube_item, color)},
    {},
};

static bool read_rect(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    qh_item *item = out;
    item->kind = QH_ITEM_RECT;
    item->rect = (qh_rect_item){.color = {0, 0, 0, 255}};
    return qh_read_fields(reader, node, field->key, rect_fields, &item->rect);
}

static bool read_cube(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    qh_item *item = out;
    item->kind = QH_ITEM_CUBE;
    item->cube = (qh_cube_item){.size = {1, 1, 1}, .color = {128, 128, 128, 255}};
    qh_get_loader(reader)->scene->has_cubes = true;
    return qh_read_fields(reader, node, field->key, cube_fields, &item->cube) &&
           qh_require_camera(reader, node, "a cube");
}

static bool read_destroy(qh_reader *reader, const qh_node *node, const qh_field *, void *out)
{
    qh_item *item = out;
    item->kind = QH_ITEM_DESTROY;
    return qh_read_destroyed_label(reader, node, &item->destroyed_label_id);
}

static const qh_field non_text_fields[] = {
    {"rect", .read = read_rect},
    {"cube", .read = read_cube},
    {"destroy", .read = read_destroy},
    {},
};

static const char *const kind_keys[] = {"text", "sequence", "keep", "rect", "cube", "destroy"};

// Rejects an item that has none of `kind_keys`. The key that is most similar to one of them is
// reported as a likely typo.
static bool reject_unknown_kind(qh_reader *reader, const qh_node *node)
{
    const qh_node *misspelled_key = nullptr;
    qh_name_suggestion closest = {};
    for (size_t i = 0; i < node->count; i += 2) {
        if (node->children[i].kind != QH_NODE_SCALAR)
            continue;
        qh_name_suggestion suggestion = {.input = node->children[i].text};
        for (size_t kind = 0; kind < QH_COUNT(kind_keys); kind++)
            qh_name_suggestion_add_candidate(&suggestion, kind_keys[kind]);
        if (suggestion.best_match && (!misspelled_key || suggestion.distance < closest.distance)) {
            misspelled_key = &node->children[i];
            closest = suggestion;
        }
    }
    if (misspelled_key)
        return qh_reject_node(reader, misspelled_key,
                              "unknown key \"%.80s\" in an item; did you mean \"%s\"?",
                              closest.input, closest.best_match);
    const bool has_first_key = node->count && node->children[0].kind == QH_NODE_SCALAR;
    return qh_reject_node(
        reader, node,
        "an item requires one of the keys text, sequence, keep, rect, cube and destroy; "
        "its first key is \"%.80s\"",
        has_first_key ? node->children[0].text : "");
}

static bool read_item(qh_reader *reader, const qh_node *node, qh_item *item)
{
    if (node->kind != QH_NODE_MAP)
        return qh_reject_type(reader, node, "an item", "a mapping, such as {text: Hello}");
    if (qh_is_text_item(node))
        return qh_read_text_item(reader, node, &item->text);
    if (!qh_node_has_key(node, "rect") && !qh_node_has_key(node, "cube") &&
        !qh_node_has_key(node, "destroy"))
        return reject_unknown_kind(reader, node);
    if (node->count > 2)
        return qh_reject_node(
            reader, node,
            "rect, cube or destroy must be the only key of its item; nest the other keys, as in "
            "rect: {at: [0, 0], size: [9, 9]}");
    return qh_read_fields(reader, node, "an item", non_text_fields, item);
}

bool qh_read_items(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    if (node->kind != QH_NODE_LIST)
        return qh_reject_type(reader, node, field->key, "a list of items");
    qh_loader *loader = qh_get_loader(reader);
    *(qh_array_range *)out = (qh_array_range){loader->scene->items.count, node->count};
    for (size_t i = 0; i < node->count; i++) {
        qh_item item = {.line = node->children[i].line};
        if (!read_item(reader, &node->children[i], &item))
            return false;
        *qh_array_push(&loader->scene->items) = item;
    }
    return true;
}
