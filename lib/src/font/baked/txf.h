// Reads Mark Kilgard's TXF: a header, glyph records, and one 8-bit or 1-bit page stored bottom-up.
#ifndef QP_FONT_BAKED_TXF_H
#define QP_FONT_BAKED_TXF_H

#include "font/baked/bitmap_font.h"

bool qp_is_txf(qp_byte_span file);

/// Fills and finalizes `font`.
qp_status qp_read_txf(qp_bitmap_font *font, qp_byte_span file);

#endif
