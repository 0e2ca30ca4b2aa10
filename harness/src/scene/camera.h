// A perspective look-at camera, and its conversion to the matrices of a qp_view.
#ifndef QH_SCENE_CAMERA_H
#define QH_SCENE_CAMERA_H

#include <quadproof/canvas.h>

typedef struct qh_camera {
    float eye[3], target[3];
    float fov_deg; ///< The vertical field of view.
} qh_camera;

/// Sets the view and projection matrices of `view`, whose size must already be set. The up vector
/// is +y, or -z if the camera looks along the y axis. Returns false if `eye` equals `target`.
bool qh_camera_set_view_matrices(const qh_camera *camera, qp_view *view);

/// Interpolates linearly. If `fraction` is 1, the result equals `to` exactly.
qh_camera qh_camera_interpolate(const qh_camera *from, const qh_camera *to, double fraction);

#endif
