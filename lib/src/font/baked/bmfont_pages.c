#include "font/baked/bmfont_pages.h"

#include "font/baked/mapped_file.h"
#include "font/baked/png_page.h"
#include "font/baked/tga_page.h"

enum { RED, GREEN, BLUE, ALPHA, NO_CHANNEL };

/// Decodes the file into `page` or, if `page` is NULL, adds a page of the image's size.
static qp_status read_page_file(qp_bitmap_font *font, const qp_bmfont_page_file *page_file,
                                qp_font_page *page)
{
    const char *path = page_file->path;
    font->line_number = page_file->line_number;
    qp_byte_span file;
    const char *reason = qp_file_map(path, &file);
    if (reason)
        return qp_bitmap_font_reject_page(font, QP_ERR_FILE, path, reason);
    qp_status status;
    if (qp_byte_span_starts_with(file, "\x89PNG") || qp_path_has_extension(path, "png"))
        status = qp_read_png_page(font, path, file, page);
    else if (qp_path_has_extension(path, "tga")) // TGA has no signature.
        status = qp_read_tga_page(font, path, file, page);
    else
        status = qp_bitmap_font_reject_page(font, QP_ERR_FONT, path,
                                            "the format is not PNG or TGA; convert it to either");
    qp_file_unmap(file);
    return status;
}

qp_status qp_bmfont_add_pages(const qp_bmfont_descriptor *descriptor)
{
    qp_bitmap_font *font = descriptor->font;
    if (!descriptor->path)
        return qp_bitmap_font_fail(
            font, QP_ERR_ARGUMENT,
            "a BMFont must be opened by path, because its pages are separate files");
    bool is_used[QP_MAX_BAKED_PAGES] = {};
    for (size_t i = 0; i < font->glyphs.count; i++) {
        const qp_bitmap_glyph *glyph = &font->glyphs.items[i];
        if (!glyph->width || !glyph->height)
            continue;
        is_used[glyph->page_index] = true;
        font->line_number = glyph->line_number;
        if (!descriptor->page_files[glyph->page_index].path)
            return qp_bitmap_font_fail(font, QP_ERR_FONT,
                                       "glyph %d is on page %d, which has no file name",
                                       (int32_t)glyph->code_point, glyph->page_index);
    }
    for (int id = 0; id < descriptor->page_count; id++) {
        if (is_used[id]) {
            QP_TRY(read_page_file(font, &descriptor->page_files[id], nullptr));
        } else {
            QP_TRY(qp_array_reserve(font->ctx, &font->pages, 1));
            qp_array_push(&font->pages) = (qp_font_page){};
        }
    }
    return QP_OK;
}

/// Alpha has priority, because an 8-bit or packed page is written as `alphaChnl` says.
static size_t find_channel(const qp_bmfont_descriptor *descriptor, qp_channel_content content)
{
    static const size_t order[] = {ALPHA, RED, GREEN, BLUE};
    for (size_t i = 0; i < sizeof order / sizeof *order; i++)
        if (descriptor->channel_contents[order[i]] == content)
            return order[i];
    return NO_CHANNEL;
}

/// Returns whether the declared channels form an ordinary image. Exporters write these values for
/// pages of any content, so such a page is interpreted by its texels instead.
static bool is_ordinary_image(const qp_channel_content contents[4])
{
    const qp_channel_content color = contents[RED], alpha = contents[ALPHA];
    return color == contents[GREEN] && color == contents[BLUE] && color != QP_CONTENT_OUTLINE &&
           color != QP_CONTENT_ENCODED && alpha != QP_CONTENT_ENCODED && alpha != QP_CONTENT_ZERO;
}

/// Replaces each texel by a white glyph with a black outline, with straight alpha.
static void merge_glyph_and_outline(qp_font_page *page, size_t glyph_channel,
                                    size_t outline_channel)
{
    const uint8_t *end = page->texels + 4 * qp_font_page_get_texel_count(page);
    for (uint8_t *texel = page->texels; texel < end; texel += 4) {
        const uint8_t glyph = texel[glyph_channel], outline = texel[outline_channel];
        texel[ALPHA] = glyph > outline ? glyph : outline;
        memset(texel, glyph ? glyph * UINT8_MAX / texel[ALPHA] : 0, 3);
    }
}

static qp_status convert_coverage_page(const qp_bmfont_descriptor *descriptor, qp_font_page *page)
{
    qp_context *ctx = descriptor->font->ctx;
    const size_t glyph = find_channel(descriptor, QP_CONTENT_GLYPH);
    const size_t outline = find_channel(descriptor, QP_CONTENT_OUTLINE);
    const size_t encoded = find_channel(descriptor, QP_CONTENT_ENCODED);
    const size_t source = encoded != NO_CHANNEL ? encoded : glyph != NO_CHANNEL ? glyph : outline;
    if (page->format == QP_TEXEL_COVERAGE || descriptor->is_packed) {
        page->has_encoded_outline =
            encoded == ALPHA || (encoded != NO_CHANNEL && glyph != ALPHA && outline != ALPHA);
    } else if (source != NO_CHANNEL && !is_ordinary_image(descriptor->channel_contents)) {
        if (glyph != NO_CHANNEL && outline != NO_CHANNEL) {
            merge_glyph_and_outline(page, glyph, outline);
        } else {
            page->has_encoded_outline = source == encoded;
            QP_TRY(qp_font_page_reduce_to_channel(ctx, page, source));
        }
    }
    // BMFont writes plain coverage into an encoded channel if the outline's thickness is 0.
    page->has_encoded_outline &= !descriptor->has_zero_outline;
    return qp_font_page_convert_texels(ctx, page, descriptor->is_packed);
}

static bool has_glyph_in_all_channels(const qp_bitmap_font *font)
{
    for (size_t i = 0; i < font->glyphs.count; i++) {
        const qp_bitmap_glyph *glyph = &font->glyphs.items[i];
        if (glyph->channel == QP_CHANNEL_ALL && glyph->width && glyph->height)
            return true;
    }
    return false;
}

qp_status qp_bmfont_decode_pages(const qp_bmfont_descriptor *descriptor)
{
    qp_bitmap_font *font = descriptor->font;
    const bool can_have_color = !descriptor->is_packed || has_glyph_in_all_channels(font);
    for (size_t id = 0; id < font->pages.count; id++) {
        qp_font_page *page = &font->pages.items[id];
        if (!page->width)
            continue;
        QP_TRY(read_page_file(font, &descriptor->page_files[id], page));
        QP_TRY(qp_bitmap_font_is_distance_field(font)
                   ? qp_font_page_convert_distances(font->ctx, page, descriptor->is_packed,
                                                    descriptor->is_multi_channel_field)
                   : convert_coverage_page(descriptor, page));
        page->has_color &= can_have_color;
    }
    return QP_OK;
}
