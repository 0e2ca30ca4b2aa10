#include "reference/path_range.h"

#include "reference/projected_item.h"

static void add_line(qh_path_range *range, const qh_sequence_part *part,
                     const qp_layout_view *layout, const qp_line *line)
{
    const double height = (double)line->ascent + line->descent;
    if (line != layout->lines && line->start > line[-1].end && line[-1].trailing == 0)
        range->end_distance += height / 4;
    const double tops[QP_PATH_ALIGN_COUNT] = {-line->ascent, 0, -height / 2, -height};
    const double top = tops[part->text_path->align];
    for (size_t i = 0; i < line->run_count; i++) {
        const qp_run *run = &layout->runs[line->first_run + i];
        const qp_glyph *glyphs = layout->glyphs + run->first_glyph;
        for (size_t j = 0; j < run->glyph_count; j++) {
            if (j == 0 || glyphs[j].cluster != glyphs[j - 1].cluster)
                *qh_array_push(&range->clusters) = (qh_path_cluster){
                    range->end_distance, 0, top, top + height,
                    .outline_px = part->paint.outline_color.a ? part->paint.outline_px : 0};
            qh_path_cluster *cluster = &range->clusters.items[range->clusters.count - 1];
            cluster->distance += glyphs[j].advance / 2.0;
            cluster->half_advance += glyphs[j].advance / 2.0;
            cluster->ink_count +=
                run->start == run->end || part->text.utf8[glyphs[j].cluster] != ' ';
            range->end_distance += glyphs[j].advance;
        }
    }
}

bool qh_path_range_init(qh_path_range *range, const qh_scene *scene, const qh_item *item,
                        const qh_sequence_part *first_part, qh_error *error)
{
    const qh_text_path *path = first_part->text_path;
    *range = (qh_path_range){qh_path_measure_create(&path->path), .start_distance = path->from_px,
                             .end_distance = path->from_px};
    const qh_sequence_part *end =
        qh_scene_get_sequence_part(scene, &item->text, item->text.part_count);
    for (const qh_sequence_part *part = first_part; part < end && part->text_path == path; part++) {
        qp_layout *layout = qh_scene_create_layout(scene, &part->text, part->line, error);
        if (!layout)
            return false;
        const qp_layout_view *view = qp_layout_get(layout);
        for (size_t i = 0; i < view->line_count; i++)
            add_line(range, part, view, &view->lines[i]);
        qp_layout_destroy(layout);
    }
    return true;
}

void qh_path_range_free(qh_path_range *range)
{
    qh_path_measure_free(&range->measure);
    free(range->clusters.items);
}

bool qh_path_range_is_placed(const qh_path_range *range)
{
    constexpr double TOLERANCE_DEG = 1e-3;
    const qh_path_measure *measure = &range->measure;
    const double max_angle = (measure->path->max_angle_deg + TOLERANCE_DEG) * M_PI / 180;
    double last_angle = NAN;
    for (size_t i = 0; measure->path->max_angle_deg > 0 && i < range->clusters.count; i++) {
        const qh_path_cluster *cluster = &range->clusters.items[i];
        if (qh_path_measure_clamp_distance(measure, cluster->distance) != cluster->distance) {
            if (cluster->ink_count > 0)
                return false;
            continue;
        }
        const double angle =
            qh_path_measure_get_angle(measure, cluster->distance, cluster->half_advance);
        if (fabs(remainder(angle - last_angle, 2 * M_PI)) > max_angle)
            return false;
        last_angle = angle;
    }
    return true;
}

void qh_path_range_orient(qh_path_range *range, const qp_view *view, const qh_item *item)
{
    constexpr double TOLERANCE_PX = 0.01;
    qh_path_measure *measure = &range->measure;
    qh_projected_item projected;
    if (!measure->path->upright || !qh_project_item(view, item, &projected))
        return;
    const qh_transform transform = qh_compute_item_transform(view, &projected, true);
    const qp_placement *placement = &item->text.placement;
    const double distances[2] = {range->start_distance, range->end_distance};
    const double ratio = qh_get_pixel_ratio(view);
    qh_vector ends[2];
    for (int i = 0; i < 2; i++) {
        const qh_point point = qh_path_measure_get_point(measure, distances[i]);
        ends[i] = qh_transform_map_point(&transform, (point.x + placement->offset_x_px) * ratio,
                                         (point.y + placement->offset_y_px) * ratio);
        measure->mirror_distance += qh_path_measure_clamp_distance(measure, distances[i]);
    }
    measure->is_reversed =
        (ends[1].x + TOLERANCE_PX * ends[1].w) * ends[0].w < ends[0].x * ends[1].w;
}

qh_path_measure qh_measure_oriented_path(const qh_scene *scene, const qp_view *view,
                                         const qh_item *item, const qh_sequence_part *first_part)
{
    if (!first_part->text_path->path.upright)
        return qh_path_measure_create(&first_part->text_path->path);
    qh_path_range range;
    if (qh_path_range_init(&range, scene, item, first_part, &(qh_error){}))
        qh_path_range_orient(&range, view, item);
    free(range.clusters.items);
    return range.measure;
}
