#include "faults/draw_list_copy.h"

#include <string.h>

static void append_texture(qh_draw_list_copy *copy, const qp_texture *texture)
{
    *qh_array_push(&copy->textures) = *texture;
    while (copy->formats.count <= texture->id)
        *qh_array_push(&copy->formats) = QP_TEXEL_COVERAGE;
    copy->formats.items[texture->id] = texture->format;
}

static void append_upload(qh_draw_list_copy *copy, const qp_upload *upload)
{
    const qp_texel_format format = copy->formats.items[upload->texture];
    const size_t byte_count = (size_t)upload->width * (size_t)upload->height * format;
    *qh_array_push(&copy->uploads) = (qh_upload_copy){
        *upload, format, memcpy(qh_alloc(byte_count, 1), upload->texels, byte_count)};
}

void qh_draw_list_copy_append(qh_draw_list_copy *copy, const qp_draw_list *list)
{
    copy->width_px = list->width_px;
    copy->height_px = list->height_px;
    copy->drop_textures |= list->drop_textures;
    for (size_t i = 0; i < list->texture_count; i++)
        append_texture(copy, &list->textures[i]);
    for (size_t i = 0; i < list->upload_count; i++)
        append_upload(copy, &list->uploads[i]);
    for (size_t i = 0; i < list->batch_count; i++) {
        const qp_batch *batch = &list->batches[i];
        const size_t batch_start = copy->quads.count;
        for (size_t j = 0; j < batch->quad_count; j++)
            *qh_array_push(&copy->quads) = (qh_quad_copy){list->quads[batch->first_quad + j],
                                                          *batch, batch_start, batch_start + j};
    }
}

static void clear_uploads(qh_draw_list_copy *copy)
{
    for (size_t i = 0; i < copy->uploads.count; i++)
        free(copy->uploads.items[i].texels);
    copy->uploads.count = 0;
}

// Groups adjacent quads with the same `batch_id` into batches, and returns the number of batches.
static size_t rebuild_batches(const qh_quad_copy *copies, size_t quad_count, qp_quad *quads,
                              qp_batch *batches)
{
    size_t batch_count = 0;
    for (size_t i = 0; i < quad_count; i++) {
        const qh_quad_copy *copy = &copies[i];
        if (i == 0 || copy->batch_id != copy[-1].batch_id) {
            batches[batch_count] = copy->state;
            batches[batch_count].first_quad = i;
            batches[batch_count++].quad_count = 0;
        }
        batches[batch_count - 1].quad_count++;
        quads[i] = copy->quad;
    }
    return batch_count;
}

qp_status qh_draw_list_copy_submit(qh_draw_list_copy *copy, qp_renderer *renderer,
                                   bool include_quads)
{
    const size_t quad_count = include_quads ? copy->quads.count : 0;
    qp_quad *quads = qh_alloc(quad_count, sizeof *quads);
    qp_batch *batches = qh_alloc(quad_count, sizeof *batches);
    qp_upload *uploads = qh_alloc(copy->uploads.count, sizeof *uploads);
    for (size_t i = 0; i < copy->uploads.count; i++) {
        uploads[i] = copy->uploads.items[i].upload;
        uploads[i].texels = copy->uploads.items[i].texels;
    }
    const qp_draw_list list = {
        .width_px = copy->width_px,
        .height_px = copy->height_px,
        .drop_textures = copy->drop_textures,
        .textures = copy->textures.items,
        .texture_count = copy->textures.count,
        .uploads = uploads,
        .upload_count = copy->uploads.count,
        .batches = batches,
        .batch_count = rebuild_batches(copy->quads.items, quad_count, quads, batches),
        .quads = quads,
        .quad_count = quad_count,
    };
    const qp_status status = renderer->draw(renderer, &list);

    free(quads);
    free(batches);
    free(uploads);
    clear_uploads(copy);
    copy->drop_textures = false;
    copy->textures.count = 0;
    copy->quads.count -= quad_count;
    return status;
}

void qh_draw_list_copy_free(qh_draw_list_copy *copy)
{
    clear_uploads(copy);
    free(copy->textures.items);
    free(copy->uploads.items);
    free(copy->quads.items);
    free(copy->formats.items);
}
