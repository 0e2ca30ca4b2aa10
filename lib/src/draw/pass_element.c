#include "draw/pass_element.h"

#include <string.h>

/// The limit of a grid is the view, extended to multiples of this size. Moving a pass thus rarely
/// changes the limit, which is part of its key.
static constexpr int LIMIT_GRANULARITY_PX = 512;
static constexpr int MAX_TEXEL_COORDINATE = 1 << 29;
static const qp_ibox TEXEL_RANGE = {-MAX_TEXEL_COORDINATE, -MAX_TEXEL_COORDINATE,
                                    MAX_TEXEL_COORDINATE, MAX_TEXEL_COORDINATE};
static const qp_fbox NO_CLIP = {-INFINITY, -INFINITY, INFINITY, INFINITY};

/// The transform to the grid, and the shading, of a command that is not aligned.
typedef struct grid_filter {
    float x_axis[3], y_axis[3], origin[3]; ///< Each vector has x, y and w components.
    qp_field_edge edge;
    float margin;
} grid_filter;

/// A command on the grid. It has no padding, and is hashed as bytes.
typedef struct grid_command {
    qp_key strike_key;
    qp_fbox clip;
    qp_vec2 origin; ///< In an aligned command, this point and the edges of `clip` are integers.
    uint32_t glyph_count;
    qp_sampling sampling;
    grid_filter filter; ///< The filter is zero in an aligned command.
} grid_command;

static int round_down_to_limit(int coordinate)
{
    return coordinate & -LIMIT_GRANULARITY_PX;
}

qp_pass_grid qp_make_pass_grid(const qp_frame *frame, const qp_translucent_pass *pass,
                               qp_bitmap_cache *bitmap_cache, bool is_texel_space)
{
    return (qp_pass_grid){bitmap_cache,
                          pass,
                          frame->commands.items + pass->first_command,
                          frame->pass_entries.items + pass->first_entry,
                          frame,
                          is_texel_space,
                          {round_down_to_limit(-pass->anchor_x),
                           round_down_to_limit(-pass->anchor_y),
                           -round_down_to_limit(pass->anchor_x - frame->view.width_px),
                           -round_down_to_limit(pass->anchor_y - frame->view.height_px)}};
}

static const qp_glyph_instance *get_glyphs(const qp_pass_grid *grid, uint32_t command_index)
{
    return grid->frame->glyphs.items + grid->commands[command_index].first_glyph;
}

static qp_strike make_command_strike(const qp_draw_command *command)
{
    return qp_make_strike(command->paint.raster, command->sampling);
}

static QP_INLINE grid_command make_grid_command(const qp_pass_grid *grid, uint32_t index)
{
    const qp_draw_command *command = &grid->commands[index];
    const qp_pass_entry *entry = &grid->entries[index];
    const bool is_box = qp_command_is_box(command);
    grid_command result = {
        .strike_key = is_box ? (qp_key){} : make_command_strike(command).key,
        .clip = is_box || grid->pass->is_clipped ? command->clip : NO_CLIP,
        .origin = grid->is_texel_space ? entry->texel_offset : entry->anchor_offset,
        .glyph_count = command->glyph_count,
        .sampling = grid->is_texel_space ? QP_SAMPLING_ALIGNED : command->sampling};
    if (result.sampling == QP_SAMPLING_ALIGNED)
        return result;
    const float anchor_x = (float)grid->pass->anchor_x, anchor_y = (float)grid->pass->anchor_y;
    const qp_point u = command->x_axis, v = command->y_axis;
    result.filter = (grid_filter){{u.x - anchor_x * u.w, u.y - anchor_y * u.w, u.w},
                                  {v.x - anchor_x * v.w, v.y - anchor_y * v.w, v.w},
                                  {result.origin.x, result.origin.y, command->origin.w},
                                  command->paint.edge,
                                  command->paint.margin};
    return result;
}

qp_status qp_pass_grid_compute_key(const qp_pass_grid *grid, qp_hash_input *scratch, qp_key *out)
{
    bool has_filters = false;
    scratch->count = 0;
    for (uint32_t i = 0; i < grid->pass->command_count; i++) {
        const grid_command command = make_grid_command(grid, i);
        const size_t glyph_bytes = command.glyph_count * sizeof(qp_glyph_instance);
        QP_TRY(qp_array_reserve(grid->frame->ctx, scratch,
                                sizeof command + glyph_bytes + sizeof grid->limit));
        qp_hash_input_append(scratch, &command, offsetof(grid_command, filter));
        has_filters |= command.sampling != QP_SAMPLING_ALIGNED;
        if (command.sampling != QP_SAMPLING_ALIGNED)
            qp_hash_input_append(scratch, &command.filter, sizeof command.filter);
        if (glyph_bytes > 0)
            qp_hash_input_append(scratch, get_glyphs(grid, i), glyph_bytes);
    }
    if (has_filters)
        qp_hash_input_append(scratch, &grid->limit, sizeof grid->limit);
    *out = qp_hash_bytes(scratch->items, scratch->count);
    return QP_OK;
}

static void compute_cross_product(const double a[3], const double b[3], double factor,
                                  double out[3])
{
    for (int i = 0; i < 3; i++)
        out[i] = (a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]) * factor;
}

/// Computes the inverse of the transform of `filter`, with the origin of texel space moved to
/// (`x`, `y`). Returns false if the transform is singular.
static bool invert_transform(const grid_filter *filter, double x, double y, qp_texel_map *out)
{
    double u[3], v[3], origin[3];
    for (int i = 0; i < 3; i++) {
        u[i] = filter->x_axis[i];
        v[i] = filter->y_axis[i];
        origin[i] = filter->origin[i] + x * u[i] + y * v[i];
    }
    compute_cross_product(u, v, 1, out->w);
    const double factor =
        1 / (out->w[0] * origin[0] + out->w[1] * origin[1] + out->w[2] * origin[2]);
    compute_cross_product(v, origin, factor, out->u);
    compute_cross_product(origin, u, factor, out->v);
    compute_cross_product(u, v, factor, out->w);
    return isfinite(factor);
}

/// Returns the bounding box on the grid of `quad`, which is in the texel space of `filter`.
static qp_dbox project_quad(const grid_filter *filter, qp_dbox quad)
{
    qp_dbox bounds = QP_EMPTY_DBOX;
    int behind_eye_count = 0;
    for (int corner = 0; corner < 4; corner++) {
        const double u = corner & 1 ? quad.right : quad.left;
        const double v = corner & 2 ? quad.bottom : quad.top;
        double point[3];
        for (int i = 0; i < 3; i++)
            point[i] = filter->origin[i] + u * filter->x_axis[i] + v * filter->y_axis[i];
        behind_eye_count += !(point[2] > 0);
        const double x = point[0] / point[2], y = point[1] / point[2];
        bounds = qp_dbox_add_point(bounds, (qp_dvec2){x, y});
    }
    if (behind_eye_count == 4)
        return (qp_dbox){};
    return behind_eye_count ? (qp_dbox){-INFINITY, -INFINITY, INFINITY, INFINITY} : bounds;
}

/// Returns the texels of `limit` whose centers lie in `box`.
static qp_ibox round_to_texels(qp_ibox limit, qp_dbox box)
{
    box = qp_dbox_intersect(box, (qp_dbox){limit.left, limit.top, limit.right, limit.bottom});
    if (qp_dbox_is_empty(box))
        return (qp_ibox){};
    return (qp_ibox){(int)qp_round_half_up(box.left), (int)qp_round_half_up(box.top),
                     (int)qp_round_half_up(box.right), (int)qp_round_half_up(box.bottom)};
}

/// Completes and appends `element`, whose image covers `image_box` in the texel space of `command`,
/// unless it is invisible.
static void add_filtered_element(const qp_pass_grid *grid, const grid_command *command,
                                 qp_dbox image_box, qp_pass_element element, qp_element_list *list)
{
    qp_dbox quad = qp_dbox_expand(image_box, command->filter.margin);
    if (command->glyph_count > 0)
        quad = qp_dbox_intersect(quad, qp_dbox_from_fbox(command->clip));
    element.geometry.bounds = round_to_texels(grid->limit, project_quad(&command->filter, quad));
    qp_element_filter *filter = &list->filters.items[list->filters.count];
    if (qp_dbox_is_empty(quad) || qp_ibox_is_empty(element.geometry.bounds) ||
        !invert_transform(&command->filter, image_box.left, image_box.top, &filter->map))
        return;
    quad = qp_dbox_translate(quad, -image_box.left, -image_box.top);
    filter->quad =
        (qp_fbox){(float)quad.left, (float)quad.top, (float)quad.right, (float)quad.bottom};
    filter->edge = command->filter.edge;
    filter->sampling = command->sampling;
    element.filter_index = (uint32_t)list->filters.count++;
    qp_array_push(&list->elements) = element;
}

/// Returns the texels of `grid` that the clip rectangle of the aligned `command` covers.
static qp_ibox get_aligned_clip(const qp_pass_grid *grid, const grid_command *command)
{
    if (command->glyph_count > 0 && !grid->pass->is_clipped)
        return TEXEL_RANGE;
    return round_to_texels(TEXEL_RANGE, qp_dbox_translate(qp_dbox_from_fbox(command->clip),
                                                          command->origin.x, command->origin.y));
}

static void add_box(const qp_pass_grid *grid, const grid_command *command, qp_element_id id,
                    qp_element_list *list)
{
    qp_pass_element box = {{}, id, QP_NONE, QP_NONE, QP_TEXEL_COVERAGE};
    if (command->sampling != QP_SAMPLING_ALIGNED) {
        add_filtered_element(grid, command, qp_dbox_from_fbox(command->clip), box, list);
        return;
    }
    const qp_ibox bounds = get_aligned_clip(grid, command);
    box.geometry = (qp_element_geometry){{}, bounds, bounds.left, bounds.top};
    if (!qp_ibox_is_empty(bounds))
        qp_array_push(&list->elements) = box;
}

/// Stores in `*index` the index of the image of the glyph `id` in the bitmap cache.
static qp_status load_image(const qp_pass_grid *grid, qp_element_id id, uint32_t *index)
{
    const qp_strike strike = make_command_strike(&grid->commands[id.command_index]);
    const qp_glyph_instance glyph = get_glyphs(grid, id.command_index)[id.glyph_index];
    return qp_bitmap_cache_get_glyph(grid->bitmap_cache, &strike, glyph.glyph_id,
                                     qp_glyph_instance_get_phase(glyph), index);
}

/// The caller passes a constant `is_aligned`, so that each kind of command gets its own loop.
static QP_INLINE qp_status add_glyphs(const qp_pass_grid *grid, const grid_command *command,
                                      bool is_aligned, qp_element_id id, uint32_t glyph_count,
                                      qp_element_list *restrict list)
{
    qp_bitmap_cache *cache = grid->bitmap_cache;
    const qp_glyph_instance *glyphs = get_glyphs(grid, id.command_index);
    const qp_strike strike = {.key = command->strike_key};
    const qp_ibox clip = is_aligned ? get_aligned_clip(grid, command) : (qp_ibox){};
    const int origin_x = is_aligned ? (int)command->origin.x : 0;
    const int origin_y = is_aligned ? (int)command->origin.y : 0;
    for (const uint32_t end = id.glyph_index + glyph_count; id.glyph_index < end;
         id.glyph_index++) {
        const qp_glyph_instance glyph = glyphs[id.glyph_index];
        const qp_key key = qp_glyph_instance_make_key(glyph, &strike);
        uint32_t index = qp_table_find(&cache->by_key, key);
        if (index == QP_NONE) {
            uint32_t loaded_index = 0;
            qp_bitmap_cache_clear_if_full(cache);
            QP_TRY(load_image(grid, id, &loaded_index));
            index = loaded_index;
        }
        const qp_image_info *image = &cache->bitmaps.items[index].image;
        const int x = origin_x + qp_glyph_instance_get_x_px(glyph) + image->left;
        const int y = origin_y + glyph.y_px + image->top;
        if (is_aligned) {
            const qp_ibox bounds =
                qp_ibox_intersect((qp_ibox){x, y, x + image->width, y + image->height}, clip);
            if (!qp_ibox_is_empty(bounds))
                qp_array_push(&list->elements) =
                    (qp_pass_element){{key, bounds, x, y}, id, index, QP_NONE, image->format};
        } else if (image->has_ink) {
            const bool is_curve_table = command->sampling == QP_SAMPLING_CURVES;
            const qp_dbox size = {0, 0, is_curve_table ? image->ink_width : image->width,
                                  is_curve_table ? image->ink_height : image->height};
            const qp_pass_element element = {{.image_key = key},
                                             id,
                                             index,
                                             .format = is_curve_table ? QP_TEXEL_COVERAGE
                                                                      : image->format};
            add_filtered_element(grid, command, qp_dbox_translate(size, x, y), element, list);
        }
    }
    return QP_OK;
}

qp_status qp_pass_grid_add_elements(const qp_pass_grid *grid, qp_element_id first,
                                    uint32_t element_count, qp_element_list *list)
{
    const grid_command command = make_grid_command(grid, first.command_index);
    if (command.glyph_count == 0) {
        add_box(grid, &command, first, list);
        return QP_OK;
    }
    return command.sampling == QP_SAMPLING_ALIGNED
               ? add_glyphs(grid, &command, true, first, element_count, list)
               : add_glyphs(grid, &command, false, first, element_count, list);
}

qp_status qp_pass_grid_reload_images(const qp_pass_grid *grid, qp_pass_element *a,
                                     qp_pass_element *b)
{
    qp_bitmap_cache_clear_if_full(grid->bitmap_cache);
    if (a->bitmap_index != QP_NONE)
        QP_TRY(load_image(grid, a->id, &a->bitmap_index));
    return b->bitmap_index != QP_NONE ? load_image(grid, b->id, &b->bitmap_index) : QP_OK;
}

qp_bitmap qp_element_sampler_sample_strip(const qp_element_sampler *sampler, qp_ibox strip,
                                          uint8_t *buffer)
{
    const qp_element_filter *filter = sampler->filter;
    if (!filter && sampler->image.texels)
        return qp_element_sampler_crop_image(sampler, strip);
    const qp_texel_format format = sampler->element->format;
    const int width = strip.right - strip.left, height = strip.bottom - strip.top;
    const size_t stride = (size_t)width * format;
    if (filter)
        qp_sampler_sample_box(&(qp_sampler){sampler->image, (qp_sampling)filter->sampling,
                                            filter->edge, filter->quad},
                              &filter->map, strip, buffer, stride);
    else
        memset(buffer, UINT8_MAX, stride * (size_t)height);
    return (qp_bitmap){format, width, height, .stride = (ptrdiff_t)stride, .texels = buffer};
}

/// Limits a depth that lies far outside the view frustum, so that a quad's corners stay finite.
static float limit_depth(double depth)
{
    constexpr double MAX_DEPTH = 1e20;
    return (float)fmin(fmax(depth, -MAX_DEPTH), MAX_DEPTH);
}

qp_depth_plane qp_pass_grid_compute_depth_plane(const qp_pass_grid *grid, uint32_t command_index,
                                                int x, int y)
{
    const qp_draw_command *command = &grid->commands[command_index];
    const qp_point u = command->x_axis, v = command->y_axis, origin = command->origin;
    if (u.z == 0 && u.w == 0 && v.z == 0 && v.w == 0)
        return (qp_depth_plane){.depth = limit_depth((double)origin.z / origin.w)};
    const grid_command transform = make_grid_command(grid, command_index);
    qp_texel_map map;
    invert_transform(&transform.filter, 0, 0, &map);
    double plane[3];
    for (int i = 0; i < 3; i++)
        plane[i] = map.u[i] * u.z + map.v[i] * v.z + map.w[i] * origin.z;
    return (qp_depth_plane){limit_depth(plane[0] * x + plane[1] * y + plane[2]),
                            limit_depth(plane[0]), limit_depth(plane[1])};
}
