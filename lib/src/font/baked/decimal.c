#include "font/baked/decimal.h"

#include <math.h>

/// Consumes the first byte of `text` if it is one of `characters`.
static bool accept_character(qp_byte_span *text, const char *characters)
{
    if (!text->size || !*text->bytes || !strchr(characters, *text->bytes))
        return false;
    qp_byte_span_take_prefix(text, 1);
    return true;
}

static double read_sign(qp_byte_span *text)
{
    const bool is_negative = qp_byte_span_starts_with(*text, "-");
    accept_character(text, "+-");
    return is_negative ? -1 : 1;
}

/// Appends the leading digits of `text` to `value`, and returns their count.
static double read_digits(qp_byte_span *text, double *value)
{
    size_t count = 0;
    for (; count < text->size && text->bytes[count] >= '0' && text->bytes[count] <= '9'; count++)
        *value = *value * 10 + (text->bytes[count] - '0');
    qp_byte_span_take_prefix(text, count);
    return (double)count;
}

bool qp_parse_decimal(qp_byte_span text, double *out)
{
    double mantissa = 0, exponent = 0;
    const double sign = read_sign(&text), integer_digits = read_digits(&text, &mantissa);
    const double fraction_digits =
        accept_character(&text, ".,") ? read_digits(&text, &mantissa) : 0;
    if (accept_character(&text, "eE")) {
        const double exponent_sign = read_sign(&text);
        if (read_digits(&text, &exponent) == 0)
            return false;
        exponent *= exponent_sign;
    }
    *out = sign * (fraction_digits == exponent ? mantissa
                                               : mantissa / pow(10, fraction_digits - exponent));
    return integer_digits + fraction_digits > 0 && !text.size && isfinite(*out);
}
