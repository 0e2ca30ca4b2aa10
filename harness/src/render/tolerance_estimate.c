#include "render/tolerance_estimate.h"

#include "render/quad_mapping.h"
#include "render/scene_renderer.h"
#include "render/texture_recorder.h"

/// Drivers snap vertices to 1/256 px, which moves a diagonal edge by up to this distance.
static constexpr double SNAP_DISTANCE_PX = 1.0 / 360;
/// This limit on the texels read around a sample bounds the cost of strongly minified quads.
static constexpr double MAX_SNAP_TEXELS = 2;

/// A consumer of draw lists that sums the possible error at each pixel, instead of drawing.
typedef struct error_accumulator {
    qh_draw_list_filter filter;
    qh_texture_recorder recorder;
    const qh_image *image;
    qp_color background; ///< The color is premultiplied.
    float *error_levels; ///< The array has one value for each pixel of `image`.
} error_accumulator;

/// What one quad contributes to one pixel. Coverage ranges from 0 to 1.
typedef struct layer {
    double min_coverage, max_coverage;
    double sampling_error_levels; ///< The error of an opaque color, before it is blended.
} layer;

// Returns whether any pixel in the 3x3 neighborhood of (x, y) differs from the background.
static bool is_near_ink(const error_accumulator *accumulator, int x, int y)
{
    const qh_image *image = accumulator->image;
    for (int row = y > 0 ? y - 1 : 0; row <= y + 1 && row < image->height; row++)
        for (int column = x > 0 ? x - 1 : 0; column <= x + 1 && column < image->width; column++)
            if (!qh_is_same_color(qh_image_get_premultiplied_pixel(image, column, row),
                                  accumulator->background))
                return true;
    return false;
}

// Returns the range of alpha over the texels that lie within `radius` of `sample`.
static layer read_texel_range(const qh_recorded_texture *texture, const qp_quad *quad,
                              const qh_quad_sample *sample, double radius)
{
    const double u = quad->u + sample->s * quad->width, v = quad->v + sample->t * quad->height;
    const qh_rect texels = qh_box_round_out(
        qh_intersect_boxes((qh_box){u - radius, v - radius, u + radius, v + radius},
                           (qh_box){0, 0, texture->desc.width, texture->desc.height}));
    layer result = {.min_coverage = 1};
    for (int y = texels.y; y < texels.y + texels.height; y++) {
        for (int x = texels.x; x < texels.x + texels.width; x++) {
            const double alpha = qh_recorded_texture_get_texel(texture, quad->page, x, y).a / 255.0;
            result.min_coverage = fmin(result.min_coverage, alpha);
            result.max_coverage = fmax(result.max_coverage, alpha);
        }
    }
    return result;
}

static layer sample_bitmap(const error_accumulator *accumulator, const qp_batch *batch,
                           const qp_quad *quad, const qh_quad_sample *sample)
{
    const bool is_filtered = batch->sampling == QP_SAMPLING_BILINEAR;
    const double snap_texels =
        SNAP_DISTANCE_PX * hypot(sample->s_per_px * quad->width, sample->t_per_px * quad->height);
    bool has_contrast = false;
    layer result = {.max_coverage = 1};
    if (quad->page == QP_SOLID) {
        has_contrast = fmin(sample->s, 1 - sample->s) * quad->width < 1 ||
                       fmin(sample->t, 1 - sample->t) * quad->height < 1;
        result.min_coverage = !(is_filtered && has_contrast);
    } else {
        const qh_recorded_texture *texture = &accumulator->recorder.textures.items[batch->texture];
        result = read_texel_range(texture, quad, sample,
                                  (is_filtered ? 0.5 : 0) + fmin(snap_texels, MAX_SNAP_TEXELS));
        has_contrast =
            texture->desc.format == QP_TEXEL_RGBA || result.min_coverage < result.max_coverage;
    }
    result.sampling_error_levels = is_filtered && has_contrast ? 255 * snap_texels : 0;
    return result;
}

// Only a shader knows the coverage of a distance field or a curve table, so the image stands in for
// it. Those shaders also take derivatives, which drivers evaluate at different pixels of a 2x2
// block, and which perspective changes from one pixel to the next.
static layer sample_outline(const error_accumulator *accumulator, const qh_quad_sample *sample,
                            int x, int y)
{
    return (layer){.max_coverage = is_near_ink(accumulator, x, y),
                   .sampling_error_levels = 255 * (SNAP_DISTANCE_PX + sample->scale_change_per_px)};
}

// Each blend rounds by up to one level. A depth test may leave the pixel unchanged.
static void add_layer(float *error_levels, layer top, double opacity, bool depth_test)
{
    if (top.max_coverage * opacity == 0)
        return;
    const double blended_error =
        *error_levels * (1 - top.min_coverage * opacity) + 1 + top.sampling_error_levels * opacity;
    if (!depth_test || blended_error > *error_levels)
        *error_levels = (float)blended_error;
}

// An upright aligned quad has one texel for each pixel, so it needs no mapping.
static layer sample_aligned(const error_accumulator *accumulator, const qp_batch *batch,
                            const qp_quad *quad, int x, int y)
{
    if (quad->page == QP_SOLID)
        return (layer){.min_coverage = 1, .max_coverage = 1};
    const qp_color texel = qh_recorded_texture_get_texel(
        &accumulator->recorder.textures.items[batch->texture], quad->page,
        x + (int)(quad->u - quad->origin.x), y + (int)(quad->v - quad->origin.y));
    return (layer){.min_coverage = texel.a / 255.0, .max_coverage = texel.a / 255.0};
}

static void accumulate_quad(const error_accumulator *accumulator, const qp_batch *batch,
                            const qp_quad *quad)
{
    const qh_image *image = accumulator->image;
    const qh_quad_mapping mapping = qh_quad_mapping_create(quad, image->width, image->height);
    const bool is_outline =
        batch->sampling == QP_SAMPLING_DISTANCE || batch->sampling == QP_SAMPLING_CURVES;
    const bool is_upright = batch->sampling == QP_SAMPLING_ALIGNED && quad->origin.w == 1 &&
                            quad->across.x == quad->width && quad->down.y == quad->height;
    const double opacity = quad->color.a / 255.0;
    for (int y = mapping.bounds.y; y < mapping.bounds.y + mapping.bounds.height; y++) {
        float *row = accumulator->error_levels + (size_t)y * (size_t)image->width;
        for (int x = mapping.bounds.x; x < mapping.bounds.x + mapping.bounds.width; x++) {
            qh_quad_sample sample;
            layer top = {};
            if (is_upright)
                top = sample_aligned(accumulator, batch, quad, x, y);
            else if (qh_quad_mapping_sample_pixel(&mapping, x, y, SNAP_DISTANCE_PX, &sample))
                top = is_outline ? sample_outline(accumulator, &sample, x, y)
                                 : sample_bitmap(accumulator, batch, quad, &sample);
            add_layer(&row[x], top, opacity, batch->depth_test);
        }
    }
}

static qp_status accumulate_list(qp_renderer *self, const qp_draw_list *list)
{
    error_accumulator *accumulator = (error_accumulator *)self;
    qh_texture_recorder_apply_list(&accumulator->recorder, list);
    for (size_t batch_index = 0; batch_index < list->batch_count; batch_index++) {
        const qp_batch *batch = &list->batches[batch_index];
        for (size_t i = 0; i < batch->quad_count; i++)
            accumulate_quad(accumulator, batch, &list->quads[batch->first_quad + i]);
    }
    return QP_OK;
}

bool qh_estimate_tolerance_map(qh_render_context *context, const qh_scene *scene,
                               const qh_image *image, uint8_t *tolerance_map, qh_error *error)
{
    const size_t pixel_count = qh_image_get_pixel_count(image), frame_count = scene->frames.count;
    error_accumulator accumulator = {.filter.renderer.draw = accumulate_list,
                                     .image = image,
                                     .background = qh_premultiply_color(scene->background),
                                     .error_levels = qh_alloc(pixel_count, sizeof(float))};
    // The `shelf` strategy has a quad for each glyph, so no strategy blends more layers.
    const qh_render_options options = {
        .atlas.strategy = QP_STRATEGY_SHELF, .filter = &accumulator.filter, .no_preload = true};
    qh_scene_renderer renderer;
    const bool ok = qh_scene_renderer_init(&renderer, context, scene, &options, error) &&
                    qh_scene_renderer_draw_frames(&renderer, frame_count - 1, frame_count, error);
    qh_scene_renderer_free(&renderer);
    // The additional level is the rounding of the final value.
    for (size_t i = 0; i < pixel_count; i++) {
        const float levels = accumulator.error_levels[i];
        tolerance_map[i] = levels > 0 ? (uint8_t)fminf(ceilf(levels) + 1, UINT8_MAX) : 0;
    }
    free(accumulator.error_levels);
    qh_texture_recorder_free(&accumulator.recorder);
    return ok;
}
