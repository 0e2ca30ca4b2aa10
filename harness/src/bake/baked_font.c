#include "bake/baked_font.h"

#include <fontconfig/fontconfig.h>
#include <math.h>

static constexpr int SELECTION_SIZE_PX = 16; ///< Glyph selection is the same at every size.

bool qh_baked_font_check_status(const qh_baked_font *font, qp_status status, qh_error *error)
{
    return status == QP_OK || qh_fail(error, "%s", qp_context_error(font->ctx));
}

const qp_layout_view *qh_baked_font_lay_out_text(qh_baked_font *font, const char *utf8,
                                                 qh_error *error)
{
    const qp_text text = {.utf8 = utf8,
                          .font = font->source,
                          .size_px = font->size_px,
                          .align = QP_ALIGN_LEFT,
                          .features = "-liga, -clig, -calt"};
    const qp_status status = font->layout ? qp_layout_set(font->layout, &text)
                                          : qp_layout_create(font->ctx, &text, &font->layout);
    return qh_baked_font_check_status(font, status, error) ? qp_layout_get(font->layout) : nullptr;
}

bool qh_baked_font_select_glyphs(qh_baked_font *font, const qh_charset *charset, qh_error *error)
{
    font->size_px = SELECTION_SIZE_PX;
    for (uint32_t code_point = 0; code_point < QH_CODE_POINT_COUNT; code_point++) {
        if (!qh_charset_has_code_point(charset, code_point))
            continue;
        qh_baked_glyph glyph = {.code_point = code_point};
        FcUcs4ToUtf8(code_point, (FcChar8 *)glyph.utf8);
        const qp_layout_view *view = qh_baked_font_lay_out_text(font, glyph.utf8, error);
        if (!view)
            return false;
        if (view->glyph_count != 1 || view->missing_count) {
            *qh_array_push(&font->missing_code_points) = code_point;
            continue;
        }
        glyph.glyph_id = view->glyphs->id;
        *qh_array_push(&font->glyphs) = glyph;
    }
    return true;
}

bool qh_baked_font_set_size(qh_baked_font *font, float size_px, qh_error *error)
{
    qp_font_metrics metrics;
    if (!qh_baked_font_check_status(font, qp_font_get_metrics(font->source, size_px, &metrics),
                                    error))
        return false;
    font->size_px = size_px;
    font->baseline_px = (int)lroundf(metrics.ascent_px);
    font->line_height_px = (int)fmaxf(roundf(metrics.line_height_px), 1);
    font->min_texel_count = 0;
    for (size_t i = 0; i < font->glyphs.count; i++) {
        qh_baked_glyph *glyph = &font->glyphs.items[i];
        const qp_layout_view *view = qh_baked_font_lay_out_text(font, glyph->utf8, error);
        if (!view)
            return false;
        glyph->advance_px = view->glyphs->advance;
        glyph->offset_x_px = view->glyphs->x;
        glyph->offset_y_px = view->glyphs->y;
        // Only half the area counts, because the box of a slanted or color glyph is not tight.
        const qp_rect ink = qp_layout_ink(font->layout);
        font->min_texel_count += (double)ink.width * ink.height / 2;
    }
    return true;
}

void qh_baked_font_clear_pages(qh_baked_font *font)
{
    while (font->pages.count)
        qh_image_free(&font->pages.items[--font->pages.count]);
}

void qh_baked_font_free(qh_baked_font *font)
{
    qh_baked_font_clear_pages(font);
    qp_layout_destroy(font->layout);
    free(font->glyphs.items);
    free(font->missing_code_points.items);
    free(font->pages.items);
    free(font->kerning_pairs.items);
}
