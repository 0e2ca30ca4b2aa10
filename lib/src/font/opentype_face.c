#include "font/opentype_face.h"

#include <math.h>
#include FT_OUTLINE_H

qp_status qp_opentype_check_error(qp_opentype_face *face, FT_Error error, const char *action)
{
    if (!error)
        return QP_OK;
    const bool no_memory = FT_ERROR_BASE(error) == FT_Err_Out_Of_Memory;
    return qp_fail(face->font.ctx, no_memory ? QP_ERR_NO_MEMORY : QP_ERR_FONT, "%s: cannot %s: %s",
                   face->font.name, action, qp_freetype_get_error_string(error));
}

qp_status qp_opentype_check_allocations(qp_opentype_face *face, uint64_t previous_error_count,
                                        qp_status status)
{
    if (face->font.ctx->error_count - previous_error_count > (status != QP_OK))
        return qp_font_fail_no_memory(&face->font);
    return status;
}

int qp_opentype_find_strike(const qp_opentype_face *face, float size_px)
{
    FT_Face ft_face = face->ft_face;
    const FT_Pos size_26_6 = lroundf(size_px * QP_ONE_26_6);
    int best_index = 0;
    for (int i = 1; i < ft_face->num_fixed_sizes; i++) {
        const FT_Pos candidate = qp_get_strike_size_26_6(&ft_face->available_sizes[i]);
        const FT_Pos best = qp_get_strike_size_26_6(&ft_face->available_sizes[best_index]);
        if (best < size_26_6 ? candidate > best : candidate >= size_26_6 && candidate < best)
            best_index = i;
    }
    return best_index;
}

FT_Error qp_opentype_select_strike(qp_opentype_face *face, int strike_index)
{
    if (strike_index == face->strike_index)
        return FT_Err_Ok;
    face->outline_size_26_6 = 0;
    const FT_Error error = FT_Select_Size(face->ft_face, strike_index);
    face->strike_index = error ? -1 : strike_index;
    return error;
}

static FT_Error select_outline_size(qp_opentype_face *face, FT_F26Dot6 size_26_6)
{
    if (size_26_6 == face->outline_size_26_6)
        return FT_Err_Ok;
    face->strike_index = -1;
    const FT_Error error = FT_Set_Char_Size(face->ft_face, 0, size_26_6, 72, 72);
    face->outline_size_26_6 = error ? 0 : size_26_6;
    return error;
}

qp_status qp_opentype_set_size(qp_opentype_face *face, float size_px, int offset_26_6)
{
    QP_TRY(qp_opentype_check_error(
        face, select_outline_size(face, lroundf(fmaxf(size_px, 1) * QP_ONE_26_6)), "draw a glyph"));
    // A transform applies to every layer of a color glyph, and can scale below FreeType's minimum
    // size of 1 px.
    const FT_Fixed scale_16_16 = lroundf(fminf(size_px, 1) * QP_ONE_16_16);
    FT_Set_Transform(face->ft_face,
                     &(FT_Matrix){lroundf((float)scale_16_16 * face->stretch),
                                  lroundf((float)scale_16_16 * face->shear), 0, scale_16_16},
                     &(FT_Vector){offset_26_6, 0});
    return QP_OK;
}

void qp_opentype_embolden_outline(qp_opentype_face *face, float size_px, bool is_hinted)
{
    FT_Outline *outline = &face->ft_face->glyph->outline;
    const FT_Pos x_26_6 = lroundf(face->embolden_em * size_px * QP_ONE_26_6 / 2);
    const FT_Pos y_26_6 = is_hinted ? 0 : x_26_6;
    // FreeType grows the outline to the right and upward, and rejects one that has no area.
    if (x_26_6 && FT_Outline_EmboldenXY(outline, 2 * x_26_6, 2 * y_26_6) == FT_Err_Ok)
        FT_Outline_Translate(outline, -x_26_6, -y_26_6);
}

FT_Error qp_opentype_load_design_outline(qp_opentype_face *face, uint32_t glyph_id,
                                         qp_affine *transform)
{
    // Scaling by a power of two keeps integer coordinates exact, and a variable font's fractional.
    constexpr int STEPS_PER_UNIT = 16;
    *transform = qp_affine_multiply(
        *transform, (qp_affine){.xx = 1.0 / STEPS_PER_UNIT, .yy = 1.0 / STEPS_PER_UNIT});
    const FT_Error error =
        select_outline_size(face, (FT_F26Dot6)face->ft_face->units_per_EM * STEPS_PER_UNIT);
    return error ? error
                 : FT_Load_Glyph(face->ft_face, glyph_id,
                                 FT_LOAD_NO_BITMAP | FT_LOAD_NO_HINTING | FT_LOAD_IGNORE_TRANSFORM);
}

bool qp_opentype_get_color_layer(const qp_opentype_face *face, uint32_t glyph_id, unsigned index,
                                 hb_ot_color_layer_t *out)
{
    unsigned read_count = 1;
    hb_ot_color_glyph_get_layers(hb_font_get_face(face->hb_font), glyph_id, index, &read_count,
                                 out);
    return read_count == 1;
}
