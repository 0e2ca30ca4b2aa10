// Checks the priorities that the eviction policies compute.
#include "atlas/eviction_policy.h"
#include "fixture.h"

static uint64_t lru_clock;

static void record_use(qp_eviction_policy *policy, qp_usage *usage)
{
    qp_policy_count_use(policy, usage);
    usage->last_use_time = ++lru_clock;
}

static void use_in_frames(qp_eviction_policy *policy, qp_usage *usage, int frame_count)
{
    for (int i = 0; i < frame_count; i++) {
        record_use(policy, usage);
        qp_policy_end_frame(policy, lru_clock - 1);
    }
}

static bool has_higher_priority(const qp_eviction_policy *policy, qp_usage a, qp_usage b)
{
    return qp_policy_compute_priority(policy, a) > qp_policy_compute_priority(policy, b);
}

static void lru_ranks_by_recency_and_frequency_by_use_count(void **)
{
    for (qp_eviction kind = 0; kind < QP_EVICTION_COUNT; kind++) {
        qp_eviction_policy policy = {.kind = kind};
        qp_usage frequent = {}, recent = {};
        use_in_frames(&policy, &frequent, 10);
        record_use(&policy, &recent);
        assert_int_equal(has_higher_priority(&policy, recent, frequent), kind == QP_EVICTION_LRU);
    }
}

static void probation_evicts_the_newest_single_use_entry_first(void **)
{
    qp_eviction_policy policy = {QP_EVICTION_LRU, .uses_probation = true};
    qp_usage twice = {}, twice_later = {}, once = {}, once_later = {};
    use_in_frames(&policy, &twice, 2);
    use_in_frames(&policy, &twice_later, 2);
    use_in_frames(&policy, &once, 1);
    use_in_frames(&policy, &once_later, 1);
    assert_true(has_higher_priority(&policy, twice_later, twice) &&
                has_higher_priority(&policy, twice, once) &&
                has_higher_priority(&policy, once, once_later));
}

static void old_uses_decay(void **)
{
    qp_eviction_policy policy = {.kind = QP_EVICTION_FREQUENCY};
    qp_usage steady = {}, idle = {}, new_entry = {};
    use_in_frames(&policy, &steady, 100);
    idle = (qp_usage){steady.last_use_time, steady.frequency - 4};
    use_in_frames(&policy, &steady, 20);
    record_use(&policy, &new_entry);
    assert_true(has_higher_priority(&policy, idle, new_entry));

    use_in_frames(&policy, &steady, 500);
    new_entry = (qp_usage){};
    record_use(&policy, &new_entry);
    assert_true(has_higher_priority(&policy, new_entry, idle));
}

static void a_new_working_set_outranks_the_old_one_from_its_second_frame(void **)
{
    qp_eviction_policy policy = {.kind = QP_EVICTION_FREQUENCY};
    qp_usage old_entry = {}, new_entry = {};
    use_in_frames(&policy, &old_entry, 1000);
    use_in_frames(&policy, &new_entry, 1);
    assert_true(has_higher_priority(&policy, new_entry, old_entry));
}

static void a_ghost_restores_the_frequency_after_eviction(void **state)
{
    fixture *f = *state;
    qp_eviction_policy policy = {.kind = QP_EVICTION_FREQUENCY};
    qp_usage usage = {};
    use_in_frames(&policy, &usage, 5);
    assert_ok(f, qp_policy_save_ghost(f->ctx, &policy, (qp_key){1, 2}, usage, 10));
    assert_true(qp_policy_restore_usage(&policy, (qp_key){1, 2}).frequency == usage.frequency);
    for (uint64_t other_key = 3; other_key < 1000; other_key++)
        assert_true(qp_policy_restore_usage(&policy, (qp_key){1, other_key}).frequency == 0);
    qp_policy_release(f->ctx, &policy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lru_ranks_by_recency_and_frequency_by_use_count),
        cmocka_unit_test(probation_evicts_the_newest_single_use_entry_first),
        cmocka_unit_test(old_uses_decay),
        cmocka_unit_test(a_new_working_set_outranks_the_old_one_from_its_second_frame),
        fixture_test(a_ghost_restores_the_frequency_after_eviction),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
