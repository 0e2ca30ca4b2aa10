#include "atlas/pages.h"
#include "base/math.h"

static constexpr int MIN_PLOT_PX = 64;
static constexpr int MAX_PLOTS_PER_SIDE = 4;

qp_pages qp_pages_create(const qp_atlas_desc *desc, uint32_t texture_id, qp_texel_format format)
{
    const qp_strategy_config *strategy = qp_strategy_get_config(desc->strategy);
    qp_pages pages = {.packer_ops = strategy->packer,
                      .texture = {texture_id, format, desc->page_px, desc->page_px, .pages = 0},
                      .max_page_count = desc->pages,
                      .plots_per_side = 1};
    if (strategy->eviction_unit == QP_EVICT_PLOT)
        pages.plots_per_side = qp_min(qp_max(desc->page_px / MIN_PLOT_PX, 1), MAX_PLOTS_PER_SIDE);
    pages.plot_px = desc->page_px / pages.plots_per_side;
    if (strategy->packer)
        pages.max_slot_px = strategy->has_fixed_cells ? desc->cell_px : pages.plot_px;
    return pages;
}

void qp_pages_release(qp_context *ctx, qp_pages *pages)
{
    for (size_t i = 0; i < pages->plots.count; i++)
        qp_free(ctx, pages->plots.items[i].packer);
    qp_free(ctx, pages->plots.items);
    pages->plots.items = nullptr;
    pages->plots.count = pages->plots.capacity = 0;
    pages->texture.pages = 0;
}

static void reset_rejected_size(qp_plot *plot)
{
    plot->rejected_width = plot->rejected_height = INT32_MAX;
}

qp_status qp_pages_add_page(qp_pages *pages, qp_list_builder *builder)
{
    const size_t plots_per_page = (size_t)pages->plots_per_side * (size_t)pages->plots_per_side;
    QP_TRY(qp_array_reserve(builder->ctx, &pages->plots, plots_per_page));
    for (size_t i = 0; i < plots_per_page; i++) {
        qp_plot plot = {
            .packer = pages->packer_ops->create(builder->ctx, pages->plot_px, pages->max_slot_px)};
        if (!plot.packer)
            return QP_ERR_NO_MEMORY;
        reset_rejected_size(&plot);
        qp_array_push(&pages->plots) = plot;
    }
    pages->texture.pages++;
    return qp_list_builder_change_texture(builder, pages->texture);
}

bool qp_pages_allocate_slot_in_plot(qp_pages *pages, size_t plot_index, qp_slot *slot)
{
    qp_plot *plot = &pages->plots.items[plot_index];
    qp_irect rect = {.width = slot->width, .height = slot->height};
    if (rect.width >= plot->rejected_width && rect.height >= plot->rejected_height)
        return false;
    if (!pages->packer_ops->insert_rect(plot->packer, &rect)) {
        plot->rejected_width = rect.width;
        plot->rejected_height = rect.height;
        return false;
    }
    const int plots_per_side = pages->plots_per_side;
    const int column = (int)plot_index % plots_per_side, row = (int)plot_index / plots_per_side;
    pages->recent_plot_index = plot_index;
    slot->texture = pages->texture.id;
    slot->page = (uint16_t)(row / plots_per_side);
    slot->x = (uint16_t)(column * pages->plot_px + rect.x);
    slot->y = (uint16_t)(row % plots_per_side * pages->plot_px + rect.y);
    return true;
}

bool qp_pages_allocate_slot(qp_pages *pages, qp_slot *slot)
{
    for (size_t i = 0; i < pages->plots.count; i++) {
        const size_t plot_index = (pages->recent_plot_index + i) % pages->plots.count;
        if (qp_pages_allocate_slot_in_plot(pages, plot_index, slot))
            return true;
    }
    return false;
}

size_t qp_pages_get_plot_index(const qp_pages *pages, qp_slot slot)
{
    const int row = slot.page * pages->plots_per_side + slot.y / pages->plot_px;
    const int plot_index = row * pages->plots_per_side + slot.x / pages->plot_px;
    return (size_t)plot_index;
}

void qp_pages_free_slot(qp_pages *pages, qp_slot slot)
{
    if (!pages->packer_ops->remove_rect)
        return;
    qp_plot *plot = &pages->plots.items[qp_pages_get_plot_index(pages, slot)];
    const qp_irect rect = {slot.x % pages->plot_px, slot.y % pages->plot_px, slot.width,
                           slot.height};
    pages->packer_ops->remove_rect(plot->packer, rect);
    reset_rejected_size(plot);
}

void qp_pages_clear_plot(qp_pages *pages, size_t plot_index)
{
    if (!pages->packer_ops->clear_rects)
        return;
    qp_plot *plot = &pages->plots.items[plot_index];
    pages->packer_ops->clear_rects(plot->packer);
    reset_rejected_size(plot);
}
