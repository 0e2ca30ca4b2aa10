#include "base/array.h"

#include <string.h>

static constexpr int INITIAL_CAPACITY = 4;

qp_status qp_array_grow(qp_context *ctx, void *items_address, size_t *capacity,
                        size_t required_count, size_t item_bytes)
{
    if (required_count > SIZE_MAX / 2 / item_bytes)
        return qp_fail(ctx, QP_ERR_NO_MEMORY,
                       "out of memory: cannot allocate an array of %zu items", required_count);
    size_t new_capacity = *capacity ? *capacity * 2 : INITIAL_CAPACITY;
    if (new_capacity < required_count)
        new_capacity = required_count;

    // `items_address` points to a typed pointer, so a cast to `void **` would break strict
    // aliasing.
    void *items = nullptr;
    memcpy(&items, items_address, sizeof items);
    items = qp_realloc(ctx, items, new_capacity * item_bytes);
    if (!items)
        return QP_ERR_NO_MEMORY;
    memcpy(items_address, &items, sizeof items);
    *capacity = new_capacity;
    return QP_OK;
}
