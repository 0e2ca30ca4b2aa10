#include "base/table.h"
#include "fixture.h"

static constexpr int KEY_COUNT = 500;

static qp_key make_key(uint32_t key_index)
{
    return (qp_key){key_index % 7, key_index / 7};
}

static void matches_array_under_random_updates(void **state)
{
    fixture *f = *state;
    qp_table table = {};
    uint32_t expected[KEY_COUNT];
    for (size_t i = 0; i < KEY_COUNT; i++)
        expected[i] = QP_NONE;

    uint64_t seed = 1;
    for (uint32_t step = 0; step < 5000; step++) {
        const uint32_t key_index = generate_random_below(&seed, KEY_COUNT);
        expected[key_index] = generate_random_below(&seed, 2) ? step : QP_NONE;
        if (expected[key_index] == QP_NONE)
            qp_table_remove(&table, make_key(key_index));
        else
            assert_ok(f, qp_table_put(f->ctx, &table, make_key(key_index), step));

        size_t count = 0;
        for (uint32_t i = 0; i < KEY_COUNT; i++) {
            assert_int_equal(qp_table_find(&table, make_key(i)), expected[i]);
            count += expected[i] != QP_NONE;
        }
        assert_int_equal(table.count, count);
    }
    qp_free(f->ctx, table.buckets);
}

int main(void)
{
    const struct CMUnitTest tests[] = {fixture_test(matches_array_under_random_updates)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
