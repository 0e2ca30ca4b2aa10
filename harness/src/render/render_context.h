// Holds the GL context and renderers, which are expensive to create and so are shared by all
// scenes.
#ifndef QH_RENDER_RENDER_CONTEXT_H
#define QH_RENDER_RENDER_CONTEXT_H

#include "render/cubes.h"
#include "support/adapter/loader.h"
#include "support/offscreen/offscreen.h"

typedef struct qh_render_context {
    qp_context *ctx;
    qh_offscreen *offscreen;
    qp_gl *renderers[QP_PIPELINE_COUNT]; ///< Each renderer is created on first use.
    qh_cube_renderer cube_renderer;
    qh_adapter adapter; ///< The renderer under test. It is zeroed if that is the library.
} qh_render_context;

/// The caller must close `context`, even after a failure, before it destroys `ctx`.
bool qh_render_context_open(qh_render_context *context, qp_context *ctx, qh_gl_backend backend,
                            qh_error *error);

/// Works like qh_render_context_open(), but first loads the adapter that `specifier` selects.
bool qh_render_context_open_adapter(qh_render_context *context, qp_context *ctx,
                                    qh_gl_backend backend, const char *specifier, qh_error *error);

void qh_render_context_close(qh_render_context *context);

/// Returns the renderer for `pipeline`, which `context` owns, or NULL after setting `error`.
qp_gl *qh_render_context_get_renderer(qh_render_context *context, qp_pipeline pipeline,
                                      qh_error *error);

#endif
