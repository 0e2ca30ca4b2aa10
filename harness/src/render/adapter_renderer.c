#include "render/adapter_renderer.h"

#include "render/frame_reduction.h"
#include "support/files.h"
#include "support/image/png_file.h"
#include "support/offscreen/gl_error.h"

static bool has_features(const qh_adapter_renderer *renderer, uint32_t features)
{
    return qh_adapter_has_features(&renderer->context->adapter, features);
}

static bool bind_framebuffer(const qh_adapter_renderer *renderer, qh_error *error)
{
    const qp_view *view = &renderer->scene->view;
    return qh_offscreen_bind_framebuffer(renderer->context->offscreen, QH_TARGET_RGBA_DEPTH,
                                         view->width_px, view->height_px, error);
}

static bool reduce_frame(qh_adapter_renderer *renderer, const qh_frame *frame, qh_error *error)
{
    const qh_frame *previous = renderer->reduced_source;
    renderer->reduced_source = frame;
    if (previous && previous->items.first == frame->items.first &&
        previous->items.count == frame->items.count && previous->view_number == frame->view_number)
        return true;
    if (qh_reduce_frame(&renderer->reduced, frame))
        return true;
    if (renderer->reduced.is_unsupported)
        renderer->failure = QH_ADAPTER_FAILURE_UNSUPPORTED;
    *error = renderer->reduced.error;
    return false;
}

static bool create_instances(qh_adapter_renderer *renderer, qh_error *error)
{
    const qh_render_context *context = renderer->context;
    const qh_adapter_fonts *fonts = &renderer->reduced.fonts;
    const size_t fonts_per_instance =
        has_features(renderer, QP_ADAPTER_MULTIPLE_FONTS) ? fonts->files.count : 1;
    for (size_t i = 0; i < fonts->files.count; i += fonts_per_instance) {
        qh_adapter_instance **instance = qh_array_push(&renderer->instances);
        if (!qh_adapter_instance_create_traced(&context->adapter, context->offscreen,
                                               renderer->trace, &fonts->files.items[i],
                                               fonts_per_instance, instance, error))
            return false;
    }
    return true;
}

bool qh_adapter_renderer_init(qh_adapter_renderer *renderer, qh_render_context *context,
                              const qh_scene *scene, qh_gl_hooks *hooks, qh_error *error)
{
    *renderer = (qh_adapter_renderer){context, scene, qh_gl_trace_create(context->offscreen),
                                      .reduced = {.scene = scene, .adapter = &context->adapter}};
    qh_gl_trace_set_hooks(renderer->trace, hooks);
    for (size_t i = 0; i < scene->frames.count; i++)
        if (!reduce_frame(renderer, &scene->frames.items[i], error))
            return false;
    return (bind_framebuffer(renderer, error) && create_instances(renderer, error)) ||
           qh_fail(error, "%s: %s", scene->path, error->message);
}

void qh_adapter_renderer_free(qh_adapter_renderer *renderer)
{
    while (renderer->instances.count)
        qh_adapter_instance_destroy(renderer->instances.items[--renderer->instances.count]);
    // An error in `destroy` must not be attributed to the next renderer.
    qh_offscreen_get_gl_api(renderer->context->offscreen)->GetError();
    qh_gl_trace_destroy(renderer->trace);
    free(renderer->instances.items);
    free(renderer->items.items);
    qh_solid_geometry_free(&renderer->geometry);
    qh_reduced_frame_free(&renderer->reduced);
}

static bool flush_geometry(qh_adapter_renderer *renderer, qh_error *error)
{
    return bind_framebuffer(renderer, error) &&
           qh_solid_geometry_flush(&renderer->geometry, renderer->context, &renderer->scene->view,
                                   error);
}

// Passes `renderer->items` to an instance, after drawing the queued geometry that lies beneath
// them.
static bool call_instance(qh_adapter_renderer *renderer, size_t instance_index, bool depth_test,
                          qh_error *error)
{
    if (!flush_geometry(renderer, error))
        return false;
    const qh_gl_api *gl = qh_offscreen_get_gl_api(renderer->context->offscreen);
    const qp_view *view = &renderer->scene->view;
    const qp_adapter_frame frame = {view->width_px, view->height_px, depth_test,
                                    renderer->items.items, .item_count = renderer->items.count};
    renderer->items.count = 0;
    GLint expected_framebuffer = 0, bound_framebuffer = 0;
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &expected_framebuffer);
    bool ok =
        qh_adapter_instance_draw_frame(renderer->instances.items[instance_index], &frame, error);
    const GLenum gl_error = gl->GetError();
    if (ok && gl_error != GL_NO_ERROR)
        ok = qh_fail(error, "%s: create or draw_frame caused OpenGL error %s",
                     renderer->context->adapter.name, qh_get_gl_error_name(gl_error));
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound_framebuffer);
    if (bound_framebuffer != expected_framebuffer && frame.item_count) {
        renderer->changed_framebuffer = true;
        renderer->foreign_framebuffer = bound_framebuffer;
    }
    if (!ok)
        renderer->failure = QH_ADAPTER_FAILURE_DRAW;
    return ok;
}

static size_t get_instance_index(const qh_adapter_renderer *renderer, const qh_primitive *text)
{
    return has_features(renderer, QP_ADAPTER_MULTIPLE_FONTS) ? 0 : text->item.font;
}

static bool uses_depth_test(const qh_adapter_renderer *renderer, const qh_primitive *primitive)
{
    return primitive->is_occludable && has_features(renderer, QP_ADAPTER_DEPTH);
}

// A renderer without a depth test draws over the cubes, so the harness draws the nearer parts of
// the cubes again. That can wait until after `next`, unless a cube may lie between the two depths.
// `next` is NULL after the last primitive.
static bool needs_occlusion_pass(const qh_adapter_renderer *renderer, const qh_primitive *primitive,
                                 const qh_primitive *next)
{
    const qh_occluder_bounds *cubes = &renderer->cube_bounds;
    if (!primitive->is_occludable || has_features(renderer, QP_ADAPTER_DEPTH) ||
        primitive->depth < cubes->min_depth)
        return false;
    return !next || !next->is_occludable || next->depth < fminf(primitive->depth, cubes->max_depth);
}

static bool can_share_call(const qh_adapter_renderer *renderer, const qh_primitive *text,
                           const qh_primitive *next)
{
    return next && next->kind == QH_PRIMITIVE_TEXT &&
           get_instance_index(renderer, next) == get_instance_index(renderer, text) &&
           uses_depth_test(renderer, next) == uses_depth_test(renderer, text) &&
           !needs_occlusion_pass(renderer, text, next);
}

static bool draw_text(qh_adapter_renderer *renderer, const qh_primitive *text,
                      const qh_primitive *next, qh_error *error)
{
    qp_adapter_item *item = qh_array_push(&renderer->items);
    *item = text->item;
    if (!has_features(renderer, QP_ADAPTER_MULTIPLE_FONTS))
        item->font = 0;
    return can_share_call(renderer, text, next) ||
           call_instance(renderer, get_instance_index(renderer, text),
                         uses_depth_test(renderer, text), error);
}

// Draws `renderer->reduced`. If `omit_text` is set, the adapter is not called.
static bool draw_reduced_frame(qh_adapter_renderer *renderer, bool omit_text, qh_error *error)
{
    const qh_scene *scene = renderer->scene;
    qh_solid_geometry *geometry = &renderer->geometry;
    if (!bind_framebuffer(renderer, error))
        return false;
    qh_offscreen_clear(renderer->context->offscreen, scene->background);
    qh_solid_geometry_add_cubes(geometry, scene, renderer->reduced_source);
    renderer->cube_bounds = qh_solid_geometry_get_bounds(geometry, &scene->view);
    renderer->changed_framebuffer = false;

    const size_t count = renderer->reduced.primitives.count;
    bool has_text = false;
    for (size_t i = 0; i < count; i++) {
        const qh_primitive *primitive = &renderer->reduced.primitives.items[i];
        const qh_primitive *next = i + 1 < count ? primitive + 1 : nullptr;
        has_text |= primitive->kind == QH_PRIMITIVE_TEXT;
        if (primitive->kind == QH_PRIMITIVE_QUAD)
            qh_solid_geometry_add_quad(geometry, &primitive->quad, primitive->is_occludable);
        else if (!omit_text && !draw_text(renderer, primitive, next, error))
            return false;
        if (needs_occlusion_pass(renderer, primitive, next)) {
            qh_solid_geometry_add_depth_plane(geometry, renderer->cube_bounds.box,
                                              primitive->depth);
            qh_solid_geometry_add_cubes(geometry, scene, renderer->reduced_source);
        }
    }
    // A frame without text still ages the renderer's caches.
    for (size_t i = 0; !has_text && i < renderer->instances.count; i++)
        if (!call_instance(renderer, i, false, error))
            return false;
    return flush_geometry(renderer, error);
}

bool qh_adapter_renderer_draw_frames(qh_adapter_renderer *renderer, size_t first_frame,
                                     size_t end_frame, qh_error *error)
{
    const qh_scene *scene = renderer->scene;
    for (size_t i = first_frame; i < end_frame; i++) {
        if (!reduce_frame(renderer, &scene->frames.items[i], error))
            return false;
        if (!draw_reduced_frame(renderer, false, error))
            return qh_fail(error, "%s: frame %zu: %s", scene->path, i + 1, error->message);
    }
    return true;
}

// A renderer that leaves another framebuffer bound may have drawn its text there. In that case
// `image` equals the frame without its text, and must not become a golden.
static bool check_text_reached_target(qh_adapter_renderer *renderer, const qh_image *image,
                                      qh_error *error)
{
    qh_image background = {};
    bool ok = draw_reduced_frame(renderer, true, error) &&
              qh_offscreen_read_image(renderer->context->offscreen, &background, error);
    if (ok && memcmp(image->pixels, background.pixels,
                     qh_image_get_pixel_count(image) * sizeof(qp_color)) == 0) {
        renderer->failure = QH_ADAPTER_FAILURE_DRAW;
        ok = qh_fail(error,
                     "%s: draw_frame drew nothing into the bound framebuffer, and left framebuffer "
                     "%d bound to GL_DRAW_FRAMEBUFFER",
                     renderer->context->adapter.name, renderer->foreign_framebuffer);
    }
    qh_image_free(&background);
    return ok;
}

bool qh_adapter_renderer_render_image(qh_adapter_renderer *renderer, size_t first_frame,
                                      qh_image *image, qh_error *error)
{
    *image = (qh_image){};
    const qh_scene *scene = renderer->scene;
    if (!qh_adapter_renderer_draw_frames(renderer, first_frame, scene->frames.count, error))
        return false;
    return (qh_offscreen_read_image(renderer->context->offscreen, image, error) &&
            (!renderer->changed_framebuffer ||
             check_text_reached_target(renderer, image, error))) ||
           qh_fail(error, "%s: %s", scene->path, error->message);
}

qp_stats qh_adapter_renderer_get_stats(const qh_adapter_renderer *renderer)
{
    const qh_gl_counters counters = qh_gl_trace_get_counters(renderer->trace);
    return (qp_stats){.draws = counters.draws,
                      .upload_bytes = counters.upload_bytes,
                      .texture_bytes = counters.texture_bytes};
}

// White glyphs on a transparent background would be invisible in most image viewers.
static void composite_over_black(qh_image *image)
{
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            qp_color color = qh_image_get_premultiplied_pixel(image, x, y);
            color.a = UINT8_MAX;
            qh_image_get_row(image, y)[x] = color;
        }
    }
}

bool qh_adapter_renderer_write_textures(const qh_adapter_renderer *renderer, const char *directory,
                                        qh_error *error)
{
    qh_gl_texture_images layers = {};
    bool ok = qh_create_directory(directory, error) &&
              qh_gl_trace_read_textures(renderer->trace, &layers, error);
    for (size_t i = 0; ok && i < layers.count; i++) {
        qh_gl_texture_image *layer = &layers.items[i];
        char *path =
            qh_format_string("%s/texture-%u-page-%d.png", directory, layer->texture, layer->layer);
        composite_over_black(&layer->image);
        ok = qh_png_write(path, &layer->image, error);
        free(path);
    }
    qh_gl_texture_images_free(&layers);
    return ok;
}
