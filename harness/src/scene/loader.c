#include "scene/loader.h"

static constexpr int MAX_ALLOCATED_BYTES = 64 << 20;

void *qh_loader_alloc(qh_reader *reader, const qh_node *node, size_t count, size_t item_bytes)
{
    qh_loader *loader = qh_get_loader(reader);
    loader->allocated_bytes += count * item_bytes;
    if (loader->allocated_bytes <= MAX_ALLOCATED_BYTES)
        return qh_document_alloc(&loader->scene->document, count, item_bytes);
    (void)qh_reject_node(reader, node,
                         "text files, text segments and paths exceed the limit of %d MiB in total",
                         MAX_ALLOCATED_BYTES >> 20);
    return nullptr;
}

void qh_loader_free(qh_loader *loader)
{
    qh_string_map_free(&loader->font_indices);
    qh_string_map_free(&loader->label_item_indices);
    qh_string_map_free(&loader->file_indices);
    free(loader->files.items);
    free(loader->fonts.items);
}
