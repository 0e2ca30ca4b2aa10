#include "font/baked/bmfont_descriptor.h"

#include <math.h>
#include <unistd.h>

static constexpr int MAX_FILE_NAME_BYTES = 4096;
static constexpr int MAX_QUOTED_BYTES = 40;
static constexpr double DEFAULT_DISTANCE_RANGE = 4;

static bool is_foreign_path(qp_byte_span path)
{
    if (path.size > 2 && path.bytes[1] == ':')
        return true;
    if (!qp_byte_span_starts_with(path, "/") || path.size > MAX_FILE_NAME_BYTES)
        return false;
    char terminated_path[MAX_FILE_NAME_BYTES + 1] = "";
    memcpy(terminated_path, path.bytes, path.size);
    return access(terminated_path, F_OK) != 0;
}

/// Reduces an absolute path that exists only on the machine that exported the font to its basename.
/// Returns any other path unchanged.
static qp_byte_span strip_foreign_directory(qp_byte_span path)
{
    size_t start = is_foreign_path(path) ? path.size : 0;
    while (start && path.bytes[start - 1] != '\\' && path.bytes[start - 1] != '/')
        start--;
    qp_byte_span_take_prefix(&path, start);
    return path;
}

qp_status qp_bmfont_set_page_file(qp_bmfont_descriptor *descriptor, double page_id,
                                  qp_byte_span file_name)
{
    qp_bitmap_font *font = descriptor->font;
    if (page_id < 0)
        return qp_bitmap_font_fail(font, QP_ERR_FONT, "page id %.0f is negative", page_id);
    QP_TRY(qp_bitmap_font_validate_count(font, "pages", page_id + 1, QP_MAX_BAKED_PAGES));
    qp_bmfont_page_file *file = &descriptor->page_files[(int)page_id];
    if (file->path)
        return qp_bitmap_font_fail(font, QP_ERR_FONT, "page %.0f is defined twice", page_id);
    file_name = strip_foreign_directory(file_name);
    if (!file_name.size || file_name.size > MAX_FILE_NAME_BYTES)
        return qp_bitmap_font_fail(font, QP_ERR_FONT, "the file name of page %.0f is %s", page_id,
                                   file_name.size ? "too long" : "missing");

    const bool is_relative = descriptor->path && *file_name.bytes != '/';
    const char *slash = is_relative ? strrchr(descriptor->path, '/') : nullptr;
    const size_t directory_bytes = slash ? (size_t)(slash + 1 - descriptor->path) : 0;
    file->path = qp_alloc(font->ctx, directory_bytes + file_name.size + 1);
    file->line_number = font->line_number;
    if (!file->path)
        return QP_ERR_NO_MEMORY;
    if (slash)
        memcpy(file->path, descriptor->path, directory_bytes);
    for (size_t i = 0; i < file_name.size; i++)
        file->path[directory_bytes + i] =
            (char)(file_name.bytes[i] == '\\' ? '/' : file_name.bytes[i]);
    if (page_id >= descriptor->page_count)
        descriptor->page_count = (int)page_id + 1;
    return QP_OK;
}

qp_channel qp_bmfont_decode_channel(double mask)
{
    return mask == 1   ? QP_CHANNEL_BLUE
           : mask == 2 ? QP_CHANNEL_GREEN
           : mask == 4 ? QP_CHANNEL_RED
           : mask == 8 ? QP_CHANNEL_ALPHA
                       : QP_CHANNEL_ALL;
}

qp_channel_content qp_bmfont_decode_channel_content(double value)
{
    return value >= 0 && value <= (double)QP_CONTENT_ONE ? (qp_channel_content)value
                                                         : QP_CONTENT_GLYPH;
}

static bool is_any_word(qp_byte_span text, const char *const *words)
{
    while (*words && !qp_byte_span_equals_ignoring_case(text, *words))
        words++;
    return *words;
}

qp_status qp_bmfont_set_distance_field(qp_bmfont_descriptor *descriptor, qp_byte_span type,
                                       double range, double middle)
{
    qp_bitmap_font *font = descriptor->font;
    if (is_any_word(type, (const char *[]){"none", "hardmask", "softmask", nullptr}))
        return QP_OK;
    descriptor->is_multi_channel_field =
        is_any_word(type, (const char *[]){"msdf", "mtsdf", nullptr});
    if (!descriptor->is_multi_channel_field &&
        !is_any_word(type, (const char *[]){"sdf", "psdf", nullptr}))
        return qp_bitmap_font_fail(
            font, QP_ERR_FONT,
            "the distance field's type is \"%.*s\"; expected sdf, psdf, msdf or mtsdf",
            (int)fmin((double)type.size, MAX_QUOTED_BYTES), type.bytes);
    if (range == 0)
        range = DEFAULT_DISTANCE_RANGE;
    if (range < 0 || range > (double)QP_MAX_BAKED_PAGE_PX || fabs(middle) > range)
        return qp_bitmap_font_fail(
            font, QP_ERR_FONT, "a distanceRange of %g around %g is out of range", range, middle);
    font->distance_encoding = (qp_distance_encoding){(float)fmax(range, 1), (float)middle};
    return QP_OK;
}

void qp_bmfont_descriptor_release(qp_bmfont_descriptor *descriptor)
{
    for (int i = 0; i < QP_MAX_BAKED_PAGES; i++)
        qp_free(descriptor->font->ctx, descriptor->page_files[i].path);
}
