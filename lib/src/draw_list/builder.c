#include "draw_list/builder.h"

/// Uploads are sent in chunks of this size, which are still in the CPU cache when GL copies them.
static constexpr size_t STAGING_BYTES = 384 << 10;

/// Selects the quads that send_list() sends along with the pending textures and uploads.
typedef enum quad_source { NO_QUADS, NEW_QUADS, REPEATED_QUADS } quad_source;

void qp_list_builder_release(qp_list_builder *builder)
{
    qp_free(builder->ctx, builder->textures.items);
    qp_free(builder->ctx, builder->uploads.items);
    qp_free(builder->ctx, builder->texels.items);
    qp_free(builder->ctx, builder->batches.items);
    qp_free(builder->ctx, builder->quads.items);
}

qp_status qp_list_builder_change_texture(qp_list_builder *builder, qp_texture texture)
{
    // Growing a texture copies it, so consecutive additions of pages are merged into one change.
    if (builder->textures.count > 0 && texture.pages > 0) {
        qp_texture *last = &qp_array_last(&builder->textures);
        if (last->id == texture.id && last->pages > 0) {
            *last = texture;
            return QP_OK;
        }
    }
    QP_TRY(qp_array_reserve(builder->ctx, &builder->textures, 1));
    qp_array_push(&builder->textures) = texture;
    return QP_OK;
}

static void clear_texture_updates(qp_list_builder *builder)
{
    builder->textures.count = builder->uploads.count = builder->texels.count = 0;
}

static qp_status send_list(qp_list_builder *builder, quad_source source)
{
    const bool has_quads = source != NO_QUADS;
    const qp_draw_list list = {
        .width_px = builder->width_px,
        .height_px = builder->height_px,
        .drop_textures = builder->drop_textures,
        .textures = builder->textures.items,
        .uploads = builder->uploads.items,
        .batches = builder->batches.items,
        .quads = builder->quads.items,
        .texture_count = builder->textures.count,
        .upload_count = builder->uploads.count,
        .batch_count = has_quads ? builder->batches.count : 0,
        .quad_count = has_quads ? builder->quads.count : 0,
        .repeated_quads = source == REPEATED_QUADS ? builder->quads.items : nullptr,
        .depth_range = builder->depth_range,
        .texture_holder = &builder->texture_holder,
    };
    if (!list.texture_count && !list.upload_count && !list.quad_count)
        return QP_OK;
    builder->stats->draws += list.batch_count;
    builder->stats->upload_bytes += builder->texels.count;

    const uint64_t error_count = builder->ctx->error_count;
    uint64_t *paused_timer_ns = qp_profiler_switch_timer(builder->profiler, nullptr);
    const qp_status status = builder->renderer->draw(builder->renderer, &list);
    qp_profiler_switch_timer(builder->profiler, paused_timer_ns);
    // A renderer outside the library cannot set the error message, and a stale one would mislead.
    if (status != QP_OK && builder->ctx->error_count == error_count)
        qp_set_error(builder->ctx, "the renderer failed with status %d", (int)status);
    builder->drop_textures = false;
    clear_texture_updates(builder);
    return status;
}

qp_status qp_list_builder_add_upload(qp_list_builder *builder, qp_slot slot, qp_texel_format format,
                                     uint8_t **texels)
{
    // No upload overwrites a slot that a pending quad samples, so uploads may precede those quads.
    const size_t byte_count = (size_t)slot.width * slot.height * format;
    if (builder->uploads.count > 0 && builder->texels.count + byte_count > STAGING_BYTES)
        QP_TRY(send_list(builder, NO_QUADS));
    if (builder->uploads.count == 0)
        QP_TRY(qp_array_reserve(builder->ctx, &builder->texels,
                                (byte_count > STAGING_BYTES ? byte_count : STAGING_BYTES) +
                                    QP_UPLOAD_SLACK_BYTES));
    QP_TRY(qp_array_reserve(builder->ctx, &builder->uploads, 1));
    *texels = builder->texels.items + builder->texels.count;
    builder->texels.count += byte_count;
    qp_array_push(&builder->uploads) = (qp_upload){
        slot.texture, slot.page, slot.x, slot.y, slot.width, slot.height, .texels = *texels};
    return QP_OK;
}

static bool is_batch_compatible(const qp_batch *batch, const qp_batch *state)
{
    return (batch->texture == state->texture || !batch->texture || !state->texture) &&
           batch->sampling == state->sampling && batch->depth_test == state->depth_test &&
           batch->depth_write == state->depth_write && batch->clipped == state->clipped;
}

qp_status qp_list_builder_set_batch_state(qp_list_builder *builder, const qp_batch *state)
{
    if (builder->batches.count > 0 &&
        is_batch_compatible(&qp_array_last(&builder->batches), state)) {
        if (state->texture)
            qp_array_last(&builder->batches).texture = state->texture;
        return QP_OK;
    }
    QP_TRY(qp_array_reserve(builder->ctx, &builder->batches, 1));
    qp_array_push(&builder->batches) = (qp_batch){.texture = state->texture,
                                                  .sampling = state->sampling,
                                                  .blend_source = QP_BLEND_ONE,
                                                  .blend_destination = QP_BLEND_ONE_MINUS_SRC_ALPHA,
                                                  .depth_test = state->depth_test,
                                                  .depth_write = state->depth_write,
                                                  .clipped = state->clipped,
                                                  .first_quad = builder->quads.count};
    return QP_OK;
}

static void start_next_list(qp_list_builder *builder)
{
    clear_texture_updates(builder);
    builder->batches.count = builder->quads.count = 0;
    if (builder->listener)
        builder->listener->handle_submit(builder->listener);
}

qp_status qp_list_builder_submit(qp_list_builder *builder)
{
    const qp_status status = send_list(builder, NEW_QUADS);
    start_next_list(builder);
    return status;
}

qp_status qp_list_builder_resubmit(qp_list_builder *builder, qp_list_size size)
{
    builder->batches.count = size.batch_count;
    builder->quads.count = size.quad_count;
    const qp_status status = send_list(builder, REPEATED_QUADS);
    start_next_list(builder);
    return status;
}

void qp_list_builder_reset(qp_list_builder *builder)
{
    start_next_list(builder);
    builder->drop_textures = true;
    builder->texture_holder = nullptr;
}
