// Opens the reference renderer's faces, and caches their glyph images.
#ifndef QH_REFERENCE_GLYPH_RASTERIZER_H
#define QH_REFERENCE_GLYPH_RASTERIZER_H

#include "reference/face.h"
#include "support/fonts/cache.h"

typedef struct qh_glyph_rasterizer qh_glyph_rasterizer;

/// `fonts` must outlive the rasterizer.
qh_glyph_rasterizer *qh_glyph_rasterizer_create(const qh_font_cache *fonts);
void qh_glyph_rasterizer_destroy(qh_glyph_rasterizer *rasterizer);

/// Selects the font for the functions below. Returns its face, which is valid until the next call,
/// or NULL after setting `error`.
const qh_face *qh_glyph_rasterizer_select_font(qh_glyph_rasterizer *rasterizer, qp_font *font,
                                               qh_error *error);

/// Returns an image that is valid until the next call, or NULL after setting `error`.
const qh_glyph_bitmap *qh_glyph_rasterizer_get_bitmap(qh_glyph_rasterizer *rasterizer,
                                                      const qh_glyph_request *request,
                                                      qh_error *error);

/// Calls qh_face_load_contours() for the selected font.
bool qh_glyph_rasterizer_load_contours(qh_glyph_rasterizer *rasterizer, uint32_t glyph_id,
                                       double size, double tolerance, qh_polygon *out,
                                       qh_error *error);

#endif
