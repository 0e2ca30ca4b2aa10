#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

#include "font/legacy_format.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include FT_FONT_FORMATS_H

// HarfBuzz reads only OpenType, so these callbacks supply the glyphs of legacy formats from
// FreeType. Their unit is the outlines' font unit, or 1/64 pixel of the only strike.

static hb_bool_t get_legacy_glyph(hb_font_t *, void *ft_face, hb_codepoint_t code_point,
                                  hb_codepoint_t *glyph_id, void *)
{
    *glyph_id = FT_Get_Char_Index(ft_face, code_point);
    return *glyph_id != QP_NOTDEF_GLYPH;
}

static FT_Glyph_Metrics load_legacy_metrics(FT_Face ft_face, hb_codepoint_t glyph_id)
{
    const FT_Int32 flags = FT_IS_SCALABLE(ft_face) ? FT_LOAD_NO_SCALE : FT_LOAD_DEFAULT;
    return FT_Load_Glyph(ft_face, glyph_id, flags) ? (FT_Glyph_Metrics){} : ft_face->glyph->metrics;
}

static hb_position_t get_legacy_advance(hb_font_t *, void *ft_face, hb_codepoint_t glyph_id, void *)
{
    return (hb_position_t)load_legacy_metrics(ft_face, glyph_id).horiAdvance;
}

static hb_bool_t get_legacy_extents(hb_font_t *, void *ft_face, hb_codepoint_t glyph_id,
                                    hb_glyph_extents_t *out, void *)
{
    const FT_Glyph_Metrics metrics = load_legacy_metrics(ft_face, glyph_id);
    *out = (hb_glyph_extents_t){(int)metrics.horiBearingX, (int)metrics.horiBearingY,
                                (int)metrics.width, (int)-metrics.height};
    return true;
}

static hb_position_t get_legacy_kerning(hb_font_t *, void *ft_face, hb_codepoint_t left_id,
                                        hb_codepoint_t right_id, void *)
{
    FT_Vector kerning = {};
    FT_Get_Kerning(ft_face, left_id, right_id, FT_KERNING_UNSCALED, &kerning);
    return (hb_position_t)kerning.x;
}

static void install_legacy_callbacks(qp_opentype_face *face)
{
    FT_Face ft_face = face->ft_face;
    const int units_per_em = FT_IS_SCALABLE(ft_face)
                                 ? ft_face->units_per_EM
                                 : (int)qp_get_strike_size_26_6(ft_face->available_sizes);
    hb_font_funcs_t *callbacks = hb_font_funcs_create();
    hb_font_funcs_set_nominal_glyph_func(callbacks, get_legacy_glyph, nullptr, nullptr);
    hb_font_funcs_set_glyph_h_advance_func(callbacks, get_legacy_advance, nullptr, nullptr);
    hb_font_funcs_set_glyph_extents_func(callbacks, get_legacy_extents, nullptr, nullptr);
    if (FT_HAS_KERNING(ft_face))
        hb_font_funcs_set_glyph_h_kerning_func(callbacks, get_legacy_kerning, nullptr, nullptr);
    hb_font_set_funcs(face->hb_font, callbacks, ft_face, nullptr);
    hb_font_funcs_destroy(callbacks);
    hb_font_set_scale(face->hb_font, units_per_em, units_per_em);
}

static qp_status attach_metrics_file(qp_opentype_face *face, const char *font_path)
{
    static const char *const EXTENSIONS[] = {"afm", "AFM", "pfm", "PFM"};
    const char *dot = strrchr(font_path, '.');
    const size_t stem_length =
        dot && !strchr(dot, '/') ? (size_t)(dot - font_path) : strlen(font_path);
    for (size_t i = 0; i < sizeof EXTENSIONS / sizeof *EXTENSIONS; i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s.%s", (int)stem_length, font_path, EXTENSIONS[i]);
        struct stat file_info;
        if (stat(path, &file_info) != 0 || !S_ISREG(file_info.st_mode))
            continue;
        const FT_Error error = FT_Attach_File(face->ft_face, path);
        return error
                   ? qp_fail(face->font.ctx, QP_ERR_FONT, "%s: cannot load the font's metrics: %s",
                             path, qp_freetype_get_error_string(error))
                   : QP_OK;
    }
    return QP_OK;
}

qp_status qp_opentype_open_legacy_format(qp_opentype_face *face, const char *path)
{
    if (path && strcmp(FT_Get_Font_Format(face->ft_face), "Type 1") == 0)
        QP_TRY(attach_metrics_file(face, path));
    install_legacy_callbacks(face);
    face->has_legacy_kerning = FT_HAS_KERNING(face->ft_face);
    return QP_OK;
}
