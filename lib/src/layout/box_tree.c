#include "layout/box_tree.h"

qp_status qp_box_tree_reset(qp_context *ctx, qp_box_tree *tree, size_t element_count)
{
    size_t leaf_count = 1;
    while (leaf_count * QP_ELEMENTS_PER_LEAF < element_count)
        leaf_count *= 2;
    tree->count = 0;
    QP_TRY(qp_array_reserve(ctx, tree, 2 * leaf_count));
    while (tree->count < 2 * leaf_count)
        qp_array_push(tree) = QP_EMPTY_DBOX;
    return QP_OK;
}

void qp_box_tree_finish(qp_box_tree *tree)
{
    for (size_t node = tree->count / 2 - 1; node > 0; node--)
        tree->items[node] = qp_dbox_union(tree->items[2 * node], tree->items[2 * node + 1]);
}

static bool touches_box(const qp_box_tree *tree, size_t node, qp_dbox box)
{
    const qp_dbox bounds = tree->items[node];
    return bounds.left <= bounds.right && bounds.left <= box.right && bounds.right >= box.left &&
           bounds.top <= box.bottom && bounds.bottom >= box.top;
}

bool qp_box_tree_find_next(const qp_box_tree *tree, qp_dbox box, qp_index_range *range)
{
    const size_t leaf_count = tree->count / 2;
    size_t node = leaf_count + range->end / QP_ELEMENTS_PER_LEAF;
    if (node == tree->count)
        return false;
    while (true) {
        if (touches_box(tree, node, box)) {
            if (node >= leaf_count)
                break;
            node *= 2;
            continue;
        }
        // The next subtree is the right sibling of the nearest ancestor that is a left child.
        while (node % 2)
            node /= 2;
        if (node++ == 0)
            return false;
    }
    range->first = (node - leaf_count) * QP_ELEMENTS_PER_LEAF;
    while (node < tree->count && touches_box(tree, node, box))
        node++;
    range->end = (node - leaf_count) * QP_ELEMENTS_PER_LEAF;
    return true;
}
