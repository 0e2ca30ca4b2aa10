// The set of code points to bake.
#ifndef QH_BAKE_CHARSET_H
#define QH_BAKE_CHARSET_H

#include "support/error.h"

#include <stddef.h>
#include <stdint.h>

static constexpr int QH_CODE_POINT_COUNT = 0x110000;

/// A zeroed set is empty. Control characters, surrogates and U+FEFF are never added.
typedef struct qh_charset {
    uint8_t bits[QH_CODE_POINT_COUNT / 8];
} qh_charset;

/// Adds the code points from `first` to `last`, inclusive.
void qh_charset_add_range(qh_charset *charset, uint32_t first, uint32_t last);

/// Parses a `list` such as "32-126, 0x400-0x4ff, U+20AC".
bool qh_charset_add_ranges(qh_charset *charset, const char *list, qh_error *error);

/// Adds the characters of `utf8`. A base and its combining marks are added as the precomposed
/// character, if one exists. `source_name` is the prefix of error messages.
bool qh_charset_add_text(qh_charset *charset, const char *utf8, size_t size,
                         const char *source_name, qh_error *error);

static inline bool qh_charset_has_code_point(const qh_charset *charset, uint32_t code_point)
{
    return charset->bits[code_point / 8] >> code_point % 8 & 1;
}

#endif
