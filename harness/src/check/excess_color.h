// A renderer that squares alpha leaves pixels whose color exceeds their alpha. A PNG file clamps
// that color, so such a renderer could never match its own golden. The golden therefore records the
// clamping, and only then is it applied to the images that are compared with it.
#ifndef QH_CHECK_EXCESS_COLOR_H
#define QH_CHECK_EXCESS_COLOR_H

#include "support/image/image.h"
#include "support/image/metadata.h"

/// Adds an entry to `metadata` if the premultiplied `image` has excess color.
void qh_record_excess_color(qh_metadata *metadata, const qh_image *image);

/// Clamps each color of the premultiplied `image` to its alpha, if `golden_metadata` has that
/// entry.
void qh_clamp_like_golden(qh_image *image, const qh_metadata *golden_metadata);

#endif
