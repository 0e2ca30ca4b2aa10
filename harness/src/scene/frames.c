#include "scene/frames.h"

#include "scene/assertions.h"
#include "scene/camera_reader.h"
#include "scene/items.h"
#include "scene/loader.h"
#include "scene/text_item.h"

/// One entry of the `frames` list, which expands to `repeat_count` frames.
typedef struct frame_entry {
    qh_frame frame;
    qp_view view;
    int repeat_count;
} frame_entry;

static constexpr unsigned TAG_CHANGES_VIEW = 1;

static const qh_field frame_fields[] = {
    {"camera", qh_read_camera, offsetof(frame_entry, view), .tags = TAG_CHANGES_VIEW},
    {"light", qh_read_vec3, offsetof(frame_entry, view.light), QH_COORDINATE_RANGE,
     .tags = TAG_CHANGES_VIEW},
    {"pixel_ratio", qh_read_float, offsetof(frame_entry, view.pixel_ratio), QH_PIXEL_RATIO_RANGE,
     .tags = TAG_CHANGES_VIEW},
    {"repeat", qh_read_int, offsetof(frame_entry, repeat_count), .min = 1,
     .max = QH_MAX_LIST_ENTRIES},
    {"draw", qh_read_items, offsetof(frame_entry, frame.items), .required = true},
    {"counters", qh_read_assertions, .offset = offsetof(frame_entry, frame.assertions)},
    {},
};

// An entry is a mapping of frame keys or a list of items. A bare text item is passed to
// qh_read_items(), whose error says that a list is expected.
static bool read_frame_entry(qh_reader *reader, const qh_node *node, frame_entry *entry)
{
    if (node->kind == QH_NODE_MAP && !qh_is_text_item(node))
        return qh_read_fields(reader, node, "a frame", frame_fields, entry);
    return qh_read_items(reader, node, &(qh_field){.key = "a frame"}, &entry->frame.items);
}

// Reads one entry and appends its frames. If the entry moves an existing camera, the camera is
// interpolated over those frames.
static bool append_frames(qh_reader *reader, const qh_node *node)
{
    qh_loader *loader = qh_get_loader(reader);
    qh_scene *scene = loader->scene;
    frame_entry entry = {.frame.view_number = scene->frame_views.count, .repeat_count = 1};
    entry.view = *qh_scene_get_frame_view(scene, &entry.frame);
    const qh_camera start_camera = loader->camera;
    const bool animates_camera = loader->has_camera && qh_node_has_key(node, "camera");
    if (!read_frame_entry(reader, node, &entry))
        return false;
    loader->drawn_item_count += entry.frame.items.count * (size_t)entry.repeat_count;
    if (loader->drawn_item_count > QH_MAX_ITEMS ||
        scene->frames.count + (size_t)entry.repeat_count > QH_MAX_LIST_ENTRIES)
        return qh_reject_node(reader, node, "the scene exceeds the limit of %d items or %d frames",
                              QH_MAX_ITEMS, QH_MAX_LIST_ENTRIES);

    const bool changes_view =
        node->kind == QH_NODE_MAP && qh_find_tagged_key(node, frame_fields, TAG_CHANGES_VIEW);
    for (int step = 1; step <= entry.repeat_count; step++) {
        const qh_camera camera = qh_camera_interpolate(&start_camera, &loader->camera,
                                                       (double)step / entry.repeat_count);
        if (animates_camera && !qh_apply_camera(reader, node, &camera, &entry.view))
            return false;
        if (animates_camera || (changes_view && step == 1))
            *qh_array_push(&scene->frame_views) = entry.view;
        entry.frame.view_number = scene->frame_views.count;
        *qh_array_push(&scene->frames) = entry.frame;
    }
    return true;
}

bool qh_read_single_frame(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    qh_scene *scene = out;
    qh_frame *frame = qh_array_push(&scene->frames);
    *frame = (qh_frame){};
    return qh_read_items(reader, node, field, &frame->items);
}

static size_t count_items(const qh_node *frames)
{
    size_t item_count = 0;
    for (size_t i = 0; i < frames->count; i++) {
        const qh_node *draw_value = qh_node_find_value(&frames->children[i], "draw");
        const qh_node *list = draw_value ? draw_value : &frames->children[i];
        item_count += list->kind == QH_NODE_LIST ? list->count : 0;
    }
    return item_count;
}

bool qh_read_frames(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    const qh_scene *scene = out;
    if (scene->frames.count)
        return qh_reject_node(reader, node, "\"draw\" and \"frames\" are mutually exclusive");
    if (node->kind != QH_NODE_LIST || node->count == 0)
        return qh_reject_type(reader, node, field->key, "a list of frames, each a list of items");
    const size_t item_count = count_items(node);
    if (item_count > QH_MAX_ITEMS)
        return qh_reject_node(reader, node, "%zu items exceed the limit of %d", item_count,
                              QH_MAX_ITEMS);
    for (size_t i = 0; i < node->count; i++)
        if (!append_frames(reader, &node->children[i]))
            return false;
    return true;
}
