// Places text on the grid of qp_text.cell_width_px, which must not be 0 for these functions.
#ifndef QP_LAYOUT_CELLS_H
#define QP_LAYOUT_CELLS_H

#include "layout/builder.h"

/// Counts the cells of the byte range [`start`, `end`) as wcswidth() does, except that an emoji
/// sequence has the width of one emoji.
int qp_count_cells(const qp_layout_builder *builder, uint32_t start, uint32_t end);

/// Gives each cluster of the last line the advance of its cells, and centers it in them. Returns
/// the advance of the line.
double qp_snap_line_to_cells(qp_layout_builder *builder);

#endif
