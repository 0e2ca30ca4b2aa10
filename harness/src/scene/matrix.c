#include "scene/matrix.h"

#include "scene/loader.h"

#include <cglm/affine.h>
#include <string.h>

typedef struct transform_components {
    vec3 scale, rotate_deg, translate;
} transform_components;

// A single number is the angle about the z axis.
static bool read_rotation(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    float *angles = out;
    return node->kind == QH_NODE_LIST ? qh_read_vec3(reader, node, field, angles)
                                      : qh_read_float(reader, node, field, &angles[2]);
}

static bool read_translation(qh_reader *reader, const qh_node *node, const qh_field *field,
                             void *out)
{
    return qh_read_floats(reader, node, field, 2, 3, out);
}

static const qh_field component_fields[] = {
    {"scale", qh_read_vec3_or_scalar, offsetof(transform_components, scale), QH_COORDINATE_RANGE},
    {"rotate", read_rotation, offsetof(transform_components, rotate_deg), QH_COORDINATE_RANGE},
    {"translate", read_translation, offsetof(transform_components, translate), QH_COORDINATE_RANGE},
    {},
};

static bool read_components(qh_reader *reader, const qh_node *node, const char *key, mat4 matrix)
{
    transform_components components = {.scale = {1, 1, 1}};
    if (!qh_read_fields(reader, node, key, component_fields, &components))
        return false;
    glm_translate_make(matrix, components.translate);
    glm_rotate_z(matrix, glm_rad(components.rotate_deg[2]), matrix);
    glm_rotate_y(matrix, glm_rad(components.rotate_deg[1]), matrix);
    glm_rotate_x(matrix, glm_rad(components.rotate_deg[0]), matrix);
    glm_scale(matrix, components.scale);
    return true;
}

// A flat list of 16 numbers is rejected, because it could be row-major or column-major.
static bool read_rows(qh_reader *reader, const qh_node *node, const char *key, mat4 matrix)
{
    if (node->kind != QH_NODE_LIST || node->count != 4)
        return qh_reject_type(reader, node, key,
                              "four rows of four numbers, or {scale, rotate, translate}");
    for (size_t row = 0; row < 4; row++)
        if (!qh_read_floats(reader, &node->children[row], &(qh_field){key, QH_COORDINATE_RANGE}, 4,
                            4, matrix[row]))
            return false;
    glm_mat4_transpose(matrix);
    return true;
}

bool qh_read_matrix(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    mat4 matrix;
    if (!(node->kind == QH_NODE_MAP ? read_components : read_rows)(reader, node, field->key,
                                                                   matrix))
        return false;
    memcpy(out, matrix, sizeof matrix);
    return true;
}
