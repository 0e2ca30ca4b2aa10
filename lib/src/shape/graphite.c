#include "shape/graphite.h"

#include <string.h>
#include <unicode/uchar.h>

// The Hangul fillers are default-ignorable too, but are letters that fonts give a width.
static bool is_invisible(uint32_t code_point)
{
    return u_hasBinaryProperty((UChar32)code_point, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) &&
           u_charType((UChar32)code_point) != U_OTHER_LETTER;
}

bool qp_graphite_should_omit(hb_font_t *font, uint32_t code_point)
{
    if (!is_invisible(code_point))
        return false;
    hb_codepoint_t glyph = 0;
    const bool affects_shaping = u_hasBinaryProperty((UChar32)code_point, UCHAR_JOIN_CONTROL) ||
                                 u_charType((UChar32)code_point) == U_NON_SPACING_MARK;
    return !affects_shaping || !hb_font_get_nominal_glyph(font, code_point, &glyph);
}

/// Replaces the nominal glyph of `character` by `space_glyph`, if the font's rules have left it in
/// the cluster that ends before `glyphs[end]`.
static void hide_nominal_glyph(hb_font_t *font, qp_input_char character, uint32_t space_glyph,
                               qp_shaped_glyph *glyphs, size_t end)
{
    hb_codepoint_t nominal_glyph = 0;
    hb_font_get_nominal_glyph(font, character.code_point, &nominal_glyph);
    for (size_t i = end; i > 0 && glyphs[i - 1].cluster == glyphs[end - 1].cluster; i--) {
        if (glyphs[i - 1].id == nominal_glyph && nominal_glyph != space_glyph) {
            glyphs[i - 1] = (qp_shaped_glyph){space_glyph, .cluster = glyphs[i - 1].cluster};
            return;
        }
    }
}

qp_status qp_graphite_hide_ignorables(qp_context *ctx, hb_font_t *font, const qp_shape_input *input,
                                      size_t first_glyph, qp_shaped_glyphs *out)
{
    hb_codepoint_t space_glyph = 0;
    if (!hb_font_get_nominal_glyph(font, ' ', &space_glyph))
        return QP_OK;
    // The glyphs move to the end of the reserved space, and are merged back with the new ones.
    QP_TRY(qp_array_reserve(ctx, out, input->char_count));
    qp_shaped_glyph *merged = out->items + first_glyph, *source = merged + input->char_count;
    const qp_shaped_glyph *source_end = source + (out->count - first_glyph);
    memmove(source, merged, (out->count - first_glyph) * sizeof *source);
    size_t merged_count = 0, first_omitted = 0;
    for (size_t i = 0; i <= input->char_count; i++) {
        const bool is_end = i == input->char_count;
        if (!is_end && qp_graphite_should_omit(font, input->chars[i].code_point))
            continue;
        // Omitted characters in the middle of a cluster, such as a ligature, become part of it.
        if (is_end || !merged_count ||
            (source < source_end && source->cluster == input->chars[i].cluster))
            for (; first_omitted < i; first_omitted++)
                merged[merged_count++] =
                    (qp_shaped_glyph){space_glyph, .cluster = input->chars[first_omitted].cluster};
        first_omitted = i + 1;
        while (source < source_end && (is_end || source->cluster <= input->chars[i].cluster))
            merged[merged_count++] = *source++;
        if (!is_end && is_invisible(input->chars[i].code_point))
            hide_nominal_glyph(font, input->chars[i], space_glyph, merged, merged_count);
    }
    out->count = first_glyph + merged_count;
    return QP_OK;
}
