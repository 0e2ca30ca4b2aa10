// The admission policy of the shape cache. An insertion costs several times as much as shaping the
// same text, so insertions spend credit, which has four sources:
//
//   - A run that the cache serves earns part of the time that it saved.
//   - Any other run earns a small fraction of its shaping time, which bounds the slowdown of text
//     that never repeats.
//   - A word of such a run earns much more if it occurred recently, because it will probably recur.
//   - A finite reserve lets a cold cache fill quickly while its entries are being reused.
#ifndef QP_SHAPE_ADMISSION_H
#define QP_SHAPE_ADMISSION_H

#include "shape/shaper.h"

/// Costs are in units of the time to shape one byte of text, divided by this.
static constexpr int QP_COST_PER_BYTE = 32;
static constexpr int QP_SHAPE_CALL_COST = 10 * QP_COST_PER_BYTE;
static constexpr int QP_MAX_CREDIT = (1 << 14) * QP_COST_PER_BYTE;
static constexpr int QP_MAX_SHAPE_CACHE_BYTES = 7 << 20;

/// What is needed to insert an entry, and the budgets that all font caches share. It is zeroed at
/// first, except for `shaper`.
typedef struct qp_cache_admission {
    qp_shaper *shaper;
    const qp_shape_params *params; ///< Must equal the parameters of the font cache in use.
    qp_slice uncredited_text;      ///< The current run, or empty once it has earned its credit.
    bool is_reshaping;             ///< The current run is part of text that has just been shaped.
    int64_t credit;                ///< Insertions pause while this is negative.
    int64_t used_reserve;
    int64_t savings;   ///< Credit that is set aside by qp_admission_try_save_up().
    size_t used_bytes; ///< An estimate. Insertions also stop at QP_MAX_SHAPE_CACHE_BYTES.
    /// A direct-mapped table of recent words, each as a hash tag and an occurrence count.
    uint16_t recent_words[1 << 13];
} qp_cache_admission;

static inline int64_t qp_get_shaping_cost(qp_slice text)
{
    return QP_SHAPE_CALL_COST + (int64_t)QP_COST_PER_BYTE * (text.end - text.start);
}

static inline bool qp_admission_has_memory(const qp_cache_admission *admission)
{
    return admission->used_bytes < QP_MAX_SHAPE_CACHE_BYTES;
}

/// Adds the credit of the current run, which has a miss. Further calls for that run do nothing.
void qp_admission_credit_miss(qp_cache_admission *admission);

/// Adds the credit of `run`, which the cache has served.
static inline void qp_admission_credit_hit(qp_cache_admission *admission, qp_slice run)
{
    const int64_t credit = admission->credit + qp_get_shaping_cost(run) / 2;
    admission->credit = credit < QP_MAX_CREDIT ? credit : QP_MAX_CREDIT;
}

/// Moves `amount`, or what remains of the reserve, to the credit.
void qp_admission_use_reserve(qp_cache_admission *admission, int64_t amount);

/// Returns whether an insertion is admitted and, if so, charges `cost`.
bool qp_admission_try_charge(qp_cache_admission *admission, int64_t cost);

/// Works like qp_admission_try_charge() for a `cost` that is too large to go into debt for. A
/// rejection sets the available credit aside, so that cheaper insertions cannot starve this one.
bool qp_admission_try_save_up(qp_cache_admission *admission, int64_t cost);

#endif
