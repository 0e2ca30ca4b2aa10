#include "raster/bitmap_ops.h"

#include <string.h>

static constexpr int MAX_SIZE_PX = 32767;
static constexpr int MAX_AREA_PX = 1 << 28;

qp_status qp_bitmap_validate_size(qp_context *ctx, double width, double height)
{
    if (width > MAX_SIZE_PX || height > MAX_SIZE_PX || width * height > MAX_AREA_PX)
        return qp_fail(ctx, QP_ERR_LIMIT, "a glyph of %.0f x %.0f pixels is too large", width,
                       height);
    return QP_OK;
}

qp_status qp_bitmap_allocate_texels(qp_font_library *library, qp_bitmap *bitmap, uint8_t **texels)
{
    QP_TRY(qp_bitmap_validate_size(library->ctx, bitmap->width, bitmap->height));
    qp_byte_array *buffer =
        &library->scratch_texels[bitmap->texels == library->scratch_texels[0].items];
    bitmap->stride = (ptrdiff_t)bitmap->width * bitmap->format;
    const size_t size = (size_t)(bitmap->stride * bitmap->height);
    QP_TRY(qp_array_reserve(library->ctx, buffer, size + 1));
    bitmap->texels = *texels = memset(buffer->items, 0, size);
    return QP_OK;
}

qp_bitmap qp_bitmap_copy_texels(const qp_bitmap *bitmap, uint8_t *texels)
{
    qp_bitmap copy = *bitmap;
    copy.stride = (ptrdiff_t)bitmap->width * bitmap->format;
    copy.texels = texels;
    for (int y = 0; y < bitmap->height; y++)
        memcpy(texels + y * copy.stride, qp_bitmap_get_row(bitmap, y), (size_t)copy.stride);
    return copy;
}

void *qp_bitmap_reserve_workspace(qp_font_library *library, size_t byte_count)
{
    return qp_array_reserve(library->ctx, &library->workspace, byte_count + 1) == QP_OK
               ? library->workspace.items
               : nullptr;
}

static void unpack_gray_row(const uint8_t *source, int bit_depth, int width, uint8_t *out)
{
    const int max_value = (1 << bit_depth) - 1;
    for (int x = 0; x < width; x++) {
        const int bit = x * bit_depth;
        const int value = source[bit / 8] >> (8 - bit_depth - bit % 8) & max_value;
        out[x] = (uint8_t)(value * UINT8_MAX / max_value);
    }
}

/// Clamps each color channel to alpha, since a corrupt font could otherwise overflow blending.
static void unpack_bgra_row(const uint8_t *source, int width, uint8_t *out)
{
    for (int x = 0; x < width; x++, source += 4, out += 4) {
        for (int channel = 0; channel < 3; channel++)
            out[channel] = source[2 - channel] < source[3] ? source[2 - channel] : source[3];
        out[3] = source[3];
    }
}

static int get_bit_depth(const FT_Bitmap *source)
{
    switch (source->pixel_mode) {
    case FT_PIXEL_MODE_MONO:
        return 1;
    case FT_PIXEL_MODE_GRAY2:
        return 2;
    case FT_PIXEL_MODE_GRAY4:
        return 4;
    case FT_PIXEL_MODE_BGRA:
        return 32;
    default:
        return 8;
    }
}

static qp_status unpack_texels(qp_font_library *library, qp_bitmap *bitmap, int bit_depth)
{
    const qp_bitmap source = *bitmap;
    uint8_t *texels = nullptr;
    QP_TRY(qp_bitmap_allocate_texels(library, bitmap, &texels));
    for (int y = 0; y < source.height; y++, texels += bitmap->stride) {
        if (bit_depth > 8)
            unpack_bgra_row(qp_bitmap_get_row(&source, y), source.width, texels);
        else
            unpack_gray_row(qp_bitmap_get_row(&source, y), bit_depth, source.width, texels);
    }
    return QP_OK;
}

static bool has_ink(const qp_bitmap *bitmap)
{
    for (int y = 0; y < bitmap->height; y++)
        for (int i = 0; i < bitmap->width * (int)bitmap->format; i++)
            if (qp_bitmap_get_row(bitmap, y)[i])
                return true;
    return false;
}

qp_status qp_bitmap_import_freetype(qp_font_library *library, const FT_Bitmap *source, int left,
                                    int top, qp_bitmap *bitmap)
{
    *bitmap = QP_EMPTY_BITMAP;
    if (!source->buffer || !source->width || !source->rows)
        return QP_OK;
    const int bit_depth = get_bit_depth(source);
    *bitmap = (qp_bitmap){.format = bit_depth == 32 ? QP_TEXEL_RGBA : QP_TEXEL_COVERAGE,
                          .width = (int)source->width,
                          .height = (int)source->rows,
                          .left = left,
                          .top = -top,
                          .stride = source->pitch,
                          .texels = source->buffer};
    if (bitmap->stride < 0) // The buffer starts with the bottom row.
        bitmap->texels -= bitmap->stride * (bitmap->height - 1);
    if (bit_depth != 8)
        QP_TRY(unpack_texels(library, bitmap, bit_depth));
    if (!has_ink(bitmap))
        *bitmap = QP_EMPTY_BITMAP;
    return QP_OK;
}

qp_status qp_bitmap_draw_box(qp_font_library *library, qp_bitmap *bitmap, int thickness_px)
{
    uint8_t *texels = nullptr;
    QP_TRY(qp_bitmap_allocate_texels(library, bitmap, &texels));
    memset(texels, UINT8_MAX, (size_t)(bitmap->stride * bitmap->height));
    const int inner_width = bitmap->width - 2 * thickness_px;
    for (int y = thickness_px; inner_width > 0 && y < bitmap->height - thickness_px; y++)
        memset(texels + y * bitmap->stride + thickness_px, 0, (size_t)inner_width);
    return QP_OK;
}

qp_status qp_bitmap_extract_alpha(qp_font_library *library, qp_bitmap *bitmap)
{
    if (bitmap->format == QP_TEXEL_COVERAGE)
        return QP_OK;
    const qp_bitmap source = *bitmap;
    bitmap->format = QP_TEXEL_COVERAGE;
    uint8_t *texels = nullptr;
    QP_TRY(qp_bitmap_allocate_texels(library, bitmap, &texels));
    for (int y = 0; y < source.height; y++)
        for (int x = 0; x < source.width; x++)
            *texels++ = qp_bitmap_get_row(&source, y)[4 * x + 3];
    return QP_OK;
}
