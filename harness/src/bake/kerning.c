#include "bake/kerning.h"

#include <hb-ft.h>
#include <hb-ot.h>
#include <math.h>
#include <string.h>

/// Rules out most pairs, because shaping all pairs of a large font would take minutes.
typedef struct pair_filter {
    FT_Library library;
    FT_Face kern_face;     ///< The face if FreeType can read its `kern` table, or NULL.
    hb_set_t *gpos_glyphs; ///< The glyphs that the kerning lookups of GPOS refer to.
    bool accepts_all;      ///< The font may have kerning in a form that the filter cannot read.
} pair_filter;

typedef struct candidate {
    const qh_baked_glyph *glyph;
    bool is_in_gpos;
} candidate;

static bool has_table(hb_face_t *face, const char *tag)
{
    hb_blob_t *table = hb_face_reference_table(face, hb_tag_from_string(tag, -1));
    const bool is_present = hb_blob_get_length(table) > 0;
    hb_blob_destroy(table);
    return is_present;
}

static void collect_gpos_glyphs(hb_face_t *face, hb_set_t *glyphs)
{
    const hb_tag_t features[] = {hb_tag_from_string("kern", -1), hb_tag_from_string("dist", -1), 0};
    hb_set_t *lookups = hb_set_create();
    hb_ot_layout_collect_lookups(face, HB_OT_TAG_GPOS, nullptr, nullptr, features, lookups);
    for (hb_codepoint_t lookup = HB_SET_VALUE_INVALID; hb_set_next(lookups, &lookup);)
        hb_ot_layout_lookup_collect_glyphs(face, HB_OT_TAG_GPOS, lookup, glyphs, glyphs, glyphs,
                                           nullptr);
    hb_set_destroy(lookups);
}

static pair_filter create_filter(const char *path, int face_index)
{
    pair_filter filter = {.gpos_glyphs = hb_set_create(), .accepts_all = true};
    FT_Face ft_face = nullptr;
    if (FT_Init_FreeType(&filter.library))
        qh_exit_out_of_memory();
    if (FT_New_Face(filter.library, path, face_index, &ft_face)) // The source is a baked font.
        return filter;
    if (!FT_IS_SFNT(ft_face)) { // Type 1 has kerning, and bitmap formats have none.
        filter.accepts_all = FT_IS_SCALABLE(ft_face);
        return filter;
    }
    hb_face_t *face = hb_ft_face_create(ft_face, nullptr);
    collect_gpos_glyphs(face, filter.gpos_glyphs);
    filter.kern_face = FT_HAS_KERNING(ft_face) ? ft_face : nullptr;
    filter.accepts_all = has_table(face, "kerx") || has_table(face, "Silf") ||
                         (has_table(face, "kern") && !filter.kern_face);
    hb_face_destroy(face);
    return filter;
}

static bool may_be_kerned(const pair_filter *filter, const candidate *first,
                          const candidate *second)
{
    // A second glyph that GPOS does not name is in class 0, which can be kerned too.
    if (first->is_in_gpos || filter->accepts_all)
        return true;
    FT_Vector amount = {};
    if (filter->kern_face)
        FT_Get_Kerning(filter->kern_face, first->glyph->glyph_id, second->glyph->glyph_id,
                       FT_KERNING_UNSCALED, &amount);
    return amount.x != 0;
}

static bool measure_pair(qh_baked_font *font, const qh_baked_glyph *first,
                         const qh_baked_glyph *second, qh_error *error)
{
    char utf8[2 * sizeof first->utf8];
    stpcpy(stpcpy(utf8, first->utf8), second->utf8);
    const qp_layout_view *view = qh_baked_font_lay_out_text(font, utf8, error);
    if (!view)
        return false;
    if (view->glyph_count != 2)
        return true;
    // Pairs are stored in visual order, which is reversed in right-to-left text.
    const qp_glyph *glyphs = view->glyphs;
    const bool is_reversed = glyphs[0].id != first->glyph_id;
    const qh_baked_glyph *left = is_reversed ? second : first,
                         *right = is_reversed ? first : second;
    const int amount_px = (int)lroundf(glyphs[1].x - glyphs[0].x - left->advance_px);
    if (!amount_px || glyphs[0].id != left->glyph_id || glyphs[1].id != right->glyph_id)
        return true;
    if (font->kerning_pairs.count == QP_MAX_BAKED_PAIRS)
        return qh_fail(error, "the kerning pairs exceed the limit of %d; bake fewer characters",
                       QP_MAX_BAKED_PAIRS);
    *qh_array_push(&font->kerning_pairs) =
        (qh_kerning_pair){left->code_point, right->code_point, amount_px};
    return true;
}

bool qh_baked_font_compute_kerning(qh_baked_font *font, const char *path, int face_index,
                                   qh_error *error)
{
    const pair_filter filter = create_filter(path, face_index);
    candidate *candidates = qh_alloc(font->glyphs.count, sizeof *candidates);
    size_t count = 0;
    for (size_t i = 0; i < font->glyphs.count; i++) {
        const qh_baked_glyph *glyph = &font->glyphs.items[i];
        const hb_script_t script =
            hb_unicode_script(hb_unicode_funcs_get_default(), glyph->code_point);
        const bool is_in_gpos = hb_set_has(filter.gpos_glyphs, glyph->glyph_id);
        // Han and Hangul have thousands of glyphs, which only GPOS kerns.
        if (glyph->advance_px > 0 &&
            (is_in_gpos || (script != HB_SCRIPT_HAN && script != HB_SCRIPT_HANGUL)))
            candidates[count++] = (candidate){glyph, is_in_gpos};
    }
    bool ok = true;
    for (const candidate *first = candidates; ok && first < candidates + count; first++)
        for (const candidate *second = candidates; ok && second < candidates + count; second++)
            if (may_be_kerned(&filter, first, second))
                ok = measure_pair(font, first->glyph, second->glyph, error);
    free(candidates);
    hb_set_destroy(filter.gpos_glyphs);
    FT_Done_FreeType(filter.library);
    return ok;
}
