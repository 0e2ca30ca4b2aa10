// Parses a font descriptor in JSON with Jansson: BMFont's tags as objects, or an atlas layout.
#ifndef QP_FONT_BAKED_BMFONT_JSON_H
#define QP_FONT_BAKED_BMFONT_JSON_H

#include "font/baked/bmfont_descriptor.h"

/// `descriptor->font->line_number` must be the line on which `text` starts.
qp_status qp_bmfont_parse_json(qp_bmfont_descriptor *descriptor, qp_byte_span text);

#endif
