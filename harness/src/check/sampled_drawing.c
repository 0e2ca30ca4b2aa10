#include "check/sampled_drawing.h"

#include "render/quad_mapping.h"

#include <sys/param.h>

static constexpr int CELL_PX = 4;
/// With fewer quads, rasterizing is a small part of the cost of an image.
static constexpr size_t MIN_BASELINE_QUAD_COUNT = 2048;

void qh_baseline_free(qh_baseline *baseline)
{
    free(baseline->quads.items);
}

// Returns the cells that contain a pixel of `pixels`.
static qh_rect convert_to_cells(qh_rect pixels)
{
    const int x = pixels.x / CELL_PX, y = pixels.y / CELL_PX;
    return (qh_rect){x, y, howmany(pixels.x + pixels.width, CELL_PX) - x,
                     howmany(pixels.y + pixels.height, CELL_PX) - y};
}

static bool *get_cell_row(const qh_sampling_filter *filter, int row)
{
    return filter->cell_flags + (size_t)row * filter->column_count;
}

static bool intersects_sample(const qh_sampling_filter *filter, qh_rect pixels)
{
    const qh_rect cells = convert_to_cells(pixels);
    for (int row = cells.y; row < cells.y + cells.height; row++)
        if (memchr(get_cell_row(filter, row) + cells.x, true, (size_t)cells.width))
            return true;
    return false;
}

// Returns whether to forward `quad`. It is assumed to be the baseline's quad of the same index,
// which the digest confirms later.
static bool add_quad(qh_sampling_filter *filter, const qp_draw_list *list, const qp_batch *batch,
                     const qp_quad *quad)
{
    const uint64_t texel_hash = qh_list_digest_add_quad(&filter->digest, list, batch, quad);
    const size_t index = filter->quad_count++;
    qh_baseline *baseline = filter->baseline;
    if (filter->cell_flags)
        return index < baseline->quads.count &&
               intersects_sample(filter, baseline->quads.items[index].bounds);
    *qh_array_push(&baseline->quads) =
        (qh_baseline_quad){qh_quad_mapping_create(quad, list->width_px, list->height_px).bounds,
                           .texel_hash = texel_hash};
    return true;
}

static qp_status draw_list(qp_renderer *renderer, const qp_draw_list *list)
{
    qh_sampling_filter *filter = (qh_sampling_filter *)renderer;
    qh_list_digest_apply_list(&filter->digest, list);
    filter->quads.count = filter->batches.count = 0;
    for (size_t i = 0; !filter->upload_only.enabled && i < list->batch_count; i++) {
        qp_batch batch = list->batches[i];
        const qp_quad *quads = list->quads + batch.first_quad;
        batch.first_quad = filter->quads.count;
        for (const qp_quad *quad = quads; quad < quads + batch.quad_count; quad++)
            if (add_quad(filter, list, &batch, quad))
                *qh_array_push(&filter->quads) = *quad;
        batch.quad_count = filter->quads.count - batch.first_quad;
        if (batch.quad_count)
            *qh_array_push(&filter->batches) = batch;
    }
    qp_draw_list sampled_list = *list;
    sampled_list.quads = filter->quads.items;
    sampled_list.quad_count = filter->quads.count;
    sampled_list.batches = filter->batches.items;
    sampled_list.batch_count = filter->batches.count;
    sampled_list.repeated_quads = nullptr;
    return qh_filter_forward_list(&filter->upload_only.filter, &sampled_list);
}

qh_sampling_filter qh_sampling_filter_create_recording(qh_baseline *baseline)
{
    return (qh_sampling_filter){.upload_only.filter.renderer.draw = draw_list,
                                .baseline = baseline};
}

// The set of hashes is a table with open addressing, in which 0 marks an empty entry.
static void mark_first_uses(qh_baseline *baseline)
{
    const size_t capacity = 2 * baseline->quads.count;
    uint64_t *hashes = qh_alloc(capacity, sizeof *hashes);
    for (size_t i = 0; i < baseline->quads.count; i++) {
        qh_baseline_quad *quad = &baseline->quads.items[i];
        size_t index = quad->texel_hash % capacity;
        while (hashes[index] && hashes[index] != quad->texel_hash)
            index = (index + 1) % capacity;
        quad->is_first_use = !hashes[index];
        hashes[index] = quad->texel_hash;
    }
    free(hashes);
}

void qh_sampling_filter_finish_recording(qh_sampling_filter *filter, const qh_image *image)
{
    qh_baseline *baseline = filter->baseline;
    if (filter->digest.is_incomplete || baseline->quads.count < MIN_BASELINE_QUAD_COUNT)
        return;
    mark_first_uses(baseline);
    baseline->digest = filter->digest.hash;
    baseline->image = image;
}

// A rectangle costs two GL calls, so a run extends the rectangle above it if their edges align.
// `*previous_index` is the index of the last rectangle with the same left edge, if there is one.
static void add_run(qh_sampling_filter *filter, qh_rect run, size_t *previous_index)
{
    qh_rect *above = filter->rects.count ? &filter->rects.items[*previous_index] : nullptr;
    if (above && above->x == run.x && above->width == run.width &&
        above->y + above->height == run.y) {
        above->height += run.height;
        return;
    }
    *previous_index = filter->rects.count;
    *qh_array_push(&filter->rects) = run;
}

// Covers each horizontal run of cells in the sample with a rectangle.
static void collect_rects(qh_sampling_filter *filter)
{
    const qh_image *image = filter->baseline->image;
    size_t *rect_indices = qh_alloc(filter->column_count, sizeof *rect_indices);
    for (int y = 0; y < image->height; y += CELL_PX) {
        const bool *flags = get_cell_row(filter, y / CELL_PX), *end = flags + filter->column_count;
        for (const bool *flag = flags; (flag = memchr(flag, true, (size_t)(end - flag)));) {
            const int left = (int)(flag - flags) * CELL_PX;
            while (flag < end && *flag)
                flag++;
            const int right = MIN((int)(flag - flags) * CELL_PX, image->width);
            add_run(filter, (qh_rect){left, y, right - left, MIN(CELL_PX, image->height - y)},
                    &rect_indices[left / CELL_PX]);
        }
    }
    free(rect_indices);
}

qh_sampling_filter qh_sampling_filter_create(qh_baseline *baseline, size_t slice_index,
                                             size_t slice_count)
{
    qh_sampling_filter filter = qh_sampling_filter_create_recording(baseline);
    filter.column_count = (size_t)howmany(baseline->image->width, CELL_PX);
    filter.cell_flags =
        qh_alloc(filter.column_count * (size_t)howmany(baseline->image->height, CELL_PX), 1);
    const size_t quad_count = baseline->quads.count;
    const size_t first = slice_index * quad_count / slice_count,
                 end = (slice_index + 1) * quad_count / slice_count;
    for (size_t i = 0; i < quad_count; i++) {
        // A solid quad does not depend on the atlas, and may cover the whole image.
        const qh_baseline_quad *quad = &baseline->quads.items[i];
        if (!quad->texel_hash || !(quad->is_first_use || (i >= first && i < end)))
            continue;
        const qh_rect cells = convert_to_cells(quad->bounds);
        for (int row = cells.y; row < cells.y + cells.height; row++)
            memset(get_cell_row(&filter, row) + cells.x, true, (size_t)cells.width);
    }
    collect_rects(&filter);
    return filter;
}

bool qh_sampling_filter_verify_image(qh_sampling_filter *filter, qh_offscreen *offscreen)
{
    const qh_baseline *baseline = filter->baseline;
    bool matches = !filter->digest.is_incomplete && filter->digest.hash == baseline->digest;
    filter->digest.hash = filter->quad_count = 0;
    for (size_t i = 0; matches && i < filter->rects.count; i++)
        matches = qh_offscreen_matches_image(offscreen, filter->rects.items[i], baseline->image);
    return qh_offscreen_take_gl_error(offscreen) == 0 && matches;
}

void qh_sampling_filter_free(qh_sampling_filter *filter)
{
    qh_list_digest_free(&filter->digest);
    free(filter->cell_flags);
    free(filter->rects.items);
    free(filter->quads.items);
    free(filter->batches.items);
}
