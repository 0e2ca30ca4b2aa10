#include "raster/scaled_outline.h"

#include "font/opentype_face.h"
#include "raster/dilate.h"
#include "raster/overlap_correction.h"

#include <string.h>
#include FT_OUTLINE_H
#include FT_STROKER_H

/// An entry of qp_font_library.outline_cache. Its arrays follow it in the same block.
typedef struct scaled_outline {
    FT_Outline outline;
    FT_Vector offset;   ///< The translation that was last applied to the points of `outline`.
    FT_BBox box;        ///< The control box, without `offset`.
    qp_edge_list edges; ///< The result of qp_find_overlap_edges(), without `offset`.
} scaled_outline;

/// Identifies a scaled_outline. Lengths are in 26.6 pixels.
typedef struct outline_request {
    qp_opentype_face *face;
    uint32_t glyph_id;
    float size_px;
    FT_Pos radius; ///< The radius of a stroked border.
    FT_Pos shift;  ///< A border is stroked from the glyph's outline shifted right by this much.
    bool is_border;
} outline_request;

static qp_status check_error(qp_opentype_face *face, FT_Error error)
{
    return qp_opentype_check_error(face, error, "draw a glyph");
}

static qp_key make_key(const outline_request *request)
{
    uint32_t size_bits = 0;
    memcpy(&size_bits, &request->size_px, sizeof size_bits);
    const FT_Pos stroke = (request->radius * QP_ONE_26_6 + request->shift) * 2 + request->is_border;
    return qp_glyph_cache_make_key(request->face->font.id, request->glyph_id,
                                   (uint64_t)stroke << 32 | size_bits);
}

/// Copies `byte_count` bytes to `*cursor`, advances it, and returns the copy.
static void *append_bytes(uint8_t **cursor, const void *source, size_t byte_count)
{
    *cursor += byte_count;
    return byte_count ? memcpy(*cursor - byte_count, source, byte_count) : nullptr;
}

static qp_status insert_outline(const outline_request *request, const FT_Outline *outline,
                                const qp_edge_list *edges, scaled_outline **out)
{
    qp_font_library *library = request->face->font.library;
    const size_t point_bytes = (size_t)outline->n_points * sizeof *outline->points;
    const size_t edge_bytes = edges->count * sizeof *edges->items;
    const size_t contour_bytes = (size_t)outline->n_contours * sizeof *outline->contours;
    const size_t tag_bytes = (size_t)outline->n_points;
    scaled_outline *entry = *out =
        qp_glyph_cache_insert(library->ctx, &library->outline_cache, make_key(request),
                              sizeof *entry + point_bytes + edge_bytes + contour_bytes + tag_bytes);
    if (!entry)
        return QP_ERR_NO_MEMORY;
    *entry = (scaled_outline){*outline, .edges.count = edges->count};
    uint8_t *cursor = (uint8_t *)(entry + 1); // The arrays are in order of decreasing alignment.
    entry->outline.points = append_bytes(&cursor, outline->points, point_bytes);
    entry->edges.items = append_bytes(&cursor, edges->items, edge_bytes);
    entry->outline.contours = append_bytes(&cursor, outline->contours, contour_bytes);
    entry->outline.tags = append_bytes(&cursor, outline->tags, tag_bytes);
    entry->outline.flags &= ~(FT_OUTLINE_OWNER | FT_OUTLINE_OVERLAP);
    FT_Outline_Get_CBox(outline, &entry->box);
    return QP_OK;
}

/// Caches `outline`, unless an allocation has failed since `previous_error_count`, which FreeType
/// may have ignored.
static qp_status cache_outline(const outline_request *request, FT_Outline *outline,
                               bool may_overlap, uint64_t previous_error_count,
                               scaled_outline **out)
{
    qp_context *ctx = request->face->font.ctx;
    QP_TRY(qp_opentype_check_allocations(request->face, previous_error_count, QP_OK));
    qp_edge_list edges = {};
    qp_status status = may_overlap ? qp_find_overlap_edges(ctx, outline, &edges) : QP_OK;
    if (status == QP_OK)
        status = insert_outline(request, outline, &edges, out);
    qp_free(ctx, edges.items);
    return status;
}

static qp_status load_outline(const outline_request *request, scaled_outline **out)
{
    qp_opentype_face *face = request->face;
    const uint64_t previous_error_count = face->font.ctx->error_count;
    QP_TRY(qp_opentype_set_size(face, request->size_px, 0));
    QP_TRY(check_error(
        face, FT_Load_Glyph(face->ft_face, request->glyph_id, qp_opentype_get_load_flags(face))));
    qp_opentype_embolden_outline(face, request->size_px, face->hinting == QP_HINTING_LIGHT);
    return cache_outline(request, &face->ft_face->glyph->outline, true, previous_error_count, out);
}

static void set_offset(scaled_outline *entry, FT_Pos x, FT_Pos y)
{
    FT_Outline_Translate(&entry->outline, x - entry->offset.x, y - entry->offset.y);
    entry->offset = (FT_Vector){x, y};
}

/// Copies the outer border of `outline` from `stroker` to `border`, which the caller releases even
/// after a failure.
static FT_Error export_border(FT_Library ft_library, FT_Stroker stroker, FT_Outline *outline,
                              FT_Outline *border)
{
    const FT_StrokerBorder side = FT_Outline_GetOutsideBorder(outline);
    FT_UInt point_count = 0, contour_count = 0;
    FT_Error error = FT_Stroker_ParseOutline(stroker, outline, false);
    if (error)
        return error;
    FT_Stroker_GetBorderCounts(stroker, side, &point_count, &contour_count);
    error = FT_Outline_New(ft_library, point_count, (FT_Int)contour_count, border);
    if (error)
        return error;
    border->n_points = border->n_contours = 0;
    FT_Stroker_ExportBorder(stroker, side, border);
    return FT_Err_Ok;
}

/// Caches the stroked border of `glyph`, which that may evict.
static qp_status stroke_border(const outline_request *request, scaled_outline *glyph,
                               scaled_outline **out)
{
    qp_opentype_face *face = request->face;
    FT_Library ft_library = face->font.library->ft_library;
    const uint64_t previous_error_count = face->font.ctx->error_count;
    FT_Stroker stroker = nullptr;
    QP_TRY(check_error(face, FT_Stroker_New(ft_library, &stroker)));
    FT_Stroker_Set(stroker, request->radius, FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND,
                   0);
    set_offset(glyph, request->shift, 0);
    FT_Outline border = {};
    qp_status status =
        check_error(face, export_border(ft_library, stroker, &glyph->outline, &border));
    if (status == QP_OK)
        status = cache_outline(request, &border, glyph->edges.count > 0, previous_error_count, out);
    FT_Outline_Done(ft_library, &border);
    FT_Stroker_Done(stroker);
    return status;
}

/// Gets the pixels that `entry` touches if it is shifted right by `shift`, as FT_Render_Glyph()
/// does. It rejects an outline that would be too large with `margin_px` on each side.
static qp_status get_pixel_box(qp_opentype_face *face, const scaled_outline *entry, FT_Pos shift,
                               float margin_px, qp_bitmap *out)
{
    const FT_BBox box = {(entry->box.xMin + shift) >> 6, entry->box.yMin >> 6,
                         (entry->box.xMax + shift + 63) >> 6, (entry->box.yMax + 63) >> 6};
    QP_TRY(qp_bitmap_validate_size(face->font.ctx, (double)(box.xMax - box.xMin) + 2 * margin_px,
                                   (double)(box.yMax - box.yMin) + 2 * margin_px));
    if (box.xMin < INT16_MIN || box.yMin < INT16_MIN || box.xMax > INT16_MAX ||
        box.yMax > INT16_MAX)
        return qp_fail(face->font.ctx, QP_ERR_FONT,
                       "%s: cannot draw a glyph: it extends more than %d pixels from its origin",
                       face->font.name, INT16_MAX);
    *out = (qp_bitmap){QP_TEXEL_COVERAGE, (int)(box.xMax - box.xMin), (int)(box.yMax - box.yMin),
                       (int)box.xMin, .top = (int)-box.yMax};
    return QP_OK;
}

/// Renders `entry`, shifted right by `shift`, into `buffer`. `bitmap` has its pixel box on entry.
static qp_status render_outline(qp_opentype_face *face, scaled_outline *entry, FT_Pos shift,
                                qp_byte_array *buffer, qp_bitmap *bitmap)
{
    qp_font_library *library = face->font.library;
    const size_t byte_count = (size_t)bitmap->width * (size_t)bitmap->height;
    QP_TRY(qp_array_reserve(library->ctx, buffer, byte_count + 1));
    const FT_Bitmap target = {.rows = (unsigned)bitmap->height,
                              .width = (unsigned)bitmap->width,
                              .pitch = bitmap->width,
                              .buffer = memset(buffer->items, 0, byte_count),
                              .num_grays = 256,
                              .pixel_mode = FT_PIXEL_MODE_GRAY};
    set_offset(entry, shift - (FT_Pos)bitmap->left * QP_ONE_26_6,
               (FT_Pos)(bitmap->top + bitmap->height) * QP_ONE_26_6);
    QP_TRY(check_error(face, FT_Outline_Get_Bitmap(library->ft_library, &entry->outline, &target)));
    const qp_vec2 origin = {(float)bitmap->left - (float)shift / QP_ONE_26_6, (float)bitmap->top};
    QP_TRY(qp_correct_overlap_edges(library->ctx, &entry->edges, &target, origin));
    return qp_bitmap_import_freetype(library, &target, bitmap->left, -bitmap->top, bitmap);
}

qp_status qp_rasterize_plain_outline(const qp_raster_params *params, uint32_t glyph_id, int phase,
                                     qp_bitmap *out)
{
    qp_opentype_face *face = (qp_opentype_face *)params->font;
    qp_font_library *library = face->font.library;
    const FT_Pos shift = phase * QP_ONE_26_6 / QP_SUBPIXEL_PHASES;
    outline_request request = {face, glyph_id, .size_px = params->size_px};
    scaled_outline *glyph = qp_glyph_cache_find(&library->outline_cache, make_key(&request));
    if (!glyph)
        QP_TRY(load_outline(&request, &glyph));
    if (!glyph->outline.n_points)
        return QP_OK;
    QP_TRY(get_pixel_box(face, glyph, shift, params->outline_px, out));
    QP_TRY(render_outline(face, glyph, shift, &library->scratch_texels[0], out));
    if (params->outline_px == 0 || !out->width)
        return QP_OK;

    // The stroker rounds toward zero, so one border serves every phase only if no x is negative.
    request.is_border = true;
    request.radius = lroundf(params->outline_px * QP_ONE_26_6);
    request.shift = glyph->box.xMin < 0 ? shift : 0;
    scaled_outline *stroked = qp_glyph_cache_find(&library->outline_cache, make_key(&request));
    if (!stroked)
        QP_TRY(stroke_border(&request, glyph, &stroked));
    qp_bitmap border;
    QP_TRY(get_pixel_box(face, stroked, shift - request.shift, 0, &border));
    QP_TRY(render_outline(face, stroked, shift - request.shift, &library->border_texels, &border));
    // The stroked border inverts inside a counter that is narrower than the stroke, leaving a hole.
    // It therefore supplies only the edge, and dilating the plain glyph fills the interior.
    return qp_bitmap_dilate(library, out, params->outline_px, border.width ? &border : nullptr);
}
