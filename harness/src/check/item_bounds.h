// Computes where an item of a scene lies in the image, with the library's screen bounds queries.
#ifndef QH_CHECK_ITEM_BOUNDS_H
#define QH_CHECK_ITEM_BOUNDS_H

#include "scene/scene.h"
#include "support/geometry.h"
#include "support/memory.h"

static constexpr size_t QH_NO_CHARACTER = SIZE_MAX;

/// The screen bounds of one character, background box or rectangle.
typedef struct qh_item_box {
    qh_box box;
    /// The offset of one byte of the character in the item's text, or QH_NO_CHARACTER for a box
    /// that is not a character, and for the characters of a sequence.
    size_t byte_offset;
} qh_item_box;

typedef QH_ARRAY(qh_item_box) qh_item_bounds;

/// Returns the boxes of `item` in the view of the scene's last frame. There are none for a cube, or
/// for an item that is invisible or cannot be drawn. The caller frees `items`.
qh_item_bounds qh_measure_item(const qh_scene *scene, const qh_item *item);

/// Returns the length of `text` in bytes.
size_t qh_get_text_length(const qp_text *text);

#endif
