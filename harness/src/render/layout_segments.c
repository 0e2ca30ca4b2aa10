#include "render/layout_segments.h"

#include "support/image/image.h"

#include <hb.h>

static constexpr hb_codepoint_t SOFT_HYPHEN = 0xAD;
static constexpr hb_codepoint_t FULL_BLOCK = 0x2588;
static constexpr hb_codepoint_t FIRST_BOX_DRAWING = 0x2500;
static constexpr hb_codepoint_t LAST_BLOCK_ELEMENT = 0x259F;
static constexpr hb_codepoint_t FIRST_CJK_CODE_POINT = 0x2E80;
static constexpr hb_codepoint_t OBJECT_REPLACEMENT = 0xFFFC;
static constexpr hb_codepoint_t INVALID_BYTE = 0x110000;

typedef struct segmenter {
    const qh_segmentation_desc *desc;
    qh_layout_segments *segments;
    hb_codepoint_t *code_points; ///< The index is the byte offset at which a character starts.
    bool can_extend;             ///< The next cluster may be appended to the last segment.
    bool follows_cursive_letter;
    /// A renderer infers the direction from the letters. This flag is set if the current run is
    /// right-to-left, but its segments may have no letter that shows it.
    bool is_direction_hidden;
    double pen_x;
    qh_error *reason;
} segmenter;

static hb_codepoint_t *decode_text(const char *utf8, int byte_count)
{
    hb_codepoint_t *code_points = qh_alloc((size_t)byte_count + 1, sizeof *code_points);
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_set_replacement_codepoint(buffer, INVALID_BYTE);
    hb_buffer_add_utf8(buffer, utf8, byte_count, 0, byte_count);
    if (!hb_buffer_allocation_successful(buffer))
        qh_exit_out_of_memory();
    unsigned count = 0;
    const hb_glyph_info_t *characters = hb_buffer_get_glyph_infos(buffer, &count);
    for (unsigned i = 0; i < count; i++)
        code_points[characters[i].cluster] = characters[i].codepoint;
    hb_buffer_destroy(buffer);
    return code_points;
}

typedef enum script_class {
    SCRIPT_SIMPLE,  ///< One glyph for each character, from left to right, is legible.
    SCRIPT_COMPLEX, ///< The script needs shaping.
    SCRIPT_CURSIVE, ///< The script needs shaping, and its clusters cannot be drawn separately.
} script_class;

static script_class classify_script(hb_codepoint_t code_point)
{
    switch (hb_unicode_script(hb_unicode_funcs_get_default(), code_point)) {
    case HB_SCRIPT_COMMON:
    case HB_SCRIPT_INHERITED:
    case HB_SCRIPT_UNKNOWN:
    case HB_SCRIPT_LATIN:
    case HB_SCRIPT_GREEK:
    case HB_SCRIPT_COPTIC:
    case HB_SCRIPT_CYRILLIC:
    case HB_SCRIPT_ARMENIAN:
    case HB_SCRIPT_GEORGIAN:
    case HB_SCRIPT_ETHIOPIC:
    case HB_SCRIPT_CHEROKEE:
    case HB_SCRIPT_CANADIAN_SYLLABICS:
    case HB_SCRIPT_OGHAM:
    case HB_SCRIPT_RUNIC:
    case HB_SCRIPT_TIFINAGH:
    case HB_SCRIPT_OLD_ITALIC:
    case HB_SCRIPT_BRAILLE:
    case HB_SCRIPT_HAN:
    case HB_SCRIPT_HIRAGANA:
    case HB_SCRIPT_KATAKANA:
    case HB_SCRIPT_BOPOMOFO:
    case HB_SCRIPT_HANGUL:
    case HB_SCRIPT_YI:
        return SCRIPT_SIMPLE;
    case HB_SCRIPT_ARABIC:
    case HB_SCRIPT_SYRIAC:
    case HB_SCRIPT_NKO:
    case HB_SCRIPT_MONGOLIAN:
        return SCRIPT_CURSIVE;
    default:
        return SCRIPT_COMPLEX;
    }
}

// Invalid bytes and characters that the font lacks need no feature: any renderer may receive them.
static bool check_features(const segmenter *state, const qh_layout_segment *cluster)
{
    const qh_segmentation_desc *desc = state->desc;
    const size_t start = (size_t)(cluster->utf8 - desc->text->utf8);
    if (desc->layout->glyphs[cluster->run.first_glyph].id == 0)
        return true;
    for (size_t i = start; i < start + cluster->byte_count; i++) {
        const hb_codepoint_t code_point = state->code_points[i];
        if (code_point < 0x80 || code_point == INVALID_BYTE)
            continue;
        const script_class script = classify_script(code_point);
        const uint32_t required =
            QP_ADAPTER_UNICODE | (script == SCRIPT_SIMPLE ? 0U : QP_ADAPTER_SHAPING);
        if (!qh_adapter_has_features(desc->adapter, required))
            return qh_fail(state->reason, "U+%04X needs %s, which %s does not declare", code_point,
                           qh_adapter_get_feature_name(required & ~desc->adapter->api.features),
                           desc->adapter->name);
    }
    return true;
}

static bool has_same_style(const qp_run *a, const qp_run *b)
{
    return a->font == b->font && a->size_px == b->size_px && a->level == b->level &&
           a->has_color == b->has_color && qh_is_same_color(a->color, b->color);
}

// Returns whether the layout adds space after `code_point`, which a renderer would not.
static bool is_followed_by_extra_space(const qp_text *text, hb_codepoint_t code_point)
{
    if (text->cell_width_px != 0)
        return true;
    if (text->letter_spacing_px != 0 && classify_script(code_point) != SCRIPT_CURSIVE)
        return true;
    return text->align == QP_ALIGN_JUSTIFY &&
           (code_point >= FIRST_CJK_CODE_POINT ||
            hb_unicode_general_category(hb_unicode_funcs_get_default(), code_point) ==
                HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR);
}

static void add_separate_segment(segmenter *state, qh_layout_segment segment, qh_segment_kind kind,
                                 const char *utf8)
{
    segment.kind = kind;
    segment.utf8 = utf8;
    segment.byte_count = strlen(utf8);
    *qh_array_push(state->segments) = segment;
    state->can_extend = false;
}

static bool can_append_cluster(const segmenter *state, const qh_layout_segment *cluster)
{
    const qh_layout_segments *segments = state->segments;
    return state->can_extend &&
           has_same_style(&segments->items[segments->count - 1].run, &cluster->run);
}

// Every character with a mirror image is in the Basic Multilingual Plane.
static void mirror_character(qh_layout_segment *cluster, hb_codepoint_t code_point)
{
    const hb_codepoint_t mirrored =
        hb_unicode_mirroring(hb_unicode_funcs_get_default(), code_point);
    if (mirrored == code_point)
        return;
    const int continuation_count = (mirrored >= 0x80) + (mirrored >= 0x800);
    static const uint8_t lead_bits[] = {0, 0xC0, 0xE0};
    char *out = cluster->mirrored_utf8;
    *out++ = (char)(lead_bits[continuation_count] | mirrored >> 6 * continuation_count);
    for (int i = continuation_count - 1; i >= 0; i--)
        *out++ = (char)(0x80 | (mirrored >> 6 * i & 0x3F));
}

static void append_cluster(segmenter *state, const qh_layout_segment *cluster)
{
    qh_layout_segments *segments = state->segments;
    if (!can_append_cluster(state, cluster)) {
        *qh_array_push(segments) = *cluster;
        return;
    }
    qh_layout_segment *last = &segments->items[segments->count - 1];
    // In a right-to-left run, each cluster precedes the previous one in the text.
    last->utf8 = cluster->utf8 < last->utf8 ? cluster->utf8 : last->utf8;
    last->byte_count += cluster->byte_count;
    last->advance += cluster->advance;
}

static bool add_text_cluster(segmenter *state, qh_layout_segment cluster, hb_codepoint_t code_point)
{
    if (!check_features(state, &cluster))
        return false;
    if (state->follows_cursive_letter && classify_script(code_point) == SCRIPT_CURSIVE &&
        !can_append_cluster(state, &cluster))
        return qh_fail(state->reason, "the adapter interface cannot join letters across a change "
                                      "of style or along a path, or in cells");
    if (state->is_direction_hidden) {
        mirror_character(&cluster, code_point);
        state->can_extend = false;
    }
    append_cluster(state, &cluster);
    state->can_extend = !state->desc->per_cluster && !state->is_direction_hidden &&
                        !is_followed_by_extra_space(state->desc->text, code_point);
    return true;
}

// Renderers disagree on whether a space at the left end of right-to-left text lies inside the line,
// so such a space is not passed on.
static bool is_blank(const segmenter *state, const qh_layout_segment *cluster,
                     hb_codepoint_t code_point)
{
    // In cells, the layout's decorations draw the box-drawing characters.
    if (state->desc->text->cell_width_px != 0 &&
        (code_point == ' ' ||
         (code_point >= FIRST_BOX_DRAWING && code_point <= LAST_BLOCK_ELEMENT)))
        return true;
    if (code_point == ' ')
        return cluster->run.level % 2 && !can_append_cluster(state, cluster);
    if (code_point == OBJECT_REPLACEMENT)
        return state->desc->layout->inline_box_count > 0;
    return code_point == SOFT_HYPHEN || code_point == '\t' || code_point == '\0';
}

static bool add_cluster(segmenter *state, const qh_layout_segment *cluster)
{
    const qh_segmentation_desc *desc = state->desc;
    const bool has_unicode = qh_adapter_has_features(desc->adapter, QP_ADAPTER_UNICODE);
    const hb_codepoint_t code_point = state->code_points[cluster->utf8 - desc->text->utf8];
    if (cluster->run.start == cluster->run.end)
        add_separate_segment(state, *cluster, QH_SEGMENT_TEXT,
                             has_unicode && cluster->run.glyph_count == 1 ? "…" : "...");
    else if (code_point == SOFT_HYPHEN && cluster->advance > 0)
        add_separate_segment(state, *cluster, QH_SEGMENT_TEXT, "-");
    else if (is_blank(state, cluster, code_point))
        add_separate_segment(state, *cluster, QH_SEGMENT_BLANK, "");
    else if (code_point == FULL_BLOCK && !has_unicode)
        add_separate_segment(state, *cluster, QH_SEGMENT_BLOCK, "");
    else if (!add_text_cluster(state, *cluster, code_point))
        return false;
    state->follows_cursive_letter =
        cluster->byte_count && classify_script(code_point) == SCRIPT_CURSIVE;
    return true;
}

static bool has_complex_script(const segmenter *state, const qp_run *run)
{
    for (uint32_t i = run->start; i < run->end; i++)
        if (classify_script(state->code_points[i]) != SCRIPT_SIMPLE)
            return true;
    return false;
}

static bool add_run(segmenter *state, const qp_line *line, const qp_run *run)
{
    state->is_direction_hidden =
        run->level % 2 && (state->desc->per_cluster || !has_complex_script(state, run));
    const qp_glyph *glyphs = state->desc->layout->glyphs;
    const uint32_t end_glyph = run->first_glyph + run->glyph_count;
    for (uint32_t first = run->first_glyph, next = first; first < end_glyph; first = next) {
        qh_layout_segment cluster = {.line = line, .run = *run, .x = state->pen_x};
        cluster.run.first_glyph = first;
        for (; next < end_glyph && glyphs[next].cluster == glyphs[first].cluster; next++)
            cluster.advance += glyphs[next].advance;
        uint32_t end = next < end_glyph ? glyphs[next].cluster : run->end;
        if (run->level % 2)
            end = first > run->first_glyph ? glyphs[first - 1].cluster : run->end;
        cluster.utf8 = state->desc->text->utf8 + glyphs[first].cluster;
        cluster.byte_count = end - glyphs[first].cluster;
        state->pen_x += cluster.advance;
        if (state->desc->text->cell_width_px != 0) // The cluster is centered in its cells.
            cluster.x = glyphs[run->level % 2 ? next - 1 : first].x;
        if (!add_cluster(state, &cluster))
            return false;
    }
    return true;
}

bool qh_split_layout(const qh_segmentation_desc *desc, qh_layout_segments *segments,
                     qh_error *reason)
{
    const qp_text *text = desc->text;
    const qp_layout_view *layout = desc->layout;
    const size_t byte_count = text->end ? (size_t)(text->end - text->utf8) : strlen(text->utf8);
    if (byte_count == 0 && !desc->per_cluster)
        *qh_array_push(segments) =
            (qh_layout_segment){.utf8 = "",
                                .line = layout->lines,
                                .run = {.font = text->font, .size_px = text->size_px}};

    segmenter state = {desc, segments, decode_text(text->utf8, (int)byte_count), .reason = reason};
    bool ok = true;
    for (const qp_line *line = layout->lines; ok && line < layout->lines + layout->line_count;
         line++) {
        state.can_extend = state.follows_cursive_letter = false;
        state.pen_x = line->rtl ? line->x - line->trailing : line->x;
        for (size_t i = 0; ok && i < line->run_count; i++)
            ok = add_run(&state, line, &layout->runs[line->first_run + i]);
    }
    free(state.code_points);
    return ok;
}
