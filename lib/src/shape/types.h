// The input and output of shaping, which every shaping backend shares.
#ifndef QP_SHAPE_TYPES_H
#define QP_SHAPE_TYPES_H

#include "base/array.h"
#include "shape/options.h"
#include "shape/unicode.h"

static constexpr int QP_MAX_CONTEXT_CHARS = 5;

typedef struct qp_input_char {
    uint32_t code_point, cluster;
} qp_input_char;

/// Characters to shape together, in logical order.
typedef struct qp_shape_input {
    const qp_input_char *chars;
    size_t char_count;
    bool has_ignorables; ///< Some character has QP_UNICODE_IGNORABLE.
    /// The adjacent code points, which determine the joining forms of the outer characters.
    uint32_t pre_context[QP_MAX_CONTEXT_CHARS], post_context[QP_MAX_CONTEXT_CHARS];
    int pre_context_count, post_context_count;
} qp_shape_input;

/// Everything besides the characters that the result of shaping depends on.
typedef struct qp_shape_params {
    qp_font *font;
    const qp_shape_options *options;
    qp_script script;
    bool rtl;
} qp_shape_params;

/// `advance` and the offset (`dx`, `dy`) are in font units, y up.
typedef struct qp_shaped_glyph {
    uint32_t id, cluster;
    int32_t advance, dx, dy;
} qp_shaped_glyph;

/// Glyphs in logical order, which is the reverse of visual order in right-to-left text.
typedef QP_ARRAY(qp_shaped_glyph) qp_shaped_glyphs;

#endif
