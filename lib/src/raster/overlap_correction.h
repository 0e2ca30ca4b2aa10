// Corrects FreeType's coverage where contours overlap. FreeType sums their areas in each pixel,
// which darkens a shared edge; with FT_OUTLINE_OVERLAP it only reduces that error, in 4 x 4
// samples.
#ifndef QP_RASTER_OVERLAP_CORRECTION_H
#define QP_RASTER_OVERLAP_CORRECTION_H

#include "font/library.h"
#include "raster/outline_union.h"

/// Appends the edges of `outline` to `edges` if its contours overlap, and otherwise nothing.
qp_status qp_find_overlap_edges(qp_context *ctx, FT_Outline *outline, qp_edge_list *edges);

/// Corrects the 8-bit, top-down `bitmap`, which FreeType has rendered without FT_OUTLINE_OVERLAP
/// from the outline of `edges`. `origin` is its top left corner in that outline's pixels, y down.
/// Pixels that no overlap touches keep their values.
qp_status qp_correct_overlap_edges(qp_context *ctx, const qp_edge_list *edges,
                                   const FT_Bitmap *bitmap, qp_vec2 origin);

/// Does both steps for a `bitmap` of `outline`.
qp_status qp_correct_overlaps(qp_context *ctx, FT_Outline *outline, const FT_Bitmap *bitmap,
                              qp_vec2 origin);

#endif
