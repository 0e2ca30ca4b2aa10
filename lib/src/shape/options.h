// Parses the language and the OpenType features that a qp_text requests.
#ifndef QP_SHAPE_OPTIONS_H
#define QP_SHAPE_OPTIONS_H

#include "base/context.h"

#include <hb.h>
#include <quadproof/layout.h>

/// Letter spacing adds two features, "-liga" and "-clig".
static constexpr int QP_IMPLICIT_FEATURE_COUNT = 2;

/// Zeroed options select no language and the font's default features.
typedef struct qp_shape_options {
    uint64_t hash; ///< The hash of the unparsed request, or 0 for an empty request.
    hb_language_t language;
    unsigned feature_count;
    hb_feature_t features[QP_IMPLICIT_FEATURE_COUNT + QP_MAX_FEATURES];
} qp_shape_options;

/// Does nothing if `options` already holds the request of `text`. On failure it is unchanged.
qp_status qp_shape_options_parse(qp_context *ctx, qp_shape_options *options, const qp_text *text);

#endif
