// The face for every format that FreeType opens: OpenType, and legacy formats such as BDF and
// Type 1. FreeType rasterizes its glyphs, and HarfBuzz shapes them in font units.
#ifndef QP_FONT_OPENTYPE_FACE_H
#define QP_FONT_OPENTYPE_FACE_H

#include "font/colr.h"
#include "font/face.h"
#include "font/library.h"

#include <hb-ot.h>

static constexpr int QP_BMP_BITSET_BYTES = 0x10000 / 8;
static constexpr int QP_ONE_26_6 = 64;       ///< 1.0 in FreeType's 26.6 fixed-point format.
static constexpr int QP_ONE_16_16 = 0x10000; ///< 1.0 in FreeType's 16.16 fixed-point format.

typedef struct qp_opentype_face {
    qp_font font;
    hb_blob_t *mapped_file; ///< The font's bytes, if it was opened by path.
    uint8_t *data_copy;     ///< The font's bytes, if it was opened from memory.

    FT_Face ft_face;
    qp_hinting hinting;
    float stretch, shear; ///< The synthetic transform maps x to stretch * x + shear * y.
    float embolden_em;
    FT_F26Dot6 outline_size_26_6; ///< The current size of `ft_face`; 0 while a strike is selected.
    int strike_index;             ///< The strike that is selected in `ft_face`, or -1.
    qp_face_metrics *strike_metrics; ///< One for each strike if the font has `strike_ops`.

    hb_font_t *hb_font;
    hb_buffer_t *hb_buffer;
    int32_t notdef_advance;
    bool has_legacy_kerning; ///< Any pair of glyphs may be kerned, although no table lists it.
    /// These bitsets cache qp_opentype_has_code_point() for the Basic Multilingual Plane.
    uint8_t cached_code_points[QP_BMP_BITSET_BYTES], present_code_points[QP_BMP_BITSET_BYTES];

    qp_colr colr;
    struct qp_color_glyph *color_glyphs; ///< One for each glyph if `has_color_outlines`, or NULL.
    bool has_unsupported_color; ///< qp_opentype_is_undrawable() may be true for some glyph.
} qp_opentype_face;

/// Converts `error` to a status. If it is not 0, sets the message "NAME: cannot ACTION: REASON".
qp_status qp_opentype_check_error(qp_opentype_face *face, FT_Error error, const char *action);

/// Returns QP_ERR_NO_MEMORY if the context has recorded more errors since `previous_error_count`
/// than `status` accounts for, and otherwise `status`. FreeType ignores some failed allocations and
/// reports others as corrupt data, so its own result is not reliable.
qp_status qp_opentype_check_allocations(qp_opentype_face *face, uint64_t previous_error_count,
                                        qp_status status);

/// Returns the index of the smallest strike of at least `size_px`, or else of the largest strike.
int qp_opentype_find_strike(const qp_opentype_face *face, float size_px);
FT_Error qp_opentype_select_strike(qp_opentype_face *face, int strike_index);

/// Configures FreeType to load outlines at `size_px`, shifted right by `offset_26_6`.
qp_status qp_opentype_set_size(qp_opentype_face *face, float size_px, int offset_26_6);

/// Returns the flags that load an outline with the hinting of `face`.
static inline FT_Int32 qp_opentype_get_load_flags(const qp_opentype_face *face)
{
    return (FT_Int32)(FT_LOAD_NO_BITMAP | (face->hinting == QP_HINTING_LIGHT ? FT_LOAD_TARGET_LIGHT
                                                                             : FT_LOAD_NO_HINTING));
}

/// Applies `embolden_em` to the outline in the glyph slot, which was loaded at `size_px`. A hinted
/// outline only grows horizontally, so that its edges stay on pixel rows.
void qp_opentype_embolden_outline(qp_opentype_face *face, float size_px, bool is_hinted);

/// Loads the outline of `glyph_id` into the glyph slot, without hinting, stretch or slant. On entry
/// `*transform` applies to font units, and on return it applies to the outline's points.
FT_Error qp_opentype_load_design_outline(qp_opentype_face *face, uint32_t glyph_id,
                                         qp_affine *transform);

/// Gets the COLRv0 layer at `index` of `glyph_id`. Returns false if there is no such layer.
bool qp_opentype_get_color_layer(const qp_opentype_face *face, uint32_t glyph_id, unsigned index,
                                 hb_ot_color_layer_t *out);

/// Returns the pixels per em of `strike`, falling back to its height if the font states none.
static inline FT_Pos qp_get_strike_size_26_6(const FT_Bitmap_Size *strike)
{
    return strike->y_ppem > 0 ? strike->y_ppem
                              : (FT_Pos)QP_ONE_26_6 * (strike->height > 0 ? strike->height : 1);
}

#endif
