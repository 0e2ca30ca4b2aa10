// Searches for the page size that fits a font size, or the font size that fits a page size.
#ifndef QH_BAKE_FIT_H
#define QH_BAKE_FIT_H

#include "bake/format.h"

/// Sizes and packs `font` for `format`. A `size_px` of 0 selects the largest integer size that fits
/// one page, and a `page_px` of 0 selects the smallest page that fits. At most one may be 0.
bool qh_baked_font_fit_pages(qh_baked_font *font, const qh_bake_format *format, float size_px,
                             int page_px, qh_error *error);

#endif
