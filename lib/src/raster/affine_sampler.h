// The vectorized kernels of qp_sampler_sample_box(), for filtered images under affine maps.
#ifndef QP_RASTER_AFFINE_SAMPLER_H
#define QP_RASTER_AFFINE_SAMPLER_H

#include "raster/sampler.h"

/// Works like qp_sampler_sample_box() for a nonempty `box`. Returns false, and writes nothing, if
/// no kernel supports `sampler` and `map`. The result does not depend on `box`.
bool qp_sample_affine_box(const qp_sampler *sampler, const qp_texel_map *map, qp_ibox box,
                          uint8_t *out, size_t stride);

#endif
