// The shaping backend for OpenType faces. `params->font` must be of QP_FONT_KIND_OPENTYPE.
#ifndef QP_SHAPE_HARFBUZZ_H
#define QP_SHAPE_HARFBUZZ_H

#include "shape/types.h"

/// HarfBuzz inserts this character as the base of a mark that has none.
static constexpr int QP_DOTTED_CIRCLE = 0x25cc;

/// Clears the face's buffer, sets its direction, script and language, and returns it.
hb_buffer_t *qp_harfbuzz_reset_buffer(const qp_shape_params *params);

/// Gets the shape plan for `params`, with `features` instead of those of its options. The caller
/// destroys the plan. The face's buffer is cleared.
qp_status qp_harfbuzz_create_plan(const qp_shape_params *params, const hb_feature_t *features,
                                  unsigned feature_count, hb_shape_plan_t **out);

typedef enum qp_shaping_engine {
    QP_ENGINE_OPENTYPE, ///< HarfBuzz's own shaper, which also applies AAT tables.
    QP_ENGINE_GRAPHITE,
    QP_ENGINE_OTHER,
} qp_shaping_engine;

/// Gets the engine that HarfBuzz selects for `params`. The face's buffer is cleared.
qp_status qp_harfbuzz_get_engine(const qp_shape_params *params, qp_shaping_engine *out);

/// Appends the glyphs of `input` to `out`.
qp_status qp_harfbuzz_shape_input(const qp_shape_params *params, const qp_shape_input *input,
                                  qp_shaped_glyphs *out);

/// Implements qp_compute_glyph_closure().
qp_status qp_harfbuzz_compute_closure(const qp_shape_params *params, const qp_shape_input *input,
                                      qp_shaped_glyphs *out);

#endif
