// Splits a layout into strings that a renderer can draw as single lines with one style.
#ifndef QH_RENDER_LAYOUT_SEGMENTS_H
#define QH_RENDER_LAYOUT_SEGMENTS_H

#include "support/adapter/loader.h"
#include "support/memory.h"

#include <quadproof/layout.h>

typedef enum qh_segment_kind {
    QH_SEGMENT_TEXT,
    QH_SEGMENT_BLANK, ///< A character such as a tab, which only advances the pen.
    QH_SEGMENT_BLOCK, ///< U+2588 for a renderer that is limited to ASCII. The harness fills it.
} qh_segment_kind;

/// Adjacent clusters of one line, in the coordinates of the layout.
typedef struct qh_layout_segment {
    qh_segment_kind kind;
    const char *utf8; ///< The characters in logical order, without a terminating NUL.
    size_t byte_count;
    char mirrored_utf8[4]; ///< If this string is not empty, it replaces `utf8`.
    const qp_line *line;
    qp_run run; ///< The style. `run.first_glyph` is the index of the segment's first glyph.
    double x, advance;
} qh_layout_segment;

typedef QH_ARRAY(qh_layout_segment) qh_layout_segments;

typedef struct qh_segmentation_desc {
    const qh_adapter *adapter;
    const qp_text *text;
    const qp_layout_view *layout; ///< The layout of `text`.
    bool per_cluster;             ///< Makes each cluster a segment, for text on a path.
} qh_segmentation_desc;

/// Appends the segments in visual order. A line with one style is one segment with its bytes
/// unchanged, and so is empty text. If the text needs a feature that the adapter does not declare,
/// the function returns false and writes that to `reason`. The caller frees `segments->items`.
bool qh_split_layout(const qh_segmentation_desc *desc, qh_layout_segments *segments,
                     qh_error *reason);

#endif
