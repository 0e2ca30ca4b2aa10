// The graphemes of a finished layout's lines, in logical and in visual order. A section of a line
// is indexed at its first query, so a layout that is only drawn has no cost for this.
#ifndef QP_LAYOUT_LINE_INDEX_H
#define QP_LAYOUT_LINE_INDEX_H

#include "layout/line_section.h"

typedef struct qp_indexed_grapheme {
    double left, right;
    uint32_t start, end;
    bool rtl;
} qp_indexed_grapheme;

/// A grapheme that has an advance, as an entry in visual order.
typedef struct qp_visual_entry {
    /// The minimum left edge of this entry and the later ones, which is sorted even if negative
    /// spacing makes graphemes overlap.
    double min_left;
    uint32_t grapheme_index; ///< Relative to the section.
} qp_visual_entry;

/// The sections of one line in qp_layout_index.sections. The count is 0 until the line is divided.
typedef struct qp_section_range {
    uint32_t first, count;
} qp_section_range;

typedef struct qp_layout_index {
    qp_context *ctx;
    const qp_layout_view *view;
    qp_slice text;                    ///< May omit truncated text.
    uint32_t text_length;             ///< Includes truncated text.
    QP_ARRAY(qp_section_range) lines; ///< Empty until the first query.
    qp_line_sections sections;
    QP_ARRAY(qp_indexed_grapheme) graphemes;
    QP_ARRAY(qp_visual_entry) entries;
} qp_layout_index;

/// A view of the index of one section of a line, which is valid until another section is indexed.
typedef struct qp_line_index {
    const qp_line *line;
    uint32_t section_number, section_count; ///< The sections are numbered from the left.
    const qp_indexed_grapheme *graphemes;   ///< In logical order, up to and including `line_end`.
    /// The newline, the end of the text or the truncated text. It has no width.
    const qp_indexed_grapheme *line_end;
    const qp_visual_entry *entries; ///< An ellipsis is an entry for `line_end`.
    uint32_t entry_count;
} qp_line_index;

/// Empties `index`, and makes it refer to `view` and `text`.
void qp_layout_index_reset(qp_layout_index *index, const qp_layout_view *view, qp_slice text,
                           uint32_t text_length);
void qp_layout_index_release(qp_layout_index *index);

/// Gets the `*count` sections of `line`, which are valid until another line is divided.
qp_status qp_layout_index_get_sections(qp_layout_index *index, const qp_line *line,
                                       const qp_line_section **sections, uint32_t *count);

/// qp_layout_index_get_sections() must have succeeded for `line`.
qp_status qp_layout_index_get_section(qp_layout_index *index, const qp_line *line,
                                      uint32_t section_number, qp_line_index *out);

/// Returns the grapheme that contains the byte at `offset`, which must not precede the section.
/// It must not follow the section either, unless it is at least the end of the line.
const qp_indexed_grapheme *qp_line_index_find_offset(const qp_line_index *index, uint32_t offset);

/// Returns the index of the entry nearest to `x`, or 0 if there are no entries.
uint32_t qp_line_index_find_entry(const qp_line_index *index, double x);

/// Returns the grapheme of an entry, or `line_end` if there is no such entry.
static inline const qp_indexed_grapheme *qp_line_index_get_entry(const qp_line_index *index,
                                                                 uint32_t entry_index)
{
    return entry_index < index->entry_count
               ? &index->graphemes[index->entries[entry_index].grapheme_index]
               : index->line_end;
}

static inline qp_rect qp_line_make_rect(const qp_line *line, double left, double right)
{
    return (qp_rect){(float)left, line->baseline - line->ascent, (float)(right - left),
                     line->ascent + line->descent};
}

#endif
