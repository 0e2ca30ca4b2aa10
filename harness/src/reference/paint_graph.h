// Draws COLRv1 glyphs for the reference renderer. Every paint is an image of the entire glyph.
#ifndef QH_REFERENCE_PAINT_GRAPH_H
#define QH_REFERENCE_PAINT_GRAPH_H

#include "reference/face.h"

/// Draws the glyph, without `outline_px`, or returns false if it has no valid paint graph.
bool qh_face_rasterize_paint_graph(qh_face *face, const qh_glyph_request *request,
                                   qh_glyph_bitmap *out);

#endif
