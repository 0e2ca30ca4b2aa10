// Models of changes to the edges of glyphs: noise along them, and edges that are replaced by
// those of the quads.
#ifndef QH_DIAGNOSE_EDGE_MODELS_H
#define QH_DIAGNOSE_EDGE_MODELS_H

#include "diagnose/pixel_samples.h"

/// Returns false if the delta of any sample is too large for QH_ALLOW_ANTIALIASING.
bool qh_may_be_antialiasing(const qh_pixel_samples *samples);

/// The distance in px that edges have moved, which is their delta divided by their contrast.
typedef struct qh_edge_displacement {
    double failing_rms;  ///< The root mean square over the failing pixels.
    double context_mean; ///< The mean over all edges in and around the regions.
    size_t failing_count;
} qh_edge_displacement;

qh_edge_displacement qh_measure_edge_displacement(const qh_pixel_samples *samples);

/// If the background has been replaced by opaque areas with hard edges, as when the blend function
/// ignores coverage, returns a sample of those areas. Otherwise returns NULL.
const qh_pixel_sample *qh_find_quad_fill(const qh_pixel_samples *samples);

#endif
