// Caches the connected components of the overlap graph of each translucent pass. A component is
// drawn from a composite, and every other element on its own.
#ifndef QP_DRAW_OVERLAP_CACHE_H
#define QP_DRAW_OVERLAP_CACHE_H

#include "draw/overlap_graph.h"

/// Two or more elements that are connected by overlaps.
typedef struct qp_overlap_component {
    qp_key key; ///< A hash of the members' geometry. For aligned ones, it is relative to `bounds`.
    qp_ibox bounds;
    uint32_t first_member, glyph_count;
    bool has_color_glyphs;
} qp_overlap_component;

static constexpr uint32_t QP_MAX_MEMBER_ELEMENTS = 16;

/// Consecutive elements of one command and one component. The indices refer to the arrays of
/// qp_overlap_cache.
typedef struct qp_overlap_member {
    qp_element_id id; ///< The first element.
    uint32_t element_count;
    qp_ibox bounds;
    uint32_t component;
    uint32_t next_member; ///< The component's next member in drawing order, or QP_NONE.
} qp_overlap_member;

/// The members of all components of one pass, in drawing order.
typedef struct qp_pass_overlaps {
    uint32_t first_member, member_count;
    int max_component_size; ///< The largest width or height of a component, in texels.
} qp_pass_overlaps;

typedef struct qp_cached_pass {
    qp_key key;
    qp_pass_overlaps overlaps;
} qp_cached_pass;

/// A zeroed cache is empty.
typedef struct qp_overlap_cache {
    qp_table by_key; ///< The values are indices into `passes`.
    QP_ARRAY(qp_cached_pass) passes;
    size_t next_pass; ///< The index after that of the last pass that was found.
    QP_ARRAY(qp_overlap_component) components;
    QP_ARRAY(qp_overlap_member) members;
    size_t max_pass_count, max_member_count; ///< These limits follow from the largest frame.
    // These scratch buffers serve to analyze a pass.
    qp_overlap_graph graph;
    qp_hash_input hash_input;
    QP_ARRAY(uint32_t) last_members;    ///< For a root element, the last member of its component.
    QP_ARRAY(uint32_t) member_elements; ///< The first element of each member of the pass.
} qp_overlap_cache;

void qp_overlap_cache_release(qp_context *ctx, qp_overlap_cache *cache);

/// Finds or computes the overlaps of the pass of `grid`. The next call invalidates their indices.
qp_status qp_overlap_cache_get_overlaps(qp_context *ctx, qp_overlap_cache *cache,
                                        const qp_pass_grid *grid, qp_pass_overlaps *out);

/// Consecutive elements of one command that overlap nothing, and the composite that follows them.
typedef struct qp_pass_step {
    const qp_draw_command *command;
    uint32_t first_element, end_element;   ///< The range may be empty.
    const qp_overlap_component *component; ///< NULL if no composite follows.
} qp_pass_step;

/// To initialize an iterator, set the first three fields and zero the rest.
typedef struct qp_pass_iterator {
    const qp_overlap_cache *cache;
    const qp_pass_grid *grid;
    qp_pass_overlaps remaining_overlaps;
    qp_element_id next;
} qp_pass_iterator;

/// Stores the next step in drawing order in `*out`. Returns false at the end of the pass.
bool qp_pass_iterator_get_next(qp_pass_iterator *iterator, qp_pass_step *out);

#endif
