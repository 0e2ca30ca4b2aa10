// Reads the `counters` key of a scene or a frame.
#ifndef QH_SCENE_ASSERTIONS_H
#define QH_SCENE_ASSERTIONS_H

#include "scene/fields.h"

/// Appends to the scene's `assertions`, and writes their qh_array_range to `out`.
qh_read_function qh_read_assertions;

#endif
