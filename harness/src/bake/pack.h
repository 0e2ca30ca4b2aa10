// Rasterizes the glyphs of a baked font and packs them into pages.
#ifndef QH_BAKE_PACK_H
#define QH_BAKE_PACK_H

#include "bake/baked_font.h"

typedef enum qh_pack_status {
    QH_PACK_OK,
    QH_PACK_OVERFLOW, ///< The glyphs do not fit. The error is not set.
    QH_PACK_ERROR,
} qh_pack_status;

/// Replaces the pages of `font` with at most `max_pages` square pages, and sets the page, rectangle
/// and bearing of each glyph. Color glyphs and coverage glyphs get separate pages.
qh_pack_status qh_baked_font_pack_glyphs(qh_baked_font *font, int page_px, int max_pages,
                                         qh_error *error);

#endif
