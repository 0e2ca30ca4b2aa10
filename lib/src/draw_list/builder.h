// Builds draw lists and submits them to the renderer. The atlas adds textures and uploads, and the
// canvas adds batches and quads.
#ifndef QP_DRAW_LIST_BUILDER_H
#define QP_DRAW_LIST_BUILDER_H

#include "base/array.h"
#include "draw_list/profiler.h"

#include <quadproof/atlas.h>
#include <quadproof/draw_list.h>

/// A list that reaches this many quads is submitted, which bounds its memory.
static constexpr size_t QP_MAX_QUADS_PER_LIST = 1 << 16;

/// This many bytes after the texels of a new upload are writable, so vector stores need no tail.
static constexpr size_t QP_UPLOAD_SLACK_BYTES = 32;

/// Receives a call whenever the pending list has been submitted or discarded. From then on, no
/// pending quad samples any slot. To carry state, make this the first member of a struct.
typedef struct qp_submit_listener {
    void (*handle_submit)(struct qp_submit_listener *self);
} qp_submit_listener;

typedef struct qp_list_builder {
    qp_context *ctx;
    qp_renderer *renderer;
    qp_stats *stats;              ///< The builder counts `draws` and `upload_bytes`.
    qp_profiler *profiler;        ///< The builder pauses the profiler while the renderer draws.
    qp_submit_listener *listener; ///< May be NULL.
    qp_renderer *texture_holder;  ///< See qp_draw_list. It is NULL until a renderer sets it.

    // The pending list. See qp_draw_list.
    int width_px, height_px;
    qp_depth_range depth_range;
    bool drop_textures;
    QP_ARRAY(qp_texture) textures;
    QP_ARRAY(qp_upload) uploads;
    QP_ARRAY(uint8_t) texels; ///< The staging buffer that `uploads` point into.
    QP_ARRAY(qp_batch) batches;
    QP_ARRAY(qp_quad) quads;
} qp_list_builder;

typedef struct qp_list_size {
    size_t batch_count, quad_count;
} qp_list_size;

void qp_list_builder_release(qp_list_builder *builder);

/// Creates, grows or releases a texture. See qp_texture.
qp_status qp_list_builder_change_texture(qp_list_builder *builder, qp_texture texture);

/// Adds an upload of the whole `slot`. The caller must fill `*texels` before its next call on
/// `builder`.
qp_status qp_list_builder_add_upload(qp_list_builder *builder, qp_slot slot, qp_texel_format format,
                                     uint8_t **texels);

/// Starts a batch with `state`, unless the last batch is compatible with it.
qp_status qp_list_builder_set_batch_state(qp_list_builder *builder, const qp_batch *state);

/// Has the renderer draw the pending list, unless that is empty, and starts the next list.
qp_status qp_list_builder_submit(qp_list_builder *builder);

/// Submits the batches and quads of the previous list again. `size` must be the size of that list,
/// and nothing may have been added since.
qp_status qp_list_builder_resubmit(qp_list_builder *builder, qp_list_size size);

/// Discards the pending list, and makes the next list drop the renderer's textures.
void qp_list_builder_reset(qp_list_builder *builder);

/// Returns how many more quads the pending list can hold, which is at least 1.
static inline size_t qp_list_builder_get_free_capacity(const qp_list_builder *builder)
{
    return QP_MAX_QUADS_PER_LIST - builder->quads.count;
}

/// Adds to the last batch the `quad_count` quads that the caller has written past the end of
/// `builder->quads`. Submits the list if it is then full.
static inline qp_status qp_list_builder_commit_quads(qp_list_builder *builder, size_t quad_count)
{
    builder->quads.count += quad_count;
    qp_array_last(&builder->batches).quad_count += quad_count;
    return qp_list_builder_get_free_capacity(builder) == 0 ? qp_list_builder_submit(builder)
                                                           : QP_OK;
}

#endif
