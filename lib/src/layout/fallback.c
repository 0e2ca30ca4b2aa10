#include "layout/fallback.h"

static constexpr int TEXT_SELECTOR = 0xfe0e;
static constexpr int KEYCAP = 0x20e3;
/// The longest grapheme that is split among fonts. Each split rereads the rest of the grapheme.
static constexpr int MAX_SPLIT_GRAPHEME_BYTES = 64;

/// How much of a grapheme a font can draw.
typedef enum grapheme_coverage { COVERS_NOTHING, COVERS_BASE, COVERS_ALL } grapheme_coverage;

static constexpr int MAX_SCORE = 2 * COVERS_ALL + 1;
/// The cache is cleared when it has this many graphemes, which exceeds the needs of any language.
static constexpr size_t MAX_CACHED_GRAPHEMES = 1 << 15;

typedef struct font_search {
    qp_font *chain;
    qp_slice grapheme;
    qp_code_point_info first;
    bool prefers_color;
    int best_score;
    qp_font *best_font;
} font_search;

static bool is_presented_as_emoji(const qp_layout_builder *builder, qp_slice grapheme,
                                  qp_code_point_info first)
{
    if (!(first.flags & QP_UNICODE_EMOJI))
        return false;
    grapheme.start = first.end;
    const uint32_t next =
        grapheme.start < grapheme.end
            ? qp_unicode_read_code_point(builder->shaper.unicode, grapheme).code_point
            : 0;
    if (next == QP_EMOJI_SELECTOR || next == KEYCAP || qp_is_skin_tone(next))
        return true;
    return next != TEXT_SELECTOR && qp_unicode_has_emoji_presentation(first.code_point);
}

// Returns the offset of the first non-ignorable character that is missing from `font`, or
// `text.end`.
static uint32_t find_first_missing(const qp_layout_builder *builder, qp_font *font, qp_slice text)
{
    while (text.start < text.end) {
        const qp_code_point_info info = qp_unicode_read_code_point(builder->shaper.unicode, text);
        if (!(info.flags & QP_UNICODE_IGNORABLE) && !qp_font_has_code_point(font, info.code_point))
            break;
        text.start = info.end;
    }
    return text.start;
}

static bool chain_has_code_point(qp_font *chain, uint32_t code_point)
{
    while (chain && !qp_font_has_code_point(chain, code_point))
        chain = chain->fallback;
    return chain;
}

// Returns whether the shaper could draw `info`, which `font` lacks, by decomposing it. This avoids
// most shaping in a long chain, where each font would need a shape plan.
static bool may_decompose(qp_font *font, qp_code_point_info info)
{
    if (!(info.flags & QP_UNICODE_DECOMPOSABLE))
        return false;
    if (info.flags & (QP_UNICODE_COMBINING | QP_UNICODE_SPACE))
        return true; // The shaper has rules of its own for these.
    uint32_t base = info.code_point;
    do
        base = qp_unicode_get_decomposition_base(base);
    while (base && !qp_font_has_code_point(font, base));
    return base;
}

// The shaper composes and decomposes characters to suit the font, so only shaping shows whether a
// font that is missing some of the code points can still draw the grapheme.
static qp_status compute_coverage(qp_layout_builder *builder, qp_font *font, qp_slice grapheme,
                                  qp_code_point_info first, grapheme_coverage *out)
{
    const bool has_base = qp_font_has_code_point(font, first.code_point);
    *out = has_base ? COVERS_BASE : COVERS_NOTHING;
    const qp_slice tail = {grapheme.text, first.end, grapheme.end};
    if (has_base && find_first_missing(builder, font, tail) == tail.end) {
        *out = COVERS_ALL;
        return QP_OK;
    }
    const bool may_compose = first.flags & QP_UNICODE_COMBINING && first.end < grapheme.end;
    if (!has_base && !may_compose && !may_decompose(font, first))
        return QP_OK;

    const qp_shape_params params = {font, &builder->options, first.script, false};
    builder->shaped_glyphs.count = 0;
    QP_TRY(qp_shaper_shape_run(&builder->shaper, &params, grapheme, grapheme,
                               &builder->shaped_glyphs));
    for (size_t i = 0; i < builder->shaped_glyphs.count; i++)
        if (builder->shaped_glyphs.items[i].id == QP_NOTDEF_GLYPH)
            return QP_OK;
    *out = COVERS_ALL;
    return QP_OK;
}

// Coverage decides, and the matching presentation breaks ties.
static qp_status consider_font(qp_layout_builder *builder, font_search *search, qp_font *font)
{
    grapheme_coverage coverage = COVERS_NOTHING;
    QP_TRY(compute_coverage(builder, font, search->grapheme, search->first, &coverage));
    const int score =
        2 * (int)coverage + (search->prefers_color ? font->has_color : !font->is_emoji);
    if (score > search->best_score) {
        search->best_score = score;
        search->best_font = font;
    }
    return QP_OK;
}

// Sets `*out` to the provider's font for `code_point` if that font has it, and otherwise to NULL.
static qp_status request_font(qp_layout_builder *builder, const font_search *search,
                              uint32_t code_point, qp_font **out)
{
    *out = nullptr;
    if (!builder->ctx->font_provider)
        return QP_OK;
    const qp_font_request request = {search->chain, builder->text->language, code_point,
                                     search->prefers_color};
    QP_TRY(qp_provided_fonts_find(builder->ctx, &builder->provided_fonts, &request, out));
    if (*out && !qp_font_has_code_point(*out, code_point))
        *out = nullptr;
    return QP_OK;
}

static qp_status search_fonts(qp_layout_builder *builder, font_search *search)
{
    for (qp_font *font = search->chain; font && search->best_score < MAX_SCORE;
         font = font->fallback)
        QP_TRY(consider_font(builder, search, font));
    const bool is_missing_color = search->prefers_color && !search->best_font->has_color;
    if (search->best_score / 2 != COVERS_NOTHING && !is_missing_color)
        return QP_OK;
    qp_font *provided = nullptr;
    QP_TRY(request_font(builder, search, search->first.code_point, &provided));
    return provided ? consider_font(builder, search, provided) : QP_OK;
}

// The best font covers only the base of the grapheme. Unless a provided font covers all of it, the
// grapheme is split at the first missing character, if another font has that.
static qp_status split_grapheme(qp_layout_builder *builder, font_search *search)
{
    qp_slice tail = search->grapheme;
    tail.start = find_first_missing(builder, search->best_font, tail);
    const uint32_t missing = qp_unicode_read_code_point(builder->shaper.unicode, tail).code_point;
    if (!chain_has_code_point(search->chain, missing)) {
        qp_font *provided = nullptr;
        QP_TRY(request_font(builder, search, missing, &provided));
        if (!provided)
            return QP_OK;
        QP_TRY(consider_font(builder, search, provided));
    }
    if (search->best_score / 2 == COVERS_BASE)
        search->grapheme.end = tail.start;
    return QP_OK;
}

static qp_key make_grapheme_key(const qp_layout_builder *builder, const qp_font *chain,
                                qp_slice grapheme, qp_code_point_info first)
{
    if (first.end == grapheme.end)
        return qp_make_fallback_key(builder, chain, first.code_point);
    const qp_key key = qp_make_fallback_key(builder, chain, 0);
    const qp_key hash =
        qp_hash_bytes(grapheme.text + grapheme.start, grapheme.end - grapheme.start);
    return (qp_key){hash.low ^ key.low, hash.high ^ key.high};
}

static qp_status insert_choice(qp_layout_builder *builder, qp_key key, qp_font_choice choice)
{
    if (builder->font_choices.count == MAX_CACHED_GRAPHEMES) {
        builder->font_choices.count = 0;
        qp_table_clear(&builder->font_choice_table);
    }
    QP_TRY(qp_array_reserve(builder->ctx, &builder->font_choices, 1));
    QP_TRY(qp_table_put(builder->ctx, &builder->font_choice_table, key,
                        (uint32_t)builder->font_choices.count));
    qp_array_push(&builder->font_choices) = choice;
    return QP_OK;
}

qp_status qp_select_font(qp_layout_builder *builder, qp_font *chain, qp_slice *grapheme,
                         qp_code_point_info first, qp_font **out)
{
    *out = chain;
    if (!qp_has_fallback(builder, chain))
        return QP_OK;
    const qp_key key = make_grapheme_key(builder, chain, *grapheme, first);
    const qp_font_choice *cached = qp_find_font_choice(builder, key);
    if (cached) {
        grapheme->end -= cached->excluded_bytes;
        *out = cached->font;
        return QP_OK;
    }
    font_search search = {chain,
                          *grapheme,
                          first,
                          is_presented_as_emoji(builder, *grapheme, first),
                          2 * COVERS_NOTHING + 1,
                          chain};
    QP_TRY(search_fonts(builder, &search));
    if (search.best_score / 2 == COVERS_BASE &&
        grapheme->end - grapheme->start <= MAX_SPLIT_GRAPHEME_BYTES)
        QP_TRY(split_grapheme(builder, &search));
    const qp_font_choice choice = {search.best_font, grapheme->end - search.grapheme.end};
    *grapheme = search.grapheme;
    *out = search.best_font;
    return insert_choice(builder, key, choice);
}
