#include "reference/face.h"
#include "reference/polygon_union.h"

#include <string.h>
#include FT_ADVANCES_H
#include FT_BITMAP_H
#include FT_COLOR_H
#include FT_MULTIPLE_MASTERS_H
#include FT_OUTLINE_H
#include FT_STROKER_H
#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H

static constexpr int NOTDEF_GLYPH = 0;
/// Contours are loaded at this size, at which FreeType's rounding to 1/64 px is negligible.
static constexpr float CONTOUR_SIZE_PX = 2048;
static constexpr double OUTLINE_FLATNESS_PX = 1.0 / 128;
static constexpr int MAX_SEGMENTS_PER_CURVE = 256;
static constexpr double MAX_STRIKE_EXTENT_EM = 8;
static constexpr double MAX_PAINT_EXTENT_EM = 16;
/// The proportions of the box that replaces an empty .notdef glyph.
static constexpr float MISSING_BOX_HEIGHT_EM = 0.7F;
static constexpr double MISSING_BOX_STROKE_EM = 1.0 / 16;

static FT_Error set_variation_axes(FT_Library library, FT_Face face, const qp_font_desc *desc)
{
    FT_MM_Var *variation = nullptr;
    FT_Error code = FT_Get_MM_Var(face, &variation);
    if (code)
        return code;
    FT_Fixed *values = qh_alloc(variation->num_axis, sizeof *values);
    code = FT_Get_Var_Design_Coordinates(face, variation->num_axis, values);
    for (const qp_axis *axis = desc->axes; axis < desc->axes + desc->axis_count; axis++)
        for (FT_UInt i = 0; i < variation->num_axis; i++)
            if (variation->axis[i].tag ==
                FT_MAKE_TAG(axis->tag[0], axis->tag[1], axis->tag[2], axis->tag[3]))
                values[i] = lround(axis->value * 65536.0);
    code = code ? code : FT_Set_Var_Design_Coordinates(face, variation->num_axis, values);
    free(values);
    FT_Done_MM_Var(library, variation);
    return code;
}

static double get_strike_size_px(FT_Face face, int strike)
{
    const FT_Bitmap_Size *size = &face->available_sizes[strike];
    return size->y_ppem > 0 ? (double)size->y_ppem / 64 : fmax(size->height, 1);
}

// A font without outlines has design units only in its OpenType tables, if it has those.
static void read_notdef_advance(qh_face *face)
{
    FT_Face ft_face = face->ft_face;
    const TT_Header *header = FT_Get_Sfnt_Table(ft_face, FT_SFNT_HEAD);
    FT_Fixed advance = 0;
    if (FT_IS_SCALABLE(ft_face)) {
        face->units_per_em = ft_face->units_per_EM;
        FT_Get_Advance(ft_face, NOTDEF_GLYPH, FT_LOAD_NO_SCALE, &advance);
    } else if (header) {
        face->units_per_em = header->Units_Per_EM;
        FT_Byte bytes[2] = {};
        FT_Load_Sfnt_Table(ft_face, TTAG_hmtx, 0, bytes, &(FT_ULong){sizeof bytes});
        advance = bytes[0] << 8 | bytes[1];
    } else {
        face->units_per_em = (int)(get_strike_size_px(ft_face, 0) * 64);
        if (!FT_Select_Size(ft_face, 0) && !FT_Load_Glyph(ft_face, NOTDEF_GLYPH, FT_LOAD_DEFAULT))
            advance = ft_face->glyph->metrics.horiAdvance;
    }
    face->notdef_advance =
        advance < face->units_per_em / 5 ? face->units_per_em * 3 / 5 : (int)advance;
}

FT_Error qh_face_open_freetype(qh_face *face, FT_Library library, const qp_font_desc *desc)
{
    FT_Error code = FT_New_Face(library, desc->path, desc->index, &face->ft_face);
    FT_Face ft_face = face->ft_face;
    if (!code && desc->axis_count && FT_HAS_MULTIPLE_MASTERS(ft_face))
        code = set_variation_axes(library, ft_face, desc);
    if (code)
        return code;
    face->hinted = desc->hinting != QP_HINTING_NONE;
    face->embolden_em = desc->embolden_em;
    face->has_plain_outlines = FT_IS_SCALABLE(ft_face) && !FT_HAS_COLOR(ft_face);
    read_notdef_advance(face);
    // The extent is twice the face's bounding box, because some fonts understate that box.
    const double diagonal_units = hypot((double)(ft_face->bbox.xMax - ft_face->bbox.xMin),
                                        (double)(ft_face->bbox.yMax - ft_face->bbox.yMin));
    face->max_extent_em = fmax(2 * diagonal_units / face->units_per_em,
                               FT_HAS_FIXED_SIZES(ft_face) ? MAX_STRIKE_EXTENT_EM : 2);
    face->paints = qh_paint_table_open(ft_face, desc);
    face->has_color_outlines = face->paints.blob && hb_blob_get_length(face->paints.blob) > 0;
    if (face->paints.size)
        face->max_extent_em = fmax(face->max_extent_em, MAX_PAINT_EXTENT_EM);
    return FT_Err_Ok;
}

// FreeType's minimum size is 1 px, so smaller sizes scale the outlines with a transform.
FT_Error qh_face_load_outline(qh_face *face, uint32_t glyph_id, float size_px, int phase,
                              long flags)
{
    const FT_Fixed factor = lround(fmin(size_px, 1) * 0x10000);
    FT_Set_Transform(face->ft_face, &(FT_Matrix){.xx = factor, .yy = factor},
                     &(FT_Vector){.x = phase * 64 / QH_SUBPIXEL_PHASE_COUNT});
    if (size_px != face->char_size_px) {
        face->char_size_px = 0;
        const FT_Error code =
            FT_Set_Char_Size(face->ft_face, 0, lround(fmax(size_px, 1) * 64), 72, 72);
        if (code)
            return code;
        face->char_size_px = size_px;
    }
    return FT_Load_Glyph(face->ft_face, glyph_id, (FT_Int32)(flags | FT_LOAD_NO_BITMAP));
}

// Moves each edge of the loaded outline outward by half of the face's synthetic bold.
static void embolden_outline(const qh_face *face, float size_px, bool keeps_height)
{
    FT_Outline *outline = &face->ft_face->glyph->outline;
    const FT_Pos dx = lroundf(face->embolden_em * size_px * 32), dy = keeps_height ? 0 : dx;
    if (dx == 0)
        return;
    FT_Outline_Translate(outline, -dx, -dy);
    FT_Outline_EmboldenXY(outline, 2 * dx, 2 * dy);
}

typedef struct flattener {
    qh_polygon *polygon;
    double scale, tolerance; ///< `scale` converts FreeType's coordinates to those of `polygon`.
    qh_point position;
} flattener;

static qh_point convert_point(const flattener *self, const FT_Vector *point)
{
    return (qh_point){(double)point->x * self->scale, (double)-point->y * self->scale};
}

// Adds the Bézier curve from the current position through the `degree` further control points.
static int add_curve(flattener *self, const FT_Vector *const controls[], int degree)
{
    qh_point points[4] = {self->position};
    double curvature = 0;
    for (int i = 1; i <= degree; i++) {
        points[i] = convert_point(self, controls[i - 1]);
        if (i > 1)
            curvature = fmax(curvature, hypot(points[i].x - 2 * points[i - 1].x + points[i - 2].x,
                                              points[i].y - 2 * points[i - 1].y + points[i - 2].y));
    }
    const int segment_count =
        (int)qh_clamp(ceil(sqrt(degree * (degree - 1) * curvature / (8 * self->tolerance))), 1,
                      MAX_SEGMENTS_PER_CURVE);
    for (int segment = 1; segment <= segment_count; segment++) {
        const double t = (double)segment / segment_count;
        qh_point level[4];
        memcpy(level, points, sizeof level);
        for (int count = degree; count > 0; count--)
            for (int i = 0; i < count; i++)
                level[i] = (qh_point){level[i].x * (1 - t) + level[i + 1].x * t,
                                      level[i].y * (1 - t) + level[i + 1].y * t};
        // Some fonts have contours of a single point, which must not get an outline.
        if (level[0].x != self->position.x || level[0].y != self->position.y)
            *qh_array_push(self->polygon) = (qh_segment){.from = self->position, .to = level[0]};
        self->position = level[0];
    }
    return 0;
}

static int start_contour(const FT_Vector *to, void *self)
{
    ((flattener *)self)->position = convert_point(self, to);
    return 0;
}

static int add_line(const FT_Vector *to, void *self)
{
    return add_curve(self, &to, 1);
}

static int add_quadratic(const FT_Vector *control, const FT_Vector *to, void *self)
{
    return add_curve(self, (const FT_Vector *[]){control, to}, 2);
}

static int add_cubic(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                     void *self)
{
    return add_curve(self, (const FT_Vector *[]){first, second, to}, 3);
}

static FT_Error flatten_outline(FT_Outline *outline, double scale, double tolerance,
                                qh_polygon *out)
{
    static const FT_Outline_Funcs callbacks = {start_contour, add_line, add_quadratic,
                                               add_cubic,     0,        0};
    return FT_Outline_Decompose(outline, &callbacks,
                                &(flattener){out, .scale = scale / 64, .tolerance = tolerance});
}

static qh_box get_missing_box(const qh_face *face, double size)
{
    const float top_units = (float)face->units_per_em * MISSING_BOX_HEIGHT_EM;
    return qh_scale_box(
        (qh_box){face->notdef_advance / 8.0, -top_units, face->notdef_advance * 7 / 8.0, 0},
        size / face->units_per_em);
}

// A box whose left and right edges are swapped has the opposite winding.
static void add_box_contour(qh_box box, qh_polygon *out)
{
    const qh_point corners[4] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    for (int i = 0; i < 4; i++)
        *qh_array_push(out) = (qh_segment){.from = corners[i], .to = corners[(i + 1) % 4]};
}

FT_Error qh_face_load_contours(qh_face *face, uint32_t glyph_id, double size, double tolerance,
                               qh_polygon *out)
{
    const FT_Error code =
        qh_face_load_outline(face, glyph_id, CONTOUR_SIZE_PX, 0, FT_LOAD_NO_HINTING);
    if (code)
        return code;
    embolden_outline(face, CONTOUR_SIZE_PX, false);
    FT_Outline *outline = &face->ft_face->glyph->outline;
    if (glyph_id == NOTDEF_GLYPH && outline->n_points == 0) {
        const qh_box outer = get_missing_box(face, size);
        const qh_box inner = qh_expand_box(outer, -MISSING_BOX_STROKE_EM * size);
        add_box_contour(outer, out);
        add_box_contour((qh_box){inner.right, inner.top, inner.left, inner.bottom}, out);
    }
    return flatten_outline(outline, size / CONTOUR_SIZE_PX, tolerance, out);
}

static FT_Error import_bitmap(FT_Library library, const FT_Bitmap *source, int left, int top,
                              qh_glyph_bitmap *out)
{
    if (!source->buffer || !source->width || !source->rows)
        return FT_Err_Ok;
    const bool has_color = source->pixel_mode == FT_PIXEL_MODE_BGRA;
    FT_Bitmap unpacked = {};
    if (!has_color && source->pixel_mode != FT_PIXEL_MODE_GRAY) {
        const FT_Error code = FT_Bitmap_Convert(library, source, &unpacked, 1);
        if (code)
            return code;
        source = &unpacked;
    }
    const qh_rect rect = {left, -top, (int)source->width, (int)source->rows};
    const ptrdiff_t pitch = source->pitch;
    *out =
        qh_glyph_bitmap_copy(rect, has_color ? 4 : 1,
                             source->buffer - (pitch < 0 ? pitch * (rect.height - 1) : 0), pitch);
    for (size_t i = 0; unpacked.buffer && i < qh_rect_get_area(out->rect); i++)
        out->texels[i] = (uint8_t)(out->texels[i] * UINT8_MAX / (unpacked.num_grays - 1));
    for (size_t i = 0; has_color && i < qh_rect_get_area(out->rect); i++) {
        uint8_t *texel = out->texels + 4 * i;
        const uint8_t blue = texel[0];
        texel[0] = texel[2];
        texel[2] = blue;
        for (int channel = 0; channel < 3; channel++)
            texel[channel] = texel[channel] < texel[3] ? texel[channel] : texel[3];
    }
    return FT_Bitmap_Done(library, &unpacked);
}

static FT_Error correct_overlaps(FT_Outline *outline, qh_glyph_bitmap *bitmap)
{
    qh_polygon contours = {};
    const FT_Error code = flatten_outline(outline, 1, OUTLINE_FLATNESS_PX, &contours);
    qh_glyph_bitmap_correct_overlaps(bitmap, &contours);
    free(contours.items);
    return code;
}

FT_Error qh_render_outline(FT_Library library, FT_Outline *outline, qh_rect rect,
                           qh_glyph_bitmap *out)
{
    *out = qh_glyph_bitmap_create(rect, 1);
    const FT_Bitmap target = {.rows = (unsigned)rect.height,
                              .width = (unsigned)rect.width,
                              .pitch = rect.width,
                              .buffer = out->texels,
                              .pixel_mode = FT_PIXEL_MODE_GRAY};
    const FT_Pos x = -64L * rect.x, y = 64L * (rect.y + rect.height);
    outline->flags &= ~FT_OUTLINE_OVERLAP;
    FT_Outline_Translate(outline, x, y);
    const FT_Error code = FT_Outline_Get_Bitmap(library, outline, &target);
    FT_Outline_Translate(outline, -x, -y);
    return code ? code : correct_overlaps(outline, out);
}

static FT_Error render_slot(FT_GlyphSlot slot, qh_glyph_bitmap *out)
{
    const bool is_outline = slot->format == FT_GLYPH_FORMAT_OUTLINE;
    slot->outline.flags &= ~FT_OUTLINE_OVERLAP; // The flag selects FreeType's own approximation.
    FT_Error code = FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL);
    code = code ? code
                : import_bitmap(slot->library, &slot->bitmap, slot->bitmap_left, slot->bitmap_top,
                                out);
    return code || !is_outline || out->channel_count != 1 ? code
                                                          : correct_overlaps(&slot->outline, out);
}

static FT_Error render_stroked_border(FT_GlyphSlot slot, float radius_px, qh_glyph_bitmap *out)
{
    FT_Stroker stroker = nullptr;
    FT_Glyph glyph = nullptr, border = nullptr;
    if (FT_Stroker_New(slot->library, &stroker) || FT_Get_Glyph(slot, &glyph))
        qh_exit_out_of_memory();
    FT_Stroker_Set(stroker, lroundf(radius_px * 64), FT_STROKER_LINECAP_ROUND,
                   FT_STROKER_LINEJOIN_ROUND, 0);
    border = glyph;
    FT_Error code = FT_Glyph_StrokeBorder(&border, stroker, false, false);
    code = code ? code : FT_Glyph_To_Bitmap(&border, FT_RENDER_MODE_NORMAL, nullptr, true);
    if (!code) {
        const FT_BitmapGlyphRec *bitmap = (FT_BitmapGlyph)border;
        code = import_bitmap(slot->library, &bitmap->bitmap, bitmap->left, bitmap->top, out);
    }
    if (border != glyph)
        FT_Done_Glyph(border);
    FT_Done_Glyph(glyph);
    FT_Stroker_Done(stroker);
    return code;
}

static FT_Error render_offset_contours(FT_GlyphSlot slot, float radius_px, qh_glyph_bitmap *out)
{
    qh_polygon contours = {};
    qh_glyph_bitmap stroked = {};
    FT_Error code = flatten_outline(&slot->outline, 1, OUTLINE_FLATNESS_PX, &contours);
    code = code ? code : render_stroked_border(slot, radius_px, &stroked);
    code = code ? code : render_slot(slot, out);
    qh_glyph_bitmap_offset_contours(out, &contours, radius_px, &stroked);
    qh_glyph_bitmap_free(&stroked);
    free(contours.items);
    return code;
}

static bool has_color_layers(FT_Face face, uint32_t glyph_id)
{
    FT_UInt layer_glyph_id = 0, color_index = 0;
    return FT_Get_Color_Glyph_Layer(face, glyph_id, &layer_glyph_id, &color_index,
                                    &(FT_LayerIterator){});
}

// Returns the smallest strike of at least `size_px`, or else the largest.
static int select_strike(FT_Face face, double size_px)
{
    int smallest_sufficient = -1, largest = 0;
    for (int i = 0; i < face->num_fixed_sizes; i++) {
        const double strike_px = get_strike_size_px(face, i);
        if (strike_px > get_strike_size_px(face, largest))
            largest = i;
        if (strike_px >= size_px &&
            (smallest_sufficient < 0 || strike_px < get_strike_size_px(face, smallest_sufficient)))
            smallest_sufficient = i;
    }
    return smallest_sufficient < 0 ? largest : smallest_sufficient;
}

// Leaves `out` empty if the font has no bitmap for the glyph, or its outlines take precedence.
static FT_Error render_strike(qh_face *face, const qh_glyph_request *request, qh_glyph_bitmap *out)
{
    FT_Face ft_face = face->ft_face;
    const int strike = select_strike(ft_face, round(request->size_px * 64.0) / 64);
    const double scale = request->size_px / get_strike_size_px(ft_face, strike);
    if (face->has_plain_outlines && !(face->hinted && scale == 1 && face->embolden_em == 0))
        return FT_Err_Ok;
    face->char_size_px = 0;
    FT_Error code = FT_Select_Size(ft_face, strike);
    code =
        code ? code : FT_Load_Glyph(ft_face, request->glyph_id, FT_LOAD_COLOR | FT_LOAD_SBITS_ONLY);
    if (code == FT_Err_Invalid_Argument || code == FT_Err_Missing_Bitmap)
        return FT_Err_Ok;
    code = code ? code : render_slot(ft_face->glyph, out);
    const bool has_color = out->channel_count == 4;
    const bool snaps = !has_color && scale == floor(scale);
    qh_glyph_bitmap_resample(out, scale,
                             snaps ? 0 : (double)request->phase / QH_SUBPIXEL_PHASE_COUNT,
                             has_color ? QH_RESAMPLE_LINEAR : QH_RESAMPLE_AREA);
    return code;
}

static qh_glyph_bitmap render_missing_box(const qh_face *face, double size_px)
{
    const qh_box box = get_missing_box(face, size_px);
    const int width =
        (int)fmax(round(0.75 * face->notdef_advance * (size_px / face->units_per_em)), 1);
    const int height = (int)fmax(round(-box.top), 1);
    const int stroke = (int)fmax(round(size_px * MISSING_BOX_STROKE_EM), 1);
    const qh_glyph_bitmap bitmap =
        qh_glyph_bitmap_create((qh_rect){(int)round(box.left), -height, width, height}, 1);
    uint8_t *texel = bitmap.texels;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++, texel++)
            if (x < stroke || y < stroke || x >= width - stroke || y >= height - stroke)
                *texel = UINT8_MAX;
    return bitmap;
}

FT_Error qh_face_rasterize_freetype(qh_face *face, const qh_glyph_request *request,
                                    qh_glyph_bitmap *out)
{
    FT_Face ft_face = face->ft_face;
    FT_Error code = FT_HAS_FIXED_SIZES(ft_face) ? render_strike(face, request, out) : FT_Err_Ok;
    bool needs_dilation = request->outline_px > 0;
    if (!code && !out->texels && FT_IS_SCALABLE(ft_face)) {
        const bool has_layers = has_color_layers(ft_face, request->glyph_id);
        const qp_color color = request->foreground;
        FT_Palette_Set_Foreground_Color(ft_face, (FT_Color){color.b, color.g, color.r, UINT8_MAX});
        code = qh_face_load_outline(face, request->glyph_id, request->size_px, request->phase,
                                    (face->hinted ? FT_LOAD_TARGET_LIGHT : FT_LOAD_NO_HINTING) |
                                        (has_layers ? FT_LOAD_COLOR : 0));
        if (!code && !has_layers)
            embolden_outline(face, request->size_px, face->hinted);
        if (!code && (has_layers || (ft_face->glyph->outline.n_points && !needs_dilation))) {
            code = render_slot(ft_face->glyph, out);
        } else if (!code && ft_face->glyph->outline.n_points) {
            code = render_offset_contours(ft_face->glyph, request->outline_px, out);
            needs_dilation = !out->texels;
        }
    }
    if (!code && !out->texels && request->glyph_id == NOTDEF_GLYPH)
        *out = render_missing_box(face, request->size_px);
    if (needs_dilation)
        qh_glyph_bitmap_dilate(out, request->outline_px);
    return code;
}
