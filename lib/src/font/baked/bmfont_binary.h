// Parses BMFont's binary encoding, version 3: little-endian blocks, each with a type and a length.
#ifndef QP_FONT_BAKED_BMFONT_BINARY_H
#define QP_FONT_BAKED_BMFONT_BINARY_H

#include "font/baked/bmfont_descriptor.h"

qp_status qp_bmfont_parse_binary(qp_bmfont_descriptor *descriptor, qp_byte_span file);

#endif
