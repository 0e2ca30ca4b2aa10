#include "shape/ot_lookups.h"

#include "base/math.h"
#include "base/table.h"
#include "font/ot_table.h"

#include <hb-ot.h>
#include <string.h>

static constexpr int FLAG_IGNORE_BASES_OR_LIGATURES = 0x6;
static constexpr int MAX_OPERATIONS = 1 << 20; ///< The offsets of a corrupt table can form a cycle.

typedef enum lookup_kind {
    LOOKUP_UNKNOWN,
    LOOKUP_SINGLE, ///< Matches a single glyph.
    LOOKUP_LIGATURE,
    LOOKUP_CONTEXT,
    LOOKUP_CHAIN,
    LOOKUP_REVERSE_CHAIN,
    LOOKUP_PAIR,
    LOOKUP_CURSIVE,
    LOOKUP_MARK,
    LOOKUP_EXTENSION,
} lookup_kind;

/// A lookup type of the OpenType specification, whose formats are 1 to `format_count`.
typedef struct lookup_type {
    lookup_kind kind;
    size_t format_count;
} lookup_type;

typedef enum set_source_kind { SOURCE_GLYPH, SOURCE_CLASS, SOURCE_COVERAGE } set_source_kind;

/// A glyph set as the font encodes it: the glyph `value`, the class `value` of the ClassDef at
/// `table`, or the Coverage at `table`.
typedef struct set_source {
    set_source_kind kind;
    size_t table, value;
} set_source;

/// Class 0 of an absent ClassDef, which contains every glyph.
static const set_source any_glyph = {SOURCE_CLASS, QP_OT_NULL_OFFSET, 0};

typedef struct table_reader {
    qp_context *ctx;
    qp_ot_table table;
    qp_ot_lookups *lookups;
    qp_status status;
    size_t operation_count;
    bool is_gsub;
    bool is_nested;           ///< The current lookup applies only where another one invokes it.
    hb_set_t *nested_indices; ///< The indices of the nested lookups.
    size_t rule_first_set;
    qp_table index_by_source; ///< Rules share many glyph sets, which this deduplicates.
    QP_ARRAY(qp_glyph_set) cached_sets;
    uint8_t scratch_bitset[QP_GLYPH_BITSET_BYTES]; ///< All zero between uses.
} table_reader;

// HarfBuzz may interpret a damaged or unknown structure in any way, so the reader gives up on one.
static void require_valid(table_reader *reader, bool is_valid)
{
    reader->lookups->is_incomplete |= !is_valid;
}

static inline size_t read_u16(table_reader *reader, size_t offset)
{
    reader->operation_count++;
    require_valid(reader, offset + 2 <= reader->table.length || offset >= QP_OT_NULL_OFFSET);
    return qp_ot_read_u16be(reader->table, offset);
}

static size_t resolve_offset(table_reader *reader, size_t base, size_t field_offset)
{
    read_u16(reader, field_offset); // The read checks the bounds of the field.
    return qp_ot_resolve_offset(reader->table, base, field_offset);
}

static bool can_continue(const table_reader *reader)
{
    return reader->status == QP_OK && reader->operation_count < MAX_OPERATIONS &&
           !reader->lookups->is_incomplete;
}

// Records the first failure, and returns whether there has been none.
static bool record_status(table_reader *reader, qp_status status)
{
    reader->status = reader->status == QP_OK ? status : reader->status;
    return reader->status == QP_OK;
}

/// A record of a Coverage, where `value` is the coverage index of `first`, or of a ClassDef, where
/// `value` is the class.
typedef struct glyph_range {
    size_t first, last, value;
} glyph_range;

static bool is_class_array(table_reader *reader, set_source source)
{
    return source.kind == SOURCE_CLASS && read_u16(reader, source.table) == 1;
}

static size_t get_range_count(table_reader *reader, set_source source)
{
    const size_t format = read_u16(reader, source.table);
    require_valid(reader, format == 1 || format == 2 || source.table == QP_OT_NULL_OFFSET);
    return read_u16(reader, source.table + (is_class_array(reader, source) ? 4 : 2));
}

static glyph_range read_range(table_reader *reader, set_source source, size_t i)
{
    if (is_class_array(reader, source)) {
        const size_t glyph = read_u16(reader, source.table + 2) + i;
        return (glyph_range){glyph, glyph, read_u16(reader, source.table + 6 + 2 * i)};
    }
    if (read_u16(reader, source.table) == 1) {
        const size_t glyph = read_u16(reader, source.table + 4 + 2 * i);
        return (glyph_range){glyph, glyph, i};
    }
    const size_t offset = source.table + 4 + 6 * i;
    return (glyph_range){read_u16(reader, offset), read_u16(reader, offset + 2),
                         read_u16(reader, offset + 4)};
}

// Lookups use binary search, whose result depends on the implementation if ranges are unsorted.
static void check_range_order(table_reader *reader, set_source source)
{
    for (size_t i = 0, count = get_range_count(reader, source), min_glyph = 0;
         i < count && can_continue(reader); i++) {
        const glyph_range range = read_range(reader, source, i);
        require_valid(reader, min_glyph <= range.first && range.first <= range.last);
        min_glyph = range.last + 1;
    }
}

// Class 0 contains every glyph that has no other class, so its set is the inverted union of the
// other classes.
static qp_glyph_set build_glyph_set(table_reader *reader, set_source source)
{
    uint8_t *bitset = reader->scratch_bitset;
    qp_glyph_set set = {.inverted = source.kind == SOURCE_CLASS && source.value == 0};
    size_t first = QP_GLYPH_BITSET_BYTES, end = 0;
    // Any other set is a superset of what a search finds, in whatever order its ranges are.
    if (set.inverted)
        check_range_order(reader, source);
    for (size_t i = 0, count = get_range_count(reader, source); i < count && can_continue(reader);
         i++) {
        const glyph_range range = read_range(reader, source, i);
        if (source.kind == SOURCE_CLASS && (range.value == source.value) == set.inverted)
            continue;
        for (size_t glyph = range.first; glyph <= range.last && glyph <= UINT16_MAX; glyph++) {
            bitset[glyph / 8] |= (uint8_t)(1 << glyph % 8);
            first = glyph / 8 < first ? glyph / 8 : first;
            end = glyph / 8 < end ? end : glyph / 8 + 1;
            set.population++;
        }
    }
    reader->operation_count +=
        (QP_GLYPH_BITSET_BYTES + set.population) / 64 + (end > first ? end - first : 0) / 4;
    set.population = set.inverted ? UINT16_MAX : set.population;
    if (end > first &&
        record_status(reader,
                      qp_array_reserve(reader->ctx, &reader->lookups->bitset_pool, end - first))) {
        set.pool_offset = (uint32_t)reader->lookups->bitset_pool.count;
        set.first_byte = (uint32_t)first;
        set.byte_count = (uint32_t)(end - first);
        memcpy(reader->lookups->bitset_pool.items + set.pool_offset, bitset + first,
               set.byte_count);
        reader->lookups->bitset_pool.count += set.byte_count;
    }
    if (end > first)
        memset(bitset + first, 0, end - first);
    return set;
}

static qp_glyph_set get_glyph_set(table_reader *reader, set_source source)
{
    if (source.kind == SOURCE_GLYPH) // Byte i of the pool is 1 << i, for i below 8.
        return (qp_glyph_set){(uint32_t)source.value % 8, (uint32_t)source.value / 8, 1, 1, false};
    const qp_key key = {source.table, source.value << 2 | source.kind};
    const uint32_t cached_index = qp_table_find(&reader->index_by_source, key);
    if (cached_index < reader->cached_sets.count)
        return reader->cached_sets.items[cached_index];
    const qp_glyph_set set = build_glyph_set(reader, source);
    if (record_status(reader, qp_array_reserve(reader->ctx, &reader->cached_sets, 1)) &&
        record_status(reader, qp_table_put(reader->ctx, &reader->index_by_source, key,
                                           (uint32_t)reader->cached_sets.count)))
        qp_array_push(&reader->cached_sets) = set;
    return set;
}

static void add_glyph_set(table_reader *reader, set_source source)
{
    const qp_glyph_set set = get_glyph_set(reader, source);
    if (record_status(reader, qp_array_reserve(reader->ctx, &reader->lookups->glyph_sets, 1)))
        qp_array_push(&reader->lookups->glyph_sets) = set;
}

// Adds a glyph set for each element of `array`. An element is the `value` for `pattern` or, for a
// Coverage, an offset from `pattern.table`.
static void add_glyph_sets(table_reader *reader, set_source pattern, size_t array, size_t count,
                           bool is_reversed)
{
    for (size_t i = 0; i < count && can_continue(reader); i++) {
        set_source source = pattern;
        source.value = read_u16(reader, array + 2 * (is_reversed ? count - 1 - i : i));
        add_glyph_set(
            reader,
            source.kind == SOURCE_COVERAGE
                ? (set_source){source.kind,
                               source.value ? source.table + source.value : QP_OT_NULL_OFFSET, 0}
                : source);
    }
}

// Reads an array that is prefixed by its length, as add_glyph_sets() does. Returns the offset after
// the array.
static size_t add_counted_glyph_sets(table_reader *reader, set_source pattern, size_t offset,
                                     bool is_reversed)
{
    const size_t count = read_u16(reader, offset);
    add_glyph_sets(reader, pattern, offset + 2, count, is_reversed);
    return offset + 2 + 2 * count;
}

static bool matches_separator(const qp_ot_lookups *lookups, size_t first_set)
{
    for (size_t i = first_set; lookups->separator && i < lookups->glyph_sets.count; i++)
        if (qp_glyph_set_has_glyph(lookups, &lookups->glyph_sets.items[i], lookups->separator))
            return true;
    return false;
}

// A substitution replaces the glyph sets from `first` on. Omitting rules is valid only if the
// separator is never replaced.
static void check_separator_replacement(table_reader *reader, size_t first)
{
    reader->lookups->is_incomplete |= reader->is_gsub && matches_separator(reader->lookups, first);
}

static void add_to_bitset(table_reader *reader, uint8_t *bitset, const qp_glyph_set *set)
{
    if (set->inverted)
        memset(bitset, UINT8_MAX, QP_GLYPH_BITSET_BYTES);
    const uint8_t *source = reader->lookups->bitset_pool.items + set->pool_offset;
    for (size_t i = 0, first = set->first_byte, count = set->byte_count; i < count; i++)
        bitset[first + i] |= source[i];
    reader->operation_count += set->byte_count / 16;
}

// Makes a rule of the glyph sets that were added since the previous rule.
static void finish_rule(table_reader *reader)
{
    qp_ot_lookups *lookups = reader->lookups;
    const size_t count = lookups->glyph_sets.count - reader->rule_first_set;
    if (count == 1 && !reader->is_nested)
        add_to_bitset(reader, lookups->modified_glyphs, &qp_array_last(&lookups->glyph_sets));
    if (count < 2 || (lookups->separator && !matches_separator(lookups, reader->rule_first_set))) {
        lookups->glyph_sets.count = reader->rule_first_set;
        return;
    }
    const qp_glyph_set *glyph_sets = lookups->glyph_sets.items + reader->rule_first_set;
    qp_ot_rule rule = {(uint32_t)reader->rule_first_set, (int)count, 0};
    for (int i = 1; i < rule.length; i++)
        if (glyph_sets[i].population <= glyph_sets[rule.anchor].population)
            rule.anchor = i;
    add_to_bitset(reader, lookups->anchor_glyphs, &glyph_sets[rule.anchor]);
    if (record_status(reader, qp_array_reserve(reader->ctx, &lookups->rules, 1)))
        qp_array_push(&lookups->rules) = rule;
    lookups->max_rule_length = qp_max(lookups->max_rule_length, rule.length);
    lookups->has_gsub_rules |= reader->is_gsub;
    lookups->is_incomplete |= count > QP_MAX_RULE_LENGTH;
    reader->rule_first_set = lookups->glyph_sets.count;
}

static void add_pair_rule(table_reader *reader, set_source first, set_source second)
{
    add_glyph_set(reader, first);
    add_glyph_set(reader, second);
    finish_rule(reader);
}

static void collect_nested_lookups(table_reader *reader, size_t records, size_t count)
{
    for (size_t i = 0; i < count && can_continue(reader); i++)
        hb_set_add(reader->nested_indices, (hb_codepoint_t)read_u16(reader, records + 4 * i + 2));
}

/// How the rules of one subtable encode their glyph sets.
typedef struct rule_encoding {
    lookup_kind kind;
    set_source backtrack, input, lookahead;
} rule_encoding;

// `first` is the first input, which the enclosing rule set implies, or NULL if the rule lists it.
static void read_rule(table_reader *reader, const rule_encoding *encoding, size_t offset,
                      const set_source *first)
{
    if (encoding->kind == LOOKUP_CHAIN)
        offset = add_counted_glyph_sets(reader, encoding->backtrack, offset, true);
    const size_t input_count =
        read_u16(reader, encoding->kind == LOOKUP_LIGATURE ? offset + 2 : offset);
    require_valid(reader, input_count > 0);
    const size_t listed_count = input_count - (first && input_count);
    const size_t inputs = offset + (encoding->kind == LOOKUP_CHAIN ? 2 : 4);
    if (first)
        add_glyph_set(reader, *first);
    add_glyph_sets(reader, encoding->input, inputs, listed_count, false);
    if (encoding->kind == LOOKUP_LIGATURE && listed_count > 0)
        reader->lookups->separator_ligates |=
            matches_separator(reader->lookups, reader->rule_first_set);
    else if (encoding->kind == LOOKUP_LIGATURE)
        check_separator_replacement(reader, reader->rule_first_set);
    if (encoding->kind == LOOKUP_CONTEXT)
        collect_nested_lookups(reader, inputs + 2 * listed_count, read_u16(reader, offset + 2));
    if (encoding->kind == LOOKUP_CHAIN) {
        offset =
            add_counted_glyph_sets(reader, encoding->lookahead, inputs + 2 * listed_count, false);
        collect_nested_lookups(reader, offset + 2, read_u16(reader, offset));
    }
    finish_rule(reader);
}

static void read_rule_set(table_reader *reader, const rule_encoding *encoding, size_t rule_set,
                          set_source first)
{
    for (size_t i = 0; i < read_u16(reader, rule_set) && can_continue(reader); i++)
        read_rule(reader, encoding, resolve_offset(reader, rule_set, rule_set + 2 + 2 * i), &first);
}

static set_source get_coverage(table_reader *reader, size_t subtable)
{
    return (set_source){SOURCE_COVERAGE, resolve_offset(reader, subtable, subtable + 2), 0};
}

// Format 1 has a rule set for each glyph of the Coverage.
static void read_glyph_rules(table_reader *reader, lookup_kind kind, size_t subtable)
{
    const set_source glyph = {SOURCE_GLYPH, 0, 0}, coverage = get_coverage(reader, subtable);
    for (size_t i = 0, count = get_range_count(reader, coverage); i < count && can_continue(reader);
         i++) {
        glyph_range range = read_range(reader, coverage, i);
        for (; range.first <= range.last && range.value < read_u16(reader, subtable + 4) &&
               can_continue(reader);
             range.first++, range.value++)
            read_rule_set(reader, &(rule_encoding){kind, glyph, glyph, glyph},
                          resolve_offset(reader, subtable, subtable + 6 + 2 * range.value),
                          (set_source){SOURCE_GLYPH, 0, range.first});
    }
}

static set_source get_class_def(table_reader *reader, size_t subtable, size_t field)
{
    return (set_source){SOURCE_CLASS, resolve_offset(reader, subtable, subtable + field), 0};
}

// Format 2 has a rule set for each class of the first input, which must also be in the Coverage.
static void read_class_rules(table_reader *reader, lookup_kind kind, size_t subtable)
{
    const bool is_chained = kind == LOOKUP_CHAIN;
    const rule_encoding encoding = {kind, get_class_def(reader, subtable, 4),
                                    get_class_def(reader, subtable, is_chained ? 6 : 4),
                                    get_class_def(reader, subtable, 8)};
    const size_t rule_sets = subtable + (is_chained ? 10 : 6);
    for (size_t i = 0; i < read_u16(reader, rule_sets) && can_continue(reader); i++)
        read_rule_set(reader, &encoding, resolve_offset(reader, subtable, rule_sets + 2 + 2 * i),
                      i ? (set_source){SOURCE_CLASS, encoding.input.table, i}
                        : get_coverage(reader, subtable));
}

// Adds the second glyphs of a PairPos subtable of format 2. The set of class 0 is inverted, so it
// stores the glyphs of the other classes.
static void add_second_classes(table_reader *reader, size_t subtable, size_t value_bytes)
{
    qp_glyph_set glyphs = get_glyph_set(reader, get_class_def(reader, subtable, 10));
    glyphs.inverted = false;
    const size_t row_bytes = read_u16(reader, subtable + 14) * value_bytes;
    for (size_t row = 0; row < read_u16(reader, subtable + 12) && can_continue(reader); row++)
        for (size_t i = 0; i < value_bytes; i += 2)
            glyphs.inverted |= read_u16(reader, subtable + 16 + row * row_bytes + i) != 0;
    add_to_bitset(reader, reader->lookups->second_kerned_glyphs, &glyphs);
}

// Checks the arrays that qp_ot_may_kern_pair() searches, and collects the second glyphs. Kerning
// can exceed MAX_OPERATIONS in a valid font, so pairs are charged at a fraction of their number.
static void read_pairs(table_reader *reader, size_t subtable)
{
    const size_t value_format = read_u16(reader, subtable + 4);
    const size_t value_bytes = 2 * (size_t)__builtin_popcountl(value_format);
    require_valid(reader, value_format <= UINT8_MAX);
    check_range_order(reader, get_coverage(reader, subtable));
    if (read_u16(reader, subtable) == 2) {
        check_range_order(reader, get_class_def(reader, subtable, 8));
        add_second_classes(reader, subtable, value_bytes);
        return;
    }
    uint8_t *second_glyphs = reader->lookups->second_kerned_glyphs;
    for (size_t i = 0; i < read_u16(reader, subtable + 8) && can_continue(reader); i++) {
        const size_t pair_set = resolve_offset(reader, subtable, subtable + 10 + 2 * i);
        const size_t pair_count = read_u16(reader, pair_set);
        const qp_ot_table table = reader->table;
        for (size_t pair = 0, previous = 0; pair < pair_count; pair++) {
            const size_t glyph = qp_ot_read_u16be(table, pair_set + 2 + pair * (2 + value_bytes));
            if (glyph < previous)
                require_valid(reader, false);
            second_glyphs[glyph / 8] |= (uint8_t)(1 << glyph % 8);
            previous = glyph;
        }
        reader->operation_count += pair_count / 16;
    }
}

static void add_pair_subtable(table_reader *reader, size_t subtable)
{
    read_pairs(reader, subtable);
    const qp_glyph_set first_glyphs = get_glyph_set(reader, get_coverage(reader, subtable));
    add_to_bitset(reader, reader->lookups->first_kerned_glyphs, &first_glyphs);
    if (record_status(reader, qp_array_reserve(reader->ctx, &reader->lookups->pair_subtables, 1)))
        qp_array_push(&reader->lookups->pair_subtables) = subtable;
}

static void read_subtable(table_reader *reader, lookup_kind kind, size_t offset)
{
    const set_source coverage = get_coverage(reader, offset),
                     coverage_array = {SOURCE_COVERAGE, offset, 0};
    const size_t format = read_u16(reader, offset);
    if (kind == LOOKUP_SINGLE) {
        add_glyph_set(reader, coverage);
        check_separator_replacement(reader, reader->rule_first_set);
        finish_rule(reader);
    } else if (kind == LOOKUP_PAIR && read_u16(reader, offset + 6)) {
        // A pair that repositions its second glyph also prevents that glyph from starting a pair.
        add_pair_rule(reader, coverage, any_glyph);
    } else if (kind == LOOKUP_PAIR) {
        add_pair_subtable(reader, offset);
    } else if (kind == LOOKUP_CURSIVE) {
        add_pair_rule(reader, coverage, coverage);
    } else if (kind == LOOKUP_MARK) {
        add_pair_rule(reader, any_glyph, coverage);
    } else if (kind == LOOKUP_REVERSE_CHAIN) {
        const size_t lookahead = add_counted_glyph_sets(reader, coverage_array, offset + 4, true);
        add_glyph_set(reader, coverage);
        check_separator_replacement(reader, reader->lookups->glyph_sets.count - 1);
        add_counted_glyph_sets(reader, coverage_array, lookahead, false);
        finish_rule(reader);
    } else if (format == 1) {
        read_glyph_rules(reader, kind, offset);
    } else if (format == 2) {
        read_class_rules(reader, kind, offset);
    } else {
        read_rule(reader, &(rule_encoding){kind, coverage_array, coverage_array, coverage_array},
                  offset + 2, nullptr);
    }
}

// Returns LOOKUP_UNKNOWN unless both `type` and the format of `subtable` are known.
static lookup_kind get_lookup_kind(table_reader *reader, size_t type, size_t subtable)
{
    constexpr int TYPE_COUNT = 10;
    static const lookup_type gsub[TYPE_COUNT] = {
        [1] = {LOOKUP_SINGLE, 2}, {LOOKUP_SINGLE, 1},       {LOOKUP_SINGLE, 1},
        {LOOKUP_LIGATURE, 1},     {LOOKUP_CONTEXT, 3},      {LOOKUP_CHAIN, 3},
        {LOOKUP_EXTENSION, 1},    {LOOKUP_REVERSE_CHAIN, 1}};
    static const lookup_type gpos[TYPE_COUNT] = {
        [1] = {LOOKUP_SINGLE, 2}, {LOOKUP_PAIR, 2},  {LOOKUP_CURSIVE, 1},
        {LOOKUP_MARK, 1},         {LOOKUP_MARK, 1},  {LOOKUP_MARK, 1},
        {LOOKUP_CONTEXT, 3},      {LOOKUP_CHAIN, 3}, {LOOKUP_EXTENSION, 1}};
    const lookup_type known = (reader->is_gsub ? gsub : gpos)[type < TYPE_COUNT ? type : 0];
    const size_t format = read_u16(reader, subtable);
    return format >= 1 && format <= known.format_count ? known.kind : LOOKUP_UNKNOWN;
}

static lookup_kind find_subtable(table_reader *reader, size_t lookup, size_t index, size_t *offset)
{
    *offset = resolve_offset(reader, lookup, lookup + 6 + 2 * index);
    const lookup_kind kind = get_lookup_kind(reader, read_u16(reader, lookup), *offset);
    if (kind != LOOKUP_EXTENSION)
        return kind;
    const size_t extension = *offset;
    *offset += read_u16(reader, extension + 4) << 16 | read_u16(reader, extension + 6);
    return get_lookup_kind(reader, read_u16(reader, extension + 2), *offset);
}

static void read_lookup(table_reader *reader, size_t index)
{
    require_valid(reader, read_u16(reader, 0) == 1); // This is the major version.
    const size_t list = resolve_offset(reader, 0, 8);
    if (index >= read_u16(reader, list))
        return;
    const size_t lookup = resolve_offset(reader, list, list + 2 + 2 * index);
    for (size_t i = 0, offset = 0; i < read_u16(reader, lookup + 4) && can_continue(reader); i++) {
        const lookup_kind kind = find_subtable(reader, lookup, i, &offset);
        require_valid(reader, kind != LOOKUP_UNKNOWN && kind != LOOKUP_EXTENSION);
        if (can_continue(reader))
            read_subtable(reader, kind, offset);
        reader->lookups->is_incomplete |=
            kind != LOOKUP_SINGLE && kind != LOOKUP_MARK &&
            read_u16(reader, lookup + 2) & FLAG_IGNORE_BASES_OR_LIGATURES;
    }
}

// Reads the lookups that are not yet in the bitset `visited`, and returns whether there were any.
static bool read_lookups(table_reader *reader, const hb_set_t *lookup_indices, uint8_t *visited)
{
    bool has_unvisited = false;
    for (hb_codepoint_t i = HB_SET_VALUE_INVALID; hb_set_next(lookup_indices, &i);) {
        if (!qp_bitset_has_glyph(visited, i)) {
            visited[i / 8] |= (uint8_t)(1 << i % 8);
            read_lookup(reader, i);
            has_unvisited = true;
        }
    }
    return has_unvisited;
}

qp_status qp_ot_lookups_read_table(qp_context *ctx, hb_face_t *face, hb_tag_t tag,
                                   const hb_set_t *lookup_indices, qp_ot_lookups *lookups)
{
    QP_TRY(qp_array_reserve(ctx, &lookups->bitset_pool, 8));
    for (; lookups->bitset_pool.count < 8; lookups->bitset_pool.count++)
        lookups->bitset_pool.items[lookups->bitset_pool.count] =
            (uint8_t)(1 << lookups->bitset_pool.count);
    hb_blob_t *blob = hb_face_reference_table(face, tag);
    table_reader reader = {.ctx = ctx,
                           .table = qp_ot_table_from_blob(blob),
                           .lookups = lookups,
                           .is_gsub = tag == HB_OT_TAG_GSUB,
                           .nested_indices = hb_set_create(),
                           .rule_first_set = lookups->glyph_sets.count};
    uint8_t visited[QP_GLYPH_BITSET_BYTES] = {};
    while (
        read_lookups(&reader, reader.is_nested ? reader.nested_indices : lookup_indices, visited))
        reader.is_nested = true;
    lookups->is_incomplete =
        !can_continue(&reader) || !hb_set_allocation_successful(reader.nested_indices);
    hb_set_destroy(reader.nested_indices);
    qp_free(ctx, reader.index_by_source.buckets);
    qp_free(ctx, reader.cached_sets.items);
    if (reader.is_gsub)
        hb_blob_destroy(blob);
    else
        lookups->gpos = blob;
    return reader.status;
}

void qp_ot_lookups_release(qp_context *ctx, qp_ot_lookups *lookups)
{
    hb_blob_destroy(lookups->gpos);
    qp_free(ctx, lookups->rules.items);
    qp_free(ctx, lookups->glyph_sets.items);
    qp_free(ctx, lookups->bitset_pool.items);
    qp_free(ctx, lookups->pair_subtables.items);
}
