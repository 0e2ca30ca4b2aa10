#include "font/strike_metrics.h"

bool qp_opentype_has_strike_metrics(const qp_opentype_face *face)
{
    FT_Face ft_face = face->ft_face;
    return FT_IS_SFNT(ft_face) && !FT_IS_SCALABLE(ft_face) && !FT_HAS_COLOR(ft_face);
}

static float convert_to_units(const qp_opentype_face *face, FT_Pos length_26_6)
{
    const FT_Bitmap_Size *strike = &face->ft_face->available_sizes[face->strike_index];
    return (float)round((double)length_26_6 * QP_STRIKE_UNITS_PER_EM /
                        (double)qp_get_strike_size_26_6(strike));
}

static bool load_glyph_metrics(qp_opentype_face *face, int strike_index, uint32_t glyph_id,
                               qp_strike_glyph *out)
{
    constexpr float MAX_ADVANCE = 512.0F * QP_STRIKE_UNITS_PER_EM;
    if (qp_opentype_select_strike(face, strike_index) ||
        FT_Load_Glyph(face->ft_face, glyph_id, FT_LOAD_SBITS_ONLY | FT_LOAD_BITMAP_METRICS_ONLY))
        return false;
    const FT_Glyph_Metrics *metrics = &face->ft_face->glyph->metrics;
    *out = (qp_strike_glyph){
        .advance = (int32_t)fminf(convert_to_units(face, metrics->horiAdvance), MAX_ADVANCE),
        .extents = {convert_to_units(face, metrics->horiBearingX),
                    convert_to_units(face, metrics->horiBearingY - metrics->height),
                    convert_to_units(face, metrics->horiBearingX + metrics->width),
                    convert_to_units(face, metrics->horiBearingY)}};
    return true;
}

static bool get_glyph(qp_font *font, float size_px, uint32_t glyph_id, qp_strike_glyph *out)
{
    qp_opentype_face *face = (qp_opentype_face *)font;
    return load_glyph_metrics(face, qp_opentype_find_strike(face, size_px), glyph_id, out);
}

static const qp_face_metrics *get_metrics(const qp_font *font, float size_px)
{
    const qp_opentype_face *face = (const qp_opentype_face *)font;
    return &face->strike_metrics[qp_opentype_find_strike(face, size_px)];
}

qp_status qp_opentype_read_strike_metrics(qp_opentype_face *face)
{
    static const qp_strike_ops ops = {get_metrics, get_glyph};
    const int strike_count = face->ft_face->num_fixed_sizes;
    face->strike_metrics = qp_alloc(face->font.ctx, (size_t)strike_count * sizeof(qp_face_metrics));
    if (!face->strike_metrics)
        return QP_ERR_NO_MEMORY;
    hb_codepoint_t space_id = 0;
    const bool has_space = hb_font_get_nominal_glyph(face->hb_font, ' ', &space_id);
    for (int i = 0; i < strike_count; i++) {
        qp_face_metrics *metrics = &face->strike_metrics[i];
        *metrics = face->font.metrics;
        QP_TRY(
            qp_opentype_check_error(face, qp_opentype_select_strike(face, i), "select a strike"));
        const FT_Size_Metrics *size = &face->ft_face->size->metrics;
        metrics->ascent = fabsf(convert_to_units(face, size->ascender));
        metrics->descent = fabsf(convert_to_units(face, size->descender));
        metrics->line_gap = 0;
        qp_strike_glyph space;
        if (has_space && load_glyph_metrics(face, i, space_id, &space))
            metrics->space_advance = (float)space.advance;
    }
    face->font.strike_ops = &ops;
    return QP_OK;
}
