// Line breaking. A paragraph is first laid out as one line, which suffices for most text. If that
// line is too wide, its advances determine the breaks, and each line is then shaped separately, so
// no kerning or ligature crosses a break.
//
// With `max_lines`, only a prefix of a long paragraph is laid out. If the breaks depend on text
// near the end of that prefix, a longer one is tried.
#ifndef QP_LAYOUT_WRAP_H
#define QP_LAYOUT_WRAP_H

#include "layout/builder.h"

/// Appends the lines of the paragraph at byte offset `start`, up to the text's `max_lines`.
qp_status qp_wrap_paragraph(qp_layout_builder *builder, uint32_t start);

#endif
