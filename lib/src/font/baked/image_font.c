#include "font/baked/image_font.h"

#include <math.h>

static qp_status add_glyphs(qp_bitmap_font *font, const qp_image_font_desc *desc)
{
    for (size_t i = 0; i < desc->glyph_count; i++) {
        const qp_image_glyph *glyph = &desc->glyphs[i];
        const double advance =
            glyph->advance_px != 0 ? glyph->advance_px : (double)glyph->left + glyph->width;
        const qp_glyph_record record = {.code_point = glyph->code,
                                        .x = glyph->x,
                                        .y = glyph->y,
                                        .width = glyph->width,
                                        .height = glyph->height,
                                        .left = glyph->left,
                                        .top = glyph->top,
                                        .advance = advance + desc->letter_spacing_px};
        QP_TRY(qp_bitmap_font_add_glyph(font, &record));
        if (desc->line_height_px == 0)
            font->line_height_px = fmax(font->line_height_px, record.top + record.height);
    }
    if (desc->space_px == 0)
        return QP_OK;
    return qp_bitmap_font_add_glyph(
        font, &(qp_glyph_record){.code_point = ' ', .advance = desc->space_px});
}

static qp_status fill_page(qp_bitmap_font *font, const qp_image_font_desc *desc)
{
    qp_font_page *page = font->pages.items;
    const qp_texel_format format = desc->rgba ? QP_TEXEL_RGBA : QP_TEXEL_COVERAGE;
    const size_t row_bytes = (size_t)desc->width * format;
    const size_t stride = desc->stride ? desc->stride : row_bytes;
    if (stride < row_bytes)
        return qp_bitmap_font_fail(font, QP_ERR_ARGUMENT, "stride is %zu, but a row has %zu bytes",
                                   stride, row_bytes);
    QP_TRY(qp_font_page_allocate_texels(font->ctx, page, format));
    for (size_t y = 0; y < (size_t)desc->height; y++)
        memcpy(page->texels + y * row_bytes, desc->texels + y * stride, row_bytes);
    return qp_font_page_convert_texels(font->ctx, page, false);
}

qp_status qp_read_image_font(qp_bitmap_font *font, const qp_image_font_desc *desc)
{
    if (!desc->texels || !desc->glyphs || !desc->glyph_count || (desc->pair_count && !desc->pairs))
        return qp_bitmap_font_fail(font, QP_ERR_ARGUMENT,
                                   "texels, glyphs or pairs is NULL, or glyph_count is 0");
    if (desc->space_px < 0)
        return qp_bitmap_font_fail(font, QP_ERR_ARGUMENT, "space_px %g is negative",
                                   desc->space_px);
    QP_TRY(qp_bitmap_font_add_page(font, desc->width, desc->height));
    font->line_height_px = desc->line_height_px;
    QP_TRY(add_glyphs(font, desc));
    for (size_t i = 0; i < desc->pair_count; i++)
        QP_TRY(qp_bitmap_font_add_kerning_pair(font, desc->pairs[i].left, desc->pairs[i].right,
                                               desc->pairs[i].amount_px));
    font->size_px = desc->size_px != 0 ? desc->size_px : font->line_height_px;
    font->baseline_px = desc->baseline_px ? desc->baseline_px : font->line_height_px;
    QP_TRY(qp_bitmap_font_finalize(font));
    return fill_page(font, desc);
}
