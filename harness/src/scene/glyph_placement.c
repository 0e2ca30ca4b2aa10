#include "scene/glyph_placement.h"

#include "scene/loader.h"
#include "scene/matrix.h"

#define PATH_MEMBER(member) .offset = offsetof(qp_path, member)

static bool read_polyline(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    if (node->kind != QH_NODE_LIST || node->count < 2)
        return qh_reject_type(reader, node, field->key,
                              "two or more points, as in [[0, 0], [90, 20]]");
    qp_path_point *points = qh_loader_alloc(reader, node, node->count, sizeof *points);
    for (size_t i = 0; points && i < node->count; i++)
        if (!qh_read_vec2(reader, &node->children[i], field, &points[i]))
            return false;
    *(qp_path *)out = (qp_path){QP_PATH_POLYLINE, points, .point_count = node->count};
    return points != nullptr;
}

static bool read_radii(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    qp_path *path = out;
    float radii[2] = {};
    const bool ok = qh_read_vec2(reader, node, field, radii);
    path->radius_px = radii[0];
    path->end_radius_px = radii[1];
    return ok;
}

static const qh_field circle_fields[] = {
    {"radius", qh_read_float, PATH_MEMBER(radius_px), .max = QH_MAX_COORDINATE, .required = true},
    {"center", qh_read_vec2, PATH_MEMBER(center), QH_COORDINATE_RANGE},
    {"start", qh_read_float, PATH_MEMBER(start_deg), QH_COORDINATE_RANGE},
    {"counterclockwise", qh_read_bool, PATH_MEMBER(counterclockwise)},
    {},
};

static const qh_field spiral_fields[] = {
    {"radii", read_radii, .max = QH_MAX_COORDINATE, .required = true},
    {"turns", qh_read_float, PATH_MEMBER(turns), .max = QH_MAX_COORDINATE, .required = true},
    {"center", qh_read_vec2, PATH_MEMBER(center), QH_COORDINATE_RANGE},
    {"start", qh_read_float, PATH_MEMBER(start_deg), QH_COORDINATE_RANGE},
    {"counterclockwise", qh_read_bool, PATH_MEMBER(counterclockwise)},
    {},
};

static bool read_arc(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    ((qp_path *)out)->kind = field->fields == circle_fields ? QP_PATH_CIRCLE : QP_PATH_SPIRAL;
    return qh_read_struct(reader, node, field, out);
}

QH_DEFINE_ENUM_NAMES(get_align_name, QP_PATH_ALIGN_COUNT, "baseline", "top", "middle", "bottom")

static const qh_field text_path_fields[] = {
    {"polyline", read_polyline, offsetof(qh_text_path, path), QH_COORDINATE_RANGE},
    {"circle", read_arc, offsetof(qh_text_path, path), .fields = circle_fields},
    {"spiral", read_arc, offsetof(qh_text_path, path), .fields = spiral_fields},
    {"align", qh_read_enum, offsetof(qh_text_path, align), .get_name = get_align_name},
    {"from", qh_read_double, offsetof(qh_text_path, from_px), QH_COORDINATE_RANGE},
    {"upright", qh_read_bool, .offset = offsetof(qh_text_path, path.upright)},
    {"max_angle", qh_read_float, offsetof(qh_text_path, path.max_angle_deg), .min = 0.001,
     .max = 180},
    {},
};

bool qh_read_text_path(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    qh_text_path *text_path = qh_loader_alloc(reader, node, 1, sizeof *text_path);
    if (!text_path || !qh_read_fields(reader, node, field->key, text_path_fields, text_path))
        return false;
    const int shape_count = qh_node_has_key(node, "polyline") + qh_node_has_key(node, "circle") +
                            qh_node_has_key(node, "spiral");
    if (shape_count != 1)
        return qh_reject_node(reader, node,
                              "a path requires exactly one of polyline, circle and spiral");
    if (!(qp_path_length(&text_path->path) > 0))
        return qh_reject_node(reader, node, "the path has zero length");
    qh_sequence_part *part = out;
    part->text_path = text_path;
    part->style_count = 0;
    return true;
}

static const qh_field style_fields[] = {
    {"matrix", qh_read_matrix, .offset = offsetof(qh_glyph_style, matrix)},
    {"color", qh_read_color, .offset = offsetof(qh_glyph_style, color)},
    {},
};

bool qh_read_glyph_styles(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    if (node->kind != QH_NODE_LIST || node->count == 0)
        return qh_reject_type(reader, node, field->key, "a list of {matrix, color}");
    qh_glyph_style *styles = qh_loader_alloc(reader, node, node->count, sizeof *styles);
    for (size_t i = 0; styles && i < node->count; i++) {
        styles[i] = (qh_glyph_style){{[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                                     .has_color = qh_node_has_key(&node->children[i], "color")};
        if (!qh_read_fields(reader, &node->children[i], "a glyph", style_fields, &styles[i]))
            return false;
    }
    qh_sequence_part *part = out;
    part->text_path = nullptr;
    part->styles = styles;
    part->style_count = node->count;
    return styles != nullptr;
}
