#include "font/baked/png_page.h"

#include <png.h>

typedef struct page_decoder {
    qp_bitmap_font *font;
    const char *path;
    qp_byte_span unread;
    bool is_out_of_memory;
} page_decoder;

static qp_status reject_page(const page_decoder *decoder, qp_status status, const char *reason)
{
    return qp_bitmap_font_reject_page(decoder->font, status, decoder->path, reason);
}

static void handle_error(png_structp png, png_const_charp message)
{
    reject_page(png_get_error_ptr(png), QP_ERR_FONT, message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp, png_const_charp)
{
}

static png_voidp allocate_block(png_structp png, png_alloc_size_t size)
{
    page_decoder *decoder = png_get_mem_ptr(png);
    void *block = qp_realloc(decoder->font->ctx, nullptr, size);
    decoder->is_out_of_memory |= !block;
    return block;
}

static void free_block(png_structp png, png_voidp block)
{
    qp_free(((page_decoder *)png_get_mem_ptr(png))->font->ctx, block);
}

static void read_bytes(png_structp png, png_bytep out, size_t size)
{
    page_decoder *decoder = png_get_io_ptr(png);
    if (size > decoder->unread.size)
        png_error(png, "the file is truncated");
    memcpy(out, qp_byte_span_take_prefix(&decoder->unread, size).bytes, size);
}

static qp_status read_rows(const page_decoder *decoder, png_structp png, png_infop info,
                           qp_font_page *page)
{
    if (png_get_image_width(png, info) != (png_uint_32)page->width ||
        png_get_image_height(png, info) != (png_uint_32)page->height)
        return reject_page(decoder, QP_ERR_FILE, "the file changed while it was being read");
    const bool is_gray = png_get_color_type(png, info) == PNG_COLOR_TYPE_GRAY &&
                         !png_get_valid(png, info, PNG_INFO_tRNS);
    QP_TRY(qp_font_page_allocate_texels(decoder->font->ctx, page,
                                        is_gray ? QP_TEXEL_COVERAGE : QP_TEXEL_RGBA));
    png_set_expand(png);
    png_set_scale_16(png);
    if (!is_gray) {
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    }
    const int pass_count = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < pass_count; pass++)
        for (size_t y = 0; y < (size_t)page->height; y++)
            png_read_row(png, page->texels + y * (size_t)page->width * page->format, nullptr);
    png_read_end(png, nullptr);
    return QP_OK;
}

static qp_status decode_png(page_decoder *decoder, png_structp png, png_infop info,
                            qp_font_page *page)
{
    if (setjmp(png_jmpbuf(png)))
        return QP_ERR_FONT;
    png_set_read_fn(png, decoder, read_bytes);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    // qp_bitmap_font_add_page() enforces the size limits, with a clearer message than libpng's.
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    if (page)
        return read_rows(decoder, png, info, page);
    return qp_bitmap_font_add_page(decoder->font, png_get_image_width(png, info),
                                   png_get_image_height(png, info));
}

qp_status qp_read_png_page(qp_bitmap_font *font, const char *path, qp_byte_span file,
                           qp_font_page *page)
{
    page_decoder decoder = {.font = font, .path = path, .unread = file};
    png_structp png =
        png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &decoder, handle_error, ignore_warning,
                                 &decoder, allocate_block, free_block);
    png_infop info = png_create_info_struct(png);
    const qp_status status = info ? decode_png(&decoder, png, info, page) : QP_ERR_NO_MEMORY;
    png_destroy_read_struct(&png, &info, nullptr);
    return decoder.is_out_of_memory ? reject_page(&decoder, QP_ERR_NO_MEMORY, "out of memory")
                                    : status;
}
