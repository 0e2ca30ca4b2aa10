// The screen bounds queries. Each query records its text into a temporary frame, exactly as drawing
// would, and measures the resulting commands. No glyph is rasterized.
#include "draw/label.h"
#include "draw/record.h"
#include "draw/validate.h"
#include "draw_list/depth_range.h"
#include "font/face.h"
#include "layout/layout.h"

#include <assert.h>

static constexpr int FRUSTUM_PLANE_COUNT = 6;
/// Each plane adds at most one vertex to a convex polygon. Rounding can make a degenerate polygon
/// slightly concave, so the capacity is larger than that bound and is checked.
static constexpr int MAX_VERTICES = 4 + 2 * FRUSTUM_PLANE_COUNT;
static const qp_fbox EMPTY_BOX = {INFINITY, INFINITY, -INFINITY, -INFINITY};

typedef struct polygon {
    qp_dvec4 vertices[MAX_VERTICES];
    int vertex_count;
} polygon;

typedef struct bounds_query {
    qp_frame frame;
    qp_character_bounds characters;
    qp_fbox total_box;
} bounds_query;

static double compute_dot_product(qp_dvec4 a, qp_dvec4 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/// Returns the part of `input` whose dot product with `plane` is not negative (Sutherland-Hodgman).
static polygon clip_polygon(const polygon *input, qp_dvec4 plane)
{
    polygon output = {};
    for (int i = 0; i < input->vertex_count && output.vertex_count + 2 <= MAX_VERTICES; i++) {
        const qp_dvec4 a = input->vertices[i], b = input->vertices[(i + 1) % input->vertex_count];
        const double a_distance = compute_dot_product(a, plane);
        const double b_distance = compute_dot_product(b, plane);
        if (a_distance >= 0)
            output.vertices[output.vertex_count++] = a;
        if ((a_distance >= 0) != (b_distance >= 0))
            output.vertices[output.vertex_count++] = qp_dvec4_add_scaled(
                a, qp_dvec4_add_scaled(b, a, -1), a_distance / (a_distance - b_distance));
    }
    return output;
}

static qp_dvec4 convert_to_dvec4(qp_point point)
{
    return (qp_dvec4){point.x, point.y, point.z, point.w};
}

static qp_dvec4 transform_texel(const qp_draw_command *command, double x, double y)
{
    const qp_dvec4 origin = convert_to_dvec4(command->origin);
    return qp_dvec4_add_scaled(qp_dvec4_add_scaled(origin, convert_to_dvec4(command->x_axis), x),
                               convert_to_dvec4(command->y_axis), y);
}

/// Returns the framebuffer bounds of the visible part of `box`, which is in the texel space of
/// `command`.
static qp_fbox project_box(const qp_view *view, const qp_draw_command *command, qp_dbox box)
{
    if (qp_dbox_is_empty(box))
        return EMPTY_BOX;
    const double width = view->width_px, height = view->height_px;
    const double min_depth = qp_get_min_depth(view->depth_range);
    const qp_dvec4 frustum[FRUSTUM_PLANE_COUNT] = {
        {.z = 1, .w = -min_depth}, {.z = -1, .w = 1}, {.x = 1},
        {.x = -1, .w = width},     {.y = 1},          {.y = -1, .w = height}};
    polygon visible = {{transform_texel(command, box.left, box.top),
                        transform_texel(command, box.right, box.top),
                        transform_texel(command, box.right, box.bottom),
                        transform_texel(command, box.left, box.bottom)},
                       .vertex_count = 4};
    for (int i = 0; i < FRUSTUM_PLANE_COUNT; i++)
        visible = clip_polygon(&visible, frustum[i]);

    qp_fbox bounds = EMPTY_BOX;
    for (int i = 0; i < visible.vertex_count; i++) {
        const qp_dvec4 vertex = visible.vertices[i];
        if (!(vertex.w > 0))
            continue;
        // Rounding may leave a clipped vertex just outside the view.
        const float x = (float)fmin(fmax(vertex.x / vertex.w, 0), width);
        const float y = (float)fmin(fmax(vertex.y / vertex.w, 0), height);
        bounds = qp_fbox_union(bounds, (qp_fbox){x, y, x, y});
    }
    return bounds.left < bounds.right && bounds.top < bounds.bottom ? bounds : EMPTY_BOX;
}

/// Computes the texel-space box of the quad that `command` would emit for `glyph`, before clipping.
/// Returns false if the glyph has no ink.
static bool compute_glyph_box(const qp_draw_command *command, qp_glyph_instance glyph, qp_dbox *out)
{
    const qp_raster_params *raster = &command->paint.raster;
    qp_glyph_extents ink;
    if (!qp_font_get_glyph_extents(raster->font, raster->size_px, glyph.glyph_id, &ink))
        return false;
    const double scale = qp_font_get_scale(raster->font, raster->size_px);
    const double x = (double)glyph.x_quarter_px / QP_SUBPIXEL_PHASES, y = glyph.y_px;
    const qp_dbox box = qp_dbox_expand((qp_dbox){x + ink.left * scale, y - ink.top * scale,
                                                 x + ink.right * scale, y - ink.bottom * scale},
                                       raster->outline_px + qp_raster_get_blur_px(raster));
    // An image consists of whole texels, and an SDF is padded by its spread.
    const qp_dbox image = {floor(box.left), floor(box.top), ceil(box.right), ceil(box.bottom)};
    const double padding = command->sampling == QP_SAMPLING_DISTANCE ? QP_FIELD_SPREAD : 0;
    *out = qp_dbox_expand(image, padding + command->paint.margin);
    return true;
}

static qp_fbox measure_command(const qp_frame *frame, const qp_draw_command *command)
{
    const qp_dbox clip = qp_dbox_from_fbox(command->clip);
    if (qp_command_is_box(command))
        return project_box(&frame->view, command, qp_dbox_expand(clip, command->paint.margin));
    qp_fbox bounds = EMPTY_BOX;
    for (size_t i = 0; i < command->glyph_count; i++) {
        qp_dbox box;
        if (compute_glyph_box(command, frame->glyphs.items[command->first_glyph + i], &box))
            bounds = qp_fbox_union(
                bounds, project_box(&frame->view, command, qp_dbox_intersect(box, clip)));
    }
    return bounds;
}

/// Adds the bounds of the recorded commands to the total and to the characters in `bytes`, and
/// empties the frame.
static void consume_commands(bounds_query *query, qp_byte_range bytes)
{
    qp_fbox box = EMPTY_BOX;
    for (size_t i = 0; i < query->frame.commands.count; i++)
        box = qp_fbox_union(box, measure_command(&query->frame, &query->frame.commands.items[i]));
    qp_frame_truncate(&query->frame, 0);
    qp_collision_set_truncate(&query->frame.collisions, 0);
    if (box.left > box.right)
        return;
    query->total_box = qp_fbox_union(query->total_box, box);

    const qp_character_bounds *characters = &query->characters;
    const size_t start = bytes.start > characters->offset ? bytes.start : characters->offset;
    const size_t end = qp_min_size(bytes.end, characters->offset + characters->count);
    for (size_t offset = start; offset < end; offset++) {
        qp_rect *rect = &characters->rects[offset - characters->offset];
        *rect =
            qp_rect_from_fbox(rect->width > 0 ? qp_fbox_union(qp_fbox_from_rect(*rect), box) : box);
    }
}

static void clear_character_bounds(const qp_character_bounds *characters)
{
    for (size_t i = 0; i < characters->count; i++)
        characters->rects[i] = (qp_rect){};
}

/// Validates the arguments that all queries share. A query that fails here needs no cleanup.
static qp_status begin_query(qp_context *ctx, const qp_view *view,
                             const qp_character_bounds *characters, size_t text_length,
                             bounds_query *out)
{
    *out = (bounds_query){.frame.ctx = ctx, .total_box = EMPTY_BOX};
    QP_TRY(qp_resolve_view(ctx, view, &out->frame.view));
    if (!characters)
        return QP_OK;
    if (characters->offset > text_length || characters->count > text_length - characters->offset)
        return qp_fail(ctx, QP_ERR_ARGUMENT,
                       "offset %zu plus count %zu exceeds the text length of %zu bytes",
                       characters->offset, characters->count, text_length);
    if (characters->count > 0 && !characters->rects)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "rects is NULL, but count is %zu", characters->count);
    out->characters = *characters;
    clear_character_bounds(characters);
    return QP_OK;
}

/// Releases `query`, sets `*out` if `status` is QP_OK, and returns `status`.
static qp_status end_query(bounds_query *query, qp_status status, qp_rect *out)
{
    qp_frame_release(&query->frame);
    if (status == QP_OK && query->total_box.left < query->total_box.right)
        *out = qp_rect_from_fbox(query->total_box);
    return status;
}

static qp_status measure_layout(bounds_query *query, const qp_layout_view *layout,
                                const qp_placement *placement, const qp_paint *paint)
{
    // The box and the decorations belong to no character, so they are measured without any run.
    qp_layout_view subset = *layout;
    subset.run_count = 0;
    QP_TRY(qp_record_text(&query->frame, &subset, placement, paint));
    consume_commands(query, (qp_byte_range){});

    qp_paint glyph_paint = *paint;
    glyph_paint.box_color = (qp_color){};
    qp_run cluster_run;
    subset = (qp_layout_view){.runs = &cluster_run, .run_count = 1, .bounds = layout->bounds};
    for (size_t i = 0; i < layout->run_count; i++) {
        const qp_run *run = &layout->runs[i];
        cluster_run = *run;
        cluster_run.first_glyph = 0;
        for (uint32_t index = 0; index < run->glyph_count; index += cluster_run.glyph_count) {
            const qp_cluster cluster = qp_run_get_cluster(layout, run, index);
            subset.glyphs = cluster.glyphs;
            subset.glyph_count = cluster_run.glyph_count = cluster.glyph_count;
            QP_TRY(qp_record_text(&query->frame, &subset, placement, &glyph_paint));
            consume_commands(query, cluster.bytes);
        }
    }
    return QP_OK;
}

qp_status qp_layout_get_screen_bounds(const qp_layout *layout, const qp_placement *placement,
                                      const qp_paint *paint, const qp_view *view,
                                      const qp_character_bounds *characters, qp_rect *out)
{
    assert(layout && view && out);
    *out = (qp_rect){};
    QP_TRY(qp_validate_placement(layout->ctx, placement));
    QP_TRY(qp_validate_paint(layout->ctx, paint));
    bounds_query query;
    QP_TRY(begin_query(layout->ctx, view, characters, layout->text_length, &query));
    return end_query(&query, measure_layout(&query, qp_layout_get(layout), placement, paint), out);
}

qp_status qp_label_get_screen_bounds(const qp_label *label, const qp_view *view,
                                     const qp_character_bounds *characters, qp_rect *out)
{
    assert(label);
    return qp_layout_get_screen_bounds(label->layout, &label->placement, &label->paint, view,
                                       characters, out);
}

static qp_status measure_sequence(bounds_query *query, const qp_sequence *sequence,
                                  const qp_placement *placement)
{
    // Recording no glyphs first reports a conflicting placement for an empty sequence too.
    qp_sequence subset = {.has_effects = sequence->has_effects,
                          .is_rejected = sequence->is_rejected};
    qp_sequence_orient_paths(sequence, &query->frame.view, placement);
    QP_TRY(qp_record_sequence(&query->frame, &subset, placement));

    // The glyphs of a cluster are measured together, so that each pass visits a byte only once.
    const qp_byte_range *bytes = sequence->glyph_bytes.items;
    for (size_t first = 0, end = 0; first < sequence->glyphs.count; first = end) {
        while (end < sequence->glyphs.count && bytes[end].start == bytes[first].start &&
               bytes[end].end == bytes[first].end)
            end++;
        subset.glyphs.items = sequence->glyphs.items + first;
        subset.glyphs.count = end - first;
        QP_TRY(qp_record_sequence(&query->frame, &subset, placement));
        consume_commands(query, bytes[first]);
    }
    return QP_OK;
}

qp_status qp_sequence_get_screen_bounds(const qp_sequence *sequence, const qp_placement *placement,
                                        const qp_view *view, const qp_character_bounds *characters,
                                        qp_rect *out)
{
    assert(sequence && view && out);
    *out = (qp_rect){};
    QP_TRY(qp_validate_placement(sequence->ctx, placement));
    bounds_query query;
    QP_TRY(begin_query(sequence->ctx, view, characters, sequence->text_length, &query));
    return end_query(&query, measure_sequence(&query, sequence, placement), out);
}
