#include "base/table.h"

#include <string.h>
#include <xxhash.h>

static constexpr int INITIAL_CAPACITY = 64;
static constexpr int SPARSE_CAPACITY_LIMIT = 8192;

qp_key qp_hash_bytes(const void *bytes, size_t byte_count)
{
    const XXH128_hash_t hash = XXH3_128bits(bytes, byte_count);
    return (qp_key){hash.low64, hash.high64};
}

qp_status qp_table_reserve(qp_context *ctx, qp_table *table)
{
    // Each collision is a mispredicted branch, so small tables keep a load factor of 1/8.
    if (table->count < table->capacity / (table->capacity < SPARSE_CAPACITY_LIMIT ? 8 : 2))
        return QP_OK;
    qp_table grown = {.capacity = table->capacity ? table->capacity * 2 : INITIAL_CAPACITY};
    grown.buckets = qp_realloc(ctx, nullptr, grown.capacity * sizeof *grown.buckets);
    if (!grown.buckets)
        return QP_ERR_NO_MEMORY;
    qp_table_clear(&grown);
    for (size_t i = 0; i < table->capacity; i++)
        if (table->buckets[i].value != QP_NONE)
            *qp_table_probe(&grown, table->buckets[i].key) = table->buckets[i];
    grown.count = table->count;
    qp_free(ctx, table->buckets);
    *table = grown;
    return QP_OK;
}

qp_status qp_table_put(qp_context *ctx, qp_table *table, qp_key key, uint32_t value)
{
    QP_TRY(qp_table_reserve(ctx, table));
    qp_table_bucket *bucket = qp_table_probe(table, key);
    table->count += bucket->value == QP_NONE;
    *bucket = (qp_table_bucket){key, value};
    return QP_OK;
}

void qp_table_remove(qp_table *table, qp_key key)
{
    if (qp_table_find(table, key) == QP_NONE)
        return;
    // Backward-shift deletion keeps each probe sequence contiguous, so no tombstones are needed.
    const size_t mask = table->capacity - 1;
    size_t hole = (size_t)(qp_table_probe(table, key) - table->buckets);
    for (size_t i = (hole + 1) & mask; table->buckets[i].value != QP_NONE; i = (i + 1) & mask) {
        const size_t probe_distance = (i - qp_hash_key(table->buckets[i].key)) & mask;
        if (probe_distance >= ((i - hole) & mask)) {
            table->buckets[hole] = table->buckets[i];
            hole = i;
        }
    }
    table->buckets[hole].value = QP_NONE;
    table->count--;
}

void qp_table_clear(qp_table *table)
{
    if (table->buckets)
        memset(table->buckets, 0xff, table->capacity * sizeof *table->buckets);
    table->count = 0;
}
