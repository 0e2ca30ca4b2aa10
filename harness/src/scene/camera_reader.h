// Reads the `camera` key of a scene or a frame.
#ifndef QH_SCENE_CAMERA_READER_H
#define QH_SCENE_CAMERA_READER_H

#include "scene/camera.h"
#include "scene/fields.h"

/// Updates the loader's current camera, and sets the matrices of the qp_view at `out` from it.
qh_read_function qh_read_camera;

/// Sets the matrices of `view` from `camera`, or reports an error at `node`.
bool qh_apply_camera(qh_reader *reader, const qh_node *node, const qh_camera *camera,
                     qp_view *view);

/// Reports an error at `node` unless a camera has been read. `subject` names what requires it.
bool qh_require_camera(qh_reader *reader, const qh_node *node, const char *subject);

#endif
