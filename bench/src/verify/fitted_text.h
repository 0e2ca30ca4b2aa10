// Renders a frame on the CPU as another renderer may correctly draw it, with that renderer's own
// glyph positions.
#ifndef BENCH_VERIFY_FITTED_TEXT_H
#define BENCH_VERIFY_FITTED_TEXT_H

#include "reference/surface.h"
#include "workload/workload_data.h"

/// One way in which a renderer may convert text to pixels.
typedef struct bench_text_model {
    bool shapes;          ///< HarfBuzz selects the glyphs. Otherwise each character has one.
    bool kerns;           ///< Without `shapes`, the font's `kern` table applies.
    bool rounds_advances; ///< Each advance is a whole number of pixels.
    int load_flags;       ///< The FT_LOAD_* flags, which select the hinting.
    /// The renderer's image, to which upright text is fitted. Labels overlap, and are not fitted.
    const qh_image *actual;
} bench_text_model;

/// Draws the frame's `boxes` and then the items at `positions`, without their effects. Fails if a
/// glyph is missing from `model->actual`.
bool bench_draw_fitted_items(const bench_workload_data *data, const bench_frame *frame,
                             const bench_text_model *model, const bench_screen_position *positions,
                             size_t count, qh_surface *surface, qh_error *error);

#endif
