// The state and the queries that all kinds of face share. Each kind embeds a qp_font as the first
// member of its own struct. Rasterization and shaping are higher layers that dispatch on `kind`.
#ifndef QP_FONT_FACE_H
#define QP_FONT_FACE_H

#include "base/array.h"

#include <quadproof/font.h>

static constexpr int QP_NOTDEF_GLYPH = 0; ///< The glyph ID that represents a missing character.

/// Identifies the struct that a qp_font is the first member of.
typedef enum qp_font_kind {
    QP_FONT_KIND_OPENTYPE, ///< qp_opentype_face
    QP_FONT_KIND_BAKED,    ///< qp_baked_face
} qp_font_kind;

/// The bounding box of a glyph's ink, in font units, y up.
typedef struct qp_glyph_extents {
    float left, bottom, right, top;
} qp_glyph_extents;

/// The position and thickness of an underline or a strike-through, in font units, y up.
typedef struct qp_decoration_metrics {
    float top, thickness;
} qp_decoration_metrics;

/// All lengths are in font units.
typedef struct qp_face_metrics {
    double units_per_em;
    float ascent, descent, line_gap; ///< These three are never negative.
    float space_advance;
    float max_extent; ///< An upper bound on the distance of ink from its origin, on either axis.
    qp_decoration_metrics underline, strike_through;
} qp_face_metrics;

/// Describes how to draw a baked font. All members are zero for any other font.
typedef struct qp_baked_font_info {
    float native_size_px;
    bool use_nearest_filter; ///< Scaled or rotated glyphs are sampled without interpolation.
    bool is_tinted;          ///< RGBA glyphs are grayscale, and the text color multiplies them.
    bool is_distance_field;  ///< Glyphs are rasterized with sharp edges at any size.
} qp_baked_font_info;

typedef struct qp_face_ops {
    bool (*has_code_point)(qp_font *font, uint32_t code_point);
    /// Returns false for a glyph with no ink.
    bool (*get_glyph_extents)(qp_font *font, uint32_t glyph_id, qp_glyph_extents *out);
    /// Gets the advance before shaping, in font units.
    qp_status (*get_glyph_advance)(qp_font *font, uint32_t glyph_id, int32_t *out);
    /// Releases the members that the face adds to qp_font. The face may be partially opened.
    void (*close_face)(qp_font *font);
} qp_face_ops;

/// The metrics of one glyph in one strike, in font units.
typedef struct qp_strike_glyph {
    int32_t advance;
    qp_glyph_extents extents;
} qp_strike_glyph;

/// The queries of a font whose metrics depend on the strike that `size_px` selects.
typedef struct qp_strike_ops {
    const qp_face_metrics *(*get_metrics)(const qp_font *font, float size_px);
    /// Returns false if the strike omits the glyph.
    bool (*get_glyph)(qp_font *font, float size_px, uint32_t glyph_id, qp_strike_glyph *out);
} qp_strike_ops;

struct qp_font {
    qp_resource resource;
    qp_context *ctx;
    struct qp_font_library *library;
    size_t reference_count;
    uint32_t id;
    char *name; ///< The prefix of error messages about this font.
    qp_font *fallback;
    bool is_emoji;  ///< The font has color glyphs and no alphabet.
    bool has_ascii; ///< The font covers all of printable ASCII.

    // The function that opens the face sets the remaining members.
    qp_font_kind kind;
    const qp_face_ops *ops;
    const qp_strike_ops *strike_ops; ///< This is NULL if the metrics are the same at every size.
    qp_face_metrics metrics;
    uint32_t glyph_count; ///< Valid glyph IDs are below this value.
    bool has_color, has_outlines;
    bool has_color_outlines;    ///< The font has a COLR table, whose glyphs are sharp at any size.
    uint32_t blank_space_glyph; ///< The glyph of U+0020 if that has no ink, or QP_NOTDEF_GLYPH.
    qp_baked_font_info baked_info;
};

void qp_font_retain(qp_font *font);

/// Drops one reference. The last one frees `font` and releases its fallback. `font` may be NULL.
void qp_font_release(qp_font *font);

/// Returns whether `font` itself, without its fallbacks, can draw `code_point`.
static inline bool qp_font_has_code_point(qp_font *font, uint32_t code_point)
{
    return font->ops->has_code_point(font, code_point);
}

/// Returns the metrics that apply at `size_px`.
static inline const qp_face_metrics *qp_font_select_metrics(const qp_font *font, float size_px)
{
    return font->strike_ops ? font->strike_ops->get_metrics(font, size_px) : &font->metrics;
}

/// Gets the extents that apply at `size_px`. Returns false for a glyph with no ink.
bool qp_font_get_glyph_extents(qp_font *font, float size_px, uint32_t glyph_id,
                               qp_glyph_extents *out);

/// Corrects `*advance`, which is the result of shaping or of qp_face_ops.get_glyph_advance, for the
/// strike that `size_px` selects. Does nothing if `font` has no `strike_ops`.
qp_status qp_font_apply_strike_advance(qp_font *font, float size_px, uint32_t glyph_id,
                                       int32_t *advance);

/// Returns the number of pixels per font unit at `size_px`.
static inline double qp_font_get_scale(const qp_font *font, float size_px)
{
    return size_px / font->metrics.units_per_em;
}

/// Returns whether every glyph is one outline in one color, as SDFs and curve tables require.
static inline bool qp_font_has_plain_outlines(const qp_font *font)
{
    return font->has_outlines && !font->has_color;
}

/// Returns whether `desc` requests a stretch, a slant or synthetic bold.
static inline bool qp_font_desc_is_transformed(const qp_font_desc *desc)
{
    return (desc->stretch != 0 && desc->stretch != 1) || desc->slant_deg != 0 ||
           desc->embolden_em != 0;
}

/// Sets the context's error message and returns QP_ERR_NO_MEMORY.
static inline qp_status qp_font_fail_no_memory(const qp_font *font)
{
    return qp_fail(font->ctx, QP_ERR_NO_MEMORY, "%s: out of memory", font->name);
}

#endif
