#include "shape/admission.h"

#include "base/table.h"

static constexpr int RESERVE = 8192 * QP_COST_PER_BYTE;
/// A run with a miss earns its shaping cost divided by this.
static constexpr int MISS_CREDIT_DIVISOR = 48;
/// A shorter word recurs by chance, even in random text.
static constexpr int MIN_WORD_CHARS = 4;
/// A program may measure a text and then draw it, so only a third occurrence shows repetition.
static constexpr uint16_t MAX_OCCURRENCE_COUNT = 3;

static bool is_long_word(qp_slice word)
{
    const int bytes_per_char = 1 + U8_COUNT_TRAIL_BYTES(word.text[word.start]);
    return word.end - word.start >= (uint32_t)(MIN_WORD_CHARS * bytes_per_char);
}

// Records an occurrence of `word`, and returns whether it repeats.
static bool record_word(qp_cache_admission *admission, qp_slice word)
{
    constexpr size_t ENTRY_COUNT = sizeof admission->recent_words / sizeof(uint16_t);
    const qp_key hash = qp_hash_bytes(word.text + word.start, word.end - word.start);
    uint16_t *entry = &admission->recent_words[hash.low % ENTRY_COUNT];
    // The count is in the low bits of the entry.
    const uint16_t saturated = (uint16_t)(hash.high | MAX_OCCURRENCE_COUNT);
    if ((*entry | MAX_OCCURRENCE_COUNT) != saturated)
        *entry = saturated ^ MAX_OCCURRENCE_COUNT;
    if (*entry != saturated)
        ++*entry;
    return *entry == saturated;
}

void qp_admission_credit_miss(qp_cache_admission *admission)
{
    const qp_slice run = admission->uncredited_text;
    if (run.start == run.end)
        return;
    admission->uncredited_text.start = run.end;
    admission->credit += qp_get_shaping_cost(run) / MISS_CREDIT_DIVISOR;
    if (admission->is_reshaping)
        return;
    for (qp_slice word = run; word.start < run.end; word.start = word.end + 1) {
        const uint8_t *space = memchr(run.text + word.start, ' ', run.end - word.start);
        word.end = space ? (uint32_t)(space - run.text) : run.end;
        if (is_long_word(word) && record_word(admission, word))
            admission->credit += qp_get_shaping_cost(word) - QP_SHAPE_CALL_COST;
    }
}

void qp_admission_use_reserve(qp_cache_admission *admission, int64_t amount)
{
    const int64_t remaining = RESERVE - admission->used_reserve;
    amount = amount < remaining ? amount : remaining;
    admission->used_reserve += amount;
    admission->credit += amount;
}

bool qp_admission_try_charge(qp_cache_admission *admission, int64_t cost)
{
    qp_admission_credit_miss(admission);
    if (!qp_admission_has_memory(admission) || admission->credit < 0)
        return false;
    admission->credit -= cost;
    return true;
}

bool qp_admission_try_save_up(qp_cache_admission *admission, int64_t cost)
{
    if (!qp_admission_try_charge(admission, 0))
        return false;
    const int64_t total = admission->savings + admission->credit;
    const bool is_admitted = total >= cost;
    admission->savings = is_admitted ? 0 : total;
    admission->credit = is_admitted ? total - cost : 0;
    return is_admitted;
}
