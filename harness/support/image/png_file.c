// This file uses libpng's full API, because the simplified API applies gamma.
#include "support/image/png_file.h"

#include "support/files.h"
#include "support/image/png_chunks.h"

#include <errno.h>
#include <png.h>
#include <string.h>
#include <sys/param.h>
#include <zlib.h>

// Decoding this many pixels takes less time than starting the process.
static constexpr int VERIFIED_PIXEL_COUNT = 1 << 16;
static_assert(VERIFIED_PIXEL_COUNT >= QH_MAX_IMAGE_SIZE_PX, "at least one row is decoded");

static void handle_error(png_structp png, png_const_charp message)
{
    qh_error_set(png_get_error_ptr(png), "%s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp, png_const_charp)
{
}

static void read_bytes(png_structp png, png_bytep bytes, size_t count)
{
    FILE *file = png_get_io_ptr(png);
    if (fread(bytes, 1, count, file) != count)
        png_error(png, ferror(file) ? strerror(errno) : "the file is truncated");
}

static void write_bytes(png_structp png, png_bytep bytes, size_t count)
{
    if (fwrite(bytes, 1, count, png_get_io_ptr(png)) != count)
        png_error(png, strerror(errno));
}

static void read_metadata(png_structp png, png_infop info, qh_metadata *metadata)
{
    png_textp texts = nullptr;
    const int count = png_get_text(png, info, &texts, nullptr);
    for (int i = 0; i < count; i++)
        qh_metadata_add(metadata, texts[i].key, texts[i].text);
}

static void read_header(png_structp png, png_infop info, bool keep_text)
{
    // libpng parses only the chunks that are needed, but verifies the CRC of every chunk.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    if (keep_text)
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT,
                                    (png_const_bytep) "tEXt\0zTXt\0iTXt", 3);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    // qh_validate_image_size() enforces the size limits, with a clearer message than libpng.
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
}

// libpng adds an alpha channel one byte at a time, which takes a tenth of the decoding time.
static bool has_plain_rgb_rows(png_structp png, png_infop info)
{
    return png_get_color_type(png, info) == PNG_COLOR_TYPE_RGB &&
           png_get_interlace_type(png, info) == PNG_INTERLACE_NONE &&
           !png_get_valid(png, info, PNG_INFO_tRNS);
}

// Converts the RGB pixels at the start of `row` to opaque RGBA, in place.
static void add_alpha(qp_color *row, size_t width)
{
    uint32_t alpha_mask = 0;
    memcpy(&alpha_mask, &(qp_color){.a = UINT8_MAX}, sizeof alpha_mask);
    for (size_t x = width; x-- > 0;) {
        uint32_t bits = 0;
        memcpy(&bits, (const uint8_t *)row + 3 * x, sizeof bits);
        bits |= alpha_mask;
        memcpy(&row[x], &bits, sizeof bits);
    }
}

static bool decode_png(png_structp png, png_infop info, qh_image *image, qh_metadata *metadata,
                       qh_error *error)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    read_header(png, info, metadata != nullptr);
    if (!qh_image_create_uninitialized(image, (int)png_get_image_width(png, info),
                                       (int)png_get_image_height(png, info), QH_ALPHA_STRAIGHT,
                                       error))
        return false;

#ifdef PNG_IGNORE_ADLER32
    // The CRCs already cover every compressed byte, and zlib's checksum is a fifth of the time.
    if (qh_image_get_pixel_count(image) > VERIFIED_PIXEL_COUNT)
        png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    const bool is_rgb = has_plain_rgb_rows(png, info);
    if (!is_rgb)
        png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (int y = 0; y < image->height; y++) {
            png_read_row(png, (png_bytep)qh_image_get_row(image, y), nullptr);
            if (is_rgb)
                add_alpha(qh_image_get_row(image, y), (size_t)image->width);
        }
    }
    png_read_end(png, info);
    if (metadata)
        read_metadata(png, info, metadata);
    return true;
}

// A pointer file starts with "version https://git-lfs". libpng has consumed the first 8 bytes as
// the signature.
static bool is_git_lfs_pointer(FILE *file)
{
    static const char url[] = "https://git-lfs";
    char text[sizeof url] = "";
    return fread(text, 1, sizeof url - 1, file) == sizeof url - 1 && strcmp(text, url) == 0;
}

bool qh_png_read(const char *path, qh_image *image, qh_error *error)
{
    return qh_png_read_with_metadata(path, image, nullptr, error);
}

bool qh_png_read_with_metadata(const char *path, qh_image *image, qh_metadata *metadata,
                               qh_error *error)
{
    if (metadata)
        *metadata = (qh_metadata){};
    *image = (qh_image){};
    FILE *file = fopen(path, "rb");
    if (!file)
        return qh_fail(error, "%s: cannot read: %s", path, strerror(errno));

    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, error, handle_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, file, read_bytes);
    const bool ok =
        info ? decode_png(png, info, image, metadata, error) : qh_fail(error, "out of memory");
    png_destroy_read_struct(&png, &info, nullptr);
    if (!ok && is_git_lfs_pointer(file))
        qh_error_set(error, "the file is a Git LFS pointer; run `git lfs pull` to fetch the image");
    fclose(file);
    if (ok)
        return true;
    qh_image_free(image);
    return qh_fail(error, "%s: cannot read as a PNG: %s", path, error->message);
}

static bool verify_png(png_structp png, png_infop info, int *width, int *height)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    read_header(png, info, false);
    *width = (int)png_get_image_width(png, info);
    *height = (int)png_get_image_height(png, info);
    if (!qh_validate_image_size(*width, *height, png_get_error_ptr(png)))
        return false;
    const int row_count = MIN(*height, VERIFIED_PIXEL_COUNT / *width);
    const int passes = png_set_interlace_handling(png);
    for (int i = 0; i < passes * row_count; i++)
        png_read_row(png, nullptr, nullptr);
    if (row_count < *height)
        return qh_png_has_intact_chunks(png_get_io_ptr(png));
    png_read_end(png, info);
    return true;
}

bool qh_png_is_intact(const char *path, int *width, int *height)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    qh_error error;
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &error, handle_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, file, read_bytes);
    const bool is_intact = info && verify_png(png, info, width, height);
    png_destroy_read_struct(&png, &info, nullptr);
    fclose(file);
    return is_intact;
}

/// The contents of a file to write. Exactly one of `image` and `indexed` is set.
typedef struct png_contents {
    const qh_image *image;
    const qh_metadata *metadata;
    qp_color *scratch_row;
    const qh_indexed_image *indexed;
} png_contents;

static void write_header(png_structp png, png_infop info, int width, int height, int bit_depth,
                         int color_type)
{
    png_set_IHDR(png, info, (png_uint_32)width, (png_uint_32)height, bit_depth, color_type,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // Rendered text repeats exactly, so row filters do not shrink it, and they double the decoding
    // time.
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_write_info(png, info);
}

static void write_rgba(png_structp png, png_infop info, const png_contents *contents)
{
    // iTXt is the only type of text chunk that holds UTF-8.
    for (size_t i = 0; contents->metadata && i < contents->metadata->count; i++) {
        const qh_metadata_entry *entry = &contents->metadata->items[i];
        const png_text text = {PNG_ITXT_COMPRESSION_NONE, .key = entry->key, .text = entry->value};
        png_set_text(png, info, &text, 1);
    }
    const qh_image *image = contents->image;
    png_set_compression_level(png, 3);
    write_header(png, info, image->width, image->height, 8, PNG_COLOR_TYPE_RGBA);
    for (int y = 0; y < image->height; y++) {
        const qp_color *row = qh_image_get_row(image, y);
        if (image->alpha_mode == QH_ALPHA_PREMULTIPLIED) {
            for (int x = 0; x < image->width; x++)
                contents->scratch_row[x] = qh_unpremultiply_color(row[x]);
            row = contents->scratch_row;
        }
        png_write_row(png, (png_const_bytep)row);
    }
}

static void write_indexed(png_structp png, png_infop info, const qh_indexed_image *image)
{
    png_color palette[QH_PALETTE_SIZE];
    for (int i = 0; i < QH_PALETTE_SIZE; i++)
        palette[i] = (png_color){image->palette[i].r, image->palette[i].g, image->palette[i].b};
    png_set_PLTE(png, info, palette, QH_PALETTE_SIZE);
    png_set_compression_strategy(png, Z_RLE);
    write_header(png, info, image->width, image->height, 4, PNG_COLOR_TYPE_PALETTE);
    for (size_t y = 0; y < (size_t)image->height; y++)
        png_write_row(png, image->packed_indices + y * (((size_t)image->width + 1) / 2));
}

static bool encode_png(png_structp png, png_infop info, const png_contents *contents)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    if (contents->image)
        write_rgba(png, info, contents);
    else
        write_indexed(png, info, contents->indexed);
    png_write_end(png, nullptr);
    return true;
}

static bool write_file(const char *path, const png_contents *contents, qh_error *error)
{
    qh_atomic_file file;
    if (!qh_atomic_file_open(&file, path, error))
        return false;

    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, error, handle_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, file.stream, write_bytes, nullptr);
    const bool ok = info ? encode_png(png, info, contents) : qh_fail(error, "out of memory");
    png_destroy_write_struct(&png, &info);
    if (ok)
        return qh_atomic_file_commit(&file, error);
    qh_atomic_file_discard(&file);
    return qh_fail(error, "%s: cannot write: %s", path, error->message);
}

bool qh_png_write(const char *path, const qh_image *image, qh_error *error)
{
    return qh_png_write_with_metadata(path, image, nullptr, error);
}

bool qh_png_write_with_metadata(const char *path, const qh_image *image,
                                const qh_metadata *metadata, qh_error *error)
{
    qp_color *row = qh_alloc((size_t)image->width, sizeof *row);
    const bool ok = write_file(path, &(png_contents){image, metadata, .scratch_row = row}, error);
    free(row);
    return ok;
}

bool qh_png_write_indexed(const char *path, const qh_indexed_image *image, qh_error *error)
{
    return write_file(path, &(png_contents){.indexed = image}, error);
}
