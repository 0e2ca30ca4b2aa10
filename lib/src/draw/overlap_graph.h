// Finds the sets of elements of a translucent pass that are connected by overlapping ink.
#ifndef QP_DRAW_OVERLAP_GRAPH_H
#define QP_DRAW_OVERLAP_GRAPH_H

#include "draw/pass_element.h"

typedef struct qp_overlap_node {
    /// The union-find parent, or QP_NONE if the element overlaps no other. A set's root is its
    /// first element.
    uint32_t parent;
    int max_right; ///< The maximum right edge of the element and the earlier ones of its row.
} qp_overlap_node;

/// Consecutive elements that advance from left to right, as the glyphs of a line do.
typedef struct qp_element_row {
    uint32_t first_element, end_element;
    qp_ibox bounds;
} qp_element_row;

/// A zeroed graph is empty.
typedef struct qp_overlap_graph {
    qp_element_list list;            ///< The elements that have visible ink, in drawing order.
    QP_ARRAY(qp_overlap_node) nodes; ///< One node for each element.
    size_t connected_count;          ///< The number of elements that overlap another.
    QP_ARRAY(qp_element_row) rows;
    /// A binary tree of bounding boxes in heap order, whose leaves are the bounds of `rows`.
    /// Consecutive rows are near each other, so the tree needs no sorting.
    QP_ARRAY(qp_ibox) box_tree;
} qp_overlap_graph;

void qp_overlap_graph_release(qp_context *ctx, qp_overlap_graph *graph);

/// Replaces `graph` by that of the pass of `grid`, in linear time.
qp_status qp_overlap_graph_build(qp_context *ctx, qp_overlap_graph *graph,
                                 const qp_pass_grid *grid);

/// Returns the first element of the set of the element `index`, which must overlap another.
static inline uint32_t qp_overlap_graph_find_root(qp_overlap_graph *graph, uint32_t index)
{
    qp_overlap_node *nodes = graph->nodes.items;
    while (nodes[index].parent != index)
        index = nodes[index].parent = nodes[nodes[index].parent].parent;
    return index;
}

#endif
