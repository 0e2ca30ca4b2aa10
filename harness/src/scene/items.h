// Reads the item list of a frame: dispatches on the kind of each item, and reads the `rect`, `cube`
// and `destroy` items.
#ifndef QH_SCENE_ITEMS_H
#define QH_SCENE_ITEMS_H

#include "scene/fields.h"

/// Appends to the scene's `items`, and writes their qh_array_range to `out`.
qh_read_function qh_read_items;

#endif
