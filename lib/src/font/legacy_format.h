// Lets HarfBuzz shape the formats other than OpenType, such as BDF, PCF and Type 1.
#ifndef QP_FONT_LEGACY_FORMAT_H
#define QP_FONT_LEGACY_FORMAT_H

#include "font/opentype_face.h"

/// Makes `face->hb_font` read glyphs from FreeType. For a Type 1 font it also loads the metrics
/// file that has the base name of `path`, which may be NULL.
qp_status qp_opentype_open_legacy_format(qp_opentype_face *face, const char *path);

#endif
