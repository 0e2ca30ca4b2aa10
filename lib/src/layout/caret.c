// Positions and moves a caret in a finished layout.
#include "layout/hit_test.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <quadproof/caret.h>

// Attaches `caret` to the leading or the trailing edge of `grapheme`. A line may break inside a
// grapheme, between a space and a mark, so the offset is clamped to the line.
static void attach_caret(const qp_layout *layout, const qp_line *line,
                         const qp_indexed_grapheme *grapheme, qp_affinity affinity, qp_caret *caret)
{
    const bool is_after = affinity == QP_AFFINITY_UPSTREAM;
    const uint32_t offset = is_after ? grapheme->end : grapheme->start;
    const double x = is_after != grapheme->rtl ? grapheme->right : grapheme->left;
    caret->offset = offset < line->start ? line->start : offset > line->end ? line->end : offset;
    caret->affinity = affinity;
    caret->rtl = grapheme->rtl;
    caret->line = (uint32_t)(line - layout->view.lines);
    caret->rect = qp_line_make_rect(line, x, x);
}

static qp_status place_caret(const qp_layout *layout, size_t offset, qp_affinity affinity,
                             qp_caret *caret)
{
    if (affinity == QP_AFFINITY_UPSTREAM) {
        // No caret is attached to the trailing edge of a newline.
        if (offset == 0 || offset > qp_layout_find_line(layout, offset - 1)->end)
            affinity = QP_AFFINITY_DOWNSTREAM;
        else
            offset--;
    }
    qp_line_index index;
    QP_TRY(qp_layout_index_offset(layout, qp_layout_find_line(layout, offset), offset, &index));
    attach_caret(layout, index.line, qp_line_index_find_offset(&index, (uint32_t)offset), affinity,
                 caret);
    // If `max_lines` omits only the empty line after a final newline, no text is truncated, so the
    // caret can reach the end of the text.
    if (offset == layout->text_length && !layout->view.truncated)
        caret->offset = offset;
    return QP_OK;
}

static qp_status place_caret_at_x(const qp_layout *layout, const qp_line *line, float x,
                                  qp_caret *caret)
{
    qp_hit hit;
    QP_TRY(qp_layout_hit_line(layout, line, x, &hit));
    const uint32_t offset = hit.caret < line->start ? line->start : hit.caret;
    return place_caret(layout, offset > line->end ? line->end : offset, hit.affinity, caret);
}

static bool has_adjacent_line(const qp_layout *layout, const qp_caret *caret, bool forward)
{
    return forward ? caret->line + 1 < layout->view.line_count : caret->line > 0;
}

static const qp_line *get_adjacent_line(const qp_layout *layout, const qp_caret *caret,
                                        bool forward)
{
    return &layout->view.lines[forward ? caret->line + 1 : caret->line - 1];
}

static qp_status move_to_next_grapheme(const qp_layout *layout, qp_caret *caret)
{
    qp_grapheme grapheme;
    QP_TRY(qp_layout_locate(layout, caret->offset, &grapheme));
    return place_caret(layout, grapheme.end, QP_AFFINITY_DOWNSTREAM, caret);
}

// Moves `caret` across the first grapheme beyond `x`, searching from the entry at `entry_index`.
// Returns false if the section has no such grapheme.
static bool cross_grapheme(const qp_layout *layout, const qp_line_index *index,
                           uint32_t entry_index, double x, bool to_right, qp_caret *caret)
{
    // An index below 0 wraps around, which also ends the loop.
    for (uint32_t i = entry_index; i < index->entry_count; i = to_right ? i + 1 : i - 1) {
        const qp_indexed_grapheme *grapheme = qp_line_index_get_entry(index, i);
        const double center = (grapheme->left + grapheme->right) / 2;
        if (grapheme != index->line_end && (to_right ? center > x : center < x)) {
            attach_caret(layout, index->line, grapheme,
                         to_right != grapheme->rtl ? QP_AFFINITY_UPSTREAM : QP_AFFINITY_DOWNSTREAM,
                         caret);
            return true;
        }
    }
    return false;
}

static qp_status move_horizontally(const qp_layout *layout, bool to_right, qp_caret *caret)
{
    qp_line_index index;
    const uint32_t offset = (uint32_t)caret->offset - (caret->affinity == QP_AFFINITY_UPSTREAM);
    QP_TRY(qp_layout_index_offset(layout, &layout->view.lines[caret->line], offset, &index));
    const qp_indexed_grapheme *current = qp_line_index_find_offset(&index, offset);
    // On a very long line `caret->rect.x` is too coarse to distinguish graphemes.
    const bool is_on_right_edge = (caret->affinity == QP_AFFINITY_UPSTREAM) != current->rtl;
    const double x = is_on_right_edge ? current->right : current->left;
    QP_TRY(qp_layout_index_x(layout, index.line, x, &index));
    while (true) {
        if (cross_grapheme(layout, &index, qp_line_index_find_entry(&index, x), x, to_right, caret))
            return QP_OK;
        const uint32_t adjacent = to_right ? index.section_number + 1 : index.section_number - 1;
        if (adjacent >= index.section_count)
            break;
        QP_TRY(qp_layout_index_get_section(&layout->caches->index, index.line, adjacent, &index));
    }
    const bool forward = to_right != index.line->rtl;
    if (!has_adjacent_line(layout, caret, forward))
        return QP_OK;
    const qp_line *line = get_adjacent_line(layout, caret, forward);
    return place_caret_at_x(layout, line, forward != line->rtl ? -FLT_MAX : FLT_MAX, caret);
}

static qp_status move_by_word(const qp_layout *layout, bool forward, qp_caret *caret)
{
    qp_layout_builder *builder = nullptr;
    QP_TRY(qp_layout_builder_acquire(layout->ctx, &builder));
    uint32_t offset = (uint32_t)caret->offset;
    QP_TRY(qp_unicode_find_word_edge(builder->shaper.unicode, layout->text, forward, &offset));
    return place_caret(layout, offset, forward ? QP_AFFINITY_UPSTREAM : QP_AFFINITY_DOWNSTREAM,
                       caret);
}

static qp_status move_vertically(const qp_layout *layout, bool down, qp_caret *caret)
{
    if (!caret->has_goal_x)
        caret->goal_x = caret->rect.x;
    caret->has_goal_x = true;
    if (!has_adjacent_line(layout, caret, down))
        return place_caret(layout, down ? layout->text_length : 0, QP_AFFINITY_DOWNSTREAM, caret);
    return place_caret_at_x(layout, get_adjacent_line(layout, caret, down), caret->goal_x, caret);
}

static qp_status move_to_line_end(const qp_layout *layout, qp_caret *caret)
{
    const uint32_t end = layout->view.lines[caret->line].end;
    const bool is_wrapped = has_adjacent_line(layout, caret, true) &&
                            get_adjacent_line(layout, caret, true)->start == end;
    return place_caret(layout, end, is_wrapped ? QP_AFFINITY_UPSTREAM : QP_AFFINITY_DOWNSTREAM,
                       caret);
}

// `caret` must have been placed.
static qp_status apply_motion(const qp_layout *layout, qp_motion motion, qp_caret *caret)
{
    switch (motion) {
    case QP_MOTION_NONE:
        return QP_OK;
    case QP_MOTION_NEXT_GRAPHEME:
        return move_to_next_grapheme(layout, caret);
    case QP_MOTION_PREVIOUS_GRAPHEME:
        return place_caret(layout, caret->offset - (caret->offset > 0), QP_AFFINITY_DOWNSTREAM,
                           caret);
    case QP_MOTION_LEFT:
    case QP_MOTION_RIGHT:
        return move_horizontally(layout, motion == QP_MOTION_RIGHT, caret);
    case QP_MOTION_NEXT_WORD:
    case QP_MOTION_PREVIOUS_WORD:
        return move_by_word(layout, motion == QP_MOTION_NEXT_WORD, caret);
    case QP_MOTION_UP:
    case QP_MOTION_DOWN:
        return move_vertically(layout, motion == QP_MOTION_DOWN, caret);
    case QP_MOTION_LINE_START:
        return place_caret(layout, layout->view.lines[caret->line].start, QP_AFFINITY_DOWNSTREAM,
                           caret);
    case QP_MOTION_LINE_END:
        return move_to_line_end(layout, caret);
    default:
        return qp_fail(layout->ctx, QP_ERR_ARGUMENT, "unknown motion %d", (int)motion);
    }
}

qp_status qp_layout_move_caret(const qp_layout *layout, qp_motion motion, qp_caret *caret)
{
    assert(layout && caret);
    QP_TRY(qp_layout_validate_offset(layout, caret->offset));
    if ((unsigned)caret->affinity >= QP_AFFINITY_COUNT)
        return qp_fail(layout->ctx, QP_ERR_ARGUMENT, "unknown affinity %d", (int)caret->affinity);
    if (caret->has_goal_x && !isfinite(caret->goal_x))
        return qp_fail(layout->ctx, QP_ERR_ARGUMENT, "goal_x %g is not finite", caret->goal_x);
    qp_caret moved = *caret;
    if (motion != QP_MOTION_NONE && motion != QP_MOTION_UP && motion != QP_MOTION_DOWN)
        moved.has_goal_x = false;
    QP_TRY(place_caret(layout, moved.offset, moved.affinity, &moved));
    QP_TRY(apply_motion(layout, motion, &moved));
    *caret = moved;
    return QP_OK;
}
