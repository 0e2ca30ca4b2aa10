#include "font/baked/baked_face.h"

#include "base/math.h"
#include "font/baked/distance_field.h"

#include <hb.h>
#include <math.h>

static constexpr int COMBINING_GRAPHEME_JOINER = 0x34f;
static constexpr int HYPHEN = 0x2010;
static constexpr int NO_BREAK_HYPHEN = 0x2011;

static bool is_variation_selector(uint32_t code_point)
{
    return (code_point >= 0xfe00 && code_point <= 0xfe0f) ||
           (code_point >= 0xe0100 && code_point <= 0xe01ef);
}

bool qp_is_ignorable_code_point(uint32_t code_point)
{
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), code_point) ==
               HB_UNICODE_GENERAL_CATEGORY_FORMAT ||
           code_point == COMBINING_GRAPHEME_JOINER || is_variation_selector(code_point);
}

const qp_bitmap_glyph *qp_baked_find_glyph(const qp_baked_face *face, uint32_t code_point)
{
    if (code_point < QP_LATIN1_COUNT)
        return face->latin1_glyphs[code_point];
    const qp_bitmap_glyph *glyph = qp_bitmap_font_find_glyph(&face->bitmap_font, code_point);
    if (!glyph && (code_point == HYPHEN || code_point == NO_BREAK_HYPHEN))
        return face->latin1_glyphs['-'];
    return glyph && !qp_is_ignorable_code_point(code_point) ? glyph : nullptr;
}

bool qp_baked_has_code_point(qp_font *font, uint32_t code_point)
{
    return qp_baked_find_glyph((qp_baked_face *)font, code_point);
}

const qp_bitmap_glyph *qp_baked_get_glyph(const qp_baked_face *face, uint32_t glyph_id)
{
    if (glyph_id >= QP_FIRST_BITMAP_GLYPH)
        return &face->bitmap_font.glyphs.items[glyph_id - QP_FIRST_BITMAP_GLYPH];
    return glyph_id == QP_NOTDEF_GLYPH ? face->notdef_glyph : nullptr;
}

qp_bitmap qp_baked_get_native_bitmap(const qp_baked_face *face, uint32_t glyph_id)
{
    const qp_bitmap_font *bitmap_font = &face->bitmap_font;
    if (qp_baked_is_notdef_box(face, glyph_id)) {
        const int height = (int)fmax(round(bitmap_font->size_px * 0.7), 1);
        const int advance = face->notdef_advance / QP_UNITS_PER_TEXEL, left = advance / 8;
        return (qp_bitmap){.format = QP_TEXEL_COVERAGE,
                           .width = qp_max(advance - 2 * left - 1, 1),
                           .height = height,
                           .left = left,
                           .top = -height};
    }
    const qp_bitmap_glyph *glyph = qp_baked_get_glyph(face, glyph_id);
    if (!glyph)
        return QP_EMPTY_BITMAP;
    qp_bitmap bitmap = qp_bitmap_font_get_bitmap(bitmap_font, glyph);
    bitmap.top -= (int)bitmap_font->baseline_px;
    return bitmap;
}

/// Returns a box in texels, y down, which is empty for a glyph with no ink.
static qp_dbox compute_ink_box(const qp_baked_face *face, uint32_t glyph_id)
{
    const qp_bitmap_glyph *glyph = qp_baked_get_glyph(face, glyph_id);
    if (glyph && qp_bitmap_font_is_distance_field(&face->bitmap_font))
        return qp_get_field_glyph(&face->bitmap_font, glyph).ink;
    const qp_bitmap bitmap = qp_baked_get_native_bitmap(face, glyph_id);
    return (qp_dbox){bitmap.left, bitmap.top, bitmap.left + bitmap.width,
                     bitmap.top + bitmap.height};
}

bool qp_baked_get_glyph_extents(qp_font *font, uint32_t glyph_id, qp_glyph_extents *out)
{
    const qp_dbox ink = compute_ink_box((qp_baked_face *)font, glyph_id);
    *out = (qp_glyph_extents){.left = (float)(ink.left * QP_UNITS_PER_TEXEL),
                              .bottom = (float)(-ink.bottom * QP_UNITS_PER_TEXEL),
                              .right = (float)(ink.right * QP_UNITS_PER_TEXEL),
                              .top = (float)(-ink.top * QP_UNITS_PER_TEXEL)};
    return ink.right > ink.left;
}

qp_status qp_baked_get_glyph_advance(qp_font *font, uint32_t glyph_id, int32_t *out)
{
    const qp_baked_face *face = (qp_baked_face *)font;
    if (glyph_id >= QP_FIRST_BITMAP_GLYPH)
        *out = face->bitmap_font.glyphs.items[glyph_id - QP_FIRST_BITMAP_GLYPH].advance;
    else
        *out = glyph_id == QP_NOTDEF_GLYPH ? face->notdef_advance : 0;
    return QP_OK;
}
