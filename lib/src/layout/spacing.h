// Adjusts the advances of the last line's glyphs, and its width, for tabs, letter spacing and
// justification.
#ifndef QP_LAYOUT_SPACING_H
#define QP_LAYOUT_SPACING_H

#include "layout/builder.h"

/// Returns the advance of a tab that starts `pen_px` from the start of its line.
double qp_compute_tab_advance(const qp_layout_builder *builder, double pen_px);

/// Applies tab stops and letter spacing to the last line.
qp_status qp_apply_spacing(qp_layout_builder *builder);

/// Stretches the last line to the wrap width, unless it has a tab or no gap to stretch.
qp_status qp_justify_line(qp_layout_builder *builder);

#endif
