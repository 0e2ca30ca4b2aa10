#include "layout/wrap.h"

#include "base/math.h"
#include "layout/itemize.h"
#include "layout/ligature_split.h"
#include "layout/line.h"
#include "layout/paragraph.h"
#include "layout/spacing.h"

#include <math.h>
#include <string.h>

/// The maximum number of times that a line is shortened because it is wider after reshaping than
/// its advances predicted.
static constexpr int MAX_RETRIES = 4;
/// An advance per terminal cell that few texts fall below, as a fraction of their size.
static constexpr double NARROW_ADVANCE_EM = 0.4;
/// With less letter spacing, a paragraph may be narrower than its prefix.
static constexpr double MIN_MONOTONIC_SPACING_EM = -0.125;
static constexpr int PREFIX_GROWTH_FACTOR = 3;

/// The state of the builder's result before a line was appended.
typedef struct checkpoint {
    size_t glyph_count, run_count, line_count, missing_count, inline_box_count;
    double line_bottom;
} checkpoint;

static checkpoint save_checkpoint(const qp_layout_builder *builder)
{
    return (checkpoint){builder->glyphs.count,  builder->runs.count,         builder->lines.count,
                        builder->missing_count, builder->inline_boxes.count, builder->line_bottom};
}

static void restore_checkpoint(qp_layout_builder *builder, checkpoint saved)
{
    builder->glyphs.count = saved.glyph_count;
    builder->runs.count = saved.run_count;
    builder->lines.count = saved.line_count;
    builder->missing_count = saved.missing_count;
    builder->inline_boxes.count = saved.inline_box_count;
    builder->line_bottom = saved.line_bottom;
}

// Returns the wrap width plus a tolerance, so that text fits in its own measured width.
static double get_max_width(const qp_text *text)
{
    if (text->wrap_px == 0)
        return INFINITY;
    return text->wrap_px <= QP_WRAP_NARROWEST ? -INFINITY : text->wrap_px * (1 + 1e-6) + 1e-3;
}

static bool last_line_fits(const qp_layout_builder *builder)
{
    return qp_get_last_line(builder)->width <= get_max_width(builder->text);
}

// Returns whether line number `line_count`, which ends at `end`, is the last one allowed and text
// remains after it.
static bool truncates_text(const qp_layout_builder *builder, size_t line_count, uint32_t end)
{
    return line_count == (size_t)builder->text->max_lines &&
           (end < builder->paragraph.text.end ||
            builder->paragraph.next_start < builder->bytes.end);
}

static bool is_break_opportunity(const qp_layout_builder *builder, uint32_t offset)
{
    const qp_slice paragraph = builder->paragraph.text;
    return offset == paragraph.end || builder->may_break.items[offset - paragraph.start];
}

// Copies the advances from the last line, which must hold the whole paragraph.
static qp_status prepare_breaking(qp_layout_builder *builder)
{
    const qp_slice paragraph = builder->paragraph.text;
    const size_t length = paragraph.end - paragraph.start;
    QP_TRY(qp_array_reserve(builder->ctx, &builder->advances, length + 1));
    memset(builder->advances.items, 0, length * sizeof(float));
    for (size_t i = builder->line_first_glyph; i < builder->glyphs.count; i++) {
        const qp_glyph *glyph = &builder->glyphs.items[i];
        builder->advances.items[glyph->cluster - paragraph.start] += glyph->advance;
    }
    return qp_unicode_set_grapheme_text(builder->shaper.unicode, paragraph);
}

// Returns the first cluster from `start` on that exceeds `max_width`, or the end of the paragraph.
static uint32_t find_overflow(const qp_layout_builder *builder, uint32_t start, double max_width)
{
    const qp_slice paragraph = builder->paragraph.text;
    if (max_width == -INFINITY)
        return start;
    max_width +=
        fmaxf(builder->text->letter_spacing_px, 0); // A line has no trailing letter spacing.
    double pen_px = 0;
    for (uint32_t offset = start; offset < paragraph.end; offset++) {
        const double advance = paragraph.text[offset] == '\t'
                                   ? qp_compute_tab_advance(builder, pen_px)
                                   : builder->advances.items[offset - paragraph.start];
        pen_px += advance;
        if (pen_px > max_width && advance > 0 &&
            !(qp_read_code_point(builder, offset).flags & QP_UNICODE_SPACE))
            return offset;
    }
    return paragraph.end;
}

// Returns the end of a line that should exclude the byte at `overflow`. A line holds at least one
// grapheme and the spaces after it.
static uint32_t find_line_end(qp_layout_builder *builder, uint32_t start, uint32_t overflow)
{
    for (uint32_t offset = overflow; offset > start; offset--)
        if (is_break_opportunity(builder, offset))
            return offset;
    uint32_t end = overflow + 1;
    if (builder->text->keep_words) {
        while (!is_break_opportunity(builder, end))
            end++;
        return end;
    }
    end = qp_unicode_find_grapheme_start(builder->shaper.unicode, overflow);
    if (end <= start)
        end = qp_unicode_find_grapheme_end(builder->shaper.unicode, overflow);
    while (!is_break_opportunity(builder, end) &&
           qp_read_code_point(builder, end).flags & QP_UNICODE_SPACE)
        end = qp_unicode_find_grapheme_end(builder->shaper.unicode, end);
    return end;
}

static qp_suffix get_break_suffix(const qp_layout_builder *builder, uint32_t start, uint32_t end)
{
    const bool ends_with_soft_hyphen = end < builder->paragraph.text.end && end - start >= 2 &&
                                       memcmp(builder->bytes.text + end - 2, "\xc2\xad", 2) == 0;
    return ends_with_soft_hyphen ? QP_SUFFIX_HYPHEN : QP_SUFFIX_NONE;
}

static qp_status append_fitting_line(qp_layout_builder *builder, uint32_t start)
{
    const checkpoint saved = save_checkpoint(builder);
    const double max_width = get_max_width(builder->text);
    const uint32_t overflow = find_overflow(builder, start, max_width);
    uint32_t end = find_line_end(builder, start, overflow);
    uint32_t *examined_end = &builder->paragraph.examined_end;
    *examined_end = (uint32_t)qp_max((int)*examined_end, qp_max((int)overflow, (int)end));
    for (int retry_count = 0;; retry_count++) {
        QP_TRY(qp_append_line(builder, start, end, get_break_suffix(builder, start, end)));
        if (last_line_fits(builder) || retry_count == MAX_RETRIES ||
            builder->line_visible_end == start)
            return QP_OK;
        const uint32_t shorter_end = find_line_end(builder, start, builder->line_visible_end - 1);
        if (shorter_end >= end)
            return QP_OK;
        end = shorter_end;
        restore_checkpoint(builder, saved);
    }
}

// Appends as many graphemes as leave space for the ellipsis, regardless of word boundaries.
static qp_status append_ellipsized_line(qp_layout_builder *builder, uint32_t start,
                                        uint32_t fitting_end)
{
    const checkpoint saved = save_checkpoint(builder);
    const double max_width = get_max_width(builder->text);
    uint32_t end = fitting_end;
    if (isfinite(max_width)) {
        QP_TRY(qp_append_line(builder, start, start, QP_SUFFIX_ELLIPSIS));
        end = find_overflow(builder, start, max_width - qp_get_last_line(builder)->width);
        if (end < builder->paragraph.text.end)
            end = qp_unicode_find_grapheme_start(builder->shaper.unicode, end);
    }
    for (int retry_count = 0;; retry_count++) {
        restore_checkpoint(builder, saved);
        end = end > start ? qp_find_visible_end(builder, start, end) : start;
        QP_TRY(qp_append_line(builder, start, end, QP_SUFFIX_ELLIPSIS));
        if (!isfinite(max_width) || last_line_fits(builder) || end == start ||
            retry_count == MAX_RETRIES)
            return QP_OK;
        end = qp_unicode_find_grapheme_start(builder->shaper.unicode, end - 1);
    }
}

static qp_status break_paragraph(qp_layout_builder *builder)
{
    const qp_text *text = builder->text;
    const qp_slice paragraph = builder->paragraph.text;
    QP_TRY(qp_array_reserve(builder->ctx, &builder->may_break, paragraph.end - paragraph.start));
    QP_TRY(
        qp_unicode_find_line_breaks(builder->shaper.unicode, paragraph, builder->may_break.items));
    uint32_t start = paragraph.start;
    do {
        const checkpoint saved = save_checkpoint(builder);
        QP_TRY(append_fitting_line(builder, start));
        const uint32_t end = qp_get_last_line(builder)->end;
        builder->truncated = truncates_text(builder, builder->lines.count, end);
        if (builder->truncated && !text->no_ellipsis) {
            restore_checkpoint(builder, saved);
            QP_TRY(append_ellipsized_line(builder, start, end));
        } else if (text->align == QP_ALIGN_JUSTIFY && end < paragraph.end) {
            QP_TRY(qp_justify_line(builder));
        }
        start = end;
    } while (start < paragraph.end && !builder->truncated);
    return QP_OK;
}

static qp_status append_lines(qp_layout_builder *builder, checkpoint saved)
{
    const qp_slice paragraph = builder->paragraph.text;
    QP_TRY(qp_append_line(builder, paragraph.start, paragraph.end, QP_SUFFIX_NONE));
    if (builder->text->span_count > 0 && qp_has_span_edge_in_cluster(builder)) {
        restore_checkpoint(builder, saved);
        QP_TRY(qp_split_ligatures_at_spans(builder));
        QP_TRY(qp_append_line(builder, paragraph.start, paragraph.end, QP_SUFFIX_NONE));
    }
    builder->truncated = truncates_text(builder, builder->lines.count, paragraph.end);
    const bool fits = last_line_fits(builder) || paragraph.start == paragraph.end;
    if (fits)
        builder->paragraph.examined_end = paragraph.end;
    if (fits && (!builder->truncated || builder->text->no_ellipsis))
        return QP_OK;
    QP_TRY(prepare_breaking(builder));
    restore_checkpoint(builder, saved);
    builder->shape_cache.admission.is_reshaping = true;
    const qp_status status = fits ? append_ellipsized_line(builder, paragraph.start, paragraph.end)
                                  : break_paragraph(builder);
    builder->shape_cache.admission.is_reshaping = false;
    return status;
}

// Returns a number of terminal cells that probably overflows the lines that `max_lines` still
// allows, or infinity.
static double estimate_visible_cells(const qp_layout_builder *builder)
{
    const qp_text *text = builder->text;
    if (!text->max_lines || text->wrap_px == 0 ||
        text->letter_spacing_px < text->size_px * MIN_MONOTONIC_SPACING_EM)
        return INFINITY;
    const double advance_px =
        text->cell_width_px > 0 ? text->cell_width_px : text->size_px * NARROW_ADVANCE_EM;
    return (double)((size_t)text->max_lines - builder->lines.count) *
           (text->wrap_px / advance_px + 2);
}

qp_status qp_wrap_paragraph(qp_layout_builder *builder, uint32_t start)
{
    const checkpoint saved = save_checkpoint(builder);
    double cell_count = estimate_visible_cells(builder);
    while (true) {
        QP_TRY(qp_begin_paragraph(builder, start, cell_count));
        QP_TRY(qp_itemize_paragraph(builder));
        QP_TRY(append_lines(builder, saved));
        if (builder->paragraph.examined_end <= builder->paragraph.reliable_end)
            return QP_OK;
        restore_checkpoint(builder, saved);
        cell_count *= PREFIX_GROWTH_FACTOR;
    }
}
