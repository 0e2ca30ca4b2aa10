#include "raster/color_raster.h"

#include "font/color_glyph.h"
#include "raster/bitmap_ops.h"
#include "raster/gradient.h"
#include "raster/overlap_correction.h"

#include <pixman.h>
#include FT_OUTLINE_H

static constexpr int MAX_LIVE_BYTES = 1 << 30;
static constexpr int MAX_PAINTED_PIXELS = 1 << 30;
static constexpr int MAX_COORDINATE_PX = 1 << 17; ///< FreeType rejects much larger outlines.

/// The index is the CompositeMode of the table.
static const pixman_op_t OPERATORS[] = {PIXMAN_OP_CLEAR,        PIXMAN_OP_SRC,
                                        PIXMAN_OP_DST,          PIXMAN_OP_OVER,
                                        PIXMAN_OP_OVER_REVERSE, PIXMAN_OP_IN,
                                        PIXMAN_OP_IN_REVERSE,   PIXMAN_OP_OUT,
                                        PIXMAN_OP_OUT_REVERSE,  PIXMAN_OP_ATOP,
                                        PIXMAN_OP_ATOP_REVERSE, PIXMAN_OP_XOR,
                                        PIXMAN_OP_ADD,          PIXMAN_OP_SCREEN,
                                        PIXMAN_OP_OVERLAY,      PIXMAN_OP_DARKEN,
                                        PIXMAN_OP_LIGHTEN,      PIXMAN_OP_COLOR_DODGE,
                                        PIXMAN_OP_COLOR_BURN,   PIXMAN_OP_HARD_LIGHT,
                                        PIXMAN_OP_SOFT_LIGHT,   PIXMAN_OP_DIFFERENCE,
                                        PIXMAN_OP_EXCLUSION,    PIXMAN_OP_MULTIPLY,
                                        PIXMAN_OP_HSL_HUE,      PIXMAN_OP_HSL_SATURATION,
                                        PIXMAN_OP_HSL_COLOR,    PIXMAN_OP_HSL_LUMINOSITY};

typedef struct graph_painter {
    qp_opentype_face *face;
    qp_color foreground;
    double live_bytes, painted_pixels;
} graph_painter;

/// An image of the pixels in `box`, which are relative to the glyph's origin, y down.
typedef struct paint_layer {
    qp_ibox box;
    int stride;
    uint32_t *pixels;
    pixman_image_t *image;
    bool is_blank;
} paint_layer;

static double get_layer_bytes(const paint_layer *layer)
{
    return (double)layer->stride * (layer->box.bottom - layer->box.top);
}

static qp_status add_work(graph_painter *painter, double pixel_count)
{
    painter->painted_pixels += pixel_count;
    if (painter->painted_pixels <= MAX_PAINTED_PIXELS && painter->live_bytes <= MAX_LIVE_BYTES)
        return QP_OK;
    return qp_fail(painter->face->font.ctx, QP_ERR_LIMIT,
                   "%s: at this size, a color glyph paints more than %d pixels or needs more than "
                   "%d bytes",
                   painter->face->font.name, MAX_PAINTED_PIXELS, MAX_LIVE_BYTES);
}

/// Creates a transparent layer. The caller releases `out` even after a failure.
static qp_status create_layer(graph_painter *painter, qp_ibox box, pixman_format_code_t format,
                              paint_layer *out)
{
    const int width = box.right - box.left, height = box.bottom - box.top;
    *out = (paint_layer){box, format == PIXMAN_a8 ? qp_round_up(width, 4) : 4 * width,
                         .is_blank = true};
    painter->live_bytes += get_layer_bytes(out);
    QP_TRY(add_work(painter, (double)width * height));
    out->pixels = qp_alloc(painter->face->font.ctx, (size_t)get_layer_bytes(out));
    if (!out->pixels)
        return QP_ERR_NO_MEMORY;
    out->image = pixman_image_create_bits(format, width, height, out->pixels, out->stride);
    return out->image ? QP_OK : qp_font_fail_no_memory(&painter->face->font);
}

static void release_layer(graph_painter *painter, paint_layer *layer)
{
    painter->live_bytes -= get_layer_bytes(layer);
    if (layer->image)
        pixman_image_unref(layer->image);
    qp_free(painter->face->font.ctx, layer->pixels);
}

/// `mask` may be NULL, and otherwise has the box of `source`.
static void composite_layer(pixman_op_t op, const paint_layer *source, const paint_layer *mask,
                            paint_layer *target)
{
    const qp_ibox box = source->box;
    pixman_image_composite32(op, source->image, mask ? mask->image : nullptr, target->image, 0, 0,
                             0, 0, box.left - target->box.left, box.top - target->box.top,
                             box.right - box.left, box.bottom - box.top);
    target->is_blank = false;
}

static FT_Pos convert_to_26_6(double coordinate_px)
{
    // Nested transforms can overflow, and the comparisons also replace a NaN. The C library's
    // fmax() and lround() would be calls for each coordinate.
    const double clamped = coordinate_px > MAX_COORDINATE_PX    ? MAX_COORDINATE_PX
                           : coordinate_px > -MAX_COORDINATE_PX ? coordinate_px
                                                                : -MAX_COORDINATE_PX;
    return (FT_Pos)(clamped * QP_ONE_26_6 + copysign(0.5, clamped));
}

/// Transforms `outline` in place, and creates a mask of its part within `clip`. `mask` stays zeroed
/// if there is no such part.
static qp_status create_mask(graph_painter *painter, FT_Outline *outline, qp_affine transform,
                             qp_ibox clip, paint_layer *mask)
{
    for (int i = 0; i < outline->n_points; i++) {
        FT_Vector *point = &outline->points[i];
        const qp_dvec2 moved = qp_affine_apply(transform, (double)point->x, (double)point->y);
        *point = (FT_Vector){convert_to_26_6(moved.x), convert_to_26_6(-moved.y)};
    }
    FT_BBox ink;
    FT_Outline_Get_CBox(outline, &ink);
    const qp_ibox box = {qp_max(clip.left, (int)(ink.xMin >> 6)),
                         qp_max(clip.top, (int)(-ink.yMax >> 6)),
                         qp_min(clip.right, (int)((ink.xMax + 63) >> 6)),
                         qp_min(clip.bottom, (int)((63 - ink.yMin) >> 6))};
    if (qp_ibox_is_empty(box))
        return QP_OK;
    // FreeType also follows the edges outside the mask, for about a quarter of the ink's size each.
    QP_TRY(add_work(painter, (double)(ink.xMax - ink.xMin + ink.yMax - ink.yMin) / QP_ONE_26_6 *
                                 outline->n_points / 4));
    QP_TRY(create_layer(painter, box, PIXMAN_a8, mask));
    FT_Outline_Translate(outline, -(FT_Pos)box.left * QP_ONE_26_6,
                         (FT_Pos)box.bottom * QP_ONE_26_6);
    const FT_Bitmap bitmap = {.rows = (unsigned)(box.bottom - box.top),
                              .width = (unsigned)(box.right - box.left),
                              .pitch = mask->stride,
                              .buffer = (uint8_t *)mask->pixels,
                              .num_grays = 256,
                              .pixel_mode = FT_PIXEL_MODE_GRAY};
    qp_font_library *library = painter->face->font.library;
    outline->flags &= ~FT_OUTLINE_OVERLAP;
    QP_TRY(qp_opentype_check_error(painter->face,
                                   FT_Outline_Get_Bitmap(library->ft_library, outline, &bitmap),
                                   "draw a glyph"));
    return qp_correct_overlaps(library->ctx, outline, &bitmap, (qp_vec2){0, -(float)bitmap.rows});
}

// qp_opentype_get_color_glyph() has checked the depth of the graph, which bounds this recursion.
// NOLINTBEGIN(misc-no-recursion)

/// Draws the paint at `offset` over `target`. `transform` maps font units to pixels.
static qp_status draw_paint(graph_painter *painter, size_t offset, qp_affine transform,
                            paint_layer *target);

/// Draws the paint at `offset` into a new layer, which the caller releases even after a failure.
static qp_status draw_new_layer(graph_painter *painter, size_t offset, qp_affine transform,
                                qp_ibox box, paint_layer *out)
{
    QP_TRY(create_layer(painter, box, PIXMAN_a8r8g8b8, out));
    return draw_paint(painter, offset, transform, out);
}

static qp_status draw_clipped(graph_painter *painter, size_t offset, qp_affine transform,
                              FT_Outline *clip, qp_affine clip_transform, paint_layer *target)
{
    paint_layer mask = {}, content = {};
    qp_status status = create_mask(painter, clip, clip_transform, target->box, &mask);
    if (status == QP_OK && mask.image)
        status = draw_new_layer(painter, offset, transform, mask.box, &content);
    if (status == QP_OK && mask.image)
        composite_layer(PIXMAN_OP_OVER, &content, &mask, target);
    release_layer(painter, &content);
    release_layer(painter, &mask);
    return status;
}

static qp_status draw_base_glyph(graph_painter *painter, uint32_t glyph_id, qp_affine transform,
                                 paint_layer *target)
{
    const qp_colr *colr = &painter->face->colr;
    const size_t root = qp_colr_find_root_paint(colr, glyph_id);
    qp_dbox box;
    if (!qp_colr_find_clip_box(colr, glyph_id, &box) ||
        !qp_opentype_get_color_glyph(painter->face, glyph_id).exceeds_clip_box)
        return draw_paint(painter, root, transform, target);
    // The types of an outline's arrays differ between versions of FreeType.
    FT_Outline square = {.n_contours = 1, .n_points = 4};
    square.points = (FT_Vector[]){{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    square.tags = (typeof (*square.tags)[]){FT_CURVE_TAG_ON, FT_CURVE_TAG_ON, FT_CURVE_TAG_ON,
                                            FT_CURVE_TAG_ON};
    square.contours = (typeof (*square.contours)[]){3};
    const qp_affine square_to_box = {box.right - box.left, 0,        0,
                                     box.bottom - box.top, box.left, box.top};
    return draw_clipped(painter, root, transform, &square,
                        qp_affine_multiply(transform, square_to_box), target);
}

static qp_status draw_outline(graph_painter *painter, const qp_colr_paint *paint,
                              qp_affine transform, paint_layer *target)
{
    qp_opentype_face *face = painter->face;
    qp_affine outline_transform = transform;
    QP_TRY(qp_opentype_check_error(
        face, qp_opentype_load_design_outline(face, paint->glyph_id, &outline_transform),
        "draw a glyph"));
    return draw_clipped(painter, paint->child, transform, &face->ft_face->glyph->outline,
                        outline_transform, target);
}

static qp_status draw_composite(graph_painter *painter, const qp_colr_paint *paint,
                                qp_affine transform, paint_layer *target)
{
    // The specification treats an unknown mode as COMPOSITE_CLEAR.
    if (paint->mode >= sizeof OPERATORS / sizeof *OPERATORS)
        return QP_OK;
    paint_layer backdrop = {}, source = {};
    qp_status status = draw_new_layer(painter, paint->backdrop, transform, target->box, &backdrop);
    if (status == QP_OK)
        status = draw_new_layer(painter, paint->child, transform, target->box, &source);
    if (status == QP_OK) {
        composite_layer(OPERATORS[paint->mode], &source, nullptr, &backdrop);
        composite_layer(PIXMAN_OP_OVER, &backdrop, nullptr, target);
    }
    release_layer(painter, &source);
    release_layer(painter, &backdrop);
    return status;
}

static qp_status draw_fill(graph_painter *painter, const qp_colr_paint *paint, qp_affine transform,
                           paint_layer *target)
{
    if (target->is_blank) {
        target->is_blank = false;
        return qp_fill_gradient(painter->face, paint, transform, painter->foreground, target->box,
                                target->pixels);
    }
    paint_layer fill;
    qp_status status = create_layer(painter, target->box, PIXMAN_a8r8g8b8, &fill);
    if (status == QP_OK)
        status = draw_fill(painter, paint, transform, &fill);
    if (status == QP_OK)
        composite_layer(PIXMAN_OP_OVER, &fill, nullptr, target);
    release_layer(painter, &fill);
    return status;
}

static qp_status draw_paint(graph_painter *painter, size_t offset, qp_affine transform,
                            paint_layer *target)
{
    const qp_colr *colr = &painter->face->colr;
    const qp_colr_paint paint = qp_colr_read_paint(colr, offset);
    switch (paint.kind) {
    case QP_COLR_LAYERS:
        for (size_t i = 0; i < paint.layer_count; i++)
            QP_TRY(draw_paint(painter, qp_colr_find_layer_paint(colr, paint.first_layer + i),
                              transform, target));
        return QP_OK;
    case QP_COLR_OUTLINE:
        return draw_outline(painter, &paint, transform, target);
    case QP_COLR_BASE_GLYPH:
        return draw_base_glyph(painter, paint.glyph_id, transform, target);
    case QP_COLR_TRANSFORM:
        return draw_paint(painter, paint.child, qp_affine_multiply(transform, paint.transform),
                          target);
    case QP_COLR_COMPOSITE:
        return draw_composite(painter, &paint, transform, target);
    default:
        return draw_fill(painter, &paint, transform, target);
    }
}

// NOLINTEND(misc-no-recursion)

/// Converts ARGB words to RGBA bytes, and returns whether any has an alpha above 0.
QP_VECTORIZED static bool qp_unpack_argb(const uint32_t *restrict pixels, ptrdiff_t count,
                                         uint8_t *restrict texels)
{
    int alpha_bits = 0;
    for (ptrdiff_t i = 0; i < count; i++) {
        const int alpha = (int)(pixels[i] >> 24);
        // The rounding of a blend mode can leave a channel above alpha.
        for (int channel = 0; channel < 3; channel++)
            texels[4 * i + channel] =
                (uint8_t)qp_min((uint8_t)(pixels[i] >> (16 - 8 * channel)), alpha);
        texels[4 * i + 3] = (uint8_t)alpha;
        alpha_bits |= alpha;
    }
    return alpha_bits != 0;
}

/// Leaves `out` empty if `layer` is transparent.
static qp_status export_layer(qp_font_library *library, const paint_layer *layer, qp_bitmap *out)
{
    const qp_ibox box = layer->box;
    qp_bitmap bitmap = {QP_TEXEL_RGBA, box.right - box.left, box.bottom - box.top, box.left,
                        .top = box.top};
    uint8_t *texels = nullptr;
    QP_TRY(qp_bitmap_allocate_texels(library, &bitmap, &texels));
    if (qp_unpack_argb(layer->pixels, (ptrdiff_t)bitmap.width * bitmap.height, texels))
        *out = bitmap;
    return QP_OK;
}

qp_status qp_rasterize_paint_graph(const qp_raster_params *params, uint32_t glyph_id, int phase,
                                   qp_bitmap *out)
{
    qp_opentype_face *face = (qp_opentype_face *)params->font;
    const qp_fbox bounds = qp_opentype_get_color_glyph(face, glyph_id).bounds;
    if (!(bounds.left < bounds.right))
        return QP_OK;
    const double scale = qp_font_get_scale(params->font, params->size_px);
    const qp_affine transform = {.xx = scale * face->stretch,
                                 .xy = scale * face->shear,
                                 .yy = -scale,
                                 .dx = (double)phase / QP_SUBPIXEL_PHASES};
    const qp_dbox ink = qp_affine_apply_to_box(
        transform, (qp_dbox){bounds.left, bounds.top, bounds.right, bounds.bottom});
    const qp_ibox box = {(int)floor(ink.left), (int)floor(ink.top), (int)ceil(ink.right),
                         (int)ceil(ink.bottom)};
    if (qp_ibox_is_empty(box))
        return QP_OK;
    QP_TRY(qp_bitmap_validate_size(face->font.ctx, box.right - box.left, box.bottom - box.top));

    graph_painter painter = {.face = face, .foreground = params->foreground};
    paint_layer layer;
    qp_status status = create_layer(&painter, box, PIXMAN_a8r8g8b8, &layer);
    if (status == QP_OK)
        status = draw_base_glyph(&painter, glyph_id, transform, &layer);
    if (status == QP_OK)
        status = export_layer(face->font.library, &layer, out);
    release_layer(&painter, &layer);
    return status;
}
