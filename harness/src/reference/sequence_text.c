#include "reference/sequence_text.h"

#include "reference/path_range.h"

#include <string.h>

/// A position that advances along a path and along a line of the layout together.
typedef struct path_cursor {
    qh_reference_painter *painter;
    const qh_item *item;
    double fade_matrix[16];            ///< The matrix of the first glyph of the open fade.
    qh_transform origin;               ///< The origin of the sequence.
    const qh_sequence_part *path_part; ///< The part that started the path of `measure`.
    qh_path_measure measure;
    qh_paint_pass pass;
    double distance; ///< The arc length from the start of the path.
    qh_point pen;    ///< The point of the layout that maps to `distance`.
    bool has_z_axis; ///< The sequence is a billboard or a plane.
} path_cursor;

/// A glyph within these bounds of a plane lies in it.
static constexpr double MAX_PLANE_DISTANCE_PX = 0.01;
static constexpr double MAX_PLANE_SLOPE = 1e-4;

static void advance_cursor(path_cursor *cursor, double distance)
{
    cursor->distance += distance;
    cursor->pen.x += distance;
}

// Returns the transform at the cursor for a cluster that is centered there. Its x axis follows the
// chord between the two ends of the cluster.
static qh_transform compute_cluster_transform(const path_cursor *cursor, double half_width)
{
    const qh_point center = qh_path_measure_get_point(&cursor->measure, cursor->distance);
    const double angle = qh_path_measure_get_angle(&cursor->measure, cursor->distance, half_width);
    const double matrix[16] = {[0] = cos(angle),
                               [1] = sin(angle),
                               [4] = -sin(angle),
                               [5] = cos(angle),
                               [10] = 1,
                               [12] = center.x + cursor->pass.offset_x_px,
                               [13] = center.y + cursor->pass.offset_y_px,
                               [15] = 1};
    return qh_transform_concatenate(&cursor->origin, matrix, cursor->painter->pixel_ratio);
}

// Draws the glyphs in [`first`, `end`), unless their center is beyond an end of the path.
static bool draw_cluster(path_cursor *cursor, const qp_run *run, const qp_glyph *first,
                         const qp_glyph *end)
{
    double half_advance = 0;
    for (const qp_glyph *glyph = first; glyph < end; glyph++)
        half_advance += glyph->advance / 2.0;
    advance_cursor(cursor, half_advance);
    const qh_transform center = compute_cluster_transform(cursor, half_advance);
    const bool is_on_path =
        qh_path_measure_clamp_distance(&cursor->measure, cursor->distance) == cursor->distance;
    const double pixel_ratio = cursor->painter->pixel_ratio;
    bool ok = true;
    for (const qp_glyph *glyph = first; ok && is_on_path && glyph < end; glyph++) {
        const qh_transform glyph_origin =
            qh_transform_translate(center, (glyph->x - cursor->pen.x) * pixel_ratio,
                                   (glyph->y - cursor->pen.y) * pixel_ratio);
        ok = qh_painter_draw_glyphs(cursor->painter, &glyph_origin, &cursor->pass, run,
                                    &(qp_glyph){.id = glyph->id}, 1);
    }
    advance_cursor(cursor, half_advance);
    return ok;
}

static bool draw_line(path_cursor *cursor, const qp_layout_view *layout, const qp_line *line,
                      qp_path_align align)
{
    const double top = line->baseline - line->ascent, bottom = line->baseline + line->descent;
    // A newline with no whitespace before it becomes a gap of a quarter of the line height.
    const bool follows_newline = line != layout->lines && line->start > line[-1].end;
    if (follows_newline && line[-1].trailing == 0)
        cursor->distance += (bottom - top) / 4;
    const double y_by_align[QP_PATH_ALIGN_COUNT] = {line->baseline, top, (top + bottom) / 2,
                                                    bottom};
    cursor->pen = (qh_point){line->rtl ? line->x - line->trailing : line->x, y_by_align[align]};
    for (size_t i = 0; i < line->run_count; i++) {
        const qp_run *run = &layout->runs[line->first_run + i];
        const qp_glyph *first = layout->glyphs + run->first_glyph, *end = first + run->glyph_count;
        for (const qp_glyph *next = first + 1; first < end; next++) {
            if (next < end && next->cluster == first->cluster)
                continue;
            if (!draw_cluster(cursor, run, first, next))
                return false;
            first = next;
        }
    }
    return true;
}

static double compute_determinant(const double *const columns[4])
{
    double sum = 0;
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            for (int k = 0; k < 4; k++) {
                const int l = 6 - i - j - k;
                // This product is 12 times the sign of a permutation, and otherwise 0.
                const int sign = (j - i) * (k - i) * (l - i) * (k - j) * (l - j) * (l - k);
                if (l >= 0 && l < 4)
                    sum +=
                        sign / 12.0 * columns[0][i] * columns[1][j] * columns[2][k] * columns[3][l];
            }
    return sum;
}

// Returns whether the matrix `b` puts a glyph in the plane in which `a` does.
static bool are_coplanar(const double a[16], const double b[16])
{
    double squared_length = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double unit[4] = {axis == 0, axis == 1, axis == 2, 0};
        squared_length += pow(compute_determinant((const double *[]){a, a + 4, a + 12, unit}), 2);
    }
    for (int column = 0; column < 16; column += column == 4 ? 8 : 4)
        if (!(fabs(compute_determinant((const double *[]){a, a + 4, a + 12, b + column})) <
              (column == 12 ? MAX_PLANE_DISTANCE_PX : MAX_PLANE_SLOPE) * sqrt(squared_length)))
            return false;
    return true;
}

// Only consecutive glyphs in one plane fade as one image.
static void select_fade_plane(path_cursor *cursor, const double matrix[16])
{
    qh_surface *surface = cursor->painter->surface;
    if (!surface->is_fade_open || !cursor->has_z_axis || are_coplanar(cursor->fade_matrix, matrix))
        return;
    qh_surface_begin_fade(surface, surface->fade_opacity);
    memcpy(cursor->fade_matrix, matrix, sizeof cursor->fade_matrix);
}

static bool draw_with_glyph_styles(path_cursor *cursor, const qh_sequence_part *part,
                                   const qp_layout_view *layout)
{
    qh_reference_painter *painter = cursor->painter;
    double plane_matrix[16] = {}; // A zero matrix has no plane.
    const qh_paint_pass fill = {part->paint.color, .is_fill = true};
    const double pixel_ratio = painter->pixel_ratio;
    for (const qp_run *run = layout->runs; run < layout->runs + layout->run_count; run++) {
        for (size_t i = run->first_glyph; i < run->first_glyph + run->glyph_count; i++) {
            const qp_glyph *glyph = &layout->glyphs[i];
            const qh_glyph_style *style = &part->styles[i % part->style_count];
            double matrix[16];
            for (int element = 0; element < 16; element++)
                matrix[element] = style->matrix[element];
            const qh_transform pen = qh_transform_translate(cursor->origin, glyph->x * pixel_ratio,
                                                            glyph->y * pixel_ratio);
            const qh_transform transform = qh_transform_concatenate(&pen, matrix, pixel_ratio);
            qp_run styled_run = *run;
            styled_run.has_color |= style->has_color;
            styled_run.color = style->has_color ? style->color : run->color;
            for (int column = 0; column < 16; column += 4) {
                matrix[column] += glyph->x * matrix[column + 3];
                matrix[column + 1] += glyph->y * matrix[column + 3];
            }
            if (cursor->has_z_axis && !are_coplanar(plane_matrix, matrix) &&
                qh_resolve_pass_color(&fill, styled_run.has_color, styled_run.color).a > 0) {
                qh_surface_begin_pass(painter->surface, false);
                select_fade_plane(cursor, matrix);
                memcpy(plane_matrix, matrix, sizeof matrix);
            }
            if (!qh_painter_draw_glyphs(painter, &transform, &fill, &styled_run,
                                        &(qp_glyph){.id = glyph->id}, 1))
                return false;
        }
    }
    return true;
}

static void select_path(path_cursor *cursor, const qh_sequence_part *part)
{
    qh_path_measure_free(&cursor->measure);
    cursor->path_part = part;
    cursor->measure =
        qh_measure_oriented_path(cursor->painter->scene, cursor->painter->view, cursor->item, part);
    cursor->distance = part->text_path->from_px;
}

// Draws the pass `pass_index` of `part`, which is the part `part_index` of its sequence.
static bool draw_part(path_cursor *cursor, const qh_sequence_part *part, size_t part_index,
                      size_t pass_index)
{
    qh_reference_painter *painter = cursor->painter;
    qp_layout *layout =
        qh_scene_create_layout(painter->scene, &part->text, part->line, painter->error);
    if (!layout)
        return false;
    if (qh_part_starts_path(part, part_index))
        select_path(cursor, part);
    if (part->text_path)
        select_fade_plane(cursor, (double[16]){[0] = 1, [5] = 1, [10] = 1, [15] = 1});
    qh_paint_pass passes[QH_MAX_PAINT_PASSES];
    qh_get_paint_passes(&part->paint, passes);
    cursor->pass = passes[pass_index];
    const qp_layout_view *view = qp_layout_get(layout);
    bool ok = part->text_path || draw_with_glyph_styles(cursor, part, view);
    for (size_t i = 0; ok && part->text_path && i < view->line_count; i++)
        ok = draw_line(cursor, view, &view->lines[i], part->text_path->align);
    qp_layout_destroy(layout);
    return ok;
}

// Returns whether the passes of two consecutive parts are merged. They must be on paths, and have
// the same translucent paint, but with an outline or a shadow only their text's alphas must agree.
static bool are_passes_merged(const qh_sequence_part *a, const qh_sequence_part *b)
{
    qp_paint paint = b->paint;
    if (paint.outline_color.a || paint.shadow_color.a)
        paint.color =
            (qp_color){a->paint.color.r, a->paint.color.g, a->paint.color.b, paint.color.a};
    return a->text_path && b->text_path &&
           (qh_is_translucent(paint.color) || qh_is_translucent(paint.outline_color) ||
            qh_is_translucent(paint.shadow_color)) &&
           // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c)
           memcmp(&paint, &a->paint, sizeof paint) == 0;
}

// Draws the parts of `item` from `first` up to `end`, pass by pass.
static bool draw_parts(path_cursor *cursor, const qh_item *item, size_t first, size_t end)
{
    const qh_scene *scene = cursor->painter->scene;
    const qh_sequence_part *first_part = qh_scene_get_sequence_part(scene, &item->text, first);
    qh_paint_pass passes[QH_MAX_PAINT_PASSES];
    const size_t pass_count =
        first_part->text_path ? qh_get_paint_passes(&first_part->paint, passes) : 1;
    // Each pass starts on the path on which the previous parts ended.
    const double start_distance = cursor->distance;
    const qh_sequence_part *start_path_part = cursor->path_part;
    bool ok = true;
    for (size_t pass_index = 0; ok && pass_index < pass_count; pass_index++) {
        if (start_path_part && cursor->path_part != start_path_part)
            select_path(cursor, start_path_part);
        cursor->distance = start_distance;
        qh_surface_begin_pass(cursor->painter->surface, false);
        for (size_t i = first; ok && i < end; i++)
            ok =
                draw_part(cursor, qh_scene_get_sequence_part(scene, &item->text, i), i, pass_index);
    }
    qh_surface_end_pass(cursor->painter->surface);
    return ok;
}

bool qh_painter_draw_sequence_text(qh_reference_painter *painter, const qh_item *item,
                                   qh_transform item_transform)
{
    const qp_placement *placement = &item->text.placement;
    path_cursor cursor = {
        .painter = painter,
        .item = item,
        .has_z_axis = placement->space == QP_SPACE_BILLBOARD || placement->space == QP_SPACE_PLANE,
        .origin =
            qh_transform_translate(item_transform, placement->offset_x_px * painter->pixel_ratio,
                                   placement->offset_y_px * painter->pixel_ratio),
    };
    bool ok = true;
    for (size_t first = 0, end = 1; ok && first < item->text.part_count; first = end++) {
        while (end < item->text.part_count &&
               are_passes_merged(qh_scene_get_sequence_part(painter->scene, &item->text, end - 1),
                                 qh_scene_get_sequence_part(painter->scene, &item->text, end)))
            end++;
        ok = draw_parts(&cursor, item, first, end);
    }
    qh_path_measure_free(&cursor.measure);
    return ok;
}
