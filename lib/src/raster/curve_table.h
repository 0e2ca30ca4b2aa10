// Encodes a glyph's outline as a table of texels, in the layout that QP_SAMPLING_CURVES describes.
#ifndef QP_RASTER_CURVE_TABLE_H
#define QP_RASTER_CURVE_TABLE_H

#include "font/bitmap.h"
#include "raster/outline.h"

static constexpr int QP_CURVE_SIZE_PX =
    512; ///< The quad of a curve table has this many units per em.

/// Reusable buffers for qp_build_curve_table(). A zeroed struct is empty.
typedef struct qp_curve_table_scratch {
    qp_outline outline;
    QP_ARRAY(uint8_t) texels;
} qp_curve_table_scratch;

typedef struct qp_curve_table {
    qp_bitmap bitmap; ///< The table's texels. `left` and `top` give the position of the ink.
    int ink_width, ink_height;
} qp_curve_table;

void qp_curve_table_scratch_release(qp_context *ctx, qp_curve_table_scratch *scratch);

/// qp_font_has_plain_outlines() must be true for `font`. The texels of `out` are valid until the
/// next use of `scratch`.
qp_status qp_build_curve_table(qp_context *ctx, qp_curve_table_scratch *scratch, qp_font *font,
                               uint32_t glyph_id, qp_curve_table *out);

#endif
