// Reads AngelCode's BMFont: a descriptor in text, XML, JSON or binary encoding, and its pages.
#ifndef QP_FONT_BAKED_BMFONT_H
#define QP_FONT_BAKED_BMFONT_H

#include "font/baked/bitmap_font.h"

bool qp_is_bmfont(qp_byte_span file);

/// Fills and finalizes `font`. Page files are resolved relative to `path`, so the call fails if
/// `path` is NULL.
qp_status qp_read_bmfont(qp_bitmap_font *font, qp_byte_span file, const char *path);

#endif
