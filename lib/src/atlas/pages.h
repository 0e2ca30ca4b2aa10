// The pages of one atlas texture: adds pages on demand, and allocates slots with a packer per plot.
#ifndef QP_ATLAS_PAGES_H
#define QP_ATLAS_PAGES_H

#include "atlas/strategy.h"
#include "draw_list/builder.h"

/// A square region of a page. In most strategies, a page is a single plot.
typedef struct qp_plot {
    qp_packer *packer;
    /// The last size that did not fit. A request that is at least as large fails without a search.
    int rejected_width, rejected_height;
    uint64_t last_use_time; ///< The slot cache computes this value when it selects a plot to evict.
} qp_plot;

typedef struct qp_pages {
    const qp_packer_ops *packer_ops;
    qp_texture texture;
    int max_page_count;
    int plots_per_side, plot_px;
    int max_slot_px;          ///< The largest width and height of a slot.
    QP_ARRAY(qp_plot) plots;  ///< The plots are in row-major order, page by page.
    size_t recent_plot_index; ///< The plot of the last allocation, which is tried first.
} qp_pages;

/// Returns a texture with no pages yet. `desc` must come from qp_resolve_atlas_desc().
qp_pages qp_pages_create(const qp_atlas_desc *desc, uint32_t texture_id, qp_texel_format format);

/// Frees all pages. `pages` stays usable.
void qp_pages_release(qp_context *ctx, qp_pages *pages);

/// Adds a page, and the change of the texture to `builder`.
qp_status qp_pages_add_page(qp_pages *pages, qp_list_builder *builder);

/// Sets the texture, page and position of `slot`, whose size is given. Returns false if no plot has
/// enough free space.
bool qp_pages_allocate_slot(qp_pages *pages, qp_slot *slot);

/// Works like qp_pages_allocate_slot(), but tries only one plot.
bool qp_pages_allocate_slot_in_plot(qp_pages *pages, size_t plot_index, qp_slot *slot);

size_t qp_pages_get_plot_index(const qp_pages *pages, qp_slot slot);

/// A packer frees either single slots or whole plots. The call that it does not support is a no-op.
void qp_pages_free_slot(qp_pages *pages, qp_slot slot);
void qp_pages_clear_plot(qp_pages *pages, size_t plot_index);

#endif
