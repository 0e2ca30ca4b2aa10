#include "layout/decorate.h"

#include "layout/box_drawing.h"
#include "layout/line.h"
#include "layout/text.h"

#include <math.h>
#include <string.h>

/// The thickness of a light box-drawing line, as a fraction of the text's size.
static constexpr float STROKE_EM = 1.0F / 14;
/// The edges of cells are multiples of the reciprocal, so that adding a width to an x is exact.
static constexpr double EDGE_STEPS_PER_PX = 1024;

/// The state of the iteration over the glyphs of a line.
typedef struct line_cursor {
    const qp_line *line;
    uint32_t visible_end;
    double pen_px;
    float cell_top, cell_height; ///< The cells of the line touch those of the adjacent lines.
    /// For underline and strike-through, the index of the decoration that ends at the pen, or
    /// SIZE_MAX.
    size_t open_decorations[2];
    size_t last_background, last_box_drawing; ///< Indices of decorations of the line, or SIZE_MAX.
} line_cursor;

static bool colors_equal(qp_color a, qp_color b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static bool has_color(const qp_span *style)
{
    return !colors_equal(style->color, (qp_color){});
}

// Decorations use the metrics of the requested font, so that they stay straight across fallback
// fonts.
static qp_status extend_decoration(qp_layout_builder *builder, line_cursor *cursor,
                                   const qp_span *style, bool strike_through, double advance)
{
    const qp_font *font = style->font ? style->font : builder->text->font;
    const qp_face_metrics *metrics = &font->metrics;
    const qp_decoration_metrics decoration =
        strike_through ? metrics->strike_through : metrics->underline;
    const double scale =
        qp_font_get_scale(font, style->size_px != 0 ? style->size_px : builder->text->size_px);
    const double baseline_offset =
        fmax(round(-decoration.top * scale), strike_through ? -INFINITY : 1);
    const qp_rect rect = {(float)cursor->pen_px, (float)(cursor->line->baseline + baseline_offset),
                          (float)advance, (float)fmax(round(decoration.thickness * scale), 1)};

    size_t *open_index = &cursor->open_decorations[strike_through];
    if (*open_index != SIZE_MAX) {
        qp_decoration *last = &builder->decorations.items[*open_index];
        if (last->rect.y == rect.y && last->rect.height == rect.height &&
            colors_equal(last->color, style->color)) {
            last->rect.width = (float)(cursor->pen_px + advance - last->rect.x);
            return QP_OK;
        }
    }
    QP_TRY(qp_array_reserve(builder->ctx, &builder->decorations, 1));
    *open_index = builder->decorations.count;
    qp_array_push(&builder->decorations) =
        (qp_decoration){rect, has_color(style), style->color, .strike_through = strike_through};
    return QP_OK;
}

// This rounds as round() does, without the call.
static float quantize_edge(double position_px)
{
    const double steps = position_px * EDGE_STEPS_PER_PX;
    return (float)((double)(int64_t)(steps + copysign(0.5, steps)) / EDGE_STEPS_PER_PX);
}

static line_cursor create_cursor(const qp_layout_builder *builder, const qp_line *line)
{
    const float top =
        quantize_edge(line == builder->lines.items ? line->baseline - line->ascent
                                                   : qp_line_get_upper_boundary(line));
    const float bottom =
        quantize_edge(line == qp_get_last_line(builder) ? line->baseline + line->descent
                                                        : qp_line_get_upper_boundary(line + 1));
    return (line_cursor){line,
                         qp_find_visible_end(builder, line->start, line->end),
                         line->rtl ? line->x - line->trailing : line->x,
                         top,
                         bottom > top ? bottom - top : 0,
                         {SIZE_MAX, SIZE_MAX},
                         SIZE_MAX,
                         SIZE_MAX};
}

// Returns the rectangle of `advance` at the pen.
static qp_rect compute_cell_rect(const line_cursor *cursor, double advance)
{
    const float left = quantize_edge(cursor->pen_px);
    return (qp_rect){left, cursor->cell_top, quantize_edge(cursor->pen_px + advance) - left,
                     cursor->cell_height};
}

// Appends `decoration`, or widens the one at `*last_index` if that is equal and ends where it
// starts.
static inline qp_status add_cell_decoration(qp_layout_builder *builder, qp_decoration decoration,
                                            size_t *last_index)
{
    if (*last_index != SIZE_MAX) {
        qp_decoration *last = &builder->decorations.items[*last_index];
        if (last->rect.x + last->rect.width == decoration.rect.x &&
            last->code_point == decoration.code_point &&
            colors_equal(last->color, decoration.color) &&
            (decoration.background || qp_box_drawing_is_stretchable(decoration.code_point))) {
            last->rect.width += decoration.rect.width;
            return QP_OK;
        }
    }
    QP_TRY(qp_array_reserve(builder->ctx, &builder->decorations, 1));
    *last_index = builder->decorations.count;
    qp_array_push(&builder->decorations) = decoration;
    return QP_OK;
}

static qp_status add_background(qp_layout_builder *builder, line_cursor *cursor,
                                const qp_span *style, double advance)
{
    return add_cell_decoration(builder,
                               (qp_decoration){compute_cell_rect(cursor, advance), true,
                                               style->background, .background = true},
                               &cursor->last_background);
}

static qp_status add_box_drawing(qp_layout_builder *builder, line_cursor *cursor,
                                 const qp_span *style, const qp_glyph *glyph)
{
    if (glyph->cluster >= cursor->line->end)
        return QP_OK;
    const uint32_t code_point = qp_read_code_point(builder, glyph->cluster).code_point;
    if (!qp_is_box_drawing(code_point))
        return QP_OK;
    return add_cell_decoration(
        builder,
        (qp_decoration){compute_cell_rect(cursor, glyph->advance), has_color(style), style->color,
                        .code_point = code_point, .stroke_px = builder->text->size_px * STROKE_EM},
        &cursor->last_box_drawing);
}

// Returns whether the line continues on the next one, so that its trailing spaces may overflow.
static bool is_wrapped(const qp_layout_builder *builder, const qp_line *line)
{
    return line != qp_get_last_line(builder) && line[1].start == line->end;
}

static bool is_trailing(const line_cursor *cursor, const qp_glyph *glyph)
{
    return glyph->cluster >= cursor->visible_end && glyph->cluster < cursor->line->end;
}

// Returns whether `glyph` gets the same decorations as any other such glyph of its style.
static bool is_ordinary(const qp_layout_builder *builder, const line_cursor *cursor,
                        const qp_glyph *glyph)
{
    return glyph->advance > 0 && glyph->cluster < cursor->visible_end &&
           (!builder->has_box_drawing || U8_IS_SINGLE(builder->bytes.text[glyph->cluster]));
}

// Decorates the glyphs from `glyph` up to `end`, which have one style. Consecutive ordinary glyphs
// are decorated in one step.
static qp_status decorate_glyphs(qp_layout_builder *builder, line_cursor *cursor,
                                 const qp_span *style, const qp_glyph *glyph, const qp_glyph *end)
{
    while (glyph < end) {
        const qp_glyph *first = glyph++;
        const bool is_first_ordinary = is_ordinary(builder, cursor, first);
        double advance = first->advance;
        while (is_first_ordinary && glyph < end && is_ordinary(builder, cursor, glyph))
            advance += glyph++->advance;
        const bool is_enabled[] = {style->underline, style->strike_through};
        for (int kind = 0; kind < 2 && advance != 0; kind++) {
            if (is_enabled[kind] && !is_trailing(cursor, first))
                QP_TRY(extend_decoration(builder, cursor, style, kind, advance));
            else
                cursor->open_decorations[kind] = SIZE_MAX;
        }
        if (style->background.a && advance > 0 &&
            !(is_trailing(cursor, first) && is_wrapped(builder, cursor->line)))
            QP_TRY(add_background(builder, cursor, style, advance));
        if (builder->has_box_drawing && !is_first_ordinary && advance > 0)
            QP_TRY(add_box_drawing(builder, cursor, style, first));
        cursor->pen_px += advance;
    }
    return QP_OK;
}

/// A span, or a gap between spans, which has the default style.
typedef struct style_range {
    const qp_span *style; ///< Its `font` and `size_px` are not resolved.
    size_t start, end;
} style_range;

// Returns the range that contains `offset`. `*span_index` is the result of qp_text_find_span() for
// a nearby offset, and is updated.
static style_range seek_style(const qp_text *text, size_t *span_index, uint32_t offset)
{
    static const qp_span default_style = {};
    const qp_span *spans = text->spans;
    size_t index = *span_index;
    while (index < text->span_count && spans[index].end <= offset)
        index++;
    while (index > 0 && spans[index - 1].end > offset)
        index--;
    *span_index = index;
    const size_t next_start = index < text->span_count ? spans[index].start : UINT32_MAX;
    if (next_start <= offset)
        return (style_range){&spans[index], next_start, spans[index].end};
    return (style_range){&default_style, index ? spans[index - 1].end : 0, next_start};
}

// Returns the index of the first glyph after `first` that is outside `range`, or `end`.
static uint32_t find_range_end(const qp_glyph *glyphs, uint32_t first, uint32_t end,
                               style_range range)
{
    // Left-to-right text often has one glyph per byte. Testing that avoids a mispredicted loop.
    const size_t guess = first + (range.end - glyphs[first].cluster);
    if (guess > first && guess < end && glyphs[guess].cluster == range.end &&
        glyphs[guess - 1].cluster < range.end)
        return (uint32_t)guess;
    do
        first++;
    while (first < end && glyphs[first].cluster >= range.start &&
           glyphs[first].cluster < range.end);
    return first;
}

// Appends the parts of `run` to `builder->colored_runs`. `cursor` is NULL if the text has no
// decorations.
static qp_status style_run(qp_layout_builder *builder, const qp_line *line, line_cursor *cursor,
                           const qp_run *run)
{
    const qp_text *text = builder->text;
    const qp_glyph *glyphs = builder->glyphs.items;
    const uint32_t run_end = run->first_glyph + run->glyph_count;
    // An ellipsis takes the style of the character before it.
    const bool uses_previous_style = run->start == run->end && run->start > line->start;
    const uint32_t first_offset = glyphs[run->first_glyph].cluster - uses_previous_style;
    size_t span_index = first_offset ? qp_text_find_span(text, first_offset) : 0;
    qp_run *part = nullptr;
    for (uint32_t first = run->first_glyph, end = 0; first < run_end; first = end) {
        const style_range range =
            seek_style(text, &span_index, glyphs[first].cluster - uses_previous_style);
        end = uses_previous_style ? run_end : find_range_end(glyphs, first, run_end, range);
        if (!part || !colors_equal(part->color, range.style->color)) {
            QP_TRY(qp_array_reserve(builder->ctx, &builder->colored_runs, 1));
            part = &qp_array_push(&builder->colored_runs);
            *part = *run;
            part->first_glyph = first;
            part->has_color = has_color(range.style);
            part->color = range.style->color;
            if (first > run->first_glyph && run->level & 1)
                part[-1].start = part->end = glyphs[first - 1].cluster;
            else if (first > run->first_glyph)
                part[-1].end = part->start = glyphs[first].cluster;
        }
        part->glyph_count = end - part->first_glyph;
        if (cursor)
            QP_TRY(decorate_glyphs(builder, cursor, range.style, glyphs + first, glyphs + end));
    }
    return QP_OK;
}

qp_status qp_decorate_lines(qp_layout_builder *builder)
{
    const bool has_decorations = builder->spans.has_decorations || builder->has_box_drawing;
    for (qp_line *line = builder->lines.items; line <= qp_get_last_line(builder); line++) {
        line_cursor cursor;
        if (has_decorations)
            cursor = create_cursor(builder, line);
        const uint32_t first_run = (uint32_t)builder->colored_runs.count;
        for (uint32_t i = 0; i < line->run_count; i++)
            QP_TRY(style_run(builder, line, has_decorations ? &cursor : nullptr,
                             &builder->runs.items[line->first_run + i]));
        line->first_run = first_run;
        line->run_count = (uint32_t)builder->colored_runs.count - first_run;
    }
    return QP_OK;
}
