#include "base/heap.h"

#include <assert.h>

static bool is_less(qp_heap_item a, qp_heap_item b)
{
    return a.priority < b.priority || (a.priority == b.priority && a.index < b.index);
}

static void sift_down(qp_heap *heap, size_t hole, qp_heap_item item)
{
    qp_heap_item *items = heap->items;
    for (size_t child = 2 * hole + 1; child < heap->count; child = 2 * hole + 1) {
        child += child + 1 < heap->count && is_less(items[child + 1], items[child]);
        if (!is_less(items[child], item))
            break;
        items[hole] = items[child];
        hole = child;
    }
    items[hole] = item;
}

void qp_heap_build(qp_heap *heap)
{
    for (size_t i = heap->count / 2; i-- > 0;)
        sift_down(heap, i, heap->items[i]);
}

uint32_t qp_heap_pop(qp_heap *heap)
{
    assert(heap->count > 0);
    const uint32_t min_index = heap->items[0].index;
    heap->count--;
    sift_down(heap, 0, heap->items[heap->count]);
    return min_index;
}
