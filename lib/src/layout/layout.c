#include "layout/layout.h"

#include "base/math.h"
#include "layout/align.h"
#include "layout/decorate.h"
#include "layout/line.h"
#include "layout/wrap.h"

#include <assert.h>
#include <string.h>

/// The truncated text that a layout keeps, so that it finds the same word boundaries.
static constexpr uint32_t TRUNCATED_CONTEXT_BYTES = 512;
/// The scratch memory for more glyphs than this is not kept after a one-time layout.
static constexpr size_t MAX_IDLE_SCRATCH_GLYPHS = 1 << 14;

static void reset_caches(const qp_layout *layout)
{
    qp_layout_index_reset(&layout->caches->index, &layout->view, layout->text, layout->text_length);
    layout->caches->glyph_tree.count = 0;
}

qp_status qp_layout_get_caches(const qp_layout *layout, qp_layout_caches **out)
{
    if (!layout->caches) {
        qp_layout_caches *caches = qp_alloc(layout->ctx, sizeof *caches);
        if (!caches)
            return QP_ERR_NO_MEMORY;
        caches->index.ctx = layout->ctx;
        ((qp_layout *)layout)->caches = caches;
        reset_caches(layout);
    }
    *out = layout->caches;
    return QP_OK;
}

static void destroy_caches(qp_context *ctx, qp_layout_caches *caches)
{
    if (!caches)
        return;
    qp_layout_index_release(&caches->index);
    qp_free(ctx, caches->glyph_tree.items);
    qp_free(ctx, caches->decoration_tree.items);
    qp_free(ctx, caches);
}

static void visit_fonts(const qp_run *runs, size_t run_count, void (*visit)(qp_font *font))
{
    const qp_font *previous = nullptr;
    for (size_t i = 0; i < run_count; i++) {
        if (runs[i].font != previous)
            visit(runs[i].font);
        previous = runs[i].font;
    }
}

// Most arrays have at most one item, which is copied without a call.
static QP_INLINE const void *append_items(uint8_t **cursor, const void *items, size_t count,
                                          size_t item_bytes)
{
    uint8_t *copy = *cursor;
    if (count == 1)
        memcpy(copy, items, item_bytes);
    else if (count)
        memcpy(copy, items, count * item_bytes);
    *cursor += count * item_bytes;
    return copy;
}

qp_status qp_layout_copy_result(qp_layout *layout, const qp_layout_builder *builder)
{
    const qp_runs *runs = builder->colored_runs.count ? &builder->colored_runs : &builder->runs;
    const uint32_t text_bytes = (uint32_t)qp_min_size(
        builder->bytes.end, qp_get_last_line(builder)->end + TRUNCATED_CONTEXT_BYTES);
    const size_t total_bytes = runs->count * sizeof(qp_run) +
                               builder->glyphs.count * sizeof(qp_glyph) +
                               builder->lines.count * sizeof(qp_line) +
                               builder->decorations.count * sizeof(qp_decoration) +
                               builder->inline_boxes.count * sizeof(qp_inline_box) + text_bytes;
    QP_TRY(qp_array_reserve(layout->ctx, &layout->storage, total_bytes));

    // The runs are stored first. That aligns them, and keeps the old runs readable at the start of
    // `storage` after a reallocation.
    uint8_t *cursor = layout->storage.items;
    qp_layout_view *view = &layout->view;
    const qp_run *old_runs = (const qp_run *)cursor;
    if (runs->count != 1 || view->run_count != 1 || runs->items->font != old_runs->font) {
        // Splitting the runs by color does not change their sequence of fonts.
        visit_fonts(builder->runs.items, builder->runs.count, qp_font_retain);
        visit_fonts(old_runs, view->run_count, qp_font_release);
    }

    view->runs = append_items(&cursor, runs->items, runs->count, sizeof(qp_run));
    view->run_count = runs->count;
    view->glyphs =
        append_items(&cursor, builder->glyphs.items, builder->glyphs.count, sizeof(qp_glyph));
    view->glyph_count = builder->glyphs.count;
    view->lines =
        append_items(&cursor, builder->lines.items, builder->lines.count, sizeof(qp_line));
    view->line_count = builder->lines.count;
    view->decorations = append_items(&cursor, builder->decorations.items,
                                     builder->decorations.count, sizeof(qp_decoration));
    view->decoration_count = builder->decorations.count;
    view->inline_boxes = append_items(&cursor, builder->inline_boxes.items,
                                      builder->inline_boxes.count, sizeof(qp_inline_box));
    view->inline_box_count = builder->inline_boxes.count;
    view->bounds = builder->bounds;
    view->missing_count = builder->missing_count;
    view->truncated = builder->truncated;
    layout->text =
        (qp_slice){append_items(&cursor, builder->bytes.text, text_bytes, 1), 0, text_bytes};
    layout->text_length = builder->bytes.end;
    if (layout->caches)
        reset_caches(layout);
    return QP_OK;
}

static qp_status append_paragraphs(qp_layout_builder *builder)
{
    const qp_paragraph *paragraph = &builder->paragraph;
    bool is_appended = false;
    QP_TRY(qp_try_append_ascii_text(builder, &is_appended));
    if (is_appended)
        return QP_OK;
    uint32_t start = 0;
    do {
        QP_TRY(qp_wrap_paragraph(builder, start));
        start = paragraph->next_start;
    } while (start > paragraph->text.end &&
             builder->lines.count != (size_t)builder->text->max_lines);
    return QP_OK;
}

static qp_status run_stages(qp_layout_builder *builder)
{
    QP_TRY(append_paragraphs(builder));
    qp_align_lines(builder);
    return builder->text->span_count || builder->has_box_drawing ? qp_decorate_lines(builder)
                                                                 : QP_OK;
}

qp_status qp_layout_set(qp_layout *layout, const qp_text *text)
{
    assert(layout);
    qp_layout_builder *builder = nullptr;
    QP_TRY(qp_layout_builder_acquire(layout->ctx, &builder));
    QP_TRY(qp_layout_builder_begin_text(builder, text));
    QP_TRY(run_stages(builder));
    const size_t old_capacity = layout->storage.capacity;
    QP_TRY(qp_layout_copy_result(layout, builder));
    // A layout that is set to large text repeatedly stops growing, and then keeps the scratch.
    if (layout->storage.capacity > old_capacity && builder->glyphs.count > MAX_IDLE_SCRATCH_GLYPHS)
        qp_layout_builder_release_scratch(builder);
    return QP_OK;
}

static void destroy_resource(qp_resource *resource)
{
    qp_layout_destroy((qp_layout *)resource);
}

qp_status qp_layout_create(qp_context *ctx, const qp_text *text, qp_layout **out)
{
    assert(ctx && out);
    *out = nullptr;
    qp_layout *layout = qp_alloc(ctx, sizeof *layout);
    if (!layout)
        return QP_ERR_NO_MEMORY;
    layout->ctx = ctx;
    const qp_status status = qp_layout_set(layout, text);
    if (status != QP_OK) {
        qp_layout_destroy(layout);
        return status;
    }
    qp_context_register(ctx, &layout->resource, destroy_resource);
    *out = layout;
    return QP_OK;
}

const qp_layout_view *qp_layout_get(const qp_layout *layout)
{
    return &layout->view;
}

void qp_layout_destroy(qp_layout *layout)
{
    if (!layout)
        return;
    qp_context_unregister(&layout->resource);
    visit_fonts(layout->view.runs, layout->view.run_count, qp_font_release);
    destroy_caches(layout->ctx, layout->caches);
    qp_free(layout->ctx, layout->storage.items);
    qp_free(layout->ctx, layout);
}
