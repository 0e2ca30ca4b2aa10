#include "check/item_bounds.h"

#include "render/sequence_builder.h"

#include <string.h>
#include <sys/param.h>

// This bounds the memory for the per-byte rectangles of a long text.
static constexpr size_t MAX_BYTES_PER_QUERY = 1 << 20;

/// A placed layout or sequence whose screen bounds are queried.
typedef struct placed_text {
    const qp_layout *layout; ///< Straight text has a layout and a paint.
    const qp_paint *paint;
    const qp_sequence *sequence; ///< If `sequence` is set, `layout` and `paint` are NULL.
    const qp_placement *placement;
    const qp_view *view;
    size_t length; ///< The length of the text in bytes.
} placed_text;

size_t qh_get_text_length(const qp_text *text)
{
    return text->end ? (size_t)(text->end - text->utf8) : strlen(text->utf8);
}

static void add_box(qh_item_bounds *bounds, qh_box box, size_t byte_offset)
{
    if (box.left < box.right && box.top < box.bottom)
        *qh_array_push(bounds) = (qh_item_box){box, byte_offset};
}

static qh_box convert_to_box(qp_rect rect)
{
    return (qh_box){rect.x, rect.y, rect.x + rect.width, rect.y + rect.height};
}

static qp_status query_bounds(const placed_text *text, const qp_character_bounds *characters,
                              qp_rect *total)
{
    if (text->sequence)
        return qp_sequence_get_screen_bounds(text->sequence, text->placement, text->view,
                                             characters, total);
    return qp_layout_get_screen_bounds(text->layout, text->placement, text->paint, text->view,
                                       characters, total);
}

// Adds a box for each visible byte of `text`, and returns the bounds of all that `text` draws.
static qp_rect add_character_boxes(qh_item_bounds *bounds, const placed_text *text)
{
    qp_rect total = {};
    qp_character_bounds characters = {
        .rects = qh_alloc(MIN(text->length, MAX_BYTES_PER_QUERY), sizeof(qp_rect))};
    do {
        characters.count = MIN(text->length - characters.offset, MAX_BYTES_PER_QUERY);
        if (query_bounds(text, &characters, &total) != QP_OK)
            break;
        for (size_t i = 0; i < characters.count; i++)
            add_box(bounds, convert_to_box(characters.rects[i]),
                    text->sequence ? QH_NO_CHARACTER : characters.offset + i);
        characters.offset += characters.count;
    } while (characters.offset < text->length);
    free(characters.rects);
    return total;
}

static void measure_sequence(qh_item_bounds *bounds, const qh_scene *scene, const qh_item *item,
                             placed_text text)
{
    qp_sequence *sequence = nullptr;
    if (qh_build_sequence(scene, &item->text, &sequence, &(uint32_t){}) != QP_OK)
        return;
    text.sequence = sequence;
    for (size_t i = 0; i < qh_item_count_texts(item); i++)
        text.length += qh_get_text_length(qh_scene_get_item_text(scene, item, i));
    add_character_boxes(bounds, &text);
    qp_sequence_destroy(sequence);
}

static void measure_straight_text(qh_item_bounds *bounds, const qh_scene *scene,
                                  const qh_text_item *item, placed_text text)
{
    qp_layout *layout = nullptr;
    if (qp_layout_create(qh_font_cache_get_context(scene->fonts), &item->text, &layout) != QP_OK)
        return;
    // The paint has no outline and no shadow, which would make neighboring characters overlap.
    const qp_paint paint = {.color.a = 255,
                            .box_color = item->paint.box_color,
                            .box_padding_px = item->paint.box_padding_px};
    text.layout = layout;
    text.paint = &paint;
    text.length = qh_get_text_length(&item->text);
    const qp_rect total = add_character_boxes(bounds, &text);
    // The background box belongs to no character. Underlines get no box, so a region on one is
    // attributed to the nearest character.
    if (paint.box_color.a)
        add_box(bounds, convert_to_box(total), QH_NO_CHARACTER);
    qp_layout_destroy(layout);
}

static void measure_rect(qh_item_bounds *bounds, const qp_view *view, qp_rect rect)
{
    const double scale = view->pixel_ratio > 0 ? view->pixel_ratio : 1;
    const qh_box box = convert_to_box(rect);
    // The library snaps the edges of a rectangle to the nearest pixels.
    const qh_box snapped = {round(box.left * scale), round(box.top * scale),
                            round(box.right * scale), round(box.bottom * scale)};
    add_box(bounds, qh_intersect_boxes(snapped, (qh_box){0, 0, view->width_px, view->height_px}),
            QH_NO_CHARACTER);
}

qh_item_bounds qh_measure_item(const qh_scene *scene, const qh_item *item)
{
    qh_item_bounds bounds = {};
    const qp_view *view = qh_scene_get_frame_view(scene, qh_scene_get_last_frame(scene));
    if (item->kind == QH_ITEM_RECT && item->rect.color.a)
        measure_rect(&bounds, view, item->rect.rect);
    if (item->kind != QH_ITEM_TEXT)
        return bounds;

    // Solid text has no quads to measure, so it is measured as flat text.
    qp_placement placement = item->text.placement;
    if (placement.mode == QP_MODE_SOLID)
        placement.mode = QP_MODE_LOD;
    const placed_text text = {.placement = &placement, .view = view};
    if (item->text.part_count)
        measure_sequence(&bounds, scene, item, text);
    else
        measure_straight_text(&bounds, scene, &item->text, text);
    return bounds;
}
