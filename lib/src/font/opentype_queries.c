#include "font/opentype_queries.h"

#include "font/color_glyph.h"

#include <math.h>

static bool can_draw_code_point(qp_opentype_face *face, uint32_t code_point)
{
    hb_codepoint_t glyph_id = QP_NOTDEF_GLYPH;
    return hb_font_get_nominal_glyph(face->hb_font, code_point, &glyph_id) &&
           glyph_id != QP_NOTDEF_GLYPH &&
           !(face->has_unsupported_color && qp_opentype_is_undrawable(face, glyph_id));
}

bool qp_opentype_has_code_point(qp_font *font, uint32_t code_point)
{
    qp_opentype_face *face = (qp_opentype_face *)font;
    const uint32_t index = code_point / 8;
    const uint8_t bit = (uint8_t)(1 << code_point % 8);
    if (index >= QP_BMP_BITSET_BYTES)
        return can_draw_code_point(face, code_point);
    if (!(face->cached_code_points[index] & bit)) {
        // A failed allocation may falsify the result, which is then not cached.
        const uint64_t previous_error_count = font->ctx->error_count;
        face->present_code_points[index] |= can_draw_code_point(face, code_point) ? bit : 0;
        face->cached_code_points[index] |= font->ctx->error_count == previous_error_count ? bit : 0;
    }
    return face->present_code_points[index] & bit;
}

qp_glyph_extents qp_opentype_get_notdef_box(const qp_opentype_face *face)
{
    const float em = (float)face->font.metrics.units_per_em, advance = (float)face->notdef_advance;
    return (qp_glyph_extents){advance / 8, 0, advance * 7 / 8, em * 0.7F};
}

static void accumulate_extents(const qp_opentype_face *face, uint32_t glyph_id,
                               qp_glyph_extents *total)
{
    hb_glyph_extents_t extents;
    if (!hb_font_get_glyph_extents(face->hb_font, glyph_id, &extents) || !extents.width ||
        !extents.height)
        return;
    const float left = (float)extents.x_bearing, top = (float)extents.y_bearing;
    *total = (qp_glyph_extents){
        fminf(total->left, left), fminf(total->bottom, top + (float)extents.height),
        fmaxf(total->right, left + (float)extents.width), fmaxf(total->top, top)};
}

static qp_glyph_extents get_paint_graph_extents(const qp_opentype_face *face, qp_fbox bounds)
{
    const qp_dbox box =
        qp_affine_apply_to_box((qp_affine){.xx = face->stretch, .xy = face->shear, .yy = 1},
                               (qp_dbox){bounds.left, bounds.top, bounds.right, bounds.bottom});
    return (qp_glyph_extents){(float)box.left, (float)box.top, (float)box.right, (float)box.bottom};
}

bool qp_opentype_get_glyph_extents(qp_font *font, uint32_t glyph_id, qp_glyph_extents *out)
{
    qp_opentype_face *face = (qp_opentype_face *)font;
    const qp_color_glyph color = qp_opentype_get_color_glyph(face, glyph_id);
    if (color.has_paint_graph) {
        *out = get_paint_graph_extents(face, color.bounds);
        return color.bounds.left < color.bounds.right;
    }
    *out = (qp_glyph_extents){INFINITY, INFINITY, -INFINITY, -INFINITY};
    hb_ot_color_layer_t layer;
    for (unsigned i = 0; color.has_layers && qp_opentype_get_color_layer(face, glyph_id, i, &layer);
         i++)
        accumulate_extents(face, layer.glyph, out);
    if (!color.has_layers)
        accumulate_extents(face, glyph_id, out);
    // HarfBuzz 7 and later apply the synthetic slant to the extents themselves.
    if (out->left < out->right && !HB_VERSION_ATLEAST(7, 0, 0)) {
        out->left += fminf(face->shear * out->bottom, face->shear * out->top);
        out->right += fmaxf(face->shear * out->bottom, face->shear * out->top);
    }
    if (face->embolden_em > 0 && !color.has_layers) {
        const float margin = face->embolden_em * (float)font->metrics.units_per_em / 2;
        *out = (qp_glyph_extents){out->left - margin, out->bottom - margin, out->right + margin,
                                  out->top + margin};
    }
    if (glyph_id == QP_NOTDEF_GLYPH && out->left > out->right)
        *out = qp_opentype_get_notdef_box(face);
    return out->left < out->right;
}

qp_status qp_opentype_get_glyph_advance(qp_font *font, uint32_t glyph_id, int32_t *out)
{
    qp_opentype_face *face = (qp_opentype_face *)font;
    const uint64_t previous_error_count = font->ctx->error_count;
    *out = glyph_id == QP_NOTDEF_GLYPH ? face->notdef_advance
                                       : hb_font_get_glyph_h_advance(face->hb_font, glyph_id);
    return qp_opentype_check_allocations(face, previous_error_count, QP_OK);
}
