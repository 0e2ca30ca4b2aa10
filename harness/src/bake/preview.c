#include "bake/preview.h"

#include <math.h>

static constexpr int GAP_PX = 4;
static constexpr qp_color PAGE_BACKGROUND = {32, 32, 32, 255};
static constexpr qp_color GLYPH_BACKGROUND = {24, 56, 104, 255};

/// `texel` has straight alpha, and `background` is opaque.
static qp_color blend_over_background(qp_color texel, qp_color background)
{
    const qp_color source = qh_premultiply_color(texel);
    const uint8_t inverse_alpha = 255 - source.a;
    return (qp_color){(uint8_t)(source.r + qh_multiply_unorm8(background.r, inverse_alpha)),
                      (uint8_t)(source.g + qh_multiply_unorm8(background.g, inverse_alpha)),
                      (uint8_t)(source.b + qh_multiply_unorm8(background.b, inverse_alpha)), 255};
}

static void draw_page_rect(const qh_image *preview, const qh_baked_font *font, size_t page_index,
                           qh_rect rect, qp_color background)
{
    const qh_image *page = &font->pages.items[page_index];
    const int pitch = page->width + GAP_PX, column_count = (preview->width + GAP_PX) / pitch;
    const int left = (int)page_index % column_count * pitch;
    const int top = (int)page_index / column_count * pitch;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            qh_image_get_row(preview, top + y)[left + x] =
                blend_over_background(qh_image_get_row(page, y)[x], background);
}

bool qh_baked_font_render_preview(const qh_baked_font *font, qh_image *out, qh_error *error)
{
    const int page_px = font->pages.items->width, page_count = (int)font->pages.count;
    const int column_count = (int)ceil(sqrt(page_count));
    const int row_count = (page_count + column_count - 1) / column_count;
    if (!qh_image_create(out, column_count * (page_px + GAP_PX) - GAP_PX,
                         row_count * (page_px + GAP_PX) - GAP_PX, QH_ALPHA_STRAIGHT, error))
        return false;
    for (size_t i = 0; i < font->pages.count; i++)
        draw_page_rect(out, font, i, (qh_rect){0, 0, page_px, page_px}, PAGE_BACKGROUND);
    for (size_t i = 0; i < font->glyphs.count; i++)
        draw_page_rect(out, font, font->glyphs.items[i].page_index, font->glyphs.items[i].rect,
                       GLYPH_BACKGROUND);
    return true;
}
