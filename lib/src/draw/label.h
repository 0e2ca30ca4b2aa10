// The representation of qp_label: a retained layout with its placement and paint.
#ifndef QP_DRAW_LABEL_H
#define QP_DRAW_LABEL_H

#include "base/context.h"

#include <quadproof/label.h>

struct qp_label {
    qp_resource resource;
    qp_context *ctx;
    /// The key of the frame cache. Every change assigns a value that is new within the context.
    uint64_t version;
    qp_layout *layout;
    qp_placement placement;
    qp_paint paint;
};

#endif
