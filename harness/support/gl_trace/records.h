// What a GL trace reports, and the hooks through which it injects faults.
#ifndef QH_SUPPORT_GL_TRACE_RECORDS_H
#define QH_SUPPORT_GL_TRACE_RECORDS_H

#include "support/image/image.h"
#include "support/memory.h"

typedef enum qh_gl_object_kind {
    QH_GL_OBJECT_TEXTURE,
    QH_GL_OBJECT_BUFFER,
    QH_GL_OBJECT_VERTEX_ARRAY,
    QH_GL_OBJECT_FRAMEBUFFER,
    QH_GL_OBJECT_RENDERBUFFER,
    QH_GL_OBJECT_SAMPLER,
    QH_GL_OBJECT_QUERY,
    QH_GL_OBJECT_SHADER,
    QH_GL_OBJECT_PROGRAM,
    QH_GL_OBJECT_DISPLAY_LIST,
    QH_GL_OBJECT_KIND_COUNT,
} qh_gl_object_kind;

/// `draws`, `uploads` and `upload_bytes` accumulate. The others describe the current state.
typedef struct qh_gl_counters {
    /// Draw calls. A glBegin() and a multi-draw each count once, and a display list counts as the
    /// draw calls that it replays.
    uint64_t draws;
    uint64_t uploads, upload_bytes; ///< Calls that passed texels to a texture, and their bytes.
    uint64_t texture_bytes;         ///< The size of the live textures, with all their levels.
    uint64_t max_texture_bytes;     ///< The size of the largest live texture.
    size_t live_objects[QH_GL_OBJECT_KIND_COUNT]; ///< Objects created and not yet deleted.
} qh_gl_counters;

/// Level 0 of one layer of a texture. A texture of one channel reads as white, with
/// that channel as alpha.
typedef struct qh_gl_texture_image {
    uint32_t texture; ///< The GL name.
    int layer;
    qh_image image; ///< The first row of the image is the texture's row 0.
} qh_gl_texture_image;

typedef QH_ARRAY(qh_gl_texture_image) qh_gl_texture_images;

typedef enum qh_gl_upload_action {
    QH_GL_UPLOAD_APPLY,
    QH_GL_UPLOAD_DROP,  ///< The texels are discarded. A glTexImage call still allocates storage.
    QH_GL_UPLOAD_DELAY, ///< The texels arrive when the renderer's next frame has ended.
} qh_gl_upload_action;

/// To carry state, make this struct the first member of another. Every callback may be NULL, and
/// may call GL; those calls are not traced.
typedef struct qh_gl_hooks {
    /// These run around each draw call, glBegin() and glEnd() pair, and glCallList(). A fault
    /// changes GL state in `before_draw` and restores it in `after_draw`.
    void (*before_draw)(struct qh_gl_hooks *self);
    void (*after_draw)(struct qh_gl_hooks *self);
    /// Runs before each upload of uncompressed texels.
    qh_gl_upload_action (*filter_upload)(struct qh_gl_hooks *self, size_t byte_count);
} qh_gl_hooks;

#endif
