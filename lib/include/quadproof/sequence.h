/// A sequence is a list of glyphs that each have their own matrix and color, such as text along a
/// path. It is built once and drawn as a whole, in any space that a label supports.
///
/// Sequence space is layout space, in pixels with y down, plus a z axis toward the viewer.
/// Glyphs are drawn in the order in which they were added. Consecutive texts on paths that have the
/// same translucent paint are drawn like one text: all shadows, then all outlines, then all fills.
#ifndef QUADPROOF_SEQUENCE_H
#define QUADPROOF_SEQUENCE_H

#include <quadproof/layout.h>
#include <quadproof/style.h>

typedef struct qp_sequence qp_sequence;

typedef struct qp_glyph_pose {
    float matrix[16]; ///< Maps pixels from the glyph's origin to sequence space; column-major.
    qp_color color;
} qp_glyph_pose;

typedef enum qp_path_kind {
    QP_PATH_POLYLINE,
    QP_PATH_CIRCLE, ///< A circle has no end, so long text wraps around it.
    QP_PATH_SPIRAL, ///< The radius changes by the same amount in each revolution.
    QP_PATH_COUNT,
} qp_path_kind;

typedef struct qp_path_point {
    float x, y;
} qp_path_point;

typedef struct qp_path {
    qp_path_kind kind;
    const qp_path_point *points; ///< The vertices of a polyline: at least two.
    size_t point_count;
    qp_path_point center; ///< This field and the rest apply to circles and spirals.
    float radius_px;
    float start_deg;       ///< The start angle, clockwise from the top.
    bool counterclockwise; ///< If set, the tops of the glyphs point toward the center.
    float end_radius_px;   ///< The radius of a spiral after `turns` revolutions.
    float turns;
    /// This field and the next apply to every kind of path. They treat a text as one with those
    /// that continue it, at the returned distance on an equal path.
    ///
    /// Whenever the text would end to the left of its start in the framebuffer, and so be upside
    /// down, it is drawn in the opposite direction along the same part of the path.
    bool upright;
    /// If this is above 0, and two adjacent clusters differ in direction by more, or a glyph lies
    /// beyond an end of the path, the whole sequence is not placed. The maximum is 180.
    float max_angle_deg;
} qp_path;

/// Selects the vertical position within a line of text that lies on the path.
typedef enum qp_path_align {
    QP_PATH_ALIGN_BASELINE,
    QP_PATH_ALIGN_TOP,
    QP_PATH_ALIGN_MIDDLE,
    QP_PATH_ALIGN_BOTTOM,
    QP_PATH_ALIGN_COUNT,
} qp_path_align;

QP_API qp_status qp_sequence_create(qp_context *ctx, qp_sequence **out);

/// Both functions may be called at any time. An open frame still shows the sequence as it was
/// drawn.
QP_API void qp_sequence_clear(qp_sequence *sequence);
QP_API void qp_sequence_destroy(qp_sequence *sequence);

/// Adds the glyphs of `layout`. `poses` has one element per glyph, which replaces the glyph's
/// position and color. The call keeps no pointer to its arguments, and adds nothing if it fails.
///
/// Errors: QP_ERR_ARGUMENT.
QP_API qp_status qp_sequence_add_glyphs(qp_sequence *sequence, const qp_layout *layout,
                                        const qp_glyph_pose *poses);

/// Places the lines of `layout` one after another along `path`, starting at `*distance_px`, and
/// advances `*distance_px` to where the next text would start. Each cluster rotates about its
/// horizontal center, and is omitted if that center lies beyond an end of the path, which
/// qp_stats.dropped counts. A newline with no space before it leaves a gap of a quarter of the next
/// line's height. The call keeps no pointer to its arguments, and adds nothing if it fails.
///
/// Errors: QP_ERR_ARGUMENT, also for a box, an underline or a strike-through, which cannot be
/// curved.
QP_API qp_status qp_sequence_add_on_path(qp_sequence *sequence, const qp_layout *layout,
                                         const qp_paint *paint, const qp_path *path,
                                         qp_path_align align, double *distance_px);

/// Returns false if a text has violated qp_path.max_angle_deg since the sequence was cleared. The
/// sequence then draws nothing, and qp_stats.dropped counts all its glyphs.
QP_API bool qp_sequence_is_placed(const qp_sequence *sequence);

/// Returns the length of `path` in pixels: the circumference for a circle, and 0 if it is invalid.
QP_API double qp_path_length(const qp_path *path);

#endif
