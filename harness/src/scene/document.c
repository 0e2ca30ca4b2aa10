#include "scene/document.h"

#include "scene/json_source.h"
#include "scene/yaml_source.h"
#include "support/string_map.h"

#include <string.h>

static constexpr int ARENA_BLOCK_BYTES = 1 << 16;

/// The size of a tree with every alias expanded.
typedef struct expanded_size {
    size_t node_count, byte_count;
} expanded_size;

typedef struct anchored_node {
    qh_node node;
    expanded_size size;
} anchored_node;

/// A list or map whose end event has not been read yet.
typedef struct open_container {
    qh_node node;
    size_t first_child; ///< An index into the builder's `pending_children`.
    expanded_size size_before;
    char *anchor;
} open_container;

typedef struct tree_builder {
    qh_document *document;
    const char *path;
    qh_error *error;
    bool is_json;       ///< JSON has no merge keys.
    char *arena_cursor; ///< The start of the unused part of the newest arena block.
    size_t arena_free_bytes;
    open_container stack[QH_MAX_NESTING_DEPTH];
    size_t depth;
    QH_ARRAY(qh_node) pending_children; ///< The children of all containers in `stack`.
    qh_string_map anchor_indices;       ///< Maps an anchor's name to an index into `anchors`.
    QH_ARRAY(anchored_node) anchors;
    expanded_size total_size;
    size_t written_node_count;
} tree_builder;

#define fail_at_line(builder, line, format, ...)                                                   \
    qh_fail((builder)->error, "%s:%u: " format, (builder)->path,                                   \
            (unsigned)(line)__VA_OPT__(, ) __VA_ARGS__)

void *qh_document_alloc(qh_document *document, size_t count, size_t item_bytes)
{
    return *qh_array_push(&document->blocks) = qh_alloc(count, item_bytes);
}

// Copies `bytes` into the document, followed by a NUL. A large copy gets a block of its own.
static void *copy_to_arena(tree_builder *builder, const void *bytes, size_t byte_count)
{
    const size_t padded_bytes = (byte_count / alignof(qh_node) + 1) * alignof(qh_node);
    char *copy = builder->arena_cursor;
    if (padded_bytes > ARENA_BLOCK_BYTES / 8) {
        copy = qh_document_alloc(builder->document, padded_bytes, 1);
    } else {
        if (!copy || padded_bytes > builder->arena_free_bytes) {
            copy = qh_document_alloc(builder->document, ARENA_BLOCK_BYTES, 1);
            builder->arena_free_bytes = ARENA_BLOCK_BYTES;
        }
        builder->arena_cursor = copy + padded_bytes;
        builder->arena_free_bytes -= padded_bytes;
    }
    return byte_count ? memcpy(copy, bytes, byte_count) : copy;
}

static bool add_expanded_size(tree_builder *builder, expanded_size size, uint32_t line)
{
    expanded_size *total = &builder->total_size;
    total->node_count += size.node_count;
    total->byte_count += size.byte_count;
    if (total->node_count > QH_MAX_EXPANDED_NODES || total->byte_count > QH_MAX_EXPANDED_BYTES)
        return fail_at_line(
            builder, line,
            "with its aliases expanded, the file exceeds the limit of %d values or %d MiB",
            QH_MAX_EXPANDED_NODES, QH_MAX_EXPANDED_BYTES >> 20);
    return true;
}

// Adds a complete node to the innermost open container, or makes it the root. `size_before` is
// the builder's `total_size` at the start of the node.
static bool add_node(tree_builder *builder, qh_node node, const char *anchor,
                     expanded_size size_before)
{
    if (++builder->written_node_count > QH_MAX_WRITTEN_NODES)
        return fail_at_line(builder, node.line, "the file exceeds the limit of %d keys and values",
                            QH_MAX_WRITTEN_NODES);
    if (anchor) {
        const expanded_size size = {builder->total_size.node_count - size_before.node_count,
                                    builder->total_size.byte_count - size_before.byte_count};
        qh_string_map_put(&builder->anchor_indices, anchor, builder->anchors.count);
        *qh_array_push(&builder->anchors) = (anchored_node){node, size};
    }
    if (builder->depth == 0) {
        if (node.kind == QH_NODE_EMPTY)
            return true;
        if (builder->document->root.kind != QH_NODE_EMPTY)
            return fail_at_line(builder, node.line,
                                "a second YAML document starts here; only one is allowed");
        builder->document->root = node;
        return true;
    }
    const open_container *parent = &builder->stack[builder->depth - 1];
    if (builder->pending_children.count - parent->first_child == QH_MAX_LIST_ENTRIES)
        return fail_at_line(builder, parent->node.line, "the list exceeds the limit of %d entries",
                            QH_MAX_LIST_ENTRIES);
    *qh_array_push(&builder->pending_children) = node;
    return true;
}

static qh_node create_node(size_t line, qh_node_kind kind)
{
    return (qh_node){.line = line & 0x1fffffff, .kind = kind & 3};
}

static qh_node create_event_node(const yaml_event_t *event, qh_node_kind kind)
{
    return create_node(event->start_mark.line + 1, kind);
}

static bool add_scalar(tree_builder *builder, qh_node node, const void *text, size_t byte_count,
                       const char *anchor)
{
    node.count = (uint32_t)byte_count;
    node.text = copy_to_arena(builder, text, byte_count);
    const expanded_size size_before = builder->total_size;
    return add_expanded_size(builder, (expanded_size){1, byte_count}, node.line) &&
           add_node(builder, node, anchor, size_before);
}

static bool add_yaml_scalar(tree_builder *builder, const yaml_event_t *event)
{
    const size_t byte_count = event->data.scalar.length;
    const bool is_empty = byte_count == 0 && event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    return add_scalar(builder, create_event_node(event, is_empty ? QH_NODE_EMPTY : QH_NODE_SCALAR),
                      event->data.scalar.value, byte_count,
                      (const char *)event->data.scalar.anchor);
}

static bool add_alias(tree_builder *builder, const yaml_event_t *event)
{
    const char *name = (const char *)event->data.alias.anchor;
    const qh_node alias = create_event_node(event, QH_NODE_EMPTY);
    size_t index = 0;
    if (!qh_string_map_find(&builder->anchor_indices, name, &index) || !builder->anchors.items)
        return fail_at_line(builder, alias.line,
                            "the alias *%.80s has no complete anchor before it; text that starts "
                            "with * must be quoted",
                            name);
    anchored_node target = builder->anchors.items[index];
    target.node.line = alias.line;
    return add_expanded_size(builder, target.size, alias.line) &&
           add_node(builder, target.node, nullptr, builder->total_size);
}

static bool begin_container(tree_builder *builder, qh_node node, const yaml_char_t *anchor)
{
    if (builder->depth == QH_MAX_NESTING_DEPTH)
        return fail_at_line(builder, node.line, "the nesting depth exceeds the limit of %d",
                            QH_MAX_NESTING_DEPTH);
    builder->stack[builder->depth++] = (open_container){
        .node = node,
        .first_child = builder->pending_children.count,
        .size_before = builder->total_size,
        .anchor = anchor ? qh_format_string("%s", anchor) : nullptr,
    };
    return add_expanded_size(builder, (expanded_size){1, 0}, node.line);
}

// Appends the entries of `value`, the map or list of maps that follows a `<<` key.
static bool append_merged_entries(tree_builder *builder, qh_node value)
{
    const bool is_list = value.kind == QH_NODE_LIST;
    for (size_t i = 0; i < (is_list ? value.count : 1); i++) {
        const qh_node *map = is_list ? &value.children[i] : &value;
        if (map->kind != QH_NODE_MAP)
            return fail_at_line(builder, value.line,
                                "<<: expected a mapping or a list of mappings");
        for (size_t j = 0; j < map->count; j++) {
            qh_node *child = qh_array_push(&builder->pending_children);
            *child = map->children[j];
            child->is_merged = j % 2 == 0;
        }
    }
    return true;
}

// Replaces the first `<<` entry of the open map by the entries that it refers to.
static bool resolve_merge_key(tree_builder *builder, size_t first_child)
{
    auto children = &builder->pending_children;
    for (size_t i = first_child; i < children->count; i += 2) {
        qh_node *entry = &children->items[i];
        if (entry->kind != QH_NODE_SCALAR || strcmp(entry->text, "<<") != 0)
            continue;
        const qh_node value = entry[1];
        children->count -= 2;
        memmove(entry, entry + 2, (children->count - i) * sizeof *entry);
        return append_merged_entries(builder, value);
    }
    return true;
}

static bool end_container(tree_builder *builder)
{
    if (builder->depth == 0)
        return true;
    open_container container = builder->stack[--builder->depth];
    bool ok = container.node.kind != QH_NODE_MAP || builder->is_json ||
              resolve_merge_key(builder, container.first_child);
    if (ok) {
        auto children = &builder->pending_children;
        const size_t child_count = children->count - container.first_child;
        container.node.count = (uint32_t)child_count;
        if (child_count)
            container.node.children = copy_to_arena(
                builder, children->items + container.first_child, child_count * sizeof(qh_node));
        children->count = container.first_child;
        ok = add_node(builder, container.node, container.anchor, container.size_before);
    }
    free(container.anchor);
    return ok;
}

static bool handle_event(tree_builder *builder, const yaml_event_t *event)
{
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return add_yaml_scalar(builder, event);
    case YAML_ALIAS_EVENT:
        return add_alias(builder, event);
    case YAML_SEQUENCE_START_EVENT:
        return begin_container(builder, create_event_node(event, QH_NODE_LIST),
                               event->data.sequence_start.anchor);
    case YAML_MAPPING_START_EVENT:
        return begin_container(builder, create_event_node(event, QH_NODE_MAP),
                               event->data.mapping_start.anchor);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return end_container(builder);
    default:
        return true;
    }
}

static bool read_yaml(tree_builder *builder)
{
    qh_yaml_source source;
    if (!qh_yaml_source_open(&source, builder->path, QH_MAX_FILE_BYTES, builder->error))
        return false;
    bool ok = true;
    for (bool at_end = false; ok && !at_end;) {
        yaml_event_t event;
        ok = qh_yaml_source_read_event(&source, &event, builder->error);
        if (!ok)
            break;
        at_end = event.type == YAML_STREAM_END_EVENT;
        ok = handle_event(builder, &event);
        yaml_event_delete(&event);
    }
    qh_yaml_source_close(&source);
    return ok;
}

static bool handle_token(tree_builder *builder, qh_json_token token)
{
    switch (token.kind) {
    case QH_JSON_BEGIN_OBJECT:
        return begin_container(builder, create_node(token.line, QH_NODE_MAP), nullptr);
    case QH_JSON_BEGIN_ARRAY:
        return begin_container(builder, create_node(token.line, QH_NODE_LIST), nullptr);
    case QH_JSON_END_CONTAINER:
        return end_container(builder);
    default:
        return add_scalar(
            builder,
            create_node(token.line, token.kind == QH_JSON_NULL ? QH_NODE_EMPTY : QH_NODE_SCALAR),
            token.text, token.byte_count, nullptr);
    }
}

static bool read_json(tree_builder *builder)
{
    qh_json_source source;
    bool ok = qh_json_source_open(&source, builder->path, QH_MAX_FILE_BYTES, QH_MAX_WRITTEN_NODES,
                                  builder->error);
    for (qh_json_token token;
         ok && (token = qh_json_source_read_token(&source)).kind != QH_JSON_END_OF_FILE;)
        ok = handle_token(builder, token);
    qh_json_source_close(&source);
    return ok;
}

bool qh_document_read(qh_document *document, const char *path, qh_error *error)
{
    *document = (qh_document){.root = {.line = 1, .text = ""}};
    tree_builder builder = {.document = document,
                            .path = path,
                            .error = error,
                            .is_json = qh_path_has_extension(path, ".json")};
    const bool ok = builder.is_json ? read_json(&builder) : read_yaml(&builder);

    for (size_t i = 0; i < builder.depth; i++)
        free(builder.stack[i].anchor);
    free(builder.pending_children.items);
    free(builder.anchors.items);
    qh_string_map_free(&builder.anchor_indices);
    return ok;
}

void qh_document_free(qh_document *document)
{
    for (size_t i = 0; i < document->blocks.count; i++)
        free(document->blocks.items[i]);
    free(document->blocks.items);
    *document = (qh_document){};
}

const qh_node *qh_node_find_value(const qh_node *map, const char *key)
{
    for (size_t i = 0; map->kind == QH_NODE_MAP && i < map->count; i += 2)
        if (map->children[i].kind == QH_NODE_SCALAR && strcmp(map->children[i].text, key) == 0)
            return &map->children[i + 1];
    return nullptr;
}
