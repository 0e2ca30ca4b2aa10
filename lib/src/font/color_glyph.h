// Validates and measures the color glyphs of a font, each on its first use.
#ifndef QP_FONT_COLOR_GLYPH_H
#define QP_FONT_COLOR_GLYPH_H

#include "font/opentype_face.h"

/// Transforms can move ink anywhere, so a COLRv1 glyph is clipped this many ems from its origin.
static constexpr int QP_MAX_PAINT_EXTENT_EM = 16;

typedef struct qp_color_glyph {
    qp_fbox bounds; ///< The ink of the paint graph, in font units. `top` is the minimum y.
    bool is_measured;
    /// The glyph has a COLRv1 graph that is well formed, acyclic, bounded and within the limits.
    bool has_paint_graph;
    bool exceeds_clip_box; ///< If this is false, the clip box can be ignored.
    bool has_layers;       ///< The glyph has COLRv0 layers.
    bool uses_foreground;  ///< Some of the ink has the text's color.
} qp_color_glyph;

/// Reads the color tables. The variation axes must be set and `glyph_count` known.
qp_status qp_opentype_open_color_tables(qp_opentype_face *face);

/// Returns a zeroed struct for a glyph without color. This may replace the face's loaded glyph.
qp_color_glyph qp_opentype_get_color_glyph(qp_opentype_face *face, uint32_t glyph_id);

/// Returns whether `glyph_id` would be drawn blank because it has only an SVG document or an
/// invalid paint graph.
bool qp_opentype_is_undrawable(qp_opentype_face *face, uint32_t glyph_id);

/// Returns whether the color image of `glyph_id` depends on the text's color.
bool qp_font_glyph_uses_foreground(qp_font *font, uint32_t glyph_id);

#endif
