// Reads the `path` and `glyphs` keys, which place glyphs individually instead of in straight lines.
#ifndef QH_SCENE_GLYPH_PLACEMENT_H
#define QH_SCENE_GLYPH_PLACEMENT_H

#include "scene/fields.h"

/// `out` is a qh_sequence_part. Its path and its glyph styles are alternatives, so each function
/// clears what the other one set.
qh_read_function qh_read_text_path, qh_read_glyph_styles;

#endif
