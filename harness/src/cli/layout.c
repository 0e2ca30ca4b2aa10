// The `quadproof layout` command, which prints the layout of each text in a scene as JSON.
#include "cli/command.h"
#include "scene/scene.h"

#include <stdio.h>

// The JSON is streamed, because a tree for a million glyphs would take hundreds of megabytes.
static void print_layout(const qp_layout_view *layout)
{
    float max_line_width = 0;
    for (size_t i = 0; i < layout->line_count; i++)
        max_line_width =
            layout->lines[i].width > max_line_width ? layout->lines[i].width : max_line_width;
    printf("  {\"width\": %.17g, \"height\": %.17g, \"lines\": %zu, \"missing\": %zu, "
           "\"truncated\": %s, \"glyphs\": [",
           (double)max_line_width, (double)layout->bounds.height, layout->line_count,
           layout->missing_count, layout->truncated ? "true" : "false");
    for (size_t i = 0; i < layout->glyph_count; i++) {
        const qp_glyph *glyph = &layout->glyphs[i];
        printf("%s\n    {\"id\": %u, \"x\": %.17g, \"y\": %.17g, \"cluster\": %u}", i ? "," : "",
               glyph->id, (double)glyph->x, (double)glyph->y, glyph->cluster);
    }
    fputs("]}", stdout);
}

static bool print_text(const qh_scene *scene, const qp_text *text, uint32_t line,
                       size_t *printed_count, qh_error *error)
{
    qp_layout *layout = qh_scene_create_layout(scene, text, line, error);
    if (!layout)
        return false;
    fputs((*printed_count)++ ? ",\n" : "{\"items\": [\n", stdout);
    print_layout(qp_layout_get(layout));
    qp_layout_destroy(layout);
    return true;
}

static bool print_scene(const qh_scene *scene, qh_error *error)
{
    const qh_frame *frame = qh_scene_get_last_frame(scene);
    size_t printed_count = 0;
    for (size_t i = 0; i < frame->items.count; i++) {
        const qh_item *item = qh_scene_get_frame_item(scene, frame, i);
        for (size_t text_index = 0; text_index < qh_item_count_texts(item); text_index++)
            if (!print_text(scene, qh_scene_get_item_text(scene, item, text_index), item->line,
                            &printed_count, error))
                return false;
    }
    puts(printed_count ? "\n]}" : "{\"items\": []}");
    return true;
}

static qh_exit_status run_layout_command(const qh_command_line *arguments, qh_error *error)
{
    if (arguments->operand_count != 1) {
        qh_error_set(error, "layout requires exactly one scene");
        return QH_EXIT_ERROR;
    }
    qh_font_cache *fonts = qh_font_cache_create();
    qh_scene scene;
    const bool ok =
        qh_scene_load(&scene, arguments->operands[0], fonts, error) && print_scene(&scene, error);
    qh_scene_free(&scene);
    qh_font_cache_destroy(fonts);
    return ok ? QH_EXIT_PASS : QH_EXIT_ERROR;
}

const qh_command qh_layout_command = {
    .name = "layout",
    .summary = "print the lines and glyphs of a scene's text as JSON",
    .help =
        "usage: quadproof layout SCENE\n\n"
        "Lays out each text of the last frame, without GL. Positions are in pixels from the left\n"
        "end of the first baseline, with y down. A cluster is a byte offset into the text.\n",
    .run = run_layout_command,
};
