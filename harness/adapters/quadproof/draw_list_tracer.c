#include "draw_list_tracer.h"

#include <string.h>

static qp_status forward_and_time_list(qp_renderer *renderer, const qp_draw_list *list)
{
    qh_tracer *tracer = (qh_tracer *)renderer;
    const uint64_t start_ns = tracer->setup->clock_ns ? tracer->setup->clock_ns() : 0;
    if (!start_ns)
        return qh_filter_forward_list(&tracer->filter, list);

    qp_draw_list uploads = *list, batches = *list;
    uploads.batch_count = uploads.quad_count = 0;
    batches.texture_count = batches.upload_count = 0;
    batches.drop_textures = false;
    qp_status status = qh_filter_forward_list(&tracer->filter, &uploads);
    const uint64_t uploaded_ns = tracer->setup->clock_ns();
    if (status == QP_OK)
        status = qh_filter_forward_list(&tracer->filter, &batches);
    tracer->upload_ns += uploaded_ns - start_ns;
    tracer->submit_ns += tracer->setup->clock_ns() - uploaded_ns;
    return status;
}

static void resize_texture(qh_tracer_texture *texture, const qp_texture *desc)
{
    while (texture->pages.count > (size_t)desc->pages)
        free(texture->pages.items[--texture->pages.count].entries);
    while (texture->pages.count < (size_t)desc->pages)
        *qh_array_push(&texture->pages) = (qh_tracer_page){
            desc->width, desc->height,
            qh_alloc((size_t)desc->width * (size_t)desc->height, sizeof(uint32_t))};
}

static void record_upload(qh_tracer *tracer, const qp_upload *upload)
{
    const qh_tracer_page *page = &tracer->textures.items[upload->texture].pages.items[upload->page];
    *qh_array_push(&tracer->entry_texels) = (uint32_t)(upload->width * upload->height);
    for (int y = upload->y; y < upload->y + upload->height; y++)
        for (int x = upload->x; x < upload->x + upload->width; x++)
            page->entries[y * page->width + x] = (uint32_t)tracer->entry_texels.count;
}

static void record_access(qh_tracer *tracer, const qp_batch *batch, const qp_quad *quad)
{
    if (quad->page == QP_SOLID)
        return;
    const qh_tracer_page *page = &tracer->textures.items[batch->texture].pages.items[quad->page];
    const bool is_curve_table = batch->sampling == QP_SAMPLING_CURVES;
    const int x = (int)(is_curve_table ? quad->table.x : quad->u + quad->width / 2);
    const int y = (int)(is_curve_table ? quad->table.y : quad->v + quad->height / 2);
    const bool is_inside = x >= 0 && y >= 0 && x < page->width && y < page->height;
    const uint32_t entry = is_inside ? page->entries[y * page->width + x] : 0;
    if (entry)
        tracer->setup->record_access(entry - 1, tracer->entry_texels.items[entry - 1]);
}

static qp_status trace_list(qp_renderer *renderer, const qp_draw_list *list)
{
    qh_tracer *tracer = (qh_tracer *)renderer;
    for (size_t i = 0; i < list->texture_count; i++) {
        while (tracer->textures.count <= list->textures[i].id)
            *qh_array_push(&tracer->textures) = (qh_tracer_texture){};
        resize_texture(&tracer->textures.items[list->textures[i].id], &list->textures[i]);
    }
    for (size_t i = 0; i < list->upload_count; i++)
        record_upload(tracer, &list->uploads[i]);
    for (size_t b = 0; b < list->batch_count; b++)
        for (size_t i = 0; i < list->batches[b].quad_count; i++)
            record_access(tracer, &list->batches[b], &list->quads[list->batches[b].first_quad + i]);
    return QP_OK;
}

qh_tracer qh_tracer_create(const qp_adapter_setup *setup)
{
    return (qh_tracer){.filter.renderer.draw =
                           setup->record_access ? trace_list : forward_and_time_list,
                       .setup = setup};
}

void qh_tracer_release(qh_tracer *tracer)
{
    for (size_t i = 0; i < tracer->textures.count; i++) {
        resize_texture(&tracer->textures.items[i], &(qp_texture){});
        free(tracer->textures.items[i].pages.items);
    }
    free(tracer->textures.items);
    free(tracer->entry_texels.items);
    // Without this list, the next canvas would release the textures during a timed frame.
    if (tracer->filter.next)
        qh_filter_forward_list(
            &tracer->filter, &(qp_draw_list){.width_px = 1, .height_px = 1, .drop_textures = true});
    *tracer = (qh_tracer){};
}

uint64_t qh_tracer_get_counter(const qh_tracer *tracer, const qp_canvas *canvas, const qp_gl *gl,
                               const char *name)
{
    const qp_stats stats = qp_canvas_stats(canvas);
    const qp_atlas_desc atlas = qp_canvas_atlas(canvas);
    const struct {
        const char *name;
        uint64_t value;
    } counters[] = {
        {"glyphs", stats.glyphs},
        {"draws", stats.draws},
        {"hits", stats.hits},
        {"misses", stats.misses},
        {"evictions", stats.evictions},
        {"flushes", stats.flushes},
        {"upload_bytes", stats.upload_bytes},
        {"rasterized", stats.rasterized},
        {"layout_ns", stats.layout_ns},
        {"rasterize_ns", stats.rasterize_ns},
        {"pack_ns", stats.pack_ns},
        {"upload_ns", tracer->upload_ns},
        {"submit_ns", tracer->submit_ns},
        {"texture_bytes", qp_gl_texture_bytes(gl)},
        {"pipeline", qp_gl_pipeline(gl)},
        {"strategy", atlas.strategy},
        {"eviction", atlas.eviction},
        {"page_px", (uint64_t)atlas.page_px},
        {"pages", (uint64_t)atlas.pages},
        {"cell_px", (uint64_t)atlas.cell_px},
    };
    for (size_t i = 0; i < QH_COUNT(counters); i++)
        if (strcmp(counters[i].name, name) == 0)
            return counters[i].value;
    return 0;
}
