#include "font/baked/ftx.h"

#include "font/baked/decimal.h"

#include <math.h>
#include <quadproof/font.h>

static constexpr int HEADER_BYTES = 16;
static constexpr int RECORD_COUNT = 94;
static constexpr int RECORD_BYTES = 28;

typedef struct ftx_header {
    int32_t glyph_count, page_height, page_width, cell_height;
} ftx_header;

static ftx_header read_header(const uint8_t *bytes)
{
    return (ftx_header){qp_read_i32_le(bytes), qp_read_i32_le(bytes + 4), qp_read_i32_le(bytes + 8),
                        qp_read_i32_le(bytes + 12)};
}

static bool is_positive_up_to(int32_t value, int32_t max)
{
    return value >= 1 && value <= max;
}

bool qp_is_ftx(qp_byte_span file)
{
    if (file.size < 2 || file.size < 2U + qp_read_u16_le(file.bytes) + HEADER_BYTES)
        return false;
    const size_t name_bytes = qp_read_u16_le(file.bytes);
    const ftx_header header = read_header(file.bytes + 2 + name_bytes);
    return (name_bytes < 2 || !memchr(file.bytes + 2, 0, name_bytes - 1)) &&
           is_positive_up_to(header.glyph_count, RECORD_COUNT) &&
           is_positive_up_to(header.page_height, QP_MAX_BAKED_PAGE_PX) &&
           is_positive_up_to(header.page_width, QP_MAX_BAKED_PAGE_PX) &&
           is_positive_up_to(header.cell_height, header.page_height);
}

static double read_f32_le(const uint8_t *bytes)
{
    const int32_t bits = qp_read_i32_le(bytes);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static qp_status add_glyph(qp_bitmap_font *font, const ftx_header *header, int code_point,
                           const uint8_t *record)
{
    // The texture coordinates are floats, which cannot represent every texel edge exactly.
    constexpr double TOLERANCE = 0.01;
    const double left = floor(read_f32_le(record + 12) * header->page_width + TOLERANCE);
    const double top = floor((1 - read_f32_le(record + 16)) * header->page_height + TOLERANCE);
    const double right = ceil(read_f32_le(record + 20) * header->page_width - TOLERANCE);
    const double bottom = ceil((1 - read_f32_le(record + 24)) * header->page_height - TOLERANCE);
    const int32_t bearing = qp_read_i32_le(record), advance = qp_read_i32_le(record + 8);
    if (!advance && right == left)
        return QP_OK; // The character was missing from the source font.
    return qp_bitmap_font_add_glyph(font, &(qp_glyph_record){.code_point = code_point,
                                                             .x = left,
                                                             .y = top,
                                                             .width = right - left,
                                                             .height = bottom - top,
                                                             .left = fmin(bearing, 0),
                                                             .advance = advance});
}

static qp_status fill_page(qp_bitmap_font *font, const uint8_t *source)
{
    qp_font_page *page = font->pages.items;
    QP_TRY(qp_font_page_allocate_texels(font->ctx, page, QP_TEXEL_RGBA));
    for (int y = page->height - 1; y >= 0; y--) {
        uint8_t *texel = page->texels + (ptrdiff_t)4 * y * page->width;
        for (int x = 0; x < page->width; x++, source += 2, texel += 4)
            memcpy(texel, (uint8_t[]){source[0], source[0], source[0], source[1]}, 4);
    }
    return qp_font_page_convert_texels(font->ctx, page, false);
}

/// Reads the number after `key` in `name`, to which `quadproof bake` appends " em=24 base=22".
static bool read_name_attribute(qp_byte_span name, const char *key, double *value)
{
    while (name.size && !qp_byte_span_starts_with(name, key))
        qp_byte_span_take_prefix(&name, 1);
    if (!name.size)
        return false;
    qp_byte_span_take_prefix(&name, strlen(key));
    const uint8_t *space = memchr(name.bytes, ' ', name.size);
    return qp_parse_decimal(
        (qp_byte_span){name.bytes, space ? (size_t)(space - name.bytes) : name.size}, value);
}

/// FTX stores no baseline, so this uses the bottom edge of a character that rests flat on it.
static double estimate_baseline(const qp_bitmap_font *font)
{
    for (const char *character = "HEILTxz1."; *character; character++) {
        const qp_bitmap_glyph *glyph = qp_bitmap_font_find_glyph(font, (uint32_t)*character);
        const qp_bitmap bitmap = glyph ? qp_bitmap_font_get_bitmap(font, glyph) : QP_EMPTY_BITMAP;
        if (bitmap.height)
            return bitmap.top + bitmap.height;
    }
    return round(0.8 * font->line_height_px);
}

qp_status qp_read_ftx(qp_bitmap_font *font, qp_byte_span file)
{
    const uint8_t *bytes = nullptr, *records = nullptr, *texels = nullptr;
    QP_TRY(qp_bitmap_font_read_bytes(font, &file, 2, "the length of the name", &bytes));
    qp_byte_span name = {.size = qp_read_u16_le(bytes)};
    QP_TRY(qp_bitmap_font_read_bytes(font, &file, name.size, "the name", &name.bytes));
    QP_TRY(qp_bitmap_font_read_bytes(font, &file, HEADER_BYTES, "the header", &bytes));
    const ftx_header header = read_header(bytes);
    if (header.glyph_count < 0 || header.glyph_count > RECORD_COUNT)
        return qp_bitmap_font_fail(font, QP_ERR_FONT,
                                   "the glyph count is %d, but FTX supports 0 to %d",
                                   header.glyph_count, RECORD_COUNT);
    QP_TRY(qp_bitmap_font_add_page(font, header.page_width, header.page_height));
    QP_TRY(qp_bitmap_font_read_bytes(font, &file, (size_t)RECORD_COUNT * RECORD_BYTES, "the glyphs",
                                     &records));
    QP_TRY(qp_bitmap_font_read_bytes(
        font, &file, 2 * qp_font_page_get_texel_count(font->pages.items), "the page", &texels));

    for (int i = 0; i < header.glyph_count; i++)
        QP_TRY(add_glyph(font, &header, ' ' + i, records + i * RECORD_BYTES));
    QP_TRY(qp_bitmap_font_add_case_aliases(font));
    font->line_height_px = header.cell_height;
    const bool has_metrics = read_name_attribute(name, " em=", &font->size_px) &&
                             read_name_attribute(name, " base=", &font->baseline_px);
    if (!has_metrics) {
        font->size_px = header.cell_height;
        font->baseline_px = 0;
    }
    QP_TRY(qp_bitmap_font_finalize(font));
    QP_TRY(fill_page(font, texels));
    if (!has_metrics)
        font->baseline_px = estimate_baseline(font);
    return QP_OK;
}
