// Iterates over the clusters of a run. A cluster is the glyphs that share one qp_glyph.cluster.
#ifndef QP_DRAW_CLUSTER_H
#define QP_DRAW_CLUSTER_H

#include <quadproof/layout.h>

typedef struct qp_byte_range {
    size_t start, end;
} qp_byte_range;

typedef struct qp_cluster {
    const qp_glyph *glyphs;
    uint32_t glyph_count;
    qp_byte_range bytes; ///< The text that the glyphs represent. It is empty for an ellipsis.
} qp_cluster;

/// Returns the cluster that starts at the glyph `index` of `run`. The next cluster starts at
/// `index` plus the result's `glyph_count`.
qp_cluster qp_run_get_cluster(const qp_layout_view *layout, const qp_run *run, uint32_t index);

#endif
