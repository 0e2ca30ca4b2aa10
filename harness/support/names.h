// Parses enumerator names from user input, and suggests a correction for a misspelled name.
#ifndef QH_SUPPORT_NAMES_H
#define QH_SUPPORT_NAMES_H

#include "support/error.h"

#include <stddef.h>

/// Finds the candidate that is closest to `input`, among those that are near enough to be a
/// misspelling. Initialize only `input`, then add each valid name.
typedef struct qh_name_suggestion {
    const char *input;
    const char *best_match; ///< NULL if no candidate is near.
    size_t distance;        ///< The weighted edit distance from `input` to `best_match`.
} qh_name_suggestion;

void qh_name_suggestion_add_candidate(qh_name_suggestion *suggestion, const char *name);

/// Returns the clause `; did you mean "NAME"?`, or an empty message if `name` is NULL.
qh_error qh_format_suggestion(const char *name);

/// Returns the name of an enumerator, or NULL if `value` exceeds the last one. Enumerators start at
/// 0.
typedef const char *(*qh_enum_name_fn)(int value);

/// Defines the qh_enum_name_fn `wrapper` from a function whose parameter has the enumeration type.
#define QH_DEFINE_ENUM_NAME_FN(wrapper, function)                                                  \
    static const char *wrapper(int value)                                                          \
    {                                                                                              \
        return (function)((unsigned)value);                                                        \
    }

/// Finds the enumerator named `input`. The error says "unknown `kind`" and lists the valid names.
bool qh_parse_enum_name(qh_enum_name_fn get_name, const char *kind, const char *input, int *value,
                        qh_error *error);

#endif
