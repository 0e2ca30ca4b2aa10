// Models of changes that preserve the position and shape of every glyph. Each region is fitted
// separately, because each may have its own text color.
#ifndef QH_DIAGNOSE_COLOR_MODELS_H
#define QH_DIAGNOSE_COLOR_MODELS_H

#include "diagnose/pixel_samples.h"

/// Returns whether each pixel changed in proportion to its coverage, which indicates a different
/// text color.
bool qh_is_recolored(const qh_pixel_samples *samples);

/// Like qh_is_recolored(), but for text on a gradient, or text that is blended in linear light.
bool qh_is_approximately_recolored(const qh_pixel_samples *samples);

/// Returns whether the text color was multiplied by its alpha twice.
bool qh_is_alpha_applied_twice(const qh_pixel_samples *samples);

#endif
