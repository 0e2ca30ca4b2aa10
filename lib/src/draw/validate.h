// Validates the arguments of the public drawing functions. Each function fails with
// QP_ERR_ARGUMENT, and `name` identifies the argument in the error message.
#ifndef QP_DRAW_VALIDATE_H
#define QP_DRAW_VALIDATE_H

#include "base/context.h"

#include <quadproof/canvas.h>

qp_status qp_validate_finite(qp_context *ctx, const char *name, const float *values, size_t count);
qp_status qp_validate_rect(qp_context *ctx, const char *name, qp_rect rect);
qp_status qp_validate_placement(qp_context *ctx, const qp_placement *placement);
qp_status qp_validate_paint(qp_context *ctx, const qp_paint *paint);

/// Fails unless `layout` belongs to `ctx`.
qp_status qp_validate_layout(qp_context *ctx, const qp_layout *layout);

/// Validates `view`, and copies it to `out` with the default pixel ratio filled in.
qp_status qp_resolve_view(qp_context *ctx, const qp_view *view, qp_view *out);

#endif
