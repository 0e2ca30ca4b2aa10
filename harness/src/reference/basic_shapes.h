// The reference renderer's boxes, bitmaps and cubes. All colors have straight alpha.
#ifndef QH_REFERENCE_BASIC_SHAPES_H
#define QH_REFERENCE_BASIC_SHAPES_H

#include "reference/glyph_bitmap.h"
#include "reference/surface.h"

typedef struct qh_bitmap_shape {
    qh_shape shape;
    const qh_glyph_bitmap *bitmap;
    bool is_bilinear;
} qh_bitmap_shape;

/// The local unit of `transform` is one texel, and its origin is that of the glyph.
qh_bitmap_shape qh_make_bitmap_shape(const qh_transform *transform, const qh_glyph_bitmap *bitmap,
                                     bool use_nearest_filter, qp_color color);

/// Blends the local `box`, whose edges fade over one local unit.
void qh_surface_blend_faded_box(qh_surface *surface, const qh_transform *transform, qh_box box,
                                qp_color color);

/// Blends the local `box`. If `transform` is filtered, the edges fade over one local unit.
void qh_surface_blend_box(qh_surface *surface, const qh_transform *transform, qh_box box,
                          qp_color color);

/// Draws an opaque cube that is aligned with the world's axes, and writes its depth.
void qh_surface_draw_cube(qh_surface *surface, const qp_view *view, const float center[3],
                          const float size[3], qp_color color);

#endif
