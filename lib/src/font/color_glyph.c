#include "font/color_glyph.h"

#include <hb-ot.h>

static constexpr int MAX_PAINT_DEPTH = 64;
/// A paint or a color stop counts once for each path that reaches it.
static constexpr int MAX_PAINTS_AND_STOPS = 1 << 16;
static constexpr int MAX_OUTLINE_POINTS = 1 << 21;
static constexpr qp_dbox UNBOUNDED = {-INFINITY, -INFINITY, INFINITY, INFINITY};

typedef struct graph_measurer {
    qp_opentype_face *face;
    size_t paint_count, point_count;
    bool is_invalid, uses_foreground;
} graph_measurer;

qp_status qp_opentype_open_color_tables(qp_opentype_face *face)
{
    qp_font *font = &face->font;
    QP_TRY(qp_colr_open(font->ctx, face->hb_font, &face->colr));
    const bool has_paints = face->colr.table.length > 0;
    face->has_unsupported_color =
        has_paints || hb_ot_color_has_svg(hb_font_get_face(face->hb_font));
    font->has_color_outlines = hb_blob_get_length(face->colr.blob) && FT_IS_SCALABLE(face->ft_face);
    font->has_color = FT_HAS_COLOR(face->ft_face) || font->has_color_outlines;
    if (!font->has_color_outlines)
        return QP_OK;
    face->color_glyphs = qp_alloc(font->ctx, (font->glyph_count + 1) * sizeof(qp_color_glyph));
    return face->color_glyphs ? QP_OK : QP_ERR_NO_MEMORY;
}

static qp_dbox intersect_boxes(qp_dbox a, qp_dbox b)
{
    const qp_dbox box = qp_dbox_intersect(a, b);
    return box.left < box.right && box.top < box.bottom ? box : QP_EMPTY_DBOX;
}

static qp_dbox measure_outline(graph_measurer *measurer, uint32_t glyph_id, qp_affine transform)
{
    qp_opentype_face *face = measurer->face;
    qp_dbox box = QP_EMPTY_DBOX;
    if (qp_opentype_load_design_outline(face, glyph_id, &transform)) {
        measurer->is_invalid = true;
        return box;
    }
    const FT_Outline *outline = &face->ft_face->glyph->outline;
    measurer->point_count += (size_t)outline->n_points;
    for (int i = 0; i < outline->n_points; i++)
        box = qp_dbox_add_point(box, qp_affine_apply(transform, (double)outline->points[i].x,
                                                     (double)outline->points[i].y));
    return box;
}

static qp_dbox combine_bounds(qp_colr_mode mode, qp_dbox source, qp_dbox backdrop)
{
    switch (mode) {
    case QP_COLR_CLEAR:
        return QP_EMPTY_DBOX;
    case QP_COLR_SRC:
    case QP_COLR_SRC_OUT:
    case QP_COLR_DEST_ATOP:
        return source;
    case QP_COLR_DEST:
    case QP_COLR_DEST_OUT:
    case QP_COLR_SRC_ATOP:
        return backdrop;
    case QP_COLR_SRC_IN:
    case QP_COLR_DEST_IN:
        return intersect_boxes(source, backdrop);
    default:
        return qp_dbox_union(source, backdrop);
    }
}

static void measure_stops(graph_measurer *measurer, const qp_colr_paint *paint)
{
    measurer->paint_count += paint->stops.count;
    for (size_t i = 0; i < paint->stops.count; i++)
        measurer->uses_foreground |=
            qp_colr_read_stop(&measurer->face->colr, paint, i).palette_index == QP_FOREGROUND_INDEX;
}

/// Returns the bounds of the paint at `offset`. A cycle exceeds the depth limit.
// NOLINTNEXTLINE(misc-no-recursion): MAX_PAINT_DEPTH bounds the recursion.
static qp_dbox measure_paint(graph_measurer *measurer, size_t offset, qp_affine transform,
                             int depth)
{
    measurer->is_invalid |= ++depth > MAX_PAINT_DEPTH ||
                            ++measurer->paint_count > MAX_PAINTS_AND_STOPS ||
                            measurer->point_count > MAX_OUTLINE_POINTS;
    if (measurer->is_invalid)
        return QP_EMPTY_DBOX;
    const qp_colr *colr = &measurer->face->colr;
    const qp_colr_paint paint = qp_colr_read_paint(colr, offset);
    qp_dbox box = QP_EMPTY_DBOX, clip;
    switch (paint.kind) {
    case QP_COLR_INVALID:
        measurer->is_invalid = true;
        return box;
    case QP_COLR_LAYERS:
        for (size_t i = 0; i < paint.layer_count; i++) {
            const size_t layer = qp_colr_find_layer_paint(colr, paint.first_layer + i);
            box = qp_dbox_union(box, measure_paint(measurer, layer, transform, depth));
        }
        return box;
    case QP_COLR_OUTLINE:
        box = measure_outline(measurer, paint.glyph_id, transform);
        return intersect_boxes(box, measure_paint(measurer, paint.child, transform, depth));
    case QP_COLR_BASE_GLYPH:
        offset = qp_colr_find_root_paint(colr, paint.glyph_id);
        box = measure_paint(measurer, offset ? offset : colr->table.length, transform, depth);
        return qp_colr_find_clip_box(colr, paint.glyph_id, &clip)
                   ? intersect_boxes(box, qp_affine_apply_to_box(transform, clip))
                   : box;
    case QP_COLR_TRANSFORM:
        return measure_paint(measurer, paint.child, qp_affine_multiply(transform, paint.transform),
                             depth);
    case QP_COLR_COMPOSITE:
        box = measure_paint(measurer, paint.child, transform, depth);
        return combine_bounds(paint.mode, box,
                              measure_paint(measurer, paint.backdrop, transform, depth));
    default:
        measure_stops(measurer, &paint);
        return UNBOUNDED;
    }
}

static qp_color_glyph measure_paint_graph(qp_opentype_face *face, uint32_t glyph_id, size_t root)
{
    graph_measurer measurer = {.face = face};
    qp_dbox box = measure_paint(&measurer, root, QP_IDENTITY_AFFINE, 0), clip;
    // Clipping ink that only touches the clip box would attenuate its antialiased edge twice. The
    // margin of half a font unit absorbs rounding.
    const bool exceeds_clip_box = qp_colr_find_clip_box(&face->colr, glyph_id, &clip) &&
                                  (box.left < clip.left - 0.5 || box.top < clip.top - 0.5 ||
                                   box.right > clip.right + 0.5 || box.bottom > clip.bottom + 0.5);
    if (exceeds_clip_box)
        box = intersect_boxes(box, clip);
    if (measurer.is_invalid || box.right == INFINITY)
        return (qp_color_glyph){};
    const double max_extent = (double)QP_MAX_PAINT_EXTENT_EM * face->ft_face->units_per_EM;
    box = intersect_boxes(box, qp_dbox_expand((qp_dbox){}, max_extent));
    return (qp_color_glyph){
        .bounds = {(float)box.left, (float)box.top, (float)box.right, (float)box.bottom},
        .has_paint_graph = true,
        .exceeds_clip_box = exceeds_clip_box,
        .uses_foreground = measurer.uses_foreground};
}

static qp_color_glyph measure_color_glyph(qp_opentype_face *face, uint32_t glyph_id)
{
    const size_t root = qp_colr_find_root_paint(&face->colr, glyph_id);
    qp_color_glyph glyph = root ? measure_paint_graph(face, glyph_id, root) : (qp_color_glyph){};
    hb_ot_color_layer_t layer;
    for (unsigned i = 0;
         !glyph.has_paint_graph && qp_opentype_get_color_layer(face, glyph_id, i, &layer); i++) {
        glyph.has_layers = true;
        glyph.uses_foreground |= layer.color_index == QP_FOREGROUND_INDEX;
    }
    return glyph;
}

qp_color_glyph qp_opentype_get_color_glyph(qp_opentype_face *face, uint32_t glyph_id)
{
    if (!face->color_glyphs || glyph_id >= face->font.glyph_count)
        return (qp_color_glyph){};
    qp_color_glyph *glyph = &face->color_glyphs[glyph_id];
    if (!glyph->is_measured) {
        // A failed allocation may falsify the result, which is then measured again.
        const uint64_t previous_error_count = face->font.ctx->error_count;
        *glyph = measure_color_glyph(face, glyph_id);
        glyph->is_measured = face->font.ctx->error_count == previous_error_count;
    }
    return *glyph;
}

bool qp_opentype_is_undrawable(qp_opentype_face *face, uint32_t glyph_id)
{
    const qp_color_glyph glyph = qp_opentype_get_color_glyph(face, glyph_id);
    if (glyph.has_paint_graph || glyph.has_layers || FT_HAS_FIXED_SIZES(face->ft_face))
        return false;
    hb_blob_t *svg = hb_ot_color_glyph_reference_svg(hb_font_get_face(face->hb_font), glyph_id);
    const bool has_svg = hb_blob_get_length(svg) > 0;
    hb_blob_destroy(svg);
    return (has_svg || qp_colr_find_root_paint(&face->colr, glyph_id)) &&
           (FT_Load_Glyph(face->ft_face, glyph_id, FT_LOAD_NO_SCALE) ||
            face->ft_face->glyph->outline.n_points < 3);
}

bool qp_font_glyph_uses_foreground(qp_font *font, uint32_t glyph_id)
{
    return font->has_color_outlines &&
           qp_opentype_get_color_glyph((qp_opentype_face *)font, glyph_id).uses_foreground;
}
