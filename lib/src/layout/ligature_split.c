#include "layout/ligature_split.h"

#include "layout/line.h"
#include "layout/text.h"

#include <string.h>

/// The letters after a split can form new ligatures, as in "fffi", so splitting is repeated. This
/// limit keeps the time linear.
static constexpr int MAX_ROUNDS = 4;

static bool has_span_edge(const qp_layout_builder *builder, uint32_t start, uint32_t end)
{
    return qp_read_code_point(builder, start).end < end &&
           qp_text_get_style(builder->text, start).end < end;
}

bool qp_has_span_edge_in_cluster(const qp_layout_builder *builder)
{
    if (!builder->line_has_shaped_item)
        return false;
    const qp_line *line = qp_get_last_line(builder);
    for (uint32_t run_index = 0; run_index < line->run_count; run_index++) {
        const qp_run *run = &builder->runs.items[line->first_run + run_index];
        const qp_glyph *glyphs = builder->glyphs.items + run->first_glyph;
        const ptrdiff_t count = run->glyph_count, step = run->level & 1 ? -1 : 1;
        uint32_t start = run->start;
        for (ptrdiff_t i = step < 0 ? count - 1 : 0, end = i + count * step; i != end; i += step) {
            if (glyphs[i].cluster > start + 1 && has_span_edge(builder, start, glyphs[i].cluster))
                return true;
            start = glyphs[i].cluster;
        }
        if (run->end > start + 1 && has_span_edge(builder, start, run->end))
            return true;
    }
    return false;
}

static bool are_painted_alike(const qp_span *a, const qp_span *b)
{
    return memcmp(&a->color, &b->color, sizeof a->color) == 0 && a->underline == b->underline &&
           a->strike_through == b->strike_through &&
           memcmp(&a->background, &b->background, sizeof a->background) == 0;
}

/// Returns the first offset after `start` at which the paint changes, or at least `end`.
static size_t find_paint_change(const qp_text *text, size_t start, size_t end)
{
    const qp_span first = qp_text_get_style(text, (uint32_t)start);
    size_t offset = first.end;
    while (offset < end) {
        const qp_span style = qp_text_get_style(text, (uint32_t)offset);
        if (!are_painted_alike(&first, &style))
            break;
        offset = style.end;
    }
    return offset;
}

static qp_status append_part(qp_layout_builder *builder, qp_item item, uint32_t end)
{
    QP_TRY(qp_array_reserve(builder->ctx, &builder->line_items, 1));
    item.end = end;
    qp_array_push(&builder->line_items) = item;
    return QP_OK;
}

/// Appends the parts of `item` to `builder->line_items`. `*has_graphemes` tells whether the
/// grapheme iterator has the paragraph's text.
static qp_status split_item(qp_layout_builder *builder, qp_item item, bool *has_graphemes)
{
    qp_unicode *unicode = builder->shaper.unicode;
    size_t change = find_paint_change(builder->text, item.start, item.end);
    if (change < item.end)
        QP_TRY(qp_shape_item(builder, &item));
    const qp_shaped_glyphs *glyphs = &builder->shaped_glyphs;
    for (size_t i = 0; change < item.end;
         change = find_paint_change(builder->text, change, item.end)) {
        while (i < glyphs->count && glyphs->items[i].cluster < change)
            i++;
        const uint32_t cluster_end = i < glyphs->count ? glyphs->items[i].cluster : item.end;
        if (cluster_end == change)
            continue;
        if (!*has_graphemes)
            QP_TRY(qp_unicode_set_grapheme_text(unicode, builder->paragraph.text));
        *has_graphemes = true;
        // A grapheme has the style of its first byte, so a change inside one applies to the next.
        const uint32_t split = qp_unicode_find_grapheme_end(unicode, (uint32_t)change - 1);
        if (split > item.start && split < cluster_end) {
            QP_TRY(append_part(builder, item, split));
            item.start = split;
        }
    }
    return append_part(builder, item, item.end);
}

qp_status qp_split_ligatures_at_spans(qp_layout_builder *builder)
{
    bool has_graphemes = false;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        // No line is being built, so `line_items` is free to collect the parts.
        builder->line_items.count = 0;
        for (size_t i = 0; i < builder->items.count; i++)
            QP_TRY(split_item(builder, builder->items.items[i], &has_graphemes));
        if (builder->line_items.count == builder->items.count)
            break;
        const qp_items parts = builder->line_items;
        builder->line_items = builder->items;
        builder->items = parts;
    }
    return QP_OK;
}
