// Bounds-checked reads from an OpenType table, which may be corrupt. Every `offset` is in bytes
// from the start of the table.
#ifndef QP_FONT_OT_TABLE_H
#define QP_FONT_OT_TABLE_H

#include <hb.h>
#include <stddef.h>
#include <stdint.h>

/// A null offset resolves to this value. It lies past any table, where every read returns 0.
static constexpr size_t QP_OT_NULL_OFFSET = SIZE_MAX / 2;

typedef struct qp_ot_table {
    const uint8_t *bytes;
    size_t length;
} qp_ot_table;

static inline qp_ot_table qp_ot_table_from_blob(hb_blob_t *blob)
{
    return (qp_ot_table){(const uint8_t *)hb_blob_get_data(blob, nullptr),
                         hb_blob_get_length(blob)};
}

/// Returns the big-endian 16-bit value at `offset`, or 0 if `offset` is out of bounds.
static inline size_t qp_ot_read_u16be(qp_ot_table table, size_t offset)
{
    return offset + 2 <= table.length ? (size_t)table.bytes[offset] << 8 | table.bytes[offset + 1]
                                      : 0;
}

/// Resolves the Offset16 field at `field_offset`, which is relative to `base`.
static inline size_t qp_ot_resolve_offset(qp_ot_table table, size_t base, size_t field_offset)
{
    const size_t relative_offset = qp_ot_read_u16be(table, field_offset);
    return relative_offset ? base + relative_offset : QP_OT_NULL_OFFSET;
}

/// Returns the big-endian value of 1 to 4 bytes at `offset`, or 0 if it is out of bounds.
static inline size_t qp_ot_read_unsigned(qp_ot_table table, size_t offset, size_t byte_count)
{
    size_t value = 0;
    for (size_t i = 0; offset + byte_count <= table.length && i < byte_count; i++)
        value = value << 8 | table.bytes[offset + i];
    return value;
}

/// Reads like qp_ot_read_unsigned(), in two's complement.
static inline double qp_ot_read_signed(qp_ot_table table, size_t offset, size_t byte_count)
{
    const size_t sign_bit = (size_t)1 << (8 * byte_count - 1);
    return (double)(qp_ot_read_unsigned(table, offset, byte_count) ^ sign_bit) - (double)sign_bit;
}

/// Resolves an Offset24 or an Offset32 field. A null field resolves to the end of the table.
static inline size_t qp_ot_resolve_wide_offset(qp_ot_table table, size_t base, size_t field_offset,
                                               size_t byte_count)
{
    const size_t relative_offset = qp_ot_read_unsigned(table, field_offset, byte_count);
    return relative_offset && relative_offset < table.length ? base + relative_offset
                                                             : table.length;
}

#endif
