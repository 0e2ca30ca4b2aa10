#include "layout/cull.h"

#include "base/math.h"

static void add_run_to_tree(qp_box_tree *tree, const qp_glyph *glyphs, const qp_run *run)
{
    const double extent =
        run->font->metrics.max_extent * qp_font_get_scale(run->font, run->size_px);
    const size_t run_end = (size_t)run->first_glyph + run->glyph_count;
    for (size_t first = run->first_glyph, end = 0; first < run_end; first = end) {
        end = qp_min_size((first / QP_ELEMENTS_PER_LEAF + 1) * QP_ELEMENTS_PER_LEAF, run_end);
        qp_dbox origins = QP_EMPTY_DBOX;
        for (size_t i = first; i < end; i++)
            origins = qp_dbox_add_point(origins, (qp_dvec2){glyphs[i].x, glyphs[i].y});
        qp_box_tree_add(tree, first, qp_dbox_expand(origins, extent));
    }
}

// Negative letter spacing can invert an underline, and a diagonal extends beyond its cell.
static qp_dbox compute_decoration_bounds(const qp_decoration *decoration)
{
    const qp_dbox box = qp_dbox_from_rect(decoration->rect);
    const qp_dbox inverted = {box.right, box.bottom, box.left, box.top};
    const double margin = decoration->code_point
                              ? (decoration->stroke_px + 1) *
                                    (1 + decoration->rect.width / (box.bottom - box.top + 1))
                              : 0;
    return qp_dbox_expand(qp_dbox_union(box, inverted), margin);
}

static qp_status build_trees(qp_context *ctx, const qp_layout_view *view, qp_layout_caches *caches)
{
    QP_TRY(qp_box_tree_reset(ctx, &caches->decoration_tree, view->decoration_count));
    QP_TRY(qp_box_tree_reset(ctx, &caches->glyph_tree, view->glyph_count));
    for (size_t i = 0; i < view->run_count; i++)
        add_run_to_tree(&caches->glyph_tree, view->glyphs, &view->runs[i]);
    for (size_t i = 0; i < view->decoration_count; i++)
        qp_box_tree_add(&caches->decoration_tree, i,
                        compute_decoration_bounds(&view->decorations[i]));
    qp_box_tree_finish(&caches->glyph_tree);
    qp_box_tree_finish(&caches->decoration_tree);
    return QP_OK;
}

// Returns the index of the run that contains the glyph at `glyph_index`.
static size_t find_run(const qp_layout_view *view, size_t glyph_index)
{
    size_t low = 0;
    for (size_t high = view->run_count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        *(view->runs[middle].first_glyph <= glyph_index ? &low : &high) = middle;
    }
    return low;
}

static qp_status append_runs(const qp_layout *layout, qp_index_range glyphs,
                             qp_cull_scratch *scratch)
{
    const qp_layout_view *view = &layout->view;
    for (size_t i = find_run(view, glyphs.first);
         i < view->run_count && view->runs[i].first_glyph < glyphs.end; i++) {
        qp_run run = view->runs[i];
        const size_t end = qp_min_size((size_t)run.first_glyph + run.glyph_count, glyphs.end);
        if (run.first_glyph < glyphs.first)
            run.first_glyph = (uint32_t)glyphs.first;
        run.glyph_count = (uint32_t)end - run.first_glyph;
        QP_TRY(qp_array_reserve(layout->ctx, &scratch->runs, 1));
        qp_array_push(&scratch->runs) = run;
    }
    return QP_OK;
}

static qp_status append_decorations(const qp_layout *layout, qp_index_range range,
                                    qp_cull_scratch *scratch)
{
    QP_TRY(qp_array_reserve(layout->ctx, &scratch->decorations, range.end - range.first));
    for (size_t i = range.first; i < qp_min_size(range.end, layout->view.decoration_count); i++)
        qp_array_push(&scratch->decorations) = layout->view.decorations[i];
    return QP_OK;
}

// Indexing is not worth its time if most of the layout is visible.
static bool is_mostly_visible(const qp_layout *layout, qp_dbox box)
{
    const qp_rect bounds = layout->view.bounds;
    const qp_dbox visible = qp_dbox_intersect(qp_dbox_from_rect(bounds), box);
    return !qp_dbox_is_empty(visible) &&
           (visible.right - visible.left) * (visible.bottom - visible.top) >
               0.75 * bounds.width * bounds.height;
}

qp_status qp_cull_layout(const qp_layout *layout, qp_dbox box, qp_cull_scratch *scratch,
                         qp_layout_view *out)
{
    *out = layout->view;
    if (is_mostly_visible(layout, box))
        return QP_OK;
    qp_layout_caches *caches = nullptr;
    QP_TRY(qp_layout_get_caches(layout, &caches));
    if (!caches->glyph_tree.count)
        QP_TRY(build_trees(layout->ctx, &layout->view, caches));
    scratch->runs.count = scratch->decorations.count = 0;
    for (qp_index_range range = {}; qp_box_tree_find_next(&caches->glyph_tree, box, &range);)
        QP_TRY(append_runs(layout, range, scratch));
    for (qp_index_range range = {}; qp_box_tree_find_next(&caches->decoration_tree, box, &range);)
        QP_TRY(append_decorations(layout, range, scratch));
    out->runs = scratch->runs.items;
    out->run_count = scratch->runs.count;
    out->decorations = scratch->decorations.items;
    out->decoration_count = scratch->decorations.count;
    return QP_OK;
}
