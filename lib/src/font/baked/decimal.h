// A decimal number parser. strtod() is unsuitable: it depends on the locale and requires a NUL.
#ifndef QP_FONT_BAKED_DECIMAL_H
#define QP_FONT_BAKED_DECIMAL_H

#include "font/baked/byte_span.h"

/// Parses all of `text` as a finite number, whose decimal separator may be a point or a comma.
bool qp_parse_decimal(qp_byte_span text, double *out);

#endif
