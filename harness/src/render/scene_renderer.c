#include "render/scene_renderer.h"

#include "render/sequence_builder.h"

// Records `status`. If it is a failure, sets `error` for `line` of the scene, which may be 0.
static bool check_status(qh_scene_renderer *renderer, qp_status status, uint32_t line,
                         qh_error *error)
{
    renderer->last_status = status;
    if (status != QP_OK)
        qh_scene_set_library_error(renderer->scene, line, error);
    return status == QP_OK;
}

static void destroy_retained_text(qh_retained_text *retained)
{
    qp_label_destroy(retained->label);
    qp_sequence_destroy(retained->sequence);
    *retained = (qh_retained_text){};
}

static qp_status draw_label(qh_scene_renderer *renderer, const qh_text_item *item)
{
    qh_retained_text *retained = &renderer->retained_texts[item->label_id - 1];
    qp_status status = QP_OK;
    if (!retained->label) {
        destroy_retained_text(retained);
        status = qp_label_create(renderer->context->ctx, &item->text, &item->placement,
                                 &item->paint, &retained->label);
    } else if (retained->revision != item->revision) {
        const qp_text *text =
            retained->layout_revision != item->layout_revision ? &item->text : nullptr;
        status = qp_label_set(retained->label, text, &item->placement, &item->paint);
    }
    if (status != QP_OK)
        return status;
    retained->revision = item->revision;
    retained->layout_revision = item->layout_revision;
    return qp_draw_label(renderer->canvas, retained->label);
}

static bool draw_sequence(qh_scene_renderer *renderer, const qh_item *item, qh_error *error)
{
    const qh_text_item *text = &item->text;
    qh_retained_text temporary = {};
    qh_retained_text *retained =
        text->label_id ? &renderer->retained_texts[text->label_id - 1] : &temporary;
    uint32_t line = item->line;
    qp_status status = QP_OK;
    if (!retained->sequence || retained->layout_revision != text->layout_revision) {
        destroy_retained_text(retained);
        status = qh_build_sequence(renderer->scene, text, &retained->sequence, &line);
        retained->layout_revision = text->layout_revision;
    }
    if (status == QP_OK)
        status = qp_draw_sequence(renderer->canvas, retained->sequence, &text->placement);
    destroy_retained_text(&temporary);
    return check_status(renderer, status, line, error);
}

static bool draw_item(qh_scene_renderer *renderer, const qh_item *item, qh_error *error)
{
    const qh_text_item *text = &item->text;
    qp_status status = QP_OK;
    switch (item->kind) {
    case QH_ITEM_TEXT:
        if (text->part_count)
            return draw_sequence(renderer, item, error);
        status = text->label_id
                     ? draw_label(renderer, text)
                     : qp_draw_text(renderer->canvas, &text->text, &text->placement, &text->paint);
        break;
    case QH_ITEM_RECT:
        status = qp_draw_rect(renderer->canvas, item->rect.rect, item->rect.color);
        break;
    case QH_ITEM_DESTROY:
        destroy_retained_text(&renderer->retained_texts[item->destroyed_label_id - 1]);
        break;
    case QH_ITEM_CUBE: // draw_cubes() draws these before the frame begins.
        break;
    }
    return check_status(renderer, status, item->line, error);
}

// Begins a frame on the canvas and adds its items. The caller ends or preloads the frame.
static bool record_frame(qh_scene_renderer *renderer, const qh_frame *frame, qh_error *error)
{
    const qh_scene *scene = renderer->scene;
    if (!check_status(renderer,
                      qp_frame_begin(renderer->canvas, qh_scene_get_frame_view(scene, frame)), 0,
                      error))
        return false;
    for (size_t i = 0; i < frame->items.count; i++)
        if (!draw_item(renderer, qh_scene_get_frame_item(scene, frame, i), error))
            return false;
    return true;
}

static bool preload_atlas(qh_scene_renderer *renderer, qh_error *error)
{
    const qh_scene *scene = renderer->scene;
    for (size_t i = 0; !renderer->options.no_preload && i < scene->preloads.count; i++) {
        const qh_item *item = &scene->items.items[scene->preloads.first + i];
        if (!check_status(renderer, qp_canvas_preload(renderer->canvas, &item->text.text),
                          item->line, error))
            return false;
    }
    if (qp_canvas_atlas(renderer->canvas).strategy != QP_STRATEGY_STATIC)
        return true;
    for (size_t i = renderer->options.first_frame; i < scene->frames.count; i++)
        if (!record_frame(renderer, &scene->frames.items[i], error) ||
            !check_status(renderer, qp_frame_preload(renderer->canvas), 0, error))
            return false;
    return true;
}

bool qh_scene_renderer_init(qh_scene_renderer *renderer, qh_render_context *context,
                            const qh_scene *scene, const qh_render_options *options,
                            qh_error *error)
{
    *renderer = (qh_scene_renderer){
        context, scene, *options,
        .retained_texts = qh_alloc(scene->label_count, sizeof *renderer->retained_texts)};
    qp_gl *gl = qh_render_context_get_renderer(context, options->pipeline, error);
    const qh_target target = qh_resolve_target(scene, options->target);
    if (!gl || !qh_offscreen_bind_framebuffer(context->offscreen, target, scene->view.width_px,
                                              scene->view.height_px, error))
        return qh_fail(error, "%s: %s", scene->path, error->message);

    qp_renderer *canvas_renderer = qp_gl_renderer(gl);
    if (options->filter) {
        options->filter->next = canvas_renderer;
        options->filter->renderer.capabilities = canvas_renderer->capabilities;
        canvas_renderer = &options->filter->renderer;
    }
    return check_status(
               renderer,
               qp_canvas_create(context->ctx, canvas_renderer, &options->atlas, &renderer->canvas),
               0, error) &&
           preload_atlas(renderer, error);
}

void qh_scene_renderer_free(qh_scene_renderer *renderer)
{
    for (size_t i = 0; i < renderer->scene->label_count; i++)
        destroy_retained_text(&renderer->retained_texts[i]);
    free(renderer->retained_texts);
    qp_canvas_destroy(renderer->canvas);
}

static bool draw_cubes(qh_scene_renderer *renderer, const qh_frame *frame, qh_error *error)
{
    qh_render_context *context = renderer->context;
    qh_draw_list_filter *filter = renderer->options.filter;
    for (size_t i = 0; renderer->scene->has_cubes && i < frame->items.count; i++) {
        const qh_item *item = qh_scene_get_frame_item(renderer->scene, frame, i);
        for (int face = 0; item->kind == QH_ITEM_CUBE && face < QH_CUBE_FACE_COUNT; face++) {
            qp_view view = *qh_scene_get_frame_view(renderer->scene, frame);
            if (filter && filter->adjust_cube_view)
                filter->adjust_cube_view(filter, &item->cube, face, &view);
            if (!qh_cube_renderer_draw_face(&context->cube_renderer,
                                            qh_offscreen_get_gl_api(context->offscreen), &view,
                                            &item->cube, face, error))
                return false;
        }
    }
    return true;
}

bool qh_scene_renderer_draw_frames(qh_scene_renderer *renderer, size_t first_frame,
                                   size_t end_frame, qh_error *error)
{
    qh_draw_list_filter *filter = renderer->options.filter;
    for (size_t i = first_frame; i < end_frame; i++) {
        const qh_frame *frame = &renderer->scene->frames.items[i];
        if (!renderer->skips_clear)
            qh_offscreen_clear(renderer->context->offscreen, renderer->scene->background);
        if (!draw_cubes(renderer, frame, error) || !record_frame(renderer, frame, error) ||
            !check_status(renderer, qp_frame_end(renderer->canvas), 0, error))
            return false;
        if (filter && filter->end_frame &&
            !check_status(renderer, filter->end_frame(filter), 0, error))
            return false;
    }
    return true;
}

bool qh_scene_renderer_render_image(qh_scene_renderer *renderer, size_t first_frame,
                                    qh_image *image, qh_error *error)
{
    *image = (qh_image){};
    if (!qh_scene_renderer_draw_frames(renderer, first_frame, renderer->scene->frames.count, error))
        return false;
    return qh_offscreen_read_image(renderer->context->offscreen, image, error) ||
           qh_fail(error, "%s: %s", renderer->scene->path, error->message);
}
