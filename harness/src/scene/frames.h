// Reads the frames of a scene, from either its `draw` key or its `frames` key.
#ifndef QH_SCENE_FRAMES_H
#define QH_SCENE_FRAMES_H

#include "scene/fields.h"

/// Both functions append to the `frames` of the qh_scene at `out`.
qh_read_function qh_read_single_frame, qh_read_frames;

#endif
