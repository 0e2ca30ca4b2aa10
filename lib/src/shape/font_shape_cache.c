#include "shape/font_shape_cache.h"

#include "font/face.h"
#include "shape/harfbuzz_probe.h"

#include <assert.h>

static constexpr int INITIAL_CAPACITY = 256; ///< Typical text never grows the arrays.
/// The memory that a segment or a boundary is charged, including its share of the hash table.
static constexpr int ENTRY_BYTES = 128;
static constexpr int PROBE_COST_FACTOR = 4; ///< The slowdown from the message callback.
static constexpr int READ_LOOKUPS_COST = 1000 * QP_COST_PER_BYTE;
/// The cost of adding an entry, apart from shaping.
static constexpr int ENTRY_COST = QP_COST_PER_BYTE;
static constexpr int HASHED_ENTRY_COST = 3 * QP_COST_PER_BYTE; ///< The table adds this much.
/// The credit with which a cache of characters starts.
static constexpr int INITIAL_CHAR_CREDIT = 500 * QP_COST_PER_BYTE;
static_assert(QP_MAX_SHAPE_CACHE_BYTES / ENTRY_BYTES < UINT16_MAX,
              "segment and boundary indices must fit in 16 bits");

// In scripts other than `per_char_scripts`, the shaper itself, and not only the font, relates the
// letters of a word. The shaper also reverses a run whose direction is opposite to that of its
// script.
static qp_granularity get_granularity(const qp_shape_params *params)
{
    static const char per_char_scripts[][5] = {"Zyyy", "Latn", "Grek", "Cyrl", "Armn", "Geor",
                                               "Hebr", "Thai", "Hani", "Hang", "Bopo", "Ethi"};
    if (params->rtl != qp_script_is_rtl(params->script))
        return QP_GRANULARITY_RUN;
    for (size_t i = 0; i < sizeof per_char_scripts / sizeof *per_char_scripts; i++)
        if (params->script == qp_script_from_tag(per_char_scripts[i]))
            return QP_GRANULARITY_CHAR;
    return QP_GRANULARITY_WORD;
}

static qp_status add_slot_block(qp_font_shape_cache *cache, qp_cache_admission *admission)
{
    const size_t bytes = QP_CODE_POINTS_PER_PAGE * sizeof *cache->char_slots.items;
    QP_TRY(qp_array_reserve(admission->shaper->ctx, &cache->char_slots, QP_CODE_POINTS_PER_PAGE));
    memset(cache->char_slots.items + cache->char_slots.count, QP_NOT_CACHED, bytes);
    cache->char_slots.count += QP_CODE_POINTS_PER_PAGE;
    admission->used_bytes += bytes;
    return QP_OK;
}

static qp_status init_cache(qp_font_shape_cache *cache, qp_cache_admission *admission)
{
    qp_context *ctx = admission->shaper->ctx;
    cache->granularity = get_granularity(admission->params);
    if (cache->granularity != QP_GRANULARITY_RUN)
        QP_TRY(qp_harfbuzz_read_lookups(
            admission->params, cache->granularity == QP_GRANULARITY_WORD, &cache->lookups));
    if (cache->lookups.is_incomplete) {
        cache->granularity = QP_GRANULARITY_RUN;
        qp_ot_lookups_release(ctx, &cache->lookups);
        cache->lookups = (qp_ot_lookups){};
    }
    const qp_script script = admission->params->script;
    if (cache->granularity == QP_GRANULARITY_CHAR &&
        (script == QP_SCRIPT_LATIN || script == QP_SCRIPT_COMMON)) {
        cache->ascii_table = qp_alloc(ctx, sizeof *cache->ascii_table);
        if (!cache->ascii_table)
            return QP_ERR_NO_MEMORY;
        admission->used_bytes += sizeof *cache->ascii_table;
    }
    QP_TRY(qp_array_reserve(ctx, &cache->segments, INITIAL_CAPACITY));
    QP_TRY(qp_array_reserve(ctx, &cache->boundaries, INITIAL_CAPACITY));
    QP_TRY(qp_array_reserve(ctx, &cache->glyphs, INITIAL_CAPACITY));
    QP_TRY(qp_array_reserve(ctx, &cache->rule_indices, INITIAL_CAPACITY));
    QP_TRY(qp_array_reserve(ctx, &cache->contexts, INITIAL_CAPACITY));
    qp_array_push(&cache->segments) = (qp_segment){};
    qp_array_push(&cache->contexts) = (qp_boundary_context){};
    qp_array_push(&cache->boundaries) = (qp_segment_boundary){.safety = QP_CONCAT_UNKNOWN};
    qp_array_push(&cache->boundaries) = (qp_segment_boundary){.safety = QP_CONCAT_SAFE};
    return add_slot_block(cache, admission);
}

qp_status qp_font_shape_cache_create(qp_cache_admission *admission, qp_font_shape_cache **out)
{
    *out = nullptr;
    // Characters repeat even if words do not, so their cache does not wait for credit. Most
    // right-to-left characters need shaping.
    if (!admission->params->rtl && get_granularity(admission->params) == QP_GRANULARITY_CHAR)
        qp_admission_use_reserve(admission, READ_LOOKUPS_COST + INITIAL_CHAR_CREDIT);
    if (!qp_admission_try_save_up(admission, READ_LOOKUPS_COST))
        return QP_OK;
    qp_font_shape_cache *cache = qp_alloc(admission->shaper->ctx, sizeof *cache);
    if (!cache)
        return QP_ERR_NO_MEMORY;
    const qp_status status = init_cache(cache, admission);
    if (status != QP_OK) {
        qp_font_shape_cache_destroy(admission->shaper->ctx, cache);
        return status;
    }
    admission->used_bytes += sizeof *cache + (size_t)INITIAL_CAPACITY * ENTRY_BYTES +
                             cache->lookups.glyph_sets.count * sizeof(qp_glyph_set) +
                             cache->lookups.bitset_pool.count;
    *out = cache;
    return QP_OK;
}

void qp_font_shape_cache_destroy(qp_context *ctx, qp_font_shape_cache *cache)
{
    qp_ot_lookups_release(ctx, &cache->lookups);
    qp_free(ctx, cache->segments.items);
    qp_free(ctx, cache->contexts.items);
    qp_free(ctx, cache->boundaries.items);
    qp_free(ctx, cache->glyphs.items);
    qp_free(ctx, cache->rule_indices.items);
    qp_free(ctx, cache->char_slots.items);
    qp_free(ctx, cache->table.buckets);
    qp_free(ctx, cache->ascii_table);
    qp_free(ctx, cache);
}

static uint32_t find_entry(const qp_font_shape_cache *cache, qp_key key)
{
    const uint32_t index = qp_table_find(&cache->table, key);
    return index == QP_NONE ? QP_NOT_CACHED : index;
}

static qp_status put_entry(qp_font_shape_cache *cache, qp_cache_admission *admission, qp_key key,
                           uint32_t index)
{
    admission->credit -= HASHED_ENTRY_COST;
    return qp_table_put(admission->shaper->ctx, &cache->table, key, index);
}

static qp_slice rebase_slice(qp_slice text)
{
    return (qp_slice){text.text + text.start, 0, text.end - text.start};
}

// Charges for `cache->rule_indices` from `first` on, and returns that range. An empty range is all
// zero, so that a boundary without rules can compare equal to the neutral boundary.
static qp_ot_rule_range commit_rule_range(const qp_font_shape_cache *cache,
                                          qp_cache_admission *admission, size_t first)
{
    const size_t count = cache->rule_indices.count - first;
    admission->used_bytes += count * sizeof *cache->rule_indices.items;
    return (qp_ot_rule_range){count ? (uint32_t)first : 0, (uint32_t)count};
}

// Adds a segment whose glyphs are `cache->glyphs` from `first_glyph` on.
static qp_status add_segment(qp_font_shape_cache *cache, qp_cache_admission *admission,
                             size_t first_glyph, const qp_boundary_context *context,
                             uint32_t *index)
{
    qp_context *ctx = admission->shaper->ctx;
    const size_t first_rule = cache->rule_indices.count;
    QP_TRY(qp_ot_find_anchored_rules(ctx, &cache->lookups, &context->all, &cache->rule_indices));
    QP_TRY(qp_array_reserve(ctx, &cache->segments, 1));
    QP_TRY(qp_array_reserve(ctx, &cache->contexts, 1));
    const qp_ot_rule_range rules = commit_rule_range(cache, admission, first_rule);
    const qp_segment segment = {
        .first_glyph = (uint32_t)first_glyph,
        .glyph_count = (uint16_t)(cache->glyphs.count - first_glyph),
        .previous_mask = QP_INTERACTION_LEFT_RULE |
                         (rules.count || context->joins_previous ? QP_INTERACTION_RIGHT_RULE : 0) |
                         (qp_ot_may_kern_side(&cache->lookups, &context->first, QP_MATCH_BACKWARD)
                              ? QP_INTERACTION_KERNING
                              : 0),
        .next_mask = QP_INTERACTION_RIGHT_RULE | (rules.count ? QP_INTERACTION_LEFT_RULE : 0) |
                     (qp_ot_may_kern_side(&cache->lookups, &context->last, QP_MATCH_FORWARD)
                          ? QP_INTERACTION_KERNING
                          : 0),
        .rules = rules};
    *index = (uint32_t)cache->segments.count;
    qp_array_push(&cache->segments) = segment;
    qp_array_push(&cache->contexts) = *context;
    admission->used_bytes += ENTRY_BYTES + segment.glyph_count * sizeof(qp_shaped_glyph);
    return QP_OK;
}

static qp_status insert_segment(qp_font_shape_cache *cache, qp_cache_admission *admission,
                                qp_slice text, uint32_t *index)
{
    const int cost_factor = cache->lookups.has_gsub_rules ? PROBE_COST_FACTOR : 1;
    if (!qp_admission_try_charge(admission, ENTRY_COST + cost_factor * qp_get_shaping_cost(text)))
        return QP_OK;
    qp_shape_input input;
    uint32_t decoded_bytes = 0;
    QP_TRY(qp_shaper_decode_input(admission->shaper, rebase_slice(text), &input, &decoded_bytes));
    assert(decoded_bytes == text.end - text.start);
    const size_t first = cache->glyphs.count;
    qp_boundary_context context;
    QP_TRY(qp_harfbuzz_probe_segment(admission->params, &cache->lookups, &input, &cache->glyphs,
                                     &context));
    const size_t count = cache->glyphs.count - first;
    if (!context.is_nonlocal && count && count <= (size_t)QP_MAX_GLYPHS_PER_BYTE * decoded_bytes)
        return add_segment(cache, admission, first, &context, index);
    cache->glyphs.count = first;
    return QP_OK;
}

// Most characters need no shaping, except in right-to-left text, where they may be mirrored.
static qp_status insert_char(qp_font_shape_cache *cache, qp_cache_admission *admission,
                             uint32_t code_point, qp_slice text, uint32_t *index)
{
    qp_font *font = admission->params->font;
    qp_shaped_glyph glyph;
    if (admission->params->rtl || code_point == '\t' || !qp_admission_has_memory(admission) ||
        !qp_harfbuzz_get_nominal_glyph(font, &cache->lookups, code_point, &glyph))
        return insert_segment(cache, admission, text, index);
    const qp_glyph_candidates candidates = {{(uint16_t)glyph.id}, .count = 1};
    const qp_boundary_context context = {
        .first = candidates, .last = candidates, .all = candidates};
    QP_TRY(qp_array_reserve(font->ctx, &cache->glyphs, 1));
    qp_array_push(&cache->glyphs) = glyph;
    return add_segment(cache, admission, cache->glyphs.count - 1, &context, index);
}

static uint16_t encode_ascii_advance(int64_t advance)
{
    return advance > 0 && advance <= UINT16_MAX ? (uint16_t)advance : 0;
}

static void add_ascii_char(qp_font_shape_cache *cache, uint32_t code_point, uint32_t segment_index)
{
    if (!cache->ascii_table || !qp_is_printable_ascii(code_point))
        return;
    const qp_segment *segment = &cache->segments.items[segment_index];
    const qp_shaped_glyph *glyph = &cache->glyphs.items[segment->first_glyph];
    if (segment->glyph_count != 1 || glyph->dx || glyph->dy || glyph->id == QP_NOTDEF_GLYPH ||
        glyph->id > UINT16_MAX)
        return;
    cache->ascii_table->glyph_ids[code_point] = (uint16_t)glyph->id;
    cache->ascii_table->final_advances[code_point] = encode_ascii_advance(glyph->advance);
}

static void add_ascii_pair(qp_font_shape_cache *cache, qp_slice text, uint32_t boundary_index)
{
    qp_ascii_table *table = cache->ascii_table;
    const qp_segment_boundary *boundary = &cache->boundaries.items[boundary_index];
    const uint8_t left = text.text[text.start], right = text.text[text.start + 1];
    if (table && text.end - text.start == 2 && (left | right) < QP_ASCII_COUNT &&
        table->final_advances[left] && boundary->safety == QP_CONCAT_SAFE && !boundary->left_dx &&
        !boundary->right_advance && !boundary->right_dx)
        table->pair_advances[left][right] =
            encode_ascii_advance((int64_t)table->final_advances[left] + boundary->left_advance);
}

qp_status qp_font_shape_cache_insert_char(qp_font_shape_cache *cache, qp_cache_admission *admission,
                                          uint32_t code_point, qp_slice text,
                                          uint32_t *segment_index)
{
    uint16_t *block = &cache->block_by_page[code_point / QP_CODE_POINTS_PER_PAGE];
    if (!*block) {
        QP_TRY(add_slot_block(cache, admission));
        *block = (uint16_t)(cache->char_slots.count / QP_CODE_POINTS_PER_PAGE - 1);
    }
    *segment_index = QP_NOT_CACHED;
    QP_TRY(insert_char(cache, admission, code_point, text, segment_index));
    *qp_font_shape_cache_get_char_slot(cache, code_point) = (uint16_t)*segment_index;
    add_ascii_char(cache, code_point, *segment_index);
    return QP_OK;
}

qp_status qp_font_shape_cache_get_segment(qp_font_shape_cache *cache, qp_cache_admission *admission,
                                          qp_slice text, uint32_t *segment_index)
{
    *segment_index = QP_NOT_CACHED;
    if (text.end - text.start > QP_MAX_SEGMENT_BYTES)
        return QP_OK;
    const qp_key key = qp_hash_bytes(text.text + text.start, text.end - text.start);
    *segment_index = find_entry(cache, key);
    if (*segment_index != QP_NOT_CACHED)
        return QP_OK;
    QP_TRY(insert_segment(cache, admission, text, segment_index));
    return *segment_index == QP_NOT_CACHED ? QP_OK
                                           : put_entry(cache, admission, key, *segment_index);
}

// A rule that extends both ways from a single glyph crosses both boundaries of its segment, so it
// is listed only at the boundary where its neighboring glyph set is smaller.
static bool is_listed_at_other_boundary(const qp_ot_lookups *lookups, uint32_t rule_index,
                                        qp_match_direction direction)
{
    const qp_ot_rule *rule = &lookups->rules.items[rule_index];
    if (rule->anchor == 0 || rule->anchor == rule->length - 1)
        return false;
    const qp_glyph_set *anchor = lookups->glyph_sets.items + rule->first_set + rule->anchor;
    return (anchor[-1].population < anchor[1].population) == (direction == QP_MATCH_FORWARD);
}

// Finds the rules that are anchored in the segment `from` and can extend into the segment `to`,
// whatever text lies beyond it.
static qp_status find_crossing_rules(qp_font_shape_cache *cache, qp_cache_admission *admission,
                                     uint32_t from, qp_match_direction direction, uint32_t to,
                                     qp_ot_rule_range *out)
{
    const qp_boundary_context *contexts = cache->contexts.items;
    const qp_boundary_context *const sequence[] = {&contexts[from], &contexts[to],
                                                   &qp_unknown_boundary_context};
    const qp_ot_rule_range anchored_rules = cache->segments.items[from].rules;
    const size_t first = cache->rule_indices.count;
    QP_TRY(qp_array_reserve(admission->shaper->ctx, &cache->rule_indices, anchored_rules.count));
    for (uint32_t i = 0; i < anchored_rules.count; i++) {
        const uint32_t rule_index = cache->rule_indices.items[anchored_rules.first + i];
        if ((contexts[from].has_multiple_glyphs ||
             !is_listed_at_other_boundary(&cache->lookups, rule_index, direction)) &&
            qp_ot_match_rule(&cache->lookups, rule_index, direction, sequence, 3) > 0)
            qp_array_push(&cache->rule_indices) = rule_index;
    }
    *out = commit_rule_range(cache, admission, first);
    return QP_OK;
}

// Returns whether `shaped` equals the concatenated glyphs of `pair`, except for kerning at the
// boundary, which is stored in `boundary`.
static bool extract_kerning(const qp_font_shape_cache *cache, qp_segment_pair pair,
                            const qp_shaped_glyph *shaped, size_t count,
                            qp_segment_boundary *boundary)
{
    const qp_segment *left = &cache->segments.items[pair.left];
    const qp_segment *right = &cache->segments.items[pair.right];
    if (count != (size_t)left->glyph_count + right->glyph_count)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const bool in_left = i < left->glyph_count;
        const qp_shaped_glyph isolated =
            cache->glyphs.items[in_left ? left->first_glyph + i
                                        : right->first_glyph + i - left->glyph_count];
        if (shaped[i].id != isolated.id || shaped[i].dy != isolated.dy ||
            shaped[i].cluster != isolated.cluster + (in_left ? 0 : pair.left_bytes))
            return false;
        const int32_t advance = shaped[i].advance - isolated.advance,
                      dx = shaped[i].dx - isolated.dx;
        if (i + 1 == left->glyph_count) {
            boundary->left_advance = advance;
            boundary->left_dx = dx;
        } else if (i == left->glyph_count) {
            boundary->right_advance = advance;
            boundary->right_dx = dx;
        } else if (advance || dx) {
            return false;
        }
    }
    return true;
}

// Shapes `pair`, using the end of `cache->glyphs` as scratch space.
static qp_status measure_boundary(qp_font_shape_cache *cache, qp_cache_admission *admission,
                                  qp_segment_pair pair, qp_segment_boundary *boundary)
{
    qp_shaped_glyphs *glyphs = &cache->glyphs;
    const size_t cached_count = glyphs->count;
    const qp_slice text = rebase_slice(pair.text);
    admission->credit -= qp_get_shaping_cost(text);
    const qp_status status =
        qp_shaper_shape_run(admission->shaper, admission->params, text, text, glyphs);
    if (!extract_kerning(cache, pair, glyphs->items + cached_count, glyphs->count - cached_count,
                         boundary))
        boundary->safety = QP_CONCAT_UNSAFE;
    glyphs->count = cached_count;
    return status;
}

static qp_status insert_boundary(qp_font_shape_cache *cache, qp_cache_admission *admission,
                                 qp_segment_pair pair, uint32_t *index)
{
    const qp_boundary_context *left = &cache->contexts.items[pair.left],
                              *right = &cache->contexts.items[pair.right];
    if (!qp_admission_try_charge(admission, ENTRY_COST))
        return QP_OK;
    qp_segment_boundary boundary = {};
    QP_TRY(find_crossing_rules(cache, admission, pair.left, QP_MATCH_FORWARD, pair.right,
                               &boundary.left_rules));
    QP_TRY(find_crossing_rules(cache, admission, pair.right, QP_MATCH_BACKWARD, pair.left,
                               &boundary.right_rules));
    if (boundary.left_rules.count || boundary.right_rules.count)
        boundary.safety = QP_CONCAT_CONTEXTUAL;
    if (right->joins_previous)
        boundary.safety = QP_CONCAT_UNSAFE;
    else if (qp_ot_may_kern_pair(&cache->lookups, &left->last, &right->first))
        QP_TRY(measure_boundary(cache, admission, pair, &boundary));

    admission->used_bytes += ENTRY_BYTES;
    *index = QP_NEUTRAL_BOUNDARY;
    if (memcmp(&boundary, &cache->boundaries.items[QP_NEUTRAL_BOUNDARY], sizeof boundary) != 0) {
        QP_TRY(qp_array_reserve(admission->shaper->ctx, &cache->boundaries, 1));
        *index = (uint32_t)cache->boundaries.count;
        qp_array_push(&cache->boundaries) = boundary;
    }
    return QP_OK;
}

qp_status qp_font_shape_cache_get_boundary(qp_font_shape_cache *cache,
                                           qp_cache_admission *admission, qp_segment_pair pair,
                                           uint32_t *boundary_index)
{
    const qp_segment *left = &cache->segments.items[pair.left];
    const qp_segment *right = &cache->segments.items[pair.right];
    const bool is_dense = pair.left < QP_DENSE_SEGMENT_COUNT && pair.right < QP_DENSE_SEGMENT_COUNT;
    const qp_key key = {pair.left, pair.right};
    if (!(left->next_mask & right->previous_mask))
        *boundary_index = QP_NEUTRAL_BOUNDARY;
    else
        *boundary_index =
            is_dense ? cache->dense_boundaries[pair.left][pair.right] : find_entry(cache, key);
    if (*boundary_index == QP_NOT_CACHED) {
        QP_TRY(insert_boundary(cache, admission, pair, boundary_index));
        if (!is_dense && *boundary_index != QP_NOT_CACHED)
            QP_TRY(put_entry(cache, admission, key, *boundary_index));
    }
    if (is_dense)
        cache->dense_boundaries[pair.left][pair.right] = (uint16_t)*boundary_index;
    add_ascii_pair(cache, pair.text, *boundary_index);
    return QP_OK;
}
