// Finds the kerning pairs of a font that is being baked.
#ifndef QH_BAKE_KERNING_H
#define QH_BAKE_KERNING_H

#include "bake/baked_font.h"

/// Fills `kerning_pairs` by shaping every pair that the font's tables can kern, and omits amounts
/// that round to 0. `path` and `face_index` identify the file of `font->source`.
bool qh_baked_font_compute_kerning(qh_baked_font *font, const char *path, int face_index,
                                   qh_error *error);

#endif
