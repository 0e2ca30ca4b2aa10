#include "draw/sprites.h"
#include "draw/composite.h"
#include "font/font.h"
#include "raster/blend.h"

/// Elements above these sizes in the view get quads of their own. They are so few that their quads
/// cost little, and GL draws them faster than the CPU copies or filters them.
static const float MAX_SIZE_PX[QP_SAMPLING_COUNT] = {[QP_SAMPLING_ALIGNED] = 64,
                                                     [QP_SAMPLING_NEAREST] = 1024,
                                                     [QP_SAMPLING_BILINEAR] = 1024,
                                                     [QP_SAMPLING_DISTANCE] = 288};
/// A box is composed if it fits a square of this size, or if it is no taller than a line of text.
/// Tall rules would cross the wide ones, and a tile would have to cover each cell of their grid.
static constexpr float MAX_BOX_PX = 128;

/// The state of the conversion of one command.
typedef struct sprite_writer {
    qp_sprite_converter *converter;
    const qp_frame *frame;
    const qp_draw_command *command;
    bool tint_rgba;
    qp_sprite sprite; ///< The fields that all sprites of the command share.
} sprite_writer;

static bool has_hard_edges(const qp_draw_command *command)
{
    return command->clipped || command->sampling == QP_SAMPLING_NEAREST;
}

bool qp_should_compose_command(const qp_draw_command *command)
{
    const qp_point u = command->x_axis, v = command->y_axis;
    const qp_raster_params *raster = &command->paint.raster;
    const float max_size_px = MAX_SIZE_PX[command->sampling], w = command->origin.w;
    const float scale = fabsf(u.x) + fabsf(u.y) + fabsf(v.x) + fabsf(v.y);
    if (command->writes_depth || !(w > 0 && u.z == 0 && u.w == 0 && v.z == 0 && v.w == 0))
        return false;
    if (command->sampling == QP_SAMPLING_ALIGNED && qp_command_is_box(command))
        return command->clip.bottom <= max_size_px ||
               (command->clip.right <= MAX_BOX_PX && command->clip.bottom <= MAX_BOX_PX);
    // GL decides which pixels a slanted hard edge covers, because that depends on its rounding.
    if (has_hard_edges(command) && (u.y != 0 || v.x != 0))
        return false;
    const float size = qp_command_is_box(command) ? (command->clip.right + command->clip.bottom) / 2
                       : raster->outline_px > raster->size_px ? raster->outline_px
                                                              : raster->size_px;
    return size * scale <= 2 * max_size_px * w && max_size_px > 0;
}

bool qp_should_compose_pass(const qp_frame *frame, const qp_translucent_pass *pass)
{
    // A composite of pixels has its own rounding of hard edges, which all strategies must share.
    const qp_draw_command *commands = frame->commands.items + pass->first_command;
    for (size_t i = 0; i < pass->command_count; i++)
        if (!qp_should_compose_command(&commands[i]) ||
            (!pass->has_texel_space && has_hard_edges(&commands[i])))
            return false;
    return true;
}

void qp_sprite_converter_clear(qp_sprite_converter *converter)
{
    qp_sprite_list list = converter->list;
    list.sprites.count = list.filters.count = list.group_count = 0;
    *converter =
        (qp_sprite_converter){converter->bitmap_cache, converter->overlap_cache, .list = list};
}

static void select_strike(qp_sprite_converter *converter, const qp_draw_command *command)
{
    if (qp_raster_params_equal(&converter->strike_params, &command->paint.raster) &&
        converter->strike_sampling == command->sampling)
        return;
    converter->strike_params = command->paint.raster;
    converter->strike_sampling = command->sampling;
    converter->strike = qp_make_strike(command->paint.raster, command->sampling);
    converter->tint_rgba = qp_font_get_baked_info(command->paint.raster.font).is_tinted;
}

/// Stores the image of `glyph` in `*out`, or NULL if it has no ink.
static QP_INLINE qp_status get_bitmap(qp_sprite_converter *converter, qp_glyph_instance glyph,
                                      const qp_cached_bitmap **out)
{
    qp_bitmap_cache *cache = converter->bitmap_cache;
    uint32_t index = 0;
    QP_TRY(qp_bitmap_cache_get_glyph(cache, &converter->strike, glyph.glyph_id,
                                     qp_glyph_instance_get_phase(glyph), &index));
    const qp_cached_bitmap *bitmap = &cache->bitmaps.items[index];
    *out = bitmap->image.has_ink ? bitmap : nullptr;
    return QP_OK;
}

/// Only the alpha of a command's color multiplies a color glyph, unless its font is tinted.
static QP_INLINE qp_color get_tint(const sprite_writer *writer, const qp_glyph_instance *glyph,
                                   qp_texel_format format)
{
    const qp_color tint = writer->command->has_glyph_colors ? glyph->color : writer->sprite.tint;
    return format == QP_TEXEL_RGBA && !writer->tint_rgba
               ? (qp_color){tint.a, tint.a, tint.a, tint.a}
               : tint;
}

/// Returns the pixels that the clip rectangle of a pixel-aligned `command` covers.
static qp_ibox get_aligned_clip(const qp_draw_command *command, bool is_box)
{
    const qp_fbox clip = command->clip;
    const qp_ibox box = {is_box ? 0 : (int)clip.left, is_box ? 0 : (int)clip.top, (int)clip.right,
                         (int)clip.bottom};
    return qp_ibox_translate(box, (int)command->origin.x, (int)command->origin.y);
}

static qp_status add_aligned_glyphs(const sprite_writer *writer)
{
    const qp_draw_command *command = writer->command;
    qp_sprite_converter *converter = writer->converter;
    const int origin_x = (int)command->origin.x, origin_y = (int)command->origin.y;
    const qp_ibox clip = get_aligned_clip(command, false);
    const qp_glyph_instance *glyphs = writer->frame->glyphs.items + command->first_glyph;
    qp_sprite *restrict sprite = converter->list.sprites.items + converter->list.sprites.count;
    size_t glyph_count = 0;
    for (const qp_glyph_instance *glyph = glyphs, *end = glyph + command->glyph_count; glyph < end;
         glyph++) {
        const qp_cached_bitmap *bitmap = nullptr;
        QP_TRY(get_bitmap(converter, *glyph, &bitmap));
        if (!bitmap)
            continue;
        glyph_count++;
        const qp_image_info *image = &bitmap->image;
        const int x = origin_x + qp_glyph_instance_get_x_px(*glyph) + image->left;
        const int y = origin_y + glyph->y_px + image->top;
        const qp_ibox box =
            qp_ibox_intersect((qp_ibox){x, y, x + image->width, y + image->height}, clip);
        *sprite = writer->sprite;
        qp_sprite_set_bounds(sprite, box);
        sprite->source = (uint32_t)bitmap->offset + (uint32_t)(box.top - y) * bitmap->stride +
                         (uint32_t)(box.left - x) * image->format;
        sprite->stride = bitmap->stride;
        sprite->tint = get_tint(writer, glyph, image->format);
        sprite->kind = (qp_sprite_kind)image->format;
        sprite += !qp_ibox_is_empty(box);
    }
    converter->list.sprites.count = (size_t)(sprite - converter->list.sprites.items);
    converter->glyph_count += glyph_count;
    return QP_OK;
}

/// Returns how many of `pixel_count` pixel centers lie before `edge`, which may be NaN.
static QP_INLINE int count_centers_before(double edge, int pixel_count)
{
    return edge > 0 ? (int)(edge < pixel_count ? edge + 0.5 : pixel_count) : 0;
}

/// Adds the part `quad` of an image whose top left corner is at (`x`, `y`). Both are in the texel
/// space of the command. `bitmap` is NULL for a box.
static QP_INLINE void add_filtered_sprite(const sprite_writer *writer,
                                          const qp_cached_bitmap *bitmap, qp_color tint, double x,
                                          double y, qp_dbox quad)
{
    const qp_draw_command *command = writer->command;
    // As in GL, a pixel center on an edge belongs to the quad that lies to its right or above it.
    constexpr double TIE_BIAS_PX = 1e-5;
    const double inverse_w = 1 / (double)command->origin.w;
    const qp_dvec2 origin = {command->origin.x * inverse_w, command->origin.y * inverse_w};
    const double ux = command->x_axis.x * inverse_w, uy = command->x_axis.y * inverse_w;
    const double vx = command->y_axis.x * inverse_w, vy = command->y_axis.y * inverse_w;
    const double u = (quad.left + quad.right) / 2, v = (quad.top + quad.bottom) / 2;
    const double center_x = origin.x + u * ux + v * vx - TIE_BIAS_PX;
    const double center_y = origin.y + u * uy + v * vy + TIE_BIAS_PX;
    const double extent_x = (quad.right - u) * fabs(ux) + (quad.bottom - v) * fabs(vx);
    const double extent_y = (quad.right - u) * fabs(uy) + (quad.bottom - v) * fabs(vy);
    const qp_view *view = &writer->frame->view;
    const qp_ibox box = {count_centers_before(center_x - extent_x, view->width_px),
                         count_centers_before(center_y - extent_y, view->height_px),
                         count_centers_before(center_x + extent_x, view->width_px),
                         count_centers_before(center_y + extent_y, view->height_px)};
    const double scale = 1 / (ux * vy - uy * vx);
    if (qp_dbox_is_empty(quad) || qp_ibox_is_empty(box) || !isfinite(scale))
        return;

    // The map starts at the sprite's corner, so a move by whole pixels does not change it.
    const double dx = box.left - origin.x, dy = box.top - origin.y;
    quad = qp_dbox_translate(quad, -x, -y);
    const qp_image_info image =
        bitmap ? bitmap->image : (qp_image_info){.format = QP_TEXEL_COVERAGE};
    qp_sprite_list *list = &writer->converter->list;
    qp_sprite *sprite = &qp_array_push(&list->sprites);
    *sprite = writer->sprite;
    qp_sprite_set_bounds(sprite, box);
    sprite->source = (uint32_t)list->filters.count;
    sprite->tint = tint;
    sprite->kind = QP_SPRITE_FILTERED;
    qp_array_push(&list->filters) = (qp_sprite_filter){
        .map = {{vy * scale, -vx * scale, (dx * vy - dy * vx) * scale - x},
                {-uy * scale, ux * scale, (dy * ux - dx * uy) * scale - y},
                {0, 0, 1}},
        .offset = bitmap ? (uint32_t)bitmap->offset : 0,
        .stride = bitmap ? bitmap->stride : 0,
        .width = image.width,
        .height = image.height,
        .format = image.format,
        .sampling = command->sampling,
        .edge = command->paint.edge,
        .quad = {(float)quad.left, (float)quad.top, (float)quad.right, (float)quad.bottom}};
}

static qp_status add_filtered_glyphs(const sprite_writer *writer)
{
    const qp_draw_command *command = writer->command;
    const qp_glyph_instance *glyphs = writer->frame->glyphs.items + command->first_glyph;
    for (size_t i = 0; i < command->glyph_count; i++) {
        const qp_cached_bitmap *bitmap = nullptr;
        QP_TRY(get_bitmap(writer->converter, glyphs[i], &bitmap));
        if (!bitmap)
            continue;
        writer->converter->glyph_count++;
        const double x = qp_glyph_instance_get_x_px(glyphs[i]) + bitmap->image.left;
        const double y = glyphs[i].y_px + bitmap->image.top;
        const qp_dbox quad =
            qp_dbox_expand((qp_dbox){x, y, x + bitmap->image.width, y + bitmap->image.height},
                           command->paint.margin);
        add_filtered_sprite(writer, bitmap, get_tint(writer, &glyphs[i], bitmap->image.format), x,
                            y, qp_dbox_intersect(quad, qp_dbox_from_fbox(command->clip)));
    }
    return QP_OK;
}

static qp_status add_sprites(sprite_writer *writer)
{
    const qp_draw_command *command = writer->command;
    qp_sprite_list *list = &writer->converter->list;
    const bool is_aligned = command->sampling == QP_SAMPLING_ALIGNED;
    const size_t element_count = qp_command_count_elements(command);
    QP_TRY(qp_array_reserve(writer->frame->ctx, &list->sprites, element_count));
    QP_TRY(qp_array_reserve(writer->frame->ctx, &list->filters, is_aligned ? 0 : element_count));
    if (!qp_command_is_box(command)) {
        select_strike(writer->converter, command);
        writer->tint_rgba = writer->converter->tint_rgba;
        return is_aligned ? add_aligned_glyphs(writer) : add_filtered_glyphs(writer);
    }
    if (is_aligned) {
        qp_array_push(&list->sprites) = writer->sprite;
        qp_sprite_set_bounds(&qp_array_last(&list->sprites), get_aligned_clip(command, true));
    } else {
        const qp_dbox box = {0, 0, command->clip.right, command->clip.bottom};
        add_filtered_sprite(writer, nullptr, writer->sprite.tint, 0, 0,
                            qp_dbox_expand(box, command->paint.margin));
    }
    return QP_OK;
}

qp_status qp_sprite_converter_add_command(qp_sprite_converter *converter, const qp_frame *frame,
                                          const qp_draw_command *command)
{
    return add_sprites(
        &(sprite_writer){converter, frame, command, .sprite = {.tint = command->paint.color}});
}

static qp_status add_composite(qp_sprite_converter *converter, const qp_frame *frame,
                               const qp_pass_grid *grid, const qp_overlap_component *component)
{
    const qp_composite composite = qp_make_composite(grid, converter->overlap_cache, component);
    uint32_t index = 0;
    QP_TRY(qp_composite_get_bitmap(&composite, &index));
    QP_TRY(qp_array_reserve(frame->ctx, &converter->list.sprites, 1));
    QP_TRY(qp_array_reserve(frame->ctx, &converter->list.filters, 1));
    const qp_cached_bitmap *bitmap = &converter->bitmap_cache->bitmaps.items[index];
    const qp_draw_command command =
        qp_composite_make_command(&composite, &frame->view, component->bounds);
    const sprite_writer writer = {converter, frame, &command, .sprite = {}};
    const qp_dbox image_box = {0, 0, bitmap->image.width, bitmap->image.height};
    add_filtered_sprite(&writer, bitmap, composite.color, 0, 0,
                        qp_dbox_expand(image_box, command.paint.margin));
    converter->glyph_count += component->glyph_count;
    return QP_OK;
}

/// Adds a pass whose overlapping glyphs are combined before they are filtered.
static qp_status add_texel_space_pass(qp_sprite_converter *converter, const qp_frame *frame,
                                      const qp_pass_grid *grid, qp_pass_overlaps overlaps)
{
    qp_pass_iterator iterator = {converter->overlap_cache, grid, .remaining_overlaps = overlaps};
    for (qp_pass_step step; qp_pass_iterator_get_next(&iterator, &step);) {
        qp_draw_command part = *step.command;
        part.first_glyph += step.first_element;
        part.glyph_count = step.end_element - step.first_element;
        if (part.glyph_count > 0)
            QP_TRY(qp_sprite_converter_add_command(converter, frame, &part));
        if (step.component)
            QP_TRY(add_composite(converter, frame, grid, step.component));
    }
    return QP_OK;
}

qp_status qp_sprite_converter_add_pass(qp_sprite_converter *converter, const qp_frame *frame,
                                       const qp_translucent_pass *pass)
{
    if (pass->has_texel_space) {
        const qp_pass_grid grid = qp_make_pass_grid(frame, pass, converter->bitmap_cache, true);
        qp_pass_overlaps overlaps;
        QP_TRY(
            qp_overlap_cache_get_overlaps(frame->ctx, converter->overlap_cache, &grid, &overlaps));
        if (overlaps.max_component_size <=
            qp_get_max_composite_size(converter->bitmap_cache->env.traits))
            return add_texel_space_pass(converter, frame, &grid, overlaps);
    }
    const bool is_fade = pass->opacity < UINT8_MAX;
    const uint32_t pass_id = ++converter->list.group_count;
    sprite_writer writer = {converter, frame,
                            .sprite = {.group = {is_fade ? 0 : pass_id, is_fade ? pass_id : 0},
                                       .fade_opacity = is_fade ? pass->opacity : 0}};
    const qp_pass_entry *entries = frame->pass_entries.items + pass->first_entry;
    for (uint32_t i = 0, shape_number = 0; i < pass->command_count; i++) {
        if (entries[i].shape_number != shape_number) {
            shape_number = entries[i].shape_number;
            writer.sprite.group.shape_id = shape_number ? ++converter->list.group_count : 0;
        }
        writer.command = &frame->commands.items[pass->first_command + i];
        writer.sprite.tint = qp_premultiply_color(entries[i].color);
        QP_TRY(add_sprites(&writer));
    }
    return QP_OK;
}
