#include "worker/belady.h"

typedef struct candidate {
    size_t next_access;
    uint32_t entry;
} candidate;

/// A max-heap of eviction candidates by `next_access`. A stale candidate is never popped, because
/// every cached entry has a candidate with a later access.
typedef QH_ARRAY(candidate) candidate_heap;

static void push_candidate(candidate_heap *heap, candidate added)
{
    qh_array_push(heap);
    size_t index = heap->count - 1;
    for (; index > 0 && heap->items[(index - 1) / 2].next_access < added.next_access;
         index = (index - 1) / 2)
        heap->items[index] = heap->items[(index - 1) / 2];
    heap->items[index] = added;
}

static uint32_t pop_candidate(candidate_heap *heap)
{
    candidate *items = heap->items;
    const candidate top = items[0], last = items[--heap->count];
    size_t index = 0;
    for (size_t child; (child = 2 * index + 1) < heap->count; index = child) {
        child += child + 1 < heap->count && items[child + 1].next_access > items[child].next_access;
        if (items[child].next_access <= last.next_access)
            break;
        items[index] = items[child];
    }
    items[index] = last;
    return top.entry;
}

static size_t *find_next_accesses(const bench_access_trace *trace)
{
    size_t *next = qh_alloc(trace->accesses.count + 1, sizeof *next);
    size_t *upcoming = qh_alloc(trace->entry_texels.count + 1, sizeof *upcoming);
    for (size_t i = trace->accesses.count; i-- > 0;) {
        size_t *access = &upcoming[trace->accesses.items[i]];
        next[i] = *access ? *access : SIZE_MAX;
        *access = i;
    }
    free(upcoming);
    return next;
}

uint64_t bench_count_belady_misses(const bench_access_trace *trace, uint64_t capacity_texels)
{
    const uint32_t *texels = trace->entry_texels.items;
    size_t *next_accesses = find_next_accesses(trace);
    bool *is_cached = qh_alloc(trace->entry_texels.count + 1, sizeof *is_cached);
    candidate_heap heap = {};
    uint64_t miss_count = 0, used_texels = 0;
    for (size_t i = 0; i < trace->accesses.count; i++) {
        const uint32_t entry = trace->accesses.items[i];
        if (!is_cached[entry]) {
            miss_count++;
            while (heap.count && used_texels && used_texels + texels[entry] > capacity_texels) {
                const uint32_t victim = pop_candidate(&heap);
                is_cached[victim] = false;
                used_texels -= texels[victim];
            }
            is_cached[entry] = true;
            used_texels += texels[entry];
        }
        push_candidate(&heap, (candidate){next_accesses[i], entry});
    }
    free(heap.items);
    free(is_cached);
    free(next_accesses);
    return miss_count;
}
