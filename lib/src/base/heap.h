// A binary min-heap. It sorts without the allocation that qsort() may make.
#ifndef QP_BASE_HEAP_H
#define QP_BASE_HEAP_H

#include "base/array.h"

typedef struct qp_heap_item {
    double priority;
    uint32_t index;
} qp_heap_item;

typedef QP_ARRAY(qp_heap_item) qp_heap;

/// Establishes the heap order over items that were appended in any order, in linear time.
void qp_heap_build(qp_heap *heap);

/// Removes the item with the lowest `priority` and returns its `index`. The lowest `index` wins a
/// tie. `heap` must not be empty.
uint32_t qp_heap_pop(qp_heap *heap);

#endif
