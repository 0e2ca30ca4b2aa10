#include "shape/harfbuzz.h"

#include "font/color_glyph.h"
#include "shape/graphite.h"

#include <hb-aat.h>
#include <hb-ot.h>
#include <string.h>

static constexpr int FIRST_JAMO_VOWEL = 0x1160;
static constexpr int LAST_JAMO = 0x11ff;

hb_buffer_t *qp_harfbuzz_reset_buffer(const qp_shape_params *params)
{
    hb_buffer_t *buffer = ((qp_opentype_face *)params->font)->hb_buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_content_type(buffer, HB_BUFFER_CONTENT_TYPE_UNICODE);
    // Every property is set explicitly, because HarfBuzz would guess the language from the locale.
    hb_buffer_set_direction(buffer, params->rtl ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, hb_script_from_iso15924_tag(params->script));
    hb_buffer_set_language(buffer, params->options->language);
    return buffer;
}

qp_status qp_harfbuzz_create_plan(const qp_shape_params *params, const hb_feature_t *features,
                                  unsigned feature_count, hb_shape_plan_t **out)
{
    hb_font_t *font = ((qp_opentype_face *)params->font)->hb_font;
    hb_segment_properties_t properties;
    hb_buffer_get_segment_properties(qp_harfbuzz_reset_buffer(params), &properties);
    unsigned axis_count = 0;
    const int *coordinates = hb_font_get_var_coords_normalized(font, &axis_count);
    *out = hb_shape_plan_create_cached2(hb_font_get_face(font), &properties, features,
                                        feature_count, coordinates, axis_count, nullptr);
    return *out == hb_shape_plan_get_empty() ? qp_font_fail_no_memory(params->font) : QP_OK;
}

qp_status qp_harfbuzz_get_engine(const qp_shape_params *params, qp_shaping_engine *out)
{
    hb_shape_plan_t *plan = nullptr;
    QP_TRY(qp_harfbuzz_create_plan(params, params->options->features,
                                   params->options->feature_count, &plan));
    const char *name = hb_shape_plan_get_shaper(plan);
    *out = strcmp(name, "ot") == 0          ? QP_ENGINE_OPENTYPE
           : strcmp(name, "graphite2") == 0 ? QP_ENGINE_GRAPHITE
                                            : QP_ENGINE_OTHER;
    hb_shape_plan_destroy(plan);
    return QP_OK;
}

// Replaces a glyph that cannot be drawn by .notdef, and gives .notdef a visible advance.
static void substitute_notdef(qp_opentype_face *face, qp_shaped_glyph *glyph)
{
    if (face->has_unsupported_color && qp_opentype_is_undrawable(face, glyph->id))
        *glyph = (qp_shaped_glyph){QP_NOTDEF_GLYPH, glyph->cluster, face->notdef_advance, 0, 0};
    else if (glyph->id == QP_NOTDEF_GLYPH &&
             hb_font_get_glyph_h_advance(face->hb_font, glyph->id) != face->notdef_advance)
        glyph->advance = face->notdef_advance;
}

static qp_status append_buffer_glyphs(qp_opentype_face *face, qp_shaped_glyphs *out)
{
    const unsigned count = hb_buffer_get_length(face->hb_buffer);
    QP_TRY(qp_array_reserve(face->font.ctx, out, count));
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(face->hb_buffer, nullptr);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(face->hb_buffer, nullptr);
    for (unsigned i = 0; i < count; i++) {
        qp_shaped_glyph *glyph = &qp_array_push(out);
        *glyph = (qp_shaped_glyph){infos[i].codepoint, infos[i].cluster, positions[i].x_advance,
                                   positions[i].x_offset, positions[i].y_offset};
        substitute_notdef(face, glyph);
    }
    return QP_OK;
}

qp_status qp_harfbuzz_shape_input(const qp_shape_params *params, const qp_shape_input *input,
                                  qp_shaped_glyphs *out)
{
    qp_opentype_face *face = (qp_opentype_face *)params->font;
    qp_shaping_engine engine = QP_ENGINE_OPENTYPE;
    if (input->has_ignorables)
        QP_TRY(qp_harfbuzz_get_engine(params, &engine));
    const bool hides_ignorables = engine == QP_ENGINE_GRAPHITE;
    hb_buffer_t *buffer = qp_harfbuzz_reset_buffer(params);
    // Adding an empty range of a text makes the rest of that text the context.
    hb_buffer_add_codepoints(buffer, input->pre_context, input->pre_context_count,
                             (unsigned)input->pre_context_count, 0);
    for (size_t i = 0; i < input->char_count; i++)
        if (!hides_ignorables ||
            !qp_graphite_should_omit(face->hb_font, input->chars[i].code_point))
            hb_buffer_add(buffer, input->chars[i].code_point, input->chars[i].cluster);
    hb_buffer_add_codepoints(buffer, input->post_context, input->post_context_count, 0, 0);
    const uint64_t error_count = face->font.ctx->error_count;
    hb_shape(face->hb_font, buffer, params->options->features, params->options->feature_count);
    if (!hb_buffer_allocation_successful(buffer))
        return qp_font_fail_no_memory(&face->font);
    if (params->rtl)
        hb_buffer_reverse(buffer);
    const size_t first_glyph = out->count;
    QP_TRY(qp_opentype_check_allocations(face, error_count, append_buffer_glyphs(face, out)));
    return hides_ignorables
               ? qp_graphite_hide_ignorables(face->font.ctx, face->hb_font, input, first_glyph, out)
               : QP_OK;
}

// Adds to `code_points` the mirrored and composed forms that shaping can substitute before it maps
// code points to glyphs, and collects the marks in `marks`.
static void add_equivalents(hb_set_t *code_points, hb_set_t *marks)
{
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    for (unsigned previous_count = 0; previous_count != hb_set_get_population(code_points);) {
        previous_count = hb_set_get_population(code_points);
        for (hb_codepoint_t code_point = HB_SET_VALUE_INVALID;
             hb_set_next(code_points, &code_point);) {
            const hb_unicode_general_category_t category =
                hb_unicode_general_category(unicode, code_point);
            if (category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
                category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
                (code_point >= FIRST_JAMO_VOWEL && code_point <= LAST_JAMO))
                hb_set_add(marks, code_point);
            hb_set_add(code_points, hb_unicode_mirroring(unicode, code_point));
            hb_codepoint_t composed = 0;
            for (hb_codepoint_t mark = HB_SET_VALUE_INVALID; hb_set_next(marks, &mark);)
                if (hb_unicode_compose(unicode, code_point, mark, &composed))
                    hb_set_add(code_points, composed);
        }
    }
    if (!hb_set_is_empty(marks))
        hb_set_add(code_points, QP_DOTTED_CIRCLE);
}

// Shaping decomposes a character if a mark follows it, or if the font has no glyph for it.
static void add_decomposition(hb_set_t *code_points, hb_codepoint_t code_point)
{
    hb_codepoint_t component = 0;
    while (
        hb_unicode_decompose(hb_unicode_funcs_get_default(), code_point, &code_point, &component)) {
        hb_set_add(code_points, code_point);
        if (component)
            hb_set_add(code_points, component);
    }
}

static qp_status compute_closure(const qp_shape_params *params, const qp_shape_input *input,
                                 hb_set_t *code_points, hb_set_t *glyphs, qp_shaped_glyphs *out)
{
    // Shaping the input as it is yields the glyphs that a script-specific shaper inserts.
    const size_t first_glyph = out->count;
    QP_TRY(qp_harfbuzz_shape_input(params, input, out));

    for (size_t i = 0; i < input->char_count; i++)
        hb_set_add(code_points, input->chars[i].code_point);
    add_equivalents(code_points, glyphs); // `glyphs` holds the marks until it is cleared below.
    const bool has_marks = !hb_set_is_empty(glyphs);
    for (size_t i = 0; has_marks && i < input->char_count; i++)
        add_decomposition(code_points, input->chars[i].code_point);
    add_equivalents(code_points, glyphs);

    hb_buffer_t *buffer = qp_harfbuzz_reset_buffer(params);
    for (hb_codepoint_t code_point = HB_SET_VALUE_INVALID; hb_set_next(code_points, &code_point);)
        hb_buffer_add(buffer, code_point, 0);
    hb_set_clear(glyphs);
    while (out->count > first_glyph)
        hb_set_add(glyphs, out->items[--out->count].id);
    hb_ot_shape_glyphs_closure(((qp_opentype_face *)params->font)->hb_font, buffer,
                               params->options->features, params->options->feature_count, glyphs);
    if (!hb_set_allocation_successful(code_points) || !hb_set_allocation_successful(glyphs) ||
        !hb_buffer_allocation_successful(buffer))
        return qp_font_fail_no_memory(params->font);

    QP_TRY(qp_array_reserve(params->font->ctx, out, hb_set_get_population(glyphs)));
    for (hb_codepoint_t id = HB_SET_VALUE_INVALID; hb_set_next(glyphs, &id);)
        qp_array_push(out) = (qp_shaped_glyph){.id = id};
    return QP_OK;
}

static qp_status append_all_glyphs(qp_context *ctx, hb_face_t *hb_face, qp_shaped_glyphs *out)
{
    const unsigned glyph_count = hb_face_get_glyph_count(hb_face);
    QP_TRY(qp_array_reserve(ctx, out, glyph_count));
    for (unsigned id = 0; id < glyph_count; id++)
        qp_array_push(out) = (qp_shaped_glyph){.id = id};
    return QP_OK;
}

qp_status qp_harfbuzz_compute_closure(const qp_shape_params *params, const qp_shape_input *input,
                                      qp_shaped_glyphs *out)
{
    // HarfBuzz computes closures only from GSUB. Graphite and AAT rules may produce any glyph.
    hb_face_t *hb_face = hb_font_get_face(((qp_opentype_face *)params->font)->hb_font);
    qp_shaping_engine engine = QP_ENGINE_OPENTYPE;
    QP_TRY(qp_harfbuzz_get_engine(params, &engine));
    if (engine != QP_ENGINE_OPENTYPE || hb_aat_layout_has_substitution(hb_face))
        return append_all_glyphs(params->font->ctx, hb_face, out);

    hb_set_t *code_points = hb_set_create(), *glyphs = hb_set_create();
    const qp_status status = compute_closure(params, input, code_points, glyphs, out);
    hb_set_destroy(code_points);
    hb_set_destroy(glyphs);
    return status;
}
