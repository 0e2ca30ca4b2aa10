#include "layout/text.h"

#include "font/face.h"

#include <math.h>
#include <string.h>

[[gnu::cold]] static qp_status reject_value(qp_context *ctx, const char *name, float value, int min,
                                            int max)
{
    if (isfinite(value) && value > (float)max)
        return qp_fail(ctx, QP_ERR_LIMIT, "%s %g exceeds the limit of %d", name, value, max);
    return qp_fail(ctx, QP_ERR_ARGUMENT, "%s %g is not in %d..%d", name, value, min, max);
}

static qp_status validate_range(qp_context *ctx, const char *name, float value, int min, int max)
{
    return value >= (float)min && value <= (float)max ? QP_OK
                                                      : reject_value(ctx, name, value, min, max);
}

static qp_status validate_style(qp_context *ctx, const qp_font *font, float size_px)
{
    if (font && font->ctx != ctx)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "%s: the font belongs to another context", font->name);
    return validate_range(ctx, "size_px", size_px, 0, QP_MAX_SIZE_PX);
}

static qp_status validate_paragraph_style(qp_context *ctx, const qp_text *text)
{
    if ((unsigned)text->direction >= QP_DIRECTION_COUNT)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "unknown direction %d", (int)text->direction);
    if ((unsigned)text->align >= QP_ALIGN_COUNT)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "unknown align %d", (int)text->align);
    if (text->max_lines < 0)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "max_lines %d is negative", text->max_lines);
    if (!isfinite(text->wrap_px) || text->wrap_px < 0)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "wrap_px %g is negative or not finite", text->wrap_px);
    QP_TRY(validate_range(ctx, "line_spacing", text->line_spacing, 0, QP_MAX_LINE_SPACING));
    QP_TRY(validate_range(ctx, "line_height_px", text->line_height_px, 0, QP_MAX_LENGTH_PX));
    QP_TRY(validate_range(ctx, "tab_width_px", text->tab_width_px, 0, QP_MAX_LENGTH_PX));
    QP_TRY(validate_range(ctx, "cell_width_px", text->cell_width_px, 0, QP_MAX_LENGTH_PX));
    return validate_range(ctx, "letter_spacing_px", text->letter_spacing_px, -QP_MAX_SIZE_PX,
                          QP_MAX_SIZE_PX);
}

static qp_status validate_inline_box(qp_context *ctx, qp_inline_box_size size)
{
    QP_TRY(validate_range(ctx, "inline_box.width_px", size.width_px, 0, QP_MAX_LENGTH_PX));
    QP_TRY(validate_range(ctx, "inline_box.ascent_px", size.ascent_px, 0, QP_MAX_LENGTH_PX));
    return validate_range(ctx, "inline_box.descent_px", size.descent_px, 0, QP_MAX_LENGTH_PX);
}

// This compares bytes, which is several times faster than comparing floats. A negative zero only
// causes needless validation.
static bool has_metrics(const qp_span *span)
{
    static const qp_span plain = {};
    // NOLINTBEGIN(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c)
    return span->font || memcmp(&span->size_px, &plain.size_px, sizeof plain.size_px) != 0 ||
           memcmp(&span->inline_box, &plain.inline_box, sizeof plain.inline_box) != 0;
    // NOLINTEND(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c)
}

static qp_status validate_spans(qp_context *ctx, const qp_text *text, size_t length,
                                qp_span_summary *summary)
{
    bool changes_metrics = false;
    unsigned decoration_bits = 0;
    if (text->span_count && !text->spans)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "span_count is %zu, but spans is NULL",
                       text->span_count);
    for (size_t i = 0; i < text->span_count; i++) {
        const qp_span *span = &text->spans[i];
        if (span->start > span->end || span->end > length)
            return qp_fail(ctx, QP_ERR_ARGUMENT,
                           "spans[%zu] (start %zu, end %zu) is not a range of the text's %zu bytes",
                           i, span->start, span->end, length);
        if (i && span->start < span[-1].end)
            return qp_fail(
                ctx, QP_ERR_ARGUMENT,
                "spans[%zu] starts at byte %zu, before the previous span ends at byte %zu", i,
                span->start, span[-1].end);
        decoration_bits |= (unsigned)(span->underline | span->strike_through | span->background.a);
        if (!has_metrics(span))
            continue;
        QP_TRY(validate_style(ctx, span->font, span->size_px));
        QP_TRY(validate_inline_box(ctx, span->inline_box));
        changes_metrics |= (span->font && span->font != text->font) ||
                           (span->size_px != 0 && span->size_px != text->size_px) ||
                           span->inline_box.width_px > 0;
    }
    *summary = (qp_span_summary){changes_metrics, decoration_bits != 0};
    return QP_OK;
}

qp_status qp_text_validate(qp_context *ctx, const qp_text *text, qp_slice *bytes,
                           qp_span_summary *summary)
{
    if (!text || !text->utf8)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "text or text->utf8 is NULL");
    if (!text->font)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "text->font is NULL");
    if (text->end && text->end < text->utf8)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "text->end is before text->utf8");
    if (text->size_px == 0)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "text->size_px is 0");
    const size_t length = text->end ? (size_t)(text->end - text->utf8) : strlen(text->utf8);
    if (length > QP_MAX_TEXT_BYTES)
        return qp_fail(ctx, QP_ERR_LIMIT, "text of %zu bytes exceeds the limit of %d", length,
                       QP_MAX_TEXT_BYTES);
    QP_TRY(validate_style(ctx, text->font, text->size_px));
    QP_TRY(validate_paragraph_style(ctx, text));
    *bytes = (qp_slice){(const uint8_t *)text->utf8, 0, (uint32_t)length};
    return validate_spans(ctx, text, length, summary);
}

size_t qp_text_find_span(const qp_text *text, uint32_t offset)
{
    size_t low = 0;
    for (size_t high = text->span_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (text->spans[middle].end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

qp_span qp_text_get_style(const qp_text *text, uint32_t offset)
{
    const size_t index = qp_text_find_span(text, offset);
    qp_span style = {.start = index ? text->spans[index - 1].end : 0, .end = UINT32_MAX};
    if (index < text->span_count && text->spans[index].start <= offset)
        style = text->spans[index];
    else if (index < text->span_count)
        style.end = text->spans[index].start;
    if (!style.font)
        style.font = text->font;
    if (style.size_px == 0)
        style.size_px = text->size_px;
    return style;
}
