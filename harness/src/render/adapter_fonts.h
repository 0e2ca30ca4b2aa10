// Numbers the font files that a scene passes to an adapter.
#ifndef QH_RENDER_ADAPTER_FONTS_H
#define QH_RENDER_ADAPTER_FONTS_H

#include "support/fonts/cache.h"
#include "support/memory.h"

#include <quadproof/adapter.h>

typedef struct qh_font_mapping {
    const qp_font *font;
    uint32_t file_index;
} qh_font_mapping;

/// A zeroed struct is an empty table.
typedef struct qh_adapter_fonts {
    QH_ARRAY(qp_adapter_font) files; ///< The distinct faces. The table owns their paths.
    QH_ARRAY(qh_font_mapping) mappings;
} qh_adapter_fonts;

/// Writes the index of `font` in `fonts->files` to `file_index`, and adds the font if it is new. If
/// a path and a face index cannot describe the font to any renderer, the function returns false and
/// writes why to `reason`.
bool qh_adapter_fonts_add(qh_adapter_fonts *fonts, const qh_font_cache *cache, const qp_font *font,
                          uint32_t *file_index, qh_error *reason);

void qh_adapter_fonts_free(qh_adapter_fonts *fonts);

#endif
