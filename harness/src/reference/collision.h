// Decides which items of a frame are not drawn. It shares no code with the library's collision
// grid: each shape is compared with every shown one.
#ifndef QH_REFERENCE_COLLISION_H
#define QH_REFERENCE_COLLISION_H

#include "scene/scene.h"

/// Sets `is_hidden[i]` if item i of `frame` has opacity 0, violates `max_angle`, or has `collide`
/// and is not shown. The caller zeroes `is_hidden`.
bool qh_find_hidden_items(const qh_scene *scene, const qh_frame *frame, bool *is_hidden,
                          qh_error *error);

#endif
