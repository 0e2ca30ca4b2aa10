// Builds one line: shapes its items, and positions their glyphs in visual order.
#ifndef QP_LAYOUT_LINE_H
#define QP_LAYOUT_LINE_H

#include "layout/builder.h"

/// The text that is appended to a line.
typedef enum qp_suffix { QP_SUFFIX_NONE, QP_SUFFIX_HYPHEN, QP_SUFFIX_ELLIPSIS } qp_suffix;

#define QP_ELLIPSIS "\xe2\x80\xa6"

/// Returns the offset at which the trailing spaces of the byte range [`start`, `end`) begin.
uint32_t qp_find_visible_end(const qp_layout_builder *builder, uint32_t start, uint32_t end);

/// Replaces `builder->shaped_glyphs` with the glyphs of `item`, in logical order.
qp_status qp_shape_item(qp_layout_builder *builder, const qp_item *item);

/// Appends a line for the byte range [`start`, `end`) of the current paragraph, with its leftmost
/// glyph at x = 0. QP_SUFFIX_HYPHEN replaces the soft hyphen that ends the range.
qp_status qp_append_line(qp_layout_builder *builder, uint32_t start, uint32_t end,
                         qp_suffix suffix);

/// Appends the whole text as one line if it is short, fits, and is in an ASCII table of the shape
/// cache. For such text, the general stages would take most of the time.
qp_status qp_try_append_ascii_text(qp_layout_builder *builder, bool *is_appended);

/// Returns the y between `line`, which must not be the first, and the previous line. Each of the
/// two gets half of the gap.
static inline float qp_line_get_upper_boundary(const qp_line *line)
{
    return (line[-1].baseline + line[-1].descent + line->baseline - line->ascent) / 2;
}

#endif
