// Generates signed distance fields (SDFs) of glyphs, encoded as QP_SAMPLING_DISTANCE describes.
#ifndef QP_RASTER_SDF_H
#define QP_RASTER_SDF_H

#include "raster/rasterize.h"
#include "raster/sdf_seeds.h"

static constexpr int QP_SDF_SIZE_PX = 64; ///< Every SDF has this many texels per em.

/// Reusable buffers for qp_rasterize_sdf(). A zeroed struct is empty.
typedef struct qp_sdf_scratch {
    QP_ARRAY(uint8_t) samples, texels;
    QP_ARRAY(qp_sdf_seed) seeds;
    QP_ARRAY(float) offsets;
} qp_sdf_scratch;

void qp_sdf_scratch_release(qp_context *ctx, qp_sdf_scratch *scratch);

/// qp_font_has_plain_outlines() must be true for `font`. `out->texels` is valid until the next use
/// of `scratch`.
qp_status qp_rasterize_sdf(qp_context *ctx, qp_sdf_scratch *scratch, qp_font *font,
                           uint32_t glyph_id, qp_bitmap *out);

#endif
