// A frame of a scene, reduced to adapter items and solid quads, and the functions that append them.
#ifndef QH_RENDER_REDUCED_FRAME_H
#define QH_RENDER_REDUCED_FRAME_H

#include "render/adapter_fonts.h"
#include "render/layout_segments.h"
#include "scene/scene.h"

/// Maps the pixels of a text to image pixels: scales, rotates clockwise, then translates.
typedef struct qh_text_transform {
    double x, y;
    double scale, rotate_deg;
    bool is_occludable; ///< The text is in the world, where a nearer cube hides it.
    float depth;        ///< Normalized device z, if `is_occludable` is set.
    float transparency; ///< See qp_placement.
} qh_text_transform;

typedef enum qh_primitive_kind {
    QH_PRIMITIVE_TEXT, ///< The renderer under test draws `item`.
    QH_PRIMITIVE_QUAD, ///< The harness draws `quad`.
} qh_primitive_kind;

typedef struct qh_primitive {
    qh_primitive_kind kind;
    bool is_occludable;
    float depth;
    union {
        qp_adapter_item item; ///< `item.utf8` is owned, and `item.font` indexes the font files.
        qp_quad quad;
    };
} qh_primitive;

/// The caller sets `scene` and `adapter`, and zeroes the rest.
typedef struct qh_reduced_frame {
    const qh_scene *scene;
    const qh_adapter *adapter;
    const qp_view *view;               ///< The view of the frame that is being reduced.
    QH_ARRAY(qh_primitive) primitives; ///< The primitives are in drawing order.
    qh_adapter_fonts fonts;            ///< The fonts of this frame and of all earlier ones.
    /// After a failure, this flag is set if the scene is valid, but the adapter cannot draw it.
    bool is_unsupported;
    qh_error error; ///< The cause of a failure.
} qh_reduced_frame;

/// Removes the primitives.
void qh_reduced_frame_clear(qh_reduced_frame *frame);
void qh_reduced_frame_free(qh_reduced_frame *frame);

/// Returns `transform` with its origin moved to the point (`x`, `y`) of the text.
qh_text_transform qh_text_transform_translate(qh_text_transform transform, double x, double y);

/// Appends `rect`, whose edges are rounded to whole pixels. `color` has straight alpha.
void qh_reduced_frame_add_rect(qh_reduced_frame *frame, const qh_text_transform *transform,
                               qp_rect rect, qp_color color);

/// Adds the rectangles of `decoration`, which is in the coordinates of the layout at `transform`.
void qh_reduced_frame_add_decoration(qh_reduced_frame *frame, const qh_text_transform *transform,
                                     const qp_decoration *decoration, qp_color color);

/// Appends `segment` with the left end of its baseline at the origin of `transform`.
bool qh_reduced_frame_add_segment(qh_reduced_frame *frame, const qh_text_transform *transform,
                                  const qh_layout_segment *segment, qp_color color);

#endif
