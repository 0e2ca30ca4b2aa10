// Eviction policies compute each entry's priority from its uses, independently of its position.
#ifndef QP_ATLAS_EVICTION_POLICY_H
#define QP_ATLAS_EVICTION_POLICY_H

#include "base/table.h"

#include <quadproof/atlas.h>

typedef struct qp_usage {
    uint64_t last_use_time; ///< The slot cache sets this field from its LRU clock.
    /// Under LRU, this is the number of frames that used the entry. Under QP_EVICTION_FREQUENCY, it
    /// is log2 of the sum of 2^age over those frames. Later uses weigh more, so earlier ones decay
    /// without any update to the entries.
    double frequency;
} qp_usage;

/// The frequency of an evicted entry.
typedef struct qp_ghost {
    uint32_t key_hash;
    double frequency; ///< The frequency is 0 in an unused ghost.
} qp_ghost;

/// To initialize a policy, set `kind` and `uses_probation`, and zero the rest.
typedef struct qp_eviction_policy {
    qp_eviction kind;
    /// Under LRU, entries that only one frame has used are on probation: they have negative
    /// priorities, and the newest is evicted first. Most run bitmaps are never reused, and the
    /// texels of the newest are still in the CPU cache.
    bool uses_probation;
    double age; ///< The elapsed time in half-lives.
    /// The sum of the decayed prior use counts of the entries that the current frame has used.
    double frequency_sum;
    size_t used_entry_count;        ///< The number of terms in `frequency_sum`.
    double previous_mean_frequency; ///< The previous frame's mean of those terms, decayed.
    /// The time on the LRU clock at which the last frame that changed the working set began.
    uint64_t working_set_start_time;
    qp_ghost *ghosts; ///< A direct-mapped table, in which one ghost may overwrite another.
    size_t ghost_capacity;
} qp_eviction_policy;

void qp_policy_release(qp_context *ctx, qp_eviction_policy *policy);

/// The entry with the lowest priority is evicted first.
double qp_policy_compute_priority(const qp_eviction_policy *policy, qp_usage usage);

/// Counts an entry's first use in a frame. Later uses in that frame cannot miss, so do not count
/// them.
void qp_policy_count_use(qp_eviction_policy *policy, qp_usage *usage);

/// Advances `policy->age`, and detects whether the frame has changed the working set.
void qp_policy_end_frame(qp_eviction_policy *policy, uint64_t frame_start_time);

/// Saves the frequency of an evicted entry. Otherwise a frequently used entry that was evicted once
/// could never outrank those that stayed resident. `resident_count` sizes the table of ghosts.
qp_status qp_policy_save_ghost(qp_context *ctx, qp_eviction_policy *policy, qp_key key,
                               qp_usage usage, size_t resident_count);

/// Returns the initial usage of a new entry, with the frequency of its ghost if it has one.
qp_usage qp_policy_restore_usage(const qp_eviction_policy *policy, qp_key key);

#endif
