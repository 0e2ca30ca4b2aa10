// Queries HarfBuzz for how the shaping of a segment depends on its neighbors, which tells the shape
// cache where it may split a run. Every font must be of QP_FONT_KIND_OPENTYPE.
#ifndef QP_SHAPE_HARFBUZZ_PROBE_H
#define QP_SHAPE_HARFBUZZ_PROBE_H

#include "shape/ot_match.h"
#include "shape/types.h"

/// Reads the lookups that apply under `params` into the zeroed `lookups`, which must be released
/// even after a failure. If `splits_at_spaces`, rules that cannot match a space are omitted.
qp_status qp_harfbuzz_read_lookups(const qp_shape_params *params, bool splits_at_spaces,
                                   qp_ot_lookups *lookups);

/// Appends the glyphs of `input`, whose clusters must start at 0, to `out`, and fills `context`.
qp_status qp_harfbuzz_probe_segment(const qp_shape_params *params, const qp_ot_lookups *lookups,
                                    const qp_shape_input *input, qp_shaped_glyphs *out,
                                    qp_boundary_context *context);

/// Gets the glyph of `code_point` without shaping. Returns false if the glyph is missing, is a
/// mark, or may be modified even in isolation.
bool qp_harfbuzz_get_nominal_glyph(qp_font *font, const qp_ot_lookups *lookups, uint32_t code_point,
                                   qp_shaped_glyph *out);

#endif
