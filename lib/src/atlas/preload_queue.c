#include "atlas/preload_queue.h"

#include <stdlib.h>
#include <string.h>

void qp_preload_queue_release(qp_context *ctx, qp_preload_queue *queue)
{
    qp_preload_queue_commit_prefix(queue, 0);
    qp_free(ctx, queue->requests.items);
    qp_free(ctx, queue->keys.buckets);
}

qp_status qp_preload_queue_add_request(qp_context *ctx, qp_preload_queue *queue,
                                       const qp_preload_request *request)
{
    QP_TRY(qp_array_reserve(ctx, &queue->requests, 1));
    QP_TRY(qp_table_put(ctx, &queue->keys, qp_preload_request_make_key(request), 0));
    qp_font_retain(request->strike.params.font);
    qp_array_push(&queue->requests) = *request;
    return QP_OK;
}

static int compare_by_descending_height(const void *left, const void *right)
{
    const qp_preload_request *a = left, *b = right;
    if (a->height_px != b->height_px)
        return b->height_px - a->height_px;
    // The keys break ties, so that the order does not depend on the C library's qsort().
    const qp_key key_a = qp_preload_request_make_key(a), key_b = qp_preload_request_make_key(b);
    return memcmp(&key_a, &key_b, sizeof key_a);
}

void qp_preload_queue_sort_new_requests(qp_preload_queue *queue)
{
    const size_t new_count = queue->requests.count - queue->committed_count;
    if (new_count > 0)
        qsort(queue->requests.items + queue->committed_count, new_count, sizeof(qp_preload_request),
              compare_by_descending_height);
}

void qp_preload_queue_commit_prefix(qp_preload_queue *queue, size_t request_count)
{
    while (queue->requests.count > request_count) {
        const qp_preload_request *request = &queue->requests.items[--queue->requests.count];
        qp_table_remove(&queue->keys, qp_preload_request_make_key(request));
        qp_font_release(request->strike.params.font);
    }
    queue->resident_count = queue->committed_count = request_count;
}
