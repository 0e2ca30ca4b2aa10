// The objects outside the atlas that its parts use.
#ifndef QP_ATLAS_ENVIRONMENT_H
#define QP_ATLAS_ENVIRONMENT_H

#include "draw_list/backend_traits.h"
#include "draw_list/builder.h"
#include "draw_list/profiler.h"

/// The canvas owns these objects, and they outlive its atlas.
typedef struct qp_atlas_env {
    qp_context *ctx;
    qp_list_builder *builder; ///< The atlas adds its texture changes and uploads to this builder.
    const qp_backend_traits *traits;
    qp_stats *stats;
    qp_profiler *profiler;
} qp_atlas_env;

#endif
