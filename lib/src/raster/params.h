// The parameters that all glyph rasterizers take.
#ifndef QP_RASTER_PARAMS_H
#define QP_RASTER_PARAMS_H

#include "font/face.h"

#include <string.h>

static constexpr int QP_SUBPIXEL_PHASES = 4; ///< The number of horizontal positions per pixel.

/// Everything that a glyph's bitmap depends on, except the glyph ID and the subpixel phase.
typedef struct qp_raster_params {
    qp_font *font;
    float size_px;
    float outline_px; ///< If above 0, the result is the glyph's coverage dilated by this radius.
    bool alpha_only;  ///< A color glyph is reduced to its alpha channel, as coverage.
    /// The text's color, for a glyph for which qp_font_glyph_uses_foreground() is true. Its alpha
    /// is ignored. It is zero for all other glyphs, so that they have one image for every color.
    qp_color foreground;
    /// If above 0, the coverage fades over this radius to each side of its edge. It requires
    /// `alpha_only`, and an `outline_px` that is a multiple of a quarter pixel.
    uint16_t blur_quarter_px;
} qp_raster_params;

static inline bool qp_raster_params_equal(const qp_raster_params *a, const qp_raster_params *b)
{
    return a->font == b->font && a->size_px == b->size_px && a->outline_px == b->outline_px &&
           a->alpha_only == b->alpha_only && a->blur_quarter_px == b->blur_quarter_px &&
           memcmp(&a->foreground, &b->foreground, sizeof a->foreground) == 0;
}

static inline float qp_raster_get_blur_px(const qp_raster_params *params)
{
    return (float)params->blur_quarter_px / 4;
}

#endif
