#include "base/heap.h"
#include "fixture.h"

static void pops_by_priority_then_by_index(void **)
{
    constexpr int ITEM_COUNT = 1000;
    qp_heap_item items[ITEM_COUNT];
    uint32_t priorities[ITEM_COUNT];
    uint64_t seed = 1;
    for (uint32_t i = 0; i < ITEM_COUNT; i++) {
        priorities[i] = generate_random_below(&seed, 50);
        items[i] = (qp_heap_item){priorities[i], i};
    }
    qp_heap heap = {items, ITEM_COUNT, ITEM_COUNT};
    qp_heap_build(&heap);

    int64_t previous_order = -1;
    for (int i = 0; i < ITEM_COUNT; i++) {
        const uint32_t index = qp_heap_pop(&heap);
        const int64_t order = (int64_t)priorities[index] * ITEM_COUNT + index;
        assert_true(order > previous_order);
        previous_order = order;
    }
    assert_int_equal(heap.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(pops_by_priority_then_by_index)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
