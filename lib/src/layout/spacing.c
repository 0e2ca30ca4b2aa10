#include "layout/spacing.h"

#include <math.h>
#include <string.h>

static constexpr int SPACES_PER_TAB = 8;
static constexpr int NO_BREAK_SPACE = 0xa0;
static constexpr int TATWEEL = 0x640;

/// The glyphs of the last line, and the spacing to add to the advance of each.
typedef struct spacing_state {
    qp_line *line;
    qp_glyph *glyphs;
    float *extra_advances;
    size_t glyph_count;
    uint32_t visible_end;
} spacing_state;

static qp_status init_spacing_state(qp_layout_builder *builder, spacing_state *out)
{
    const size_t glyph_count = builder->glyphs.count - builder->line_first_glyph;
    QP_TRY(qp_array_reserve(builder->ctx, &builder->extra_advances, glyph_count));
    *out = (spacing_state){qp_get_last_line(builder),
                           builder->glyphs.items + builder->line_first_glyph,
                           memset(builder->extra_advances.items, 0, glyph_count * sizeof(float)),
                           glyph_count, builder->line_visible_end};
    return QP_OK;
}

static bool is_ellipsis(const spacing_state *state, size_t i)
{
    return state->glyphs[i].cluster >= state->line->end;
}

static bool is_trailing(const spacing_state *state, size_t i)
{
    return state->glyphs[i].cluster >= state->visible_end && !is_ellipsis(state, i);
}

static void apply_extra_advances(const spacing_state *state)
{
    double shift = 0, trailing = 0;
    for (size_t i = 0; i < state->glyph_count; i++) {
        state->glyphs[i].x = (float)(state->glyphs[i].x + shift);
        state->glyphs[i].advance += state->extra_advances[i];
        shift += state->extra_advances[i];
        if (is_trailing(state, i))
            trailing += state->extra_advances[i];
    }
    state->line->width = (float)(state->line->width + shift - trailing);
    state->line->trailing = (float)(state->line->trailing + trailing);
}

typedef bool gap_predicate(qp_code_point_info info);

// Sets to 1 the extra advance of the rightmost glyph of each cluster that `accepts_gap` accepts,
// and returns the number of such gaps. A gap lies between two clusters that both have an advance
// and are not trailing spaces.
static size_t flag_gaps(const qp_layout_builder *builder, const spacing_state *state,
                        gap_predicate *accepts_gap)
{
    size_t gap_count = 0;
    float *pending_gap = nullptr;
    bool has_advance = false;
    for (size_t i = 0; i < state->glyph_count; i++) {
        const uint32_t cluster = state->glyphs[i].cluster;
        has_advance |= state->glyphs[i].advance != 0;
        if (i + 1 < state->glyph_count && state->glyphs[i + 1].cluster == cluster)
            continue;
        if (has_advance && !is_trailing(state, i)) {
            if (pending_gap) {
                *pending_gap = 1;
                gap_count++;
            }
            const bool is_accepted =
                is_ellipsis(state, i) || accepts_gap(qp_read_code_point(builder, cluster));
            pending_gap = is_accepted ? &state->extra_advances[i] : nullptr;
        }
        has_advance = false;
    }
    return gap_count;
}

static void scale_gaps(const spacing_state *state, float gap_px)
{
    for (size_t i = 0; i < state->glyph_count; i++)
        state->extra_advances[i] *= gap_px;
}

static bool allows_letter_spacing(qp_code_point_info info)
{
    return qp_is_printable_ascii(info.code_point) ||
           (info.code_point != TATWEEL && !qp_script_is_cursive(info.script));
}

// Chinese and Japanese punctuation, the prolonged sound mark and the full-width forms are of the
// Common script.
static bool is_cjk_common(uint32_t code_point)
{
    return (code_point >= 0x3000 && code_point <= 0x30ff) ||
           (code_point >= 0xff01 && code_point <= 0xff60);
}

static bool allows_justification(qp_code_point_info info)
{
    return info.flags & QP_UNICODE_SPACE || info.code_point == NO_BREAK_SPACE ||
           info.script == QP_SCRIPT_HAN || is_cjk_common(info.code_point) ||
           info.script == qp_script_from_tag("Thai");
}

double qp_compute_tab_advance(const qp_layout_builder *builder, double pen_px)
{
    const qp_font *font = builder->text->font;
    const double space_px =
        builder->text->cell_width_px > 0
            ? builder->text->cell_width_px
            : qp_font_select_metrics(font, builder->text->size_px)->space_advance *
                  qp_font_get_scale(font, builder->text->size_px);
    const double interval_px = builder->text->tab_width_px > 0
                                   ? builder->text->tab_width_px
                                   : SPACES_PER_TAB * (space_px + builder->text->letter_spacing_px);
    if (interval_px <= 0)
        return 0;
    // A tab stop less than half a space away would be barely visible, so it is skipped.
    return (floor((pen_px + space_px / 2) / interval_px) + 1) * interval_px - pen_px;
}

static void apply_tab_stops(const qp_layout_builder *builder, const spacing_state *state)
{
    double pen_px = 0;
    for (size_t position = 0; position < state->glyph_count; position++) {
        const size_t i = state->line->rtl ? state->glyph_count - 1 - position : position;
        if (!is_ellipsis(state, i) && builder->bytes.text[state->glyphs[i].cluster] == '\t')
            state->extra_advances[i] =
                (float)(qp_compute_tab_advance(builder, pen_px) - state->glyphs[i].advance);
        pen_px += (double)state->glyphs[i].advance + state->extra_advances[i];
    }
}

qp_status qp_apply_spacing(qp_layout_builder *builder)
{
    const float letter_spacing_px = builder->text->letter_spacing_px;
    if ((letter_spacing_px == 0 && !builder->paragraph.has_tabs) ||
        !qp_get_last_line(builder)->run_count)
        return QP_OK;
    spacing_state state;
    QP_TRY(init_spacing_state(builder, &state));
    if (letter_spacing_px != 0 && flag_gaps(builder, &state, allows_letter_spacing))
        scale_gaps(&state, letter_spacing_px);
    if (builder->paragraph.has_tabs)
        apply_tab_stops(builder, &state);
    apply_extra_advances(&state);
    state.line->width = fmaxf(state.line->width, 0);
    return QP_OK;
}

qp_status qp_justify_line(qp_layout_builder *builder)
{
    qp_line *line = qp_get_last_line(builder);
    const float free_width_px = builder->text->wrap_px - line->width;
    if (free_width_px <= 0 || !line->run_count ||
        memchr(builder->bytes.text + line->start, '\t', builder->line_visible_end - line->start))
        return QP_OK;
    spacing_state state;
    QP_TRY(init_spacing_state(builder, &state));
    const size_t gap_count = flag_gaps(builder, &state, allows_justification);
    if (gap_count) {
        scale_gaps(&state, free_width_px / (float)gap_count);
        apply_extra_advances(&state);
        line->width = builder->text->wrap_px;
    }
    return QP_OK;
}
