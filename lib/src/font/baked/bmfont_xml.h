// Parses BMFont's XML encoding with expat.
#ifndef QP_FONT_BAKED_BMFONT_XML_H
#define QP_FONT_BAKED_BMFONT_XML_H

#include "font/baked/bmfont_descriptor.h"

/// `descriptor->font->line_number` must be the line on which `text` starts.
qp_status qp_bmfont_parse_xml(qp_bmfont_descriptor *descriptor, qp_byte_span text);

#endif
