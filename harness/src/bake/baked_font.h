// A font at one size, as the pages and tables from which each output format is written.
#ifndef QH_BAKE_BAKED_FONT_H
#define QH_BAKE_BAKED_FONT_H

#include "bake/charset.h"
#include "support/image/image.h"
#include "support/memory.h"

#include <quadproof/layout.h>

typedef struct qh_baked_glyph {
    uint32_t code_point, glyph_id;
    char utf8[8];
    float advance_px;
    float offset_x_px, offset_y_px; ///< The offset that shaping gives the glyph, y down.
    size_t page_index;
    qh_rect rect;  ///< The glyph's texels on its page. The rectangle is all zero if it has no ink.
    int left, top; ///< The offset of `rect` from the pen position on the baseline, y down.
} qh_baked_glyph;

typedef struct qh_kerning_pair {
    uint32_t left_code_point, right_code_point;
    int amount_px;
} qh_kerning_pair;

/// The caller sets `ctx` and `source`, and zeroes the other members.
typedef struct qh_baked_font {
    qp_context *ctx;
    qp_font *source;
    qp_layout *layout;                      ///< Every measurement reuses this layout.
    QH_ARRAY(qh_baked_glyph) glyphs;        ///< The glyphs are sorted by code point.
    QH_ARRAY(uint32_t) missing_code_points; ///< `source` has no single glyph for these.

    float size_px;
    int baseline_px, line_height_px;
    double min_texel_count; ///< A lower bound on the area that the glyphs need.
    bool has_color;
    QH_ARRAY(qh_image) pages; ///< The pages have straight alpha. Glyphs without color are white.
    QH_ARRAY(qh_kerning_pair) kerning_pairs;
} qh_baked_font;

/// Adds each code point of `charset` to either `glyphs` or `missing_code_points`.
bool qh_baked_font_select_glyphs(qh_baked_font *font, const qh_charset *charset, qh_error *error);

/// Sets `size_px`, and measures the line and the glyphs at that size.
bool qh_baked_font_set_size(qh_baked_font *font, float size_px, qh_error *error);

/// Disables ligatures so that each character has its own glyph. Returns NULL on failure.
const qp_layout_view *qh_baked_font_lay_out_text(qh_baked_font *font, const char *utf8,
                                                 qh_error *error);

/// Returns whether `status` is QP_OK, and otherwise copies the library's message to `error`.
bool qh_baked_font_check_status(const qh_baked_font *font, qp_status status, qh_error *error);

void qh_baked_font_clear_pages(qh_baked_font *font);
void qh_baked_font_free(qh_baked_font *font);

#endif
