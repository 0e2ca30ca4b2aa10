#include "render/edge_colors.h"

#include "compare/color_delta.h"
#include "render/scene_renderer.h"

#include <xxhash.h>

/// A pixel on one edge flips in about a quarter of the renderings, and a pixel on several edges
/// needs a combination of flips.
static constexpr unsigned DISPLACED_RENDERING_COUNT = 64;
/// Two drivers that snap vertices to 1/256 px place an edge less than this far apart.
static constexpr float MAX_DISPLACEMENT_PX = 1.0F / 128;
/// This distance in normalized device coordinates is eight steps of a 24-bit depth buffer.
static constexpr float MAX_DEPTH_DISPLACEMENT = 1e-6F;
/// A smaller change of a pixel is rounding, not a flip.
static constexpr int MIN_FLIP_DELTA = 3;

typedef struct displacement_filter {
    qh_draw_list_filter filter;
    unsigned seed;       ///< A seed of 0 displaces nothing.
    bool has_hard_edges; ///< The filter sets this flag when it finds something to displace.
} displacement_filter;

// Returns pixels in x and y, and normalized depth in z. Identical geometry gets the same
// displacement, because every driver rasterizes it identically.
static qp_point generate_displacement(displacement_filter *self, const qp_quad *quad)
{
    self->has_hard_edges = true;
    const XXH64_hash_t bits = XXH64(quad, offsetof(qp_quad, u), self->seed);
    const float scale = self->seed ? 1.0F / INT16_MAX : 0;
    return (qp_point){scale * MAX_DISPLACEMENT_PX * (float)(int16_t)bits,
                      scale * MAX_DISPLACEMENT_PX * (float)(int16_t)(bits >> 16),
                      scale * MAX_DEPTH_DISPLACEMENT * (float)(int16_t)(bits >> 32), 0};
}

static void displace_point(qp_point *point, qp_point displacement)
{
    point->x += displacement.x * point->w;
    point->y += displacement.y * point->w;
    point->z += displacement.z * point->w;
}

static void displace_batch(displacement_filter *self, const qp_batch *batch, qp_quad *quads)
{
    const bool moves =
        batch->sampling != QP_SAMPLING_ALIGNED &&
        (batch->sampling == QP_SAMPLING_NEAREST || batch->clipped || batch->depth_write);
    for (size_t i = 0; (moves || batch->depth_test) && i < batch->quad_count; i++) {
        qp_quad *quad = &quads[batch->first_quad + i];
        qp_point displacement = generate_displacement(self, quad);
        if (!moves)
            displacement.x = displacement.y = 0;
        if (!batch->depth_test)
            displacement.z = 0;
        displace_point(&quad->origin, displacement);
        displace_point(&quad->across, displacement);
        displace_point(&quad->down, displacement);
    }
}

static qp_status draw_displaced_list(qp_renderer *renderer, const qp_draw_list *list)
{
    displacement_filter *self = (displacement_filter *)renderer;
    qp_quad *quads = qh_alloc(list->quad_count, sizeof *quads);
    for (size_t i = 0; i < list->quad_count; i++)
        quads[i] = list->quads[i];
    for (size_t i = 0; i < list->batch_count; i++)
        displace_batch(self, &list->batches[i], quads);
    qp_draw_list displaced_list = *list;
    displaced_list.quads = quads;
    displaced_list.repeated_quads = nullptr;
    const qp_status status = qh_filter_forward_list(&self->filter, &displaced_list);
    free(quads);
    return status;
}

// Each face moves on its own, because at a silhouette a back face may win the depth test.
static void displace_cube_view(qh_draw_list_filter *filter, const qh_cube_item *cube, int face,
                               qp_view *view)
{
    const qp_quad quad = qh_cube_project_face(view, cube, face);
    qp_point displacement = generate_displacement((displacement_filter *)filter, &quad);
    displacement.x *= 2 / (float)view->width_px;
    displacement.y *= 2 / (float)view->height_px;
    for (size_t first = 0; first < QH_COUNT(view->projection); first += 4) {
        qp_point column;
        memcpy(&column, &view->projection[first], sizeof column);
        displace_point(&column, displacement);
        memcpy(&view->projection[first], &column, sizeof column);
    }
}

static bool has_alternative_color(const qh_edge_colors *edge_colors, size_t pixel_index,
                                  qp_color color, int max_delta)
{
    for (uint32_t index = edge_colors->first_indices[pixel_index]; index;
         index = edge_colors->colors.items[index - 1].next)
        if (qh_compute_color_delta(edge_colors->colors.items[index - 1].color, color) <= max_delta)
            return true;
    return false;
}

static void add_flipped_pixels(qh_edge_colors *edge_colors, const qh_image *image)
{
    const qp_color *undisplaced_pixels = edge_colors->undisplaced_image.pixels;
    for (size_t i = 0; i < qh_image_get_pixel_count(image); i++) {
        const qp_color color = image->pixels[i];
        if (qh_is_same_color(color, undisplaced_pixels[i]) ||
            qh_compute_color_delta(color, undisplaced_pixels[i]) < MIN_FLIP_DELTA ||
            has_alternative_color(edge_colors, i, color, 0))
            continue;
        *qh_array_push(&edge_colors->colors) =
            (qh_edge_color){color, edge_colors->first_indices[i]};
        edge_colors->first_indices[i] = (uint32_t)edge_colors->colors.count;
    }
}

static bool needs_rendering(const qh_edge_colors *edge_colors,
                            const qh_pixel_mismatch_list *mismatches)
{
    for (size_t i = 0; !edge_colors->is_complete && i < mismatches->count; i++)
        if (!qh_edge_colors_explain_mismatch(edge_colors, &mismatches->items[i]))
            return true;
    return false;
}

// Takes ownership of `image`.
static void add_rendering(qh_edge_colors *edge_colors, qh_image image)
{
    if (edge_colors->rendering_count++ == 0) {
        edge_colors->undisplaced_image = image;
        edge_colors->first_indices = qh_alloc(qh_image_get_pixel_count(&image), sizeof(uint32_t));
        return;
    }
    add_flipped_pixels(edge_colors, &image);
    qh_image_free(&image);
}

bool qh_edge_colors_collect(qh_edge_colors *edge_colors, qh_render_context *context,
                            const qh_scene *scene, const qh_pixel_mismatch_list *mismatches,
                            qh_error *error)
{
    if (!needs_rendering(edge_colors, mismatches))
        return true;
    displacement_filter displacer = {
        .filter = {.renderer.draw = draw_displaced_list, .adjust_cube_view = displace_cube_view}};
    const qh_render_options options = {
        .atlas.strategy = QP_STRATEGY_SHELF, .filter = &displacer.filter, .no_preload = true};
    qh_scene_renderer renderer;
    bool ok = qh_scene_renderer_init(&renderer, context, scene, &options, error);
    while (ok && needs_rendering(edge_colors, mismatches)) {
        qh_image image;
        displacer.seed = edge_colors->rendering_count;
        ok = qh_scene_renderer_render_image(&renderer, scene->frames.count - 1, &image, error);
        if (ok)
            add_rendering(edge_colors, image);
        else
            qh_image_free(&image);
        edge_colors->is_complete =
            !displacer.has_hard_edges || displacer.seed == DISPLACED_RENDERING_COUNT;
    }
    qh_scene_renderer_free(&renderer);
    return ok;
}

void qh_edge_colors_free(qh_edge_colors *edge_colors)
{
    qh_image_free(&edge_colors->undisplaced_image);
    free(edge_colors->first_indices);
    free(edge_colors->colors.items);
}

static bool is_possible_color(const qh_edge_colors *edge_colors, const qh_pixel_mismatch *mismatch,
                              qp_color color)
{
    const qp_color undisplaced_color = edge_colors->undisplaced_image.pixels[mismatch->pixel_index];
    return qh_compute_color_delta(undisplaced_color, color) <= mismatch->max_delta ||
           has_alternative_color(edge_colors, mismatch->pixel_index, color, mismatch->max_delta);
}

// Both colors must be possible on the edge. If only `expected` had to be, a wrong `actual` would be
// excused by the correct renderings that the edge colors come from.
bool qh_edge_colors_explain_mismatch(const qh_edge_colors *edge_colors,
                                     const qh_pixel_mismatch *mismatch)
{
    return edge_colors->first_indices && edge_colors->first_indices[mismatch->pixel_index] &&
           is_possible_color(edge_colors, mismatch, mismatch->expected) &&
           is_possible_color(edge_colors, mismatch, mismatch->actual);
}
