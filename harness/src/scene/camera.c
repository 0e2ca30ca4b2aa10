#include "scene/camera.h"

#include <cglm/cam.h>
#include <string.h>

static constexpr float NEAR_PLANE = 0.1F;
static constexpr float FAR_PLANE = 1000;

bool qh_camera_set_view_matrices(const qh_camera *camera, qp_view *view)
{
    qh_camera copy = *camera; // cglm's parameters are not const.
    vec3 forward;
    glm_vec3_sub(copy.target, copy.eye, forward);
    if (glm_vec3_norm(forward) < 1e-6F)
        return false;
    glm_vec3_normalize(forward);
    const bool is_vertical = hypotf(forward[0], forward[2]) < 1e-6F;

    mat4 matrix;
    glm_lookat(copy.eye, copy.target, is_vertical ? (vec3){0, 0, -1} : (vec3){0, 1, 0}, matrix);
    memcpy(view->view, matrix, sizeof view->view);
    const float aspect_ratio = (float)view->width_px / (float)view->height_px;
    glm_perspective(glm_rad(copy.fov_deg), aspect_ratio, NEAR_PLANE, FAR_PLANE, matrix);
    memcpy(view->projection, matrix, sizeof view->projection);
    return true;
}

static float interpolate_float(float from, float to, double fraction)
{
    return (float)(from * (1 - fraction) + to * fraction);
}

qh_camera qh_camera_interpolate(const qh_camera *from, const qh_camera *to, double fraction)
{
    qh_camera camera = {.fov_deg = interpolate_float(from->fov_deg, to->fov_deg, fraction)};
    for (int axis = 0; axis < 3; axis++) {
        camera.eye[axis] = interpolate_float(from->eye[axis], to->eye[axis], fraction);
        camera.target[axis] = interpolate_float(from->target[axis], to->target[axis], fraction);
    }
    return camera;
}
