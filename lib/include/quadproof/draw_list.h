/// The draw list is everything that a renderer needs, as plain data.
///
/// A frame arrives as one or more lists. Execute each list completely before the next, in this
/// order: drop the textures if requested, apply the texture changes, upload, and draw the batches.
/// A later list may overwrite texels that an earlier one sampled. Colors and color texels are
/// premultiplied.
#ifndef QUADPROOF_DRAW_LIST_H
#define QUADPROOF_DRAW_LIST_H

#include <quadproof/context.h>

/// Each value is the size of a texel in bytes.
typedef enum qp_texel_format {
    QP_TEXEL_COVERAGE = 1, ///< A coverage texel represents premultiplied white.
    QP_TEXEL_RGBA = 4,
} qp_texel_format;

/// Creates, grows or releases an array of equally sized pages. Texels are undefined until uploaded.
typedef struct qp_texture {
    uint32_t id; ///< A small positive integer, which may be reused after a release.
    qp_texel_format format;
    int width, height;
    int pages; ///< A larger count adds pages and keeps the old ones. 0 releases the texture.
} qp_texture;

/// The texels of one atlas slot. Unless `bare` is set, the image is surrounded by a transparent
/// gutter of one texel, for filtering.
typedef struct qp_upload {
    uint32_t texture;
    int page, x, y, width, height;
    const uint8_t *texels; ///< The rows from top to bottom, with no padding.
    bool bgra; ///< The channel order is BGRA, not RGBA. It is set only for a `software` renderer.
    bool bare; ///< The slot has no gutter, and only aligned quads sample it. Run bitmaps are bare.
} qp_upload;

/// The values of z/w to which a projection matrix maps the near plane and the far plane. The ranges
/// that end at 0 are those of glClipControl() with GL_ZERO_TO_ONE.
typedef enum qp_depth_range {
    QP_DEPTH_NEGATIVE_ONE_TO_ONE, ///< GL's default.
    QP_DEPTH_ZERO_TO_ONE,
    QP_DEPTH_ONE_TO_ZERO,         ///< Reversed depth: a greater value is nearer.
    QP_DEPTH_ONE_TO_NEGATIVE_ONE, ///< Reversed depth with GL's default clip control.
    QP_DEPTH_RANGE_COUNT,
} qp_depth_range;

/// A homogeneous point: x/w and y/w are pixels from the top left, and z/w is depth in the list's
/// `depth_range`.
typedef struct qp_point {
    float x, y, z, w;
} qp_point;

enum {
    /// The page of a quad that samples no texture. The quad is drawn as if its texel rectangle held
    /// full coverage inside a transparent gutter. If the quad is filtered, that rectangle is first
    /// inset by half a texel.
    QP_SOLID = -1,
};

/// The edge of a distance field is moved outward by `grow` texels, and fades over `blur` texels to
/// each side.
typedef struct qp_field_edge {
    float grow, blur;
} qp_field_edge;

/// The top left texel of a curve table.
typedef struct qp_table_origin {
    float x, y;
} qp_table_origin;

/// The parallelogram `origin + s * across + t * down`, with s and t from 0 to 1. The quad shows the
/// texel at (u + s * width, v + t * height), multiplied by `color`. Texel centers lie at
/// half-integer coordinates.
typedef struct qp_quad {
    qp_point origin, across, down;
    float u, v, width, height;
    int page;
    qp_color color;
    union {
        qp_field_edge edge;    ///< Used with QP_SAMPLING_DISTANCE.
        qp_table_origin table; ///< Used with QP_SAMPLING_CURVES.
    };
} qp_quad;

enum { QP_FIELD_SPREAD = 16, QP_CURVE_TABLE_WIDTH = 32 };

typedef enum qp_sampling {
    QP_SAMPLING_ALIGNED, ///< Axis-aligned quads on whole pixels, one texel per pixel, unfiltered.
    QP_SAMPLING_NEAREST, ///< Arbitrary quads, unfiltered and with hard edges.
    QP_SAMPLING_BILINEAR,
    /// With t = 2 * texel - 1, the edge is QP_FIELD_SPREAD * t * |t| texels away, and inside is
    /// positive. Decode before interpolating.
    QP_SAMPLING_DISTANCE,
    /// (u, v) is a point of the glyph, whose outline is a curve table with QP_CURVE_TABLE_WIDTH
    /// texels per row. Each texel is two big-endian 16-bit integers. Coordinates are in fixed-point
    /// steps. The table contains, in order:
    ///
    /// - a texel with the band count and the band height in steps;
    /// - a texel with the steps per unit of u and v;
    /// - for each band, a texel with the start and end (exclusive) index of the band's texels;
    /// - for each quadratic curve that intersects a band, rightmost first, three texels: the start
    ///   point, the end point and the control point.
    ///
    /// Curves are monotonic in x and y. A pixel with no ink must not write depth. A quad with a
    /// transparent color should write depth only at the pixels that the glyph covers entirely.
    QP_SAMPLING_CURVES,
    QP_SAMPLING_COUNT,
} qp_sampling;

typedef enum qp_blend_factor {
    QP_BLEND_ONE,
    QP_BLEND_SRC_ALPHA,
    QP_BLEND_ONE_MINUS_SRC_ALPHA,
} qp_blend_factor;

/// Quads that are drawn in order with one state.
typedef struct qp_batch {
    uint32_t texture; ///< 0 when every quad is solid.
    qp_sampling sampling;
    qp_blend_factor blend_source, blend_destination; ///< Both apply to color and alpha.
    bool depth_test;                                 ///< Nearer and equal depths pass.
    bool depth_write;
    bool clipped; ///< Filtered quads may end inside their image, not only in its gutter.
    size_t first_quad, quad_count;
} qp_batch;

/// A list and all that it points to are valid only during the call that receives the list.
typedef struct qp_draw_list {
    int width_px, height_px; ///< The size of the view.
    bool drop_textures;      ///< Release every texture that earlier lists created.
    const qp_texture *textures;
    const qp_upload *uploads;
    const qp_batch *batches;
    const qp_quad *quads;
    size_t texture_count, upload_count, batch_count, quad_count;
    /// `repeated_quads` equals `quads` if the quads are unchanged from the previous list, so that a
    /// renderer need not copy them again. A filter that forwards different quads can leave this
    /// field unchanged. A filter that drops a whole list must set it to NULL in the next list.
    const qp_quad *repeated_quads;
    qp_depth_range depth_range; ///< The depth range of the view.
    /// Unless this field is NULL, a renderer that keeps textures may store its own address here, as
    /// qp_gl_renderer() does. The canvas then also checks that renderer's `last_canvas`, so
    /// canvases can reach it through different filters. A filter forwards this field unchanged.
    struct qp_renderer **texture_holder;
} qp_draw_list;

typedef struct qp_capabilities {
    int max_texture_px; ///< The maximum width and height of a texture. 0 means no limit.
    bool software;      ///< The driver rasterizes on the CPU, where each quad is expensive.
} qp_capabilities;

/// A consumer of draw lists: qp_gl_renderer(), a backend for another API, a filter or a spy.
/// To carry state, make this the first member of a struct of your own.
typedef struct qp_renderer {
    qp_capabilities capabilities;
    /// A failure ends the frame with that status, and the canvas then starts from an empty atlas.
    qp_status (*draw)(struct qp_renderer *self, const qp_draw_list *list);
    /// Initialize this field to NULL. It identifies the canvas whose textures the renderer holds.
    const struct qp_canvas *last_canvas;
} qp_renderer;

#endif
