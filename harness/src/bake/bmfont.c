// Writes BMFont in its text encoding with integer coordinates, which every reader accepts.
#include "bake/format.h"

#include <math.h>
#include <string.h>

static constexpr char SOFTWARE_NAME[] = "quadproof bake";

static char *format_page_path(const char *path, size_t page_index)
{
    return qh_format_string("%.*s_%zu.png", (int)(strrchr(path, '.') - path), path, page_index);
}

static bool descriptor_mentions_page(const char *descriptor_path, const char *page_name)
{
    qh_bytes contents;
    if (!qh_is_file(descriptor_path) ||
        !qh_read_file(descriptor_path, QP_MAX_BAKED_FILE_BYTES, &contents, &(qh_error){}))
        return false;
    const bool found = memmem(contents.data, contents.count, page_name, strlen(page_name));
    free(contents.data);
    return found;
}

static bool is_baked_page(const char *page_path)
{
    qh_image image;
    qh_metadata metadata;
    if (!qh_png_read_with_metadata(page_path, &image, &metadata, &(qh_error){}))
        return false;
    const char *software = qh_metadata_find(&metadata, "Software");
    const bool is_baked = software && strcmp(software, SOFTWARE_NAME) == 0;
    qh_metadata_free(&metadata);
    qh_image_free(&image);
    return is_baked;
}

/// Page paths are derived, not given by the user, so an unrelated file there is never replaced.
static bool add_page(const qh_baked_font *font, size_t page_index, const char *path,
                     qh_output_set *outputs, qh_error *error)
{
    char *page_path = format_page_path(path, page_index);
    qh_metadata metadata = {};
    qh_metadata_add(&metadata, "Software", SOFTWARE_NAME);
    bool ok =
        !qh_is_file(page_path) || descriptor_mentions_page(path, qh_path_get_basename(page_path)) ||
        is_baked_page(page_path) ||
        qh_fail(error, "%s exists and is not a page of %s: move it, or choose another output name",
                page_path, path);
    ok = ok && qh_output_set_add_png(outputs, page_path, &font->pages.items[page_index], &metadata,
                                     error);
    qh_metadata_free(&metadata);
    free(page_path);
    return ok;
}

static bool has_partial_alpha(const qh_baked_font *font)
{
    for (size_t i = 0; i < font->pages.count; i++)
        for (size_t pixel = 0; pixel < qh_image_get_pixel_count(&font->pages.items[i]); pixel++)
            if (font->pages.items[i].pixels[pixel].a % 255)
                return true;
    return false;
}

static void write_header(FILE *stream, const qh_baked_font *font, const char *face_name,
                         const char *path)
{
    enum { CHANNEL_GLYPH_DATA = 0, CHANNEL_CONSTANT_ONE = 4 };
    const int rgb_content = font->has_color ? CHANNEL_GLYPH_DATA : CHANNEL_CONSTANT_ONE;
    fprintf(stream,
            "info face=\"%s\" size=%.9g bold=0 italic=0 charset=\"\" unicode=1 stretchH=100 "
            "smooth=%d aa=1 padding=0,0,0,0 spacing=2,2 outline=0\n",
            face_name, font->size_px, has_partial_alpha(font));
    fprintf(stream,
            "common lineHeight=%d base=%d scaleW=%d scaleH=%d pages=%zu packed=0 alphaChnl=0 "
            "redChnl=%d greenChnl=%d blueChnl=%d\n",
            font->line_height_px, font->baseline_px, font->pages.items->width,
            font->pages.items->height, font->pages.count, rgb_content, rgb_content, rgb_content);
    for (size_t i = 0; i < font->pages.count; i++) {
        char *page_path = format_page_path(path, i);
        fprintf(stream, "page id=%zu file=\"%s\"\n", i, qh_path_get_basename(page_path));
        free(page_path);
    }
}

static void write_tables(FILE *stream, const qh_baked_font *font)
{
    fprintf(stream, "chars count=%zu\n", font->glyphs.count);
    for (size_t i = 0; i < font->glyphs.count; i++) {
        const qh_baked_glyph *glyph = &font->glyphs.items[i];
        fprintf(stream,
                "char id=%u x=%d y=%d width=%d height=%d xoffset=%d yoffset=%d xadvance=%ld "
                "page=%zu chnl=15\n",
                glyph->code_point, glyph->rect.x, glyph->rect.y, glyph->rect.width,
                glyph->rect.height, glyph->left, font->baseline_px + glyph->top,
                lroundf(glyph->advance_px), glyph->page_index);
    }
    fprintf(stream, "kernings count=%zu\n", font->kerning_pairs.count);
    for (size_t i = 0; i < font->kerning_pairs.count; i++) {
        const qh_kerning_pair *pair = &font->kerning_pairs.items[i];
        fprintf(stream, "kerning first=%u second=%u amount=%d\n", pair->left_code_point,
                pair->right_code_point, pair->amount_px);
    }
}

static bool write_bmfont(const qh_baked_font *font, const char *face_name, const char *path,
                         qh_output_set *outputs, qh_error *error)
{
    if (strpbrk(qh_path_get_basename(path), "\"\\:\r\n"))
        return qh_fail(
            error, "%s: a BMFont file name must not contain a quote, backslash, colon or newline",
            path);
    for (size_t i = 0; i < font->pages.count; i++)
        if (!add_page(font, i, path, outputs, error))
            return false;
    FILE *stream = qh_output_set_open_file(outputs, path, error);
    if (!stream)
        return false;
    write_header(stream, font, face_name, path);
    write_tables(stream, font);
    return true;
}

const qh_bake_format qh_bmfont_format = {.name = "BMFont",
                                         .extension = ".fnt",
                                         .max_default_code_point = 0xff,
                                         .max_code_point = QH_CODE_POINT_COUNT - 1,
                                         .min_page_px = 64,
                                         .multi_page_px = 2048,
                                         .max_page_px = 8192,
                                         .max_pages = QP_MAX_BAKED_PAGES,
                                         .allows_any_page_size = true,
                                         .supports_kerning = true,
                                         .pack_glyphs = qh_baked_font_pack_glyphs,
                                         .write_files = write_bmfont};
