#include "shape/ot_match.h"

#include "font/ot_table.h"

static constexpr int RANGE_RECORD_BYTES = 6;

const qp_boundary_context qp_unknown_boundary_context = {.first.matches_any = true,
                                                         .last.matches_any = true,
                                                         .all.matches_any = true,
                                                         .has_multiple_glyphs = true};

static bool matches_candidate(const qp_ot_lookups *lookups, const qp_glyph_set *set,
                              const qp_glyph_candidates *candidates)
{
    for (int i = 0; i < candidates->count; i++)
        if (qp_glyph_set_has_glyph(lookups, set, candidates->glyphs[i]))
            return true;
    return candidates->matches_any;
}

qp_status qp_ot_find_anchored_rules(qp_context *ctx, const qp_ot_lookups *lookups,
                                    const qp_glyph_candidates *candidates, qp_ot_rule_indices *out)
{
    qp_glyph_candidates anchors = {.matches_any = candidates->matches_any};
    for (int i = 0; i < candidates->count; i++)
        if (qp_bitset_has_glyph(lookups->anchor_glyphs, candidates->glyphs[i]))
            anchors.glyphs[anchors.count++] = candidates->glyphs[i];
    for (uint32_t i = 0; (anchors.count || anchors.matches_any) && i < lookups->rules.count; i++) {
        const qp_ot_rule *rule = &lookups->rules.items[i];
        if (matches_candidate(lookups, lookups->glyph_sets.items + rule->first_set + rule->anchor,
                              &anchors)) {
            QP_TRY(qp_array_reserve(ctx, out, 1));
            qp_array_push(out) = i;
        }
    }
    return QP_OK;
}

static const qp_glyph_candidates *get_edge_candidates(const qp_boundary_context *context,
                                                      int direction)
{
    return direction == QP_MATCH_FORWARD ? &context->last : &context->first;
}

// Each position of the rule matches either in the same segment as the previous position, if that
// segment has several glyphs, or at the near edge of the next segment. `segment_mask` has a bit for
// each segment in which the current position can match.
int qp_ot_match_rule(const qp_ot_lookups *lookups, uint32_t rule_index,
                     qp_match_direction direction, const qp_boundary_context *const *contexts,
                     int context_count)
{
    const qp_ot_rule *rule = &lookups->rules.items[rule_index];
    const qp_glyph_set *set = lookups->glyph_sets.items + rule->first_set + rule->anchor;
    uint32_t segment_mask = 1;
    for (int remaining = direction == QP_MATCH_FORWARD ? rule->length - 1 - rule->anchor
                                                       : rule->anchor;
         remaining; remaining--) {
        uint32_t next_mask = 0;
        for (uint32_t unvisited = segment_mask; unvisited; unvisited &= unvisited - 1) {
            const int i = __builtin_ctz(unvisited);
            if (contexts[i]->has_multiple_glyphs &&
                matches_candidate(lookups, set + direction, &contexts[i]->all))
                next_mask |= 1U << i;
            if (i + 1 < context_count &&
                matches_candidate(lookups, set + direction,
                                  get_edge_candidates(contexts[i + 1], -direction)) &&
                matches_candidate(lookups, set, get_edge_candidates(contexts[i], direction)))
                next_mask |= 2U << i;
        }
        if (!next_mask)
            return -1;
        segment_mask = next_mask;
        set += direction;
    }
    return QP_MAX_RULE_LENGTH - 1 - __builtin_clz(segment_mask);
}

// Binary-searches the counted array at `array` for `glyph`. Each record starts with a glyph id or,
// if `has_ranges`, with a first and a last id. Returns the offset of the record, or 0.
static size_t find_record(qp_ot_table table, size_t array, size_t record_bytes, bool has_ranges,
                          size_t glyph)
{
    for (size_t low = 0, high = qp_ot_read_u16be(table, array); low < high;) {
        const size_t middle = (low + high) / 2, record = array + 2 + middle * record_bytes;
        if (glyph < qp_ot_read_u16be(table, record))
            high = middle;
        else if (glyph > qp_ot_read_u16be(table, has_ranges ? record + 2 : record))
            low = middle + 1;
        else
            return record;
    }
    return 0;
}

static bool find_coverage_index(qp_ot_table table, size_t coverage, size_t glyph, size_t *index)
{
    const bool has_ranges = qp_ot_read_u16be(table, coverage) == 2;
    const size_t record =
        find_record(table, coverage + 2, has_ranges ? RANGE_RECORD_BYTES : 2, has_ranges, glyph);
    *index = has_ranges
                 ? qp_ot_read_u16be(table, record + 4) + glyph - qp_ot_read_u16be(table, record)
                 : (record - coverage - 4) / 2;
    return record;
}

static size_t get_glyph_class(qp_ot_table table, size_t class_def, size_t glyph)
{
    if (qp_ot_read_u16be(table, class_def) == 1) {
        const size_t index = glyph - qp_ot_read_u16be(table, class_def + 2);
        return index < qp_ot_read_u16be(table, class_def + 4)
                   ? qp_ot_read_u16be(table, class_def + 6 + 2 * index)
                   : 0;
    }
    const size_t record = find_record(table, class_def + 2, RANGE_RECORD_BYTES, true, glyph);
    return record ? qp_ot_read_u16be(table, record + 4) : 0;
}

// `coverage_index` is that of `left`. `subtable` is a PairPos subtable with no values for `right`.
static bool has_pair_adjustment(qp_ot_table table, size_t subtable, size_t coverage_index,
                                size_t left, size_t right)
{
    const size_t value_bytes =
        2 * (size_t)__builtin_popcountl(qp_ot_read_u16be(table, subtable + 4));
    if (qp_ot_read_u16be(table, subtable) == 1)
        return find_record(
            table, qp_ot_resolve_offset(table, subtable, subtable + 10 + 2 * coverage_index),
            2 + value_bytes, false, right);
    const size_t row =
        get_glyph_class(table, qp_ot_resolve_offset(table, subtable, subtable + 8), left);
    const size_t column =
        get_glyph_class(table, qp_ot_resolve_offset(table, subtable, subtable + 10), right);
    const size_t value_record =
        subtable + 16 + (row * qp_ot_read_u16be(table, subtable + 14) + column) * value_bytes;
    for (size_t offset = value_record; offset < value_record + value_bytes; offset += 2)
        if (qp_ot_read_u16be(table, offset))
            return true;
    return false;
}

static bool may_kern_glyph(qp_ot_table table, size_t subtable, size_t left,
                           const qp_glyph_candidates *right)
{
    size_t coverage_index = 0;
    if (!find_coverage_index(table, qp_ot_resolve_offset(table, subtable, subtable + 2), left,
                             &coverage_index))
        return false;
    for (int i = 0; i < right->count; i++)
        if (has_pair_adjustment(table, subtable, coverage_index, left, right->glyphs[i]))
            return true;
    return right->matches_any;
}

bool qp_ot_may_kern_pair(const qp_ot_lookups *lookups, const qp_glyph_candidates *left,
                         const qp_glyph_candidates *right)
{
    for (int candidate = 0; candidate < left->count; candidate++) {
        const uint32_t glyph = left->glyphs[candidate];
        if (!qp_bitset_has_glyph(lookups->first_kerned_glyphs, glyph))
            continue;
        for (size_t i = 0; i < lookups->pair_subtables.count; i++)
            if (may_kern_glyph(qp_ot_table_from_blob(lookups->gpos),
                               lookups->pair_subtables.items[i], glyph, right))
                return true;
    }
    return left->matches_any || lookups->uses_legacy_kern;
}

bool qp_ot_may_kern_side(const qp_ot_lookups *lookups, const qp_glyph_candidates *candidates,
                         qp_match_direction direction)
{
    const uint8_t *bitset = direction == QP_MATCH_FORWARD ? lookups->first_kerned_glyphs
                                                          : lookups->second_kerned_glyphs;
    for (int i = 0; i < candidates->count; i++)
        if (qp_bitset_has_glyph(bitset, candidates->glyphs[i]))
            return true;
    return candidates->matches_any || lookups->uses_legacy_kern;
}
