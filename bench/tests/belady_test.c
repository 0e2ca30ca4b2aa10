// Tests the simulation of Belady's replacement policy.
#include "test_fixture.h"
#include "worker/belady.h"

static void miss_counts_match_the_textbook_trace_with_capacity_in_texels(void **)
{
    uint32_t accesses[] = {0, 1, 2, 3, 0, 1, 4, 0, 1, 2, 3, 4}, entry_texels[] = {5, 5, 5, 5, 5};
    const bench_access_trace trace = {{.items = entry_texels, .count = QH_COUNT(entry_texels)},
                                      {.items = accesses, .count = QH_COUNT(accesses)}};
    assert_int_equal(bench_count_belady_misses(&trace, 1), 12);
    assert_int_equal(bench_count_belady_misses(&trace, 19), 7);
    assert_int_equal(bench_count_belady_misses(&trace, 20), 6);
    assert_int_equal(bench_count_belady_misses(&trace, 25), 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(miss_counts_match_the_textbook_trace_with_capacity_in_texels),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
