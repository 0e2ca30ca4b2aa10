// Reads from GSUB and GPOS what HarfBuzz does not expose: which glyph sequences trigger a rule, and
// which pairs are kerned. Applying the rules is left to HarfBuzz.
//
// The data is conservative: a false match costs time, and never changes the result of shaping.
#ifndef QP_SHAPE_OT_LOOKUPS_H
#define QP_SHAPE_OT_LOOKUPS_H

#include "base/array.h"

#include <hb.h>

static constexpr int QP_MAX_RULE_LENGTH = 32;
/// The size of a bitset with one bit for every glyph id.
static constexpr int QP_GLYPH_BITSET_BYTES = (UINT16_MAX + 1) / 8;

/// The glyphs that match at one position of a rule. Only the nonzero byte range of the bitset is
/// stored.
typedef struct qp_glyph_set {
    uint32_t pool_offset; ///< The offset of the stored bytes in qp_ot_lookups.bitset_pool.
    uint32_t first_byte, byte_count; ///< The stored range of the full bitset.
    uint32_t population;             ///< The number of glyphs that match.
    bool inverted;                   ///< The glyphs that match are those whose bit is clear.
} qp_glyph_set;

/// A sequence of two or more glyph sets: a ligature, a context or an attachment.
typedef struct qp_ot_rule {
    uint32_t first_set; ///< An index into qp_ot_lookups.glyph_sets.
    int length;
    int anchor; ///< The position with the smallest glyph set. Matching proceeds outward from it.
} qp_ot_rule;

/// The lookups that apply under one qp_shape_params. A zeroed struct is empty.
typedef struct qp_ot_lookups {
    QP_ARRAY(qp_ot_rule) rules;
    QP_ARRAY(qp_glyph_set) glyph_sets;
    QP_ARRAY(uint8_t) bitset_pool;
    uint8_t anchor_glyphs[QP_GLYPH_BITSET_BYTES]; ///< The union of the rules' anchor sets.
    /// The glyphs that are substituted or repositioned even in isolation.
    uint8_t modified_glyphs[QP_GLYPH_BITSET_BYTES];
    int max_rule_length;
    bool has_gsub_rules;
    unsigned gsub_lookup_count; ///< The number of GSUB lookups that apply, other than nested ones.

    hb_blob_t *gpos;
    QP_ARRAY(size_t) pair_subtables; ///< The offsets of the kerning subtables in `gpos`.
    /// The glyphs on each side of their pairs.
    uint8_t first_kerned_glyphs[QP_GLYPH_BITSET_BYTES], second_kerned_glyphs[QP_GLYPH_BITSET_BYTES];
    /// Kerning comes from the legacy "kern" table, which is not read, so any pair may be kerned.
    bool uses_legacy_kern;

    /// If `separator` is not 0, text is split only next to this glyph, and rules that cannot match
    /// the glyph are omitted.
    uint32_t separator;
    /// A ligature can consume `separator`, after which the omitted rules may apply.
    bool separator_ligates;
    /// The font can relate glyphs in ways that this struct does not describe: it has rules of an
    /// unknown kind, or a damaged table. No run may then be split.
    bool is_incomplete;
} qp_ot_lookups;

/// A `glyph` that is outside the range of `bitset` counts as a member.
static inline bool qp_bitset_has_glyph(const uint8_t *bitset, uint32_t glyph)
{
    return glyph > UINT16_MAX || bitset[glyph / 8] >> glyph % 8 & 1;
}

static inline bool qp_glyph_set_has_glyph(const qp_ot_lookups *lookups, const qp_glyph_set *set,
                                          uint32_t glyph)
{
    const uint32_t byte = glyph / 8 - set->first_byte;
    return (byte < set->byte_count &&
            lookups->bitset_pool.items[set->pool_offset + byte] >> glyph % 8 & 1) != set->inverted;
}

/// Adds the lookups at `lookup_indices` of the table `tag` (GSUB or GPOS), and their nested
/// lookups, to `lookups`.
qp_status qp_ot_lookups_read_table(qp_context *ctx, hb_face_t *face, hb_tag_t tag,
                                   const hb_set_t *lookup_indices, qp_ot_lookups *lookups);
void qp_ot_lookups_release(qp_context *ctx, qp_ot_lookups *lookups);

#endif
