#include "layout/line.h"

#include "base/math.h"
#include "layout/cells.h"
#include "layout/fallback.h"
#include "layout/spacing.h"
#include "layout/text.h"

#include <math.h>

static constexpr int SOFT_HYPHEN_BYTES = 2;
static constexpr uint32_t MAX_SHORT_TEXT_BYTES = 80;

static bool is_visible_ascii(uint8_t byte)
{
    return byte > ' ' && byte <= '~';
}

uint32_t qp_find_visible_end(const qp_layout_builder *builder, uint32_t start, uint32_t end)
{
    const uint8_t *text = builder->bytes.text;
    uint32_t visible_end = end;
    while (end > start && !is_visible_ascii(text[end - 1])) {
        end = qp_slice_find_last_code_point((qp_slice){text, start, end});
        const uint32_t flags = qp_read_code_point(builder, end).flags;
        if (flags & QP_UNICODE_SPACE)
            visible_end = end;
        else if (!(flags & QP_UNICODE_IGNORABLE))
            break;
    }
    return visible_end;
}

static size_t find_item_index(const qp_layout_builder *builder, uint32_t offset)
{
    size_t low = 0;
    for (size_t high = builder->items.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (builder->items.items[middle].end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static qp_status add_line_item(qp_layout_builder *builder, qp_item item, uint32_t start,
                               uint32_t end)
{
    QP_TRY(qp_array_reserve(builder->ctx, &builder->line_items, 1));
    item.start = start;
    item.end = end;
    qp_array_push(&builder->line_items) = item;
    return QP_OK;
}

// Trailing spaces take the paragraph's base level, so that they hang past the end of the line.
static qp_status add_line_items(qp_layout_builder *builder, uint32_t start, uint32_t end)
{
    const uint32_t visible_end = builder->line_visible_end;
    const uint8_t base_level = builder->paragraph.rtl;
    for (size_t i = find_item_index(builder, start); start < end; i++) {
        qp_item item = builder->items.items[i];
        const uint32_t clipped_end = item.end < end ? item.end : end;
        if (clipped_end > visible_end && item.level != base_level) {
            if (start < visible_end) {
                QP_TRY(add_line_item(builder, item, start, visible_end));
                start = visible_end;
            }
            item.level = base_level;
        }
        QP_TRY(add_line_item(builder, item, start, clipped_end));
        start = clipped_end;
    }
    return QP_OK;
}

// The suffix has the style of the last character shown, and uses the first font of that chain that
// covers it.
static qp_status add_suffix(qp_layout_builder *builder, const qp_line *line, qp_suffix suffix)
{
    const bool is_hyphen = suffix == QP_SUFFIX_HYPHEN;
    const uint32_t last = line->end > line->start ? line->end - 1 : line->start;
    const qp_span style = qp_text_get_style(builder->text, last);
    qp_item item = {.size_px = style.size_px,
                    .script = QP_SCRIPT_COMMON,
                    .level = is_hyphen ? builder->items.items[find_item_index(builder, last)].level
                                       : (uint8_t)line->rtl,
                    .replacement = is_hyphen ? "-" : QP_ELLIPSIS};
    qp_slice text = qp_slice_from_string(item.replacement);
    const qp_code_point_info info = qp_unicode_read_code_point(builder->shaper.unicode, text);
    QP_TRY(qp_select_font(builder, style.font, &text, info, &item.font));
    if (!is_hyphen && !qp_font_has_code_point(item.font, info.code_point))
        item.replacement = "...";
    return add_line_item(builder, item, line->end - (is_hyphen ? SOFT_HYPHEN_BYTES : 0), line->end);
}

static qp_status reorder_line_items(qp_layout_builder *builder)
{
    const size_t count = builder->line_items.count;
    QP_TRY(qp_array_reserve(builder->ctx, &builder->line_item_order, count));
    QP_TRY(qp_array_reserve(builder->ctx, &builder->line_item_levels, count));
    for (size_t i = 0; i < count; i++)
        builder->line_item_levels.items[i] = builder->line_items.items[i].level;
    qp_unicode_compute_visual_order(builder->line_item_levels.items, count,
                                    builder->line_item_order.items);
    return QP_OK;
}

// Sets `builder->line_items` and, if the paragraph has bidi levels, `line_item_order`.
[[gnu::noinline]] static qp_status collect_line_items(qp_layout_builder *builder,
                                                      const qp_line *line, qp_suffix suffix)
{
    builder->line_items.count = 0;
    QP_TRY(add_line_items(builder, line->start,
                          line->end - (suffix == QP_SUFFIX_HYPHEN ? SOFT_HYPHEN_BYTES : 0)));
    if (suffix != QP_SUFFIX_NONE)
        QP_TRY(add_suffix(builder, line, suffix));
    return builder->paragraph.has_levels ? reorder_line_items(builder) : QP_OK;
}

typedef struct vertical_metrics {
    double ascent, descent, gap;
} vertical_metrics;

static vertical_metrics include_font_metrics(vertical_metrics metrics, const qp_font *font,
                                             float size_px)
{
    const double scale = qp_font_get_scale(font, size_px);
    const qp_face_metrics *face = qp_font_select_metrics(font, size_px);
    return (vertical_metrics){qp_max_double(metrics.ascent, face->ascent * scale),
                              qp_max_double(metrics.descent, face->descent * scale),
                              qp_max_double(metrics.gap, face->line_gap * scale)};
}

static vertical_metrics include_item_metrics(vertical_metrics metrics, const qp_text *text,
                                             const qp_item *item)
{
    if (item->is_inline_box) {
        const qp_inline_box_size size = qp_text_get_style(text, item->start).inline_box;
        return (vertical_metrics){qp_max_double(metrics.ascent, size.ascent_px),
                                  qp_max_double(metrics.descent, size.descent_px), metrics.gap};
    }
    return item->font == text->font && item->size_px == text->size_px
               ? metrics
               : include_font_metrics(metrics, item->font, item->size_px);
}

static QP_INLINE vertical_metrics compute_line_metrics(const qp_layout_builder *builder,
                                                       const qp_items *items)
{
    const qp_text *text = builder->text;
    vertical_metrics metrics =
        include_font_metrics((vertical_metrics){}, text->font, text->size_px);
    if (text->line_height_px > 0) {
        // Half of the leading is on each side of the font, but the baseline stays inside the line.
        const double height = text->line_height_px;
        const double ascent =
            fmin(qp_max_double((height + metrics.ascent - metrics.descent) / 2, 0), height);
        return (vertical_metrics){ascent, height - ascent, 0};
    }
    if (text->cell_width_px > 0) // Cells include the line gap, so that the rows touch.
        return (vertical_metrics){metrics.ascent + metrics.gap / 2,
                                  metrics.descent + metrics.gap / 2, 0};
    for (size_t i = 0; i < items->count; i++)
        metrics = include_item_metrics(metrics, text, &items->items[i]);
    return metrics;
}

// Sets the vertical metrics of `line`, and returns its baseline in double precision.
static QP_INLINE double place_baseline(qp_layout_builder *builder, const qp_items *items,
                                       qp_line *line)
{
    const qp_text *text = builder->text;
    const vertical_metrics metrics = compute_line_metrics(builder, items);
    const double unspaced_baseline =
        builder->lines.count > 1 ? builder->line_bottom + metrics.ascent : 0;
    builder->line_bottom = unspaced_baseline + metrics.descent + metrics.gap;
    const double baseline =
        text->line_spacing > 0 ? unspaced_baseline * text->line_spacing : unspaced_baseline;
    line->baseline = (float)baseline;
    line->ascent = (float)metrics.ascent;
    line->descent = (float)metrics.descent;
    return baseline;
}

static qp_shape_params get_shape_params(const qp_layout_builder *builder, const qp_item *item)
{
    return (qp_shape_params){item->font, &builder->options, item->script, item->level & 1};
}

qp_status qp_shape_item(qp_layout_builder *builder, const qp_item *item)
{
    const qp_shape_params params = get_shape_params(builder, item);
    qp_shaped_glyphs *shaped_glyphs = &builder->shaped_glyphs;
    shaped_glyphs->count = 0;
    const qp_slice run = item->replacement
                             ? qp_slice_from_string(item->replacement)
                             : (qp_slice){builder->bytes.text, item->start, item->end};
    const qp_slice context = item->replacement ? run : builder->paragraph.text;
    if (!builder->ctx->no_word_cache && item->font->kind == QP_FONT_KIND_OPENTYPE)
        QP_TRY(
            qp_shape_cache_shape_run(&builder->shape_cache, &params, run, context, shaped_glyphs));
    if (!shaped_glyphs->count)
        QP_TRY(qp_shaper_shape_run(&builder->shaper, &params, run, context, shaped_glyphs));
    for (size_t i = 0; item->replacement && i < shaped_glyphs->count; i++)
        shaped_glyphs->items[i].cluster = item->start;
    for (size_t i = 0; item->font->strike_ops && i < shaped_glyphs->count; i++) {
        qp_shaped_glyph *glyph = &shaped_glyphs->items[i];
        QP_TRY(qp_font_apply_strike_advance(item->font, item->size_px, glyph->id, &glyph->advance));
    }
    return QP_OK;
}

static inline qp_status add_run(qp_layout_builder *builder, const qp_item *item,
                                uint32_t glyph_count)
{
    qp_line *line = qp_get_last_line(builder);
    QP_TRY(qp_array_reserve(builder->ctx, &builder->runs, 1));
    qp_run *last = builder->runs.items + builder->runs.count - (line->run_count > 0);
    const bool rtl = item->level & 1, is_ellipsis = item->start == item->end;
    if (line->run_count && last->font == item->font && last->size_px == item->size_px &&
        last->level == item->level && !is_ellipsis && last->start != last->end &&
        (rtl ? last->start == item->end : last->end == item->start)) {
        *(rtl ? &last->start : &last->end) = rtl ? item->start : item->end;
        last->glyph_count += glyph_count;
        return QP_OK;
    }
    qp_array_push(&builder->runs) = (qp_run){.font = item->font,
                                             .size_px = item->size_px,
                                             .first_glyph = (uint32_t)builder->glyphs.count,
                                             .glyph_count = glyph_count,
                                             .start = item->start,
                                             .end = item->end,
                                             .level = item->level};
    line->run_count++;
    return QP_OK;
}

// The pen accumulates integer font units, so rounding error does not grow along the line.
static qp_status place_shaped_item(qp_layout_builder *builder, const qp_item *item, double baseline,
                                   double *pen_px)
{
    QP_TRY(qp_shape_item(builder, item));
    builder->line_has_shaped_item = true;
    const size_t count = builder->shaped_glyphs.count;
    if (!count)
        return QP_OK;
    QP_TRY(qp_array_reserve(builder->ctx, &builder->glyphs, count));
    QP_TRY(add_run(builder, item, (uint32_t)count));

    const double scale = qp_font_get_scale(item->font, item->size_px), origin = *pen_px;
    const ptrdiff_t step = item->level & 1 ? -1 : 1;
    const qp_shaped_glyph *shaped_glyphs = builder->shaped_glyphs.items;
    qp_glyph *placed = builder->glyphs.items + builder->glyphs.count;
    const float y = (float)baseline;
    double pen = 0;
    size_t missing_count = 0;
    for (ptrdiff_t i = step < 0 ? (ptrdiff_t)count - 1 : 0, remaining = (ptrdiff_t)count; remaining;
         remaining--, i += step) {
        const qp_shaped_glyph glyph = shaped_glyphs[i];
        *placed = (qp_glyph){glyph.id, glyph.cluster, (float)(origin + pen * scale), y,
                             (float)(glyph.advance * scale)};
        if (glyph.dx || glyph.dy) {
            placed->x = (float)(origin + (pen + glyph.dx) * scale);
            placed->y = (float)(baseline - glyph.dy * scale);
        }
        placed++;
        pen += glyph.advance;
        missing_count += glyph.id == QP_NOTDEF_GLYPH;
    }
    builder->glyphs.count += count;
    builder->missing_count += missing_count;
    *pen_px = origin + pen * scale;
    return QP_OK;
}

// Positions `item` directly from an ASCII table of the shape cache, if that describes it.
static QP_INLINE qp_status try_place_ascii_item(qp_layout_builder *builder, const qp_item *item,
                                                double baseline, double *pen_px, bool *is_placed)
{
    *is_placed = false;
    const qp_shape_params params = get_shape_params(builder, item);
    const qp_font_shape_cache *cache =
        qp_shape_cache_get_font_cache(&builder->shape_cache, &params);
    if (!cache || !cache->ascii_table || item->replacement || item->font->strike_ops ||
        builder->ctx->no_word_cache)
        return QP_OK;
    const qp_slice run = {builder->bytes.text, item->start, item->end};
    const uint32_t count = run.end - run.start;
    const double scale = qp_font_get_scale(item->font, item->size_px);
    QP_TRY(qp_array_reserve(builder->ctx, &builder->glyphs, count));
    const double advance =
        qp_ascii_table_place_run(cache->ascii_table, run, *pen_px, (float)baseline, scale,
                                 builder->glyphs.items + builder->glyphs.count);
    if (advance == 0)
        return QP_OK;
    qp_admission_credit_hit(&builder->shape_cache.admission, run);
    QP_TRY(add_run(builder, item, count));
    builder->glyphs.count += count;
    *pen_px += advance * scale;
    *is_placed = true;
    return QP_OK;
}

static qp_status place_item(qp_layout_builder *builder, const qp_item *item, double baseline,
                            double *pen_px)
{
    bool is_placed = false;
    QP_TRY(try_place_ascii_item(builder, item, baseline, pen_px, &is_placed));
    return is_placed ? QP_OK : place_shaped_item(builder, item, baseline, pen_px);
}

// qp_align_lines() sets the x of the box, because spacing and alignment still move its glyph.
static qp_status place_inline_box(qp_layout_builder *builder, const qp_item *item, double baseline,
                                  double *pen_px)
{
    const qp_inline_box_size size = qp_text_get_style(builder->text, item->start).inline_box;
    const uint32_t glyph_index = (uint32_t)builder->glyphs.count;
    const double left = *pen_px;
    QP_TRY(place_shaped_item(builder, item, baseline, pen_px));
    if (builder->glyphs.count == glyph_index)
        return qp_fail(builder->ctx, QP_ERR_FONT, "%s: U+0020 has no glyph for an inline box",
                       item->font->name);
    for (size_t i = glyph_index; i < builder->glyphs.count; i++) {
        builder->glyphs.items[i].x = (float)left;
        builder->glyphs.items[i].advance = i == glyph_index ? size.width_px : 0;
    }
    *pen_px = left + size.width_px;
    QP_TRY(qp_array_reserve(builder->ctx, &builder->inline_boxes, 1));
    qp_array_push(&builder->inline_boxes) = (qp_inline_box){
        item->start,
        glyph_index,
        {0, (float)(baseline - size.ascent_px), size.width_px, size.ascent_px + size.descent_px}};
    return QP_OK;
}

static double compute_trailing_advance(const qp_layout_builder *builder, const qp_line *line)
{
    const qp_glyph *glyphs = builder->glyphs.items;
    const size_t first = builder->line_first_glyph, count = builder->glyphs.count - first;
    double advance = 0;
    for (size_t i = 0; builder->line_visible_end < line->end && i < count; i++) {
        const qp_glyph *glyph = &glyphs[first + (line->rtl ? i : count - 1 - i)];
        if (glyph->cluster < builder->line_visible_end)
            break;
        advance += glyph->advance;
    }
    return advance;
}

static QP_INLINE qp_status begin_line(qp_layout_builder *builder, uint32_t start, uint32_t end,
                                      qp_suffix suffix, bool rtl)
{
    QP_TRY(qp_array_reserve(builder->ctx, &builder->lines, 1));
    qp_array_push(&builder->lines) = (qp_line){
        .first_run = (uint32_t)builder->runs.count, .start = start, .end = end, .rtl = rtl};
    builder->line_first_glyph = (uint32_t)builder->glyphs.count;
    const bool may_end_with_space =
        suffix == QP_SUFFIX_NONE && start < end && !is_visible_ascii(builder->bytes.text[end - 1]);
    builder->line_visible_end = may_end_with_space ? qp_find_visible_end(builder, start, end) : end;
    builder->line_has_shaped_item = false;
    return QP_OK;
}

static QP_INLINE void measure_line(qp_layout_builder *builder, qp_line *line, double pen_px)
{
    if (builder->text->cell_width_px > 0)
        pen_px = qp_snap_line_to_cells(builder);
    const double trailing = compute_trailing_advance(builder, line);
    line->trailing = (float)trailing;
    const bool is_blank = builder->line_visible_end == line->start && line->start < line->end;
    line->width = is_blank ? 0 : (float)(pen_px - trailing);
}

qp_status qp_append_line(qp_layout_builder *builder, uint32_t start, uint32_t end, qp_suffix suffix)
{
    const qp_paragraph *paragraph = &builder->paragraph;
    QP_TRY(begin_line(builder, start, end, suffix, paragraph->rtl));
    qp_line *line = qp_get_last_line(builder);
    const qp_items *items = &builder->items;
    if (paragraph->has_levels || suffix != QP_SUFFIX_NONE || start != paragraph->text.start ||
        end != paragraph->text.end) {
        QP_TRY(collect_line_items(builder, line, suffix));
        items = &builder->line_items;
    }
    const double baseline = place_baseline(builder, items, line);
    double pen_px = 0;
    for (size_t i = 0; i < items->count; i++) {
        const qp_item *item =
            &items->items[paragraph->has_levels ? (size_t)builder->line_item_order.items[i] : i];
        QP_TRY(item->is_inline_box ? place_inline_box(builder, item, baseline, &pen_px)
                                   : place_item(builder, item, baseline, &pen_px));
    }
    measure_line(builder, line, pen_px);
    return qp_apply_spacing(builder);
}

qp_status qp_try_append_ascii_text(qp_layout_builder *builder, bool *is_appended)
{
    const qp_text *text = builder->text;
    const qp_slice bytes = builder->bytes;
    *is_appended = false;
    if (bytes.end == 0 || bytes.end > MAX_SHORT_TEXT_BYTES || !U8_IS_SINGLE(bytes.text[0]) ||
        builder->spans.changes_metrics || text->direction == QP_DIRECTION_RTL ||
        text->letter_spacing_px != 0 ||
        (!text->font->has_ascii && qp_has_fallback(builder, text->font)))
        return QP_OK;
    const qp_item item = {text->font, text->size_px, 0, bytes.end,
                          .script = qp_slice_has_ascii_letter(bytes) ? QP_SCRIPT_LATIN
                                                                     : QP_SCRIPT_COMMON};
    QP_TRY(begin_line(builder, 0, bytes.end, QP_SUFFIX_NONE, false));
    qp_line *line = builder->lines.items;
    const double baseline = place_baseline(builder, &(qp_items){}, line);
    double pen_px = 0;
    QP_TRY(try_place_ascii_item(builder, &item, baseline, &pen_px, is_appended));
    if (*is_appended) {
        measure_line(builder, line, pen_px);
        *is_appended = text->wrap_px == 0 ||
                       (text->wrap_px > QP_WRAP_NARROWEST && line->width <= text->wrap_px);
    }
    if (!*is_appended)
        builder->lines.count = builder->runs.count = builder->glyphs.count = 0;
    return QP_OK;
}
