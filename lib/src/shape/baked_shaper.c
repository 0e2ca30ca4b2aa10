#include "shape/baked_shaper.h"

#include "font/baked/baked_face.h"

#include <stdlib.h>

static constexpr int FIRST_MARK = 0x300;
static constexpr int MAX_COMPONENTS = 4;

static hb_unicode_general_category_t get_general_category(uint32_t code_point)
{
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), code_point);
}

static qp_shaped_glyph make_shaped_glyph(const qp_baked_face *face,
                                         const qp_bitmap_glyph *bitmap_glyph, uint32_t cluster)
{
    return (qp_shaped_glyph){QP_FIRST_BITMAP_GLYPH +
                                 (uint32_t)(bitmap_glyph - face->bitmap_font.glyphs.items),
                             cluster, .advance = bitmap_glyph->advance};
}

// Appends the base and the marks of `character`, if the font has all of them.
static bool append_decomposition(const qp_baked_face *face, qp_input_char character,
                                 qp_shaped_glyphs *out)
{
    const qp_bitmap_glyph *components[MAX_COMPONENTS];
    int count = 0;
    for (hb_codepoint_t code_point = character.code_point, mark = 0;
         !(components[count] = qp_baked_find_glyph(face, code_point));) {
        if (count + 1 == MAX_COMPONENTS ||
            !hb_unicode_decompose(hb_unicode_funcs_get_default(), code_point, &code_point, &mark))
            return false;
        if (!mark)
            continue;
        components[count] = qp_baked_find_glyph(face, mark);
        if (!components[count++])
            return false;
    }
    for (; count >= 0; count--)
        qp_array_push(out) = make_shaped_glyph(face, components[count], character.cluster);
    return true;
}

static void append_missing_char(const qp_baked_face *face, qp_input_char character,
                                qp_shaped_glyphs *out)
{
    qp_shaped_glyph glyph = {QP_BLANK_GLYPH, .cluster = character.cluster};
    if (get_general_category(character.code_point) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR) {
        glyph.advance = (int32_t)face->font.metrics.space_advance;
    } else if (!qp_is_ignorable_code_point(character.code_point)) {
        if (append_decomposition(face, character, out))
            return;
        glyph.id = QP_NOTDEF_GLYPH;
        glyph.advance = face->notdef_advance;
    }
    qp_array_push(out) = glyph;
}

// Composes the character at `*index` with as many following characters as the font has a
// precomposed glyph for, and advances `*index` past them.
static qp_input_char read_composed_char(const qp_baked_face *face, const qp_shape_input *input,
                                        size_t *index)
{
    qp_input_char composed = input->chars[(*index)++];
    hb_codepoint_t code_point = composed.code_point;
    for (size_t i = *index; i < input->char_count && input->chars[i].code_point >= FIRST_MARK;
         i++) {
        if (!hb_unicode_compose(hb_unicode_funcs_get_default(), code_point,
                                input->chars[i].code_point, &code_point))
            break;
        if (qp_baked_find_glyph(face, code_point)) {
            composed.code_point = code_point;
            *index = i + 1;
        }
    }
    return composed;
}

static bool is_kerning_enabled(const qp_shape_options *options)
{
    bool is_enabled = true;
    for (unsigned i = 0; i < options->feature_count; i++)
        if (options->features[i].tag == HB_TAG('k', 'e', 'r', 'n'))
            is_enabled = options->features[i].value;
    return is_enabled;
}

// A kerning pair is a glyph and its visual right neighbor. Zero-advance blanks are skipped.
static void apply_kerning(const qp_baked_face *face, bool rtl, qp_shaped_glyph *glyphs,
                          size_t count)
{
    const qp_bitmap_glyph *bitmap_glyphs = face->bitmap_font.glyphs.items;
    qp_shaped_glyph *previous = nullptr;
    for (qp_shaped_glyph *glyph = glyphs; glyph < glyphs + count; glyph++) {
        if (glyph->id < QP_FIRST_BITMAP_GLYPH) {
            previous = glyph->advance ? nullptr : previous;
            continue;
        }
        if (previous) {
            qp_shaped_glyph *left = rtl ? glyph : previous, *right = rtl ? previous : glyph;
            left->advance += qp_bitmap_font_get_kerning(
                &face->bitmap_font, &bitmap_glyphs[left->id - QP_FIRST_BITMAP_GLYPH],
                &bitmap_glyphs[right->id - QP_FIRST_BITMAP_GLYPH]);
        }
        previous = glyph;
    }
}

static uint32_t get_mirrored_code_point(const qp_baked_face *face, uint32_t code_point)
{
    const uint32_t mirror = hb_unicode_mirroring(hb_unicode_funcs_get_default(), code_point);
    return qp_baked_find_glyph(face, mirror) ? mirror : code_point;
}

// Marks and joiners stay in the cluster of their base, so that letter spacing cannot separate them.
static bool extends_cluster(uint32_t code_point)
{
    constexpr int ZERO_WIDTH_JOINER = 0x200d;
    if (code_point < FIRST_MARK)
        return false;
    const hb_unicode_general_category_t category = get_general_category(code_point);
    return code_point == ZERO_WIDTH_JOINER ||
           category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

static qp_status append_char(const qp_baked_face *face, qp_input_char character,
                             qp_shaped_glyphs *out)
{
    QP_TRY(qp_array_reserve(face->font.ctx, out, MAX_COMPONENTS));
    const qp_bitmap_glyph *bitmap_glyph = qp_baked_find_glyph(face, character.code_point);
    if (bitmap_glyph)
        qp_array_push(out) = make_shaped_glyph(face, bitmap_glyph, character.cluster);
    else
        append_missing_char(face, character, out);
    return QP_OK;
}

qp_status qp_baked_shape_input(const qp_shape_params *params, const qp_shape_input *input,
                               qp_shaped_glyphs *out)
{
    const qp_baked_face *face = (qp_baked_face *)params->font;
    const size_t first_glyph = out->count;
    for (size_t index = 0; index < input->char_count;) {
        qp_input_char character = read_composed_char(face, input, &index);
        if (params->rtl)
            character.code_point = get_mirrored_code_point(face, character.code_point);
        if (out->count > first_glyph && extends_cluster(character.code_point))
            character.cluster = qp_array_last(out).cluster;
        QP_TRY(append_char(face, character, out));
    }
    if (out->count > first_glyph && face->bitmap_font.kerning_pairs.count &&
        is_kerning_enabled(params->options))
        apply_kerning(face, params->rtl, out->items + first_glyph, out->count - first_glyph);
    return QP_OK;
}

static int compare_code_points(const void *key, const void *character)
{
    const uint32_t a = *(const uint32_t *)key, b = ((const qp_input_char *)character)->code_point;
    return (a > b) - (a < b);
}

// Returns whether `code_point` decomposes to a base in `input`, which is sorted by code point.
static bool can_compose(const qp_shape_input *input, hb_codepoint_t code_point)
{
    for (hb_codepoint_t mark = 0;
         hb_unicode_decompose(hb_unicode_funcs_get_default(), code_point, &code_point, &mark) &&
         mark;)
        if (bsearch(&code_point, input->chars, input->char_count, sizeof(qp_input_char),
                    compare_code_points))
            return true;
    return false;
}

qp_status qp_baked_compute_closure(const qp_shape_params *params, const qp_shape_input *input,
                                   qp_shaped_glyphs *out)
{
    const qp_baked_face *face = (qp_baked_face *)params->font;
    bool may_compose = false;
    for (size_t i = 0; i < input->char_count; i++) {
        const uint32_t code_point = input->chars[i].code_point;
        QP_TRY(append_char(face, (qp_input_char){code_point, 0}, out));
        QP_TRY(
            append_char(face, (qp_input_char){get_mirrored_code_point(face, code_point), 0}, out));
        may_compose |= code_point >= FIRST_MARK;
    }
    for (size_t i = 0; may_compose && i < face->bitmap_font.glyphs.count; i++) {
        const uint32_t code_point = face->bitmap_font.glyphs.items[i].code_point;
        if (code_point != QP_NOTDEF_CODE_POINT && can_compose(input, code_point))
            QP_TRY(append_char(face, (qp_input_char){code_point, 0}, out));
    }
    return QP_OK;
}
