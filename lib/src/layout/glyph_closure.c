#include "layout/glyph_closure.h"

#include "layout/fallback.h"
#include "layout/itemize.h"
#include "layout/layout.h"
#include "layout/line.h"
#include "layout/paragraph.h"

#include <math.h>
#include <stdlib.h>

static constexpr int MAX_SCRIPTS = 256;
static constexpr int SOFT_HYPHEN = 0xad;
static constexpr int ELLIPSIS = 0x2026;

/// The characters that one font of the chain may have to draw, and the scripts to shape them in.
typedef struct font_charset {
    qp_font *font;
    QP_ARRAY(qp_input_char) chars;
    qp_script scripts[MAX_SCRIPTS];
    size_t script_count;
} font_charset;

// The font that draws an emoji, a mark, the base of a mark or an ignorable character depends on the
// neighboring characters, so every font that could be selected counts.
static qp_status may_draw(qp_layout_builder *builder, qp_font *font, qp_slice text,
                          qp_code_point_info info, bool has_marks, bool *out)
{
    *out = info.flags & QP_UNICODE_IGNORABLE || ((has_marks || info.flags & QP_UNICODE_EMOJI) &&
                                                 qp_font_has_code_point(font, info.code_point));
    if (*out)
        return QP_OK;
    qp_font *selected = nullptr;
    text.end = info.end;
    QP_TRY(qp_select_font(builder, builder->text->font, &text, info, &selected));
    *out = selected == font;
    return QP_OK;
}

static void add_script(font_charset *charset, qp_script script)
{
    for (size_t i = 0; i < charset->script_count; i++)
        if (charset->scripts[i] == script)
            return;
    if (charset->script_count < MAX_SCRIPTS)
        charset->scripts[charset->script_count++] = script;
}

static bool has_covered_marks(const qp_layout_builder *builder, qp_font *font)
{
    for (uint32_t offset = 0; offset < builder->bytes.end;) {
        const qp_code_point_info info = qp_read_code_point(builder, offset);
        if ((info.flags & (QP_UNICODE_COMBINING | QP_UNICODE_IGNORABLE)) == QP_UNICODE_COMBINING &&
            qp_font_has_code_point(font, info.code_point))
            return true;
        offset = info.end;
    }
    return false;
}

// Common characters are shaped in the script of their neighbors, whichever font draws those, so
// every script of `text` is added.
static qp_status add_chars(qp_layout_builder *builder, font_charset *charset, qp_slice text)
{
    const bool has_marks = has_covered_marks(builder, charset->font);
    while (text.start < text.end) {
        const qp_code_point_info info = qp_unicode_read_code_point(builder->shaper.unicode, text);
        add_script(charset, info.script);
        bool is_drawn = false;
        QP_TRY(may_draw(builder, charset->font, text, info, has_marks, &is_drawn));
        if (is_drawn) {
            QP_TRY(qp_array_reserve(builder->ctx, &charset->chars, 1));
            qp_array_push(&charset->chars) = (qp_input_char){qp_get_shaping_code_point(info), 0};
        }
        text.start = info.end;
    }
    return QP_OK;
}

static bool contains_code_point(const qp_layout_builder *builder, uint32_t code_point)
{
    for (uint32_t offset = 0; offset < builder->bytes.end;
         offset = qp_read_code_point(builder, offset).end)
        if (qp_read_code_point(builder, offset).code_point == code_point)
            return true;
    return false;
}

static int compare_code_points(const void *a, const void *b)
{
    const uint32_t first = ((const qp_input_char *)a)->code_point,
                   second = ((const qp_input_char *)b)->code_point;
    return (first > second) - (first < second);
}

static int compare_glyph_ids(const void *a, const void *b)
{
    const uint32_t first = ((const qp_shaped_glyph *)a)->id,
                   second = ((const qp_shaped_glyph *)b)->id;
    return (first > second) - (first < second);
}

static qp_status collect_charset(qp_layout_builder *builder, font_charset *charset)
{
    charset->chars.count = charset->script_count = 0;
    add_script(charset, QP_SCRIPT_COMMON);
    QP_TRY(add_chars(builder, charset, builder->bytes));
    if (contains_code_point(builder, SOFT_HYPHEN))
        QP_TRY(add_chars(builder, charset, qp_slice_from_string("-")));
    if (builder->text->max_lines && !builder->text->no_ellipsis)
        QP_TRY(add_chars(builder, charset,
                         qp_slice_from_string(qp_font_has_code_point(charset->font, ELLIPSIS)
                                                  ? QP_ELLIPSIS
                                                  : "." QP_ELLIPSIS)));
    if (!charset->chars.count)
        return QP_OK;

    qp_input_char *chars = charset->chars.items;
    qsort(chars, charset->chars.count, sizeof *chars, compare_code_points);
    uint32_t unique_count = 0;
    for (size_t i = 0; i < charset->chars.count; i++) {
        if (!unique_count || chars[i].code_point != chars[unique_count - 1].code_point) {
            chars[unique_count] = (qp_input_char){chars[i].code_point, unique_count};
            unique_count++;
        }
    }
    charset->chars.count = unique_count;
    return QP_OK;
}

static qp_status add_run(qp_layout_builder *builder, const font_charset *charset)
{
    const qp_shape_input input = {.chars = charset->chars.items,
                                  .char_count = charset->chars.count};
    qp_shaped_glyphs *closure = &builder->shaped_glyphs;
    closure->count = 0;
    for (size_t i = 0; input.char_count && i < 2 * charset->script_count; i++) {
        const qp_shape_params params = {charset->font, &builder->options, charset->scripts[i / 2],
                                        i % 2};
        QP_TRY(qp_compute_glyph_closure(&params, &input, closure));
    }
    if (!closure->count)
        return QP_OK;

    qsort(closure->items, closure->count, sizeof *closure->items, compare_glyph_ids);
    QP_TRY(qp_array_reserve(builder->ctx, &builder->glyphs, closure->count));
    QP_TRY(qp_array_reserve(builder->ctx, &builder->runs, 1));
    const uint32_t first = (uint32_t)builder->glyphs.count;
    for (size_t i = 0; i < closure->count; i++)
        if (!i || closure->items[i].id != closure->items[i - 1].id)
            qp_array_push(&builder->glyphs) = (qp_glyph){.id = closure->items[i].id};
    qp_array_push(&builder->runs) =
        (qp_run){.font = charset->font,
                 .size_px = builder->text->size_px,
                 .first_glyph = first,
                 .glyph_count = (uint32_t)builder->glyphs.count - first};
    return QP_OK;
}

// Selects a font for each grapheme, so that the provider has been asked for all that they need.
static qp_status request_provided_fonts(qp_layout_builder *builder)
{
    for (uint32_t start = 0; start < builder->bytes.end; start = builder->paragraph.next_start) {
        QP_TRY(qp_begin_paragraph(builder, start, INFINITY));
        QP_TRY(qp_itemize_paragraph(builder));
    }
    return QP_OK;
}

static qp_status add_runs(qp_layout_builder *builder, font_charset *charset)
{
    if (builder->ctx->font_provider)
        QP_TRY(request_provided_fonts(builder));
    for (charset->font = builder->text->font; charset->font;
         charset->font = charset->font->fallback) {
        QP_TRY(collect_charset(builder, charset));
        QP_TRY(add_run(builder, charset));
    }
    for (size_t i = 0; i < builder->provided_fonts.fonts.count; i++) {
        charset->font = builder->provided_fonts.fonts.items[i];
        QP_TRY(collect_charset(builder, charset));
        QP_TRY(add_run(builder, charset));
    }
    QP_TRY(qp_array_reserve(builder->ctx, &builder->lines, 1));
    qp_array_push(&builder->lines) = (qp_line){.run_count = (uint32_t)builder->runs.count};
    return QP_OK;
}

qp_status qp_layout_set_glyph_closure(qp_layout *layout, const qp_text *characters)
{
    qp_layout_builder *builder = nullptr;
    QP_TRY(qp_layout_builder_acquire(layout->ctx, &builder));
    QP_TRY(qp_layout_builder_begin_text(builder, characters));
    font_charset charset = {};
    const qp_status status = add_runs(builder, &charset);
    qp_free(layout->ctx, charset.chars.items);
    return status == QP_OK ? qp_layout_copy_result(layout, builder) : status;
}
