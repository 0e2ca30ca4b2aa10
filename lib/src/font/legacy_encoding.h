// Maps Unicode to the glyphs of a font whose character map has another encoding.
#ifndef QP_FONT_LEGACY_ENCODING_H
#define QP_FONT_LEGACY_ENCODING_H

#include "font/opentype_face.h"

/// Replaces `face->hb_font` by a font that converts code points, if the face needs that. The
/// variations and the scale of `face->hb_font` must be final.
qp_status qp_opentype_apply_legacy_encoding(qp_opentype_face *face);

#endif
