#include "render/reduced_frame.h"

#include "support/image/image.h"

void qh_reduced_frame_clear(qh_reduced_frame *frame)
{
    for (size_t i = 0; i < frame->primitives.count; i++)
        if (frame->primitives.items[i].kind == QH_PRIMITIVE_TEXT)
            free((char *)frame->primitives.items[i].item.utf8);
    frame->primitives.count = 0;
}

void qh_reduced_frame_free(qh_reduced_frame *frame)
{
    qh_reduced_frame_clear(frame);
    free(frame->primitives.items);
    qh_adapter_fonts_free(&frame->fonts);
}

qh_text_transform qh_text_transform_translate(qh_text_transform transform, double x, double y)
{
    const double radians = transform.rotate_deg * M_PI / 180;
    transform.x += (x * cos(radians) - y * sin(radians)) * transform.scale;
    transform.y += (x * sin(radians) + y * cos(radians)) * transform.scale;
    return transform;
}

static bool is_rotated(const qh_text_transform *transform)
{
    return fmod(transform->rotate_deg, 360) != 0;
}

static qp_point transform_vector(const qh_text_transform *transform, double x, double y)
{
    const qh_text_transform end = qh_text_transform_translate(
        (qh_text_transform){.scale = 1, .rotate_deg = transform->rotate_deg}, x, y);
    return (qp_point){(float)end.x, (float)end.y, 0, 0};
}

static qp_color fade_color(qp_color color, const qh_text_transform *transform)
{
    color.a = (uint8_t)lround(color.a * (1.0 - transform->transparency));
    return color;
}

void qh_reduced_frame_add_rect(qh_reduced_frame *frame, const qh_text_transform *transform,
                               qp_rect rect, qp_color color)
{
    const double scale = transform->scale;
    const double left = floor(rect.x * scale + 0.5), top = floor(rect.y * scale + 0.5);
    double width = floor(((double)rect.x + rect.width) * scale + 0.5) - left;
    double height = floor(((double)rect.y + rect.height) * scale + 0.5) - top;
    if (color.a == 0 || width <= 0 || height <= 0)
        return;

    // The edges of a rotated quad fade over one pixel, half of which lies outside `rect`.
    const double margin = is_rotated(transform) ? 0.5 : 0;
    width += 2 * margin;
    height += 2 * margin;
    qp_point origin = transform_vector(transform, left - margin, top - margin);
    origin.x += (float)(is_rotated(transform) ? transform->x : floor(transform->x + 0.5));
    origin.y += (float)(is_rotated(transform) ? transform->y : floor(transform->y + 0.5));
    origin.z = transform->depth;
    origin.w = 1;
    *qh_array_push(&frame->primitives) =
        (qh_primitive){QH_PRIMITIVE_QUAD, transform->is_occludable, transform->depth,
                       .quad = {origin, transform_vector(transform, width, 0),
                                transform_vector(transform, 0, height), .width = (float)width,
                                .height = (float)height, .page = QP_SOLID,
                                .color = qh_premultiply_color(fade_color(color, transform))}};
}

typedef struct rect_target {
    qh_reduced_frame *frame;
    const qh_text_transform *transform;
} rect_target;

static bool add_decoration_rect(void *user_data, qp_rect rect, qp_color color)
{
    const rect_target *target = user_data;
    qh_reduced_frame_add_rect(target->frame, target->transform, rect, color);
    return true;
}

void qh_reduced_frame_add_decoration(qh_reduced_frame *frame, const qh_text_transform *transform,
                                     const qp_decoration *decoration, qp_color color)
{
    const bool is_snapped = !is_rotated(transform);
    qp_decoration_rasterize(
        decoration, &(qp_decoration_raster_desc){
                        transform->scale, is_snapped ? transform->x - floor(transform->x + 0.5) : 0,
                        is_snapped ? transform->y - floor(transform->y + 0.5) : 0, color,
                        add_decoration_rect, &(rect_target){frame, transform}});
}

static bool check_item(const qh_adapter *adapter, const qp_adapter_item *item, qh_error *reason)
{
    if (item->rotate_deg != 0 && !qh_adapter_has_features(adapter, QP_ADAPTER_ROTATION))
        return qh_fail(reason, "rotated text needs QP_ADAPTER_ROTATION, which %s does not declare",
                       adapter->name);
    return item->size_px <= (float)QP_MAX_SIZE_PX ||
           qh_fail(reason, "the text is magnified to %.0f px, and an adapter gets at most %d px",
                   (double)item->size_px, QP_MAX_SIZE_PX);
}

bool qh_reduced_frame_add_segment(qh_reduced_frame *frame, const qh_text_transform *transform,
                                  const qh_layout_segment *segment, qp_color color)
{
    if (segment->kind == QH_SEGMENT_BLOCK) {
        const qp_line *line = segment->line;
        const qp_rect cell = {0, -line->ascent, (float)segment->advance,
                              line->ascent + line->descent};
        qh_reduced_frame_add_rect(frame, transform, cell, color);
    }
    if (segment->kind != QH_SEGMENT_TEXT)
        return true;
    qp_adapter_item item = {
        .x = (float)transform->x,
        .y = (float)transform->y,
        .size_px = (float)(segment->run.size_px * transform->scale),
        .rotate_deg = is_rotated(transform) ? (float)transform->rotate_deg : 0,
        .depth = qh_adapter_has_features(frame->adapter, QP_ADAPTER_DEPTH) ? transform->depth : 0,
        .color = fade_color(color, transform),
    };
    frame->is_unsupported = !check_item(frame->adapter, &item, &frame->error) ||
                            !qh_adapter_fonts_add(&frame->fonts, frame->scene->fonts,
                                                  segment->run.font, &item.font, &frame->error);
    if (frame->is_unsupported)
        return false;
    item.utf8 = segment->mirrored_utf8[0]
                    ? qh_format_string("%s", segment->mirrored_utf8)
                    : qh_format_string("%.*s", (int)segment->byte_count, segment->utf8);
    *qh_array_push(&frame->primitives) =
        (qh_primitive){QH_PRIMITIVE_TEXT, transform->is_occludable, transform->depth, .item = item};
    return true;
}
