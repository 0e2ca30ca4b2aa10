// Reads the JSON layout that msdf-atlas-gen writes. It names no image, so the page is the PNG file
// that has the layout's name.
#ifndef QP_FONT_BAKED_ATLAS_LAYOUT_H
#define QP_FONT_BAKED_ATLAS_LAYOUT_H

#include "font/baked/bmfont_descriptor.h"

#include <jansson.h>

bool qp_is_atlas_layout(const json_t *root);
qp_status qp_read_atlas_layout(qp_bmfont_descriptor *descriptor, const json_t *root);

#endif
