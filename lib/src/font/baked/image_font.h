// Builds a bitmap font from the caller's image and glyph table.
#ifndef QP_FONT_BAKED_IMAGE_FONT_H
#define QP_FONT_BAKED_IMAGE_FONT_H

#include "font/baked/bitmap_font.h"

#include <quadproof/font.h>

/// Fills and finalizes `font`.
qp_status qp_read_image_font(qp_bitmap_font *font, const qp_image_font_desc *desc);

#endif
