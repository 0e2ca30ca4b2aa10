// Estimates how much rounding may separate two correct renderings of a scene, from the layers that
// its draw lists blend at each pixel.
#ifndef QH_RENDER_TOLERANCE_ESTIMATE_H
#define QH_RENDER_TOLERANCE_ESTIMATE_H

#include "render/render_context.h"

/// Writes one tolerance for each pixel of `image`, a rendering of `scene`, to `tolerance_map`. It
/// is 0 where no layer has ink, and 2 under one pixel-aligned layer. Each further layer scales the
/// accumulated error by (1 - alpha) and adds its own.
bool qh_estimate_tolerance_map(qh_render_context *context, const qh_scene *scene,
                               const qh_image *image, uint8_t *tolerance_map, qh_error *error);

#endif
