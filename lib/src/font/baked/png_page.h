// Reads font pages from PNG files. It uses libpng's full API to get the stored values, because the
// simplified API would apply gamma correction.
#ifndef QP_FONT_BAKED_PNG_PAGE_H
#define QP_FONT_BAKED_PNG_PAGE_H

#include "font/baked/bitmap_font.h"

/// Decodes `file` into `page` or, if `page` is NULL, adds a page of the image's size to `font`.
/// `path` is used in error messages.
qp_status qp_read_png_page(qp_bitmap_font *font, const char *path, qp_byte_span file,
                           qp_font_page *page);

#endif
