#include "layout/hit_test.h"

#include "layout/line.h"

#include <assert.h>
#include <math.h>

typedef bool line_predicate(const qp_line *line, double value);

// Returns the last line that satisfies `predicate`, or the first line if none does. The lines that
// satisfy it must precede those that do not.
static const qp_line *find_last_line(const qp_layout_view *view, line_predicate *predicate,
                                     double value)
{
    size_t low = 0;
    for (size_t high = view->line_count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        *(predicate(&view->lines[middle], value) ? &low : &high) = middle;
    }
    return &view->lines[low];
}

static bool starts_at_or_before(const qp_line *line, double offset)
{
    return line->start <= offset;
}

static bool starts_above(const qp_line *line, double y)
{
    return qp_line_get_upper_boundary(line) <= y;
}

static qp_grapheme make_grapheme(const qp_layout *layout, const qp_line *line,
                                 const qp_indexed_grapheme *grapheme)
{
    return (qp_grapheme){grapheme->start, grapheme->end, (uint32_t)(line - layout->view.lines),
                         qp_line_make_rect(line, grapheme->left, grapheme->right), grapheme->rtl};
}

typedef bool section_predicate(const qp_line_section *section, double value);

static bool starts_left_of(const qp_line_section *section, double x)
{
    return section->left <= x;
}

static bool starts_before(const qp_line_section *section, double offset)
{
    return section->start <= offset;
}

static bool ends_after(const qp_line_section *section, double offset)
{
    return section->end > offset;
}

// Gets the index of a section of `line`, which is chosen as find_last_line() chooses a line.
static qp_status index_last_section(const qp_layout *layout, const qp_line *line,
                                    section_predicate *predicate, double value, qp_line_index *out)
{
    qp_layout_caches *caches = nullptr;
    QP_TRY(qp_layout_get_caches(layout, &caches));
    const qp_line_section *sections = nullptr;
    uint32_t low = 0, high = 0;
    QP_TRY(qp_layout_index_get_sections(&caches->index, line, &sections, &high));
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        *(predicate(&sections[middle], value) ? &low : &high) = middle;
    }
    return qp_layout_index_get_section(&caches->index, line, low, out);
}

qp_status qp_layout_index_offset(const qp_layout *layout, const qp_line *line, size_t offset,
                                 qp_line_index *out)
{
    return index_last_section(layout, line, line->rtl ? ends_after : starts_before, (double)offset,
                              out);
}

qp_status qp_layout_index_x(const qp_layout *layout, const qp_line *line, double x,
                            qp_line_index *out)
{
    return index_last_section(layout, line, starts_left_of, x, out);
}

qp_status qp_layout_validate_offset(const qp_layout *layout, size_t offset)
{
    if (offset <= layout->text_length)
        return QP_OK;
    return qp_fail(layout->ctx, QP_ERR_ARGUMENT, "offset %zu exceeds the text length of %u bytes",
                   offset, (unsigned)layout->text_length);
}

const qp_line *qp_layout_find_line(const qp_layout *layout, size_t offset)
{
    return find_last_line(&layout->view, starts_at_or_before, (double)offset);
}

qp_status qp_layout_locate(const qp_layout *layout, size_t offset, qp_grapheme *out)
{
    assert(layout && out);
    QP_TRY(qp_layout_validate_offset(layout, offset));
    qp_line_index index;
    QP_TRY(qp_layout_index_offset(layout, qp_layout_find_line(layout, offset), offset, &index));
    *out = make_grapheme(layout, index.line, qp_line_index_find_offset(&index, (uint32_t)offset));
    return QP_OK;
}

qp_status qp_layout_hit_line(const qp_layout *layout, const qp_line *line, float x, qp_hit *out)
{
    qp_line_index index;
    QP_TRY(qp_layout_index_x(layout, line, x, &index));
    const qp_grapheme grapheme = make_grapheme(
        layout, line, qp_line_index_get_entry(&index, qp_line_index_find_entry(&index, x)));
    const qp_rect box = grapheme.box;
    const bool is_after =
        (x >= box.x + box.width / 2) != grapheme.rtl && grapheme.start < line->end;
    // If no grapheme has an advance, the caret is at the line's end, where the next line may start.
    const bool is_upstream = is_after || (!index.entry_count && line->start < line->end);
    *out = (qp_hit){grapheme, is_after ? grapheme.end : grapheme.start,
                    x >= box.x && x < box.x + box.width,
                    is_upstream ? QP_AFFINITY_UPSTREAM : QP_AFFINITY_DOWNSTREAM};
    return QP_OK;
}

qp_status qp_layout_hit(const qp_layout *layout, float x, float y, qp_hit *out)
{
    assert(layout && out);
    if (!isfinite(x) || !isfinite(y))
        return qp_fail(layout->ctx, QP_ERR_ARGUMENT, "the point (%g, %g) is not finite", x, y);
    QP_TRY(qp_layout_hit_line(layout, find_last_line(&layout->view, starts_above, y), x, out));
    const qp_rect box = out->grapheme.box;
    out->inside = out->inside && y >= box.y && y < box.y + box.height;
    return QP_OK;
}
