#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

#include "font/opentype_open.h"

#include "font/color_glyph.h"
#include "font/legacy_encoding.h"
#include "font/legacy_format.h"
#include "font/opentype_queries.h"
#include "font/strike_metrics.h"

#include <errno.h>
#include <hb-ft.h>
#include <hb-ot.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include FT_MULTIPLE_MASTERS_H

static constexpr int MAX_FILE_BYTES = INT32_MAX;
static constexpr int MAX_AXES = 64;
/// Emboldening moves a sharp corner by at most this multiple of the added width.
static constexpr float MAX_MITER_RATIO = 3;
static constexpr int FACE_INDEX_MASK = 0xffff;

static qp_status validate_file_size(const qp_font *font, uintmax_t size)
{
    if (size == 0)
        return qp_fail(font->ctx, QP_ERR_FONT, "%s: the font is empty", font->name);
    if (size > MAX_FILE_BYTES)
        return qp_fail(font->ctx, QP_ERR_LIMIT, "%s: the font is larger than 2 GB", font->name);
    return QP_OK;
}

static qp_status map_file(qp_opentype_face *face, const char *path, FT_Open_Args *args)
{
    qp_context *ctx = face->font.ctx;
    struct stat file_info;
    if (stat(path, &file_info) == 0) {
        if (!S_ISREG(file_info.st_mode))
            return qp_fail(ctx, QP_ERR_FILE, "%s: cannot read the font: not a regular file", path);
        QP_TRY(validate_file_size(&face->font, (uintmax_t)file_info.st_size));
        face->mapped_file = hb_blob_create_from_file_or_fail(path);
    }
    if (!face->mapped_file)
        return qp_fail(ctx, QP_ERR_FILE, "%s: cannot read the font: %s", path, strerror(errno));
    args->memory_base = (const FT_Byte *)hb_blob_get_data(face->mapped_file, nullptr);
    args->memory_size = hb_blob_get_length(face->mapped_file);
    return QP_OK;
}

static qp_status copy_data(qp_opentype_face *face, const qp_font_desc *desc, FT_Open_Args *args)
{
    QP_TRY(validate_file_size(&face->font, desc->data_bytes));
    face->data_copy = qp_realloc(face->font.ctx, nullptr, desc->data_bytes);
    if (!face->data_copy)
        return QP_ERR_NO_MEMORY;
    args->memory_base = memcpy(face->data_copy, desc->data, desc->data_bytes);
    args->memory_size = (FT_Long)desc->data_bytes;
    return QP_OK;
}

static qp_status validate_face_index(qp_opentype_face *face, const FT_Open_Args *args, int index)
{
    FT_Face first_face = nullptr;
    QP_TRY(qp_opentype_check_error(
        face, FT_Open_Face(face->font.library->ft_library, args, 0, &first_face), "load the font"));
    const FT_Long face_count = first_face->num_faces;
    FT_Done_Face(first_face);
    if ((index & FACE_INDEX_MASK) >= face_count)
        return qp_fail(face->font.ctx, QP_ERR_ARGUMENT, "%s: index %d is not in 0..%ld",
                       face->font.name, index, face_count - 1);
    return QP_OK;
}

/// FreeType ignores a table that extends past the end of the file, which changes the glyphs.
static qp_status validate_table_directory(const qp_font *font, const FT_Open_Args *args, int index)
{
    const qp_ot_table file = {args->memory_base, (size_t)args->memory_size};
    const size_t face_index = (size_t)(index & FACE_INDEX_MASK);
    size_t directory = 0;
    if (qp_ot_read_unsigned(file, 0, 4) == HB_TAG('t', 't', 'c', 'f') &&
        face_index < qp_ot_read_unsigned(file, 8, 4))
        directory = qp_ot_read_unsigned(file, 12 + 4 * face_index, 4);
    const size_t version = qp_ot_read_unsigned(file, directory, 4);
    if (version != QP_ONE_16_16 && version != HB_TAG('O', 'T', 'T', 'O') &&
        version != HB_TAG('t', 'r', 'u', 'e'))
        return QP_OK;
    for (size_t i = 0; i < qp_ot_read_u16be(file, directory + 4); i++) {
        const size_t record = directory + 12 + 16 * i;
        const uintmax_t length = qp_ot_read_unsigned(file, record + 12, 4);
        const uintmax_t end = qp_ot_read_unsigned(file, record + 8, 4) + length;
        if (length > 0 && end > file.length)
            return qp_fail(font->ctx, QP_ERR_FONT,
                           "%s: the font is truncated: it has %zu bytes, but table %zu of its "
                           "directory ends at byte %ju",
                           font->name, file.length, i, end);
    }
    return QP_OK;
}

static qp_status open_ft_face(qp_opentype_face *face, const qp_font_desc *desc)
{
    FT_Open_Args args = {.flags = FT_OPEN_MEMORY};
    QP_TRY(desc->path ? map_file(face, desc->path, &args) : copy_data(face, desc, &args));
    QP_TRY(validate_table_directory(&face->font, &args, desc->index));
    const FT_Error error =
        FT_Open_Face(face->font.library->ft_library, &args, desc->index, &face->ft_face);
    if (error && desc->index)
        QP_TRY(validate_face_index(face, &args, desc->index));
    QP_TRY(qp_opentype_check_error(face, error, "load the font"));

    FT_Face ft_face = face->ft_face;
    if (!ft_face->charmap && ft_face->num_charmaps)
        FT_Set_Charmap(ft_face, ft_face->charmaps[0]);
    if (FT_IS_SCALABLE(ft_face))
        return QP_OK;
    if (!FT_HAS_FIXED_SIZES(ft_face))
        return qp_fail(face->font.ctx, QP_ERR_FONT,
                       "%s: the font has neither outlines nor bitmaps; it may be truncated",
                       face->font.name);
    return qp_opentype_check_error(face, qp_opentype_select_strike(face, 0), "select a strike");
}

static qp_status create_hb_font(qp_opentype_face *face, const char *path)
{
    // HarfBuzz gets only the raw tables from FreeType, which has decompressed a WOFF file's.
    const bool is_opentype = FT_IS_SFNT(face->ft_face);
    hb_face_t *hb_face = is_opentype ? hb_ft_face_create(face->ft_face, nullptr)
                                     : hb_face_create(hb_blob_get_empty(), 0);
    face->hb_font = hb_font_create(hb_face);
    face->hb_buffer = hb_buffer_create();
    hb_face_destroy(hb_face);
    if (hb_font_get_face(face->hb_font) == hb_face_get_empty() ||
        !hb_buffer_allocation_successful(face->hb_buffer))
        return qp_font_fail_no_memory(&face->font);
    if (qp_opentype_has_strike_metrics(face))
        hb_font_set_scale(face->hb_font, QP_STRIKE_UNITS_PER_EM, QP_STRIKE_UNITS_PER_EM);
    return is_opentype ? QP_OK : qp_opentype_open_legacy_format(face, path);
}

static qp_status reject_axis(const qp_font *font, const qp_axis *requested,
                             const hb_ot_var_axis_info_t *axes, unsigned axis_count)
{
    char axis_list[256] = "";
    for (size_t i = 0, length = 0; i < axis_count; i++, length = strlen(axis_list)) {
        char tag[4];
        hb_tag_to_string(axes[i].tag, tag);
        snprintf(axis_list + length, sizeof axis_list - length, "%s%.4s from %g to %g",
                 i ? ", " : "", tag, axes[i].min_value, axes[i].max_value);
    }
    return qp_fail(font->ctx, QP_ERR_ARGUMENT, "%s: cannot set axis %.4s to %g: the font has %s",
                   font->name, requested->tag, requested->value,
                   axis_count ? axis_list : "no axes");
}

static qp_status set_variation_axes(qp_opentype_face *face, const qp_font_desc *desc)
{
    if (!desc->axis_count && !FT_IS_NAMED_INSTANCE(face->ft_face))
        return QP_OK;
    hb_ot_var_axis_info_t axes[MAX_AXES];
    unsigned axis_count = MAX_AXES;
    hb_ot_var_get_axis_infos(hb_font_get_face(face->hb_font), 0, &axis_count, axes);
    FT_Fixed values_16_16[MAX_AXES] = {};
    for (unsigned i = 0; i < axis_count; i++)
        values_16_16[i] = lround((double)axes[i].default_value * QP_ONE_16_16);
    // FreeType sees no axes in a font whose outlines do not vary, although its colors may.
    const bool has_variable_outlines = FT_HAS_MULTIPLE_MASTERS(face->ft_face);
    if (axis_count && has_variable_outlines)
        QP_TRY(qp_opentype_check_error(
            face, FT_Get_Var_Design_Coordinates(face->ft_face, axis_count, values_16_16),
            "read the axes"));

    for (size_t request = 0; request < desc->axis_count; request++) {
        const qp_axis *requested = &desc->axes[request];
        unsigned i = 0;
        while (i < axis_count && axes[i].tag != hb_tag_from_string(requested->tag, 4))
            i++;
        if (i == axis_count || !(requested->value >= axes[i].min_value) ||
            requested->value > axes[i].max_value)
            return reject_axis(&face->font, requested, axes, axis_count);
        values_16_16[i] = lround((double)requested->value * QP_ONE_16_16);
    }

    float values[MAX_AXES];
    for (unsigned i = 0; i < axis_count; i++)
        values[i] = (float)values_16_16[i] / QP_ONE_16_16;
    hb_font_set_var_coords_design(face->hb_font, values, axis_count);
    if (!has_variable_outlines)
        return QP_OK;
    return qp_opentype_check_error(
        face, FT_Set_Var_Design_Coordinates(face->ft_face, axis_count, values_16_16),
        "set the axes");
}

static qp_status set_synthetic_transform(qp_opentype_face *face, const qp_font_desc *desc)
{
    constexpr double RADIANS_PER_DEGREE = 0.017453292519943295;
    face->stretch = desc->stretch != 0 ? desc->stretch : 1;
    face->shear = (float)tan(desc->slant_deg * RADIANS_PER_DEGREE);
    face->embolden_em = desc->embolden_em;
    if (!qp_font_desc_is_transformed(desc))
        return QP_OK;
    FT_Face ft_face = face->ft_face;
    if (!FT_IS_SFNT(ft_face) || !FT_IS_SCALABLE(ft_face) ||
        (FT_HAS_FIXED_SIZES(ft_face) && FT_HAS_COLOR(ft_face)))
        return qp_fail(
            face->font.ctx, QP_ERR_ARGUMENT,
            "%s: only TrueType and CFF outlines can be stretched or slanted, or emboldened",
            face->font.name);
    const int units_per_em = ft_face->units_per_EM;
    hb_font_set_scale(face->hb_font, (int)lroundf((float)units_per_em * face->stretch),
                      units_per_em);
    hb_font_set_synthetic_slant(face->hb_font, face->shear / face->stretch);
    return QP_OK;
}

static hb_font_extents_t get_line_extents(const qp_opentype_face *face, int units_per_em)
{
    hb_font_extents_t extents = {};
    FT_Face ft_face = face->ft_face;
    if (hb_font_get_h_extents(face->hb_font, &extents) && extents.ascender > extents.descender)
        return extents;
    if (FT_IS_SCALABLE(ft_face) && ft_face->ascender != ft_face->descender)
        return (hb_font_extents_t){.ascender = ft_face->ascender, .descender = ft_face->descender};
    if (FT_IS_SCALABLE(ft_face)) {
        const FT_BBox box = ft_face->bbox;
        return box.yMax > box.yMin ? (hb_font_extents_t){.ascender = qp_max((int)box.yMax, 0),
                                                         .descender = qp_min((int)box.yMin, 0)}
                                   : (hb_font_extents_t){.ascender = units_per_em};
    }
    const FT_Pos strike_size = qp_get_strike_size_26_6(ft_face->available_sizes);
    const FT_Size_Metrics *metrics = &ft_face->size->metrics;
    return (hb_font_extents_t){.ascender = (int)(metrics->ascender * units_per_em / strike_size),
                               .descender = (int)(metrics->descender * units_per_em / strike_size)};
}

static float get_metric(const qp_opentype_face *face, hb_ot_metrics_tag_t tag, float default_value)
{
    hb_position_t value = 0;
    hb_ot_metrics_get_position(face->hb_font, tag, &value);
    return value ? (float)value : default_value;
}

/// Overestimates where the font's bounding box is unreliable: a variable font's box covers only its
/// default instance, and a bitmap font may have no box.
static float estimate_max_extent(const qp_opentype_face *face, float em, hb_font_extents_t line)
{
    FT_Face ft_face = face->ft_face;
    const FT_BBox box = ft_face->bbox;
    float extent =
        fmaxf(fmaxf((float)-box.xMin, (float)box.xMax), fmaxf((float)-box.yMin, (float)box.yMax));
    if (FT_HAS_MULTIPLE_MASTERS(ft_face))
        extent *= 2;
    if (face->colr.table.length)
        extent = fmaxf(extent, (float)QP_MAX_PAINT_EXTENT_EM * em);
    if (FT_HAS_FIXED_SIZES(ft_face)) {
        const float max_advance = (float)ft_face->size->metrics.max_advance /
                                  (float)qp_get_strike_size_26_6(ft_face->available_sizes) * em;
        const float line_height = (float)(line.ascender - line.descender);
        extent = fmaxf(extent, 2 * fmaxf(fmaxf(max_advance, em), line_height));
    }
    return fmaxf(extent, fmaxf(em, (float)face->notdef_advance));
}

static void read_metrics(qp_opentype_face *face)
{
    int units_per_em = 0;
    hb_font_get_scale(face->hb_font, nullptr, &units_per_em);
    const float em = (float)units_per_em;
    face->notdef_advance = hb_font_get_glyph_h_advance(face->hb_font, QP_NOTDEF_GLYPH);
    if (face->notdef_advance < units_per_em / 5)
        face->notdef_advance = units_per_em * 3 / 5;
    hb_codepoint_t space_glyph = 0;
    const bool has_space = hb_font_get_nominal_glyph(face->hb_font, ' ', &space_glyph);
    if (has_space &&
        !qp_opentype_get_glyph_extents(&face->font, space_glyph, &(qp_glyph_extents){}))
        face->font.blank_space_glyph = space_glyph;
    const hb_font_extents_t line = get_line_extents(face, units_per_em);
    face->font.metrics = (qp_face_metrics){
        .units_per_em = em,
        .ascent = fabsf((float)line.ascender),
        .descent = fabsf((float)line.descender),
        .line_gap = fmaxf((float)line.line_gap, 0),
        .space_advance =
            has_space ? (float)hb_font_get_glyph_h_advance(face->hb_font, space_glyph) : em / 4,
        .max_extent =
            estimate_max_extent(face, em, line) * (fmaxf(face->stretch, 1) + fabsf(face->shear)) +
            MAX_MITER_RATIO * face->embolden_em * em,
        .underline = {get_metric(face, HB_OT_METRICS_TAG_UNDERLINE_OFFSET, -em / 10),
                      get_metric(face, HB_OT_METRICS_TAG_UNDERLINE_SIZE, em / 16)},
        .strike_through = {get_metric(face, HB_OT_METRICS_TAG_STRIKEOUT_OFFSET, em * 0.3F),
                           get_metric(face, HB_OT_METRICS_TAG_STRIKEOUT_SIZE, em / 16)}};
}

static qp_status load_face(qp_opentype_face *face, const qp_font_desc *desc)
{
    QP_TRY(open_ft_face(face, desc));
    QP_TRY(create_hb_font(face, desc->path));
    QP_TRY(set_variation_axes(face, desc));
    QP_TRY(set_synthetic_transform(face, desc));
    face->font.glyph_count = (uint32_t)face->ft_face->num_glyphs;
    face->font.has_outlines = FT_IS_SCALABLE(face->ft_face);
    QP_TRY(qp_opentype_apply_legacy_encoding(face));
    QP_TRY(qp_opentype_open_color_tables(face));
    read_metrics(face);
    return qp_opentype_has_strike_metrics(face) ? qp_opentype_read_strike_metrics(face) : QP_OK;
}

static void close_face(qp_font *font)
{
    qp_opentype_face *face = (qp_opentype_face *)font;
    qp_glyph_cache_remove_font(font->ctx, &font->library->outline_cache, font->id);
    qp_glyph_cache_remove_font(font->ctx, &font->library->strike_cache, font->id);
    qp_free(font->ctx, face->strike_metrics);
    qp_free(font->ctx, face->color_glyphs);
    qp_colr_close(font->ctx, &face->colr);
    hb_buffer_destroy(face->hb_buffer);
    hb_font_destroy(face->hb_font);
    FT_Done_Face(face->ft_face);
    hb_blob_destroy(face->mapped_file);
    qp_free(font->ctx, face->data_copy);
}

qp_status qp_opentype_open_face(qp_opentype_face *face, const qp_font_desc *desc)
{
    static const qp_face_ops ops = {.has_code_point = qp_opentype_has_code_point,
                                    .get_glyph_extents = qp_opentype_get_glyph_extents,
                                    .get_glyph_advance = qp_opentype_get_glyph_advance,
                                    .close_face = close_face};
    face->font.kind = QP_FONT_KIND_OPENTYPE;
    face->font.ops = &ops;
    face->strike_index = -1;
    face->hinting = desc->hinting;
    const uint64_t previous_error_count = face->font.ctx->error_count;
    const qp_status status = load_face(face, desc);
    return qp_opentype_check_allocations(face, previous_error_count, status);
}
