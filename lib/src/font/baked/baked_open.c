#include "font/baked/baked_open.h"

#include "base/math.h"
#include "font/baked/bmfont.h"
#include "font/baked/ftx.h"
#include "font/baked/image_font.h"
#include "font/baked/mapped_file.h"
#include "font/baked/txf.h"

#include <math.h>

typedef enum file_format { FORMAT_NOT_BAKED, FORMAT_FTX, FORMAT_TXF, FORMAT_BMFONT } file_format;

/// Falls back to the extension of `path` for a file whose content is too corrupt to identify, so
/// that the error message comes from the intended format's reader.
static file_format detect_format(qp_byte_span file, const char *path)
{
    if (qp_is_txf(file))
        return FORMAT_TXF;
    if (qp_is_bmfont(file))
        return FORMAT_BMFONT;
    if (qp_is_ftx(file) || qp_path_has_extension(path, "ftx"))
        return FORMAT_FTX;
    if (qp_path_has_extension(path, "txf"))
        return FORMAT_TXF;
    // A Windows .fnt file starts with a zero byte, and FreeType reads it.
    if ((qp_path_has_extension(path, "fnt") && *file.bytes) || qp_path_has_extension(path, "xml") ||
        qp_path_has_extension(path, "json"))
        return FORMAT_BMFONT;
    return FORMAT_NOT_BAKED;
}

bool qp_font_desc_is_baked(const qp_font_desc *desc)
{
    qp_byte_span file = {desc->data, desc->data_bytes};
    if (desc->path && qp_file_map(desc->path, &file))
        return false;
    const bool is_baked = detect_format(file, desc->path) != FORMAT_NOT_BAKED;
    if (desc->path)
        qp_file_unmap(file);
    return is_baked;
}

static qp_status parse_file(qp_bitmap_font *font, qp_byte_span file, const char *path)
{
    if (file.size > QP_MAX_BAKED_FILE_BYTES)
        return qp_bitmap_font_fail(font, QP_ERR_LIMIT, "the file exceeds the limit of %d MiB",
                                   QP_MAX_BAKED_FILE_BYTES >> 20);
    switch (detect_format(file, path)) {
    case FORMAT_FTX:
        return qp_read_ftx(font, file);
    case FORMAT_TXF:
        return qp_read_txf(font, file);
    default:
        return qp_read_bmfont(font, file, path);
    }
}

static qp_status read_file(qp_bitmap_font *font, const char *path)
{
    qp_byte_span file;
    const char *reason = qp_file_map(path, &file);
    if (reason)
        return qp_bitmap_font_fail(font, QP_ERR_FILE, "cannot read the font: %s", reason);
    const qp_status status = parse_file(font, file, path);
    qp_file_unmap(file);
    return status;
}

/// Returns the extent in texels, including one texel that filtering or a fractional offset may add.
static int compute_max_extent(const qp_bitmap_font *font)
{
    int extent = (int)font->size_px;
    for (size_t i = 0; i < font->glyphs.count; i++) {
        const qp_bitmap_glyph *glyph = &font->glyphs.items[i];
        const int left = (int)floorf(glyph->left), top = (int)floor(glyph->top - font->baseline_px);
        extent = qp_max(extent, qp_max(-left, left + glyph->width));
        extent = qp_max(extent, qp_max(-top, top + glyph->height));
    }
    return extent + 1;
}

/// Converts `ems` to font units, rounded to an integer number of texels that is at least 1.
static int32_t convert_ems_to_units(const qp_bitmap_font *font, double ems)
{
    return (int32_t)fmax(round(font->size_px * ems), 1) * QP_UNITS_PER_TEXEL;
}

static void compute_metrics(qp_baked_face *face)
{
    const qp_bitmap_font *font = &face->bitmap_font;
    const qp_bitmap_glyph *space = face->latin1_glyphs[' '];
    const double ascent = fmax(fmin(font->baseline_px, font->line_height_px), 0);
    const float thickness = (float)convert_ems_to_units(font, 1.0 / 16);
    face->notdef_advance =
        face->notdef_glyph ? face->notdef_glyph->advance : convert_ems_to_units(font, 0.6);
    face->font.metrics = (qp_face_metrics){
        .units_per_em = (float)font->size_px * QP_UNITS_PER_TEXEL,
        .ascent = (float)(ascent * QP_UNITS_PER_TEXEL),
        .descent = (float)((font->line_height_px - ascent) * QP_UNITS_PER_TEXEL),
        .space_advance = (float)(space ? space->advance : convert_ems_to_units(font, 0.3)),
        .max_extent = (float)(compute_max_extent(font) * QP_UNITS_PER_TEXEL),
        .underline = {(float)-convert_ems_to_units(font, 0.1), thickness},
        .strike_through = {(float)convert_ems_to_units(font, 0.35), thickness}};
}

/// Derives the rest of `face` from its finalized bitmap font.
static void finalize_face(qp_baked_face *face, qp_filter filter)
{
    const qp_bitmap_font *font = &face->bitmap_font;
    for (uint32_t code_point = 0; code_point < QP_LATIN1_COUNT; code_point++)
        if (!qp_is_ignorable_code_point(code_point))
            face->latin1_glyphs[code_point] = qp_bitmap_font_find_glyph(font, code_point);
    face->notdef_glyph = qp_bitmap_font_find_glyph(font, QP_NOTDEF_CODE_POINT);
    face->font.glyph_count = QP_FIRST_BITMAP_GLYPH + (uint32_t)font->glyphs.count;
    compute_metrics(face);
    const qp_bitmap_glyph *space = face->latin1_glyphs[' '];
    if (space) {
        const uint32_t glyph_id = QP_FIRST_BITMAP_GLYPH + (uint32_t)(space - font->glyphs.items);
        if (!qp_baked_get_glyph_extents(&face->font, glyph_id, &(qp_glyph_extents){}))
            face->font.blank_space_glyph = glyph_id;
    }

    bool is_smooth = font->is_smooth;
    for (size_t i = 0; i < font->pages.count; i++) {
        is_smooth |= font->pages.items[i].has_partial_alpha;
        face->font.has_color |= font->pages.items[i].has_color;
    }
    const bool is_distance_field = qp_bitmap_font_is_distance_field(font);
    const bool is_nearest = filter == QP_FILTER_AUTO ? !is_smooth : filter == QP_FILTER_NEAREST;
    face->font.baked_info =
        (qp_baked_font_info){.native_size_px = (float)font->size_px,
                             .use_nearest_filter = is_nearest && !is_distance_field,
                             .is_tinted = !face->font.has_color,
                             .is_distance_field = is_distance_field};
}

static void close_face(qp_font *font)
{
    qp_bitmap_font_release(&((qp_baked_face *)font)->bitmap_font);
}

static void init_face(qp_baked_face *face)
{
    static const qp_face_ops ops = {.has_code_point = qp_baked_has_code_point,
                                    .get_glyph_extents = qp_baked_get_glyph_extents,
                                    .get_glyph_advance = qp_baked_get_glyph_advance,
                                    .close_face = close_face};
    face->font.kind = QP_FONT_KIND_BAKED;
    face->font.ops = &ops;
    face->bitmap_font = (qp_bitmap_font){.ctx = face->font.ctx, .name = face->font.name};
}

qp_status qp_baked_open_face(qp_baked_face *face, const qp_font_desc *desc)
{
    init_face(face);
    qp_bitmap_font *font = &face->bitmap_font;
    if (desc->index || desc->axis_count || qp_font_desc_is_transformed(desc))
        return qp_bitmap_font_fail(
            font, QP_ERR_ARGUMENT,
            "a baked font supports no index, axes, stretch or slant, and no synthetic bold");
    QP_TRY(desc->path ? read_file(font, desc->path)
                      : parse_file(font, (qp_byte_span){desc->data, desc->data_bytes}, nullptr));
    finalize_face(face, desc->filter);
    return QP_OK;
}

qp_status qp_baked_open_image(qp_baked_face *face, const qp_image_font_desc *desc)
{
    init_face(face);
    const qp_status status = qp_read_image_font(&face->bitmap_font, desc);
    if (status == QP_OK)
        finalize_face(face, desc->filter);
    // The data comes from the caller, so invalid data is an invalid argument.
    return status == QP_ERR_FONT ? QP_ERR_ARGUMENT : status;
}
