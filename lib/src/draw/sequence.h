// The representation of qp_sequence: glyphs that each have their own matrix and color.
#ifndef QP_DRAW_SEQUENCE_H
#define QP_DRAW_SEQUENCE_H

#include "base/array.h"
#include "draw/cluster.h"
#include "draw/path_range.h"
#include "raster/rasterize.h"

#include <quadproof/canvas.h>

typedef struct qp_sequence_glyph {
    qp_raster_params raster; ///< The sequence holds a reference to `raster.font`.
    float blur_px;
    uint32_t id;
    qp_glyph_pose pose;
    uint8_t pass_index; ///< The index among the passes of the glyph's paint.
} qp_sequence_glyph;

/// A part of the collision shape of a sequence.
typedef struct qp_sequence_box {
    qp_fbox box; ///< The box is relative to the glyph's origin, and transformed by its matrix.
    size_t glyph_index;
} qp_sequence_box;

struct qp_sequence {
    qp_resource resource;
    qp_context *ctx;
    QP_ARRAY(qp_sequence_glyph) glyphs;
    /// The bytes that each element of `glyphs` represents, within the concatenated text of all the
    /// added layouts. Drawing never reads them, so they are stored apart.
    QP_ARRAY(qp_byte_range) glyph_bytes;
    size_t text_length;  ///< The length of that concatenated text.
    bool has_effects;    ///< Whether any of `glyphs` is an outline or a shadow.
    bool is_translucent; ///< Whether any of `glyphs` is translucent.
    /// The end of each group in `glyphs`. A group is drawn pass by pass, and each pass is one
    /// shape.
    QP_ARRAY(size_t) group_ends;
    qp_paint group_paint; ///< Text on a path with this paint joins the last group.
    size_t missing_count;
    size_t dropped_count; ///< The number of glyphs that lie beyond an end of their path.
    size_t placed_count;  ///< The number of other glyphs, without spaces, outlines and shadows.
    bool is_rejected;     ///< See qp_sequence_is_placed().
    QP_ARRAY(qp_sequence_box) boxes;
    QP_ARRAY(qp_path_range) ranges;
    QP_ARRAY(qp_path_anchor) anchors; ///< Each glyph of `ranges` has an element.
};

/// Gives the text on each upright path the direction that `placement` needs in `view`. The matrices
/// of such glyphs are a cache, so they change although `sequence` is const.
void qp_sequence_orient_paths(const qp_sequence *sequence, const qp_view *view,
                              const qp_placement *placement);

#endif
