// The reference renderer's render target. It blends shapes into an image with pixman, and tracks
// for each pixel how much a correct renderer may differ.
#ifndef QH_REFERENCE_SURFACE_H
#define QH_REFERENCE_SURFACE_H

#include "reference/shape.h"
#include "support/image/image.h"

#include "support/memory.h"

#include <pixman.h>

/// The depth of a pixel, and the range in which a correct renderer's depth lies.
typedef struct qh_depth_range {
    float nominal, min, max;
} qh_depth_range;

/// What a pass has done to a pixel.
typedef struct qh_pass_pixel {
    uint32_t pass_id;  ///< The other fields are valid if this is the surface's `pass_id`.
    qp_color backdrop; ///< The pixel before the pass.
    uint8_t backdrop_tolerance;
    uint8_t edge_weight; ///< How far the coverage of the pass's shapes is from 0 or 255, at most.
    uint8_t max_alpha;   ///< The highest alpha of their colors.
} qh_pass_pixel;

/// A pixel as it was before the open fade first changed it.
typedef struct qh_fade_pixel {
    size_t index;
    qp_color backdrop;
    uint8_t backdrop_tolerance;
} qh_fade_pixel;

typedef struct qh_surface {
    qh_image image;
    /// For each pixel, the 8-bit levels by which a correct GL rendering may differ from `image`. It
    /// is 0 where nothing was drawn, and grows with each translucent layer, because blends round.
    uint8_t *reference_tolerance_map;
    qh_depth_range *depths;     ///< `depths` is NULL until a shape writes depth.
    pixman_image_t *target;     ///< The pixman view of `image`.
    pixman_image_t *tile;       ///< Scratch space for one tile of the shape being blended.
    qh_pass_pixel *pass_pixels; ///< `pass_pixels` is NULL until the first pass.
    uint32_t pass_id;
    bool is_pass_open, may_filter_pass;
    bool is_fade_open;
    double fade_opacity;
    bool *is_pixel_faded; ///< Whether each pixel is in `fade_pixels`; NULL until the first fade.
    QH_ARRAY(qh_fade_pixel) fade_pixels;
} qh_surface;

/// `background` has straight alpha. The caller must call qh_surface_free() even after a failure.
bool qh_surface_create(qh_surface *surface, int width, int height, qp_color background,
                       qh_error *error);
void qh_surface_free(qh_surface *surface);

/// Returns the pixels that the local `box` can cover within the clip box of `transform`.
qh_rect qh_surface_get_pixel_bounds(const qh_surface *surface, const qh_transform *transform,
                                    qh_box box);

/// Until qh_surface_end_pass(), or the next call, each shape replaces the earlier shapes of the
/// pass in proportion to its coverage, instead of blending over them. If `may_filter` is set, a
/// renderer may combine the shapes before it filters them.
void qh_surface_begin_pass(qh_surface *surface, bool may_filter);
void qh_surface_end_pass(qh_surface *surface);

/// All that is drawn until qh_surface_end_fade(), or the next call, is one image with `opacity`.
void qh_surface_begin_fade(qh_surface *surface, double opacity);
void qh_surface_end_fade(qh_surface *surface);

void qh_surface_blend_shape(qh_surface *surface, qh_shape *shape);

#endif
