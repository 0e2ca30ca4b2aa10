// Glyphs in the modes `lod`, `sdf` and `curves`, and blurred shadows. The image of a plain glyph
// is its exact area on the screen. The mode only determines how far a renderer may differ from it.
#ifndef QH_REFERENCE_SCALABLE_GLYPH_H
#define QH_REFERENCE_SCALABLE_GLYPH_H

#include "reference/glyph_rasterizer.h"
#include "reference/surface.h"

/// Lengths are in the local units of the transform that the glyph is drawn with.
typedef struct qh_glyph_paint {
    const qh_face *face;      ///< The rasterizer's selected face.
    qh_glyph_request request; ///< The glyph as it would be drawn in the mode `bitmap`.
    float blur_px;
    qp_color color; ///< The color has straight alpha.
} qh_glyph_paint;

/// Returns the color that multiplies the texels of `bitmap`.
static inline qp_color qh_get_bitmap_tint(const qh_glyph_paint *paint,
                                          const qh_glyph_bitmap *bitmap)
{
    return bitmap->channel_count == 4 && !paint->face->is_tinted
               ? (qp_color){UINT8_MAX, UINT8_MAX, UINT8_MAX, paint->color.a}
               : paint->color;
}

/// Draws a glyph at the origin of `transform`, with the fallbacks between modes of qp_mode.
bool qh_draw_scalable_glyph(qh_surface *surface, qh_glyph_rasterizer *rasterizer,
                            qh_transform transform, qp_mode mode, const qh_glyph_paint *paint,
                            qh_error *error);

#endif
