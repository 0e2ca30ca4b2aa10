// One image of a baked font, and the conversion of its texels to coverage or premultiplied color.
#ifndef QP_FONT_BAKED_PAGE_H
#define QP_FONT_BAKED_PAGE_H

#include "base/context.h"
#include "base/geometry.h"
#include "font/bitmap.h"

/// Selects a glyph's channel on a packed page, which stores different glyphs in each channel.
typedef enum qp_channel {
    QP_CHANNEL_ALL,
    QP_CHANNEL_RED,
    QP_CHANNEL_GREEN,
    QP_CHANNEL_BLUE,
    QP_CHANNEL_ALPHA,
} qp_channel;

typedef struct qp_font_page {
    int width, height;
    qp_texel_format format;
    uint8_t *texels;         ///< Rows from the top.
    uint8_t *channel_planes; ///< A packed RGBA page has four planes of coverage; otherwise NULL.
    bool has_color;          ///< At least one texel is not gray.
    bool has_partial_alpha;  ///< At least one texel is neither transparent nor opaque.
    /// In the page's coverage, values up to 127 are an outline's alpha, and the rest are the
    /// glyph's.
    bool has_encoded_outline;
} qp_font_page;

static inline size_t qp_font_page_get_texel_count(const qp_font_page *page)
{
    return (size_t)page->width * (size_t)page->height;
}

/// Allocates `page->texels`. The caller fills them with gray or straight-alpha RGBA, and then calls
/// qp_font_page_convert_texels().
qp_status qp_font_page_allocate_texels(qp_context *ctx, qp_font_page *page, qp_texel_format format);

/// Reduces the page to coverage if it holds no other information, and otherwise premultiplies it.
qp_status qp_font_page_convert_texels(qp_context *ctx, qp_font_page *page, bool is_packed);

/// Replaces qp_font_page_convert_texels() for a distance field. The result has one channel, or is
/// RGBA whose red, green and blue have the distance as their median.
qp_status qp_font_page_convert_distances(qp_context *ctx, qp_font_page *page, bool is_packed,
                                         bool is_multi_channel);

/// Keeps only the byte at index `channel` of each texel of an RGBA page.
qp_status qp_font_page_reduce_to_channel(qp_context *ctx, qp_font_page *page, size_t channel);

void qp_font_page_release(qp_context *ctx, qp_font_page *page);

qp_bitmap qp_font_page_get_bitmap(const qp_font_page *page, qp_channel channel, qp_irect rect);

/// Returns the texels of `rect` without their transparent border. The result's `left` and `top` are
/// relative to the corner of `rect`.
qp_bitmap qp_font_page_get_trimmed_bitmap(const qp_font_page *page, qp_channel channel,
                                          qp_irect rect);

/// Returns whether every texel of `bitmap`, which is premultiplied RGBA, is white.
bool qp_bitmap_is_white(const qp_bitmap *bitmap);

#endif
