// Decodes the paints of a COLRv1 table, with the font's variations applied. FreeType cannot do it:
// Debian disables that API in version 2.12, which also lacks variable paints.
#ifndef QP_FONT_COLR_H
#define QP_FONT_COLR_H

#include "base/affine.h"
#include "font/variation_store.h"

/// The palette index that selects the text's color.
static constexpr int QP_FOREGROUND_INDEX = 0xffff;

/// A zeroed struct has no paints. An offset of `table.length` means that the list is absent.
typedef struct qp_colr {
    hb_blob_t *blob;
    qp_ot_table table;
    size_t base_glyph_list, layer_list, clip_list;
    qp_variation_store variations;
} qp_colr;

typedef enum qp_colr_paint_kind {
    QP_COLR_INVALID,    ///< The format is unknown, or the offset is out of bounds.
    QP_COLR_LAYERS,     ///< Uses `first_layer` and `layer_count`.
    QP_COLR_SOLID,      ///< Uses `stops`, which has one stop.
    QP_COLR_LINEAR,     ///< Uses `stops`; `geometry` is x0, y0, x1, y1, x2, y2.
    QP_COLR_RADIAL,     ///< Uses `stops`; `geometry` is x0, y0, radius0, x1, y1, radius1.
    QP_COLR_SWEEP,      ///< Uses `stops`; `geometry` is x, y, start and end angle in turns.
    QP_COLR_OUTLINE,    ///< Clips `child` to the outline of `glyph_id`.
    QP_COLR_BASE_GLYPH, ///< Draws the color glyph `glyph_id`.
    QP_COLR_TRANSFORM,  ///< Draws `child` with `transform`.
    QP_COLR_COMPOSITE,  ///< Combines the source `child` with `backdrop` by `mode`.
} qp_colr_paint_kind;

typedef enum qp_colr_extend {
    QP_COLR_EXTEND_PAD,
    QP_COLR_EXTEND_REPEAT,
    QP_COLR_EXTEND_REFLECT,
} qp_colr_extend;

/// The values are those of the table. The blend modes, which follow the last one, need no names.
typedef enum qp_colr_mode : uint8_t {
    QP_COLR_CLEAR,
    QP_COLR_SRC,
    QP_COLR_DEST,
    QP_COLR_SRC_OVER,
    QP_COLR_DEST_OVER,
    QP_COLR_SRC_IN,
    QP_COLR_DEST_IN,
    QP_COLR_SRC_OUT,
    QP_COLR_DEST_OUT,
    QP_COLR_SRC_ATOP,
    QP_COLR_DEST_ATOP,
} qp_colr_mode;

/// A range of records that qp_colr_read_stop() decodes.
typedef struct qp_colr_stops {
    size_t offset, count;
    bool is_variable;
    qp_colr_extend extend;
} qp_colr_stops;

typedef struct qp_colr_stop {
    double position, alpha;
    unsigned palette_index;
} qp_colr_stop;

/// Lengths are in font units, y up. `child` and `backdrop` are offsets of other paints.
typedef struct qp_colr_paint {
    qp_colr_paint_kind kind;
    size_t child, backdrop;
    size_t first_layer, layer_count;
    uint32_t glyph_id;
    qp_colr_mode mode;
    qp_affine transform;
    qp_colr_stops stops;
    double geometry[6];
} qp_colr_paint;

/// Reads the table of `hb_font` at its current coordinates. The caller closes `colr` even after a
/// failure.
qp_status qp_colr_open(qp_context *ctx, hb_font_t *hb_font, qp_colr *colr);
void qp_colr_close(qp_context *ctx, qp_colr *colr);

/// Returns the offset of the root paint of `glyph_id`, or 0 if it has none.
size_t qp_colr_find_root_paint(const qp_colr *colr, uint32_t glyph_id);

/// Returns false if `glyph_id` has no clip box. `top` is the minimum y, as in any qp_dbox.
bool qp_colr_find_clip_box(const qp_colr *colr, uint32_t glyph_id, qp_dbox *out);

/// Returns the offset of the paint of the layer at `index`.
size_t qp_colr_find_layer_paint(const qp_colr *colr, size_t index);

qp_colr_paint qp_colr_read_paint(const qp_colr *colr, size_t offset);

/// Decodes the stop at `index` of a solid or gradient `paint`. Stops may be in any order.
qp_colr_stop qp_colr_read_stop(const qp_colr *colr, const qp_colr_paint *paint, size_t index);

#endif
