// Tests whether the rules of a qp_ot_lookups can match across the boundaries between segments of
// text. Every test is conservative: it may report a match that HarfBuzz would not apply.
#ifndef QP_SHAPE_OT_MATCH_H
#define QP_SHAPE_OT_MATCH_H

#include "shape/ot_lookups.h"

static constexpr int QP_MAX_GLYPH_CANDIDATES = 15;

/// The glyphs that occupy some position of a segment at any stage of its shaping.
typedef struct qp_glyph_candidates {
    uint16_t glyphs[QP_MAX_GLYPH_CANDIDATES];
    uint8_t count;
    bool matches_any; ///< The candidates cannot be listed, so every glyph counts as one.
} qp_glyph_candidates;

/// What a rule that extends into a segment from an adjacent segment can match there.
typedef struct qp_boundary_context {
    qp_glyph_candidates first, last, all;
    bool has_multiple_glyphs; ///< The segment has more than one glyph at some stage.
    bool joins_previous;      ///< The segment cannot be shaped separately from the text before it.
    bool is_nonlocal;         ///< The segment's shaping may depend on text anywhere in its run.
} qp_boundary_context;

/// The context of unknown text, which matches every rule.
extern const qp_boundary_context qp_unknown_boundary_context;

/// Indices into qp_ot_lookups.rules.
typedef QP_ARRAY(uint32_t) qp_ot_rule_indices;

/// Appends to `out` the rules whose anchor matches one of `candidates`.
qp_status qp_ot_find_anchored_rules(qp_context *ctx, const qp_ot_lookups *lookups,
                                    const qp_glyph_candidates *candidates, qp_ot_rule_indices *out);

typedef enum qp_match_direction { QP_MATCH_BACKWARD = -1, QP_MATCH_FORWARD = 1 } qp_match_direction;

/// Matches the positions of a rule that lie in `direction` from its anchor. `contexts` holds the
/// segment with the anchor, followed by its neighbors in `direction`. Returns the largest index
/// into `contexts` at which a match can end, or -1 if there is no match.
int qp_ot_match_rule(const qp_ot_lookups *lookups, uint32_t rule_index,
                     qp_match_direction direction, const qp_boundary_context *const *contexts,
                     int context_count);

/// Returns whether a glyph of `left` may be kerned against a glyph of `right`.
bool qp_ot_may_kern_pair(const qp_ot_lookups *lookups, const qp_glyph_candidates *left,
                         const qp_glyph_candidates *right);

/// Returns whether one of `candidates` may be kerned against some neighbor in `direction`.
bool qp_ot_may_kern_side(const qp_ot_lookups *lookups, const qp_glyph_candidates *candidates,
                         qp_match_direction direction);

#endif
