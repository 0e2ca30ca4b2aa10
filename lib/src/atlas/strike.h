// Identifies glyph images: a strike, a glyph id and a subpixel phase make up a cache key.
#ifndef QP_ATLAS_STRIKE_H
#define QP_ATLAS_STRIKE_H

#include "base/table.h"
#include "raster/params.h"

#include <quadproof/draw_list.h>

typedef enum qp_glyph_image_kind {
    QP_GLYPH_IMAGE_BITMAP,
    QP_GLYPH_IMAGE_SDF,
    QP_GLYPH_IMAGE_CURVES,
    QP_GLYPH_IMAGE_BLURRED_BITMAP,
} qp_glyph_image_kind;

/// One font, rasterized at one size and in one way.
typedef struct qp_strike {
    qp_raster_params params;
    qp_glyph_image_kind image_kind;
    qp_key key; ///< The bits that the keys of all its glyphs share.
} qp_strike;

/// A glyph positioned relative to its run. The struct has no padding, so runs are hashed as bytes.
typedef struct qp_glyph_instance {
    uint32_t glyph_id;
    int32_t x_quarter_px, y_px;
    qp_color color; ///< The color is zero unless the glyph's command has `has_glyph_colors`.
} qp_glyph_instance;

/// Returns the strike whose images `sampling` can read.
qp_strike qp_make_strike(qp_raster_params params, qp_sampling sampling);

static inline qp_key qp_make_glyph_key(const qp_strike *strike, uint32_t glyph_id, int phase)
{
    return (qp_key){strike->key.low,
                    strike->key.high | (glyph_id * QP_SUBPIXEL_PHASES + (uint32_t)phase)};
}

/// Returns the fractional part of the glyph's x, in quarter pixels.
static inline int qp_glyph_instance_get_phase(qp_glyph_instance glyph)
{
    return glyph.x_quarter_px & (QP_SUBPIXEL_PHASES - 1);
}

/// Returns the glyph's x, rounded down to a pixel.
static inline int qp_glyph_instance_get_x_px(qp_glyph_instance glyph)
{
    return (glyph.x_quarter_px - qp_glyph_instance_get_phase(glyph)) / QP_SUBPIXEL_PHASES;
}

static inline qp_key qp_glyph_instance_make_key(qp_glyph_instance glyph, const qp_strike *strike)
{
    return qp_make_glyph_key(strike, glyph.glyph_id, qp_glyph_instance_get_phase(glyph));
}

#endif
