#include "render/text_reduction.h"

#include "reference/path_range.h"

/// A text with its layout, split into segments.
typedef struct segmented_text {
    qh_reduced_frame *frame;
    const qp_paint *paint;
    qp_layout *layout;
    qh_layout_segments segments;
    bool is_shadow_pass; ///< The shadow is being added, instead of the text.
} segmented_text;

static bool reject_feature(qh_reduced_frame *frame, const char *feature)
{
    frame->is_unsupported = true;
    return qh_fail(&frame->error, "the adapter interface cannot express %s", feature);
}

static const char *find_unsupported_style(const qp_text *text, const qp_paint *paint)
{
    if (text->features && text->features[0])
        return "OpenType features";
    if (text->language && text->language[0])
        return "a language";
    if (paint->outline_color.a && paint->outline_px > 0)
        return "an outline";
    return paint->shadow_color.a && paint->shadow_blur_px > 0 ? "a blurred shadow" : nullptr;
}

// The caller sets `frame` and `paint` of `text`, and frees `text` even after a failure.
static bool split_text(segmented_text *text, const qp_text *source, uint32_t line, bool per_cluster)
{
    qh_reduced_frame *frame = text->frame;
    const char *unsupported_style = find_unsupported_style(source, text->paint);
    if (unsupported_style)
        return reject_feature(frame, unsupported_style);
    text->layout = qh_scene_create_layout(frame->scene, source, line, &frame->error);
    if (!text->layout)
        return false;
    const qh_segmentation_desc desc = {frame->adapter, source, qp_layout_get(text->layout),
                                       per_cluster};
    frame->is_unsupported = !qh_split_layout(&desc, &text->segments, &frame->error);
    return !frame->is_unsupported;
}

static void free_segmented_text(segmented_text *text)
{
    qp_layout_destroy(text->layout);
    free(text->segments.items);
}

static qp_color resolve_color(const segmented_text *text, bool has_color, qp_color color)
{
    if (text->is_shadow_pass)
        return has_color && color.a == 0 ? color : text->paint->shadow_color;
    return has_color ? color : text->paint->color;
}

// Selects the shadow pass or the text pass, and returns the origin of that pass.
static qh_text_transform begin_pass(segmented_text *text, qh_text_transform origin, bool is_shadow)
{
    text->is_shadow_pass = is_shadow;
    return is_shadow ? qh_text_transform_translate(origin, text->paint->shadow_x_px,
                                                   text->paint->shadow_y_px)
                     : origin;
}

static bool add_segment(const segmented_text *text, const qh_layout_segment *segment,
                        qh_text_transform origin)
{
    return qh_reduced_frame_add_segment(
        text->frame, &origin, segment,
        resolve_color(text, segment->run.has_color, segment->run.color));
}

static double round_to_image_pixels(double length, const qh_text_transform *transform)
{
    return floor(length * transform->scale + 0.5) / transform->scale;
}

static void add_decorations(const segmented_text *text, const qh_text_transform *origin,
                            bool strike_through)
{
    const qp_layout_view *layout = qp_layout_get(text->layout);
    for (size_t i = 0; i < layout->decoration_count; i++) {
        const qp_decoration *decoration = &layout->decorations[i];
        if (!decoration->background && decoration->strike_through == strike_through)
            qh_reduced_frame_add_decoration(
                text->frame, origin, decoration,
                resolve_color(text, decoration->has_color, decoration->color));
    }
}

static void add_backgrounds(const segmented_text *text, const qh_text_transform *origin)
{
    const qp_layout_view *layout = qp_layout_get(text->layout);
    for (size_t i = 0; i < layout->decoration_count; i++) {
        const qp_decoration *decoration = &layout->decorations[i];
        if (decoration->background)
            qh_reduced_frame_add_decoration(text->frame, origin, decoration, decoration->color);
    }
}

static bool add_lines(const segmented_text *text, qh_text_transform origin)
{
    add_decorations(text, &origin, false);
    for (size_t i = 0; i < text->segments.count; i++) {
        const qh_layout_segment *segment = &text->segments.items[i];
        const double baseline = round_to_image_pixels(segment->line->baseline, &origin);
        if (!add_segment(text, segment, qh_text_transform_translate(origin, segment->x, baseline)))
            return false;
    }
    add_decorations(text, &origin, true);
    return true;
}

static bool add_straight_text(segmented_text *text, qp_anchor anchor, qh_text_transform position)
{
    // qp_anchor has rows of three: the baseline, then the top, middle and bottom of `bounds`.
    const qp_rect bounds = qp_layout_get(text->layout)->bounds;
    const int column = (int)anchor % 3, row = (int)anchor / 3;
    const double anchor_x = bounds.x + bounds.width * 0.5 * column;
    const double anchor_y = row ? bounds.y + bounds.height * 0.5 * (row - 1) : 0;
    const qh_text_transform origin =
        qh_text_transform_translate(position, -round_to_image_pixels(anchor_x, &position),
                                    -round_to_image_pixels(anchor_y, &position));
    const float padding = text->paint->box_padding_px;
    qh_reduced_frame_add_rect(text->frame, &origin,
                              (qp_rect){bounds.x - padding, bounds.y - padding,
                                        bounds.width + 2 * padding, bounds.height + 2 * padding},
                              text->paint->box_color);
    add_backgrounds(text, &origin);
    return (!text->paint->shadow_color.a || add_lines(text, begin_pass(text, origin, true))) &&
           add_lines(text, begin_pass(text, origin, false));
}

// Returns whether `matrix` only rotates, scales uniformly and translates within the image plane.
static bool is_similarity(const float matrix[16])
{
    const float scale = hypotf(matrix[0], matrix[1]);
    return scale > 0 && hypotf(matrix[0] - matrix[5], matrix[1] + matrix[4]) < scale * 1e-5F &&
           matrix[3] == 0 && matrix[7] == 0 && matrix[15] == 1;
}

static bool add_styled_clusters(const segmented_text *text, const qh_sequence_part *part,
                                qh_text_transform origin)
{
    for (size_t i = 0; i < text->segments.count; i++) {
        qh_layout_segment cluster = text->segments.items[i];
        const qh_glyph_style *style = &part->styles[cluster.run.first_glyph % part->style_count];
        const float *matrix = style->matrix;
        if (!is_similarity(matrix))
            return reject_feature(text->frame, "a glyph matrix that shears, stretches or tilts");
        qh_text_transform transform = qh_text_transform_translate(
            origin, cluster.x + matrix[12], cluster.line->baseline + matrix[13]);
        transform.scale *= hypotf(matrix[0], matrix[1]);
        transform.rotate_deg += atan2f(matrix[1], matrix[0]) * 180 / M_PI;
        if (style->has_color) {
            cluster.run.has_color = true;
            cluster.run.color = style->color;
        }
        if (!add_segment(text, &cluster, transform))
            return false;
    }
    return true;
}

/// A position on the path of a sequence.
typedef struct path_position {
    qh_path_measure measure;
    qp_path_align align;
    double distance;
} path_position;

// Adds `cluster` with its center at `position`, rotated to the chord between its two ends.
static bool add_path_cluster(const segmented_text *text, const qh_layout_segment *cluster,
                             const path_position *position, qh_text_transform origin)
{
    const qh_path_measure *measure = &position->measure;
    const double distance = position->distance;
    if (qh_path_measure_clamp_distance(measure, distance) != distance)
        return true;
    const qh_point center = qh_path_measure_get_point(measure, distance);
    qh_text_transform transform = qh_text_transform_translate(origin, center.x, center.y);
    transform.rotate_deg +=
        qh_path_measure_get_angle(measure, distance, cluster->advance / 2) * 180 / M_PI;
    const double ascent = cluster->line->ascent, descent = cluster->line->descent;
    const double baselines[QP_PATH_ALIGN_COUNT] = {0, ascent, (ascent - descent) / 2, -descent};
    return add_segment(
        text, cluster,
        qh_text_transform_translate(transform, -cluster->advance / 2, baselines[position->align]));
}

static bool add_path_clusters(const segmented_text *text, path_position *position,
                              qh_text_transform origin)
{
    const qp_line *line = qp_layout_get(text->layout)->lines;
    for (size_t i = 0; i < text->segments.count; i++) {
        const qh_layout_segment *cluster = &text->segments.items[i];
        // A newline with no whitespace before it becomes a gap of a quarter of the line height.
        for (; line < cluster->line; line++)
            if (line[1].start > line->end && line->trailing == 0)
                position->distance += (line[1].ascent + line[1].descent) / 4;
        position->distance += cluster->advance / 2;
        if (!add_path_cluster(text, cluster, position, origin))
            return false;
        position->distance += cluster->advance / 2;
    }
    return true;
}

static bool add_path_text(segmented_text *text, path_position *position, qh_text_transform origin)
{
    path_position shadow_position = *position;
    return (!text->paint->shadow_color.a ||
            add_path_clusters(text, &shadow_position, begin_pass(text, origin, true))) &&
           add_path_clusters(text, position, begin_pass(text, origin, false));
}

static bool add_sequence(qh_reduced_frame *frame, const qh_item *scene_item,
                         qh_text_transform origin)
{
    const qh_text_item *item = &scene_item->text;
    path_position position = {};
    bool ok = true;
    for (size_t i = 0; ok && i < item->part_count; i++) {
        const qh_sequence_part *part = qh_scene_get_sequence_part(frame->scene, item, i);
        const qh_text_path *path = part->text_path;
        if (qh_part_starts_path(part, i)) {
            qh_path_measure_free(&position.measure);
            position = (path_position){
                qh_measure_oriented_path(frame->scene, frame->view, scene_item, part), path->align,
                path->from_px};
        }
        segmented_text text = {frame, .paint = &part->paint};
        ok = split_text(&text, &part->text, part->line, true) &&
             (path ? add_path_text(&text, &position, origin)
                   : add_styled_clusters(&text, part, origin));
        free_segmented_text(&text);
    }
    qh_path_measure_free(&position.measure);
    return ok;
}

// Returns whether `item` draws anything beneath its glyphs.
static bool has_layers(const qh_scene *scene, const qh_item *item)
{
    for (size_t i = 0; i < qh_item_count_texts(item); i++) {
        const qp_paint *paint = item->text.part_count
                                    ? &qh_scene_get_sequence_part(scene, &item->text, i)->paint
                                    : &item->text.paint;
        if (paint->box_color.a || paint->shadow_color.a)
            return true;
        const qp_text *text = qh_scene_get_item_text(scene, item, i);
        for (size_t j = 0; j < text->span_count; j++)
            if (text->spans[j].background.a)
                return true;
    }
    return false;
}

bool qh_reduce_text_item(qh_reduced_frame *frame, const qh_item *item, qh_text_transform transform)
{
    const qp_placement *placement = &item->text.placement;
    if (placement->mode == QP_MODE_SOLID)
        return reject_feature(frame, "solid text");
    if (placement->space == QP_SPACE_PLANE)
        return reject_feature(frame, "text on a plane");
    if (placement->clipped)
        return reject_feature(frame, "a clip rectangle");
    if (placement->transparency > 0 && has_layers(frame->scene, item))
        return reject_feature(frame, "the opacity of text with a box, a shadow or a background");
    transform.transparency = placement->transparency;
    transform =
        qh_text_transform_translate(transform, placement->offset_x_px, placement->offset_y_px);
    if (item->text.part_count)
        return add_sequence(frame, item, transform);
    segmented_text text = {frame, .paint = &item->text.paint};
    const bool ok = split_text(&text, &item->text.text, item->line, false) &&
                    add_straight_text(&text, placement->anchor, transform);
    free_segmented_text(&text);
    return ok;
}
