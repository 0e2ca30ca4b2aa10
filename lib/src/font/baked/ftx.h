// Reads FTX: a name, a header, 94 glyph records, and one luminance-alpha page stored bottom-up.
#ifndef QP_FONT_BAKED_FTX_H
#define QP_FONT_BAKED_FTX_H

#include "font/baked/bitmap_font.h"

/// FTX has no signature, so this tests for a name followed by a plausible header, which no other
/// font format starts with.
bool qp_is_ftx(qp_byte_span file);

/// Fills and finalizes `font`.
qp_status qp_read_ftx(qp_bitmap_font *font, qp_byte_span file);

#endif
