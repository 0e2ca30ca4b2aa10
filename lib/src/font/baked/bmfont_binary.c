#include "font/baked/bmfont_binary.h"

#include "font/baked/bmfont_charset.h"

#include <stdlib.h>

static constexpr int VERSION = 3;
static constexpr int INFO_BYTES = 14;
static constexpr int COMMON_BYTES = 15;
static constexpr int CHAR_BYTES = 20;
static constexpr int PAIR_BYTES = 10;
enum { BLOCK_INFO = 1, BLOCK_COMMON, BLOCK_PAGES, BLOCK_CHARS, BLOCK_PAIRS };

// The format numbers bits from the most significant one. Some exporters number `packed` from the
// least significant one; its byte has no other flag, so both positions are accepted.
static constexpr int SMOOTH_MASK = 0x80;
static constexpr int PACKED_MASK = 0x81;
static constexpr int UNICODE_MASK = 0x42; ///< This flag is accepted in both positions too.

static qp_status read_info_block(qp_bmfont_descriptor *descriptor, qp_byte_span block)
{
    qp_bitmap_font *font = descriptor->font;
    const uint8_t *bytes = nullptr;
    QP_TRY(qp_bitmap_font_read_bytes(font, &block, INFO_BYTES, "the info block", &bytes));
    font->size_px = abs(qp_read_i16_le(bytes));
    font->is_smooth = bytes[2] & SMOOTH_MASK;
    descriptor->charset =
        bytes[2] & UNICODE_MASK ? nullptr : qp_bmfont_find_charset_by_id(bytes[3]);
    descriptor->has_zero_outline = bytes[13] == 0;
    return QP_OK;
}

static qp_status read_common_block(qp_bmfont_descriptor *descriptor, qp_byte_span block)
{
    qp_bitmap_font *font = descriptor->font;
    const uint8_t *bytes = nullptr;
    QP_TRY(qp_bitmap_font_read_bytes(font, &block, COMMON_BYTES, "the common block", &bytes));
    descriptor->has_common_record = descriptor->has_baseline = true;
    font->line_height_px = qp_read_u16_le(bytes);
    font->baseline_px = qp_read_i16_le(bytes + 2);
    descriptor->is_packed = bytes[10] & PACKED_MASK;
    for (int i = 0; i < 4; i++) // The file has alpha first.
        descriptor->channel_contents[(i + 3) % 4] = qp_bmfont_decode_channel_content(bytes[11 + i]);
    return QP_OK;
}

static qp_status read_pages_block(qp_bmfont_descriptor *descriptor, qp_byte_span block)
{
    for (int id = 0; block.size; id++) {
        const uint8_t *terminator = memchr(block.bytes, 0, block.size);
        if (!terminator)
            return qp_bitmap_font_fail(descriptor->font, QP_ERR_FONT,
                                       "the file name of page %d is not NUL-terminated", id);
        const qp_byte_span file_name = {block.bytes, (size_t)(terminator - block.bytes)};
        QP_TRY(qp_bmfont_set_page_file(descriptor, id, file_name));
        qp_byte_span_take_prefix(&block, file_name.size + 1);
    }
    return QP_OK;
}

static qp_status read_chars_block(qp_bitmap_font *font, qp_byte_span block)
{
    while (block.size) {
        const uint8_t *bytes = nullptr;
        QP_TRY(qp_bitmap_font_read_bytes(font, &block, CHAR_BYTES, "a glyph", &bytes));
        const qp_glyph_record record = {.code_point = qp_read_i32_le(bytes),
                                        .x = qp_read_u16_le(bytes + 4),
                                        .y = qp_read_u16_le(bytes + 6),
                                        .width = qp_read_u16_le(bytes + 8),
                                        .height = qp_read_u16_le(bytes + 10),
                                        .left = qp_read_i16_le(bytes + 12),
                                        .top = qp_read_i16_le(bytes + 14),
                                        .advance = qp_read_i16_le(bytes + 16),
                                        .page_index = bytes[18],
                                        .channel = qp_bmfont_decode_channel(bytes[19])};
        QP_TRY(qp_bitmap_font_add_glyph(font, &record));
    }
    return QP_OK;
}

static qp_status read_pairs_block(qp_bitmap_font *font, qp_byte_span block)
{
    while (block.size) {
        const uint8_t *bytes = nullptr;
        QP_TRY(qp_bitmap_font_read_bytes(font, &block, PAIR_BYTES, "a kerning pair", &bytes));
        QP_TRY(qp_bitmap_font_add_kerning_pair(
            font, qp_read_i32_le(bytes), qp_read_i32_le(bytes + 4), qp_read_i16_le(bytes + 8)));
    }
    return QP_OK;
}

static qp_status read_block(qp_bmfont_descriptor *descriptor, int type, qp_byte_span block)
{
    switch (type) {
    case BLOCK_INFO:
        return read_info_block(descriptor, block);
    case BLOCK_COMMON:
        return read_common_block(descriptor, block);
    case BLOCK_PAGES:
        return read_pages_block(descriptor, block);
    case BLOCK_CHARS:
        return read_chars_block(descriptor->font, block);
    case BLOCK_PAIRS:
        return read_pairs_block(descriptor->font, block);
    default:
        return qp_bitmap_font_fail(descriptor->font, QP_ERR_FONT, "unknown block type %d", type);
    }
}

qp_status qp_bmfont_parse_binary(qp_bmfont_descriptor *descriptor, qp_byte_span file)
{
    qp_bitmap_font *font = descriptor->font;
    const uint8_t *header = nullptr;
    QP_TRY(qp_bitmap_font_read_bytes(font, &file, 4, "the header", &header));
    if (header[3] != VERSION)
        return qp_bitmap_font_fail(font, QP_ERR_FONT,
                                   "binary BMFont version %d is unsupported; expected version %d",
                                   header[3], VERSION);
    while (file.size) {
        QP_TRY(qp_bitmap_font_read_bytes(font, &file, 5, "a block header", &header));
        qp_byte_span block = {.size = (uint32_t)qp_read_i32_le(header + 1)};
        QP_TRY(qp_bitmap_font_read_bytes(font, &file, block.size, "a block", &block.bytes));
        QP_TRY(read_block(descriptor, header[0], block));
    }
    return QP_OK;
}
