#include "scene/camera_reader.h"

#include "scene/loader.h"

static const qh_field camera_fields[] = {
    {"eye", qh_read_vec3, offsetof(qh_camera, eye), QH_COORDINATE_RANGE},
    {"target", qh_read_vec3, offsetof(qh_camera, target), QH_COORDINATE_RANGE},
    {"fov", qh_read_float, offsetof(qh_camera, fov_deg), .min = 0.1, .max = 179},
    {},
};

bool qh_apply_camera(qh_reader *reader, const qh_node *node, const qh_camera *camera, qp_view *view)
{
    return qh_camera_set_view_matrices(camera, view) ||
           qh_reject_node(reader, node,
                          "camera: \"eye\" equals \"target\", so the view direction is undefined");
}

bool qh_read_camera(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    qh_loader *loader = qh_get_loader(reader);
    if (!loader->has_camera)
        loader->camera = (qh_camera){.eye = {0, 0, 10}, .fov_deg = 60};
    loader->has_camera = true;
    return qh_read_fields(reader, node, field->key, camera_fields, &loader->camera) &&
           qh_apply_camera(reader, node, &loader->camera, out);
}

bool qh_require_camera(qh_reader *reader, const qh_node *node, const char *subject)
{
    return qh_get_loader(reader)->has_camera ||
           qh_reject_node(reader, node, "%s is in world space, so the scene requires a \"camera\"",
                          subject);
}
