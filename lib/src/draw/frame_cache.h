// Keeps the draw commands of the labels that a frame starts with. A later frame with the same view
// reuses those commands for as long as it draws the same labels in the same order.
#ifndef QP_DRAW_FRAME_CACHE_H
#define QP_DRAW_FRAME_CACHE_H

#include "draw/frame.h"
#include "draw/label.h"

typedef struct qp_cached_label {
    uint64_t version;    ///< See qp_label.version.
    size_t command_end;  ///< The index after the label's last command.
    size_t collider_end; ///< The number of colliders up to and including the label.
} qp_cached_label;

/// A cache with only `frame.ctx` set is empty.
typedef struct qp_frame_cache {
    qp_frame frame;
    QP_ARRAY(qp_cached_label) labels; ///< The labels whose commands `frame` starts with.
    size_t drawn_label_count;         ///< How many of `labels` the open frame has drawn.
    bool is_bypassed;                 ///< The open frame contains something other than labels.
    bool has_changed; ///< `frame` has changed since the last qp_frame_cache_finish_recording().
} qp_frame_cache;

void qp_frame_cache_release(qp_frame_cache *cache);

void qp_frame_cache_begin_frame(qp_frame_cache *cache, const qp_view *view);

/// Records `label`, unless its commands are the next ones in the cache.
qp_status qp_frame_cache_record_label(qp_frame_cache *cache, const qp_label *label);

/// Stops caching for the rest of the open frame. Returns the frame, which then holds exactly what
/// has been drawn so far, for the caller to record into or to read.
qp_frame *qp_frame_cache_bypass(qp_frame_cache *cache);

/// Removes from `cache->frame` the cached labels that the open frame did not draw. Returns whether
/// the frame may differ from what it was at the previous call.
bool qp_frame_cache_finish_recording(qp_frame_cache *cache);

/// Removes the commands that no later frame can reuse, which releases their fonts.
void qp_frame_cache_end_frame(qp_frame_cache *cache);

#endif
