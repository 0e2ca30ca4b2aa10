// The table of atlas strategies. Each strategy combines a packer with a rule for eviction.
#ifndef QP_ATLAS_STRATEGY_H
#define QP_ATLAS_STRATEGY_H

#include "atlas/packer.h"
#include "draw_list/backend_traits.h"

#include <quadproof/atlas.h>

/// What a strategy evicts when a slot does not fit and no page can be added.
typedef enum qp_eviction_unit {
    QP_EVICT_ENTRY, ///< The entry of lowest priority is evicted.
    QP_EVICT_BATCH, ///< That entry is evicted, and then a batch of the entries on probation.
    QP_EVICT_PLOT,  ///< Pages are divided into plots, and the least recently used plot is cleared.
    QP_EVICT_ALL,   ///< All pages are cleared.
    QP_EVICT_NEVER, ///< The insertion fails.
} qp_eviction_unit;

typedef struct qp_strategy_config {
    const char *name;
    const qp_packer_ops *packer; ///< NULL gives each entry a standalone texture.
    qp_eviction_unit eviction_unit;
    bool has_selectable_policy; ///< qp_atlas_desc.eviction applies. Otherwise the policy is LRU.
    bool uses_probation;        ///< See qp_eviction_policy.uses_probation.
    bool has_fixed_cells;       ///< No slot in a page is larger than qp_atlas_desc.cell_px.
    bool defragments;           ///< Pages that stay fragmented are cleared.
    bool uses_run_bitmaps;      ///< See draw/run_bitmaps.h.
} qp_strategy_config;

/// Returns NULL if `strategy` is out of range.
const qp_strategy_config *qp_strategy_get_config(qp_strategy strategy);

/// Validates `desc`, which may be NULL, and copies it to `*out` with its defaults filled in and
/// QP_STRATEGY_AUTO resolved.
qp_status qp_resolve_atlas_desc(qp_context *ctx, const qp_atlas_desc *desc,
                                const qp_backend_traits *traits, qp_atlas_desc *out);

#endif
