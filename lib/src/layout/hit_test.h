// Hit testing: maps between points and the graphemes of a finished layout.
#ifndef QP_LAYOUT_HIT_TEST_H
#define QP_LAYOUT_HIT_TEST_H

#include "layout/layout.h"

/// These get the index of the section of `line` that is nearest to the byte at `offset`, or to `x`.
qp_status qp_layout_index_offset(const qp_layout *layout, const qp_line *line, size_t offset,
                                 qp_line_index *out);
qp_status qp_layout_index_x(const qp_layout *layout, const qp_line *line, double x,
                            qp_line_index *out);

/// Fails if `offset` exceeds the length of the layout's text.
qp_status qp_layout_validate_offset(const qp_layout *layout, size_t offset);

/// Returns the line that contains the byte at `offset`, or the last line.
const qp_line *qp_layout_find_line(const qp_layout *layout, size_t offset);

/// Finds the grapheme of `line` that is nearest to `x`. `out->inside` considers only `x`.
qp_status qp_layout_hit_line(const qp_layout *layout, const qp_line *line, float x, qp_hit *out);

#endif
