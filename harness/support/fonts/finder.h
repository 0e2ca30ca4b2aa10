// Resolves a font name to a file. A font that is not found is an error, never substituted.
#ifndef QH_SUPPORT_FONTS_FINDER_H
#define QH_SUPPORT_FONTS_FINDER_H

#include "support/error.h"

#include <limits.h>

typedef struct qh_font_file {
    char path[PATH_MAX];
    int index; ///< The face and named instance that have the requested name; see qp_font_desc.
} qh_font_file;

/// A finder lists the installed fonts on first use. That is slow, so callers should reuse a finder.
typedef struct qh_font_finder qh_font_finder;

qh_font_finder *qh_font_finder_create(void);
void qh_font_finder_destroy(qh_font_finder *finder);

/// Tries `name` as a path relative to `directory` (NULL selects the working directory), then as the
/// file name, family and style, family, or full name of an installed font. A family selects its
/// most regular face. The error message suggests an installed name that is near.
bool qh_font_finder_find_file(qh_font_finder *finder, const char *name, const char *directory,
                              qh_font_file *out, qh_error *error);

#endif
