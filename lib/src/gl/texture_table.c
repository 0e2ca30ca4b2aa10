#include "gl/texture_table.h"

static void delete_all_textures(qp_gl_texture_table *table)
{
    for (size_t id = 0; id < table->by_id.count; id++)
        qp_gl_texture_delete(table->backend->device, &table->by_id.items[id]);
    table->by_id.count = 0;
}

void qp_gl_texture_table_release(qp_gl_texture_table *table)
{
    delete_all_textures(table);
    qp_free(table->backend->device->ctx, table->by_id.items);
}

uint64_t qp_gl_texture_table_count_bytes(const qp_gl_texture_table *table)
{
    uint64_t total_bytes = 0;
    for (size_t id = 0; id < table->by_id.count; id++)
        total_bytes += table->by_id.items[id].size_bytes;
    return total_bytes;
}

qp_status qp_gl_texture_table_find_texture(const qp_gl_texture_table *table, uint32_t id,
                                           const qp_gl_texture **out)
{
    if (id >= table->by_id.count || !table->by_id.items[id].name)
        return qp_fail(table->backend->device->ctx, QP_ERR_RENDERER,
                       "the draw list uses texture %u, which it has not created", id);
    *out = &table->by_id.items[id];
    return QP_OK;
}

/// Creates or grows texture `desc.id`, or releases it if `desc.pages` is 0.
static qp_status change_texture(qp_gl_texture_table *table, qp_texture desc)
{
    qp_gl_backend *backend = table->backend;
    while (table->by_id.count <= desc.id) {
        QP_TRY(qp_array_reserve(backend->device->ctx, &table->by_id, 1));
        qp_array_push(&table->by_id) = (qp_gl_texture){};
    }
    qp_gl_texture *current = &table->by_id.items[desc.id];
    qp_gl_texture replacement = {};
    if (desc.pages > 0)
        QP_TRY(backend->ops->create_texture(backend, desc, current, &replacement));
    qp_gl_texture_delete(backend->device, current);
    *current = replacement;
    return QP_OK;
}

static qp_status upload_texels(qp_gl_texture_table *table, const qp_upload *upload)
{
    const qp_gl_texture *texture = nullptr;
    QP_TRY(qp_gl_texture_table_find_texture(table, upload->texture, &texture));
    return table->backend->ops->upload_texels(table->backend, texture, upload);
}

static qp_status create_white_texture(qp_gl_texture_table *table)
{
    const uint8_t white = UINT8_MAX;
    QP_TRY(change_texture(
        table, (qp_texture){QP_GL_WHITE_TEXTURE_ID, QP_TEXEL_COVERAGE, 1, 1, .pages = 1}));
    return upload_texels(
        table, &(qp_upload){QP_GL_WHITE_TEXTURE_ID, .width = 1, .height = 1, .texels = &white});
}

qp_status qp_gl_texture_table_apply_list(qp_gl_texture_table *table, const qp_draw_list *list)
{
    if (list->drop_textures)
        delete_all_textures(table);
    if (table->by_id.count == 0)
        QP_TRY(create_white_texture(table));
    for (size_t i = 0; i < list->texture_count; i++)
        QP_TRY(change_texture(table, list->textures[i]));
    for (size_t i = 0; i < list->upload_count; i++)
        QP_TRY(upload_texels(table, &list->uploads[i]));
    return QP_OK;
}
