// Itemization: splits a paragraph into items that each have one font, size, script and bidi level.
#ifndef QP_LAYOUT_ITEMIZE_H
#define QP_LAYOUT_ITEMIZE_H

#include "layout/builder.h"

/// Sets `builder->items` for the current paragraph.
qp_status qp_itemize_paragraph(qp_layout_builder *builder);

#endif
