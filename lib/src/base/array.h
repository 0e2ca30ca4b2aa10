// Growable arrays. They never shrink, so repeated work stops allocating.
#ifndef QP_BASE_ARRAY_H
#define QP_BASE_ARRAY_H

#include "base/context.h"

/// A zeroed array is empty. Release `items` with qp_free().
#define QP_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

/// Ensures capacity for `extra_count` more items, and yields a status. The items may move.
#define qp_array_reserve(ctx, array, extra_count)                                                  \
    ((array)->capacity - (array)->count >= (extra_count)                                           \
         ? QP_OK                                                                                   \
         : qp_array_grow(ctx, &(array)->items, &(array)->capacity, (array)->count + (extra_count), \
                         sizeof(typeof(*(array)->items))))

/// Frees the items, and leaves the array empty.
#define qp_array_release(ctx, array) (qp_free(ctx, (array)->items), *(array) = (typeof(*(array))){})

/// Appends an item and yields it as an lvalue. The capacity must have been reserved.
#define qp_array_push(array) ((array)->items[(array)->count++])
#define qp_array_last(array) ((array)->items[(array)->count - 1])

/// The slow path of qp_array_reserve(). `items_address` is the address of the `items` member.
qp_status qp_array_grow(qp_context *ctx, void *items_address, size_t *capacity,
                        size_t required_count, size_t item_bytes);

#endif
