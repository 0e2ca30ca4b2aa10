// Converts the ids of a BMFont that was exported in a Windows character set to Unicode.
#ifndef QP_FONT_BAKED_BMFONT_CHARSET_H
#define QP_FONT_BAKED_BMFONT_CHARSET_H

#include "font/baked/bitmap_font.h"

// Both functions return the name of an ICU converter, or NULL if the ids need no conversion.

/// `name` is a Windows name such as RUSSIAN, or a standard one such as ISO-8859-2.
const char *qp_bmfont_find_charset_by_name(qp_byte_span name);
const char *qp_bmfont_find_charset_by_id(int windows_id);

/// Converts the code points of the glyphs and kerning pairs of `font`, before it is finalized.
qp_status qp_bmfont_convert_charset(qp_bitmap_font *font, const char *converter_name);

#endif
