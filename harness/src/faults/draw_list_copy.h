// A mutable deep copy of draw lists, which can outlive the call that submitted them.
#ifndef QH_FAULTS_DRAW_LIST_COPY_H
#define QH_FAULTS_DRAW_LIST_COPY_H

#include "support/memory.h"

#include <quadproof/draw_list.h>

typedef struct qh_upload_copy {
    qp_upload upload; ///< `upload.texels` is stale; `texels` replaces it.
    qp_texel_format format;
    uint8_t *texels;
} qh_upload_copy;

/// A quad with the state of its batch, so that quads can be reordered freely.
typedef struct qh_quad_copy {
    qp_quad quad;
    qp_batch state;
    size_t batch_id;       ///< Two quads have the same id only if they came from the same batch.
    size_t original_index; ///< The index of the quad before any reordering.
} qh_quad_copy;

/// A zeroed struct is an empty list.
typedef struct qh_draw_list_copy {
    int width_px, height_px;
    bool drop_textures;
    QH_ARRAY(qp_texture) textures;
    QH_ARRAY(qh_upload_copy) uploads;
    QH_ARRAY(qh_quad_copy) quads;
    QH_ARRAY(qp_texel_format) formats; ///< The format of every texture so far, by texture id.
} qh_draw_list_copy;

void qh_draw_list_copy_append(qh_draw_list_copy *copy, const qp_draw_list *list);

/// Submits the textures, the uploads and, if `include_quads` is set, the quads to `renderer`, and
/// removes what it submitted from `copy`.
qp_status qh_draw_list_copy_submit(qh_draw_list_copy *copy, qp_renderer *renderer,
                                   bool include_quads);

void qh_draw_list_copy_free(qh_draw_list_copy *copy);

#endif
