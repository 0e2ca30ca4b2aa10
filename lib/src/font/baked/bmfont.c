#include "font/baked/bmfont.h"

#include "base/math.h"
#include "font/baked/bmfont_binary.h"
#include "font/baked/bmfont_charset.h"
#include "font/baked/bmfont_json.h"
#include "font/baked/bmfont_pages.h"
#include "font/baked/bmfont_text.h"
#include "font/baked/bmfont_xml.h"
#include "font/baked/distance_field.h"

#include <math.h>

/// Exporters let a glyph's padding extend past its page by up to this many texels.
static constexpr int MAX_OVERHANG = 2;

/// Skips a UTF-8 byte-order mark and whitespace.
static qp_byte_span skip_preamble(qp_byte_span file)
{
    if (qp_byte_span_starts_with(file, "\xef\xbb\xbf"))
        qp_byte_span_take_prefix(&file, 3);
    while (file.size && *file.bytes && strchr(" \t\r\n", *file.bytes))
        qp_byte_span_take_prefix(&file, 1);
    return file;
}

bool qp_is_bmfont(qp_byte_span file)
{
    static const char *const signatures[] = {"BMF", "info ", "common ", "<?xml", "<font",
                                             "{\"", "{ ",    "{\r",     "{\n"};
    file = skip_preamble(file);
    for (size_t i = 0; i < sizeof signatures / sizeof *signatures; i++)
        if (qp_byte_span_starts_with(file, signatures[i]))
            return true;
    return false;
}

static qp_status parse_descriptor(qp_bmfont_descriptor *descriptor, qp_byte_span file)
{
    qp_bitmap_font *font = descriptor->font;
    if (qp_byte_span_starts_with(file, "BMF"))
        return qp_bmfont_parse_binary(descriptor, file);
    const bool is_utf16 =
        qp_byte_span_starts_with(file, "\xff\xfe") || qp_byte_span_starts_with(file, "\xfe\xff");
    if (is_utf16 && file.size >= 4 && (file.bytes[2] | file.bytes[3]) != '<')
        return qp_bitmap_font_fail(font, QP_ERR_FONT, "the file is UTF-16; save it as UTF-8");

    const qp_byte_span content = skip_preamble(file);
    font->line_number = 1;
    for (const uint8_t *skipped = file.bytes; skipped < content.bytes; skipped++)
        font->line_number += *skipped == '\n';
    if (is_utf16 || qp_byte_span_starts_with(content, "<"))
        return qp_bmfont_parse_xml(descriptor, content);
    if (qp_byte_span_starts_with(content, "{") || qp_path_has_extension(descriptor->path, "json"))
        return qp_bmfont_parse_json(descriptor, content);
    return qp_bmfont_parse_text(descriptor, content);
}

/// Clips the interval of `*length` texels at `*start` to 0..`limit`, if little of it is outside.
static void clip_overhang(int16_t *start, int16_t *length, float *offset, int limit)
{
    const int before = qp_max(-*start, 0), after = qp_max(*start + *length - limit, 0);
    if (qp_max(before, after) > MAX_OVERHANG || before + after >= *length)
        return;
    *start = (int16_t)(*start + before);
    *length = (int16_t)(*length - before - after);
    *offset += (float)before;
}

static void clip_glyphs_to_pages(qp_bitmap_font *font)
{
    for (size_t i = 0; i < font->glyphs.count; i++) {
        qp_bitmap_glyph *glyph = &font->glyphs.items[i];
        if (!glyph->width || !glyph->height)
            continue;
        const qp_font_page *page = &font->pages.items[glyph->page_index];
        clip_overhang(&glyph->x, &glyph->width, &glyph->left, page->width);
        clip_overhang(&glyph->y, &glyph->height, &glyph->top, page->height);
    }
}

static void derive_missing_metrics(qp_bitmap_font *font)
{
    if (font->line_height_px == 0) {
        font->line_height_px = font->size_px;
        for (size_t i = 0; i < font->glyphs.count; i++) {
            const qp_bitmap_glyph *glyph = &font->glyphs.items[i];
            font->line_height_px = fmax(font->line_height_px, (double)glyph->top + glyph->height);
        }
    }
    if (font->size_px == 0)
        font->size_px = font->line_height_px;
}

/// Returns the bottom of the first glyph that rests on the baseline, or else the line height.
static double estimate_baseline(const qp_bitmap_font *font)
{
    for (const char *character = "HEILTABDFKMNPRXZ1247hxz0"; *character; character++) {
        const qp_bitmap_glyph *glyph = qp_bitmap_font_find_glyph(font, (uint32_t)*character);
        if (!glyph || !glyph->width || !glyph->height)
            continue;
        if (qp_bitmap_font_is_distance_field(font)) // The box has a margin of about one texel.
            return qp_get_field_glyph(font, glyph).ink.bottom - 1;
        const qp_bitmap bitmap = qp_bitmap_font_get_bitmap(font, glyph);
        return bitmap.top + bitmap.height;
    }
    return round(font->line_height_px);
}

static qp_status load_font(qp_bmfont_descriptor *descriptor, qp_byte_span file)
{
    qp_bitmap_font *font = descriptor->font;
    QP_TRY(parse_descriptor(descriptor, file));
    font->line_number = 0;
    if (!descriptor->has_common_record)
        return qp_bitmap_font_fail(font, QP_ERR_FONT,
                                   "the file has no \"common\" record, so it is truncated or not a "
                                   "BMFont in text, XML, JSON or binary encoding");
    if (descriptor->charset)
        QP_TRY(qp_bmfont_convert_charset(font, descriptor->charset));
    QP_TRY(qp_bmfont_add_pages(descriptor));
    clip_glyphs_to_pages(font);
    derive_missing_metrics(font);
    QP_TRY(qp_bitmap_font_finalize(font));
    QP_TRY(qp_bmfont_decode_pages(descriptor));
    if (!descriptor->has_baseline)
        font->baseline_px = estimate_baseline(font);
    return QP_OK;
}

qp_status qp_read_bmfont(qp_bitmap_font *font, qp_byte_span file, const char *path)
{
    qp_bmfont_descriptor descriptor = {.font = font, .path = path};
    const qp_status status = load_font(&descriptor, file);
    qp_bmfont_descriptor_release(&descriptor);
    return status;
}
