// A finished layout. qp_layout_set() produces it by running these stages on a qp_layout_builder:
//
//   paragraph.h finds the end, the direction and the bidi levels of a paragraph
//   itemize.h   splits that paragraph where its font, size, script or direction changes
//   wrap.h      chooses where the lines of the paragraph end
//   line.h      shapes one line and puts its glyphs in visual order
//   cells.h     moves that line's glyphs to their cells, if the text has a cell width
//   spacing.h   adds tab stops, letter spacing and justification to that line
//   align.h     aligns the finished lines
//   decorate.h  applies the colors and decorations of the spans
#ifndef QP_LAYOUT_LAYOUT_H
#define QP_LAYOUT_LAYOUT_H

#include "layout/box_tree.h"
#include "layout/builder.h"
#include "layout/line_index.h"

/// What queries derive from a layout's view. Each member is filled on first use.
typedef struct qp_layout_caches {
    qp_layout_index index;
    qp_box_tree glyph_tree, decoration_tree; ///< Both are valid if the first is not empty.
} qp_layout_caches;

struct qp_layout {
    qp_resource resource;
    qp_context *ctx;
    qp_layout_view view; ///< Consecutive runs of one font hold one reference to it.
    uint32_t text_length;
    /// A copy of the text, in which hit testing finds graphemes and words. It omits most of what
    /// `max_lines` truncated.
    qp_slice text;
    QP_ARRAY(uint8_t) storage; ///< The memory that `view` and `text` point into.
    qp_layout_caches *caches;  ///< NULL until the first query.
};

/// Filling the caches does not change the value of `layout`.
qp_status qp_layout_get_caches(const qp_layout *layout, qp_layout_caches **out);

/// Copies the result of `builder` into `layout`. After a failure `layout` is unchanged.
qp_status qp_layout_copy_result(qp_layout *layout, const qp_layout_builder *builder);

#endif
