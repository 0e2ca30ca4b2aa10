#include "check/invariance.h"

#include "check/item_bounds.h"
#include "check/sampled_drawing.h"

/// This many frames warm an atlas. The limit bounds the cost of a long scene.
static constexpr int MAX_WARMUP_FRAMES = 8;
/// The small atlas evicts body text within one frame, and headline glyphs exceed its pages.
static constexpr int SMALL_PAGE_PX = 64;
static constexpr int SMALL_PAGE_COUNT = 2;
static constexpr int MIN_LARGE_PAGE_PX = 256;
static constexpr int MAX_LARGE_PAGE_PX = 2048;
static constexpr int DENSE_TEXT_BYTES = 4000;
/// A pipeline draws a slice for each atlas size of the strategies other than `string`, except for
/// the small `static` atlas, which dense text rarely fits. Each pipeline has its own slices.
static constexpr size_t SLICES_PER_PIPELINE = 2 * (size_t)(QP_STRATEGY_COUNT - 2) - 1;
static constexpr size_t SLICE_COUNT = (QP_PIPELINE_COUNT - 1) * SLICES_PER_PIPELINE;
/// Fractional texel coordinates round differently in each slot, so some scenes never match their
/// baseline. Sampling stops when it has this many more misses than matches.
static constexpr size_t MAX_EXCESS_MISSES = 2;

/// Flags that select the images to compare: the last frame on an empty atlas (cold), and the last
/// frame after the preceding ones (warm).
typedef enum atlas_state { ATLAS_COLD = 1, ATLAS_WARM = 2, ATLAS_COLD_AND_WARM = 3 } atlas_state;

typedef struct invariance_check {
    qh_driver_variance *variance;
    const qh_scene *scene;
    qh_tolerance *tolerance;
    qh_invariance_result *result;
    bool has_dense_text;
    qh_baseline baseline;           ///< The baseline is recorded only for dense text.
    qh_image baseline_image;        ///< The image is empty if it equals the scene's image.
    size_t match_count, miss_count; ///< The results of matches_baseline().
} invariance_check;

static char *format_configuration(const qh_render_options *options, const char *state)
{
    return qh_format_string("--strategy %s --atlas-size %d --atlas-pages %d --pipeline %s, %s",
                            qp_strategy_name(options->atlas.strategy), options->atlas.page_px,
                            options->atlas.pages, qp_pipeline_name(options->pipeline), state);
}

// Leaves `image` empty if the framebuffer equals the scene's image, as it nearly always does.
static bool read_image_if_different(const invariance_check *check, qh_image *image, qh_error *error)
{
    qh_offscreen *offscreen = check->variance->render_context->offscreen;
    const qh_image *expected = check->variance->scene_image;
    check->result->image_count++;
    return qh_offscreen_matches_image(offscreen, (qh_rect){0, 0, expected->width, expected->height},
                                      expected)
               ? qh_offscreen_check_gl_error(offscreen, error)
               : qh_offscreen_read_image(offscreen, image, error);
}

// Does nothing if `image` is empty. The first image that exceeds the tolerance moves to the result.
static bool compare_image(const invariance_check *check, qh_image *image,
                          const qh_render_options *options, const char *state, qh_error *error)
{
    const qh_image *expected = check->variance->scene_image;
    if (!image->pixels || check->result->configuration)
        return true;
    check->tolerance->mode = QH_TOLERANCE_PER_PIXEL;
    check->tolerance->tolerance_map = qh_driver_variance_get_tolerance_map(check->variance, error);
    if (!check->tolerance->tolerance_map)
        return false;
    if (qh_compare_images(expected, image, check->tolerance).match)
        return true;
    if (!qh_driver_variance_reconcile_image(check->variance, expected, image, check->tolerance,
                                            error))
        return false;
    if (!qh_compare_images(expected, image, check->tolerance).match) {
        check->result->image = *image;
        check->result->configuration = format_configuration(options, state);
        *image = (qh_image){};
    }
    return true;
}

// Draws the last frame in `state`, which is one of `states`. The cold state must come first. A
// warm-up fills the atlas without drawing pixels, and starts with the last frame, so that the other
// frames can evict its glyphs.
static bool draw_last_frame(qh_scene_renderer *renderer, qh_upload_only_filter *upload_only,
                            atlas_state state, atlas_state states, qh_error *error)
{
    const size_t last = renderer->scene->frames.count - 1;
    const bool skips_clear = renderer->skips_clear;
    upload_only->enabled = renderer->skips_clear = true;
    const bool ok =
        state == ATLAS_COLD ||
        (((states & ATLAS_COLD) ||
          qh_scene_renderer_draw_frames(renderer, last, last + 1, error)) &&
         qh_scene_renderer_draw_frames(renderer, renderer->options.first_frame, last, error));
    upload_only->enabled = false;
    renderer->skips_clear = skips_clear;
    return ok && qh_scene_renderer_draw_frames(renderer, last, last + 1, error);
}

// Compares every pixel of each image. `images` receives the cold and the warm one, unless it equals
// the scene's image or moves to the result. The caller frees them.
static bool check_full_images(const invariance_check *check, qh_render_options options,
                              qh_upload_only_filter *upload_only, atlas_state states,
                              qh_image images[static 2], qh_error *error)
{
    options.filter = &upload_only->filter;
    qh_render_context *context = check->variance->render_context;
    qh_scene_renderer renderer;
    bool ok = qh_scene_renderer_init(&renderer, context, check->scene, &options, error);
    for (atlas_state state = ATLAS_COLD; ok && state <= ATLAS_WARM; state++)
        ok = !(states & state) ||
             (draw_last_frame(&renderer, upload_only, state, states, error) &&
              read_image_if_different(check, &images[state == ATLAS_WARM], error));
    // A static atlas is checked only if the scene fits in it.
    ok |= options.atlas.strategy == QP_STRATEGY_STATIC && renderer.last_status == QP_ERR_ATLAS;
    qh_scene_renderer_free(&renderer);
    ok = ok && compare_image(check, &images[0], &options, "cold", error) &&
         compare_image(check, &images[1], &options, "warm", error);
    if (!ok) {
        char *configuration = format_configuration(&options, "rendering failed");
        qh_error_set(error, "%s: %s", configuration, error->message);
        free(configuration);
    }
    return ok;
}

// Returns false for any difference or error, which check_full_images() must then examine.
static bool matches_baseline(invariance_check *check, qh_render_options options, atlas_state states)
{
    // The quads of `string` depend on the size of the atlas.
    qh_baseline *baseline = &check->baseline;
    if (!baseline->image || options.atlas.strategy == QP_STRATEGY_STRING ||
        check->miss_count >= check->match_count + MAX_EXCESS_MISSES)
        return false;
    const size_t slice_index = (size_t)(options.pipeline - 1) * SLICES_PER_PIPELINE +
                               check->match_count % SLICES_PER_PIPELINE;
    qh_sampling_filter filter = qh_sampling_filter_create(baseline, slice_index, SLICE_COUNT);
    options.filter = &filter.upload_only.filter;
    qh_render_context *context = check->variance->render_context;
    qh_scene_renderer renderer;
    qh_error error;
    bool matches = qh_scene_renderer_init(&renderer, context, check->scene, &options, &error);
    // Without a depth buffer, only the sampled pixels need to be cleared.
    renderer.skips_clear = qh_resolve_target(check->scene, options.target) == QH_TARGET_BGRA;
    for (atlas_state state = ATLAS_COLD; matches && state <= ATLAS_WARM; state++) {
        if (!(states & state))
            continue;
        if (renderer.skips_clear)
            qh_offscreen_fill_rects(context->offscreen, filter.rects.items, filter.rects.count,
                                    check->scene->background);
        matches = draw_last_frame(&renderer, &filter.upload_only, state, states, &error) &&
                  qh_sampling_filter_verify_image(&filter, context->offscreen);
    }
    qh_scene_renderer_free(&renderer);
    qh_sampling_filter_free(&filter);
    check->match_count += matches;
    check->miss_count += !matches;
    return matches;
}

static bool check_configuration(invariance_check *check, qh_render_options options,
                                atlas_state states, qh_error *error)
{
    if (matches_baseline(check, options, states)) {
        check->result->image_count += states == ATLAS_COLD_AND_WARM ? 2 : 1;
        return true;
    }
    qh_upload_only_filter upload_only = {.filter.renderer.draw = qh_upload_only_filter_draw};
    qh_image images[2] = {};
    const bool ok = check_full_images(check, options, &upload_only, states, images, error);
    qh_image_free(&images[0]);
    qh_image_free(&images[1]);
    return ok;
}

// A driver clears every page that it allocates, so a page much larger than the image only costs
// time.
static int compute_large_page_px(const qp_view *view)
{
    int page_px = MIN_LARGE_PAGE_PX;
    while (page_px < MAX_LARGE_PAGE_PX && (page_px < view->width_px || page_px < view->height_px))
        page_px *= 2;
    return page_px;
}

static qh_render_options select_large_atlas(const invariance_check *check,
                                            qh_render_options options)
{
    options.atlas.page_px = compute_large_page_px(&check->scene->view);
    options.atlas.pages = QP_MAX_PAGES;
    return options;
}

static bool record_baseline(invariance_check *check, qh_render_options options, qh_error *error)
{
    options.atlas.strategy = QP_STRATEGY_SHELF;
    qh_sampling_filter filter = qh_sampling_filter_create_recording(&check->baseline);
    qh_image images[2] = {};
    const bool ok = check_full_images(check, select_large_atlas(check, options),
                                      &filter.upload_only, ATLAS_COLD, images, error);
    check->baseline_image = images[0];
    qh_sampling_filter_finish_recording(&filter, images[0].pixels ? &check->baseline_image
                                                                  : check->variance->scene_image);
    qh_sampling_filter_free(&filter);
    return ok;
}

// Checks the strategy and the pipeline of `options` on the small atlas and on the large one.
static bool check_atlas_sizes(invariance_check *check, qh_render_options options, qh_error *error)
{
    qh_render_options small = options;
    small.atlas.page_px = SMALL_PAGE_PX;
    small.atlas.pages = SMALL_PAGE_COUNT;

    // Dense text replaces the contents of the small atlas many times per frame, so cold and warm
    // hardly differ there, and each size is checked in one state. A small static atlas cannot hold
    // dense text at all, so the large one keeps both states.
    atlas_state small_states = ATLAS_COLD_AND_WARM, large_states = ATLAS_COLD_AND_WARM;
    if (check->has_dense_text && options.atlas.strategy != QP_STRATEGY_STATIC) {
        const bool has_several_frames = check->scene->frames.count > 1;
        small_states = has_several_frames ? ATLAS_WARM : ATLAS_COLD;
        large_states = has_several_frames ? ATLAS_COLD : ATLAS_WARM;
    }
    return check_configuration(check, small, small_states, error) &&
           check_configuration(check, select_large_atlas(check, options), large_states, error);
}

bool qh_scene_has_dense_text(const qh_scene *scene)
{
    size_t byte_count = 0;
    const qh_frame *frame = qh_scene_get_last_frame(scene);
    for (size_t i = 0; i < frame->items.count; i++) {
        const qh_item *item = qh_scene_get_frame_item(scene, frame, i);
        for (size_t text_index = 0; text_index < qh_item_count_texts(item); text_index++)
            byte_count += qh_get_text_length(qh_scene_get_item_text(scene, item, text_index));
    }
    return byte_count > DENSE_TEXT_BYTES;
}

void qh_invariance_result_free(qh_invariance_result *result)
{
    qh_image_free(&result->image);
    free(result->configuration);
}

bool qh_check_invariance(qh_driver_variance *variance, qp_pipeline pipeline, qh_target target,
                         qh_tolerance *tolerance, qh_invariance_result *result, qh_error *error)
{
    const qh_scene *scene = variance->scene;
    invariance_check check = {variance, scene, tolerance, result,
                              .has_dense_text = qh_scene_has_dense_text(scene)};
    const size_t frame_count = scene->frames.count;
    qh_render_options options = {
        .atlas.eviction = scene->atlas.eviction,
        .pipeline = pipeline,
        .target = target,
        .first_frame = frame_count > MAX_WARMUP_FRAMES ? frame_count - MAX_WARMUP_FRAMES : 0,
        .no_preload = true};
    bool ok = !check.has_dense_text || record_baseline(&check, options, error);
    // The loop skips `auto`, the first strategy, which is an alias of another.
    for (options.atlas.strategy = QP_STRATEGY_AUTO + 1;
         ok && options.atlas.strategy < QP_STRATEGY_COUNT && !result->configuration;
         options.atlas.strategy++)
        ok = check_atlas_sizes(&check, options, error);
    qh_baseline_free(&check.baseline);
    qh_image_free(&check.baseline_image);
    return ok;
}
