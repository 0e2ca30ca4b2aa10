#include "render/texture_recorder.h"

#include "support/files.h"
#include "support/image/png_file.h"

#include <string.h>

static size_t get_texel_offset(const qp_texture *desc, int page, int x, int y)
{
    return (((size_t)page * (size_t)desc->height + (size_t)y) * (size_t)desc->width + (size_t)x) *
           desc->format;
}

static void release_textures(qh_texture_recorder *recorder)
{
    for (size_t i = 0; i < recorder->textures.count; i++)
        free(recorder->textures.items[i].texels);
    recorder->textures.count = 0;
}

static void resize_texture(qh_texture_recorder *recorder, const qp_texture *desc)
{
    while (recorder->textures.count <= desc->id)
        *qh_array_push(&recorder->textures) = (qh_recorded_texture){};
    qh_recorded_texture *texture = &recorder->textures.items[desc->id];
    texture->desc = *desc;
    if (desc->pages == 0) {
        free(texture->texels);
        *texture = (qh_recorded_texture){.desc = *desc};
    }
}

// Most of a large page is never used, so the copy grows with the uploads.
static void ensure_texel_bytes(qh_recorded_texture *texture, size_t size)
{
    if (size <= texture->size)
        return;
    texture->texels = qh_realloc(texture->texels, size, 1);
    memset(texture->texels + texture->size, 0, size - texture->size);
    texture->size = size;
}

static void copy_upload(const qh_texture_recorder *recorder, const qp_upload *upload)
{
    qh_recorded_texture *texture = &recorder->textures.items[upload->texture];
    ensure_texel_bytes(
        texture, get_texel_offset(&texture->desc, upload->page, 0, upload->y + upload->height));
    const size_t row_bytes = (size_t)upload->width * texture->desc.format;
    for (int y = 0; y < upload->height; y++) {
        const uint8_t *source = upload->texels + (size_t)y * row_bytes;
        uint8_t *destination = texture->texels + get_texel_offset(&texture->desc, upload->page,
                                                                  upload->x, upload->y + y);
        if (upload->bgra)
            qh_swap_red_and_blue((qp_color *)destination, (const qp_color *)source,
                                 (size_t)upload->width);
        else
            memcpy(destination, source, row_bytes);
    }
}

void qh_texture_recorder_apply_list(qh_texture_recorder *recorder, const qp_draw_list *list)
{
    if (list->drop_textures)
        release_textures(recorder);
    for (size_t i = 0; i < list->texture_count; i++)
        resize_texture(recorder, &list->textures[i]);
    for (size_t i = 0; i < list->upload_count; i++)
        copy_upload(recorder, &list->uploads[i]);
}

static qp_status record_list(qp_renderer *self, const qp_draw_list *list)
{
    qh_texture_recorder *recorder = (qh_texture_recorder *)self;
    qh_texture_recorder_apply_list(recorder, list);
    return qh_filter_forward_list(&recorder->filter, list);
}

qh_texture_recorder qh_texture_recorder_create(void)
{
    return (qh_texture_recorder){.filter.renderer.draw = record_list};
}

void qh_texture_recorder_free(qh_texture_recorder *recorder)
{
    release_textures(recorder);
    free(recorder->textures.items);
}

qp_color qh_recorded_texture_get_texel(const qh_recorded_texture *texture, int page, int x, int y)
{
    const size_t offset = get_texel_offset(&texture->desc, page, x, y);
    if (offset >= texture->size)
        return (qp_color){};
    const uint8_t *texel = texture->texels + offset;
    return texture->desc.format == QP_TEXEL_RGBA
               ? (qp_color){texel[0], texel[1], texel[2], texel[3]}
               : (qp_color){*texel, *texel, *texel, *texel};
}

void qh_recorded_texture_read_rect(const qh_recorded_texture *texture, int page, qh_rect rect,
                                   uint8_t *texels)
{
    const size_t row_bytes = (size_t)rect.width * texture->desc.format;
    for (int y = rect.y; y < rect.y + rect.height; y++, texels += row_bytes) {
        const size_t offset = get_texel_offset(&texture->desc, page, rect.x, y);
        if (offset < texture->size)
            memcpy(texels, texture->texels + offset, row_bytes);
        else
            memset(texels, 0, row_bytes);
    }
}

static qp_color blend_texel_over(const qh_recorded_texture *texture, int page, int x, int y,
                                 qp_color background)
{
    const qp_color color = qh_recorded_texture_get_texel(texture, page, x, y);
    const uint8_t inverse_alpha = 255 - color.a;
    return (qp_color){(uint8_t)(color.r + qh_multiply_unorm8(background.r, inverse_alpha)),
                      (uint8_t)(color.g + qh_multiply_unorm8(background.g, inverse_alpha)),
                      (uint8_t)(color.b + qh_multiply_unorm8(background.b, inverse_alpha)), 255};
}

// The outline is drawn under the slot's edge texels, so that it hides none of them.
static void draw_slot(qh_image *image, const qh_recorded_texture *texture, const qp_slot *slot)
{
    const qp_color fill_color = {0, 0, 0, 255}, outline_color = {30, 120, 220, 255};
    const int right = slot->x + slot->width - 1, bottom = slot->y + slot->height - 1;
    for (int y = slot->y; y <= bottom; y++) {
        for (int x = slot->x; x <= right; x++) {
            const bool is_edge = x == slot->x || x == right || y == slot->y || y == bottom;
            qh_image_get_row(image, y)[x] =
                blend_texel_over(texture, slot->page, x, y, is_edge ? outline_color : fill_color);
        }
    }
}

static bool write_page(const qh_recorded_texture *texture, int page, const qp_slot *slots,
                       size_t slot_count, const char *directory, qh_error *error)
{
    qh_image image;
    if (!qh_image_create(&image, texture->desc.width, texture->desc.height, QH_ALPHA_STRAIGHT,
                         error))
        return false;
    // Unallocated space is dark gray, with its stale texels at 1/8 intensity.
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            const uint8_t gray = 48 + blend_texel_over(texture, page, x, y, (qp_color){}).g / 8;
            qh_image_get_row(&image, y)[x] = (qp_color){gray, gray, gray, 255};
        }
    }
    for (size_t i = 0; i < slot_count; i++)
        if (slots[i].texture == texture->desc.id && slots[i].page == page)
            draw_slot(&image, texture, &slots[i]);

    char *path = qh_format_string("%s/texture-%u-page-%d.png", directory, texture->desc.id, page);
    const bool ok = qh_png_write(path, &image, error);
    free(path);
    qh_image_free(&image);
    return ok;
}

bool qh_texture_recorder_write_pages(const qh_texture_recorder *recorder, const qp_canvas *canvas,
                                     const char *directory, qh_error *error)
{
    const size_t slot_count = qp_canvas_slots(canvas, nullptr, 0);
    qp_slot *slots = qh_alloc(slot_count, sizeof *slots);
    qp_canvas_slots(canvas, slots, slot_count);

    bool ok = qh_create_directory(directory, error);
    for (size_t i = 0; i < recorder->textures.count; i++) {
        const qh_recorded_texture *texture = &recorder->textures.items[i];
        for (int page = 0; ok && page < texture->desc.pages; page++)
            ok = write_page(texture, page, slots, slot_count, directory, error);
    }
    free(slots);
    return ok;
}
