// The `quadproof render` command, which writes the image of a scene or a string to a PNG file.
#include "check/excess_color.h"
#include "check/scene_provenance.h"
#include "cli/command.h"
#include "cli/settings_options.h"
#include "reference/reference.h"
#include "render/adapter_renderer.h"
#include "render/texture_recorder.h"
#include "scene/counters.h"
#include "support/files.h"
#include "support/image/png_file.h"
#include "support/json.h"
#include "support/subprocess.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>

/// The child process adds this to its exit status, so that an adapter's exit(0) is not a success.
static constexpr int CHILD_STATUS_BASE = 80;

static bool check_usage(const qh_command_line *arguments, qh_error *error)
{
    const char *const *options = arguments->texts;
    if (arguments->operand_count != (options[QH_OPTION_TEXT] ? 0 : 1))
        return qh_fail(error, "render requires either one scene or --text with --font");
    if (options[QH_OPTION_TEXT] && !options[QH_OPTION_FONT])
        return qh_fail(error, "--text requires --font, as in --font DejaVuSans.ttf");
    if (!options[QH_OPTION_TEXT] && (options[QH_OPTION_FONT] || options[QH_OPTION_SIZE]))
        return qh_fail(
            error, "--font and --size require --text; a scene specifies its own fonts and sizes");
    if (!options[QH_OPTION_OUTPUT])
        return qh_fail(error, "render requires -o OUT.png");
    for (size_t i = 0; i < arguments->operand_count; i++)
        if (qh_is_same_file(arguments->operands[i], options[QH_OPTION_OUTPUT]) ||
            (options[QH_OPTION_STATS] &&
             qh_is_same_file(arguments->operands[i], options[QH_OPTION_STATS])))
            return qh_fail(error, "%s: the output would overwrite the scene",
                           arguments->operands[i]);
    const char *image_path = options[QH_OPTION_OUTPUT];
    const char *stats_path = options[QH_OPTION_STATS];
    if (stats_path &&
        (strcmp(stats_path, image_path) == 0 || qh_is_same_file(stats_path, image_path)))
        return qh_fail(error, "%s: --stats would overwrite the image", stats_path);
    const qh_settings settings = qh_arguments_get_settings(arguments);
    if (settings.backend == QH_BACKEND_REFERENCE &&
        (options[QH_OPTION_STATS] || options[QH_OPTION_DUMP_ATLAS]))
        return qh_fail(error, "the reference renderer has no atlas for --stats or --dump-atlas");
    return qh_settings_validate(&settings, error);
}

static bool load_scene(const qh_command_line *arguments, qh_font_cache *fonts, qh_scene *scene,
                       qh_error *error)
{
    if (arguments->operand_count)
        return qh_scene_load(scene, arguments->operands[0], fonts, error);
    const float size_px = (float)arguments->numbers[QH_OPTION_SIZE];
    qp_text text = {.utf8 = arguments->texts[QH_OPTION_TEXT]};
    if (!qh_font_cache_load(fonts, arguments->texts[QH_OPTION_FONT], nullptr, -1, &text.font,
                            error))
        return false;
    text.size_px = size_px > 0 ? size_px : qh_get_default_size_px(text.font);
    return qh_scene_init_from_text(scene, &text, fonts, error);
}

// The PNG includes provenance metadata, because it may be accepted as a golden.
static bool write_image(const qh_command_line *arguments, const qh_scene *scene,
                        qh_render_context *context, const qh_render_options *options,
                        const qh_image *image, qh_error *error)
{
    qh_metadata metadata = {};
    qh_string_map font_hashes = {};
    if (arguments->texts[QH_OPTION_RENDERER])
        qh_record_excess_color(&metadata, image);
    const bool ok =
        qh_provenance_add_scene(&metadata, scene, context, options, &font_hashes, error) &&
        qh_png_write_with_metadata(arguments->texts[QH_OPTION_OUTPUT], image, &metadata, error);
    qh_string_map_free(&font_hashes);
    qh_metadata_free(&metadata);
    return ok;
}

static bool render_reference(const qh_command_line *arguments, const qh_scene *scene,
                             qh_error *error)
{
    qh_glyph_rasterizer *rasterizer = qh_glyph_rasterizer_create(scene->fonts);
    qh_reference_output reference;
    bool ok = qh_reference_render_scene(rasterizer, scene, &reference, error);
    if (ok && reference.unsupported_reason)
        ok = qh_fail(error, "%s: the reference renderer cannot draw the image: %s", scene->path,
                     reference.unsupported_reason);
    ok = ok && write_image(arguments, scene, nullptr, nullptr, &reference.surface.image, error);
    qh_surface_free(&reference.surface);
    qh_glyph_rasterizer_destroy(rasterizer);
    return ok;
}

static json_t *convert_counters_to_json(qp_stats stats, qh_counter_set counters)
{
    json_t *object = json_object();
    for (qh_counter counter = 0; counter < QH_COUNTER_COUNT; counter++) {
        if (!qh_counter_set_contains(counters, counter))
            continue;
        const double value = qh_counter_get_value(counter, &(qp_stats){}, &stats);
        json_object_set_new(object, qh_counter_get_name(counter),
                            counter == QH_COUNTER_occupancy ? json_real(value)
                                                            : json_integer((json_int_t)value));
    }
    return object;
}

static json_t *convert_stats_to_json(const qp_canvas *canvas)
{
    json_t *object = convert_counters_to_json(qp_canvas_stats(canvas), QH_ALL_COUNTERS);
    const qp_atlas_desc atlas = qp_canvas_atlas(canvas);
    json_object_set_new(object, "atlas",
                        json_pack("{ss ss si si si}", "strategy", qp_strategy_name(atlas.strategy),
                                  "eviction", qp_eviction_name(atlas.eviction), "size",
                                  atlas.page_px, "pages", atlas.pages, "cell", atlas.cell_px));
    return object;
}

static bool render_with_library(const qh_command_line *arguments, qh_render_context *context,
                                const qh_scene *scene, qh_render_options render_options,
                                qh_error *error)
{
    const char *stats_path = arguments->texts[QH_OPTION_STATS];
    const char *atlas_directory = arguments->texts[QH_OPTION_DUMP_ATLAS];
    qh_texture_recorder recorder = qh_texture_recorder_create();
    render_options.filter = atlas_directory ? &recorder.filter : nullptr;
    qh_scene_renderer renderer;
    qh_image image = {};
    const bool ok = qh_scene_renderer_init(&renderer, context, scene, &render_options, error) &&
                    qh_scene_renderer_render_image(&renderer, 0, &image, error) &&
                    write_image(arguments, scene, context, &render_options, &image, error) &&
                    (!stats_path || qh_json_write_file(convert_stats_to_json(renderer.canvas),
                                                       stats_path, error)) &&
                    (!atlas_directory || qh_texture_recorder_write_pages(&recorder, renderer.canvas,
                                                                         atlas_directory, error));
    qh_image_free(&image);
    qh_scene_renderer_free(&renderer);
    qh_texture_recorder_free(&recorder);
    return ok;
}

static bool render_with_adapter(const qh_command_line *arguments, qh_render_context *context,
                                const qh_scene *scene, qh_error *error)
{
    const char *stats_path = arguments->texts[QH_OPTION_STATS];
    const char *atlas_directory = arguments->texts[QH_OPTION_DUMP_ATLAS];
    qh_adapter_renderer renderer;
    qh_image image = {};
    const bool ok =
        qh_adapter_renderer_init(&renderer, context, scene, nullptr, error) &&
        qh_adapter_renderer_render_image(&renderer, 0, &image, error) &&
        write_image(arguments, scene, context, nullptr, &image, error) &&
        (!stats_path ||
         qh_json_write_file(
             convert_counters_to_json(qh_adapter_renderer_get_stats(&renderer), QH_TRACED_COUNTERS),
             stats_path, error)) &&
        (!atlas_directory || qh_adapter_renderer_write_textures(&renderer, atlas_directory, error));
    qh_image_free(&image);
    qh_adapter_renderer_free(&renderer);
    return ok;
}

static bool render_scene(const qh_command_line *arguments, const qh_scene *scene, qh_error *error)
{
    const qh_settings settings = qh_arguments_get_settings(arguments);
    if (settings.backend == QH_BACKEND_REFERENCE)
        return render_reference(arguments, scene, error);
    qh_render_context context;
    const bool ok =
        qh_settings_open_context(&settings, qh_font_cache_get_context(scene->fonts), &context,
                                 error) &&
        (settings.renderer ? render_with_adapter(arguments, &context, scene, error)
                           : render_with_library(arguments, &context, scene,
                                                 qh_settings_apply(&settings, scene), error));
    qh_render_context_close(&context);
    return ok;
}

static qh_exit_status load_and_render(const qh_command_line *arguments, qh_error *error)
{
    qh_font_cache *fonts = qh_font_cache_create();
    qh_scene scene = {};
    const bool ok =
        load_scene(arguments, fonts, &scene, error) && render_scene(arguments, &scene, error);
    qh_scene_free(&scene);
    qh_font_cache_destroy(fonts);
    return ok ? QH_EXIT_PASS : QH_EXIT_ERROR;
}

static int run_adapter_process(const void *arguments)
{
    // A renderer that hangs must not outlive a parent that was killed.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    qh_error error;
    const qh_exit_status status = load_and_render(arguments, &error);
    if (status != QH_EXIT_PASS)
        fprintf(stderr, "quadproof: %s\n", error.message);
    return CHILD_STATUS_BASE + (int)status;
}

// An adapter runs in a child process, so that its crash is reported like any other error.
static qh_exit_status run_render_command(const qh_command_line *arguments, qh_error *error)
{
    if (!check_usage(arguments, error))
        return QH_EXIT_ERROR;
    const char *renderer = arguments->texts[QH_OPTION_RENDERER];
    if (!renderer)
        return load_and_render(arguments, error);
    const qh_termination termination = qh_run_in_child_process(run_adapter_process, arguments);
    const int status = termination.exit_status - CHILD_STATUS_BASE;
    if (status == QH_EXIT_PASS || status == QH_EXIT_ERROR)
        return (qh_exit_status)status;
    char *description = qh_termination_format(termination);
    qh_error_set(error, "%s: " QH_RENDERER_CRASH_MESSAGE " %s", renderer, description);
    free(description);
    return QH_EXIT_ERROR;
}

const qh_command qh_render_command = {
    .name = "render",
    .summary = "render a scene or a string to a PNG file",
    .help = "usage: quadproof render SCENE -o OUT.png\n"
            "       quadproof render --text TEXT --font FONT [--size PX] -o OUT.png\n\n"
            "Renders every frame of the scene and writes the last one. Atlas options override the\n"
            "scene's atlas settings. With --renderer, an adapter draws the text.\n",
    .options = QH_OPTION_BIT(OUTPUT) | QH_OPTION_BIT(TEXT) | QH_OPTION_BIT(FONT) |
               QH_OPTION_BIT(SIZE) | QH_OPTION_BIT(STATS) | QH_OPTION_BIT(DUMP_ATLAS) |
               QH_SETTINGS_OPTIONS,
    .settings_specs = qh_settings_option_specs,
    .run = run_render_command,
};
