// The reference renderer's drawing state and its two primitives: boxes and glyphs.
#ifndef QH_REFERENCE_PAINTER_H
#define QH_REFERENCE_PAINTER_H

#include "reference/glyph_rasterizer.h"
#include "reference/surface.h"
#include "scene/scene.h"

typedef struct qh_reference_painter {
    const qh_scene *scene;
    const qp_view *view;
    qh_glyph_rasterizer *rasterizer;
    qh_surface *surface;
    qh_error *error;
    double pixel_ratio;   ///< The number of bitmap pixels per layout pixel.
    qp_mode mode;         ///< The mode of the current item.
    bool is_axis_aligned; ///< The current straight text is neither rotated nor in perspective.
} qh_reference_painter;

/// One layer of a qp_paint: the shadow, the outline or the fill. Lengths are in layout pixels.
typedef struct qh_paint_pass {
    qp_color color;
    bool is_fill;
    float offset_x_px, offset_y_px, outline_px, blur_px;
} qh_paint_pass;

static constexpr int QH_MAX_PAINT_PASSES = 3;

/// Writes the passes of `paint` from back to front, and returns their number. The fill pass is
/// always present, because a span may override its color.
size_t qh_get_paint_passes(const qp_paint *paint, qh_paint_pass out[QH_MAX_PAINT_PASSES]);

static inline bool qh_is_translucent(qp_color color)
{
    return color.a != 0 && color.a != UINT8_MAX;
}

/// Returns the color in `pass` of a run or decoration. If `has_span_color` is set, `span_color`
/// replaces the fill color, and a fully transparent one hides the other passes too.
qp_color qh_resolve_pass_color(const qh_paint_pass *pass, bool has_span_color, qp_color span_color);

/// Draws `rect` expanded by `margin`. Both are in layout pixels, relative to `origin`.
void qh_painter_draw_box(qh_reference_painter *painter, qh_transform origin, qp_rect rect,
                         double margin, qp_color color);

/// Draws `rect` with the outline and the blur of `pass`.
void qh_painter_draw_blurred_box(qh_reference_painter *painter, qh_transform origin, qp_rect rect,
                                 const qh_paint_pass *pass, qp_color color);

/// Draws `glyphs` in the font of `run`. Their positions are in layout pixels, relative to `origin`.
bool qh_painter_draw_glyphs(qh_reference_painter *painter, const qh_transform *origin,
                            const qh_paint_pass *pass, const qp_run *run, const qp_glyph *glyphs,
                            size_t glyph_count);

#endif
