// An opaque image of a baked font's pages, whose white glyphs many viewers would not show.
#ifndef QH_BAKE_PREVIEW_H
#define QH_BAKE_PREVIEW_H

#include "bake/baked_font.h"

/// Renders the pages in a grid over dark gray, with each glyph's rectangle in blue.
bool qh_baked_font_render_preview(const qh_baked_font *font, qh_image *out, qh_error *error);

#endif
