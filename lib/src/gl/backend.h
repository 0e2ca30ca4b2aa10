// The interface between the GL renderer and its two pipelines. gl/hardware/ implements
// QP_PIPELINE_GPU and gl/software/ implements QP_PIPELINE_SOFTWARE. A backend decides how pages are
// stored and how batches are drawn; the renderer handles texture ids and the host's state.
#ifndef QP_GL_BACKEND_H
#define QP_GL_BACKEND_H

#include "gl/texture.h"

typedef struct qp_gl_backend_ops qp_gl_backend_ops;

/// The first member of each backend's state.
typedef struct qp_gl_backend {
    const qp_gl_backend_ops *ops;
    const qp_gl_device *device;
} qp_gl_backend;

struct qp_gl_backend_ops {
    /// Returns NULL if allocation fails. `device` must outlive the backend.
    qp_gl_backend *(*create)(const qp_gl_device *device);
    void (*destroy)(qp_gl_backend *backend);

    /// Creates `*out` with the pages of `previous`, which is zeroed for a new texture. The caller
    /// deletes `previous` afterwards. On failure `previous` is unchanged and nothing is created.
    qp_status (*create_texture)(qp_gl_backend *backend, qp_texture desc, qp_gl_texture *previous,
                                qp_gl_texture *out);
    qp_status (*upload_texels)(qp_gl_backend *backend, const qp_gl_texture *texture,
                               const qp_upload *upload);
    /// Returns the size of the textures that the backend creates for itself.
    uint64_t (*get_scratch_texture_bytes)(const qp_gl_backend *backend);

    /// The renderer calls this function once for each list, before its first batch.
    void (*begin_list)(qp_gl_backend *backend, const qp_draw_list *list);
    /// Draws `batch`, whose blend and depth state is already set. `texture` is the batch's texture,
    /// and `white_texture` is one opaque white texel.
    qp_status (*draw_batch)(qp_gl_backend *backend, const qp_draw_list *list, const qp_batch *batch,
                            const qp_gl_texture *texture, const qp_gl_texture *white_texture);
    /// Draws the batches that draw_batch() has deferred. It is NULL if the backend defers none.
    qp_status (*end_list)(qp_gl_backend *backend, const qp_draw_list *list);
};

extern const qp_gl_backend_ops qp_gl_hardware_backend, qp_gl_software_backend;

/// Returns whether `driver_name`, the GL_RENDERER string or NULL, names a CPU rasterizer.
bool qp_gl_is_software_driver(const char *driver_name);

#endif
