// Finds the part of a large layout that can be visible, at a cost that depends on that part.
#ifndef QP_LAYOUT_CULL_H
#define QP_LAYOUT_CULL_H

#include "layout/layout.h"

/// The memory of a culled view. A zeroed struct is empty, and the caller frees both arrays.
typedef struct qp_cull_scratch {
    QP_ARRAY(qp_run) runs;
    QP_ARRAY(qp_decoration) decorations;
} qp_cull_scratch;

static inline bool qp_layout_is_worth_culling(const qp_layout *layout)
{
    return layout->view.glyph_count >= 512;
}

/// Sets `out` to the view of `layout` without most of the glyphs and decorations whose ink lies
/// outside `box`, which may be infinite and must include any outline, shadow and filter margin.
/// Only the runs and decorations differ, so the lines' run indices are invalid. `out` is valid
/// until `scratch` is used again.
///
/// The first call that culls a layout's text takes linear time to index it.
qp_status qp_cull_layout(const qp_layout *layout, qp_dbox box, qp_cull_scratch *scratch,
                         qp_layout_view *out);

#endif
