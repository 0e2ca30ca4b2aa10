// The geometry of the box-drawing characters and block elements, U+2500 to U+259F. Each character
// is a grid whose columns and rows are whole pixels of its cell, with one coverage per grid entry.
#ifndef QP_LAYOUT_BOX_DRAWING_H
#define QP_LAYOUT_BOX_DRAWING_H

#include <stdint.h>

/// The maximum number of columns or rows. The curves of a larger cell have coarser steps.
static constexpr int QP_MAX_GRID_DIVISIONS = 256;

/// Divides one axis of a cell. Division `i` lies between `edges[i]` and `edges[i + 1]`, which are
/// pixels from the cell's top left corner, and may be empty.
typedef struct qp_grid_axis {
    int count;
    double edges[QP_MAX_GRID_DIVISIONS + 1];
} qp_grid_axis;

/// The caller sets the members before `columns`. The lengths are integers, and at least 1.
typedef struct qp_box_drawing {
    uint32_t code_point;
    double width_px, height_px;
    double stroke_px; ///< The thickness of a light line.
    qp_grid_axis columns, rows;
} qp_box_drawing;

static inline bool qp_is_box_drawing(uint32_t code_point)
{
    return code_point >= 0x2500 && code_point <= 0x259f;
}

/// Returns whether adjacent copies of `code_point` look the same as one copy in a wider cell.
bool qp_box_drawing_is_stretchable(uint32_t code_point);

/// Sets `columns` and `rows`.
void qp_box_drawing_divide_cell(qp_box_drawing *drawing);

/// Writes the coverage of each column in `row` to `coverages`.
void qp_box_drawing_compute_row(const qp_box_drawing *drawing, int row, uint8_t *coverages);

#endif
