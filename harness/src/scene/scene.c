#include "scene/scene.h"

#include "scene/assertions.h"
#include "scene/camera_reader.h"
#include "scene/expectations.h"
#include "scene/fonts.h"
#include "scene/frames.h"
#include "scene/loader.h"
#include "scene/text_item.h"

#include <math.h>

QH_DEFINE_ENUM_NAME_FN(get_strategy_name, qp_strategy_name)
QH_DEFINE_ENUM_NAME_FN(get_eviction_name, qp_eviction_name)

#define SCENE_MEMBER(member) .offset = offsetof(qh_scene, member)

static bool read_image_size(qh_reader *reader, const qh_node *node, const qh_field *field,
                            void *out)
{
    qp_view *view = out;
    if (node->kind != QH_NODE_LIST || node->count != 2)
        return qh_reject_type(reader, node, field->key, "[width, height]");
    return qh_read_int(reader, &node->children[0], field, &view->width_px) &&
           qh_read_int(reader, &node->children[1], field, &view->height_px);
}

static const qh_field atlas_fields[] = {
    {"strategy", qh_read_enum, SCENE_MEMBER(atlas.strategy), .get_name = get_strategy_name},
    {"eviction", qh_read_enum, SCENE_MEMBER(atlas.eviction), .get_name = get_eviction_name},
    {"size", qh_read_int, SCENE_MEMBER(atlas.page_px), .min = QP_MIN_PAGE_PX,
     .max = QP_MAX_PAGE_PX},
    {"pages", qh_read_int, SCENE_MEMBER(atlas.pages), .min = 1, .max = QP_MAX_PAGES},
    {"cell", qh_read_int, SCENE_MEMBER(atlas.cell_px), .min = QH_MIN_CELL_PX,
     .max = QP_MAX_PAGE_PX},
    {"preload", qh_read_preloads, SCENE_MEMBER(preloads)},
    {},
};

static const qh_field scene_fields[] = {
    {"size", read_image_size, SCENE_MEMBER(view), .min = 1, .max = QP_MAX_VIEW_PX,
     .required = true},
    {"background", qh_read_color, SCENE_MEMBER(background)},
    {"fonts", .read = qh_read_fonts},
    {"atlas", qh_read_struct, .fields = atlas_fields},
    {"camera", qh_read_camera, SCENE_MEMBER(view)},
    {"light", qh_read_vec3, SCENE_MEMBER(view.light), QH_COORDINATE_RANGE},
    {"pixel_ratio", qh_read_float, SCENE_MEMBER(view.pixel_ratio), QH_PIXEL_RATIO_RANGE},
    {"tolerance", .read = qh_read_tolerance},
    {"same_as", qh_read_comparison_scene, SCENE_MEMBER(expectations.same_as)},
    {"differs_from", qh_read_comparison_scene, SCENE_MEMBER(expectations.differs_from)},
    {"expect_failure", qh_read_known_failure, SCENE_MEMBER(expectations)},
    {"counters", qh_read_assertions, SCENE_MEMBER(total_assertions)},
    {"draw", .read = qh_read_single_frame},
    {"frames", .read = qh_read_frames},
    {},
};

static bool read_scene(qh_reader *reader, const qh_node *root, qh_scene *scene)
{
    if (root->kind == QH_NODE_EMPTY)
        return qh_reject_node(reader, root,
                              "the scene is empty; it requires \"size\" and \"draw\"");
    if (!qh_read_fields(reader, root, "the scene", scene_fields, scene))
        return false;
    return scene->frames.count ||
           qh_reject_node(reader, root, "the scene requires the key \"draw\" or \"frames\"");
}

bool qh_scene_load(qh_scene *scene, const char *path, qh_font_cache *fonts, qh_error *error)
{
    *scene = (qh_scene){.path = qh_format_string("%s", path), .fonts = fonts};
    qh_loader loader = {.reader = {path, error}, .scene = scene};
    const bool ok = qh_document_read(&scene->document, path, error) &&
                    read_scene(&loader.reader, &scene->document.root, scene);
    qh_loader_free(&loader);
    return ok;
}

bool qh_scene_init_from_text(qh_scene *scene, const qp_text *text, qh_font_cache *fonts,
                             qh_error *error)
{
    *scene = (qh_scene){
        .path = qh_format_string("--text"), .fonts = fonts, .background = {255, 255, 255, 255}};
    qp_layout *layout = qh_scene_create_layout(scene, text, 0, error);
    if (!layout)
        return false;
    const qp_rect bounds = qp_layout_get(layout)->bounds;
    qp_layout_destroy(layout);

    // The margin holds italics and stacked accents, which extend beyond the layout's bounds.
    const float margin = ceilf(text->size_px / 2);
    const float width = ceilf(bounds.width) + 2 * margin;
    const float height = ceilf(bounds.height) + 2 * margin;
    if (width > (float)QP_MAX_VIEW_PX || height > (float)QP_MAX_VIEW_PX)
        return qh_fail(
            error, "--text requires a %.0fx%.0f image, which exceeds the limit of %d px per side",
            (double)width, (double)height, QP_MAX_VIEW_PX);
    scene->view = (qp_view){.width_px = (int)width, .height_px = (int)height};
    *qh_array_push(&scene->items) = (qh_item){
        .kind = QH_ITEM_TEXT,
        .text = {.text = *text,
                 .placement = {.x = margin, .y = margin, .anchor = QP_ANCHOR_TOP_LEFT, .scale = 1},
                 .paint = {.color = {0, 0, 0, 255}}},
    };
    *qh_array_push(&scene->frames) = (qh_frame){.items = {.count = 1}};
    return true;
}

void qh_scene_free(qh_scene *scene)
{
    free(scene->path);
    free(scene->frames.items);
    free(scene->items.items);
    free(scene->parts.items);
    free(scene->frame_views.items);
    free(scene->assertions.items);
    qh_document_free(&scene->document);
    *scene = (qh_scene){};
}

void qh_scene_set_library_error(const qh_scene *scene, uint32_t line, qh_error *error)
{
    const char *cause = qp_context_error(qh_font_cache_get_context(scene->fonts));
    if (line)
        qh_error_set(error, "%s:%u: %s", scene->path, line, cause);
    else
        qh_error_set(error, "%s: %s", scene->path, cause);
}

qp_layout *qh_scene_create_layout(const qh_scene *scene, const qp_text *text, uint32_t line,
                                  qh_error *error)
{
    qp_layout *layout = nullptr;
    if (qp_layout_create(qh_font_cache_get_context(scene->fonts), text, &layout) != QP_OK)
        qh_scene_set_library_error(scene, line, error);
    return layout;
}
