#include "raster/outline.h"

#include "font/opentype_queries.h"

#include <assert.h>
#include FT_OUTLINE_H

/// Loading at this size preserves the fractional coordinates of a variable font's points.
static constexpr int LOAD_SIZE_PX = 1024;

/// The state of the FT_Outline_Decompose() callbacks, which return nonzero to abort.
typedef struct outline_builder {
    qp_context *ctx;
    qp_outline *outline;
    float unit_26_6;
    qp_vec2 current_point;
    qp_status status;
} outline_builder;

static qp_vec2 convert_point(const outline_builder *builder, const FT_Vector *point)
{
    return (qp_vec2){(float)point->x / builder->unit_26_6, (float)-point->y / builder->unit_26_6};
}

static int handle_move_to(const FT_Vector *to, void *user_data)
{
    outline_builder *builder = user_data;
    builder->current_point = convert_point(builder, to);
    return builder->status != QP_OK;
}

static int handle_line_to(const FT_Vector *to, void *user_data)
{
    outline_builder *builder = user_data;
    builder->status = qp_outline_add_line(builder->ctx, builder->outline, builder->current_point,
                                          convert_point(builder, to));
    return handle_move_to(to, builder);
}

static int handle_conic_to(const FT_Vector *control, const FT_Vector *to, void *user_data)
{
    outline_builder *builder = user_data;
    const qp_curve curve = {builder->current_point, convert_point(builder, control),
                            convert_point(builder, to)};
    builder->status = qp_outline_add_quadratic(builder->ctx, builder->outline, curve);
    return handle_move_to(to, builder);
}

static int handle_cubic_to(const FT_Vector *control1, const FT_Vector *control2,
                           const FT_Vector *to, void *user_data)
{
    outline_builder *builder = user_data;
    const qp_vec2 points[4] = {builder->current_point, convert_point(builder, control1),
                               convert_point(builder, control2), convert_point(builder, to)};
    builder->status = qp_outline_add_cubic(builder->ctx, builder->outline, points);
    return handle_move_to(to, builder);
}

qp_status qp_outline_import_freetype(qp_context *ctx, FT_Outline *source, int unit_px,
                                     qp_outline *out)
{
    static const FT_Outline_Funcs callbacks = {.move_to = handle_move_to,
                                               .line_to = handle_line_to,
                                               .conic_to = handle_conic_to,
                                               .cubic_to = handle_cubic_to};
    outline_builder builder = {ctx, out, .unit_26_6 = (float)(unit_px * QP_ONE_26_6)};
    const size_t first_curve = out->count;
    const FT_Error error = FT_Outline_Decompose(source, &callbacks, &builder);
    QP_TRY(builder.status);
    if (error)
        return qp_fail(ctx, QP_ERR_FONT, "cannot read a glyph's outline: %s",
                       qp_freetype_get_error_string(error));
    if (FT_Outline_Get_Orientation(source) == FT_ORIENTATION_FILL_LEFT)
        for (size_t i = first_curve; i < out->count; i++)
            out->items[i] = qp_curve_reverse(out->items[i]);
    return QP_OK;
}

static qp_status add_notdef_box(qp_font *font, qp_outline *out)
{
    constexpr float THICKNESS = 1.0F / 16;
    qp_glyph_extents box;
    qp_opentype_get_glyph_extents(font, QP_NOTDEF_GLYPH, &box);
    const float em = (float)font->metrics.units_per_em;
    const float left = box.left / em, right = box.right / em, top = -box.top / em;
    const qp_vec2 contours[2][4] = {{{left, 0}, {left, top}, {right, top}, {right, 0}},
                                    {{left + THICKNESS, -THICKNESS},
                                     {right - THICKNESS, -THICKNESS},
                                     {right - THICKNESS, top + THICKNESS},
                                     {left + THICKNESS, top + THICKNESS}}};
    for (int contour = 0; contour < 2; contour++)
        for (int corner = 0; corner < 4; corner++)
            QP_TRY(qp_outline_add_line(font->ctx, out, contours[contour][corner],
                                       contours[contour][(corner + 1) % 4]));
    return QP_OK;
}

static qp_status check_error(qp_opentype_face *face, FT_Error error)
{
    return qp_opentype_check_error(face, error, "load a glyph's outline");
}

static qp_status decompose_glyph(qp_opentype_face *face, uint32_t glyph_id, qp_outline *out)
{
    QP_TRY(qp_opentype_set_size(face, LOAD_SIZE_PX, 0));
    QP_TRY(check_error(
        face, FT_Load_Glyph(face->ft_face, glyph_id, FT_LOAD_NO_BITMAP | FT_LOAD_NO_HINTING)));
    FT_Outline *ft_outline = &face->ft_face->glyph->outline;
    if (ft_outline->n_points == 0 && glyph_id == QP_NOTDEF_GLYPH)
        return add_notdef_box(&face->font, out);
    qp_opentype_embolden_outline(face, LOAD_SIZE_PX, false);
    return qp_outline_import_freetype(face->font.ctx, ft_outline, LOAD_SIZE_PX, out);
}

qp_status qp_font_load_outline(qp_font *font, uint32_t glyph_id, qp_outline *out)
{
    assert(font->kind == QP_FONT_KIND_OPENTYPE);
    qp_opentype_face *face = (qp_opentype_face *)font;
    out->count = 0;
    const uint64_t previous_error_count = font->ctx->error_count;
    const qp_status status = decompose_glyph(face, glyph_id, out);
    return qp_opentype_check_allocations(face, previous_error_count, status);
}
