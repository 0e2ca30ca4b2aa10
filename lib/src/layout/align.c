#include "layout/align.h"

#include <math.h>

static qp_align resolve_alignment(const qp_text *text, const qp_line *line)
{
    if (text->align == QP_ALIGN_START || text->align == QP_ALIGN_JUSTIFY)
        return line->rtl ? QP_ALIGN_RIGHT : QP_ALIGN_LEFT;
    return text->align;
}

static void move_line(qp_layout_builder *builder, qp_line *line, float x)
{
    line->x = x;
    const float shift = line->rtl ? x - line->trailing : x;
    for (uint32_t run_index = 0; shift != 0 && run_index < line->run_count; run_index++) {
        const qp_run *run = &builder->runs.items[line->first_run + run_index];
        for (uint32_t i = 0; i < run->glyph_count; i++)
            builder->glyphs.items[run->first_glyph + i].x += shift;
    }
}

void qp_align_lines(qp_layout_builder *builder)
{
    qp_line *first = builder->lines.items, *last = qp_get_last_line(builder);
    if (first == last && !first->rtl && builder->text->wrap_px == 0 && first->width >= 0 &&
        !builder->inline_boxes.count) { // Fast path: a single line fills its box.
        builder->bounds =
            (qp_rect){0, -first->ascent, first->width, first->ascent + first->descent};
        return;
    }
    float box_width = 0;
    if (builder->text->wrap_px > QP_WRAP_NARROWEST)
        box_width = builder->text->wrap_px;
    else
        for (const qp_line *line = first; line <= last; line++)
            box_width = line->width > box_width ? line->width : box_width;

    float left = 0, right = 0;
    for (qp_line *line = first; line <= last; line++) {
        const qp_align alignment = resolve_alignment(builder->text, line);
        const float free_width = box_width - line->width;
        move_line(builder, line,
                  alignment == QP_ALIGN_LEFT    ? 0
                  : alignment == QP_ALIGN_RIGHT ? free_width
                                                : floorf(free_width / 2 + 0.5f));
        // Rounding the position of a centered line does not widen the box that the line fits in.
        const bool fills_box =
            alignment != QP_ALIGN_LEFT && (free_width >= 0 || alignment == QP_ALIGN_RIGHT);
        const float line_right = fills_box ? box_width : line->x + line->width;
        left = line->x < left ? line->x : left;
        right = line_right > right ? line_right : right;
    }
    for (size_t i = 0; i < builder->inline_boxes.count; i++) {
        qp_inline_box *box = &builder->inline_boxes.items[i];
        box->rect.x = builder->glyphs.items[box->glyph_index].x;
    }
    builder->bounds = (qp_rect){left, -first->ascent, right - left,
                                first->ascent + last->baseline + last->descent};
}
