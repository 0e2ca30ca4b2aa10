// A font as the reference renderer sees it. It has its own FreeType face, so it shares no
// rasterization code with the library. A baked font takes only its unscaled texels from there.
#ifndef QH_REFERENCE_FACE_H
#define QH_REFERENCE_FACE_H

#include "reference/glyph_bitmap.h"
#include "reference/paint_table.h"

#include <ft2build.h>
#include FT_FREETYPE_H

/// The number of horizontal subpixel positions per pixel.
static constexpr int QH_SUBPIXEL_PHASE_COUNT = 4;

typedef struct qh_face {
    qp_font *font;
    FT_Face ft_face;       ///< `ft_face` is NULL for a baked font.
    qh_paint_table paints; ///< The owner of the face closes `paints`.
    float native_size_px;  ///< The size of a baked font, or 0.
    float char_size_px;    ///< The size that `ft_face` scales outlines to, or 0 if none is set.
    double max_extent_em;  ///< An upper bound on the distance from a glyph's origin to its ink.
    float embolden_em;
    int units_per_em, notdef_advance;
    bool hinted;
    bool has_plain_outlines; ///< False for color, bitmap and baked fonts.
    bool has_color_outlines; ///< The font has a COLR table.
    bool is_distance_field;  ///< The library converts this baked font to coverage at each size.
    bool use_nearest_filter;
    bool is_tinted; ///< The text color multiplies RGBA texels. Otherwise only its alpha does.
} qh_face;

/// Selects one image of a glyph.
typedef struct qh_glyph_request {
    uint32_t glyph_id;
    float size_px;
    float outline_px; ///< If this is above 0, the image is the glyph's alpha, dilated.
    int phase;        ///< The shift to the right, in subpixel positions.
    bool alpha_only;  ///< If set, a color glyph becomes coverage.
    int sdf_range; ///< If this is above 0, the image is a distance field with this range in texels.
    qp_color foreground; ///< The color of the parts of a color glyph that take the text's color.
    float blur_px;       ///< If this is above 0, the image is blurred after any dilation.
} qh_glyph_request;

/// Sets the other fields of `face`, whose `font` is set. `library` owns the FreeType face.
FT_Error qh_face_open_freetype(qh_face *face, FT_Library library, const qp_font_desc *desc);
void qh_face_open_baked(qh_face *face, const qp_font_desc *desc);

/// Both functions ignore `alpha_only`, `sdf_range` and `blur_px`.
FT_Error qh_face_rasterize_freetype(qh_face *face, const qh_glyph_request *request,
                                    qh_glyph_bitmap *out);
qp_status qh_face_rasterize_baked(const qh_face *face, const qh_glyph_request *request,
                                  qh_glyph_bitmap *out);

/// Loads an outline into the face's glyph slot. `flags` are FreeType's load flags.
FT_Error qh_face_load_outline(qh_face *face, uint32_t glyph_id, float size_px, int phase,
                              long flags);

/// Renders the part of `outline` that lies in `rect`, whose y axis points down.
FT_Error qh_render_outline(FT_Library library, FT_Outline *outline, qh_rect rect,
                           qh_glyph_bitmap *out);

/// Appends the unhinted contours of a glyph with an em of `size` units and y down, which deviate
/// from its curves by at most `tolerance` units. The face must have plain outlines.
FT_Error qh_face_load_contours(qh_face *face, uint32_t glyph_id, double size, double tolerance,
                               qh_polygon *out);

#endif
