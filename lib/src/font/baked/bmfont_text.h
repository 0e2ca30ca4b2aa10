// Parses BMFont's text encoding: each line is a tag name followed by key=value or key="value".
#ifndef QP_FONT_BAKED_BMFONT_TEXT_H
#define QP_FONT_BAKED_BMFONT_TEXT_H

#include "font/baked/bmfont_descriptor.h"

/// `descriptor->font->line_number` must be the line on which `text` starts.
qp_status qp_bmfont_parse_text(qp_bmfont_descriptor *descriptor, qp_byte_span text);

#endif
