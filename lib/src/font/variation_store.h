// Reads the deltas of an OpenType ItemVariationStore at one position in the design space.
#ifndef QP_FONT_VARIATION_STORE_H
#define QP_FONT_VARIATION_STORE_H

#include "base/context.h"
#include "font/ot_table.h"

/// A zeroed store has no deltas. Release `region_scalars` with qp_free().
typedef struct qp_variation_store {
    qp_ot_table table;
    size_t offset;           ///< The ItemVariationStore in `table`.
    size_t index_map_offset; ///< The DeltaSetIndexMap, or `table.length` if there is none.
    float *region_scalars;   ///< The weight of each region at the font's coordinates.
    size_t region_count;
} qp_variation_store;

/// Evaluates the regions at the coordinates of `hb_font`. `table` and the two offsets must be set.
qp_status qp_variation_store_evaluate_regions(qp_context *ctx, qp_variation_store *store,
                                              hb_font_t *hb_font);

/// Returns the delta for `variation_index`, in the integer units of the field that it varies.
double qp_variation_store_get_delta(const qp_variation_store *store, size_t variation_index);

#endif
