// Computes the rectangles that highlight a byte range of a finished layout.
#include "layout/hit_test.h"
#include "layout/line.h"

#include <assert.h>
#include <math.h>
#include <quadproof/caret.h>

/// The width of a selected newline, as a fraction of its line's height.
static constexpr float NEWLINE_WIDTH = 0.25f;

typedef struct selection {
    const qp_layout *layout;
    size_t start, end;
    qp_rect *rects;
    size_t capacity, count;

    const qp_line *line; ///< The current line.
    bool is_open;        ///< A rectangle has been started at `left`.
    double left;
} selection;

// Starts or ends a rectangle at `x`, if the state of what lies to the right of `x` differs.
static void set_selected(selection *state, double x, bool is_selected)
{
    if (is_selected == state->is_open)
        return;
    state->is_open = is_selected;
    if (is_selected)
        state->left = x;
    if (x <= state->left)
        return;
    const qp_layout_view *view = &state->layout->view;
    const qp_line *line = state->line;
    const float top =
        line > view->lines ? qp_line_get_upper_boundary(line) : line->baseline - line->ascent;
    const float bottom = line + 1 < view->lines + view->line_count
                             ? qp_line_get_upper_boundary(line + 1)
                             : line->baseline + line->descent;
    if (state->count < state->capacity)
        state->rects[state->count] =
            (qp_rect){(float)state->left, top, (float)(x - state->left), fmaxf(bottom - top, 0)};
    state->count++;
}

static bool overlaps_selection(const selection *state, size_t start, size_t end)
{
    return start < end && start < state->end && end > state->start;
}

static qp_status select_section(selection *state, qp_layout_index *layout_index,
                                uint32_t section_number)
{
    qp_line_index index;
    QP_TRY(qp_layout_index_get_section(layout_index, state->line, section_number, &index));
    for (uint32_t i = 0; i < index.entry_count; i++) {
        const qp_indexed_grapheme *grapheme = qp_line_index_get_entry(&index, i);
        set_selected(state, index.entries[i].min_left,
                     overlaps_selection(state, grapheme->start, grapheme->end));
    }
    return QP_OK;
}

static qp_status select_graphemes(selection *state)
{
    const qp_line *line = state->line;
    // A line that is selected entirely needs no index.
    if (state->start <= line->start && line->end < state->end) {
        set_selected(state, qp_line_get_left(line), true);
        return QP_OK;
    }
    qp_layout_caches *caches = nullptr;
    QP_TRY(qp_layout_get_caches(state->layout, &caches));
    const qp_line_section *sections = nullptr;
    uint32_t section_count = 0;
    QP_TRY(qp_layout_index_get_sections(&caches->index, line, &sections, &section_count));
    for (uint32_t i = 0; i < section_count; i++) {
        // The same holds for a section between two others that contains no end of the selection.
        const qp_line_section *section = &sections[i];
        const bool overlaps = overlaps_selection(state, section->start, section->end);
        if (i > 0 && i + 1 < section_count &&
            (!overlaps || (state->start <= section->start && section->end <= state->end)))
            set_selected(state, section->left, overlaps);
        else
            QP_TRY(select_section(state, &caches->index, i));
    }
    return QP_OK;
}

static qp_status select_line(selection *state, bool is_last)
{
    const qp_line *line = state->line;
    const bool has_newline = !is_last && overlaps_selection(state, line->end, line[1].start);
    const float newline_width = (line->ascent + line->descent) * NEWLINE_WIDTH;
    double right = qp_line_get_right(line);
    if (has_newline && line->rtl)
        set_selected(state, qp_line_get_left(line) - newline_width, true);
    QP_TRY(select_graphemes(state));
    if (has_newline && !line->rtl) {
        set_selected(state, right, true);
        right += newline_width;
    }
    set_selected(state, right, false);
    return QP_OK;
}

qp_status qp_layout_get_selection(const qp_layout *layout, size_t anchor, size_t focus,
                                  qp_rect *rects, size_t capacity, size_t *count)
{
    assert(layout && count && (rects || !capacity));
    *count = 0;
    selection state = {layout, anchor < focus ? anchor : focus, anchor < focus ? focus : anchor,
                       rects, .capacity = capacity};
    QP_TRY(qp_layout_validate_offset(layout, state.end));
    if (anchor == focus)
        return QP_OK;
    const qp_line *lines_end = layout->view.lines + layout->view.line_count;
    for (state.line = qp_layout_find_line(layout, state.start);
         state.line < lines_end && state.line->start < state.end; state.line++)
        QP_TRY(select_line(&state, state.line + 1 == lines_end));
    *count = state.count;
    return QP_OK;
}
