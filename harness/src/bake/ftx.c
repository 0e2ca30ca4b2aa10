// Writes FTX. The format has no vertical offsets, so each glyph is positioned inside a cell that is
// as tall as the line and includes its bearing.
#include "bake/format.h"

#include <math.h>
#include <string.h>

static constexpr int FIRST_CODE_POINT = ' ';
static constexpr int RECORD_COUNT = 94;
static constexpr int MAX_PAGE_PX = 512;
static constexpr int GAP_PX = 1;

static int get_max(int a, int b)
{
    return a > b ? a : b;
}

/// Returns the cell that surrounds the current rectangle of `glyph`.
static qh_rect compute_cell(const qh_baked_font *font, const qh_baked_glyph *glyph)
{
    const int right = get_max(glyph->left + glyph->rect.width, (int)lroundf(glyph->advance_px));
    return (qh_rect){glyph->rect.x - get_max(glyph->left, 0),
                     glyph->rect.y - glyph->top - font->baseline_px,
                     right + get_max(-glyph->left, 0), font->line_height_px};
}

static void extend_line_to_ink(qh_baked_font *font)
{
    int descent = get_max(font->line_height_px - font->baseline_px, 0);
    for (size_t i = 0; i < font->glyphs.count; i++) {
        const qh_baked_glyph *glyph = &font->glyphs.items[i];
        font->baseline_px = get_max(font->baseline_px, -glyph->top);
        descent = get_max(descent, glyph->top + glyph->rect.height);
    }
    font->line_height_px = font->baseline_px + descent;
}

static bool copy_glyphs_into_cells(qh_baked_font *font, const qh_image *page)
{
    int x = GAP_PX, y = GAP_PX;
    for (size_t i = 0; i < font->glyphs.count; i++) {
        qh_baked_glyph *glyph = &font->glyphs.items[i];
        const qh_rect source = glyph->rect, cell = compute_cell(font, glyph);
        if (x + cell.width + GAP_PX > page->width) {
            x = GAP_PX;
            y += cell.height + GAP_PX;
        }
        if (x + cell.width + GAP_PX > page->width || y + cell.height + GAP_PX > page->height)
            return false;
        glyph->rect.x += x - cell.x;
        glyph->rect.y += y - cell.y;
        for (int row = 0; row < source.height; row++)
            memcpy(qh_image_get_row(page, glyph->rect.y + row) + glyph->rect.x,
                   qh_image_get_row(&font->pages.items[glyph->page_index], source.y + row) +
                       source.x,
                   (size_t)source.width * sizeof(qp_color));
        glyph->page_index = 0;
        x += cell.width + GAP_PX;
    }
    return true;
}

static qh_pack_status pack_glyphs(qh_baked_font *font, int page_px, int max_pages, qh_error *error)
{
    // The glyphs are first packed into larger temporary pages. If they overflow those, their cells
    // cannot fit either. The extra page is for color glyphs, so that they are reported as such.
    const qh_pack_status status =
        qh_baked_font_pack_glyphs(font, 2 * page_px, max_pages + 1, error);
    qh_image page;
    if (status != QH_PACK_OK)
        return status;
    if (font->has_color) {
        qh_error_set(error, "FTX cannot store color glyphs: bake this font to a .fnt file");
        return QH_PACK_ERROR;
    }
    if (!qh_image_create(&page, page_px, page_px, QH_ALPHA_STRAIGHT, error))
        return QH_PACK_ERROR;
    extend_line_to_ink(font);
    const bool fits = copy_glyphs_into_cells(font, &page);
    qh_baked_font_clear_pages(font);
    *qh_array_push(&font->pages) = page;
    return fits ? QH_PACK_OK : QH_PACK_OVERFLOW;
}

static void write_integer_le(FILE *stream, long value, int byte_count)
{
    for (int i = 0; i < byte_count; i++)
        fputc((int)((unsigned long)value >> 8 * i & 0xff), stream);
}

static void write_texture_coordinate(FILE *stream, int texels, int page_px)
{
    const float coordinate = (float)texels / (float)page_px;
    int32_t bits = 0;
    memcpy(&bits, &coordinate, sizeof bits);
    write_integer_le(stream, bits, 4);
}

/// A missing character gets a cell of width 0 and an advance of 0.
static void write_record(FILE *stream, const qh_baked_font *font, uint32_t code_point)
{
    const int page_px = font->pages.items->width;
    qh_baked_glyph glyph = {.top = -font->baseline_px};
    for (size_t i = 0; i < font->glyphs.count; i++)
        if (font->glyphs.items[i].code_point == code_point)
            glyph = font->glyphs.items[i];
    const qh_rect cell = compute_cell(font, &glyph);
    write_integer_le(stream, glyph.left, 4);
    write_integer_le(stream, glyph.rect.width, 4);
    write_integer_le(stream, lroundf(glyph.advance_px), 4);
    write_texture_coordinate(stream, cell.x, page_px);
    write_texture_coordinate(stream, page_px - cell.y, page_px);
    write_texture_coordinate(stream, cell.x + cell.width, page_px);
    write_texture_coordinate(stream, page_px - cell.y - cell.height, page_px);
}

static bool write_ftx(const qh_baked_font *font, const char *face_name, const char *path,
                      qh_output_set *outputs, qh_error *error)
{
    FILE *stream = qh_output_set_open_file(outputs, path, error);
    if (!stream)
        return false;
    // FTX has no fields for the size and the baseline, so they are appended to the name.
    char *name =
        qh_format_string("%s em=%.9g base=%d", face_name, font->size_px, font->baseline_px);
    write_integer_le(stream, (long)strlen(name), 2);
    fputs(name, stream);
    free(name);

    const qh_image *page = font->pages.items;
    write_integer_le(
        stream, font->glyphs.items[font->glyphs.count - 1].code_point - FIRST_CODE_POINT + 1, 4);
    write_integer_le(stream, page->height, 4);
    write_integer_le(stream, page->width, 4);
    write_integer_le(stream, font->line_height_px, 4);
    for (uint32_t code_point = FIRST_CODE_POINT; code_point < FIRST_CODE_POINT + RECORD_COUNT;
         code_point++)
        write_record(stream, font, code_point);
    for (int y = page->height - 1; y >= 0; y--)
        for (int x = 0; x < page->width; x++)
            write_integer_le(stream, qh_image_get_row(page, y)[x].a << 8 | 255, 2);
    return true;
}

const qh_bake_format qh_ftx_format = {.name = "FTX",
                                      .extension = ".ftx",
                                      .max_default_code_point = FIRST_CODE_POINT + RECORD_COUNT - 1,
                                      .max_code_point = FIRST_CODE_POINT + RECORD_COUNT - 1,
                                      .min_page_px = 128,
                                      .multi_page_px = MAX_PAGE_PX,
                                      .max_page_px = MAX_PAGE_PX,
                                      .max_pages = 1,
                                      .pack_glyphs = pack_glyphs,
                                      .write_files = write_ftx};
