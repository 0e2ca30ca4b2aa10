// Finds the nearest edge point of each distance-field texel that lies next to a glyph's edge.
#ifndef QP_RASTER_SDF_SEEDS_H
#define QP_RASTER_SDF_SEEDS_H

#include "base/geometry.h"

/// The number of samples per texel on each axis. It is odd so that a sample lies at each center.
static constexpr int QP_SDF_SUPERSAMPLING = 3;
/// A row of samples is scanned in words of this many.
static constexpr int QP_SDF_WORD_SAMPLES = 64;

/// The coverage of a grid of texels. A sample is inside the glyph if its top bit is set.
typedef struct qp_sdf_samples {
    const uint8_t *values;
    /// The size in samples. The outermost texels have no ink, and `stride` is a multiple of
    /// QP_SDF_WORD_SAMPLES.
    int stride, height;
} qp_sdf_samples;

/// An edge point relative to a texel's center. From the top, it has the first 24 bits of its
/// squared distance as a float, and 20 bits each for x and y. The nearer of two seeds is thus the
/// smaller.
typedef uint64_t qp_sdf_seed;
static constexpr qp_sdf_seed QP_SDF_NO_SEED = UINT64_MAX;
static constexpr float QP_SDF_SEED_MAX_OFFSET = 2;
static constexpr float QP_SDF_SEED_STEPS_PER_TEXEL = 1 << 18;

/// Each coordinate of `offset` must be within QP_SDF_SEED_MAX_OFFSET of 0.
static QP_INLINE qp_sdf_seed qp_sdf_make_seed(qp_vec2 offset)
{
    constexpr float BIAS = QP_SDF_SEED_MAX_OFFSET * QP_SDF_SEED_STEPS_PER_TEXEL + 0.5F;
    const uint32_t x = (uint32_t)(int)(offset.x * QP_SDF_SEED_STEPS_PER_TEXEL + BIAS);
    const uint32_t y = (uint32_t)(int)(offset.y * QP_SDF_SEED_STEPS_PER_TEXEL + BIAS);
    const union {
        float value;
        uint32_t bits;
    } squared_distance = {offset.x * offset.x + offset.y * offset.y};
    // The halves are built separately, since a vector holds twice as many 32-bit values.
    return (uint64_t)((squared_distance.bits & ~0xffU) | x >> 12) << 32 | (x << 20 | y);
}

static QP_INLINE qp_vec2 qp_sdf_seed_get_offset(qp_sdf_seed seed)
{
    const int x = (int)(seed >> 20 & 0xfffff), y = (int)(seed & 0xfffff);
    return (qp_vec2){(float)x / QP_SDF_SEED_STEPS_PER_TEXEL - QP_SDF_SEED_MAX_OFFSET,
                     (float)y / QP_SDF_SEED_STEPS_PER_TEXEL - QP_SDF_SEED_MAX_OFFSET};
}

/// Traces the edge in `samples`, and lowers the seeds of the 3 x 3 texels around each part of it.
/// The seed of texel (x, y) is `seeds[x * column_stride + y]`; x and y may be 1 outside the grid.
void qp_sdf_find_seeds(const qp_sdf_samples *samples, qp_sdf_seed *seeds, int column_stride);

#endif
