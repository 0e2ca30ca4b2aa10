#include "draw/sequence.h"
#include "draw/paint_pass.h"
#include "draw/transform.h"
#include "draw/validate.h"
#include "font/font.h"
#include "layout/layout.h"

#include <assert.h>
#include <math.h>
#include <string.h>

static void destroy_resource(qp_resource *resource)
{
    qp_sequence_destroy((qp_sequence *)resource);
}

qp_status qp_sequence_create(qp_context *ctx, qp_sequence **out)
{
    assert(ctx && out);
    qp_sequence *sequence = *out = qp_alloc(ctx, sizeof *sequence);
    if (!sequence)
        return QP_ERR_NO_MEMORY;
    sequence->ctx = ctx;
    qp_context_register(ctx, &sequence->resource, destroy_resource);
    return QP_OK;
}

void qp_sequence_clear(qp_sequence *sequence)
{
    sequence->has_effects = sequence->is_translucent = sequence->is_rejected = false;
    sequence->placed_count = sequence->boxes.count = sequence->anchors.count = 0;
    while (sequence->ranges.count > 0)
        qp_path_range_release(sequence->ctx, &sequence->ranges.items[--sequence->ranges.count]);
    sequence->dropped_count = sequence->group_ends.count = 0;
    sequence->group_paint = (qp_paint){};
    sequence->missing_count = sequence->text_length = sequence->glyph_bytes.count = 0;
    while (sequence->glyphs.count > 0)
        qp_font_release(sequence->glyphs.items[--sequence->glyphs.count].raster.font);
}

void qp_sequence_destroy(qp_sequence *sequence)
{
    if (!sequence)
        return;
    qp_context_unregister(&sequence->resource);
    qp_sequence_clear(sequence);
    qp_free(sequence->ctx, sequence->glyphs.items);
    qp_free(sequence->ctx, sequence->glyph_bytes.items);
    qp_free(sequence->ctx, sequence->group_ends.items);
    qp_free(sequence->ctx, sequence->boxes.items);
    qp_free(sequence->ctx, sequence->ranges.items);
    qp_free(sequence->ctx, sequence->anchors.items);
    qp_free(sequence->ctx, sequence);
}

static qp_status reserve_glyphs(qp_sequence *sequence, size_t glyph_count)
{
    QP_TRY(qp_array_reserve(sequence->ctx, &sequence->glyphs, glyph_count));
    QP_TRY(qp_array_reserve(sequence->ctx, &sequence->group_ends, 1));
    QP_TRY(qp_array_reserve(sequence->ctx, &sequence->boxes, glyph_count));
    return qp_array_reserve(sequence->ctx, &sequence->glyph_bytes, glyph_count);
}

/// `bytes` refers to the text of the layout that is being added.
static void append_glyph(qp_sequence *sequence, qp_sequence_glyph glyph, qp_byte_range bytes)
{
    qp_font_retain(glyph.raster.font);
    sequence->is_translucent |= qp_color_is_translucent(glyph.pose.color);
    sequence->placed_count +=
        !glyph.raster.alpha_only && glyph.id != qp_font_get_blank_glyph(glyph.raster.font);
    qp_array_push(&sequence->glyphs) = glyph;
    qp_array_push(&sequence->glyph_bytes) =
        (qp_byte_range){sequence->text_length + bytes.start, sequence->text_length + bytes.end};
}

/// Adds a collision box as high as `line` to the next glyph, from whose origin the lengths count.
static void append_box(qp_sequence *sequence, double left, double right, const qp_line *line,
                       float baseline, float margin)
{
    if (left < right)
        qp_array_push(&sequence->boxes) =
            (qp_sequence_box){{(float)left - margin, baseline - line->ascent - margin,
                               (float)right + margin, baseline + line->descent + margin},
                              sequence->glyphs.count};
}

/// Ends a group after the last glyph. The group is merged into the previous one if both have the
/// same translucent `paint`, so that the halos of consecutive texts on a path are one shape.
static void end_group(qp_sequence *sequence, qp_paint paint)
{
    const bool is_translucent = qp_color_is_translucent(paint.color) ||
                                qp_color_is_translucent(paint.outline_color) ||
                                qp_color_is_translucent(paint.shadow_color);
    if (paint.outline_color.a || paint.shadow_color.a)
        paint.color = (qp_color){.a = paint.color.a};
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c)
    if (is_translucent && memcmp(&paint, &sequence->group_paint, sizeof paint) == 0)
        sequence->group_ends.count--;
    qp_array_push(&sequence->group_ends) = sequence->glyphs.count;
    sequence->group_paint = paint;
}

/// Updates the totals of `sequence` after the glyphs of `layout` have been appended.
static void add_layout_totals(qp_sequence *sequence, const qp_layout *layout)
{
    sequence->missing_count += layout->view.missing_count;
    sequence->text_length += layout->text_length;
}

qp_status qp_sequence_add_glyphs(qp_sequence *sequence, const qp_layout *layout,
                                 const qp_glyph_pose *poses)
{
    assert(sequence && layout);
    QP_TRY(qp_validate_layout(sequence->ctx, layout));
    const qp_layout_view *view = qp_layout_get(layout);
    if (!poses && view->glyph_count > 0)
        return qp_fail(sequence->ctx, QP_ERR_ARGUMENT, "poses is NULL");
    for (size_t i = 0; i < view->glyph_count; i++)
        QP_TRY(qp_validate_finite(sequence->ctx, "a glyph's matrix", poses[i].matrix, 16));
    QP_TRY(reserve_glyphs(sequence, view->glyph_count));

    const qp_line *line = view->lines;
    for (size_t run_index = 0; view->glyph_count > 0 && run_index < view->run_count; run_index++) {
        while (run_index >= line->first_run + line->run_count)
            line++;
        const qp_run *run = &view->runs[run_index];
        const qp_raster_params raster =
            qp_paint_pass_get_raster_params(&(qp_paint_pass){.is_fill = true}, run);
        for (uint32_t index = 0; index < run->glyph_count;) {
            const qp_cluster cluster = qp_run_get_cluster(view, run, index);
            for (uint32_t i = 0; i < cluster.glyph_count; i++, index++) {
                append_box(sequence, 0, cluster.glyphs[i].advance, line, 0, 0);
                append_glyph(sequence,
                             (qp_sequence_glyph){raster, 0, cluster.glyphs[i].id,
                                                 .pose = poses[run->first_glyph + index]},
                             cluster.bytes);
            }
        }
    }
    end_group(sequence, (qp_paint){});
    add_layout_totals(sequence, layout);
    return QP_OK;
}

/// The state of placing one paint pass of a layout along a path.
typedef struct path_cursor {
    qp_sequence *sequence;
    const qp_paint_pass *pass;
    uint8_t pass_index;
    qp_path_measure measure;
    double distance;           ///< The distance along the path at which the next cluster starts.
    double layout_x, layout_y; ///< The point in layout space that maps to `distance`.
    const qp_line *line;
    float outline_px;
    qp_path_range *range; ///< NULL unless the path has `upright` or `max_angle_deg`.
} path_cursor;

/// Rejects the sequence if the next cluster, with the direction `angle`, exceeds `max_angle_deg`.
static void check_angle(const path_cursor *cursor, double angle)
{
    constexpr double TOLERANCE_DEG = 1e-3;
    qp_path_range *range = cursor->range;
    if (!range || range->path.max_angle_deg == 0)
        return;
    const double change_deg = remainder((angle - range->last_angle) / QP_RADIANS_PER_DEGREE, 360);
    cursor->sequence->is_rejected |= fabs(change_deg) > range->path.max_angle_deg + TOLERANCE_DEG;
    range->last_angle = angle;
}

static void place_cluster(path_cursor *cursor, const qp_run *run, qp_cluster cluster)
{
    double advance = 0;
    for (size_t i = 0; i < cluster.glyph_count; i++)
        advance += cluster.glyphs[i].advance;
    const double center_distance = cursor->distance + advance / 2;
    const double center_x = cursor->layout_x + advance / 2;
    cursor->distance += advance;
    cursor->layout_x += advance;
    if (!qp_path_contains_distance(&cursor->measure, center_distance)) {
        const uint32_t blank_id = qp_font_get_blank_glyph(run->font);
        for (size_t i = 0; cursor->pass->is_fill && i < cluster.glyph_count; i++)
            cursor->sequence->dropped_count += cluster.glyphs[i].id != blank_id;
        return;
    }

    const double half_chord = fmax(fabs(advance) / 2, 0.5);
    const qp_path_frame frame =
        qp_path_compute_frame(&cursor->measure, center_distance, half_chord);
    qp_sequence *sequence = cursor->sequence;
    const qp_paint_pass *pass = cursor->pass;
    if (pass->is_fill) {
        const double x = center_x - cluster.glyphs->x;
        append_box(sequence, x - advance / 2, x + advance / 2, cursor->line,
                   cursor->line->baseline - cluster.glyphs->y, cursor->outline_px);
        check_angle(cursor, frame.angle);
    }
    for (size_t i = 0; i < cluster.glyph_count; i++) {
        const qp_glyph *glyph = &cluster.glyphs[i];
        const qp_path_anchor anchor = {center_distance,
                                       half_chord,
                                       {glyph->x - center_x, glyph->y - cursor->layout_y},
                                       {pass->offset_x_px, pass->offset_y_px}};
        if (cursor->range)
            qp_array_push(&sequence->anchors) = anchor;
        qp_glyph_pose pose = {.color = qp_paint_pass_get_color(pass, run->has_color, run->color)};
        qp_path_frame_compute_matrix(&frame, &anchor, pose.matrix);
        append_glyph(sequence,
                     (qp_sequence_glyph){qp_paint_pass_get_raster_params(pass, run), pass->blur_px,
                                         glyph->id, pose, cursor->pass_index},
                     cluster.bytes);
    }
}

static void place_line(path_cursor *cursor, const qp_layout_view *view, const qp_line *line,
                       qp_path_align align)
{
    const float baseline_offsets[QP_PATH_ALIGN_COUNT] = {
        0, -line->ascent, (line->descent - line->ascent) / 2, line->descent};
    // A newline has no advance, so a gap is added to separate the words around it.
    if (line > view->lines && line[-1].end < line->start && line[-1].trailing == 0)
        cursor->distance += (line->ascent + line->descent) / 4;
    cursor->line = line;
    cursor->layout_x = line->x - (line->rtl ? line->trailing : 0);
    cursor->layout_y = line->baseline + baseline_offsets[align];
    for (size_t i = line->first_run; i < line->first_run + line->run_count; i++) {
        const qp_run *run = &view->runs[i];
        for (uint32_t index = 0; index < run->glyph_count;) {
            const qp_cluster cluster = qp_run_get_cluster(view, run, index);
            place_cluster(cursor, run, cluster);
            index += cluster.glyph_count;
        }
    }
}

static qp_status validate_path_text(qp_context *ctx, const qp_layout_view *view,
                                    const qp_paint *paint, const qp_path *path, qp_path_align align,
                                    double distance_px)
{
    QP_TRY(qp_validate_paint(ctx, paint));
    const char *error = qp_path_get_error(path);
    if (error)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "%s", error);
    if ((unsigned)align >= QP_PATH_ALIGN_COUNT)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "unknown path alignment %d", (int)align);
    if (!isfinite(distance_px))
        return qp_fail(ctx, QP_ERR_ARGUMENT, "distance_px %g is not finite", distance_px);
    if (paint->box_color.a > 0 || view->decoration_count > 0)
        return qp_fail(ctx, QP_ERR_ARGUMENT,
                       "text on a path cannot have a box, an underline or a strike-through, a span "
                       "background, or a box-drawing character in a cell");
    return QP_OK;
}

/// Recomputes the matrices of the glyphs of `range`, if they run in the other direction.
static void set_range_direction(const qp_sequence *sequence, qp_path_range *range, bool is_reversed)
{
    if (range->is_reversed == is_reversed)
        return;
    range->is_reversed = is_reversed;
    qp_path_measure measure = {&range->path, .length = range->path_length};
    const double distance_sum = qp_path_clamp_distance(&measure, range->start_distance) +
                                qp_path_clamp_distance(&measure, range->end_distance);
    for (size_t i = 0; i < range->glyph_count; i++) {
        const qp_path_anchor *anchor = &sequence->anchors.items[range->first_anchor + i];
        const qp_path_frame frame =
            is_reversed ? qp_path_compute_frame(&measure, distance_sum - anchor->distance,
                                                -anchor->half_chord)
                        : qp_path_compute_frame(&measure, anchor->distance, anchor->half_chord);
        qp_path_frame_compute_matrix(&frame, anchor,
                                     sequence->glyphs.items[range->first_glyph + i].pose.matrix);
    }
}

void qp_sequence_orient_paths(const qp_sequence *sequence, const qp_view *view,
                              const qp_placement *placement)
{
    constexpr double TOLERANCE_PX = 0.01; // Rounding cannot reverse vertical text.
    qp_draw_state state;
    if (sequence->ranges.count == 0 || !qp_draw_state_init(view, placement, (qp_rect){}, &state))
        return;
    const double ratio = view->pixel_ratio;
    for (size_t i = 0; i < sequence->ranges.count; i++) {
        qp_path_range *range = &sequence->ranges.items[i];
        const qp_dvec4 start = qp_draw_state_map_point(&state, range->start_point.x * ratio,
                                                       range->start_point.y * ratio);
        const qp_dvec4 end =
            qp_draw_state_map_point(&state, range->end_point.x * ratio, range->end_point.y * ratio);
        set_range_direction(sequence, range,
                            range->path.upright &&
                                (end.x + TOLERANCE_PX * end.w) * start.w < start.x * end.w);
    }
}

/// Sets `*out` to the range that up to `glyph_count` glyphs at `distance` on `path` extend.
static qp_status open_range(qp_sequence *sequence, const qp_path *path, double distance,
                            size_t glyph_count, qp_path_range **out)
{
    QP_TRY(qp_array_reserve(sequence->ctx, &sequence->anchors, glyph_count));
    QP_TRY(qp_array_reserve(sequence->ctx, &sequence->ranges, 1));
    qp_path_range *range = sequence->ranges.items + sequence->ranges.count;
    if (sequence->ranges.count > 0 &&
        range[-1].first_glyph + range[-1].glyph_count == sequence->glyphs.count &&
        qp_path_range_ends_at(range - 1, path, distance)) {
        set_range_direction(sequence, --range, false);
    } else {
        QP_TRY(qp_path_range_init(sequence->ctx, path, distance, range));
        range->first_glyph = sequence->glyphs.count;
        range->first_anchor = sequence->anchors.count;
        sequence->ranges.count++;
    }
    *out = range;
    return QP_OK;
}

qp_status qp_sequence_add_on_path(qp_sequence *sequence, const qp_layout *layout,
                                  const qp_paint *paint, const qp_path *path, qp_path_align align,
                                  double *distance_px)
{
    assert(sequence && layout && distance_px);
    QP_TRY(qp_validate_layout(sequence->ctx, layout));
    const qp_layout_view *view = qp_layout_get(layout);
    QP_TRY(validate_path_text(sequence->ctx, view, paint, path, align, *distance_px));
    qp_paint_pass passes[QP_MAX_PAINT_PASSES];
    const size_t pass_count = qp_paint_get_passes(paint, passes);
    QP_TRY(reserve_glyphs(sequence, pass_count * view->glyph_count));

    const double start_distance = *distance_px;
    path_cursor cursor = {sequence, .measure = {path, .length = qp_path_length(path)},
                          .outline_px = passes[0].outline_px};
    if (path->upright || path->max_angle_deg > 0)
        QP_TRY(open_range(sequence, path, start_distance, pass_count * view->glyph_count,
                          &cursor.range));
    const size_t old_dropped_count = sequence->dropped_count;
    for (size_t pass_index = 0; pass_index < pass_count; pass_index++) {
        cursor.pass_index = (uint8_t)pass_index;
        cursor.pass = &passes[pass_index];
        cursor.distance = start_distance;
        for (size_t i = 0; i < view->line_count; i++)
            place_line(&cursor, view, &view->lines[i], align);
        *distance_px = cursor.distance;
    }
    if (cursor.range) {
        cursor.range->end_distance = cursor.distance;
        cursor.range->end_point = qp_path_get_point(&cursor.measure, cursor.distance);
        cursor.range->glyph_count = sequence->glyphs.count - cursor.range->first_glyph;
    }
    sequence->is_rejected |= path->max_angle_deg > 0 && sequence->dropped_count > old_dropped_count;
    sequence->has_effects |= pass_count > 1;
    end_group(sequence, *paint);
    add_layout_totals(sequence, layout);
    return QP_OK;
}

bool qp_sequence_is_placed(const qp_sequence *sequence)
{
    assert(sequence);
    return !sequence->is_rejected;
}
