// Splits a paint into passes over all the glyphs of a text: the shadow, the outline and the fill.
#ifndef QP_DRAW_PAINT_PASS_H
#define QP_DRAW_PAINT_PASS_H

#include "raster/rasterize.h"

#include <quadproof/layout.h>
#include <quadproof/style.h>

static constexpr int QP_MAX_PAINT_PASSES = 3;

typedef struct qp_paint_pass {
    qp_color color;
    bool is_fill; ///< In the fill pass, spans and color glyphs keep their own colors.
    float outline_px, blur_px;
    float offset_x_px, offset_y_px;
} qp_paint_pass;

static inline bool qp_color_is_translucent(qp_color color)
{
    return color.a > 0 && color.a < UINT8_MAX;
}

/// Writes the passes of `paint` from back to front, and returns their count.
size_t qp_paint_get_passes(const qp_paint *paint, qp_paint_pass passes[QP_MAX_PAINT_PASSES]);

static inline qp_raster_params qp_paint_pass_get_raster_params(const qp_paint_pass *pass,
                                                               const qp_run *run)
{
    return (qp_raster_params){run->font, run->size_px, pass->outline_px,
                              .alpha_only = !pass->is_fill};
}

/// Returns the color of a span in `pass`. A span with alpha 0 is hidden in every pass.
static inline qp_color qp_paint_pass_get_color(const qp_paint_pass *pass, bool span_has_color,
                                               qp_color span_color)
{
    return span_has_color && (pass->is_fill || span_color.a == 0) ? span_color : pass->color;
}

#endif
