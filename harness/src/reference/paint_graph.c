#include "reference/paint_graph.h"

#include "reference/paint_fill.h"

#include FT_OUTLINE_H

static constexpr int MAX_DEPTH = 64;
static constexpr int MAX_PAINTS = 1 << 16;
static constexpr double MAX_EXTENT_EM = 16;
static constexpr double MAX_COORDINATE_PX = 1 << 17;
static constexpr int LAYER_LIST_FIELD = 18;
static constexpr qh_box NO_BOUNDS = {INFINITY, INFINITY, -INFINITY, -INFINITY};
/// The levels by which rounding in the layers can differ.
static constexpr uint8_t ROUNDING_ERROR = 2;
/// Ink that ends with its clip box may have its edge antialiased once or twice.
static constexpr uint8_t CLIP_EDGE_ERROR = 66;

enum { LAYERS = 1, GLYPH = 10, COLR_GLYPH, AFFINE, TRANSLATE = 14, COMPOSITE = 32 };
enum { SCALE = 16, SCALE_UNIFORM = 20, ROTATE = 24, SKEW = 28 };

/// A traversal with an empty `canvas` only validates and measures, and its images are NULL.
typedef struct graph_walker {
    qh_face *face;
    qp_color foreground;
    qh_glyph_bitmap canvas;
    qh_box bounds;
    int paint_count;
    bool is_invalid;
} graph_walker;

typedef struct paint_image {
    pixman_image_t *image;
    bool is_bounded;
} paint_image;

static pixman_image_t *create_image(const graph_walker *walker, pixman_format_code_t format)
{
    const qh_rect rect = walker->canvas.rect;
    if (!rect.width)
        return nullptr;
    pixman_image_t *image = pixman_image_create_bits(format, rect.width, rect.height, nullptr, 0);
    if (!image)
        qh_exit_out_of_memory();
    return image;
}

// Composites `source` into `target`, and releases `source`.
static void consume_image(pixman_op_t op, pixman_image_t *source, pixman_image_t *target)
{
    if (!source)
        return;
    pixman_image_composite32(op, source, nullptr, target, 0, 0, 0, 0, 0, 0,
                             pixman_image_get_width(target), pixman_image_get_height(target));
    pixman_image_unref(source);
}

// Returns the coverage of `outline`, whose points are `unit` font units apart, and raises the error
// of the partly covered pixels to `edge_error`.
static pixman_image_t *create_mask(graph_walker *walker, FT_Outline *outline, double unit,
                                   const pixman_f_transform_t *transform, uint8_t edge_error)
{
    const qh_rect rect = walker->canvas.rect;
    for (FT_Vector *point = outline->points; point < outline->points + outline->n_points; point++) {
        pixman_f_vector_t moved = {{(double)point->x * unit, (double)point->y * unit, 1}};
        pixman_f_transform_point_3d(transform, &moved);
        const double x = fmin(fmax(moved.v[0], -MAX_COORDINATE_PX), MAX_COORDINATE_PX);
        const double y = fmin(fmax(moved.v[1], -MAX_COORDINATE_PX), MAX_COORDINATE_PX);
        const qh_box box = walker->bounds;
        walker->bounds =
            (qh_box){fmin(box.left, x), fmin(box.top, y), fmax(box.right, x), fmax(box.bottom, y)};
        *point = (FT_Vector){lround(x * 64), lround(-y * 64)};
    }
    pixman_image_t *mask = create_image(walker, PIXMAN_a8);
    if (!mask)
        return nullptr;
    qh_glyph_bitmap coverage = {};
    walker->is_invalid |= qh_render_outline(walker->face->ft_face->glyph->library, outline, rect,
                                            &coverage) != FT_Err_Ok;
    uint8_t *row = (uint8_t *)pixman_image_get_data(mask);
    for (int y = 0, i = 0; y < rect.height; y++, row += pixman_image_get_stride(mask)) {
        for (int x = 0; x < rect.width; x++, i++) {
            row[x] = coverage.texels[i];
            const int error = ROUNDING_ERROR + (row[x] % UINT8_MAX ? edge_error : 0) +
                              (coverage.errors ? coverage.errors[i] : 0);
            if (error > walker->canvas.errors[i])
                walker->canvas.errors[i] = (uint8_t)error;
        }
    }
    qh_glyph_bitmap_free(&coverage);
    return mask;
}

static pixman_f_transform_t read_transform(const qh_paint_table *table, size_t offset,
                                           size_t format)
{
    const bool is_variable = format % 2;
    double v[6] = {};
    if (format < TRANSLATE) {
        qh_paint_table_read_values(table,
                                   qh_paint_table_follow_offset(table, offset, offset + 4, 3), 6, 4,
                                   is_variable, v);
        for (int i = 0; i < 6; i++)
            v[i] /= 0x10000;
        return (pixman_f_transform_t){{{v[0], v[2], v[4]}, {v[1], v[3], v[5]}, {0, 0, 1}}};
    }
    // From SCALE on, each kind has four formats, of which the last two have a center.
    const size_t kind = format / 4 * 4, count = kind == SCALE_UNIFORM || kind == ROTATE ? 1 : 2;
    const bool has_center = format >= SCALE && format % 4 >= 2;
    qh_paint_table_read_values(table, offset + 4, count + (has_center ? 2 : 0), 2, is_variable, v);
    const double first = v[0] / 0x4000, last = v[count - 1] / 0x4000, pi = acos(-1);
    pixman_f_transform_t result = {{{1, -tan(first * pi), 0}, {tan(last * pi), 1, 0}, {0, 0, 1}}};
    if (format < SCALE)
        pixman_f_transform_init_translate(&result, v[0], v[1]);
    else if (kind < ROTATE)
        pixman_f_transform_init_scale(&result, first, last);
    else if (kind < SKEW)
        pixman_f_transform_init_rotate(&result, cos(first * pi), sin(first * pi));
    for (int i = 0; has_center && i < 2; i++)
        result.m[i][2] =
            v[count + (size_t)i] - result.m[i][0] * v[count] - result.m[i][1] * v[count + 1];
    return result;
}

static paint_image combine_images(size_t mode, paint_image source, paint_image backdrop)
{
    static const pixman_op_t MULTIPLY_AND_LATER[] = {PIXMAN_OP_MULTIPLY, PIXMAN_OP_HSL_HUE,
                                                     PIXMAN_OP_HSL_SATURATION, PIXMAN_OP_HSL_COLOR,
                                                     PIXMAN_OP_HSL_LUMINOSITY};
    // The table and pixman have the same order from CLEAR to ADD, and from SCREEN to EXCLUSION.
    const pixman_op_t op = mode <= PIXMAN_OP_ADD ? (pixman_op_t)mode
                           : mode < 23           ? (pixman_op_t)(PIXMAN_OP_SCREEN + mode - 13)
                           : mode < 28           ? MULTIPLY_AND_LATER[mode - 23]
                                                 : PIXMAN_OP_CLEAR;
    consume_image(op, source.image, backdrop.image);
    const bool within_source =
        op == PIXMAN_OP_SRC || op == PIXMAN_OP_OUT || op == PIXMAN_OP_ATOP_REVERSE;
    const bool within_backdrop =
        op == PIXMAN_OP_DST || op == PIXMAN_OP_OUT_REVERSE || op == PIXMAN_OP_ATOP;
    const bool within_both = op == PIXMAN_OP_IN || op == PIXMAN_OP_IN_REVERSE;
    return (paint_image){backdrop.image,
                         op == PIXMAN_OP_CLEAR || (source.is_bounded && backdrop.is_bounded) ||
                             (source.is_bounded && (within_source || within_both)) ||
                             (backdrop.is_bounded && (within_backdrop || within_both))};
}

// NOLINTBEGIN(misc-no-recursion): MAX_DEPTH bounds the recursion.

static paint_image draw_paint(graph_walker *walker, size_t offset,
                              const pixman_f_transform_t *transform, int depth);

static paint_image draw_masked(graph_walker *walker, size_t offset, pixman_image_t *mask,
                               const pixman_f_transform_t *transform, int depth)
{
    pixman_image_t *image = draw_paint(walker, offset, transform, depth).image;
    consume_image(PIXMAN_OP_IN_REVERSE, mask, image);
    return (paint_image){image, .is_bounded = true};
}

// Returns whether the paint at `root` needs no clipping to `edges`, give or take half a font unit.
static bool fits_clip_box(qh_face *face, size_t root, const double edges[4])
{
    graph_walker walker = {.face = face, .bounds = NO_BOUNDS};
    pixman_f_transform_t identity;
    pixman_f_transform_init_identity(&identity);
    return draw_paint(&walker, root, &identity, 0).is_bounded &&
           walker.bounds.left >= edges[0] - 0.5 && walker.bounds.top >= edges[1] - 0.5 &&
           walker.bounds.right <= edges[2] + 0.5 && walker.bounds.bottom <= edges[3] + 0.5;
}

static paint_image draw_base_glyph(graph_walker *walker, size_t glyph_id,
                                   const pixman_f_transform_t *transform, int depth)
{
    const qh_paint_table *table = &walker->face->paints;
    const size_t root = qh_paint_table_find_root(table, glyph_id);
    const size_t clip = qh_paint_table_find_clip_box(table, glyph_id);
    const size_t format = qh_paint_table_read_integer(table, clip, 1);
    if (format != 1 && format != 2)
        return draw_paint(walker, root, transform, depth);
    double edges[4];
    qh_paint_table_read_values(table, clip + 1, 4, 2, format == 2, edges);
    if (walker->canvas.texels && fits_clip_box(walker->face, root, edges))
        return draw_paint(walker, root, transform, depth);
    FT_Outline box;
    FT_Library library = walker->face->ft_face->glyph->library;
    if (FT_Outline_New(library, 4, 1, &box))
        qh_exit_out_of_memory();
    box.contours[0] = 3;
    for (int i = 0; i < 4; i++) {
        box.points[i] =
            (FT_Vector){lround(edges[i < 2 ? 0 : 2] * 1024), lround(edges[i % 3 ? 3 : 1] * 1024)};
        box.tags[i] = FT_CURVE_TAG_ON;
    }
    pixman_image_t *mask = create_mask(walker, &box, 1.0 / 1024, transform, CLIP_EDGE_ERROR);
    FT_Outline_Done(library, &box);
    return draw_masked(walker, root, mask, transform, depth);
}

static paint_image draw_layers(graph_walker *walker, size_t offset,
                               const pixman_f_transform_t *transform, int depth)
{
    const qh_paint_table *table = &walker->face->paints;
    const size_t list = qh_paint_table_follow_offset(table, 0, LAYER_LIST_FIELD, 4);
    const size_t first = qh_paint_table_read_integer(table, offset + 2, 4);
    const size_t end = first + qh_paint_table_read_integer(table, offset + 1, 1);
    walker->is_invalid |= end > first && end > qh_paint_table_read_integer(table, list, 4);
    paint_image result = {create_image(walker, PIXMAN_a8r8g8b8), .is_bounded = true};
    for (size_t i = first; i < end; i++) {
        const size_t layer = qh_paint_table_follow_offset(table, list, list + 4 + 4 * i, 4);
        result =
            combine_images(PIXMAN_OP_OVER, draw_paint(walker, layer, transform, depth), result);
    }
    return result;
}

static paint_image draw_paint(graph_walker *walker, size_t offset,
                              const pixman_f_transform_t *transform, int depth)
{
    const qh_paint_table *table = &walker->face->paints;
    const size_t format = qh_paint_table_read_integer(table, offset, 1);
    const size_t child = qh_paint_table_follow_offset(table, offset, offset + 1, 3);
    walker->is_invalid |= format == 0 || format > COMPOSITE || ++depth > MAX_DEPTH ||
                          ++walker->paint_count > MAX_PAINTS;
    if (walker->is_invalid)
        return (paint_image){.image = create_image(walker, PIXMAN_a8r8g8b8)};
    if (format == LAYERS)
        return draw_layers(walker, offset, transform, depth);
    if (format < GLYPH) {
        pixman_image_t *image = create_image(walker, PIXMAN_a8r8g8b8);
        pixman_f_transform_t to_image = *transform;
        to_image.m[0][2] -= walker->canvas.rect.x;
        to_image.m[1][2] -= walker->canvas.rect.y;
        if (image)
            qh_paint_fill_image(table, offset, &to_image, walker->foreground, image);
        return (paint_image){image, .is_bounded = false};
    }
    if (format == GLYPH) {
        // At a quarter of the em, FreeType's 26.6 coordinates are sixteenths of a font unit.
        qh_face *face = walker->face;
        const size_t glyph_id = qh_paint_table_read_integer(table, offset + 4, 2);
        walker->is_invalid |=
            qh_face_load_outline(face, (uint32_t)glyph_id, (float)face->units_per_em / 4, 0,
                                 FT_LOAD_NO_HINTING) != FT_Err_Ok;
        FT_Outline *outline = &face->ft_face->glyph->outline;
        return draw_masked(walker, child, create_mask(walker, outline, 1.0 / 16, transform, 4),
                           transform, depth);
    }
    if (format == COLR_GLYPH)
        return draw_base_glyph(walker, qh_paint_table_read_integer(table, offset + 1, 2), transform,
                               depth);
    if (format == COMPOSITE) {
        const paint_image source = draw_paint(walker, child, transform, depth);
        const size_t backdrop = qh_paint_table_follow_offset(table, offset, offset + 5, 3);
        return combine_images(qh_paint_table_read_integer(table, offset + 4, 1), source,
                              draw_paint(walker, backdrop, transform, depth));
    }
    pixman_f_transform_t combined = read_transform(table, offset, format);
    pixman_f_transform_multiply(&combined, transform, &combined);
    return draw_paint(walker, child, &combined, depth);
}

// NOLINTEND(misc-no-recursion)

// Returns false if `glyph_id` has no valid paint graph. Otherwise `*out` contains all outlines and
// clip boxes of the graph, in ems with y down.
static bool measure_paint_graph(qh_face *face, uint32_t glyph_id, qh_box *out)
{
    graph_walker walker = {.face = face, .bounds = NO_BOUNDS};
    pixman_f_transform_t to_ems;
    pixman_f_transform_init_scale(&to_ems, 1.0 / face->units_per_em, -1.0 / face->units_per_em);
    const bool is_bounded =
        face->paints.size && draw_base_glyph(&walker, glyph_id, &to_ems, 0).is_bounded;
    *out = qh_intersect_boxes(walker.bounds, qh_expand_box((qh_box){}, MAX_EXTENT_EM));
    return is_bounded && !walker.is_invalid;
}

bool qh_face_rasterize_paint_graph(qh_face *face, const qh_glyph_request *request,
                                   qh_glyph_bitmap *out)
{
    qh_box box;
    if (!measure_paint_graph(face, request->glyph_id, &box))
        return false;
    if (!(box.left < box.right && box.top < box.bottom))
        return true;
    box = qh_scale_box(box, request->size_px);
    const int left = (int)floor(box.left), top = (int)floor(box.top);
    const qh_rect rect = {left, top, (int)ceil(box.right) + 1 - left, (int)ceil(box.bottom) - top};
    graph_walker walker = {face, request->foreground, .canvas = qh_glyph_bitmap_create(rect, 4)};
    walker.canvas.errors = qh_alloc(qh_rect_get_area(rect), 1);
    const double scale = (double)request->size_px / face->units_per_em;
    const pixman_f_transform_t to_pixels = {
        {{scale, 0, (double)request->phase / QH_SUBPIXEL_PHASE_COUNT}, {0, -scale, 0}, {0, 0, 1}}};
    pixman_image_t *image = draw_base_glyph(&walker, request->glyph_id, &to_pixels, 0).image;
    *out = walker.canvas;
    const uint32_t *pixels = pixman_image_get_data(image);
    for (size_t i = 0; i < qh_rect_get_area(rect); i++) {
        const uint8_t alpha = out->texels[4 * i + 3] = (uint8_t)(pixels[i] >> 24);
        for (size_t channel = 0; channel < 3; channel++) {
            const uint8_t value = (uint8_t)(pixels[i] >> (16 - 8 * channel));
            out->texels[4 * i + channel] = value < alpha ? value : alpha;
        }
        if (alpha == 0 && out->errors[i] == ROUNDING_ERROR)
            out->errors[i] = 0;
    }
    pixman_image_unref(image);
    return true;
}
