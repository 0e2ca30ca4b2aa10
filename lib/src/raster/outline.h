// Loads a glyph's outline from FreeType as quadratic curves.
#ifndef QP_RASTER_OUTLINE_H
#define QP_RASTER_OUTLINE_H

#include "font/face.h"
#include "font/library.h"
#include "raster/curves.h"

/// Appends the curves of `source`, whose points are in 26.6 pixels, in units of `unit_px`.
qp_status qp_outline_import_freetype(qp_context *ctx, FT_Outline *source, int unit_px,
                                     qp_outline *out);

/// Replaces `out` with the unhinted outline of `glyph_id`. qp_font_has_plain_outlines() must be
/// true for `font`.
qp_status qp_font_load_outline(qp_font *font, uint32_t glyph_id, qp_outline *out);

#endif
