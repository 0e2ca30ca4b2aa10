// The shape cache's entries for one qp_shape_params: segments of text, each shaped in isolation,
// and boundaries, which describe how two adjacent segments interact.
#ifndef QP_SHAPE_FONT_SHAPE_CACHE_H
#define QP_SHAPE_FONT_SHAPE_CACHE_H

#include "base/table.h"
#include "shape/admission.h"
#include "shape/ascii_table.h"
#include "shape/ot_match.h"

/// The index of a segment or boundary that is not in the cache.
static constexpr int QP_NOT_CACHED = 0;
/// The index of the boundary between segments that do not interact.
static constexpr int QP_NEUTRAL_BOUNDARY = 1;
static constexpr int QP_MAX_SEGMENT_BYTES = 96;
/// A cached segment has at least one glyph, and at most this many per byte.
static constexpr int QP_MAX_GLYPHS_PER_BYTE = 2;
static constexpr int QP_CODE_POINTS_PER_PAGE = 256;
static constexpr int QP_DENSE_SEGMENT_COUNT = 160;

/// A range of qp_font_shape_cache.rule_indices.
typedef struct qp_ot_rule_range {
    uint32_t first, count;
} qp_ot_rule_range;

typedef enum qp_interaction {
    QP_INTERACTION_KERNING = 1 << 0,
    QP_INTERACTION_LEFT_RULE = 1 << 1,  ///< A rule is anchored in the left segment.
    QP_INTERACTION_RIGHT_RULE = 1 << 2, ///< The same for the right one, or that joins the left one.
} qp_interaction;

typedef struct qp_segment {
    uint32_t first_glyph;
    uint16_t glyph_count;
    /// Masks of qp_interaction. Two adjacent segments can interact only if `next_mask` of the left
    /// one and `previous_mask` of the right one have a common bit.
    uint8_t previous_mask, next_mask;
    qp_ot_rule_range rules; ///< The rules whose anchor may match in the segment.
} qp_segment;

/// Whether the glyphs of two adjacent segments can be concatenated.
typedef enum qp_concat_safety {
    QP_CONCAT_SAFE,       ///< The segments interact only by kerning, if at all.
    QP_CONCAT_CONTEXTUAL, ///< A rule may match across them, depending on the surrounding text.
    QP_CONCAT_UNSAFE,     ///< The segments must be shaped together.
    QP_CONCAT_UNKNOWN,    ///< The value of the boundary at index QP_NOT_CACHED.
} qp_concat_safety;

typedef struct qp_segment_boundary {
    qp_concat_safety safety;
    /// The kerning to add to the glyph on each side of the boundary.
    int32_t left_advance, left_dx, right_advance, right_dx;
    /// The rules that are anchored in each segment and may extend into the other.
    qp_ot_rule_range left_rules, right_rules;
} qp_segment_boundary;

/// The smallest unit into which a run can be split.
typedef enum qp_granularity {
    QP_GRANULARITY_RUN,
    QP_GRANULARITY_WORD,
    QP_GRANULARITY_CHAR
} qp_granularity;

typedef struct qp_font_shape_cache {
    qp_granularity granularity;
    int64_t bypassed_cost; ///< The shaping cost of the runs that missed since the last hit.
    QP_ARRAY(qp_segment) segments;
    /// One context per segment. They are stored apart because they are large and rarely read.
    QP_ARRAY(qp_boundary_context) contexts;
    QP_ARRAY(qp_segment_boundary) boundaries;
    qp_shaped_glyphs glyphs;         ///< Clusters are relative to the start of each segment.
    qp_ot_rule_indices rule_indices; ///< The storage of every qp_ot_rule_range.
    qp_table table; ///< Indexes the segments and boundaries that the arrays below do not.
    // A two-level table maps each BMP code point to its segment, so typical text needs no hashing.
    // A page gets a block of `char_slots` on first use. Until then it maps to block 0, in which
    // every slot is QP_NOT_CACHED.
    uint16_t block_by_page[QP_BMP_SIZE / QP_CODE_POINTS_PER_PAGE];
    QP_ARRAY(uint16_t) char_slots;
    /// The boundary index for each pair of the first segments inserted, which are the most common.
    uint16_t dense_boundaries[QP_DENSE_SEGMENT_COUNT][QP_DENSE_SEGMENT_COUNT];
    qp_ascii_table *ascii_table; ///< NULL unless the script is Latin or Common.
    qp_ot_lookups lookups;
} qp_font_shape_cache;

/// Sets `*out` to NULL, and succeeds, if `admission` rejects a new font cache.
qp_status qp_font_shape_cache_create(qp_cache_admission *admission, qp_font_shape_cache **out);
void qp_font_shape_cache_destroy(qp_context *ctx, qp_font_shape_cache *cache);

/// Returns the slot that holds the segment index of `code_point`, which must be in the BMP.
static inline uint16_t *qp_font_shape_cache_get_char_slot(const qp_font_shape_cache *cache,
                                                          uint32_t code_point)
{
    const size_t block = cache->block_by_page[code_point / QP_CODE_POINTS_PER_PAGE];
    return &cache->char_slots
                .items[block * QP_CODE_POINTS_PER_PAGE + code_point % QP_CODE_POINTS_PER_PAGE];
}

/// Returns the index of the boundary between two segments if that needs no hashing, and otherwise
/// QP_NOT_CACHED.
static inline uint16_t qp_font_shape_cache_peek_boundary(const qp_font_shape_cache *cache,
                                                         size_t left, size_t right)
{
    if (left < QP_DENSE_SEGMENT_COUNT && right < QP_DENSE_SEGMENT_COUNT)
        return cache->dense_boundaries[left][right];
    // Ideographs and words form too many pairs to cache, but most of those pairs do not interact.
    const qp_segment *segments = cache->segments.items;
    return segments[left].next_mask & segments[right].previous_mask ? QP_NOT_CACHED
                                                                    : QP_NEUTRAL_BOUNDARY;
}

// The functions below set the index to QP_NOT_CACHED, and succeed, if `admission` rejects the
// insertion or the text cannot be a segment.

/// Inserts a non-combining `code_point` of the BMP. `text` is its UTF-8 encoding.
qp_status qp_font_shape_cache_insert_char(qp_font_shape_cache *cache, qp_cache_admission *admission,
                                          uint32_t code_point, qp_slice text,
                                          uint32_t *segment_index);

/// Looks up the segment for `text`, and inserts it on a miss.
qp_status qp_font_shape_cache_get_segment(qp_font_shape_cache *cache, qp_cache_admission *admission,
                                          qp_slice text, uint32_t *segment_index);

/// Two adjacent segments. `left` precedes `right` in logical order.
typedef struct qp_segment_pair {
    uint32_t left, right;
    qp_slice text; ///< The text of both segments.
    uint32_t left_bytes;
} qp_segment_pair;

/// Looks up the boundary within `pair`, and inserts it on a miss.
qp_status qp_font_shape_cache_get_boundary(qp_font_shape_cache *cache,
                                           qp_cache_admission *admission, qp_segment_pair pair,
                                           uint32_t *boundary_index);

#endif
