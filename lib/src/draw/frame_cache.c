#include "draw/frame_cache.h"
#include "draw/record.h"

#include <string.h>

void qp_frame_cache_release(qp_frame_cache *cache)
{
    qp_frame_release(&cache->frame);
    qp_free(cache->frame.ctx, cache->labels.items);
}

static void truncate_labels(qp_frame_cache *cache, size_t label_count)
{
    cache->labels.count = label_count;
    const qp_cached_label last =
        label_count ? cache->labels.items[label_count - 1] : (qp_cached_label){};
    qp_frame_truncate(&cache->frame, last.command_end);
    qp_collision_set_truncate(&cache->frame.collisions, last.collider_end);
}

/// Removes the cached labels that follow those that the open frame has drawn.
static void remove_undrawn_labels(qp_frame_cache *cache)
{
    if (cache->drawn_label_count == cache->labels.count)
        return;
    truncate_labels(cache, cache->drawn_label_count);
    cache->has_changed = true;
}

void qp_frame_cache_begin_frame(qp_frame_cache *cache, const qp_view *view)
{
    cache->drawn_label_count = 0;
    cache->is_bypassed = false;
    // A spurious difference, such as 0 against -0, only causes a cache miss.
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c)
    if (memcmp(view, &cache->frame.view, sizeof *view) != 0)
        remove_undrawn_labels(cache);
    cache->frame.view = *view;
}

qp_status qp_frame_cache_record_label(qp_frame_cache *cache, const qp_label *label)
{
    if (cache->drawn_label_count < cache->labels.count &&
        cache->labels.items[cache->drawn_label_count].version == label->version) {
        cache->drawn_label_count++;
        return QP_OK;
    }
    remove_undrawn_labels(cache);
    cache->has_changed = true;
    qp_frame *frame = &cache->frame;
    QP_TRY(qp_array_reserve(frame->ctx, &cache->labels, 1));
    QP_TRY(qp_record_retained_text(frame, label->layout, &label->placement, &label->paint));
    if (!cache->is_bypassed) {
        qp_array_push(&cache->labels) = (qp_cached_label){label->version, frame->commands.count,
                                                          frame->collisions.colliders.count};
        cache->drawn_label_count++;
    }
    return QP_OK;
}

qp_frame *qp_frame_cache_bypass(qp_frame_cache *cache)
{
    remove_undrawn_labels(cache);
    cache->has_changed = cache->is_bypassed = true;
    return &cache->frame;
}

bool qp_frame_cache_finish_recording(qp_frame_cache *cache)
{
    remove_undrawn_labels(cache);
    const bool has_changed = cache->has_changed;
    cache->has_changed = false;
    return has_changed;
}

void qp_frame_cache_end_frame(qp_frame_cache *cache)
{
    truncate_labels(cache, cache->labels.count);
}
