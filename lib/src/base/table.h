// The open-addressing hash table of every cache. It maps a 128-bit key to an index into the
// cache's own array.
#ifndef QP_BASE_TABLE_H
#define QP_BASE_TABLE_H

#include "base/context.h"

/// The invalid index.
#define QP_NONE UINT32_MAX

/// A key holds either an entry's identifying fields, or a hash whose collisions are negligible.
typedef struct qp_key {
    uint64_t low, high;
} qp_key;

typedef struct qp_table_bucket {
    qp_key key;
    uint32_t value; ///< QP_NONE in an empty bucket.
} qp_table_bucket;

/// A zeroed table is empty. Release `buckets` with qp_free().
typedef struct qp_table {
    qp_table_bucket *buckets;
    size_t count, capacity; ///< `capacity` is a power of two, and at least twice `count`.
} qp_table;

qp_key qp_hash_bytes(const void *bytes, size_t byte_count);

static inline bool qp_key_equals(qp_key a, qp_key b)
{
    return a.low == b.low && a.high == b.high;
}

static inline uint32_t qp_hash_key(qp_key key)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    const uint64_t mixed = (key.low ^ key.high * golden_ratio) * golden_ratio;
    return (uint32_t)((mixed ^ mixed >> 32) * golden_ratio >> 32);
}

/// Returns the bucket that holds `key`, or the empty one for it. `table->capacity` must not be 0.
static inline qp_table_bucket *qp_table_probe(const qp_table *table, qp_key key)
{
    for (size_t i = qp_hash_key(key);; i++) {
        qp_table_bucket *bucket = &table->buckets[i & (table->capacity - 1)];
        if (qp_key_equals(bucket->key, key) || bucket->value == QP_NONE)
            return bucket;
    }
}

/// Returns the value of `key`, or QP_NONE.
static inline uint32_t qp_table_find(const qp_table *table, qp_key key)
{
    return table->buckets ? qp_table_probe(table, key)->value : QP_NONE;
}

/// Grows `table` if necessary, so that the next qp_table_put() cannot fail.
qp_status qp_table_reserve(qp_context *ctx, qp_table *table);
qp_status qp_table_put(qp_context *ctx, qp_table *table, qp_key key, uint32_t value);
void qp_table_remove(qp_table *table, qp_key key);
void qp_table_clear(qp_table *table);

#endif
