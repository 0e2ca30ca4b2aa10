#include "check/attribution.h"

#include "check/item_bounds.h"
#include "support/json.h"

#include <stdio.h>
#include <string.h>

static constexpr int MAX_LISTED_ITEMS = 3;
static constexpr int MAX_EXCERPT_BYTES = 48;

/// The items that overlap one region, and the item that is nearest to it. Each is identified by its
/// index in the last frame.
typedef struct region_items {
    size_t overlapping[MAX_LISTED_ITEMS];
    size_t overlapping_count; ///< This count includes the items that do not fit in `overlapping`.
    size_t nearest;
    double nearest_distance; ///< INFINITY if no item is visible.
} region_items;

/// How one byte of a text relates to a region.
typedef enum byte_class : uint8_t { BYTE_NOT_DRAWN, BYTE_OUTSIDE, BYTE_INSIDE } byte_class;

// The result is negative if a box overlaps `region`, and INFINITY if there is no box.
static double compute_min_distance(const qh_item_bounds *bounds, qh_rect region)
{
    double distance = INFINITY;
    for (size_t i = 0; i < bounds->count; i++)
        distance =
            fmin(distance, qh_compute_box_separation(bounds->items[i].box, qh_rect_to_box(region)));
    return distance;
}

static void add_candidate(region_items *items, size_t item_index, double distance)
{
    if (distance < 0 && items->overlapping_count++ < MAX_LISTED_ITEMS)
        items->overlapping[items->overlapping_count - 1] = item_index;
    if (distance < items->nearest_distance) {
        items->nearest = item_index;
        items->nearest_distance = distance;
    }
}

// Returns the BYTE_INSIDE parts of `text` as a JSON string, with an ellipsis at each omission
// between them. A byte that is not drawn, such as a space, has the class of the byte before it.
static json_t *create_excerpt(const char *text, size_t length, const byte_class *classes)
{
    char excerpt[MAX_EXCERPT_BYTES + 16];
    size_t count = 0;
    bool is_inside = false;
    for (size_t i = 0; i < length; i++) {
        const bool follows_omission = !is_inside && count > 0;
        if (classes[i] != BYTE_NOT_DRAWN)
            is_inside = classes[i] == BYTE_INSIDE;
        if (!is_inside)
            continue;
        // The excerpt is cut only at the start of a UTF-8 sequence.
        const bool is_full = count >= MAX_EXCERPT_BYTES && (text[i] & 0xC0) != 0x80;
        if (follows_omission || is_full)
            count = (size_t)(stpcpy(excerpt + count, "…") - excerpt);
        if (is_full || count + 4 >= sizeof excerpt)
            break;
        excerpt[count++] = (char)((unsigned char)text[i] < ' ' ? ' ' : text[i]);
    }
    while (count > 0 && excerpt[count - 1] == ' ')
        count--;
    excerpt[count] = '\0';
    return qh_json_create_string(excerpt);
}

// Sets "text" to the start of the item's text, and "characters" to the part of it that overlaps
// `region` or else is nearest to it.
static void add_excerpts(json_t *object, const qh_scene *scene, const qh_item *item, qh_rect region)
{
    const qp_text *text = &item->text.text;
    const size_t length = qh_get_text_length(text);
    byte_class *classes = qh_alloc(length, sizeof *classes);
    const qh_item_bounds bounds = qh_measure_item(scene, item);
    const double min_distance = compute_min_distance(&bounds, region);
    for (size_t i = 0; i < bounds.count; i++) {
        const qh_item_box *entry = &bounds.items[i];
        const double distance = qh_compute_box_separation(entry->box, qh_rect_to_box(region));
        if (entry->byte_offset != QH_NO_CHARACTER)
            classes[entry->byte_offset] =
                distance < 0 || distance == min_distance ? BYTE_INSIDE : BYTE_OUTSIDE;
    }
    json_object_set_new(object, "characters", create_excerpt(text->utf8, length, classes));
    memset(classes, BYTE_INSIDE, length);
    json_object_set_new(object, "text", create_excerpt(text->utf8, length, classes));
    free(bounds.items);
    free(classes);
}

// Writes a phrase about one item to `stream`, and returns the same facts as a new JSON object.
static json_t *describe_item(FILE *stream, const qh_scene *scene, size_t item_index, qh_rect region)
{
    const qh_item *item =
        qh_scene_get_frame_item(scene, qh_scene_get_last_frame(scene), item_index);
    json_t *object =
        json_pack("{sI si}", "item", (json_int_t)item_index + 1, "line", (int)item->line);
    if (item->kind == QH_ITEM_TEXT)
        add_excerpts(object, scene, item, region);
    const char *characters = json_string_value(json_object_get(object, "characters"));
    const char *text = json_string_value(json_object_get(object, "text"));
    if (characters && *characters)
        fprintf(stream, "\"%s\" in ", characters);
    fprintf(stream, "item %zu", item_index + 1);
    if (text && characters && strcmp(text, characters) != 0)
        fprintf(stream, ", \"%s\"", text);
    fprintf(stream, " (%s:%u)", scene->path, item->line);
    return object;
}

static void describe_region(json_t *object, const qh_scene *scene, const region_items *items,
                            qh_rect region)
{
    char *phrase = nullptr;
    size_t phrase_length = 0;
    FILE *stream = open_memstream(&phrase, &phrase_length);
    if (!stream)
        qh_exit_out_of_memory();
    json_t *array = json_array();
    if (items->overlapping_count == 0) {
        fputs("no text is drawn there; the nearest is ", stream);
        json_array_append_new(array, describe_item(stream, scene, items->nearest, region));
    }
    for (size_t i = 0; i < items->overlapping_count && i < MAX_LISTED_ITEMS; i++) {
        fputs(i ? "; " : "", stream);
        json_array_append_new(array, describe_item(stream, scene, items->overlapping[i], region));
    }
    if (items->overlapping_count > MAX_LISTED_ITEMS)
        fprintf(stream, "; and %zu more items", items->overlapping_count - MAX_LISTED_ITEMS);
    if (fclose(stream) != 0)
        qh_exit_out_of_memory();
    json_object_set_new(object, "under", qh_json_create_string(phrase));
    json_object_set_new(object, "items", array);
    free(phrase);
}

void qh_attribute_regions(const qh_scene *scene, const qh_diagnosis *diagnosis, json_t *regions)
{
    region_items items[QH_MAX_REGIONS];
    for (size_t region = 0; region < QH_MAX_REGIONS; region++)
        items[region] = (region_items){.nearest_distance = INFINITY};

    const qh_frame *frame = qh_scene_get_last_frame(scene);
    for (size_t item_index = 0; item_index < frame->items.count; item_index++) {
        const qh_item_bounds bounds =
            qh_measure_item(scene, qh_scene_get_frame_item(scene, frame, item_index));
        for (size_t region = 0; region < diagnosis->region_count; region++)
            add_candidate(&items[region], item_index,
                          compute_min_distance(&bounds, diagnosis->regions[region].bounds));
        free(bounds.items);
    }
    for (size_t region = 0; region < diagnosis->region_count; region++)
        if (items[region].nearest_distance < INFINITY)
            describe_region(json_array_get(regions, region), scene, &items[region],
                            diagnosis->regions[region].bounds);
}
