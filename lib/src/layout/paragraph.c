#include "layout/paragraph.h"

static constexpr int NEXT_LINE = 0x85;
static constexpr int LINE_SEPARATOR = 0x2028;
static constexpr int PARAGRAPH_SEPARATOR = 0x2029;
/// The lookahead that shaping and line breaking get in a cut paragraph. The longest is that of the
/// dictionary for Thai, which is three words.
static constexpr int MARGIN_CELLS = 48;
/// The bidi algorithm first looks this far past the cut for a strong character.
static constexpr uint32_t BIDI_LOOKAHEAD_BYTES = 16;
static constexpr int MAX_BRACKET_DEPTH = 64;

static bool is_newline(uint32_t code_point)
{
    return (code_point >= '\n' && code_point <= '\r') || code_point == NEXT_LINE ||
           code_point == LINE_SEPARATOR || code_point == PARAGRAPH_SEPARATOR;
}

static void record_script(qp_paragraph *paragraph, qp_script script)
{
    if (paragraph->script == QP_SCRIPT_COMMON)
        paragraph->script = script;
    else if (script != paragraph->script && script != QP_SCRIPT_COMMON)
        paragraph->has_mixed_scripts = true;
}

// Extends the paragraph to its newline or, if that lies beyond, to the first code point boundary
// from `limit` on. Returns whether the paragraph is complete.
static bool extend_paragraph(qp_layout_builder *builder, uint32_t limit)
{
    qp_paragraph *paragraph = &builder->paragraph;
    qp_unicode *unicode = builder->shaper.unicode;
    const uint8_t *text = builder->bytes.text;
    const uint32_t end = builder->bytes.end;
    uint32_t offset = paragraph->text.end;
    for (limit = limit < end ? limit : end; offset < limit;) {
        if (qp_is_printable_ascii(text[offset])) {
            const qp_slice ascii = {text, offset,
                                    qp_slice_skip_printable_ascii((qp_slice){text, offset, limit})};
            if (paragraph->script != QP_SCRIPT_LATIN && qp_slice_has_ascii_letter(ascii))
                record_script(paragraph, QP_SCRIPT_LATIN);
            offset = ascii.end;
            continue;
        }
        const qp_code_point_info info =
            qp_unicode_read_code_point(unicode, (qp_slice){text, offset, end});
        // Each newline is of the control class for graphemes.
        if (info.flags & QP_UNICODE_COMBINING && is_newline(info.code_point)) {
            paragraph->text.end = offset;
            paragraph->next_start =
                info.end + (info.code_point == '\r' && info.end < end && text[info.end] == '\n');
            return true;
        }
        paragraph->is_printable_ascii = false;
        paragraph->has_tabs |= info.code_point == '\t';
        paragraph->flags |= info.flags;
        record_script(paragraph, info.script);
        offset = info.end;
    }
    paragraph->text.end = paragraph->next_start = offset;
    return offset == end;
}

static qp_status compute_levels(qp_layout_builder *builder)
{
    qp_paragraph *paragraph = &builder->paragraph;
    const uint32_t length = paragraph->text.end - paragraph->text.start;
    paragraph->rtl = builder->text->direction == QP_DIRECTION_RTL;
    paragraph->has_levels = length && (paragraph->rtl || paragraph->flags & QP_UNICODE_RTL);
    if (!paragraph->has_levels)
        return QP_OK;
    QP_TRY(qp_array_reserve(builder->ctx, &builder->levels, length));
    return qp_unicode_compute_bidi_levels(builder->shaper.unicode, paragraph->text,
                                          builder->text->direction, builder->levels.items,
                                          &paragraph->rtl);
}

// Returns the offset that lies `cell_count` cells after `offset`, or that of the paragraph's end.
static uint32_t skip_cells(const qp_layout_builder *builder, uint32_t offset, double cell_count)
{
    const qp_slice bytes = builder->bytes;
    for (int64_t remaining = (int64_t)cell_count; remaining > 0 && offset < bytes.end;) {
        const int64_t limit = remaining < bytes.end - offset ? offset + remaining : bytes.end;
        if (qp_is_printable_ascii(bytes.text[offset])) {
            const uint32_t start = offset;
            offset = qp_slice_skip_printable_ascii((qp_slice){bytes.text, start, (uint32_t)limit});
            remaining -= offset - start;
            continue;
        }
        const qp_code_point_info info = qp_read_code_point(builder, offset);
        if (is_newline(info.code_point))
            break;
        remaining -= qp_unicode_get_cell_count(builder->shaper.unicode, info.code_point);
        offset = info.end;
    }
    return offset;
}

// Returns the offset of the paragraph's first character from `offset` on whose qp_bidi_class is in
// `mask`, or the paragraph's end.
static uint32_t find_bidi_class(const qp_paragraph *paragraph, uint32_t offset, unsigned mask)
{
    for (qp_slice remaining = {paragraph->text.text, offset, paragraph->text.end};
         offset < remaining.end; offset = remaining.start)
        if (qp_unicode_get_bidi_class(qp_slice_pop_code_point(&remaining)) & mask)
            break;
    return offset;
}

// Returns whether a later closing bracket could change the level of an opening bracket before
// `end`. That is impossible if the opening bracket has the paragraph's level even when unpaired.
static bool has_unresolved_bracket(const qp_layout_builder *builder, uint32_t end)
{
    const qp_paragraph *paragraph = &builder->paragraph;
    struct {
        uint32_t closing, offset;
    } brackets[MAX_BRACKET_DEPTH];
    int depth = 0;
    for (uint32_t offset = paragraph->text.start; offset < paragraph->text.end;) {
        const qp_code_point_info info = qp_read_code_point(builder, offset);
        if (info.flags & QP_UNICODE_BRACKET) {
            const uint32_t closing = qp_unicode_get_closing_bracket(info.code_point);
            if (closing && depth == MAX_BRACKET_DEPTH)
                return true;
            if (closing)
                brackets[depth++] = (typeof(*brackets)){closing, offset};
            for (int i = depth - 1; !closing && i >= 0; i--) {
                if (brackets[i].closing == info.code_point) {
                    depth = i;
                    break;
                }
            }
        }
        offset = info.end;
    }
    for (int i = 0; i < depth && brackets[i].offset < end; i++)
        if (qp_get_level(builder, brackets[i].offset) != paragraph->rtl)
            return true;
    return false;
}

// Returns whether no text after the scanned part of the paragraph can change its script, its
// direction or the levels before `cut`.
static bool is_context_sufficient(const qp_layout_builder *builder, uint32_t cut)
{
    const qp_paragraph *paragraph = &builder->paragraph;
    const qp_direction direction = builder->text->direction;
    const uint32_t start = paragraph->text.start, end = paragraph->text.end;
    if (paragraph->script == QP_SCRIPT_COMMON ||
        (paragraph->flags & QP_UNICODE_IGNORABLE &&
         find_bidi_class(paragraph, start, QP_BIDI_EXPLICIT) < end))
        return false;
    if (!paragraph->has_levels)
        return direction == QP_DIRECTION_LTR ||
               find_bidi_class(paragraph, start, QP_BIDI_LTR) < end;
    // ICU may leave Arabic digits at level 0 in a paragraph without right-to-left letters.
    if (direction != QP_DIRECTION_RTL && find_bidi_class(paragraph, start, QP_BIDI_RTL) == end)
        return false;
    const uint32_t strong = find_bidi_class(paragraph, cut, QP_BIDI_LTR | QP_BIDI_RTL);
    return strong < end && !has_unresolved_bracket(builder, strong);
}

// Scans as much of the paragraph as the text before `cut` depends on, and then cuts it there.
static qp_status scan_and_cut(qp_layout_builder *builder, uint32_t reliable_end, uint32_t cut)
{
    qp_paragraph *paragraph = &builder->paragraph;
    bool is_complete = false;
    for (uint32_t limit = cut + BIDI_LOOKAHEAD_BYTES;; limit += limit - paragraph->text.start) {
        is_complete = extend_paragraph(builder, limit);
        QP_TRY(compute_levels(builder));
        if (is_complete || is_context_sufficient(builder, cut))
            break;
    }
    if (cut < paragraph->text.end) {
        paragraph->text.end = paragraph->next_start = cut;
        paragraph->reliable_end = reliable_end;
    }
    return QP_OK;
}

qp_status qp_begin_paragraph(qp_layout_builder *builder, uint32_t start, double cell_count)
{
    builder->paragraph = (qp_paragraph){.text = {builder->bytes.text, start, start},
                                        .reliable_end = UINT32_MAX,
                                        .script = QP_SCRIPT_COMMON,
                                        .is_printable_ascii = true};
    if (cell_count + MARGIN_CELLS < builder->bytes.end - start) {
        const uint32_t reliable_end = skip_cells(builder, start, cell_count);
        return scan_and_cut(builder, reliable_end, skip_cells(builder, reliable_end, MARGIN_CELLS));
    }
    extend_paragraph(builder, builder->bytes.end);
    return compute_levels(builder);
}
