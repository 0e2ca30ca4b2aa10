// Splits the items of a paragraph where a span's color or decoration starts or ends inside a
// ligature, which could show only one style. Every other span boundary leaves shaping untouched.
#ifndef QP_LAYOUT_LIGATURE_SPLIT_H
#define QP_LAYOUT_LIGATURE_SPLIT_H

#include "layout/builder.h"

/// Returns whether a span starts or ends inside a cluster of the last line. If none does,
/// qp_split_ligatures_at_spans() has nothing to split.
bool qp_has_span_edge_in_cluster(const qp_layout_builder *builder);

/// The parts of an item keep the paragraph as their context, so cursive scripts stay joined.
qp_status qp_split_ligatures_at_spans(qp_layout_builder *builder);

#endif
