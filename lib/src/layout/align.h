// Horizontal alignment of finished lines.
#ifndef QP_LAYOUT_ALIGN_H
#define QP_LAYOUT_ALIGN_H

#include "layout/builder.h"

/// Moves every line to its aligned position, and sets `builder->bounds`.
void qp_align_lines(qp_layout_builder *builder);

#endif
