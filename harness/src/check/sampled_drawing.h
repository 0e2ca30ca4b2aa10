// Verifies an image of many quads without rasterizing them all. The draw lists must have the digest
// of a baseline, which GL drew in full. GL then receives every texture and upload, but only the
// quads around a sample of the baseline's quads, and must reproduce the baseline's pixels there.
#ifndef QH_CHECK_SAMPLED_DRAWING_H
#define QH_CHECK_SAMPLED_DRAWING_H

#include "render/list_digest.h"
#include "support/offscreen/offscreen.h"

typedef struct qh_baseline_quad {
    qh_rect bounds;      ///< The pixels that the quad may cover.
    uint64_t texel_hash; ///< The hash is 0 for a solid quad.
    bool is_first_use;   ///< No earlier quad samples the same texel values.
} qh_baseline_quad;

/// A zero-initialized baseline is empty.
typedef struct qh_baseline {
    uint64_t digest;
    QH_ARRAY(qh_baseline_quad) quads;
    const qh_image *image; ///< The baseline can be used only if this is not NULL.
} qh_baseline;

void qh_baseline_free(qh_baseline *baseline);

/// A filter that either records a baseline or draws a sample of one.
typedef struct qh_sampling_filter {
    qh_upload_only_filter upload_only; ///< While this is enabled, quads are ignored.
    qh_baseline *baseline;
    qh_list_digest digest;
    size_t quad_count; ///< The number of quads in `digest`.
    /// A flag for each cell of the image, which is set if the cell is in the sample. The field is
    /// NULL while a baseline is recorded.
    bool *cell_flags;
    size_t column_count;
    QH_ARRAY(qh_rect) rects; ///< The pixels of those cells. Other pixels are never read.
    QH_ARRAY(qp_quad) quads; ///< These two arrays hold the list that is forwarded.
    QH_ARRAY(qp_batch) batches;
} qh_sampling_filter;

/// Returns a filter that forwards every quad, and adds it to the empty `baseline`.
qh_sampling_filter qh_sampling_filter_create_recording(qh_baseline *baseline);

/// Completes the baseline with `image`, the result of the recorded quads, which must outlive it.
/// The baseline stays unusable if it has few quads or an incomplete digest.
void qh_sampling_filter_finish_recording(qh_sampling_filter *filter, const qh_image *image);

/// Returns a filter whose sample is the first use of each bitmap, and one of `slice_count` equal
/// ranges of the baseline's quads.
qh_sampling_filter qh_sampling_filter_create(qh_baseline *baseline, size_t slice_index,
                                             size_t slice_count);

/// Returns whether the quads since the previous call, and the sampled pixels of the framebuffer,
/// equal those of the baseline.
bool qh_sampling_filter_verify_image(qh_sampling_filter *filter, qh_offscreen *offscreen);

void qh_sampling_filter_free(qh_sampling_filter *filter);

#endif
