// Loads the page images of a BMFont, and interprets their channels as the descriptor declares.
#ifndef QP_FONT_BAKED_BMFONT_PAGES_H
#define QP_FONT_BAKED_BMFONT_PAGES_H

#include "font/baked/bmfont_descriptor.h"

/// Adds the pages to the font without their texels. A page that no glyph uses is not opened.
qp_status qp_bmfont_add_pages(const qp_bmfont_descriptor *descriptor);

/// Decodes the texels of the pages that qp_bmfont_add_pages() added.
qp_status qp_bmfont_decode_pages(const qp_bmfont_descriptor *descriptor);

#endif
