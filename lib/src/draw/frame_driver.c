#include "draw/frame_driver.h"

/// A list is resubmitted only after this many identical frames. The first inserts the glyphs, and
/// the second shows the eviction policy which glyphs are still in use and which are not.
static constexpr int FRAMES_BEFORE_RESUBMIT = 2;

void qp_frame_driver_init(qp_frame_driver *driver, qp_context *ctx, qp_renderer *renderer,
                          const qp_backend_traits *traits, const qp_atlas_desc *desc)
{
    *driver = (qp_frame_driver){.traits = *traits,
                                .profiler = {.clock_ns = ctx->clock_ns},
                                .builder = {.ctx = ctx,
                                            .renderer = renderer,
                                            .stats = &driver->stats,
                                            .profiler = &driver->profiler,
                                            .drop_textures = true}};
    qp_atlas_init(&driver->atlas, &driver->builder, &driver->traits, &driver->stats,
                  &driver->profiler, desc);
}

void qp_frame_driver_release(qp_frame_driver *driver)
{
    qp_atlas_release(&driver->atlas);
    qp_list_builder_release(&driver->builder);
    qp_emit_state_release(driver->builder.ctx, &driver->emit_state);
}

static qp_status emit_and_submit_frame(qp_frame_driver *driver, const qp_frame_cache *cache)
{
    qp_list_builder *builder = &driver->builder;
    const qp_stats old_stats = driver->stats;
    QP_TRY(qp_atlas_begin_frame(&driver->atlas));
    QP_TRY(qp_emit_frame(&cache->frame, &driver->atlas, &driver->emit_state));
    driver->last_frame = (qp_emitted_frame){{builder->batches.count, builder->quads.count},
                                            driver->stats.glyphs - old_stats.glyphs,
                                            driver->stats.hits - old_stats.hits};

    if (driver->stats.misses > old_stats.misses)
        driver->identical_frame_count = 0;
    // If a batch has been drawn already, the pending list holds only a part of the frame.
    const bool can_resubmit = !cache->is_bypassed && driver->stats.draws == old_stats.draws;
    driver->identical_frame_count =
        can_resubmit ? qp_min(driver->identical_frame_count + 1, FRAMES_BEFORE_RESUBMIT) : 0;
    return qp_list_builder_submit(builder);
}

static qp_status resubmit_last_frame(qp_frame_driver *driver)
{
    driver->stats.glyphs += driver->last_frame.glyph_count;
    driver->stats.hits += driver->last_frame.hit_count;
    return qp_list_builder_resubmit(&driver->builder, driver->last_frame.list_size);
}

qp_status qp_frame_driver_draw_frame(qp_frame_driver *driver, qp_frame_cache *cache)
{
    driver->builder.width_px = cache->frame.view.width_px;
    driver->builder.height_px = cache->frame.view.height_px;
    driver->builder.depth_range = cache->frame.view.depth_range;
    if (qp_frame_cache_finish_recording(cache))
        driver->identical_frame_count = 0;
    qp_frame *frame = &cache->frame;
    QP_TRY(qp_collision_set_resolve(frame->ctx, &frame->collisions, &frame->view));
    driver->stats.collided += frame->collisions.collided_count;
    const bool should_resubmit = driver->identical_frame_count >= FRAMES_BEFORE_RESUBMIT &&
                                 qp_atlas_is_up_to_date(&driver->atlas);
    const qp_status status =
        should_resubmit ? resubmit_last_frame(driver) : emit_and_submit_frame(driver, cache);
    if (status != QP_OK)
        qp_atlas_reset(&driver->atlas);
    return status;
}
