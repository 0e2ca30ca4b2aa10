#include "atlas/eviction_policy.h"

#include <math.h>

static constexpr int HALF_LIFE_FRAMES = 48;
static constexpr int GHOSTS_PER_ENTRY = 8;

/// The age advances by this many half-lives when the mean frequency halves from frame to frame.
static constexpr int WORKING_SET_CHANGE_HALF_LIVES = 16;

/// Within one working set, the mean frequency can drop to this fraction of the previous frame's.
static constexpr double STEADY_STATE_RATIO = 0.9;

/// This offset keeps every frequency above 0, which denotes an entry with no uses.
static constexpr double INITIAL_AGE = 1;

void qp_policy_release(qp_context *ctx, qp_eviction_policy *policy)
{
    qp_free(ctx, policy->ghosts);
}

double qp_policy_compute_priority(const qp_eviction_policy *policy, qp_usage usage)
{
    if (policy->kind == QP_EVICTION_LRU) {
        const bool is_on_probation = policy->uses_probation && usage.frequency < 2;
        return (is_on_probation ? -1 : 1) * (double)usage.last_use_time;
    }
    // Entries outside the current working set are evicted first, whatever their frequency.
    const bool is_in_working_set = usage.last_use_time > policy->working_set_start_time;
    return is_in_working_set ? usage.frequency : -1 / usage.frequency;
}

void qp_policy_count_use(qp_eviction_policy *policy, qp_usage *usage)
{
    if (policy->kind == QP_EVICTION_LRU) {
        usage->frequency++;
        return;
    }
    const double now = INITIAL_AGE + policy->age;
    const double prior_use_count = usage->frequency > 0 ? exp2(usage->frequency - now) : 0;
    usage->frequency = now + log2(prior_use_count + 1);
    policy->frequency_sum += prior_use_count;
    policy->used_entry_count++;
}

void qp_policy_end_frame(qp_eviction_policy *policy, uint64_t frame_start_time)
{
    if (policy->used_entry_count == 0)
        return;
    // A sharp drop in the mean frequency indicates a new working set. The old counts then predict
    // nothing, so they decay in one step and recency dominates until new counts accumulate.
    const double mean_frequency = policy->frequency_sum / (double)policy->used_entry_count;
    const double threshold = STEADY_STATE_RATIO * policy->previous_mean_frequency;
    const double log2_drop =
        mean_frequency < threshold ? fmin(log2(threshold / mean_frequency), 1) : 0;
    const double age_step = 1.0 / HALF_LIFE_FRAMES + WORKING_SET_CHANGE_HALF_LIVES * log2_drop;
    policy->age += age_step;
    if (log2_drop > 0)
        policy->working_set_start_time = frame_start_time;
    policy->previous_mean_frequency = mean_frequency * exp2(-age_step);
    policy->frequency_sum = 0;
    policy->used_entry_count = 0;
}

qp_status qp_policy_save_ghost(qp_context *ctx, qp_eviction_policy *policy, qp_key key,
                               qp_usage usage, size_t resident_count)
{
    if (policy->kind == QP_EVICTION_LRU && !policy->uses_probation)
        return QP_OK;
    if (policy->ghost_capacity < GHOSTS_PER_ENTRY * resident_count) {
        const size_t capacity = GHOSTS_PER_ENTRY * resident_count * 2;
        qp_ghost *ghosts = qp_alloc(ctx, capacity * sizeof *ghosts);
        if (!ghosts)
            return QP_ERR_NO_MEMORY;
        qp_free(ctx, policy->ghosts);
        policy->ghosts = ghosts;
        policy->ghost_capacity = capacity;
    }
    const uint32_t key_hash = qp_hash_key(key);
    policy->ghosts[key_hash % policy->ghost_capacity] = (qp_ghost){key_hash, usage.frequency};
    return QP_OK;
}

qp_usage qp_policy_restore_usage(const qp_eviction_policy *policy, qp_key key)
{
    if (!policy->ghosts)
        return (qp_usage){};
    const uint32_t key_hash = qp_hash_key(key);
    const qp_ghost ghost = policy->ghosts[key_hash % policy->ghost_capacity];
    return (qp_usage){.frequency = ghost.key_hash == key_hash ? ghost.frequency : 0};
}
