/// A placement determines where text is drawn, and a paint determines its colors and effects.
#ifndef QUADPROOF_STYLE_H
#define QUADPROOF_STYLE_H

#include <quadproof/context.h>

enum { QP_MAX_SCALE = 10000, QP_MAX_PADDING_PX = 16384, QP_MAX_OUTLINE_PX = 256 };

/// The maximum outline width after multiplication by the pixel ratio.
enum { QP_MAX_DRAWN_OUTLINE_PX = 512 };

/// The point of the text that lies at the placement's position. It is on the first baseline or on
/// the layout's `bounds`.
typedef enum qp_anchor {
    QP_ANCHOR_BASELINE_LEFT,
    QP_ANCHOR_BASELINE,
    QP_ANCHOR_BASELINE_RIGHT,
    QP_ANCHOR_TOP_LEFT,
    QP_ANCHOR_TOP,
    QP_ANCHOR_TOP_RIGHT,
    QP_ANCHOR_LEFT,
    QP_ANCHOR_CENTER,
    QP_ANCHOR_RIGHT,
    QP_ANCHOR_BOTTOM_LEFT,
    QP_ANCHOR_BOTTOM,
    QP_ANCHOR_BOTTOM_RIGHT,
    QP_ANCHOR_COUNT,
} qp_anchor;

/// Text in any world space is drawn first, from far to near by its position, and in call order at
/// equal depth. It is tested against the depth buffer and does not write to it.
typedef enum qp_space {
    QP_SPACE_SCREEN,    ///< x and y are pixels, y down. This text is drawn last, in call order.
    QP_SPACE_WORLD,     ///< Text faces the camera at a constant pixel size, on whole pixels.
    QP_SPACE_BILLBOARD, ///< Text faces the camera. One of its pixels is `scale` world units.
    QP_SPACE_PLANE,     ///< Text has a billboard's size, in the xy plane of `matrix` with +y up.
    QP_SPACE_COUNT,
} qp_space;

/// The representation from which glyphs are drawn. Every mode except `bitmap` puts each glyph at
/// its exact position. Bitmap fonts and color fonts have no plain outlines, so `sdf`, `curves` and
/// `solid` fall back to `lod` for them.
typedef enum qp_mode {
    QP_MODE_BITMAP, ///< A bitmap at the text's size. Scaling magnifies its texels.
    QP_MODE_LOD,    ///< A bitmap at the projected size, rounded up to one of two sizes per octave.
    QP_MODE_SDF,    ///< One distance field for all sizes. An outline over 1/4 em uses `lod`.
    QP_MODE_CURVES, ///< The outline itself, exact at any size. A painted outline uses `lod`.
    /// Lit geometry that writes depth, for a billboard or a plane. Solid text is opaque, has no
    /// box, outline or shadow, cannot be clipped, and is drawn before all text that is not
    /// behind it.
    QP_MODE_SOLID,
    QP_MODE_COUNT,
} qp_mode;

/// Positions are converted to pixels as follows. round(v) is floor(v + 0.5), and every length in
/// pixels has first been multiplied by the view's pixel ratio.
///
/// 1. In QP_SPACE_WORLD the position is projected and rounded to whole pixels. In that space and
///    for a billboard, a position outside the near and far planes draws nothing.
/// 2. If A is the anchor point in the layout, the layout's origin lies at
///    offset - round(A * scale) / scale from the position. Billboards and planes round as if the
///    scale were 1, here and in step 4.
/// 3. Unrotated text at scale 1 is pixel-aligned. A glyph's x is rounded to a quarter pixel, and
///    its bitmap is rasterized at that phase. The origin's y and then the glyph's y are rounded to
///    whole pixels. For a box or an underline, the origin is rounded, and then each edge relative
///    to the origin.
/// 4. Other text is positioned as in step 3 from an origin of (0, 0), then scaled, rotated and
///    translated, and filtered bilinearly. A box's edges are rounded after scaling, and fade over
///    one pixel.
///
/// Bitmaps are rasterized at the size rounded to 1/64 px, or below 1 px from a scaled-down outline.
typedef struct qp_placement {
    qp_space space;
    float x, y, z;
    qp_anchor anchor;
    float rotate_deg; ///< The clockwise rotation about the position.
    float scale;      ///< The scale of the quads about the position. 0 selects 1.
    /// The offset and the clip rectangle are relative to the position, and rotate and scale with
    /// the text. The offset does not move the clip rectangle, so it scrolls the text inside it.
    float offset_x_px, offset_y_px;
    bool clipped;
    qp_rect clip;
    /// A depth offset toward the eye in world units, which keeps a label in front of its object. It
    /// does not change the projected position or size, and is clamped to the near plane.
    float pull;
    bool on_top;      ///< Skips the depth test, and draws after other world text, far to near.
    float matrix[16]; ///< A plane's column-major model matrix. All zero selects the identity.
    qp_mode mode;
    float depth_px; ///< How far solid text is extruded behind its face. 0 leaves it flat.
    /// Fades the text with its box, shadow and outline as one image: 1 minus its opacity. 0 leaves
    /// it unchanged, and 1 draws nothing. Solid text accepts only those two values.
    float transparency;
    /// Hides the text in a frame in which it overlaps a shown text that has `collide` too, and
    /// either a higher `priority`, or an equal one and an earlier call.
    ///
    /// The shape of straight text is the layout's `bounds`, expanded by the paint's outline or box
    /// padding, and clipped. A sequence has a box for each cluster on a path and for each other
    /// glyph: its advance by its line's ascent and descent, expanded by the outline. Shapes are
    /// transformed like the text, but from the unrounded position, so panning changes no result.
    /// Text whose shape is outside the view, or partly behind the eye, is not drawn.
    bool collide;
    float priority;
    float collision_padding_px; ///< Expands each box of the shape on every side.
} qp_placement;

/// The parts are drawn from back to front: the box, the shadow, the outline and the text. Each
/// part is one shape, which covers a pixel once however its glyphs overlap.
typedef struct qp_paint {
    /// The color of the text, except in spans that have their own. A color glyph uses the
    /// alpha, and the whole color only for its foreground layers.
    qp_color color;
    qp_color box_color;   ///< The fill color of the layout's `bounds`.
    float box_padding_px; ///< The padding on each side of that box.
    qp_color outline_color;
    float outline_px;      ///< How far the outline extends beyond the glyphs.
    qp_color shadow_color; ///< The shadow is cast by the text with its outline.
    float shadow_x_px, shadow_y_px;
    float shadow_blur_px; ///< How far to each side of its edge the shadow fades.
} qp_paint;

#endif
