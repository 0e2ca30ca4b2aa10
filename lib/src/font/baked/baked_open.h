// Detects the format of a baked font, reads it, and derives the face's metrics.
#ifndef QP_FONT_BAKED_BAKED_OPEN_H
#define QP_FONT_BAKED_BAKED_OPEN_H

#include "font/baked/baked_face.h"

/// Returns whether `desc` refers to a baked font, which may still be too corrupt to open.
bool qp_font_desc_is_baked(const qp_font_desc *desc);

// For both functions, `face` must have its context and name set, and the caller releases it even
// after a failure.
qp_status qp_baked_open_face(qp_baked_face *face, const qp_font_desc *desc);
qp_status qp_baked_open_image(qp_baked_face *face, const qp_image_font_desc *desc);

#endif
