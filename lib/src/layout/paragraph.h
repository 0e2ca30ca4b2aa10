// Finds the end of a paragraph, and the properties that apply to all of it: its first script, its
// direction and its bidi levels.
#ifndef QP_LAYOUT_PARAGRAPH_H
#define QP_LAYOUT_PARAGRAPH_H

#include "layout/builder.h"

/// Sets `builder->paragraph` and `levels` for the paragraph at byte offset `start`. If the
/// paragraph has many more terminal cells than `cell_count`, which may be infinite, it is cut after
/// those cells and a margin, and `reliable_end` is the offset of the margin.
qp_status qp_begin_paragraph(qp_layout_builder *builder, uint32_t start, double cell_count);

#endif
