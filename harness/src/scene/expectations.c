#include "scene/expectations.h"

#include "compare/tolerance_validation.h"
#include "scene/scene_data.h"

static constexpr int MAX_IGNORED_RECTS = 1024;

typedef struct tolerance_values {
    int delta; ///< `delta` is -1 if the key is absent.
    int max_outliers;
    int allowance_index; ///< `allowance_index` is -1 if the key is absent.
    const qh_node *ignored_rects;
    const char *reason;
} tolerance_values;

// Validates the list and stores its node. The rectangles are read later, against the image size.
static bool read_rect_list(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    *(const qh_node **)out = node;
    return (node->kind == QH_NODE_LIST && node->count >= 1 && node->count <= MAX_IGNORED_RECTS &&
            node->children[0].kind == QH_NODE_LIST) ||
           qh_reject_type(reader, node, field->key,
                          "a list of up to 1024 rectangles, such as [[x, y, width, height]]");
}

static const qh_field tolerance_fields[] = {
    {"delta", qh_read_int, offsetof(tolerance_values, delta), .max = 255},
    {"outliers", qh_read_int, offsetof(tolerance_values, max_outliers), .max = QH_MAX_IMAGE_PIXELS},
    {"ignore", read_rect_list, .offset = offsetof(tolerance_values, ignored_rects)},
    {"allow", qh_read_enum, offsetof(tolerance_values, allowance_index),
     .get_name = qh_get_allowance_name},
    {"why", qh_read_string, offsetof(tolerance_values, reason), .required = true},
    {},
};

static bool read_ignored_rect(qh_reader *reader, const qh_node *node, qh_rect *rect)
{
    const qh_field field = {"ignore", .max = QP_MAX_VIEW_PX};
    if (node->kind != QH_NODE_LIST || node->count != 4)
        return qh_reject_type(reader, node, field.key, "[x, y, width, height]");
    int *const members[] = {&rect->x, &rect->y, &rect->width, &rect->height};
    for (size_t i = 0; i < QH_COUNT(members); i++)
        if (!qh_read_int(reader, &node->children[i], &field, members[i]))
            return false;
    return true;
}

bool qh_read_tolerance(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    qh_scene *scene = out;
    tolerance_values values = {.delta = -1, .allowance_index = -1};
    if (!qh_read_fields(reader, node, field->key, tolerance_fields, &values))
        return false;
    const bool has_delta = values.delta >= 0, has_allowance = values.allowance_index >= 0;
    if (!has_delta && !values.max_outliers && !values.ignored_rects && !has_allowance)
        return qh_reject_node(
            reader, node, "tolerance requires \"delta\", \"outliers\", \"ignore\" or \"allow\"");

    const size_t rect_count = values.ignored_rects ? values.ignored_rects->count : 0;
    qh_rect *rects = qh_document_alloc(&scene->document, rect_count, sizeof *rects);
    scene->expectations.tolerance_line = node->line;
    scene->expectations.tolerance_reason = values.reason;
    scene->expectations.tolerance = (qh_tolerance){
        .mode = has_delta ? QH_TOLERANCE_UNIFORM : QH_TOLERANCE_DEFAULT,
        .delta = has_delta ? values.delta : 0,
        .max_outliers = (size_t)values.max_outliers,
        .ignored = rects,
        .ignored_count = rect_count,
        .allowance = has_allowance ? QH_ALLOW_ANTIALIASING : QH_ALLOW_NOTHING,
    };
    for (size_t i = 0; i < rect_count; i++)
        if (!read_ignored_rect(reader, &values.ignored_rects->children[i], &rects[i]))
            return false;
    return qh_validate_tolerance(&scene->expectations.tolerance, scene->view.width_px,
                                 scene->view.height_px, reader->error) ||
           qh_reject_node(reader, node, "tolerance: %s", reader->error->message);
}

bool qh_read_comparison_scene(qh_reader *reader, const qh_node *node, const qh_field *field,
                              void *out)
{
    qh_comparison_scene *comparison_scene = out;
    comparison_scene->line = node->line;
    return qh_read_string(reader, node, field, &comparison_scene->path);
}

// Only the checks of a scene's image and counters can be expected to fail.
static const char *get_expectable_check_name(int check)
{
    return check <= QH_CHECK_COUNTERS ? qh_check_get_name((qh_check)check) : nullptr;
}

// Reads the name of one check, or a list of names, into a qh_check_set.
static bool read_check_set(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    const bool is_list = node->kind == QH_NODE_LIST && node->count > 0;
    for (size_t i = 0; i < (is_list ? node->count : 1); i++) {
        int check = 0;
        if (!qh_read_enum(reader, is_list ? &node->children[i] : node, field, &check))
            return false;
        *(qh_check_set *)out |= QH_CHECK_BIT(check);
    }
    return true;
}

bool qh_read_known_failure(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    static const qh_field fields[] = {
        {"check", read_check_set, offsetof(qh_expectations, known_failure_checks),
         .get_name = get_expectable_check_name, .required = true},
        {"why", qh_read_string, offsetof(qh_expectations, known_failure_reason), .required = true},
        {},
    };
    qh_expectations *expectations = out;
    return node->kind == QH_NODE_MAP
               ? qh_read_fields(reader, node, field->key, fields, expectations)
               : qh_read_string(reader, node, field, (void *)&expectations->known_failure_reason);
}
