#include "support/image/image.h"

#include "support/vectorized.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/param.h>

#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
#endif

static constexpr size_t HUGE_PAGE_BYTES = 2 << 20;

// With 4 KiB pages, faulting in a new image takes half as long as decoding the PNG itself, so large
// images are aligned to huge pages. glibc cannot reuse the blocks of aligned_alloc(), so the block
// is padded instead, and its address is stored before the pixels.
static void *allocate_pixels(size_t size)
{
    const size_t alignment = size < HUGE_PAGE_BYTES ? alignof(max_align_t) : HUGE_PAGE_BYTES;
    const size_t padded_size = roundup(size, alignment);
    char *block = malloc(alignment + padded_size);
    if (!block)
        return nullptr;
    char *pixels = block + alignment - (uintptr_t)block % alignment;
    if (alignment == HUGE_PAGE_BYTES)
        madvise(pixels, padded_size, MADV_HUGEPAGE);
    ((void **)pixels)[-1] = block;
    // The padding must not hide an access outside the pixels from AddressSanitizer.
    ASAN_POISON_MEMORY_REGION(block, alignment + padded_size);
    ASAN_UNPOISON_MEMORY_REGION(pixels, size);
    return pixels;
}

bool qh_validate_image_size(int width, int height, qh_error *error)
{
    return (width >= 1 && height >= 1 && width <= QH_MAX_IMAGE_SIZE_PX &&
            height <= QH_MAX_IMAGE_SIZE_PX && (int64_t)width * height <= QH_MAX_IMAGE_PIXELS) ||
           qh_fail(error, "an image of %dx%d exceeds the limit of %d px per side and %d pixels",
                   width, height, QH_MAX_IMAGE_SIZE_PX, QH_MAX_IMAGE_PIXELS);
}

bool qh_image_create_uninitialized(qh_image *image, int width, int height, qh_alpha_mode alpha_mode,
                                   qh_error *error)
{
    *image = (qh_image){};
    if (!qh_validate_image_size(width, height, error))
        return false;
    qp_color *pixels = allocate_pixels((size_t)width * (size_t)height * sizeof *pixels);
    if (!pixels)
        return qh_fail(error, "out of memory for an image of %dx%d", width, height);
    *image = (qh_image){width, height, alpha_mode, pixels};
    return true;
}

bool qh_image_create(qh_image *image, int width, int height, qh_alpha_mode alpha_mode,
                     qh_error *error)
{
    if (!qh_image_create_uninitialized(image, width, height, alpha_mode, error))
        return false;
    memset(image->pixels, 0, qh_image_get_pixel_count(image) * sizeof *image->pixels);
    return true;
}

bool qh_image_copy(qh_image *copy, const qh_image *source, qh_error *error)
{
    if (!qh_image_create_uninitialized(copy, source->width, source->height, source->alpha_mode,
                                       error))
        return false;
    memcpy(copy->pixels, source->pixels, qh_image_get_pixel_count(source) * sizeof *copy->pixels);
    return true;
}

void qh_image_free(qh_image *image)
{
    if (image->pixels) {
        void **block_address = (void **)image->pixels - 1;
        ASAN_UNPOISON_MEMORY_REGION(block_address, sizeof *block_address);
        free(*block_address);
    }
    *image = (qh_image){};
}

static uint8_t unpremultiply_channel(uint8_t channel, uint8_t alpha)
{
    return (uint8_t)(channel >= alpha ? 255 : (channel * 255 + alpha / 2) / alpha);
}

qp_color qh_unpremultiply_color(qp_color color)
{
    if (color.a == 255)
        return color;
    if (color.a == 0)
        return (qp_color){};
    return (qp_color){unpremultiply_channel(color.r, color.a),
                      unpremultiply_channel(color.g, color.a),
                      unpremultiply_channel(color.b, color.a), color.a};
}

static bool is_row_opaque(const qp_color *pixels, int count)
{
    // The loop combines whole pixels, because vector code is slow at extracting one channel.
    uint32_t common_bits = UINT32_MAX;
    for (int x = 0; x < count; x++) {
        uint32_t bits = 0;
        memcpy(&bits, &pixels[x], sizeof bits);
        common_bits &= bits;
    }
    qp_color common;
    memcpy(&common, &common_bits, sizeof common);
    return common.a == 255;
}

QH_VECTORIZED static void swap_channels(qp_color *destination, const qp_color *source, size_t count)
{
    for (size_t i = 0; i < count; i++)
        destination[i] = (qp_color){source[i].b, source[i].g, source[i].r, source[i].a};
}

void qh_swap_red_and_blue(qp_color *destination, const qp_color *source, size_t count)
{
    swap_channels(destination, source, count);
}

bool qh_is_image_opaque(const qh_image *image)
{
    for (int y = 0; y < image->height; y++)
        if (!is_row_opaque(qh_image_get_row(image, y), image->width))
            return false;
    return true;
}

const qp_color *qh_image_get_premultiplied_row(const qh_image *image, int y, qp_color *scratch)
{
    const qp_color *row = qh_image_get_row(image, y);
    const int width = image->width;
    if (image->alpha_mode == QH_ALPHA_PREMULTIPLIED || is_row_opaque(row, width))
        return row;
    for (int x = 0; x < width; x++)
        scratch[x] = qh_premultiply_color(row[x]);
    return scratch;
}
