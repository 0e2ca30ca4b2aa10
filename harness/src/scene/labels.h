// Tracks retained labels by name while a scene loads, for the `keep` and `destroy` keys.
#ifndef QH_SCENE_LABELS_H
#define QH_SCENE_LABELS_H

#include "scene/fields.h"
#include "scene/scene_data.h"

/// Reads the name after `keep`, and writes the label's uint32_t id to `out`. A name that is new or
/// was destroyed gets a new id. The item being read becomes the label's latest item.
qh_read_function qh_read_label_id;

/// Reads the name after `destroy`, writes the label's id to `label_id` and marks it as destroyed.
bool qh_read_destroyed_label(qh_reader *reader, const qh_node *node, uint32_t *label_id);

/// Returns the item that last drew the label that `node` names. If the label is undefined or
/// destroyed, the function sets an error and returns NULL.
const qh_text_item *qh_find_label(qh_reader *reader, const qh_node *node);

#endif
