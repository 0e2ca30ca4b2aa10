#include "scene/labels.h"

#include "scene/loader.h"

static const qh_item *find_latest_item(const qh_loader *loader, const char *name)
{
    size_t index = 0;
    return qh_string_map_find(&loader->label_item_indices, name, &index)
               ? &loader->scene->items.items[index]
               : nullptr;
}

// The item being read is appended next, so its index is the current item count.
static void record_current_item(qh_loader *loader, const char *name)
{
    qh_string_map_put(&loader->label_item_indices, name, loader->scene->items.count);
}

bool qh_read_label_id(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    qh_loader *loader = qh_get_loader(reader);
    const char *name = nullptr;
    if (!qh_read_string(reader, node, field, &name))
        return false;
    const qh_item *latest = find_latest_item(loader, name);
    const bool exists = latest && latest->kind == QH_ITEM_TEXT;
    *(uint32_t *)out = exists ? latest->text.label_id : (uint32_t)++loader->scene->label_count;
    record_current_item(loader, name);
    return true;
}

const qh_text_item *qh_find_label(qh_reader *reader, const qh_node *node)
{
    const qh_loader *loader = qh_get_loader(reader);
    const char *name = nullptr;
    if (!qh_read_string(reader, node, &(qh_field){.key = "a label"}, &name))
        return nullptr;
    const qh_item *latest = find_latest_item(loader, name);
    if (latest && latest->kind == QH_ITEM_TEXT)
        return &latest->text;

    if (latest) {
        qh_error_set(reader->error, "the label \"%.80s\" was destroyed on line %u", name,
                     latest->line);
    } else {
        qh_error_set(reader->error, "no earlier item with \"text\" defines the label \"%.80s\"",
                     name);
        const char *nearest = qh_string_map_find_nearest_key(&loader->label_item_indices, name);
        if (nearest)
            qh_error_set(reader->error, "%s; did you mean \"%.80s\"?", reader->error->message,
                         nearest);
    }
    qh_reader_prefix_location(reader, node);
    return nullptr;
}

bool qh_read_destroyed_label(qh_reader *reader, const qh_node *node, uint32_t *label_id)
{
    const qh_text_item *latest = qh_find_label(reader, node);
    if (!latest)
        return false;
    *label_id = latest->label_id;
    record_current_item(qh_get_loader(reader), node->text);
    return true;
}
