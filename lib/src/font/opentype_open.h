// Opens a font file with FreeType and HarfBuzz, and reads its metrics.
#ifndef QP_FONT_OPENTYPE_OPEN_H
#define QP_FONT_OPENTYPE_OPEN_H

#include "font/opentype_face.h"

/// `face` must have its context, library and name set. The caller releases it even after a failure.
qp_status qp_opentype_open_face(qp_opentype_face *face, const qp_font_desc *desc);

#endif
