// The glyphs that are inserted into the atlas at the start of the next frame. A static atlas keeps
// its requests afterwards, so that it can refill itself after a reset.
#ifndef QP_ATLAS_PRELOAD_QUEUE_H
#define QP_ATLAS_PRELOAD_QUEUE_H

#include "atlas/strike.h"
#include "base/array.h"

typedef struct qp_preload_request {
    qp_strike strike; ///< A queued request holds a reference to the strike's font.
    uint32_t glyph_id;
    int phase;
    int height_px; ///< The height of the glyph's image, which is the sort key.
} qp_preload_request;

/// A zeroed queue is empty.
typedef struct qp_preload_queue {
    QP_ARRAY(qp_preload_request) requests;
    qp_table keys;         ///< The set of the keys of `requests`.
    size_t resident_count; ///< This many leading requests are in the atlas.
    /// This many leading requests have fitted into the atlas before, and so keep their order.
    size_t committed_count;
} qp_preload_queue;

void qp_preload_queue_release(qp_context *ctx, qp_preload_queue *queue);

static inline qp_key qp_preload_request_make_key(const qp_preload_request *request)
{
    return qp_make_glyph_key(&request->strike, request->glyph_id, request->phase);
}

static inline bool qp_preload_queue_contains_key(const qp_preload_queue *queue, qp_key key)
{
    return qp_table_find(&queue->keys, key) != QP_NONE;
}

/// Appends `request`, whose key must not be in the queue.
qp_status qp_preload_queue_add_request(qp_context *ctx, qp_preload_queue *queue,
                                       const qp_preload_request *request);

/// Sorts the requests that are not committed by descending height, which packs them more tightly.
void qp_preload_queue_sort_new_requests(qp_preload_queue *queue);

/// Marks the first `request_count` requests as resident and committed, and removes the rest.
void qp_preload_queue_commit_prefix(qp_preload_queue *queue, size_t request_count);

#endif
