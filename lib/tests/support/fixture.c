#include "fixture.h"

#include <stdlib.h>

typedef union block_header {
    size_t bytes;
    max_align_t alignment;
} block_header;

static void *resize_block(qp_allocator *self, void *block, size_t bytes)
{
    test_heap *heap = (test_heap *)self;
    block_header *header = block ? (block_header *)block - 1 : nullptr;
    const size_t old_bytes = header ? header->bytes : 0;
    if (bytes == 0) {
        heap->live_bytes -= old_bytes;
        free(header);
        return nullptr;
    }
    heap->allocation_count++;
    if (heap->allocations_left == 0) {
        heap->allocations_left = heap->fails_once ? SIZE_MAX : 0;
        return nullptr;
    }
    heap->allocations_left--;
    block_header *resized = realloc(header, sizeof *header + bytes);
    if (!resized)
        return nullptr;
    resized->bytes = bytes;
    heap->live_bytes += bytes - old_bytes;
    return resized + 1;
}

int fixture_setup(void **state)
{
    fixture *f = *state = test_malloc(sizeof *f);
    f->heap = (test_heap){.allocator = {resize_block}, .allocations_left = SIZE_MAX};
    return (int)qp_context_create(&(qp_context_desc){.allocator = &f->heap.allocator}, &f->ctx);
}

int fixture_teardown(void **state)
{
    fixture *f = *state;
    qp_context_destroy(f->ctx);
    assert_int_equal(f->heap.live_bytes, 0);
    test_free(f);
    return 0;
}

uint32_t generate_random_below(uint64_t *state, uint32_t limit)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*state >> 32) * limit >> 32);
}
