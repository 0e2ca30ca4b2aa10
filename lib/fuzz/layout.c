// Lays out the input with and without the shape cache. The layouts must be equal and well formed.
#include "input.h"
#include "require.h"

#include <math.h>

static void check_rect(qp_rect rect)
{
    require(isfinite(rect.x) && isfinite(rect.y) && isfinite(rect.width) && isfinite(rect.height));
}

static void check_view(const qp_layout_view *view, size_t length)
{
    size_t next_run = 0, next_glyph = 0, previous_end = 0;
    require(view->line_count > 0);
    for (const qp_line *line = view->lines; line < view->lines + view->line_count; line++) {
        require(line->first_run == next_run);
        require(previous_end <= line->start && line->start <= line->end && line->end <= length);
        check_rect((qp_rect){line->x, line->baseline, line->width, line->ascent + line->descent});
        next_run += line->run_count;
        previous_end = line->end;
    }
    require(next_run == view->run_count);
    for (size_t i = 0; i < view->run_count; i++) {
        const qp_run *run = &view->runs[i];
        require(run->font && run->first_glyph == next_glyph && run->glyph_count > 0);
        require(run->start <= run->end && run->end <= length);
        next_glyph += run->glyph_count;
    }
    require(next_glyph == view->glyph_count);
    for (size_t i = 0; i < view->glyph_count; i++) {
        const qp_glyph *glyph = &view->glyphs[i];
        require(glyph->cluster <= length);
        require(isfinite(glyph->x) && isfinite(glyph->y) && isfinite(glyph->advance));
    }
    for (size_t i = 0; i < view->decoration_count; i++)
        check_rect(view->decorations[i].rect);
    check_rect(view->bounds);
}

static void check_queries(const fuzz_context *context, const qp_layout *layout, size_t length)
{
    check_rect(qp_layout_ink(layout));
    for (size_t offset = 0; offset <= length; offset += length / 8 + 1) {
        qp_grapheme grapheme;
        qp_hit hit;
        require(fuzz_check_status(context, qp_layout_locate(layout, offset, &grapheme)));
        require(grapheme.start <= grapheme.end && grapheme.end <= length);
        require(grapheme.line < qp_layout_get(layout)->line_count);
        check_rect(grapheme.box);
        require(fuzz_check_status(context,
                                  qp_layout_hit(layout, grapheme.box.x, grapheme.box.y, &hit)));
        require(hit.caret == hit.grapheme.start || hit.caret == hit.grapheme.end);
        require(hit.caret <= length);
        qp_caret caret = {.offset = offset, .affinity = hit.affinity};
        for (int motion = 0; motion < QP_MOTION_COUNT; motion++) {
            require(fuzz_check_status(context,
                                      qp_layout_move_caret(layout, (qp_motion)motion, &caret)));
            require(caret.offset <= length);
            check_rect(caret.rect);
        }
        qp_rect rect = {};
        require(fuzz_check_status(context, qp_layout_get_selection(layout, offset, caret.offset,
                                                                   &rect, 1, &(size_t){0})));
        check_rect(rect);
    }
}

static void check_equal(const qp_layout_view *a, const qp_layout_view *b)
{
    require(a->glyph_count == b->glyph_count && a->line_count == b->line_count);
    for (size_t i = 0; i < a->glyph_count; i++) {
        const qp_glyph *glyph_a = &a->glyphs[i], *glyph_b = &b->glyphs[i];
        require(glyph_a->id == glyph_b->id && glyph_a->cluster == glyph_b->cluster);
        require(glyph_a->x == glyph_b->x && glyph_a->y == glyph_b->y &&
                glyph_a->advance == glyph_b->advance);
    }
}

/// Returns NULL if the library rejects the text.
static qp_layout *create_and_check_layout(fuzz_context *context, fuzz_input input)
{
    const unsigned failing_allocation = consume_bool(&input) ? consume_byte(&input) % 16U : 0;
    qp_span spans[FUZZ_SPAN_COUNT];
    const qp_text text = consume_text(&input, context, SIZE_MAX, spans);
    const size_t length = (size_t)(text.end - text.utf8);

    qp_layout *layout = nullptr;
    context->allocations_until_failure = failing_allocation;
    qp_status status = qp_layout_create(context->ctx, &text, &layout);
    context->allocations_until_failure = 0;
    if (status == QP_ERR_NO_MEMORY)
        status = qp_layout_create(context->ctx, &text, &layout);
    if (!fuzz_check_status(context, status))
        return nullptr;
    check_view(qp_layout_get(layout), length);
    check_queries(context, layout, length);
    return layout;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static fuzz_context cached, uncached;
    fuzz_context_init(&cached, false);
    fuzz_context_init(&uncached, true);
    const fuzz_input input = {data, data + size};
    qp_layout *layout = create_and_check_layout(&cached, input),
              *expected = create_and_check_layout(&uncached, input);
    if (layout && expected)
        check_equal(qp_layout_get(layout), qp_layout_get(expected));
    qp_layout_destroy(layout);
    qp_layout_destroy(expected);
    return 0;
}
