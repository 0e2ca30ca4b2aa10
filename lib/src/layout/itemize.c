#include "layout/itemize.h"

#include "layout/box_drawing.h"
#include "layout/cells.h"
#include "layout/fallback.h"
#include "layout/line.h"
#include "layout/text.h"

#include <math.h>

static constexpr int MAX_BRACKET_DEPTH = 32;

typedef struct open_bracket {
    uint32_t closing;
    qp_script script;
} open_bracket;

/// The state of the iteration over a paragraph's graphemes.
typedef struct itemizer_state {
    qp_span style;
    qp_script script;
    int bracket_depth;
    open_bracket brackets[MAX_BRACKET_DEPTH];
} itemizer_state;

// Returns the end of the grapheme at `start`, or the offset of a bidi level change within it.
static uint32_t find_grapheme_end(qp_layout_builder *builder, uint32_t start,
                                  qp_code_point_info first)
{
    const uint32_t end = qp_unicode_find_grapheme_end(builder->shaper.unicode, start);
    for (uint32_t offset = first.end; offset < end; offset++)
        if (qp_get_level(builder, offset) != qp_get_level(builder, start))
            return offset;
    return end;
}

// A Common character takes the script of the preceding text, except that a closing bracket takes
// the script of its opening bracket.
static void resolve_script(itemizer_state *state, qp_code_point_info info)
{
    if (info.script != QP_SCRIPT_COMMON)
        state->script = info.script;
    if (!(info.flags & QP_UNICODE_BRACKET))
        return;
    const uint32_t closing = qp_unicode_get_closing_bracket(info.code_point);
    if (closing && state->bracket_depth < MAX_BRACKET_DEPTH)
        state->brackets[state->bracket_depth++] = (open_bracket){closing, state->script};
    for (int i = state->bracket_depth - 1; !closing && i >= 0; i--) {
        if (state->brackets[i].closing == info.code_point) {
            state->script = state->brackets[i].script;
            state->bracket_depth = i;
            break;
        }
    }
}

static qp_status add_item(qp_layout_builder *builder, const qp_item *item)
{
    QP_TRY(qp_array_reserve(builder->ctx, &builder->items, 1));
    const size_t count = builder->items.count;
    qp_item *last = builder->items.items + (count ? count - 1 : 0);
    if (count && last->font == item->font && last->size_px == item->size_px &&
        last->script == item->script && last->level == item->level &&
        last->is_tab == item->is_tab && !last->replacement && !item->replacement) {
        last->end = item->end;
        return QP_OK;
    }
    qp_array_push(&builder->items) = *item;
    return QP_OK;
}

// An inline box, or a box-drawing character in a cell, is shaped as a space, whose glyph is blank.
// qp_append_line() sets its advance.
static qp_status select_blank_font(const qp_layout_builder *builder, qp_font *chain, qp_item *item)
{
    item->replacement = " ";
    item->font = chain;
    do {
        if (qp_font_has_code_point(item->font, ' '))
            return QP_OK;
        item->font = item->font->fallback;
    } while (item->font);
    return qp_fail(
        builder->ctx, QP_ERR_ARGUMENT,
        "%s: the inline box or box-drawing character at byte %u requires a font that has U+0020",
        chain->name, (unsigned)item->start);
}

// Reduces the size of `item`, which is one grapheme, if its advance exceeds its cells.
static qp_status fit_item_to_cells(qp_layout_builder *builder, qp_item *item)
{
    // Reduced sizes are multiples of this step, so that similar glyphs share a strike and a run.
    constexpr double SIZE_STEP_PX = 0.25;
    // Letters of different sizes would not join.
    if (qp_script_is_cursive(item->script))
        return QP_OK;
    QP_TRY(qp_shape_item(builder, item));
    double advance_px = 0;
    for (size_t i = 0; i < builder->shaped_glyphs.count; i++)
        advance_px += builder->shaped_glyphs.items[i].advance;
    advance_px *= qp_font_get_scale(item->font, item->size_px);
    const double width_px =
        (double)qp_count_cells(builder, item->start, item->end) * builder->text->cell_width_px;
    if (width_px > 0 && advance_px > width_px) {
        const double step_count = floor(item->size_px * width_px / advance_px / SIZE_STEP_PX);
        item->size_px = fminf(item->size_px, (float)(fmax(step_count, 1) * SIZE_STEP_PX));
    }
    return QP_OK;
}

// An ignorable character stays in the preceding font, so that it affects the shaping of that run. A
// tab uses no fallback font, which would only change the height of its line.
static qp_status select_item_font(qp_layout_builder *builder, const itemizer_state *state,
                                  qp_code_point_info first, qp_item *item)
{
    const bool has_cells = builder->text->cell_width_px > 0;
    if (item->is_inline_box || (has_cells && qp_is_box_drawing(first.code_point))) {
        builder->has_box_drawing |= !item->is_inline_box;
        return select_blank_font(builder, state->style.font, item);
    }
    qp_slice grapheme = {builder->bytes.text, item->start, item->end};
    if (!(first.flags & QP_UNICODE_IGNORABLE) && !item->is_tab) {
        QP_TRY(qp_select_font(builder, state->style.font, &grapheme, first, &item->font));
        item->end = grapheme.end;
        return has_cells && item->font != state->style.font ? fit_item_to_cells(builder, item)
                                                            : QP_OK;
    }
    const bool inherits_font =
        !item->is_tab && builder->items.count && item->start > state->style.start;
    item->font =
        inherits_font ? builder->items.items[builder->items.count - 1].font : state->style.font;
    return QP_OK;
}

// Returns whether the grapheme that consists of `info` is known to select `font` of `chain`.
static bool selects_font(const qp_layout_builder *builder, qp_font *chain, const qp_font *font,
                         qp_code_point_info info)
{
    if (font == chain && !font->is_emoji && !(info.flags & QP_UNICODE_EMOJI))
        return qp_font_has_code_point(chain, info.code_point);
    const qp_font_choice *choice =
        qp_find_font_choice(builder, qp_make_fallback_key(builder, chain, info.code_point));
    return choice && choice->font == font;
}

// Fast path: extends `item` over the following characters that cannot start another item. The last
// such character is excluded if a mark may follow it.
static void extend_item(const qp_layout_builder *builder, const itemizer_state *state,
                        qp_item *item)
{
    const qp_paragraph *paragraph = &builder->paragraph;
    qp_font *chain = state->style.font;
    const bool has_fallback = qp_has_fallback(builder, chain);
    const bool has_cells = builder->text->cell_width_px > 0;
    if (item->is_tab || item->replacement || state->style.inline_box.width_px > 0 ||
        (item->font != chain && (has_cells || !has_fallback)))
        return;
    const uint32_t paragraph_end = paragraph->text.end;
    const uint32_t limit =
        state->style.end < paragraph_end ? (uint32_t)state->style.end : paragraph_end;
    const bool can_skip_ascii = !paragraph->has_mixed_scripts && !paragraph->has_levels &&
                                item->font == chain && (chain->has_ascii || !has_fallback);
    const uint32_t stop_flags =
        QP_UNICODE_COMBINING | (paragraph->has_mixed_scripts ? QP_UNICODE_BRACKET : 0);
    uint32_t offset = item->end;
    while (offset < limit) {
        if (can_skip_ascii && qp_is_printable_ascii(builder->bytes.text[offset])) {
            offset = qp_slice_skip_printable_ascii((qp_slice){builder->bytes.text, offset, limit});
            item->end = offset - 1;
            continue;
        }
        const qp_code_point_info info = qp_read_code_point(builder, offset);
        if (info.flags & stop_flags || info.code_point == '\t' ||
            (qp_is_box_drawing(info.code_point) && has_cells) ||
            qp_get_level(builder, offset) != item->level ||
            (info.script != item->script && info.script != QP_SCRIPT_COMMON) ||
            (has_fallback && !selects_font(builder, chain, item->font, info)))
            break;
        item->end = offset;
        offset = info.end;
    }
    if (offset == paragraph_end || !(paragraph->flags & QP_UNICODE_COMBINING))
        item->end = offset;
}

// Spans that only paint do not divide items, except that an ignorable character at the start of a
// span does not stay in the preceding font.
static qp_span get_item_style(const qp_layout_builder *builder, uint32_t offset)
{
    const qp_text *text = builder->text;
    if (builder->spans.changes_metrics || builder->paragraph.flags & QP_UNICODE_IGNORABLE)
        return qp_text_get_style(text, offset);
    return (qp_span){0, UINT32_MAX, text->font, .size_px = text->size_px};
}

static qp_status itemize_graphemes(qp_layout_builder *builder)
{
    const qp_paragraph *paragraph = &builder->paragraph;
    if (paragraph->flags & QP_UNICODE_COMBINING)
        QP_TRY(qp_unicode_set_grapheme_text(builder->shaper.unicode, paragraph->text));
    itemizer_state state;
    state.style.end = 0;
    state.script = paragraph->script;
    state.bracket_depth = 0;
    for (uint32_t offset = paragraph->text.start; offset < paragraph->text.end;) {
        if (offset >= state.style.end)
            state.style = get_item_style(builder, offset);
        const qp_code_point_info first = qp_read_code_point(builder, offset);
        if (paragraph->has_mixed_scripts)
            resolve_script(&state, first);
        qp_item item = {.size_px = state.style.size_px,
                        .start = offset,
                        .end = paragraph->flags & QP_UNICODE_COMBINING
                                   ? find_grapheme_end(builder, offset, first)
                                   : first.end,
                        .script = state.script,
                        .level = qp_get_level(builder, offset),
                        .is_tab = first.code_point == '\t',
                        .is_inline_box = first.code_point == QP_OBJECT_REPLACEMENT &&
                                         state.style.inline_box.width_px > 0};
        QP_TRY(select_item_font(builder, &state, first, &item));
        extend_item(builder, &state, &item);
        QP_TRY(add_item(builder, &item));
        offset = item.end;
    }
    return QP_OK;
}

static bool is_single_item(const qp_layout_builder *builder)
{
    const qp_paragraph *paragraph = &builder->paragraph;
    const qp_font *font = builder->text->font;
    if (paragraph->has_mixed_scripts || paragraph->has_levels || paragraph->has_tabs ||
        builder->spans.changes_metrics)
        return false;
    if (qp_has_fallback(builder, font))
        return paragraph->is_printable_ascii && font->has_ascii;
    return paragraph->is_printable_ascii || builder->text->cell_width_px == 0;
}

qp_status qp_itemize_paragraph(qp_layout_builder *builder)
{
    const qp_paragraph *paragraph = &builder->paragraph;
    builder->items.count = 0;
    if (paragraph->text.start == paragraph->text.end)
        return QP_OK;
    if (!is_single_item(builder))
        return itemize_graphemes(builder);
    QP_TRY(qp_array_reserve(builder->ctx, &builder->items, 1));
    qp_array_push(&builder->items) = (qp_item){.font = builder->text->font,
                                               .size_px = builder->text->size_px,
                                               .start = paragraph->text.start,
                                               .end = paragraph->text.end,
                                               .script = paragraph->script};
    return QP_OK;
}
