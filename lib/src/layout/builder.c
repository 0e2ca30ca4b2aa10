#include "layout/builder.h"

void qp_layout_builder_release_scratch(qp_layout_builder *builder)
{
    qp_context *ctx = builder->ctx;
    qp_array_release(ctx, &builder->shaper.chars);
    qp_array_release(ctx, &builder->shape_cache.refs);
    qp_array_release(ctx, &builder->items);
    qp_array_release(ctx, &builder->levels);
    qp_array_release(ctx, &builder->may_break);
    qp_array_release(ctx, &builder->advances);
    qp_array_release(ctx, &builder->line_items);
    qp_array_release(ctx, &builder->line_item_levels);
    qp_array_release(ctx, &builder->line_item_order);
    qp_array_release(ctx, &builder->shaped_glyphs);
    qp_array_release(ctx, &builder->extra_advances);
    qp_array_release(ctx, &builder->glyphs);
    qp_array_release(ctx, &builder->runs);
    qp_array_release(ctx, &builder->colored_runs);
    qp_array_release(ctx, &builder->lines);
    qp_array_release(ctx, &builder->decorations);
    qp_array_release(ctx, &builder->inline_boxes);
    if (builder->shaper.unicode)
        qp_unicode_release_scratch(builder->shaper.unicode);
}

static void destroy_builder(qp_resource *resource)
{
    qp_layout_builder *builder = (qp_layout_builder *)resource;
    qp_context *ctx = builder->ctx;
    qp_context_unregister(resource);
    ctx->layout_builder = nullptr;
    qp_layout_builder_release_scratch(builder);
    qp_shape_cache_release(&builder->shape_cache);
    qp_provided_fonts_release(ctx, &builder->provided_fonts);
    qp_free(ctx, builder->font_choices.items);
    qp_free(ctx, builder->font_choice_table.buckets);
    qp_unicode_destroy(builder->shaper.unicode);
    qp_free(ctx, builder);
}

static qp_status create_builder(qp_context *ctx)
{
    qp_layout_builder *builder = qp_alloc(ctx, sizeof *builder);
    if (!builder)
        return QP_ERR_NO_MEMORY;
    builder->ctx = builder->shaper.ctx = ctx;
    builder->shape_cache.admission.shaper = &builder->shaper;
    const qp_status status = qp_unicode_create(ctx, &builder->shaper.unicode);
    if (status != QP_OK) {
        destroy_builder(&builder->resource);
        return status;
    }
    qp_context_register(ctx, &builder->resource, destroy_builder);
    ctx->layout_builder = builder;
    return QP_OK;
}

qp_status qp_layout_builder_acquire(qp_context *ctx, qp_layout_builder **out)
{
    if (!ctx->layout_builder)
        QP_TRY(create_builder(ctx));
    *out = ctx->layout_builder;
    if ((*out)->provided_fonts.is_in_callback)
        return qp_fail(ctx, QP_ERR_ARGUMENT, "find_font must not lay out or query text");
    return QP_OK;
}

qp_status qp_layout_builder_begin_text(qp_layout_builder *builder, const qp_text *text)
{
    QP_TRY(qp_text_validate(builder->ctx, text, &builder->bytes, &builder->spans));
    QP_TRY(qp_shape_options_parse(builder->ctx, &builder->options, text));
    builder->text = text;
    builder->glyphs.count = builder->runs.count = builder->colored_runs.count = 0;
    builder->lines.count = builder->decorations.count = builder->missing_count = 0;
    builder->inline_boxes.count = 0;
    builder->bounds = (qp_rect){};
    builder->truncated = builder->has_box_drawing = false;
    return QP_OK;
}
