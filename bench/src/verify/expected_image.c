#include "verify/expected_image.h"

#include "reference/reference.h"
#include "support/files.h"
#include "support/image/png_file.h"

#include <string.h>

typedef struct render_input {
    const bench_workload_data *data;
    const bench_frame *frame;
    const bench_text_model *model;
} render_input;

static bool render_reference(const qh_scene *scene, qh_reference_output *out, qh_error *error)
{
    qh_glyph_rasterizer *rasterizer = qh_glyph_rasterizer_create(scene->fonts);
    const bool drawn = qh_reference_render_scene(rasterizer, scene, out, error);
    qh_glyph_rasterizer_destroy(rasterizer);
    return drawn;
}

static qp_span *convert_spans(const bench_frame *frame)
{
    qp_span *spans = qh_alloc(frame->spans.count + 1, sizeof *spans);
    for (size_t i = 0; i < frame->spans.count; i++) {
        const qp_adapter_span *span = &frame->spans.items[i];
        spans[i] = (qp_span){span->start, span->end, .color = span->color};
    }
    return spans;
}

static qh_item create_scene_item(const render_input *input, const bench_screen_position *position,
                                 qp_font *const *fonts, const qp_span *spans)
{
    const bench_item *item = &input->frame->items[position->item_index];
    if (!item->length)
        return (qh_item){.kind = QH_ITEM_RECT,
                         .rect = {{position->x + item->box.x, position->y + item->box.y,
                                   item->box.width, item->box.height},
                                  item->box_color}};
    const char *text = bench_frame_get_item_text(input->frame, item);
    qp_placement placement = {
        .x = position->x, .y = position->y, .rotate_deg = position->rotate_deg, .scale = 1};
    // The reference renderer projects and sorts labels itself, with higher precision.
    if (input->data->workload.traits.item_kind == BENCH_ITEM_LABEL)
        placement = (qp_placement){QP_SPACE_WORLD, item->x, item->y, item->z, .scale = 1};
    return (qh_item){
        .kind = QH_ITEM_TEXT,
        .text = {.text = {text, text + item->length, fonts[item->font],
                          .size_px = input->frame->params.size_px,
                          .spans = spans + item->first_span, .span_count = item->span_count},
                 .placement = placement,
                 .paint = {.color = item->color,
                           .box_color = item->box_color,
                           .box_padding_px = item->box_padding_px,
                           .outline_color = item->outline_color,
                           .outline_px = item->outline_px,
                           .shadow_color = item->shadow_color,
                           .shadow_x_px = item->shadow_x_px,
                           .shadow_y_px = item->shadow_y_px}}};
}

static bool render_shaped_items(const render_input *input, const bench_screen_position *positions,
                                size_t count, qh_surface *out, qh_error *error)
{
    const qh_font_file *file = &input->data->font;
    qh_font_cache *fonts = qh_font_cache_create();
    qh_scene scene = {.path = qh_format_string("the reference image"),
                      .fonts = fonts,
                      .view = input->frame->params.view,
                      .background = input->frame->params.background};
    const qh_font_file *emoji_file = &input->data->emoji_font;
    qp_font *item_fonts[2] = {};
    bool drawn =
        qh_font_cache_load(fonts, file->path, nullptr, file->index, &item_fonts[0], error) &&
        (!emoji_file->path[0] || qh_font_cache_load(fonts, emoji_file->path, nullptr,
                                                    emoji_file->index, &item_fonts[1], error));
    qp_span *spans = convert_spans(input->frame);
    for (size_t i = 0; i < count; i++)
        *qh_array_push(&scene.items) = create_scene_item(input, &positions[i], item_fonts, spans);
    *qh_array_push(&scene.frames) = (qh_frame){.items = {0, count}};

    qh_reference_output reference = {};
    drawn = drawn && render_reference(&scene, &reference, error);
    if (drawn && reference.unsupported_reason)
        drawn = qh_fail(error, "the pixels cannot be checked: %s", reference.unsupported_reason);
    *out = reference.surface;
    qh_scene_free(&scene);
    free(spans);
    qh_font_cache_destroy(fonts);
    return drawn;
}

static bool render_items(const render_input *input, const bench_screen_position *positions,
                         size_t count, qh_surface *out, qh_error *error)
{
    if (!input->model)
        return render_shaped_items(input, positions, count, out, error);
    if (!qh_surface_create(out, BENCH_WIDTH_PX, BENCH_HEIGHT_PX, input->frame->params.background,
                           error))
        return false;
    return bench_draw_fitted_items(input->data, input->frame, input->model, positions, count, out,
                                   error);
}

// Inside the occluder, only the labels in front of it are visible.
static bool apply_occluder(const render_input *input, const bench_screen_position *positions,
                           qh_surface *surface, qh_error *error)
{
    const bench_frame_params *params = &input->frame->params;
    size_t hidden_count = 0;
    while (hidden_count < input->frame->count &&
           positions[hidden_count].depth > params->occluder_depth)
        hidden_count++;
    qh_surface front = {};
    const bool drawn = render_items(input, positions + hidden_count,
                                    input->frame->count - hidden_count, &front, error);
    const size_t width = (size_t)params->occluder.width, top = (size_t)params->occluder.y;
    for (size_t y = top; drawn && y < top + (size_t)params->occluder.height; y++) {
        const size_t offset = y * BENCH_WIDTH_PX + (size_t)params->occluder.x;
        memcpy(surface->image.pixels + offset, front.image.pixels + offset,
               width * sizeof(qp_color));
        memcpy(surface->reference_tolerance_map + offset, front.reference_tolerance_map + offset,
               width);
    }
    qh_surface_free(&front);
    return drawn;
}

bool bench_render_expected_frame(const bench_workload_data *data, const bench_frame *frame,
                                 const bench_text_model *model, qh_surface *out, qh_error *error)
{
    *out = (qh_surface){};
    const render_input input = {data, frame, model};
    bench_screen_position *positions = qh_alloc(frame->count, sizeof *positions);
    bench_frame_compute_positions(frame, data->workload.traits.item_kind, positions);
    const bool drawn =
        render_items(&input, positions, frame->count, out, error) &&
        (frame->params.occluder.width == 0 || apply_occluder(&input, positions, out, error));
    free(positions);
    return drawn;
}

bool bench_render_expected_scene(const qh_scene *scene, qh_surface *out, qh_error *error)
{
    qh_reference_output reference = {};
    const bool drawn = render_reference(scene, &reference, error);
    *out = reference.surface;
    if (!drawn || !reference.unsupported_reason)
        return drawn;
    qh_surface_free(out);
    char *stem = qh_path_strip_extension(scene->path);
    char *golden = qh_format_string("%s.png", stem);
    free(stem);
    const bool ok = qh_png_read(golden, &out->image, error);
    free(golden);
    return ok ||
           qh_fail(error, "%s: its pixels can only be checked against a golden, because %s: %s",
                   scene->path, reference.unsupported_reason, error->message);
}
