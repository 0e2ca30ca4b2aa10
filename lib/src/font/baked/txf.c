#include "font/baked/txf.h"

#include <math.h>
#include <quadproof/font.h>

static constexpr int HEADER_BYTES = 32;
static constexpr int RECORD_BYTES = 12;
static constexpr int BYTE_ORDER_MARK = 0x12345678;
enum { FORMAT_BYTES, FORMAT_BITS };

typedef struct txf_header {
    bool is_big_endian;
    int32_t format, width, height, ascent, descent, glyph_count;
} txf_header;

bool qp_is_txf(qp_byte_span file)
{
    return qp_byte_span_starts_with(file, "\xfftxf");
}

static qp_status read_header(qp_bitmap_font *font, qp_byte_span *file, txf_header *header)
{
    const uint8_t *bytes = nullptr;
    const bool has_signature = qp_is_txf(*file);
    QP_TRY(qp_bitmap_font_read_bytes(font, file, HEADER_BYTES, "the header", &bytes));
    header->is_big_endian = qp_read_i32_le(bytes + 4) != BYTE_ORDER_MARK;
    if (!has_signature || qp_read_unsigned(bytes + 4, 4, header->is_big_endian) != BYTE_ORDER_MARK)
        return qp_bitmap_font_fail(font, QP_ERR_FONT,
                                   "not a TXF font: the signature or byte-order mark is invalid");
    int32_t *const fields[] = {&header->format, &header->width,   &header->height,
                               &header->ascent, &header->descent, &header->glyph_count};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        *fields[i] = (int32_t)qp_read_unsigned(bytes + 8 + 4 * i, 4, header->is_big_endian);
    if (header->format != FORMAT_BYTES && header->format != FORMAT_BITS)
        return qp_bitmap_font_fail(font, QP_ERR_FONT, "the page format is %d, not 0 or 1",
                                   header->format);
    return qp_bitmap_font_validate_count(font, "glyphs", header->glyph_count, QP_MAX_BAKED_GLYPHS);
}

static qp_status add_glyph(qp_bitmap_font *font, const txf_header *header, const uint8_t *record)
{
    const bool is_big_endian = header->is_big_endian;
    const double height = record[3], bottom = (int8_t)record[5];
    const double y_from_bottom = (int16_t)qp_read_unsigned(record + 10, 2, is_big_endian);
    // Some files declare a descent of 0 although their glyphs have descenders.
    if (height > 0)
        font->line_height_px = fmax(font->line_height_px, header->ascent - bottom);
    return qp_bitmap_font_add_glyph(
        font, &(qp_glyph_record){.code_point = qp_read_unsigned(record, 2, is_big_endian),
                                 .x = (int16_t)qp_read_unsigned(record + 8, 2, is_big_endian),
                                 .y = header->height - y_from_bottom - height,
                                 .width = record[2],
                                 .height = height,
                                 .left = (int8_t)record[4],
                                 .top = header->ascent - bottom - height,
                                 .advance = (int8_t)record[6]});
}

static size_t get_row_bytes(const txf_header *header)
{
    return (size_t)(header->format == FORMAT_BITS ? (header->width + 7) / 8 : header->width);
}

static qp_status fill_page(qp_bitmap_font *font, const txf_header *header, const uint8_t *row)
{
    qp_font_page *page = font->pages.items;
    QP_TRY(qp_font_page_allocate_texels(font->ctx, page, QP_TEXEL_COVERAGE));
    for (int y = header->height - 1; y >= 0; y--, row += get_row_bytes(header)) {
        uint8_t *texels = page->texels + (ptrdiff_t)y * header->width;
        for (int x = 0; x < header->width; x++)
            texels[x] =
                header->format == FORMAT_BITS ? (uint8_t)(-(row[x / 8] >> x % 8 & 1)) : row[x];
    }
    return qp_font_page_convert_texels(font->ctx, page, false);
}

qp_status qp_read_txf(qp_bitmap_font *font, qp_byte_span file)
{
    txf_header header;
    const uint8_t *records = nullptr, *rows = nullptr;
    QP_TRY(read_header(font, &file, &header));
    QP_TRY(qp_bitmap_font_add_page(font, header.width, header.height));
    QP_TRY(qp_bitmap_font_read_bytes(font, &file, (size_t)header.glyph_count * RECORD_BYTES,
                                     "the declared count of glyphs", &records));
    QP_TRY(qp_bitmap_font_read_bytes(font, &file, get_row_bytes(&header) * (size_t)header.height,
                                     "the page", &rows));

    font->baseline_px = header.ascent;
    font->size_px = font->line_height_px = header.ascent + fabs((double)header.descent);
    for (int i = 0; i < header.glyph_count; i++)
        QP_TRY(add_glyph(font, &header, records + i * RECORD_BYTES));
    QP_TRY(qp_bitmap_font_add_case_aliases(font));
    QP_TRY(qp_bitmap_font_finalize(font));
    return fill_page(font, &header, rows);
}
