#include "draw/overlap_graph.h"

/// Two elements overlap if the product of their alphas exceeds this value at a texel. Below it,
/// blending them one by one is within half a level of their composite.
static constexpr int MAX_NEGLIGIBLE_PRODUCT = 2 * UINT8_MAX;
/// In a row, an element lies to the right of all that precede it by at least this many elements.
static constexpr uint32_t ROW_WINDOW = 8;
/// Short rows have tight bounds, even on a curve.
static constexpr size_t MAX_ROW_LENGTH = 32;
/// A pass that needs more box tests than this per element is a pile of glyphs. It becomes a single
/// set, which keeps the time linear.
static constexpr ptrdiff_t MAX_BOX_TESTS_PER_ELEMENT = 512;

typedef struct overlap_search {
    qp_overlap_graph *graph;
    const qp_pass_grid *grid;
    ptrdiff_t remaining_box_tests;
} overlap_search;

void qp_overlap_graph_release(qp_context *ctx, qp_overlap_graph *graph)
{
    qp_free(ctx, graph->list.elements.items);
    qp_free(ctx, graph->list.filters.items);
    qp_free(ctx, graph->nodes.items);
    qp_free(ctx, graph->rows.items);
    qp_free(ctx, graph->box_tree.items);
}

static qp_status collect_elements(qp_context *ctx, qp_element_list *list, const qp_pass_grid *grid)
{
    list->elements.count = list->filters.count = 0;
    list->clear_count = grid->bitmap_cache->clear_count;
    for (uint32_t i = 0; i < grid->pass->command_count; i++) {
        const uint32_t count = qp_command_count_elements(&grid->commands[i]);
        QP_TRY(qp_array_reserve(ctx, &list->elements, count));
        QP_TRY(qp_array_reserve(ctx, &list->filters, qp_pass_grid_is_aligned(grid, i) ? 0 : count));
        QP_TRY(qp_pass_grid_add_elements(grid, (qp_element_id){i, 0}, count, list));
    }
    return QP_OK;
}

/// Returns the root of the element `index`, which becomes a set of its own if it is in none.
static uint32_t find_or_create_set(qp_overlap_graph *graph, uint32_t index)
{
    if (graph->nodes.items[index].parent == QP_NONE) {
        graph->nodes.items[index].parent = index;
        graph->connected_count++;
    }
    return qp_overlap_graph_find_root(graph, index);
}

static void merge_sets(qp_overlap_graph *graph, uint32_t a, uint32_t b)
{
    const uint32_t root_a = find_or_create_set(graph, a), root_b = find_or_create_set(graph, b);
    if (root_a < root_b)
        graph->nodes.items[root_b].parent = root_a;
    else
        graph->nodes.items[root_a].parent = root_b;
}

static QP_INLINE bool are_connected(qp_overlap_graph *graph, uint32_t a, uint32_t b)
{
    return graph->nodes.items[a].parent != QP_NONE && graph->nodes.items[b].parent != QP_NONE &&
           qp_overlap_graph_find_root(graph, a) == qp_overlap_graph_find_root(graph, b);
}

/// `a` and `b` have the same size. Neighboring glyphs share few columns, so rows are the inner
/// loop.
static QP_INLINE bool do_samples_overlap(qp_bitmap a, qp_bitmap b)
{
    // Alpha is the last channel of either format.
    for (ptrdiff_t end = 1; end <= a.width; end++)
        for (int y = 0; y < a.height; y++)
            if (qp_bitmap_get_row(&a, y)[end * a.format - 1] *
                    qp_bitmap_get_row(&b, y)[end * b.format - 1] >
                MAX_NEGLIGIBLE_PRODUCT)
                return true;
    return false;
}

/// Returns whether `samples` would overlap opaque ones. The margin of a filtered glyph often does
/// not.
static bool can_overlap(qp_bitmap samples)
{
    for (int y = 0; y < samples.height; y++)
        for (ptrdiff_t end = 1; end <= samples.width; end++)
            if (qp_bitmap_get_row(&samples, y)[end * samples.format - 1] * UINT8_MAX >
                MAX_NEGLIGIBLE_PRODUCT)
                return true;
    return false;
}

static bool do_strips_overlap(qp_element_sampler a, qp_element_sampler b, qp_ibox shared)
{
    uint8_t buffers[2][QP_STRIP_BUFFER_BYTES];
    for (qp_ibox column = shared; column.left < shared.right; column.left = column.right) {
        column.right = qp_min(column.left + QP_MAX_STRIP_TEXELS, shared.right);
        for (qp_ibox strip = qp_get_strip(column, shared.top); strip.top < shared.bottom;
             strip = qp_get_strip(column, strip.bottom)) {
            const qp_bitmap samples = qp_element_sampler_sample_strip(&a, strip, buffers[0]);
            if (can_overlap(samples) &&
                do_samples_overlap(samples, qp_element_sampler_sample_strip(&b, strip, buffers[1])))
                return true;
        }
    }
    return false;
}

/// The bounds of the elements `index_a` and `index_b` must overlap.
static qp_status merge_if_overlapping(const overlap_search *search, uint32_t index_a,
                                      uint32_t index_b)
{
    qp_overlap_graph *graph = search->graph;
    const qp_pass_grid *grid = search->grid;
    if (are_connected(graph, index_a, index_b))
        return QP_OK;
    qp_pass_element *elements = graph->list.elements.items;
    if (grid->bitmap_cache->clear_count != graph->list.clear_count)
        QP_TRY(qp_pass_grid_reload_images(grid, &elements[index_a], &elements[index_b]));
    const qp_element_sampler a = qp_make_element_sampler(grid, &graph->list, &elements[index_a]);
    const qp_element_sampler b = qp_make_element_sampler(grid, &graph->list, &elements[index_b]);
    const qp_ibox shared =
        qp_ibox_intersect(a.element->geometry.bounds, b.element->geometry.bounds);
    if (!a.filter && !b.filter && a.image.texels && b.image.texels
            ? do_samples_overlap(qp_element_sampler_crop_image(&a, shared),
                                 qp_element_sampler_crop_image(&b, shared))
            : do_strips_overlap(a, b, shared))
        merge_sets(graph, index_a, index_b);
    return QP_OK;
}

/// Tests the element `index` against the leading elements of a row, from `first` up to `end`.
static QP_INLINE qp_status search_row(const overlap_search *search, uint32_t index, uint32_t first,
                                      uint32_t end)
{
    const qp_pass_element *elements = search->graph->list.elements.items;
    const qp_overlap_node *nodes = search->graph->nodes.items;
    const qp_ibox bounds = elements[index].geometry.bounds;
    for (uint32_t i = end; i-- > first && nodes[i].max_right > bounds.left;)
        if (qp_ibox_overlaps(bounds, elements[i].geometry.bounds))
            QP_TRY(merge_if_overlapping(search, i, index));
    return QP_OK;
}

/// Adds the longest row that starts at the element `first`, and connects its elements.
static qp_status add_row(const overlap_search *search, uint32_t first)
{
    qp_overlap_graph *graph = search->graph;
    const qp_pass_element *elements = graph->list.elements.items;
    qp_overlap_node *nodes = graph->nodes.items;
    const size_t max_end = qp_min_size(graph->list.elements.count, first + MAX_ROW_LENGTH);
    qp_element_row row = {first, first, QP_EMPTY_IBOX};
    for (uint32_t i = first; i < max_end; row.end_element = ++i) {
        const qp_ibox bounds = elements[i].geometry.bounds;
        if (i - first >= ROW_WINDOW && nodes[i - ROW_WINDOW].max_right > bounds.left)
            break;
        row.bounds = qp_ibox_union(row.bounds, bounds);
        nodes[i] = (qp_overlap_node){QP_NONE, row.bounds.right};
        QP_TRY(search_row(search, i, first, i));
    }
    qp_array_push(&graph->rows) = row;
    return QP_OK;
}

static qp_status connect_row_pair(overlap_search *search, qp_element_row earlier,
                                  qp_element_row later)
{
    const qp_pass_element *elements = search->graph->list.elements.items;
    for (uint32_t i = later.first_element; i < later.end_element; i++) {
        search->remaining_box_tests--;
        if (!qp_ibox_overlaps(elements[i].geometry.bounds, earlier.bounds))
            continue;
        search->remaining_box_tests -= earlier.end_element - earlier.first_element;
        QP_TRY(search_row(search, i, earlier.first_element, earlier.end_element));
    }
    return QP_OK;
}

/// Connects the row `row_index` to those before it. The tree has `leaf_count` leaves.
static qp_status search_earlier_rows(overlap_search *search, size_t row_index, size_t leaf_count)
{
    const qp_element_row *rows = search->graph->rows.items;
    // The earlier rows are those under the left siblings of a leaf's ancestors.
    size_t stack[64], depth = 0;
    for (size_t position = leaf_count + row_index; position > 1; position /= 2) {
        stack[depth] = position - 1;
        depth += position % 2;
    }
    for (; depth > 0 && search->remaining_box_tests > 0; search->remaining_box_tests--) {
        const size_t position = stack[--depth];
        if (!qp_ibox_overlaps(rows[row_index].bounds, search->graph->box_tree.items[position]))
            continue;
        if (position >= leaf_count) {
            QP_TRY(connect_row_pair(search, rows[position - leaf_count], rows[row_index]));
        } else {
            stack[depth++] = 2 * position;
            stack[depth++] = 2 * position + 1;
        }
    }
    return QP_OK;
}

/// Merges the sets of the elements of different rows that overlap.
static qp_status connect_rows(qp_context *ctx, overlap_search *search)
{
    qp_overlap_graph *graph = search->graph;
    size_t leaf_count = 1;
    while (leaf_count < graph->rows.count)
        leaf_count *= 2;
    QP_TRY(qp_array_reserve(ctx, &graph->box_tree, 2 * leaf_count));
    qp_ibox *tree = graph->box_tree.items;
    for (size_t i = 0; i < leaf_count; i++)
        tree[leaf_count + i] = i < graph->rows.count ? graph->rows.items[i].bounds : QP_EMPTY_IBOX;
    for (size_t i = leaf_count - 1; i > 0; i--)
        tree[i] = qp_ibox_union(tree[2 * i], tree[2 * i + 1]);

    const size_t element_count = graph->list.elements.count;
    search->remaining_box_tests = MAX_BOX_TESTS_PER_ELEMENT * (ptrdiff_t)element_count;
    for (size_t i = 1; i < graph->rows.count; i++)
        QP_TRY(search_earlier_rows(search, i, leaf_count));
    for (uint32_t i = 1; search->remaining_box_tests <= 0 && i < element_count; i++)
        merge_sets(graph, 0, i);
    return QP_OK;
}

qp_status qp_overlap_graph_build(qp_context *ctx, qp_overlap_graph *graph, const qp_pass_grid *grid)
{
    overlap_search search = {graph, .grid = grid};
    graph->rows.count = graph->connected_count = 0;
    QP_TRY(collect_elements(ctx, &graph->list, grid));
    const size_t element_count = graph->list.elements.count;
    QP_TRY(qp_array_reserve(ctx, &graph->nodes, element_count));
    for (uint32_t i = 0; i < element_count; i = qp_array_last(&graph->rows).end_element) {
        QP_TRY(qp_array_reserve(ctx, &graph->rows, 1));
        QP_TRY(add_row(&search, i));
    }
    return graph->rows.count > 1 ? connect_rows(ctx, &search) : QP_OK;
}
