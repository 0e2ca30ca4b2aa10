#include "font/baked/page.h"

#include "base/math.h"

static constexpr int RED = 0;
static constexpr int GREEN = 1;
static constexpr int ALPHA = 3;
/// An image editor's round trip through premultiplied alpha changes a channel by up to this much.
static constexpr int CHANNEL_TOLERANCE = 2;

/// Each member is true if it holds for every texel of a page.
typedef struct texel_properties {
    bool is_opaque, is_gray, is_white, is_black;
    bool is_premultiplied_white; ///< Each color channel of the source equals its alpha.
} texel_properties;

qp_status qp_font_page_allocate_texels(qp_context *ctx, qp_font_page *page, qp_texel_format format)
{
    page->format = format;
    page->texels = qp_realloc(ctx, nullptr, qp_font_page_get_texel_count(page) * format);
    return page->texels ? QP_OK : QP_ERR_NO_MEMORY;
}

void qp_font_page_release(qp_context *ctx, qp_font_page *page)
{
    qp_free(ctx, page->texels);
    qp_free(ctx, page->channel_planes);
}

static qp_status split_channels(qp_context *ctx, qp_font_page *page)
{
    const size_t texel_count = qp_font_page_get_texel_count(page);
    page->channel_planes = qp_realloc(ctx, nullptr, 4 * texel_count);
    if (!page->channel_planes)
        return QP_ERR_NO_MEMORY;
    for (size_t i = 0; i < 4 * texel_count; i++)
        page->channel_planes[i % 4 * texel_count + i / 4] = page->texels[i];
    return QP_OK;
}

static texel_properties premultiply_and_classify_texels(qp_font_page *page)
{
    texel_properties properties = {true, true, true, true, true};
    const uint8_t *end = page->texels + 4 * qp_font_page_get_texel_count(page);
    for (uint8_t *texel = page->texels; texel < end; texel += 4) {
        const int alpha = texel[ALPHA];
        properties.is_premultiplied_white &=
            !alpha || (texel[0] == alpha && texel[1] == alpha && texel[2] == alpha);
        for (int channel = 0; channel < ALPHA; channel++)
            texel[channel] = (uint8_t)((texel[channel] * alpha + UINT8_MAX / 2) / UINT8_MAX);
        const int min_channel = qp_min(texel[0], qp_min(texel[1], texel[2]));
        const int max_channel = qp_max(texel[0], qp_max(texel[1], texel[2]));
        properties.is_opaque &= alpha == UINT8_MAX;
        properties.is_gray &= max_channel - min_channel <= CHANNEL_TOLERANCE;
        properties.is_white &= alpha - min_channel <= CHANNEL_TOLERANCE;
        properties.is_black &= max_channel <= CHANNEL_TOLERANCE;
    }
    return properties;
}

qp_status qp_font_page_reduce_to_channel(qp_context *ctx, qp_font_page *page, size_t channel)
{
    const size_t texel_count = qp_font_page_get_texel_count(page);
    for (size_t i = 0; i < texel_count; i++)
        page->texels[i] = page->texels[4 * i + channel];
    uint8_t *coverage = qp_realloc(ctx, page->texels, texel_count);
    if (!coverage)
        return QP_ERR_NO_MEMORY;
    page->texels = coverage;
    page->format = QP_TEXEL_COVERAGE;
    return QP_OK;
}

static bool has_partial_value(const uint8_t *values, size_t count, size_t stride)
{
    for (size_t i = 0; i < count; i++)
        if (values[i * stride] != 0 && values[i * stride] != UINT8_MAX)
            return true;
    return false;
}

qp_status qp_font_page_convert_texels(qp_context *ctx, qp_font_page *page, bool is_packed)
{
    if (page->format == QP_TEXEL_RGBA) {
        if (is_packed)
            QP_TRY(split_channels(ctx, page));
        const texel_properties properties = premultiply_and_classify_texels(page);
        page->has_color = !properties.is_gray;
        if (properties.is_opaque && properties.is_gray)
            QP_TRY(qp_font_page_reduce_to_channel(ctx, page, GREEN));
        else if (properties.is_white || properties.is_black || properties.is_premultiplied_white)
            QP_TRY(qp_font_page_reduce_to_channel(ctx, page, ALPHA));
    }
    const size_t texel_count = qp_font_page_get_texel_count(page), texel_bytes = page->format;
    page->has_partial_alpha =
        page->channel_planes
            ? has_partial_value(page->channel_planes, 4 * texel_count, 1)
            : has_partial_value(page->texels + texel_bytes - 1, texel_count, texel_bytes);
    return QP_OK;
}

qp_status qp_font_page_convert_distances(qp_context *ctx, qp_font_page *page, bool is_packed,
                                         bool is_multi_channel)
{
    if (page->format != QP_TEXEL_RGBA || is_multi_channel)
        return QP_OK;
    if (is_packed)
        return split_channels(ctx, page);
    const bool is_in_alpha =
        has_partial_value(page->texels + ALPHA, qp_font_page_get_texel_count(page), 4);
    return qp_font_page_reduce_to_channel(ctx, page, is_in_alpha ? ALPHA : RED);
}

static qp_bitmap trim_bitmap(qp_bitmap bitmap)
{
    const int texel_bytes = (int)bitmap.format;
    qp_ibox ink = {.left = bitmap.width, .top = bitmap.height};
    for (int y = 0; y < bitmap.height; y++) {
        const uint8_t *alphas = qp_bitmap_get_row(&bitmap, y) + texel_bytes - 1;
        int start = 0, end = bitmap.width;
        while (start < end && !alphas[start * texel_bytes])
            start++;
        if (start == end)
            continue;
        while (!alphas[(end - 1) * texel_bytes])
            end--;
        ink = (qp_ibox){qp_min(ink.left, start), qp_min(ink.top, y), qp_max(ink.right, end), y + 1};
    }
    if (!ink.bottom)
        return QP_EMPTY_BITMAP;
    return (qp_bitmap){.format = bitmap.format,
                       .width = ink.right - ink.left,
                       .height = ink.bottom - ink.top,
                       .left = ink.left,
                       .top = ink.top,
                       .stride = bitmap.stride,
                       .texels = qp_bitmap_get_row(&bitmap, ink.top) + ink.left * texel_bytes};
}

qp_bitmap qp_font_page_get_bitmap(const qp_font_page *page, qp_channel channel, qp_irect rect)
{
    qp_bitmap bitmap = {page->format, rect.width, rect.height, .texels = page->texels};
    if (channel != QP_CHANNEL_ALL && page->channel_planes) {
        bitmap.format = QP_TEXEL_COVERAGE;
        bitmap.texels =
            page->channel_planes + (channel - QP_CHANNEL_RED) * qp_font_page_get_texel_count(page);
    }
    bitmap.stride = (ptrdiff_t)page->width * bitmap.format;
    bitmap.texels += rect.y * bitmap.stride + (ptrdiff_t)rect.x * bitmap.format;
    return bitmap;
}

qp_bitmap qp_font_page_get_trimmed_bitmap(const qp_font_page *page, qp_channel channel,
                                          qp_irect rect)
{
    return trim_bitmap(qp_font_page_get_bitmap(page, channel, rect));
}

bool qp_bitmap_is_white(const qp_bitmap *bitmap)
{
    for (int y = 0; y < bitmap->height; y++) {
        const uint8_t *row = qp_bitmap_get_row(bitmap, y);
        for (int i = 0; i < 4 * bitmap->width; i++)
            if (row[i | ALPHA] - row[i] > CHANNEL_TOLERANCE)
                return false;
    }
    return true;
}
