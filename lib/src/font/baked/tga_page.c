#include "font/baked/tga_page.h"

static constexpr size_t HEADER_BYTES = 18;
static constexpr int RUN_LENGTH_BIT = 8;
static constexpr int RIGHT_TO_LEFT_BIT = 0x10;
static constexpr int TOP_TO_BOTTOM_BIT = 0x20;
static constexpr int REPEAT_PACKET_BIT = 0x80;
static constexpr char TRUNCATED[] = "the file is truncated";

typedef enum image_type { TYPE_INDEXED = 1, TYPE_TRUE_COLOR, TYPE_GRAY } image_type;

typedef struct tga_image {
    image_type type;
    bool is_run_length_coded, is_right_to_left, is_top_to_bottom;
    int width, height;
    size_t pixel_bytes, palette_entry_bytes;
    size_t first_palette_index, palette_count;
    const uint8_t *palette;
    qp_byte_span pixels;
} tga_image;

/// Returns the reason for a failure, or NULL.
static const char *parse_header(qp_byte_span file, tga_image *image)
{
    if (file.size < HEADER_BYTES)
        return TRUNCATED;
    const uint8_t *header = qp_byte_span_take_prefix(&file, HEADER_BYTES).bytes;
    *image = (tga_image){.type = (image_type)(header[2] & ~RUN_LENGTH_BIT),
                         .is_run_length_coded = header[2] & RUN_LENGTH_BIT,
                         .is_right_to_left = header[17] & RIGHT_TO_LEFT_BIT,
                         .is_top_to_bottom = header[17] & TOP_TO_BOTTOM_BIT,
                         .width = qp_read_u16_le(header + 12),
                         .height = qp_read_u16_le(header + 14),
                         .pixel_bytes = (header[16] + 7U) / 8,
                         .palette_entry_bytes = (header[7] + 7U) / 8,
                         .first_palette_index = qp_read_u16_le(header + 3),
                         .palette_count = header[1] ? qp_read_u16_le(header + 5) : 0};
    const size_t color_bytes =
        image->type == TYPE_INDEXED ? image->palette_entry_bytes : image->pixel_bytes;
    const bool is_valid = image->type == TYPE_GRAY ? color_bytes == 1 || color_bytes == 2
                                                   : color_bytes >= 2 && color_bytes <= 4;
    if (image->type < TYPE_INDEXED || image->type > TYPE_GRAY || !is_valid ||
        (image->type == TYPE_INDEXED && image->pixel_bytes != 1))
        return "the TGA header has an invalid image type or bit depth";
    const size_t id_bytes = header[0];
    const size_t palette_bytes = image->palette_count * image->palette_entry_bytes;
    if (file.size < id_bytes + palette_bytes)
        return TRUNCATED;
    image->palette = qp_byte_span_take_prefix(&file, id_bytes + palette_bytes).bytes + id_bytes;
    image->pixels = file;
    return nullptr;
}

static void convert_color(const uint8_t *color, size_t byte_count, uint8_t rgba[4])
{
    for (int i = 0; i < 3; i++)
        rgba[2 - i] = byte_count > 2
                          ? color[i]
                          : (uint8_t)((qp_read_u16_le(color) >> 5 * i & 31) * UINT8_MAX / 31);
    rgba[3] = byte_count == 4 ? color[3] : UINT8_MAX;
}

/// Consumes one pixel of `image`. Returns the reason for a failure, or NULL.
static const char *read_pixel(tga_image *image, uint8_t rgba[4])
{
    if (image->pixels.size < image->pixel_bytes)
        return TRUNCATED;
    const uint8_t *pixel = qp_byte_span_take_prefix(&image->pixels, image->pixel_bytes).bytes;
    if (image->type == TYPE_GRAY) {
        memset(rgba, pixel[0], 3);
        rgba[3] = image->pixel_bytes == 2 ? pixel[1] : UINT8_MAX;
    } else if (image->type == TYPE_TRUE_COLOR) {
        convert_color(pixel, image->pixel_bytes, rgba);
    } else {
        const size_t index = pixel[0] - image->first_palette_index;
        if (index >= image->palette_count)
            return "a pixel's index is outside the palette";
        convert_color(image->palette + index * image->palette_entry_bytes,
                      image->palette_entry_bytes, rgba);
    }
    return nullptr;
}

/// Returns the reason for a failure, or NULL.
static const char *decode_pixels(tga_image *image, qp_font_page *page)
{
    const size_t width = (size_t)page->width, texel_count = qp_font_page_get_texel_count(page);
    size_t packet_start = 0, packet_end = image->is_run_length_coded ? 0 : texel_count;
    bool is_repeated = false;
    uint8_t rgba[4] = {};
    for (size_t i = 0; i < texel_count; i++) {
        if (i == packet_end) {
            if (!image->pixels.size)
                return TRUNCATED;
            const uint8_t packet = *qp_byte_span_take_prefix(&image->pixels, 1).bytes;
            is_repeated = packet & REPEAT_PACKET_BIT;
            packet_start = i;
            packet_end = i + (size_t)(packet & ~REPEAT_PACKET_BIT) + 1;
        }
        const char *reason = !is_repeated || i == packet_start ? read_pixel(image, rgba) : nullptr;
        if (reason)
            return reason;
        const size_t x = image->is_right_to_left ? width - 1 - i % width : i % width;
        const size_t y = image->is_top_to_bottom ? i / width : (size_t)page->height - 1 - i / width;
        memcpy(page->texels + (y * width + x) * page->format, rgba, page->format);
    }
    return nullptr;
}

qp_status qp_read_tga_page(qp_bitmap_font *font, const char *path, qp_byte_span file,
                           qp_font_page *page)
{
    tga_image image;
    const char *reason = parse_header(file, &image);
    if (reason)
        return qp_bitmap_font_reject_page(font, QP_ERR_FONT, path, reason);
    if (!page)
        return qp_bitmap_font_add_page(font, image.width, image.height);
    const bool is_gray = image.type == TYPE_GRAY && image.pixel_bytes == 1;
    QP_TRY(
        qp_font_page_allocate_texels(font->ctx, page, is_gray ? QP_TEXEL_COVERAGE : QP_TEXEL_RGBA));
    reason = decode_pixels(&image, page);
    return reason ? qp_bitmap_font_reject_page(font, QP_ERR_FONT, path, reason) : QP_OK;
}
