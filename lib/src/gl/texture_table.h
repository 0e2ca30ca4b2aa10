// Maps the texture ids of draw lists to GL textures, and applies each list's changes and uploads.
#ifndef QP_GL_TEXTURE_TABLE_H
#define QP_GL_TEXTURE_TABLE_H

#include "base/array.h"
#include "gl/backend.h"

/// A batch of only solid quads has this texture id, which maps to one opaque white texel.
static constexpr uint32_t QP_GL_WHITE_TEXTURE_ID = 0;

/// To initialize the table, set `backend` and zero the rest.
typedef struct qp_gl_texture_table {
    qp_gl_backend *backend;
    QP_ARRAY(qp_gl_texture) by_id;
} qp_gl_texture_table;

void qp_gl_texture_table_release(qp_gl_texture_table *table);

/// Drops, creates, grows and releases textures as `list` specifies, then performs its uploads.
qp_status qp_gl_texture_table_apply_list(qp_gl_texture_table *table, const qp_draw_list *list);

/// Fails if no list has created texture `id`.
qp_status qp_gl_texture_table_find_texture(const qp_gl_texture_table *table, uint32_t id,
                                           const qp_gl_texture **out);

uint64_t qp_gl_texture_table_count_bytes(const qp_gl_texture_table *table);

#endif
