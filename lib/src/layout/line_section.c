#include "layout/line_section.h"

static constexpr uint32_t MIN_SECTION_GLYPHS = 128;

// Returns the byte offset between the glyphs at `index - 1` and `index` of `run` if a section can
// start there, and otherwise 0. Only a run at the paragraph's level separates the text on its left
// from that on its right. The advances ensure that neither section is without width.
static uint32_t get_split_offset(qp_unicode *unicode, const qp_layout_view *view,
                                 const qp_line *line, const qp_run *run, uint32_t index)
{
    const qp_glyph *right = &view->glyphs[index], *left = right - 1;
    if (run->level != line->rtl || index == run->first_glyph || left->cluster == right->cluster ||
        left->advance <= 0 || right->advance <= 0)
        return 0;
    const uint32_t offset = line->rtl ? left->cluster : right->cluster;
    const uint32_t previous =
        qp_slice_find_last_code_point((qp_slice){unicode->grapheme_text.text, 0, offset});
    return qp_unicode_find_grapheme_end(unicode, previous) == offset ? offset : 0;
}

qp_status qp_divide_line(qp_unicode *unicode, const qp_layout_view *view, const qp_line *line,
                         qp_line_sections *out)
{
    qp_line_section whole = {qp_line_get_left(line), line->start, line->end,
                             .first_run = line->first_run};
    const uint32_t end_run = line->first_run + line->run_count;
    if (line->run_count) {
        whole.first_glyph = view->runs[line->first_run].first_glyph;
        whole.end_glyph = view->runs[end_run - 1].first_glyph + view->runs[end_run - 1].glyph_count;
    }
    QP_TRY(qp_array_reserve(unicode->ctx, out,
                            (whole.end_glyph - whole.first_glyph) / MIN_SECTION_GLYPHS + 1));
    qp_line_section *first = out->items + out->count, *section = first;
    *section = whole;
    double pen_px = whole.left;
    bool has_negative_advance = false;
    for (uint32_t run_index = line->first_run; run_index < end_run; run_index++) {
        const qp_run *run = &view->runs[run_index];
        for (uint32_t i = run->first_glyph; i < run->first_glyph + run->glyph_count; i++) {
            const uint32_t offset = i - section->first_glyph < MIN_SECTION_GLYPHS
                                        ? 0
                                        : get_split_offset(unicode, view, line, run, i);
            if (offset) {
                qp_line_section *previous = section++;
                *section = (qp_line_section){pen_px,    line->start,      line->end,
                                             run_index, .first_glyph = i, whole.end_glyph};
                previous->end_glyph = i;
                if (line->rtl)
                    previous->start = section->end = offset;
                else
                    previous->end = section->start = offset;
            }
            pen_px += view->glyphs[i].advance;
            has_negative_advance |= view->glyphs[i].advance < 0;
        }
    }
    if (has_negative_advance) // The sections could overlap.
        *(section = first) = whole;
    out->count += (size_t)(section - first) + 1;
    return QP_OK;
}
