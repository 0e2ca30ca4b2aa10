// Applies the spans' colors, underlines and strike-throughs to finished lines.
#ifndef QP_LAYOUT_DECORATE_H
#define QP_LAYOUT_DECORATE_H

#include "layout/builder.h"

/// Fills `builder->colored_runs` and `decorations`, and points the lines at `colored_runs`.
qp_status qp_decorate_lines(qp_layout_builder *builder);

#endif
