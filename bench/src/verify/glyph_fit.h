// Finds where a renderer has drawn each glyph of a line. Correct renderers round advances and apply
// kerning differently, so their positions drift apart by many pixels along a line.
#ifndef BENCH_VERIFY_GLYPH_FIT_H
#define BENCH_VERIFY_GLYPH_FIT_H

#include "reference/glyph_bitmap.h"
#include "support/image/image.h"

/// A glyph with ink, at an offset from the origin of its line.
typedef struct bench_glyph {
    const qh_glyph_bitmap *bitmap;
    int x, y;
    qp_color color;
} bench_glyph;

/// An upright line of text in a renderer's image.
typedef struct bench_drawn_line {
    const qh_image *image;
    qp_color background;
    int x, y; ///< The left end of the baseline.
    float size_px;
} bench_drawn_line;

/// Moves `glyphs` horizontally to where they best match the image, as far as rounding and kerning
/// can explain. Fails if one of them is then missing from the image.
bool bench_fit_glyphs(const bench_drawn_line *line, bench_glyph *glyphs, size_t count,
                      qh_error *error);

#endif
