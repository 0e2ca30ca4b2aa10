// Reads text items: immediate text, retained labels, sequences and atlas preloads.
#ifndef QH_SCENE_TEXT_ITEM_H
#define QH_SCENE_TEXT_ITEM_H

#include "scene/fields.h"
#include "scene/scene_data.h"

/// Returns whether `node` is a mapping with the key `text`, `sequence` or `keep`.
bool qh_is_text_item(const qh_node *node);

/// Reads a node for which qh_is_text_item() is true. `item` must be zeroed, and the caller must
/// append it to the scene before it reads another item.
bool qh_read_text_item(qh_reader *reader, const qh_node *node, qh_text_item *item);

/// Reads `atlas.preload`: appends to the scene's `items`, and writes their qh_array_range to `out`.
qh_read_function qh_read_preloads;

#endif
