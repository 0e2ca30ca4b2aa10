// Fuzzes the scene loader, and validates the draw lists of each scene that loads.
//
// The linker wraps the functions that read files and find fonts, so no path in the input is opened.
#include "render/scene_renderer.h"
#include "require.h"
#include "support/files.h"
#include "validator.h"

#include <string.h>

#define SCENE_NAME "input.yaml"

/// A valid scene can take hours to render, so a scene beyond these limits is only loaded.
static constexpr int MAX_RENDERED_VIEW_PX = 2048;
static constexpr int MAX_RENDERED_FRAMES = 4;
static constexpr int MAX_RENDERED_ITEMS = 200;
static constexpr int MAX_RENDERED_SIZE_PX = 256;

static const uint8_t *input;
static size_t input_bytes;

// NOLINTBEGIN(*-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,*-internal-linkage)
// NOLINTBEGIN(readability-redundant-parentheses): typeof needs them.
typeof(qh_read_file) __wrap_qh_read_file;
typeof(qh_font_finder_find_file) __wrap_qh_font_finder_find_file, __real_qh_font_finder_find_file;
// NOLINTEND(readability-redundant-parentheses)

// The scene file is the whole input. Any other file is the last 32 bytes of the input.
bool __wrap_qh_read_file(const char *path, size_t, qh_bytes *bytes, qh_error *)
{
    const size_t count = strcmp(path, SCENE_NAME) == 0 || input_bytes < 32 ? input_bytes : 32;
    *bytes = (qh_bytes){qh_alloc(count + 1, 1), count};
    memcpy(bytes->data, input + input_bytes - count, count);
    return true;
}

// A font name that is not in `names` resolves to the first entry.
bool __wrap_qh_font_finder_find_file(qh_font_finder *finder, const char *name, const char *,
                                     qh_font_file *out, qh_error *error)
{
    static const char *const names[] = {"DejaVuSans.ttf", "Inter.var.ttf", "NotoColorEmoji.ttf"};
    static qh_font_file files[QH_COUNT(names)];
    size_t index = QH_COUNT(names) - 1;
    while (index > 0 && strcmp(name, names[index]) != 0)
        index--;
    require(*files[index].path ||
            __real_qh_font_finder_find_file(finder, names[index], nullptr, &files[index], error));
    *out = files[index];
    return true;
}
// NOLINTEND(*-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,*-internal-linkage)

typedef struct validating_filter {
    qh_draw_list_filter filter;
    list_validator validator;
} validating_filter;

static qp_status validate_list(qp_renderer *self, const qp_draw_list *list)
{
    validator_check_list(&((validating_filter *)self)->validator, list);
    return QP_OK;
}

static bool is_small_enough_to_render(const qh_scene *scene)
{
    for (size_t i = 0; i < scene->items.count; i++)
        for (size_t text_index = 0; text_index < qh_item_count_texts(&scene->items.items[i]);
             text_index++)
            if (qh_scene_get_item_text(scene, &scene->items.items[i], text_index)->size_px >
                MAX_RENDERED_SIZE_PX)
                return false;
    return scene->view.width_px <= MAX_RENDERED_VIEW_PX &&
           scene->view.height_px <= MAX_RENDERED_VIEW_PX &&
           scene->items.count + scene->parts.count <= MAX_RENDERED_ITEMS;
}

static bool render_scene(qh_scene *scene, qh_error *error)
{
    static qh_offscreen *offscreen;
    require(offscreen || qh_offscreen_open(nullptr, &offscreen, error));
    qh_render_context context = {qh_font_cache_get_context(scene->fonts), .offscreen = offscreen};
    scene->has_cubes = false; // Drawing cubes would compile a shader for each input.

    const size_t frame_count = scene->frames.count;
    validating_filter validating = {.filter.renderer.draw = validate_list};
    const qh_render_options options = {
        scene->atlas, .filter = &validating.filter,
        .first_frame = frame_count > MAX_RENDERED_FRAMES ? frame_count - MAX_RENDERED_FRAMES : 0};
    qh_scene_renderer renderer;
    const bool ok =
        qh_scene_renderer_init(&renderer, &context, scene, &options, error) &&
        qh_scene_renderer_draw_frames(&renderer, options.first_frame, frame_count, error);
    qh_scene_renderer_free(&renderer);
    validator_release(&validating.validator);
    context.offscreen = nullptr;
    qh_render_context_close(&context);
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    input = data;
    input_bytes = size;
    qh_font_cache *fonts = qh_font_cache_create();
    qh_scene scene;
    qh_error error = {""};
    if (!qh_scene_load(&scene, SCENE_NAME, fonts, &error) ||
        (is_small_enough_to_render(&scene) && !render_scene(&scene, &error)))
        require(strncmp(error.message, SCENE_NAME ":", sizeof SCENE_NAME) == 0);
    qh_scene_free(&scene);
    qh_font_cache_destroy(fonts);
    return 0;
}
