// Computes the glyphs that a character set can produce, for preloading an atlas.
#ifndef QP_LAYOUT_GLYPH_CLOSURE_H
#define QP_LAYOUT_GLYPH_CLOSURE_H

#include <quadproof/layout.h>

/// Fills `layout` with runs of every glyph that shaping can produce from `characters`, in any order
/// and combination, in each font of the chain. Spans are ignored. Only the runs and the glyph ids
/// of the result are meaningful.
qp_status qp_layout_set_glyph_closure(qp_layout *layout, const qp_text *characters);

#endif
