// Allocation that never returns NULL: if memory runs out, the program exits with status 2. Images
// can exceed the memory of a machine, so qh_image_create() reports an error instead.
#ifndef QH_SUPPORT_MEMORY_H
#define QH_SUPPORT_MEMORY_H

#include "support/error.h"

#include <stdlib.h>

#define QH_COUNT(array) (sizeof(array) / sizeof(typeof(*(array))))

[[noreturn]] void qh_exit_out_of_memory(void);

/// Returns zeroed memory. The caller releases it, like every block from this header, with free().
void *qh_alloc(size_t count, size_t item_size) __attribute__((malloc, returns_nonnull));
void *qh_realloc(void *block, size_t count, size_t item_size) __attribute__((returns_nonnull));
char *qh_format_string(const char *format, ...) QH_PRINTF(1)
    __attribute__((malloc, returns_nonnull));

/// Makes malloc keep freed blocks. A process that allocates and frees thousands of images otherwise
/// spends more time on page faults than on its work.
void qh_disable_heap_trimming(void);

/// Declares a growable array. A zero-initialized array is empty.
#define QH_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

/// Appends an uninitialized item and evaluates to its address. The other items may move.
#define qh_array_push(array)                                                                       \
    ((array)->items = qh_array_ensure_capacity((array)->items, (array)->count, &(array)->capacity, \
                                               sizeof(typeof(*(array)->items))),                   \
     &(array)->items[(array)->count++])

/// Grows `items` if `count` has reached `*capacity`. qh_array_push() calls this function.
void *qh_array_ensure_capacity(void *items, size_t count, size_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));

#endif
