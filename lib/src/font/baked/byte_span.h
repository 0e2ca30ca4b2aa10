// A read-only range of bytes, and the primitives that the baked font parsers read it with.
#ifndef QP_FONT_BAKED_BYTE_SPAN_H
#define QP_FONT_BAKED_BYTE_SPAN_H

#include <stdint.h>
#include <string.h>

typedef struct qp_byte_span {
    const uint8_t *bytes;
    size_t size;
} qp_byte_span;

static inline bool qp_byte_span_starts_with(qp_byte_span span, const char *prefix)
{
    return span.size >= strlen(prefix) && memcmp(span.bytes, prefix, strlen(prefix)) == 0;
}

static inline qp_byte_span qp_byte_span_from_string(const char *string)
{
    return (qp_byte_span){(const uint8_t *)string, strlen(string)};
}

/// Compares in ASCII, whatever the locale. `word` must consist of letters and digits.
static inline bool qp_byte_span_equals_ignoring_case(qp_byte_span span, const char *word)
{
    constexpr int CASE_BIT = 0x20;
    if (span.size != strlen(word))
        return false;
    for (size_t i = 0; i < span.size; i++)
        if ((span.bytes[i] | CASE_BIT) != (word[i] | CASE_BIT))
            return false;
    return true;
}

/// Ignores case. `extension` has no dot, and `path` may be NULL.
static inline bool qp_path_has_extension(const char *path, const char *extension)
{
    const char *dot = path ? strrchr(path, '.') : nullptr;
    return dot && qp_byte_span_equals_ignoring_case(qp_byte_span_from_string(dot + 1), extension);
}

/// Removes the first `size` bytes from `span`, which must have that many, and returns them.
static inline qp_byte_span qp_byte_span_take_prefix(qp_byte_span *span, size_t size)
{
    const qp_byte_span prefix = {span->bytes, size};
    *span = (qp_byte_span){span->bytes + size, span->size - size};
    return prefix;
}

static inline uint32_t qp_read_unsigned(const uint8_t *bytes, int byte_count, bool is_big_endian)
{
    uint32_t value = 0;
    for (int i = 0; i < byte_count; i++)
        value = value << 8 | bytes[is_big_endian ? i : byte_count - 1 - i];
    return value;
}

static inline uint16_t qp_read_u16_le(const uint8_t *bytes)
{
    return (uint16_t)qp_read_unsigned(bytes, 2, false);
}

static inline int16_t qp_read_i16_le(const uint8_t *bytes)
{
    return (int16_t)qp_read_u16_le(bytes);
}

static inline int32_t qp_read_i32_le(const uint8_t *bytes)
{
    return (int32_t)qp_read_unsigned(bytes, 4, false);
}

#endif
