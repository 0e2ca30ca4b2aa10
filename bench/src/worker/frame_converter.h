// Converts the benchmark's frames to those of <quadproof/adapter.h>.
#ifndef BENCH_WORKER_FRAME_CONVERTER_H
#define BENCH_WORKER_FRAME_CONVERTER_H

#include "support/adapter/calibration.h"
#include "workload/frame.h"

/// The owner sets the first three members, and zeroes the others.
typedef struct bench_frame_converter {
    uint32_t features;
    bench_item_kind item_kind;
    qh_calibration calibration;

    /// `items` has one element for each item of the frame. The other arrays are used only if the
    /// renderer cannot position the items.
    qp_adapter_item *items, *positioned_items;
    bench_screen_position *positions;
} bench_frame_converter;

/// Converts the items. An application would already hold them, so this step is not timed.
void bench_frame_converter_prepare(bench_frame_converter *converter, const bench_frame *frame);

/// Returns the prepared `frame`. Unless the renderer does so, this step transforms the items, or
/// projects and sorts them. An application would do that in every frame, so it is timed.
qp_adapter_frame bench_frame_converter_finish(bench_frame_converter *converter,
                                              const bench_frame *frame, uint64_t content_id);

void bench_frame_converter_release(bench_frame_converter *converter);

#endif
