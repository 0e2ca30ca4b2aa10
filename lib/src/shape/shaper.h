// Shapes UTF-8 to glyphs in font units, without caching. The kind of the font selects the backend.
#ifndef QP_SHAPE_SHAPER_H
#define QP_SHAPE_SHAPER_H

#include "shape/types.h"

typedef struct qp_shaper {
    qp_context *ctx;
    qp_unicode *unicode;
    QP_ARRAY(qp_input_char) chars; ///< The storage of the latest decoded input.
} qp_shaper;

/// Returns the code point to pass to the backend: a space for a tab, and for any other control
/// character a default ignorable, which the backends hide.
uint32_t qp_get_shaping_code_point(qp_code_point_info info);

/// Decodes `slice` into `input`, with byte offsets as clusters, and sets `*end` to the offset at
/// which it stopped. Only a pathologically long sequence of marks makes it stop early. `input` is
/// valid until the next call.
qp_status qp_shaper_decode_input(qp_shaper *shaper, qp_slice slice, qp_shape_input *input,
                                 uint32_t *end);

/// Appends the glyphs of `run` to `out`. `paragraph` contains `run`, and supplies its context.
qp_status qp_shaper_shape_run(qp_shaper *shaper, const qp_shape_params *params, qp_slice run,
                              qp_slice paragraph, qp_shaped_glyphs *out);

/// Appends to `out` the id of every glyph that shaping can produce from the characters of `input`,
/// in any order and combination. `input` must be sorted by code point. Ids may repeat.
qp_status qp_compute_glyph_closure(const qp_shape_params *params, const qp_shape_input *input,
                                   qp_shaped_glyphs *out);

#endif
