#include "support/image/metadata.h"

#include <string.h>

void qh_metadata_add(qh_metadata *metadata, const char *key, const char *value)
{
    *qh_array_push(metadata) =
        (qh_metadata_entry){qh_format_string("%s", key), qh_format_string("%s", value)};
}

const char *qh_metadata_find(const qh_metadata *metadata, const char *key)
{
    for (size_t i = 0; i < metadata->count; i++)
        if (strcmp(metadata->items[i].key, key) == 0)
            return metadata->items[i].value;
    return nullptr;
}

void qh_metadata_free(qh_metadata *metadata)
{
    for (size_t i = 0; i < metadata->count; i++) {
        free(metadata->items[i].key);
        free(metadata->items[i].value);
    }
    free(metadata->items);
    *metadata = (qh_metadata){};
}
