#include "shape/harfbuzz_probe.h"

#include "font/opentype_face.h"
#include "shape/harfbuzz.h"

#include <hb-aat.h>
#include <hb-ot.h>
#include <string.h>

static bool has_rand_feature(hb_face_t *hb_face)
{
    hb_tag_t tag = 0;
    for (unsigned i = 0, tag_count = 1; tag_count; i++) {
        hb_ot_layout_table_get_feature_tags(hb_face, HB_OT_TAG_GSUB, i, &tag_count, &tag);
        if (tag_count && tag == HB_TAG('r', 'a', 'n', 'd'))
            return true;
    }
    return false;
}

// Sets `out` to the indices of the lookups of the table `tag` that apply under `params`.
static qp_status collect_lookups(const qp_shape_params *params, hb_tag_t tag, bool disable_kerning,
                                 hb_set_t *out)
{
    hb_feature_t features[QP_IMPLICIT_FEATURE_COUNT + QP_MAX_FEATURES + 1];
    const unsigned count = params->options->feature_count;
    memcpy(features, params->options->features, count * sizeof *features);
    features[count] = (hb_feature_t){HB_TAG('k', 'e', 'r', 'n'), 0, 0, HB_FEATURE_GLOBAL_END};
    hb_shape_plan_t *plan = nullptr;
    QP_TRY(qp_harfbuzz_create_plan(params, features, count + disable_kerning, &plan));
    hb_set_clear(out);
    hb_ot_shape_plan_collect_lookups(plan, tag, out);
    hb_shape_plan_destroy(plan);
    return hb_set_allocation_successful(out) ? QP_OK : qp_font_fail_no_memory(params->font);
}

static qp_status read_tables(const qp_shape_params *params, hb_face_t *hb_face,
                             hb_set_t *lookup_indices, qp_ot_lookups *lookups)
{
    qp_shaping_engine engine = QP_ENGINE_OPENTYPE;
    QP_TRY(qp_harfbuzz_get_engine(params, &engine));
    // The AAT tables and the AAT version of "kern" are not read.
    hb_blob_t *kern = hb_face_reference_table(hb_face, HB_TAG('k', 'e', 'r', 'n'));
    const bool has_kern = hb_blob_get_length(kern) >= 2;
    lookups->is_incomplete =
        engine != QP_ENGINE_OPENTYPE ||
        (has_kern && memcmp(hb_blob_get_data(kern, nullptr), "\0\0", 2) != 0) ||
        hb_aat_layout_has_substitution(hb_face) || hb_aat_layout_has_positioning(hb_face) ||
        hb_aat_layout_has_tracking(hb_face) || has_rand_feature(hb_face);
    hb_blob_destroy(kern);
    if (lookups->is_incomplete)
        return QP_OK;

    const hb_tag_t tags[] = {HB_OT_TAG_GSUB, HB_OT_TAG_GPOS};
    for (int i = 0; i < 2; i++) {
        QP_TRY(collect_lookups(params, tags[i], false, lookup_indices));
        if (tags[i] == HB_OT_TAG_GSUB)
            lookups->gsub_lookup_count = hb_set_get_population(lookup_indices);
        QP_TRY(
            qp_ot_lookups_read_table(params->font->ctx, hb_face, tags[i], lookup_indices, lookups));
    }
    if (!has_kern)
        return QP_OK;
    // HarfBuzz falls back to the legacy "kern" table if GPOS has no kerning. For Hebrew, it ignores
    // a GPOS table that does not list the script.
    const unsigned count_with_kerning = hb_set_get_population(lookup_indices);
    QP_TRY(collect_lookups(params, HB_OT_TAG_GPOS, true, lookup_indices));
    lookups->uses_legacy_kern = hb_set_get_population(lookup_indices) == count_with_kerning ||
                                (params->script == HB_SCRIPT_HEBREW &&
                                 !hb_ot_layout_table_find_script(
                                     hb_face, HB_OT_TAG_GPOS, HB_TAG('h', 'e', 'b', 'r'), nullptr));
    return QP_OK;
}

qp_status qp_harfbuzz_read_lookups(const qp_shape_params *params, bool splits_at_spaces,
                                   qp_ot_lookups *lookups)
{
    hb_font_t *font = ((qp_opentype_face *)params->font)->hb_font;
    if (splits_at_spaces)
        hb_font_get_nominal_glyph(font, ' ', &lookups->separator);
    hb_set_t *lookup_indices = hb_set_create();
    const qp_status status = read_tables(params, hb_font_get_face(font), lookup_indices, lookups);
    hb_set_destroy(lookup_indices);
    return status;
}

static void add_candidate(qp_glyph_candidates *candidates, uint32_t glyph)
{
    for (int i = 0; i < candidates->count; i++)
        if (candidates->glyphs[i] == glyph)
            return;
    if (candidates->count == QP_MAX_GLYPH_CANDIDATES || glyph > UINT16_MAX)
        candidates->matches_any = true;
    else
        candidates->glyphs[candidates->count++] = (uint16_t)glyph;
}

static bool is_mark(hb_font_t *font, uint32_t glyph)
{
    return hb_ot_layout_get_glyph_class(hb_font_get_face(font), glyph) ==
           HB_OT_LAYOUT_GLYPH_CLASS_MARK;
}

bool qp_harfbuzz_get_nominal_glyph(qp_font *font, const qp_ot_lookups *lookups, uint32_t code_point,
                                   qp_shaped_glyph *out)
{
    const qp_opentype_face *face = (qp_opentype_face *)font;
    hb_codepoint_t glyph = QP_NOTDEF_GLYPH;
    if (face->has_unsupported_color ||
        !hb_font_get_nominal_glyph(face->hb_font, code_point, &glyph) || glyph == QP_NOTDEF_GLYPH ||
        qp_bitset_has_glyph(lookups->modified_glyphs, glyph) || is_mark(face->hb_font, glyph))
        return false;
    *out = (qp_shaped_glyph){.id = glyph,
                             .advance = hb_font_get_glyph_h_advance(face->hb_font, glyph)};
    return true;
}

// Adds the glyphs in `buffer` to the candidates of `context`. Rules can skip marks, so
// `context->last` covers the last cluster that has a base, and everything after it.
static void record_candidates(qp_boundary_context *context, hb_buffer_t *buffer, hb_font_t *font)
{
    unsigned count = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    context->has_multiple_glyphs |= count > 1;
    for (unsigned i = 0; i < count; i++)
        add_candidate(&context->all, infos[i].codepoint);
    if (!count || infos[0].cluster || is_mark(font, infos[0].codepoint)) {
        context->joins_previous = context->last.matches_any = true;
        return;
    }
    add_candidate(&context->first, infos[0].codepoint);
    unsigned base = count - 1;
    while (is_mark(font, infos[base].codepoint))
        base--;
    for (unsigned i = 0; i < count; i++)
        if (infos[i].cluster >= infos[base].cluster)
            add_candidate(&context->last, infos[i].codepoint);
}

/// Observes the glyphs between lookups, which HarfBuzz exposes only to a callback for debug
/// messages. Their text is not part of its API, so the observations are counted.
typedef struct lookup_observer {
    qp_boundary_context *context;
    unsigned gsub_lookup_count; ///< The number of substitution lookups seen to start.
} lookup_observer;

static hb_bool_t handle_shaping_message(hb_buffer_t *buffer, hb_font_t *font, const char *message,
                                        void *user_data)
{
    static const char prefix[] = "start lookup";
    lookup_observer *observer = user_data;
    if (strncmp(message, prefix, sizeof prefix - 1) == 0) {
        record_candidates(observer->context, buffer, font);
        // The buffer gets its positions after the last substitution.
        observer->gsub_lookup_count += !hb_buffer_has_positions(buffer);
    }
    return true;
}

// HarfBuzz inserts a dotted circle into a broken syllable, except when the previous broken syllable
// lies a multiple of 15 syllables earlier. A dotted circle therefore makes a segment nonlocal.
static bool has_dotted_circle(hb_font_t *font, const qp_shaped_glyphs *glyphs, size_t first)
{
    hb_codepoint_t circle = QP_NOTDEF_GLYPH;
    if (!hb_font_get_nominal_glyph(font, QP_DOTTED_CIRCLE, &circle))
        return false;
    while (first < glyphs->count && glyphs->items[first].id != circle)
        first++;
    return first < glyphs->count;
}

qp_status qp_harfbuzz_probe_segment(const qp_shape_params *params, const qp_ot_lookups *lookups,
                                    const qp_shape_input *input, qp_shaped_glyphs *out,
                                    qp_boundary_context *context)
{
    qp_opentype_face *face = (qp_opentype_face *)params->font;
    const size_t first = out->count;
    *context = (qp_boundary_context){};
    lookup_observer observer = {.context = context};
    // The message callback is slow, and only substitution rules can match intermediate glyphs.
    if (lookups->has_gsub_rules)
        hb_buffer_set_message_func(face->hb_buffer, handle_shaping_message, &observer, nullptr);
    const qp_status status = qp_harfbuzz_shape_input(params, input, out);
    hb_buffer_set_message_func(face->hb_buffer, nullptr, nullptr, nullptr);
    record_candidates(context, face->hb_buffer, face->hb_font);
    const bool has_missed_lookups =
        lookups->has_gsub_rules && observer.gsub_lookup_count < lookups->gsub_lookup_count;
    context->is_nonlocal = has_missed_lookups || has_dotted_circle(face->hb_font, out, first);
    return status;
}
