// Divides a long line into sections that can be indexed independently of each other.
#ifndef QP_LAYOUT_LINE_SECTION_H
#define QP_LAYOUT_LINE_SECTION_H

#include "shape/unicode.h"

/// Consecutive glyphs of a line that represent consecutive whole graphemes. The sections of a line
/// do not overlap, and their logical order is their visual order or, in a right-to-left line, its
/// reverse.
typedef struct qp_line_section {
    double left;
    uint32_t start, end;
    uint32_t first_run; ///< The run of `first_glyph`.
    uint32_t first_glyph, end_glyph;
    // These are the section's ranges in the arrays of a qp_layout_index.
    uint32_t first_grapheme, grapheme_count; ///< The count is 0 until the section is indexed.
    uint32_t first_entry, entry_count;
} qp_line_section;

typedef QP_ARRAY(qp_line_section) qp_line_sections;

/// Appends the sections of `line`, at least one, from left to right. The grapheme text of `unicode`
/// must be that of `view`.
qp_status qp_divide_line(qp_unicode *unicode, const qp_layout_view *view, const qp_line *line,
                         qp_line_sections *out);

/// These return the x of the line's edges, which include its trailing spaces.
static inline float qp_line_get_left(const qp_line *line)
{
    return line->rtl ? line->x - line->trailing : line->x;
}

static inline float qp_line_get_right(const qp_line *line)
{
    return line->x + line->width + (line->rtl ? 0 : line->trailing);
}

#endif
