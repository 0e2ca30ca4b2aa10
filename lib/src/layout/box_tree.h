// A bounding volume hierarchy over a sequence of elements, such as the glyphs of a layout. Each
// leaf bounds a block of consecutive elements, so a query is logarithmic if neighbors in the
// sequence are mostly close together, and correct in any case.
#ifndef QP_LAYOUT_BOX_TREE_H
#define QP_LAYOUT_BOX_TREE_H

#include "base/array.h"
#include "base/geometry.h"

static constexpr size_t QP_ELEMENTS_PER_LEAF = 32;

/// Node `i` bounds nodes `2 * i` and `2 * i + 1`. The root is node 1, and the leaves are the second
/// half of the nodes, whose count is a power of two.
typedef QP_ARRAY(qp_dbox) qp_box_tree;

/// Gives `tree` empty leaves for `element_count` elements.
qp_status qp_box_tree_reset(qp_context *ctx, qp_box_tree *tree, size_t element_count);

/// Extends the leaf of the element at `index` to include `box`.
static inline void qp_box_tree_add(qp_box_tree *tree, size_t index, qp_dbox box)
{
    qp_dbox *leaf = &tree->items[tree->count / 2 + index / QP_ELEMENTS_PER_LEAF];
    *leaf = qp_dbox_union(*leaf, box);
}

/// Computes the inner nodes from the leaves.
void qp_box_tree_finish(qp_box_tree *tree);

typedef struct qp_index_range {
    size_t first, end;
} qp_index_range;

/// Advances `range`, which is zeroed at first, to the elements of the next consecutive leaves that
/// touch `box`. Returns false if there are none. The range may extend past the last element.
bool qp_box_tree_find_next(const qp_box_tree *tree, qp_dbox box, qp_index_range *range);

#endif
